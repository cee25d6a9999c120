//! The list of strategies, as text and as data to serialise.

use serde::Serialize;
use snakelab_simulator::{
    Catalog, Listing,
    parameters::format_value,
    strategies::{Parameter, Values},
};
use snakelab_versus::{Builtin, Mode};

use crate::Table;

/// One strategy in the machine-readable output of `snakelab strategies`.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    name: &'static str,
    description: &'static str,
    rules: Vec<&'static str>,
    default: bool,
    parameters: Vec<ParameterEntry>,
    #[serde(flatten)]
    solo: Option<SoloFields>,
}

/// What only a strategy of the solo game has.
#[derive(Clone, Debug, Serialize)]
struct SoloFields {
    boards: String,
    fits_chip: bool,
    state_bytes: usize,
    options: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
struct ParameterEntry {
    name: &'static str,
    default: String,
    values: String,
    description: &'static str,
    /// Whether `tune` searches it without being asked to.
    tuned: bool,
}

impl ParameterEntry {
    fn new(parameter: &Parameter) -> Self {
        let values = match parameter.values {
            Values::Switch => "on, off".to_owned(),
            Values::Number { min, max } => format!("{min}-{max}"),
        };
        let name = parameter.name;
        let description = parameter.description;
        let default = format_value(parameter, parameter.default);
        Self { name, default, values, description, tuned: parameter.is_tuned }
    }
}

/// An entry for each strategy of the solo game.
pub fn strategies(catalog: &Catalog) -> Vec<Entry> {
    let entry = |listing @ Listing { about, .. }: &Listing| Entry {
        name: about.name,
        description: about.description,
        rules: about.rules.iter().map(|rules| rules.name()).collect(),
        default: about.by_default,
        parameters: about.parameters.iter().map(ParameterEntry::new).collect(),
        solo: Some(SoloFields {
            boards: about.boards.to_string(),
            fits_chip: listing.fits_chip(),
            state_bytes: listing.state_bytes,
            options: about.options.iter().map(|option| option.name()).collect(),
        }),
    };
    catalog.listings().iter().map(entry).collect()
}

/// An entry for each built-in Battlesnake.
pub fn snakes() -> Vec<Entry> {
    Vec::from(Builtin::LISTINGS.map(|listing| Entry {
        name: listing.name,
        description: listing.description,
        rules: Mode::ALL.map(Mode::name).into(),
        default: true,
        parameters: listing.parameters.iter().map(ParameterEntry::new).collect(),
        solo: None,
    }))
}

/// The text that `snakelab strategies` prints: each entry with a table of its parameters.
pub fn text(entries: &[Entry]) -> String {
    entries.iter().map(paragraph).collect::<Vec<_>>().join("\n")
}

fn paragraph(entry: &Entry) -> String {
    let rules = entry.rules.join(", ");
    let mut text = format!("{}: {}\n", entry.name, entry.description);
    text += &match &entry.solo {
        None => format!("  a Battlesnake; --game: {rules}\n"),
        Some(SoloFields { boards, fits_chip, state_bytes, options }) => format!(
            "  rules: {rules}; boards: {boards}; chip: {} ({state_bytes} bytes of state)\n  rule options: {}\n",
            if *fits_chip { "fits" } else { "host only" },
            if options.is_empty() { "none".into() } else { options.join(", ") }
        ),
    };
    if !entry.parameters.is_empty() {
        let rows = entry.parameters.iter().map(|parameter| {
            let ParameterEntry { name, default, values, description, .. } = parameter;
            vec![format!("{name}={default}"), values.clone(), (*description).to_owned()]
        });
        text.extend(
            Table::new(&["parameter", "values", "meaning"], [], rows)
                .to_string()
                .lines()
                .map(|line| format!(" {line}\n")),
        );
    }
    text
}

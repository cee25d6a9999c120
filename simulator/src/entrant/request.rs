//! The text that asks for a strategy: `NAME[:key=value…]`.

use snakelab_strategies::{Arguments, Parameter, Values};

use super::{Entrant, EntrantError, Kind};
use crate::{Catalog, names};

pub(crate) fn parse_all(
    catalog: &Catalog,
    requests: &[impl AsRef<str>],
) -> Result<Vec<Entrant>, EntrantError> {
    let mut entrants = Vec::new();
    for request in requests {
        entrants.extend(parse(catalog, request.as_ref())?);
        if entrants.len() > Entrant::MAX {
            return Err(EntrantError::TooMany);
        }
    }
    Entrant::line_up(entrants)
}

fn parse(catalog: &Catalog, request: &str) -> Result<Vec<Entrant>, EntrantError> {
    let mut parts = request.split(':').map(str::trim);
    let name = parts.next().unwrap_or_default();
    let listing = names::find("strategy", name, catalog.listings(), |listing| listing.about.name)?;
    let (strategy, parameters) = (listing.about.name, listing.about.parameters);
    let kind = format!("parameter of {strategy}");
    let (mut entrants, mut keys) =
        (vec![(strategy.to_owned(), Arguments::defaults(parameters))], Vec::new());
    for part in parts {
        let (typed, values) = part.split_once('=').unwrap_or((part, ""));
        let parameter = names::find(&kind, typed.trim(), parameters, |parameter| parameter.name)?;
        let key = parameter.name;
        if values.is_empty() {
            return Err(EntrantError::NoValue { strategy, key });
        }
        if keys.contains(&key) {
            return Err(EntrantError::SetTwice { strategy, key });
        }
        keys.push(key);
        let values: Vec<&str> = values.split(',').map(str::trim).collect();
        if entrants.len() * values.len() > Entrant::MAX {
            return Err(EntrantError::TooMany);
        }
        let varied = entrants
            .iter()
            .flat_map(|base| values.iter().map(|value| with(base, strategy, parameter, value)));
        entrants = varied.collect::<Result<_, _>>()?;
    }
    let enter = |(name, arguments)| Entrant { name, kind: Kind::Strategy(*listing, arguments) };
    Ok(entrants.into_iter().map(enter).collect())
}

/// A strategy's name so far and its arguments, with one more parameter set.
fn with(
    (name, arguments): &(String, Arguments),
    strategy: &'static str,
    parameter: &Parameter,
    text: &str,
) -> Result<(String, Arguments), EntrantError> {
    let value = match (parameter.values, text.to_ascii_lowercase().as_str()) {
        (Values::Switch, "on" | "true" | "yes") => Some(1),
        (Values::Switch, "off" | "false" | "no") => Some(0),
        _ => text.parse().ok(),
    };
    let set = value.and_then(|value| Some((value, arguments.with(parameter.name, value)?)));
    let (value, arguments) = set.ok_or_else(|| EntrantError::BadValue {
        strategy,
        key: parameter.name,
        expected: match parameter.values {
            Values::Switch => "on or off".to_owned(),
            Values::Number { min, max } => format!("a whole number from {min} to {max}"),
        },
        value: text.to_owned(),
    })?;
    Ok((format!("{name}:{}={}", parameter.name, format_value(parameter, value)), arguments))
}

/// A parameter's value as users write it.
pub fn format_value(parameter: &Parameter, value: u32) -> String {
    match (parameter.values, value) {
        (Values::Switch, 0) => "off".to_owned(),
        (Values::Switch, _) => "on".to_owned(),
        (Values::Number { .. }, _) => value.to_string(),
    }
}

//! Names that are shortened to fit, and still differ.

use std::collections::{BTreeMap, BTreeSet};

use textwrap::core::display_width;

/// A short text for each of some names. Names that differ have labels that differ.
pub(crate) struct Labels<'a>(BTreeMap<&'a str, String>);

impl<'a> Labels<'a> {
    /// Labels of at most `columns` columns.
    pub fn new(names: impl IntoIterator<Item = &'a str>, columns: usize) -> Self {
        let names = BTreeSet::from_iter(names);
        let is_too_long = names.iter().any(|name| display_width(name) > columns);
        let mut common = Vec::from_iter(names.first().into_iter().flat_map(|it| it.split(':')));
        common.retain(|&part| {
            is_too_long && names.iter().all(|name| name.split(':').any(|it| it == part))
        });
        let label = |name: &'a str| {
            let own = Vec::from_iter(name.split(':').filter(|it| !common.contains(it))).join(":");
            (name, shortened(if own.is_empty() { name } else { &own }, columns))
        };
        let mut labels = Self(names.iter().copied().map(label).collect());
        labels.replace_alike(|alike, name| where_it_differs(alike, name, columns));
        labels.replace_alike(|alike, name| {
            let number = format!("({})", names.range(..=name).count());
            let room = columns.saturating_sub(number.len()).max(1);
            shortened(&where_it_differs(alike, name, columns), room) + &number
        });
        labels
    }

    pub fn of(&self, name: &str) -> String {
        self.0.get(name).map_or(name, String::as_str).to_owned()
    }

    /// Gives names that share a label new ones. `label` gets those names, and one of them.
    fn replace_alike(&mut self, label: impl Fn(&[&str], &'a str) -> String) {
        let mut sharers = BTreeMap::<String, Vec<&str>>::new();
        for (name, label) in &self.0 {
            sharers.entry(label.clone()).or_default().push(name);
        }
        for alike in sharers.into_values().filter(|alike| alike.len() > 1) {
            self.0.extend(alike.iter().map(|&name| (name, label(&alike, name))));
        }
    }
}

/// The part of a name in which it differs from the others, with a little of the text around it.
fn where_it_differs(alike: &[&str], name: &str, columns: usize) -> String {
    let [before, after] = [false, true].map(|from_end| {
        let characters = |name: &str| match from_end {
            true => Vec::from_iter(name.chars().rev()),
            false => Vec::from_iter(name.chars()),
        };
        let own = characters(name);
        let shared =
            |it: &&str| own.iter().zip(characters(it)).take_while(|(a, b)| *a == b).count();
        alike.iter().map(shared).min().unwrap_or(0).saturating_sub(columns / 3)
    });
    let length = name.chars().count().saturating_sub(before + after);
    let part: String = name.chars().skip(before).take(length).collect();
    let [open, close] = [before, after].map(|cut| if cut > 0 { "…" } else { "" });
    shortened(&format!("{open}{part}{close}"), columns)
}

/// Shortens text to at most `columns` columns. The middle is cut, since names often differ only
/// at the end.
pub(crate) fn shortened(name: &str, columns: usize) -> String {
    // SVG is XML, which cannot hold control characters or these two noncharacters.
    let name = name.replace(
        |character: char| character.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&character),
        " ",
    );
    if display_width(&name) <= columns {
        return name;
    }
    let take = |characters: &mut dyn Iterator<Item = char>, mut columns_left: usize| -> Vec<char> {
        let fits = |character: &char| {
            columns_left
                .checked_sub(display_width(&character.to_string()))
                .map(|left| columns_left = left)
                .is_some()
        };
        characters.take_while(fits).collect()
    };
    let head = take(&mut name.chars(), columns / 3);
    let tail = take(&mut name.chars().rev(), columns - columns / 3 - 1);
    head.into_iter().chain(['…']).chain(tail.into_iter().rev()).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn labels(names: &[&str], columns: usize) -> Vec<String> {
        let labels = Labels::new(names.iter().copied(), columns);
        names.iter().map(|name| labels.of(name)).collect()
    }

    #[test]
    fn a_label_shows_what_sets_its_name_apart() {
        assert_eq!(labels(&["bfs", "multi:depth=1"], 16), ["bfs", "multi:depth=1"]);
        assert_eq!(labels(&["multi:depth=1:away=30", "multi:depth=2:away=30"], 16)[1], "depth=2");
        let names = [1, 2].map(|it| format!("experiments/monday/v{it}/target/release/snake"));
        assert_eq!(labels(&[&names[0], &names[1]], 16), ["…day/v1/targ…", "…day/v2/targ…"]);
    }

    proptest! {
        #[test]
        fn names_that_differ_have_labels_that_differ(
            names in prop::collection::btree_set("a{0,30}[b蛇:]{0,2}a{20}[bc:]{0,2}a{0,30}", 1..30),
            columns in 6..50_usize,
        ) {
            let labels = labels(&Vec::from_iter(names.iter().map(String::as_str)), columns);
            prop_assert_eq!(BTreeSet::from_iter(&labels).len(), names.len(), "{:?}", labels);
            prop_assert!(labels.iter().all(|label| display_width(label) <= columns));
        }
    }
}

//! Names that are shortened to fit, and still differ.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use textwrap::core::display_width;

/// The characters that end a word of a name.
const SEPARATORS: [char; 3] = [':', '/', ' '];

/// A short text for each of some names. Names that differ have labels that differ.
pub(crate) struct Labels<'a>(BTreeMap<&'a str, String>);

impl<'a> Labels<'a> {
    /// Labels of at most `columns` columns. A longer name loses the words that all longer names
    /// have, and then its middle. Labels that are still alike get numbers.
    pub fn new(names: impl IntoIterator<Item = &'a str>, columns: usize) -> Self {
        let names = BTreeSet::from_iter(names);
        let long = Vec::from_iter(names.iter().filter(|name| display_width(name) > columns));
        let is_common = |word: &str| {
            let word = word.trim_end_matches(SEPARATORS);
            long.iter().all(|name| name.split(SEPARATORS).any(|it| it == word))
        };
        let label = |name: &str, room| {
            let own: String =
                name.split_inclusive(SEPARATORS).filter(|it| !is_common(it)).collect();
            let is_whole = own.is_empty() || display_width(name) <= columns;
            shortened(if is_whole { name } else { own.trim_end_matches(SEPARATORS) }, room)
        };
        let plain = Vec::from_iter(names.iter().map(|name| label(name, columns)));
        let counts = plain.iter().counts();
        let labels = names.iter().zip(&plain).zip(1..).map(|((&name, own), number)| {
            if counts[own] == 1 {
                return (name, own.clone());
            }
            let number = format!("({number})");
            (name, label(name, columns.saturating_sub(number.len()).max(1)) + &number)
        });
        Self(labels.collect())
    }

    pub fn of(&self, name: &str) -> String {
        self.0.get(name).map_or(name, String::as_str).to_owned()
    }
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
        assert_eq!(labels(&[&names[0], &names[1]], 16), ["v1", "v2"]);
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

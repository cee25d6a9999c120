//! Looking up the names that users type.

use std::collections::HashSet;

use snakelab_strategies::grid::Rules;

/// A name that matches none of the valid ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} `{}`; {advice}", excerpt(typed))]
pub struct UnknownName {
    kind: String,
    typed: String,
    advice: String,
}

/// Finds the item called `typed`, in any letter case. `kind` says what it is, for the error.
pub fn find<T: Copy>(
    kind: &str,
    typed: &str,
    items: impl IntoIterator<Item = T>,
    name: impl Fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let items: Vec<T> = items.into_iter().collect();
    items.iter().copied().find(|&item| name(item).eq_ignore_ascii_case(typed)).ok_or_else(|| {
        let names: Vec<&str> = items.iter().copied().map(name).collect();
        let advice = match nearest(typed, &names) {
            _ if names.is_empty() => "there are none".to_owned(),
            Some(near) => format!("did you mean `{near}`? (choose from {})", names.join(", ")),
            None => format!("choose from {}", names.join(", ")),
        };
        UnknownName { kind: kind.to_owned(), typed: typed.to_owned(), advice }
    })
}

/// The rule set called `typed`.
pub fn rules(typed: &str) -> Result<Rules, UnknownName> {
    find("rules", typed.trim(), Rules::ALL, Rules::name)
}

/// The name that `typed` is most likely a typo of, if any is close.
pub fn nearest<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    let typed = excerpt(typed).to_lowercase();
    let edits = names
        .iter()
        .map(|&name| (strsim::damerau_levenshtein(&typed, &excerpt(name).to_lowercase()), name));
    let close = edits.filter(|&(edits, name)| edits <= name.len().max(typed.len()) / 2);
    close.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}

/// Adds `#2`, `#3` and so on to names that repeat.
pub fn make_unique<'a>(names: impl IntoIterator<Item = &'a mut String>) {
    let mut taken = HashSet::new();
    for name in names {
        let (given, mut count) = (name.clone(), 1);
        while !taken.insert(name.clone()) {
            count += 1;
            *name = format!("{given}#{count}");
        }
    }
}

/// Users' text made fit for a message: short, [`printable`], and without the login of a URL.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let text = &if text.contains("://") { crate::login::redacted(text) } else { text.to_owned() };
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => printable(&text[..cut]) + "…",
        None => printable(text),
    }
}

/// Text with its control characters written as escapes, which a terminal shows and does not obey.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

//! Detects ambiguous lines in a board file: blanks that may mean open cells, and a title that may
//! be a setting or a row.

use std::collections::HashSet;

use snakelab_strategies::grid::{Rules, Size};

use super::{
    LineError,
    parse::{CELLS, Title, cells},
    settings::KEYS,
};
use crate::{names, text};

/// Refuses a grid in which blanks may stand for open cells, as in a spreadsheet or a Sokoban level.
pub(super) fn check_blanks(text: &str) -> Result<(), LineError> {
    let mut rows = Vec::new();
    for (line, row) in (1..).zip(text::lines(text)) {
        let row = row
            .split_once(';')
            .map_or(row, |(row, _)| row.trim_end())
            .trim_start_matches('\u{feff}');
        let is_row = row.chars().all(|it| CELLS.contains(&it) || it.is_whitespace())
            && (row.contains('\t') || !row.trim().is_empty());
        if !is_row {
            check_spacing(&std::mem::take(&mut rows))?;
        } else if rows.len() <= Size::MAX_SIDE.into() {
            rows.push((line, row));
        }
    }
    check_spacing(&rows)
}

/// A grid with tabs between its cells may have no empty cell, and one without a `.` no uneven spaces.
/// In both, each row must start below the start of the one above.
fn check_spacing(rows: &[(usize, &str)]) -> Result<(), LineError> {
    let has_dots = rows.iter().any(|(_, row)| row.contains('.'));
    let has_tabs = rows.iter().any(|(_, row)| row.trim().contains('\t'));
    let mut above = None;
    for &(line, row) in rows {
        let indentation = row.find(CELLS);
        let is_shifted = above.zip(indentation).is_some_and(|(above, own)| above != own);
        above = indentation;
        // Where open cells are dots, tabs around a row are only a margin.
        let inner = if has_dots { row.trim() } else { row };
        let has_empty_cell = !inner.is_empty() && inner.split('\t').any(|it| it.trim().is_empty());
        let cause = match (has_tabs, has_dots) {
            (true, _) if has_empty_cell || is_shifted => {
                "this row has an empty cell between tabs, as from a spreadsheet"
            }
            (false, false) if is_shifted || has_uneven_gaps(row.trim()) => {
                "the spaces in this row may be meant as cells, but a space is no cell"
            }
            _ => continue,
        };
        return Err(LineError { line, cause: format!("{cause}; write `.` for an open cell") });
    }
    Ok(())
}

fn has_uneven_gaps(row: &str) -> bool {
    let mut gaps = row.split_terminator(CELLS).skip(1).map(str::len);
    gaps.next().is_some_and(|first| gaps.any(|gap| gap != first))
}

/// Refuses a title that may have been meant as a setting, or as the first row of a grid this wide.
pub(super) fn check_title((line, title): Title<'_>, width: usize) -> Result<(), LineError> {
    let advice = if resembles_setting(title) {
        format!(
            "a setting, which is written as in `rules = classic` and is one of {}",
            KEYS.join(", ")
        )
    } else if resembles_row(title, width) {
        "a row, which holds only . # @ * > v < ^".to_owned()
    } else {
        return Ok(());
    };
    let title = names::excerpt(title);
    let cause = format!("`{title}` may be meant as {advice}. If it is a title, start it with `;`");
    Err(LineError { line, cause })
}

/// Whether text is like `move limit = 50`, `max moves: 5` or `Trail level 3`.
fn resembles_setting(text: &str) -> bool {
    const OTHER_WORDS: &str =
        "width height walls size mode max moves steps time on off yes no true false";
    let keys = KEYS.into_iter().chain(Rules::ALL.map(Rules::name)).chain([OTHER_WORDS]);
    let known = Vec::from_iter(keys.flat_map(words));
    let is_number = |word: &str| word.starts_with(|it: char| it.is_ascii_digit());
    // A typo is allowed only in a lone word, so that `Classic levels` is a title.
    let typos = usize::from(words(text).filter(|word| !is_number(word)).count() == 1);
    let is_known = |word: &str| {
        let word = names::excerpt(word).to_lowercase();
        known.iter().any(|it| strsim::osa_distance(it, &word) <= typos.min(it.len() / 5))
    };
    let has_key_and_value = text.split_once(':').is_some_and(|(key, value)| {
        let is_key = key.chars().all(|it| it.is_alphabetic() || " -_".contains(it));
        is_key && words(key).count() <= 3 && (words(value).count() == 1 || words(key).all(is_known))
    });
    text.split_once('=').is_some_and(|(key, _)| words(key).next().is_some())
        || has_key_and_value
        || words(text).any(is_known) && words(text).all(|word| is_known(word) || is_number(word))
}

/// Whether text is like `…#…` or `x-x-x`. A row that is typed with other signs has too few different
/// letters to hold a word. A date or a version has none either, so digits must also fit the grid.
fn resembles_row(text: &str, width: usize) -> bool {
    let is_word = |word: &str| {
        let letters: HashSet<char> = word.chars().filter(|it| it.is_alphabetic()).collect();
        letters.len() >= if word.is_ascii() { 3 } else { 2 }
    };
    let has_digit = text.contains(|it: char| it.is_ascii_digit());
    !words(text).any(is_word) && (!has_digit || cells(text).count() == width)
}

/// The first words of a line, which may be of any length.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).take(20)
}

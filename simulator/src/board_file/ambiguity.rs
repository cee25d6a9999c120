//! Detects ambiguous lines in a board file: blanks that may mean open cells, and a title that may
//! be a setting or a row.

use std::collections::HashSet;

use snakelab_strategies::grid::Rules;

use super::{
    parse::{CELLS, LineError, Title, cells},
    settings::KEYS,
};
use crate::{names, text};

/// Refuses a grid in which blanks may stand for open cells, as in a spreadsheet or a Sokoban level.
pub(super) fn check_blanks(text: &str) -> Result<(), LineError> {
    let mut grid = Blanks::default();
    for (line, row) in (1..).zip(text::lines(text)) {
        let row = row
            .split_once(';')
            .map_or(row, |(row, _)| row.trim_end())
            .trim_start_matches('\u{feff}');
        let is_row = row.chars().all(|it| CELLS.contains(&it) || it.is_whitespace())
            && (row.contains('\t') || !row.trim().is_empty());
        if is_row {
            grid.add(line, row);
        } else {
            std::mem::take(&mut grid).check()?;
        }
    }
    grid.check()
}

/// How the rows of one grid use white space.
#[derive(Default)]
struct Blanks {
    /// A grid with a `.` has no need of blanks for its open cells.
    has_dots: bool,
    has_tabs_between_cells: bool,
    /// The first line with two tabs in a row between its cells.
    empty_inner_cell: Option<usize>,
    /// The first line that starts or ends with a tab.
    empty_outer_cell: Option<usize>,
    /// The first line with gaps of different widths between its cells.
    uneven_gaps: Option<usize>,
    indentation: Option<usize>,
    /// The first line that is indented otherwise than the one above it.
    uneven_indentation: Option<usize>,
}

impl Blanks {
    fn add(&mut self, line: usize, row: &str) {
        let inner = row.trim();
        let note =
            |first: &mut Option<usize>, is_so: bool| *first = first.or(is_so.then_some(line));
        self.has_dots |= inner.contains('.');
        self.has_tabs_between_cells |= inner.contains('\t');
        note(
            &mut self.empty_inner_cell,
            inner.split('\t').any(|it| it.trim().is_empty() && it != inner),
        );
        note(&mut self.empty_outer_cell, row.starts_with('\t') || row.ends_with('\t'));
        if inner.is_empty() {
            self.indentation = None;
            return;
        }
        let mut gaps = inner[1..inner.len().max(2) - 1].split(CELLS).map(str::len);
        let first_gap = gaps.next();
        note(&mut self.uneven_gaps, gaps.any(|gap| Some(gap) != first_gap));
        let indentation = row.len() - row.trim_start().len();
        let above = self.indentation.replace(indentation);
        note(&mut self.uneven_indentation, above.is_some_and(|above| above != indentation));
    }

    fn check(self) -> Result<(), LineError> {
        const EMPTY_CELL: &str = "this row has an empty cell between tabs, as from a spreadsheet";
        const SPACE: &str = "the spaces in this row may be meant as cells, but a space is no cell";
        let (line, cause) = match (self.has_tabs_between_cells, self.has_dots) {
            (true, true) => (self.empty_inner_cell.or(self.uneven_indentation), EMPTY_CELL),
            (true, false) => (self.empty_inner_cell.or(self.empty_outer_cell), EMPTY_CELL),
            (false, false) => (self.uneven_gaps.or(self.uneven_indentation), SPACE),
            (false, true) => return Ok(()),
        };
        match line {
            Some(line) => {
                Err(LineError { line, cause: format!("{cause}; write `.` for an open cell") })
            }
            None => Ok(()),
        }
    }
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

//! Detects blanks that may be meant as open cells.

use snakelab_strategies::grid::Size;

use super::{error::LineError, parse::CELLS};
use crate::text;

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

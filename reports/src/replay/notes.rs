//! A game's notes in the form that `templates/solo.js` reads.

use serde::Serialize;
use snakelab_simulator::{
    Playback, Record,
    names::printable,
    strategies::grid::{Cell, Large},
};

use super::cell_numbers;

/// The notes of one move. Cells are numbered in row order.
#[derive(Serialize)]
pub(super) struct MoveNotes {
    moves: u32,
    /// A line for each note.
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    paths: Vec<Vec<u16>>,
}

impl MoveNotes {
    /// The notes of each move that has any.
    pub fn all(record: &Record) -> Vec<Self> {
        let game = (!record.notes().is_empty()).then(|| Playback::<Large>::new(record));
        let Some(mut game) = game.flatten() else { return Vec::new() };
        let numbers = |cells: &Vec<Cell>| cell_numbers(cells.iter().copied(), record.size);
        let by_move = record.notes().chunk_by(|one, other| one.moves == other.moves);
        let encoded = by_move.map(|notes| {
            let moves = notes[0].moves;
            game.skip(moves.saturating_sub(game.position().moves()));
            let marks = game.marks();
            Self {
                moves,
                text: Vec::from_iter(notes.iter().map(|note| printable(&note.text))).join("\n"),
                cells: numbers(&marks.cells),
                paths: marks.paths.iter().map(numbers).collect(),
            }
        });
        encoded.collect()
    }
}

//! Pages and animations of the records that Python holds.

use pyo3::prelude::*;
use serde::Deserialize;
use snakelab_reports::{animation, game_page};
use snakelab_simulator::{
    Detail, Game, Note, Record, Replay, Seed,
    strategies::grid::{Cell, Direction, Large},
};

use crate::{
    messages::{exception, invalid},
    state::{ArenaState, end_named},
};

/// The fields of an exported record that do not follow from its board.
#[derive(Deserialize)]
struct Fields {
    strategy: String,
    seed: Seed,
    score: u32,
    eaten: u16,
    moves: u32,
    end: String,
    board: Vec<String>,
    path: String,
    fatal: Option<char>,
    foods: Vec<(u8, u8)>,
    #[serde(default)]
    notes: Vec<(u32, String)>,
}

/// The viewer with all of the records.
#[pyfunction]
pub fn page(arena: ArenaState, records: &str) -> PyResult<String> {
    game_page(games(arena, records)?, 0).map_err(exception)
}

/// The first of the records as a GIF.
#[pyfunction]
pub fn gif(arena: ArenaState, records: &str) -> PyResult<Vec<u8>> {
    animation(&games(arena, records)?[0].1).map_err(exception)
}

fn games(arena: ArenaState, records: &str) -> PyResult<Vec<(String, Record)>> {
    let arena = arena.restore()?;
    let records: Vec<Fields> = serde_json::from_str(records).map_err(invalid)?;
    let game = |fields: Fields| {
        let replay = Some(Replay {
            board: fields.board,
            path: fields.path.chars().filter_map(Direction::from_letter).collect(),
            fatal: fields.fatal.and_then(Direction::from_letter),
            foods: fields.foods.iter().map(|&(x, y)| Cell::new(x, y)).collect(),
            notes: fields.notes.iter().map(|(moves, text)| Note::new(*moves, text)).collect(),
        });
        let Fields { seed, score, eaten, moves, .. } = fields;
        let start = Game::<Large>::owned(arena.board(seed), Detail::Outcome).so_far();
        let end = end_named(&fields.end)?;
        Ok((fields.strategy, Record { score, eaten, moves, end, replay, ..start }))
    };
    records.into_iter().map(game).collect()
}

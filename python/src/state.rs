//! snakelab's values as Python's plain ones, which is how they are pickled.

use std::{fmt::Display, sync::Arc};

use pyo3::prelude::*;
use snakelab_bench::{Contest, store::StoredSettings};
use snakelab_simulator::{
    Arena, End, Game, RuleOptions, Seed,
    learning::{Batch, History},
    names,
    strategies::grid::{Capacity, Cell, Position},
};
use snakelab_solo::Solo;

use crate::messages::invalid;

/// What `__reduce__` gives: a function that makes the object again, and its arguments.
pub type Reduced<'py, Arguments> = PyResult<(Bound<'py, PyAny>, Arguments)>;

/// The settings, and the name and text of a board file, which need not be there any more.
#[derive(FromPyObject, IntoPyObject)]
pub struct ArenaState(String, Option<(String, String)>);

impl ArenaState {
    pub fn of(arena: &Arena) -> Self {
        let StoredSettings { values, file } = Solo { arena: arena.clone() }.to_stored();
        Self(serde_json::Value::from(values).to_string(), file)
    }

    pub fn restore(self) -> PyResult<Arena> {
        let values = serde_json::from_str(&self.0).map_err(damaged)?;
        Ok(Solo::from_stored(StoredSettings { values, file: self.1 }).map_err(damaged)?.arena)
    }
}

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct PositionState {
    drawing: String,
    rules: String,
    tail: String,
    moves: u32,
    moves_left: u32,
    hunger: Option<u32>,
    fasted: u32,
}

impl PositionState {
    pub fn of<C: Capacity>(position: &Position<C>) -> Self {
        Self {
            drawing: format!("{position:#}"),
            rules: position.rules().to_string(),
            tail: position.tail_rule().to_string(),
            moves: position.moves(),
            moves_left: position.moves_left(),
            hunger: position.hunger(),
            fasted: position.fasted(),
        }
    }

    pub fn restore<C: Capacity>(self) -> PyResult<Position<C>> {
        let rules = names::rules(&self.rules).map_err(damaged)?;
        let mut position = Position::from_drawing(rules, &self.drawing).map_err(damaged)?;
        position.set_tail_rule(RuleOptions::parse_tail(&self.tail).map_err(damaged)?);
        position.set_moves(self.moves);
        position.limit_moves(self.moves.saturating_add(self.moves_left));
        position.limit_hunger(self.hunger.unwrap_or(0), self.fasted);
        Ok(position)
    }
}

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct GameState {
    seed: Seed,
    position: PositionState,
    eaten: u16,
    end: Option<String>,
}

impl GameState {
    pub fn of<C: Capacity>(game: &Game<'_, C>) -> Self {
        Self {
            seed: game.board().seed,
            position: PositionState::of(game.position()),
            eaten: game.eaten(),
            end: game.end().map(|end| end.name().to_owned()),
        }
    }

    pub fn restore_into<C: Capacity>(self, batch: &mut Batch<C>) -> PyResult<()> {
        let end = self.end.as_deref().map(end_named).transpose()?;
        batch.push_at(self.seed, self.position.restore()?, self.eaten, end);
        Ok(())
    }
}

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct HistoryState {
    start: PositionState,
    foods: Vec<(u32, u8, u8)>,
    moves: u32,
}

impl HistoryState {
    pub fn of<C: Capacity>(History { start, foods, moves }: &History<C>) -> Self {
        let foods = foods.iter().map(|&(moves, cell)| (moves, cell.x(), cell.y())).collect();
        Self { start: PositionState::of(start), foods, moves: *moves }
    }

    pub fn restore<C: Capacity>(self) -> PyResult<History<C>> {
        let foods = self.foods.into_iter().map(|(moves, x, y)| (moves, Cell::new(x, y))).collect();
        Ok(History { start: Arc::new(self.start.restore()?), foods, moves: self.moves })
    }
}

pub fn end_named(name: &str) -> PyResult<End> {
    names::find("ending", name, End::ALL.iter().copied(), End::name).map_err(damaged)
}

fn damaged(cause: impl Display) -> PyErr {
    invalid(format!("the pickle is damaged, or of another version: {cause}"))
}

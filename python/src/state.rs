//! The lab's values as Python's plain ones, which is how they are pickled.

use std::{fmt::Display, sync::Arc};

use pyo3::{exceptions::PyValueError, prelude::*};
use snakelab_bench::internal::PlanSettings;
use snakelab_simulator::{
    Arena, BoardFile, Detail, End, Game, Note, Packed, Record, RuleOptions, Seed,
    learning::{Batch, History},
    names,
    strategies::grid::{Capacity, Cell, Large, Position},
};

/// What `__reduce__` gives: a function that makes the object again, and its arguments.
pub type Reduced<'py, Arguments> = PyResult<(Bound<'py, PyAny>, Arguments)>;

/// The settings, and the name and text of a board file, which need not be there any more.
#[derive(FromPyObject, IntoPyObject)]
pub struct ArenaState(String, Option<(String, String)>);

impl ArenaState {
    pub fn of(arena: &Arena) -> PyResult<Self> {
        let file = arena.file().map(|file| (file.name().to_owned(), file.text().to_owned()));
        Ok(Self(arena.to_json().map_err(damaged)?, file))
    }

    pub fn restore(self) -> PyResult<Arena> {
        let file = self.1.map(|(name, text)| BoardFile::from_stored(&name, &text));
        Arena::from_json(&self.0, file.transpose().map_err(damaged)?).map_err(damaged)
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

/// The parts of a player's record that do not follow from its board.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct RecordState {
    player: String,
    seed: Seed,
    score: u32,
    eaten: u16,
    moves: u32,
    end: String,
    complaint: Option<String>,
    replay: Option<[Vec<u8>; 3]>,
    notes: Vec<(u32, String)>,
}

impl RecordState {
    pub fn of((player, record): &(String, Record)) -> Self {
        let packed = record.replay.as_ref().map(Packed::new);
        Self {
            player: player.clone(),
            seed: record.seed,
            score: record.score,
            eaten: record.eaten,
            moves: record.moves,
            end: record.end.name().to_owned(),
            complaint: record.complaint.as_deref().map(str::to_owned),
            replay: packed.map(|Packed { start, path, foods }| [start, path, foods]),
            notes: record.notes().iter().map(|note| (note.moves, note.text.clone())).collect(),
        }
    }

    pub fn restore(self, arena: &Arena) -> PyResult<(String, Record)> {
        let mut record = Game::<Large>::owned(arena.board(self.seed), Detail::Outcome).so_far();
        record.score = self.score;
        record.eaten = self.eaten;
        record.moves = self.moves;
        record.end = end_named(&self.end)?;
        record.complaint = self.complaint.map(Into::into);
        if let Some([start, path, foods]) = self.replay {
            let packed = Packed { start, path, foods };
            let replay = packed.unpack(record.size, record.moves, record.end.is_crash());
            let replay = record.replay.insert(replay.ok_or_else(|| damaged("a replay is wrong"))?);
            replay.notes = self.notes.iter().map(|(moves, text)| Note::new(*moves, text)).collect();
        }
        Ok((self.player, record))
    }
}

fn end_named(name: &str) -> PyResult<End> {
    names::find("ending", name, End::ALL.iter().copied(), End::name).map_err(damaged)
}

fn damaged(cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("the pickle is damaged, or of another version: {cause}"))
}

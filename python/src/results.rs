//! The games and statistics of a run or a comparison, as JSON, text and HTML.

use std::path::PathBuf;

use pyo3::{exceptions::PyValueError, prelude::*, types::PyType};
use snakelab::commands::compare::Outcome;
use snakelab_bench::{
    Lab, RunId, Summary,
    export::{Exporter, Lines},
};
use snakelab_reports::{animation, comparison_text, game_page, ranking_table, summary_html};
use snakelab_simulator::{Arena, Detail, Record, Seed, names::excerpt};

use crate::{
    messages::exception,
    state::{ArenaState, RecordState, Reduced},
};

/// A lab's folder, and a run's number there.
type Saved = Option<(PathBuf, RunId)>;

#[pyclass(module = "_snakelab.native", frozen)]
pub struct Statistics(pub Summary);

#[pymethods]
impl Statistics {
    /// What `snakelab run --format json` prints.
    fn summary(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(exception)
    }

    /// What `snakelab compare --format json` prints.
    fn outcome(&self) -> PyResult<String> {
        serde_json::to_string(&Outcome::of(&self.0)).map_err(exception)
    }

    fn ranking_text(&self) -> String {
        ranking_table(&self.0)
    }

    fn comparison_text(&self) -> String {
        comparison_text(&self.0)
    }

    fn html(&self) -> PyResult<String> {
        summary_html(&self.0).map_err(exception)
    }
}

/// At least one game with its player's name, by seed and then in the order of the players.
#[pyclass(module = "_snakelab.native", frozen)]
pub struct Games {
    arena: Arena,
    games: Vec<(String, Record)>,
    #[pyo3(get)]
    saved: Saved,
}

impl Games {
    pub fn new(arena: &Arena, games: Vec<(String, Record)>, saved: Saved) -> Self {
        Self { arena: arena.clone(), games, saved }
    }

    /// A player's game with its replay, from memory or from the lab.
    fn replay(&self, name: &str, seed: Seed) -> PyResult<Record> {
        let games = Vec::from_iter(self.games.iter().filter(|game| game.1.seed == seed));
        if games.is_empty() {
            return Err(PyValueError::new_err(format!("seed {seed} was not played")));
        }
        let Some(entry) = games.iter().position(|game| game.0 == name) else {
            let names = Vec::from_iter(games.iter().map(|game| game.0.as_str())).join(", ");
            return Err(PyValueError::new_err(format!(
                "players: `{}` did not play; choose from {names}",
                excerpt(name)
            )));
        };
        let record = &games[entry].1;
        let whole = match &self.saved {
            Some((folder, id)) if record.replay.is_none() => {
                let saved = Lab::open(folder)
                    .and_then(|lab| lab.game(&lab.run(*id)?, seed, entry, Detail::Replay));
                saved.map_err(exception)?.map(|game| game.record)
            }
            _ => Some(record.clone()),
        };
        // A pickle can outlive its lab, whose number another run may then have.
        let outcome = |it: &Record| (it.size, it.open, it.score, it.moves, it.end);
        whole.filter(|it| it.replay.is_some() && outcome(it) == outcome(record)).ok_or_else(|| {
            PyValueError::new_err(
                "the moves were not kept; use snakelab.play, or run with save=True or replays=True",
            )
        })
    }
}

#[pymethods]
impl Games {
    /// What `--format jsonl` prints.
    fn records(&self) -> PyResult<String> {
        json_lines(&self.arena, self.games.iter().map(|(name, record)| (name.as_str(), record)))
    }

    /// Some players' games on one seed, with their replays.
    fn replays(&self, seed: Seed, names: Vec<String>) -> PyResult<Self> {
        let games =
            names.into_iter().map(|name| self.replay(&name, seed).map(|record| (name, record)));
        Ok(Self::new(&self.arena, games.collect::<PyResult<_>>()?, None))
    }

    fn page(&self) -> PyResult<String> {
        game_page(self.games.clone(), 0).map_err(exception)
    }

    fn gif(&self) -> PyResult<Vec<u8>> {
        animation(&self.games[0].1).map_err(exception)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> Reduced<'py, (ArenaState, Vec<RecordState>, Saved)> {
        let games = self.games.iter().map(RecordState::of).collect();
        let state = (ArenaState::of(&self.arena)?, games, self.saved.clone());
        Ok((py.get_type::<Self>().getattr("_restore")?, state))
    }

    #[classmethod]
    fn _restore(
        _: &Bound<'_, PyType>,
        arena: ArenaState,
        games: Vec<RecordState>,
        saved: Saved,
    ) -> PyResult<Self> {
        let arena = arena.restore()?;
        let games = games.into_iter().map(|game| game.restore(&arena)).collect::<PyResult<_>>()?;
        Ok(Self { arena, games, saved })
    }
}

pub fn json_lines<'a>(
    arena: &Arena,
    mut games: impl Iterator<Item = (&'a str, &'a Record)>,
) -> PyResult<String> {
    let mut exporter = Exporter::new(Vec::new(), Lines::Json, arena);
    games.try_for_each(|(name, record)| exporter.write(name, record))?;
    Ok(String::from_utf8(exporter.into_inner())?)
}

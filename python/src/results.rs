//! The games and statistics of a run or a comparison, as JSON, text and HTML.

use std::path::PathBuf;

use pyo3::{exceptions::PyValueError, prelude::*};
use snakelab::commands::compare::Outcome;
use snakelab_bench::{
    Lab, Plan, RunId, Summary,
    export::{Exporter, Lines},
};
use snakelab_reports::{animation, comparison_text, game_page, ranking_table, summary_html};
use snakelab_simulator::{Arena, Detail, Record, Seed, names::excerpt};

use crate::messages::exception;

#[pyclass(module = "_snakelab.native", frozen)]
pub struct Results {
    arena: Arena,
    games: Vec<(String, Record)>,
    summary: Summary,
    /// The lab's folder and the run's number there, if it was saved.
    #[pyo3(get)]
    saved: Option<(PathBuf, RunId)>,
}

impl Results {
    pub fn new(
        plan: &Plan,
        games: Vec<(String, Record)>,
        summary: Summary,
        saved: Option<(PathBuf, RunId)>,
    ) -> Self {
        Self { arena: plan.arena.clone(), games, summary, saved }
    }

    /// A player's game with its replay, from memory or from the lab.
    fn replay(&self, name: &str, seed: Seed) -> PyResult<Record> {
        let Some(entry) = self.summary.strategies.iter().position(|it| it.name == name) else {
            let names = Vec::from_iter(self.summary.strategies.iter().map(|it| it.name.as_str()));
            let names = names.join(", ");
            return Err(PyValueError::new_err(format!(
                "players: `{}` did not play; choose from {names}",
                excerpt(name)
            )));
        };
        let Some((_, record)) =
            self.games.iter().find(|game| game.1.seed == seed && game.0 == name)
        else {
            return Err(PyValueError::new_err(format!("seed {seed} was not played")));
        };
        let record = match &self.saved {
            Some((folder, id)) if record.replay.is_none() => {
                let saved = Lab::open(folder)
                    .and_then(|lab| lab.game(&lab.run(*id)?, seed, entry, Detail::Replay));
                saved.map_err(exception)?.map(|game| game.record)
            }
            _ => Some(record.clone()),
        };
        record.filter(|record| record.replay.is_some()).ok_or_else(|| {
            PyValueError::new_err(
                "the moves were not kept; use snakelab.play, or run with save=True or replays=True",
            )
        })
    }
}

#[pymethods]
impl Results {
    /// What `--format jsonl` prints.
    fn records(&self) -> PyResult<String> {
        json_lines(&self.arena, self.games.iter().map(|(name, record)| (name.as_str(), record)))
    }

    /// What `snakelab run --format json` prints.
    fn summary(&self) -> PyResult<String> {
        serde_json::to_string(&self.summary).map_err(exception)
    }

    /// What `snakelab compare --format json` prints.
    fn outcome(&self) -> PyResult<String> {
        serde_json::to_string(&Outcome::of(&self.summary)).map_err(exception)
    }

    fn ranking_text(&self) -> String {
        ranking_table(&self.summary)
    }

    fn comparison_text(&self) -> String {
        comparison_text(&self.summary)
    }

    fn html(&self) -> PyResult<String> {
        summary_html(&self.summary).map_err(exception)
    }

    /// Some players' games on one seed.
    fn game(&self, seed: Seed, names: Vec<String>) -> PyResult<Games> {
        let games =
            names.into_iter().map(|name| self.replay(&name, seed).map(|record| (name, record)));
        Ok(Games { arena: self.arena.clone(), games: games.collect::<PyResult<_>>()? })
    }
}

/// Games on one board, with their replays. There is at least one.
#[pyclass(module = "_snakelab.native", frozen)]
pub struct Games {
    arena: Arena,
    games: Vec<(String, Record)>,
}

#[pymethods]
impl Games {
    fn records(&self) -> PyResult<String> {
        json_lines(&self.arena, self.games.iter().map(|(name, record)| (name.as_str(), record)))
    }

    fn page(&self) -> PyResult<String> {
        game_page(self.games.clone()).map_err(exception)
    }

    fn gif(&self) -> PyResult<Vec<u8>> {
        animation(&self.games[0].1).map_err(exception)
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

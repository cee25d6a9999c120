//! The games and statistics of a run or a comparison, as JSON, text and HTML.

use std::path::PathBuf;

use pyo3::prelude::*;
use snakelab_bench::{Detail, Lab, RunId, Seed, tune::Findings};
use snakelab_reports::{Reported, search_html, search_text, summary_html};
use snakelab_solo::{Plan, Played, Solo, Summary, exported};

use crate::{messages::exception, state::ArenaState};

#[pyclass(module = "_snakelab.native", frozen)]
pub struct Results {
    pub plan: Plan,
    pub games: Vec<Played>,
    pub summary: Summary,
    /// A lab's folder, and the run's number there.
    #[pyo3(get)]
    pub saved: Option<(PathBuf, RunId)>,
    /// The search that the games confirm.
    pub findings: Option<Findings>,
}

#[pymethods]
impl Results {
    fn arena(&self) -> ArenaState {
        ArenaState::of(&self.plan.contest.arena)
    }

    /// What `--format jsonl` prints, as one list.
    fn records(&self) -> PyResult<String> {
        json_list(&self.plan, &self.games).map_err(exception)
    }

    /// What `snakelab run --format json` prints.
    fn summary(&self) -> PyResult<String> {
        serde_json::to_string(&self.summary).map_err(exception)
    }

    /// What `snakelab compare --format json` prints.
    fn outcome(&self) -> PyResult<String> {
        serde_json::to_string(&self.summary.comparison()).map_err(exception)
    }

    /// What `snakelab tune --format json` prints.
    fn findings(&self) -> String {
        let all = self.findings.as_ref().map(|it| it.with_confirmation(self.summary.comparison()));
        all.unwrap_or_default().to_string()
    }

    fn text(&self, is_comparison: bool) -> String {
        match &self.findings {
            Some(it) => search_text::<Solo>(it, &self.summary, &self.plan.players[0].name),
            None if is_comparison => Solo::comparison_text(&self.summary, false),
            None => Solo::text(&self.summary, false),
        }
    }

    fn html(&self) -> PyResult<String> {
        let of_search = |findings| search_html(findings, &self.summary);
        self.findings
            .as_ref()
            .map_or_else(|| summary_html(&self.summary), of_search)
            .map_err(exception)
    }
}

/// The records of a saved run on one seed, with their replays.
#[pyfunction]
pub fn saved_records(folder: PathBuf, id: RunId, seed: Seed) -> PyResult<String> {
    let read = || {
        let lab = Lab::open(&folder)?;
        let run = lab.run::<Solo>(id)?;
        let players = 0..run.plan.players.len();
        let games = players.filter_map(|it| lab.game(&run, (seed, it), Detail::Replay).transpose());
        anyhow::Ok(json_list(&run.plan, &games.collect::<Result<Vec<_>, _>>()?)?)
    };
    read().map_err(exception)
}

fn json_list(plan: &Plan, games: &[Played]) -> serde_json::Result<String> {
    let records =
        games.iter().map(|it| exported(&plan.players[it.player].name, &it.record, &it.data));
    serde_json::to_string(&Vec::from_iter(records))
}

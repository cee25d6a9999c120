//! `run`, `compare` and `remove`.

use std::path::{self, PathBuf};

use pyo3::prelude::*;
use snakelab_bench::{Lab, Run, request::Wanted};
use snakelab_cli::{progress::Progress, saved};
use snakelab_simulator::{Catalog, Detail};
use snakelab_solo::{Played, Roster, SavedRun, Solo};

use crate::{
    driver::Driver,
    keywords::Keywords,
    messages::{exception, with_warnings},
    policy::{Policy, Schedule},
    results::Results,
};

#[derive(FromPyObject)]
pub enum Player {
    /// What the command takes as a player without a flag.
    Text(String),
    Policy(Policy),
    Bot {
        command: String,
    },
}

impl Player {
    pub fn wanted(&self) -> Wanted {
        match self {
            Self::Text(text) => Wanted::Plain(text.clone()),
            Self::Bot { command } => Wanted::Bot(command.clone()),
            Self::Policy(policy) => Wanted::Supplied(policy.name.clone()),
        }
    }

    pub fn into_policy(self) -> Option<Policy> {
        if let Self::Policy(policy) = self { Some(policy) } else { None }
    }
}

#[pyfunction]
pub fn run(
    py: Python<'_>,
    players: Vec<Player>,
    keywords: Keywords<'_>,
    is_comparison: bool,
) -> PyResult<Results> {
    let (mut request, boards) = (keywords.request()?, keywords.boards()?);
    let caption = keywords.caption_if_saved()?;
    request.is_comparison = is_comparison;
    request.players.extend(players.iter().map(Player::wanted));
    let detail = if keywords.switch("replays")? { Detail::Replay } else { Detail::Outcome };

    let (driver, entrants) = Driver::new();
    let threads = driver.threads(keywords.threads()?);
    let policies = Vec::from_iter(players.into_iter().filter_map(Player::into_policy));
    let supplied = policies.iter().enumerate().map(|(index, it)| entrants.of(&it.name, index));
    let roster = Roster { catalog: Catalog::builtin(), supplied: supplied.collect() };
    let start = || -> anyhow::Result<_> {
        let (plan, lab) = request.plan(&roster, |saved| boards.or_saved(saved))?;
        let mut run = Run::start(plan, &roster, lab.as_ref(), threads)?;
        run.detail = detail;
        Ok(run)
    };
    with_warnings(py, || {
        let run = py.detach(start).map_err(exception)?;
        // The lab keeps every move of a saved game.
        let detail = if caption.is_some() { Detail::Replay } else { detail };
        let mut schedule = Schedule::new(&policies, run.plan(), detail)?;
        let folder = path::absolute(&request.lab)?;
        let work = || {
            let Some(caption) = &caption else { return play(run, None) };
            let lab = Lab::open_or_create(&folder)?;
            let begun = saved::begin(&lab, &run, caption)?;
            play(run, Some((&lab, &begun)))
        };
        driver.drive(py, work, |it, is_called_off| {
            schedule.game(py, (it.who, it.seed), is_called_off)
        })
    })
}

/// Deletes saved runs, each by its number or its label.
#[pyfunction]
pub fn remove(py: Python<'_>, folder: PathBuf, runs: Vec<String>) -> PyResult<()> {
    let remove = || {
        let lab = Lab::open(&folder)?;
        let runs = runs.iter().map(|run| lab.existing_id(run));
        saved::remove(&lab, &runs.collect::<Result<Vec<_>, _>>()?)
    };
    with_warnings(py, || py.detach(remove).map_err(exception))
}

/// Plays a run to its end, into a saved one if there is one.
pub fn play(mut run: Run<Solo>, saved: Option<(&Lab, &SavedRun)>) -> anyhow::Result<Results> {
    let plan = run.plan().clone();
    let (mut progress, mut games) = (Progress::of(&mut run, false), Vec::new());
    let on_game = |key, game: &Played| {
        progress.game(&plan, key, game);
        games.push(game.clone());
        Ok(())
    };
    let summary = match saved {
        None => run.play(on_game)?,
        Some((lab, saved)) => run.play_into(lab, saved, on_game)?,
    };
    let saved = saved.map(|(lab, run)| (lab.folder().to_owned(), run.id));
    Ok(Results { plan, games, summary, saved, findings: None })
}

//! `run` and `compare`. A thread of their own drives the lab's pool, while the thread that called
//! plays the Python players' games and watches for Ctrl-C.

use std::{
    panic, path,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;
use snakelab_bench::{Caption, Lab, Run, Threads, request::Wanted};
use snakelab_cli::{progress::Progress, saved};
use snakelab_simulator::{Catalog, Detail, Entrant, PlayError, Seed};
use snakelab_solo::{Played, Roster, Solo};

use crate::{
    keywords::{Boards, Keywords},
    messages::{exception, invalid, with_warnings},
    policy::{Policy, Schedule, Timed},
    results::Results,
};

/// How often the calling thread lets Python handle signals while it waits.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

#[derive(FromPyObject)]
pub enum Player {
    /// What the command takes as a player without a flag.
    Text(String),
    Policy(Policy),
    Bot {
        command: String,
    },
}

/// What the lab's threads ask of the calling thread.
enum Message {
    Play {
        key: (usize, Seed),
        reply: Sender<Timed>,
    },
    /// The lab has no more use for games.
    End,
}

#[pyfunction]
pub fn run(
    py: Python<'_>,
    players: Vec<Player>,
    keywords: Keywords<'_>,
    is_comparison: bool,
) -> PyResult<Results> {
    let (mut request, boards) = (keywords.request()?, keywords.boards()?);
    request.is_comparison = is_comparison;
    let (is_saved, caption) = (keywords.switch("save")?, keywords.caption()?);
    for (name, text) in [("label", &caption.label), ("note", &caption.note)] {
        if text.is_some() && !is_saved {
            return Err(invalid(format!("{name} cannot be used with save=False")));
        }
    }
    request.label.clone_from(&caption.label);
    let detail = if keywords.switch("replays")? { Detail::Replay } else { Detail::Outcome };
    // The games that are under way may outlive this call, and so must their flag.
    let interrupt = &*Box::leak(Box::new(AtomicBool::new(false)));
    // Other threads of the interpreter may have child processes, so no strays are killed.
    let threads =
        Threads { count: keywords.threads()?, interrupt: Some(interrupt), kills_strays: false };

    let (messages, inbox) = mpsc::channel();
    let (mut roster, mut policies) = (Roster::from(Catalog::builtin()), Vec::new());
    request.players.extend(players.into_iter().map(|player| match player {
        Player::Text(text) => Wanted::Plain(text),
        Player::Bot { command } => Wanted::Bot(command),
        Player::Policy(policy) => {
            let name = policy.name.clone();
            roster.supplied.push(entrant(&name, policies.len(), messages.clone()));
            policies.push(policy);
            Wanted::Supplied(name)
        }
    }));
    let start = || -> anyhow::Result<_> {
        let (plan, lab) = request.plan(&roster, |saved: Option<&Solo>| match saved {
            Some(saved) if boards == Boards::default() => Ok(saved.clone()),
            _ => boards.arena().map(|arena| Solo { arena }),
        })?;
        let mut run = Run::start(plan, &roster, lab.as_ref(), threads)?;
        run.detail = detail;
        Ok(run)
    };
    with_warnings(py, || {
        let run = py.detach(start).map_err(exception)?;
        // The lab keeps every move of a saved game.
        let schedule =
            Schedule::new(&policies, run.plan(), if is_saved { Detail::Replay } else { detail })?;
        let folder = is_saved.then(|| path::absolute(&request.lab)).transpose()?;
        thread::scope(|scope| {
            let driver = thread::Builder::new().spawn_scoped(scope, || {
                let results = play(run, folder, &caption);
                let _ = messages.send(Message::End);
                results
            })?;
            let served = serve(py, inbox, schedule, interrupt, &|| driver.is_finished());
            let results = py.detach(|| driver.join()).unwrap_or_else(|it| panic::resume_unwind(it));
            served.and_then(|()| results.map_err(exception))
        })
    })
}

/// Deletes saved runs, each by its number or its label.
#[pyfunction]
pub fn remove(py: Python<'_>, folder: path::PathBuf, runs: Vec<String>) -> PyResult<()> {
    let remove = || {
        let lab = Lab::open(&folder)?;
        let runs = runs.iter().map(|run| lab.existing_id(run));
        saved::remove(&lab, &runs.collect::<Result<Vec<_>, _>>()?)
    };
    with_warnings(py, || py.detach(remove).map_err(exception))
}

/// The entrant whose games the policy with this index plays.
fn entrant(name: &str, index: usize, messages: Sender<Message>) -> Entrant {
    Entrant::custom_timed(name, move |board, _, _| {
        let (reply, game) = mpsc::channel();
        let _ = messages.send(Message::Play { key: (index, board.seed), reply });
        game.recv().map_err(|_| PlayError::Custom("a Python player has failed".into()))
    })
}

/// Plays a run to its end, and saves it if there is a folder for that.
fn play(
    mut run: Run<Solo>,
    folder: Option<path::PathBuf>,
    caption: &Caption,
) -> anyhow::Result<Results> {
    let plan = run.plan().clone();
    let (mut progress, mut games) = (Progress::of(&mut run, false), Vec::new());
    let on_game = |key, game: &Played| {
        progress.game(&plan, key, game);
        games.push(game.clone());
        Ok(())
    };
    let (summary, saved) = match folder {
        None => (run.play(on_game)?, None),
        Some(folder) => {
            let lab = Lab::open_or_create(&folder)?;
            let begun = saved::begin(&lab, &run, caption)?;
            (run.play_into(&lab, &begun, on_game)?, Some((folder, begun.id)))
        }
    };
    Ok(Results { plan, games, summary, saved })
}

/// Plays the games that are asked for. If a policy fails, dropping `inbox` fails the run with it.
fn serve(
    py: Python<'_>,
    mut inbox: Receiver<Message>,
    mut schedule: Schedule<'_>,
    interrupt: &AtomicBool,
    is_called_off: &dyn Fn() -> bool,
) -> PyResult<()> {
    loop {
        py.check_signals().inspect_err(|_| interrupt.store(true, Ordering::Relaxed))?;
        // A receiver can be lent to code that runs without the interpreter only by `&mut`.
        let inbox = &mut inbox;
        match py.detach(move || inbox.recv_timeout(POLL_INTERVAL)) {
            Ok(Message::Play { key, reply }) => {
                if let Some(game) = schedule.game(py, key, is_called_off)? {
                    let _ = reply.send(game);
                }
            }
            Err(RecvTimeoutError::Timeout) if !is_called_off() => {}
            _ => return Ok(()),
        }
    }
}

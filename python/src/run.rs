//! `run` and `compare`. A thread of their own drives the lab's pool, while the thread that called
//! plays the Python players' games and watches for Ctrl-C.

use std::{
    panic,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;
use snakelab::{
    commands::{compare::Options as CompareOptions, run::Options as RunOptions},
    options::{ThreadOptions, detail},
    players::Request,
    progress::Progress,
};
use snakelab_bench::{Crew, Lab, Origin, Plan};
use snakelab_simulator::{Catalog, Detail, Entrant, PlayError, Record, Seed};

use crate::{
    flags,
    messages::{exception, with_warnings},
    policy::{Policy, Schedule, Timed},
    results::{Games, Statistics},
};

type Results = (Games, Statistics);

/// How often the calling thread lets Python handle signals while it waits.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

#[derive(FromPyObject)]
pub enum Player {
    /// What the command takes as a player without a flag.
    Text(String),
    Policy(Py<Policy>),
    Bot {
        command: String,
    },
}

#[pyfunction]
pub fn run(
    py: Python<'_>,
    players: Vec<Player>,
    flags: Vec<String>,
    replays: bool,
) -> PyResult<Results> {
    drive(py, players, &flags, |mut options: RunOptions, requests, caller| {
        options.players.requests = requests;
        let run = options.run(&Catalog::builtin())?;
        let run = run.with_detail(detail(replays)).with_crew(caller.crew(&options.threads));
        let plan = run.plan();
        let mut games = Vec::new();
        let on_game = caller.begin(plan, Some(plan.games()), &mut games)?;
        if options.save.no_save {
            let summary = run.play(on_game)?;
            return Ok((Games::new(&plan.arena, games, None), Statistics(summary)));
        }
        let lab = Lab::open_or_create(&std::path::absolute(&options.save.lab.lab)?)?;
        let begun = lab.begin(plan, options.save.label.as_deref(), &Origin::here(plan))?;
        let summary = run.play_into(&lab, &begun, on_game)?;
        let saved = Some((lab.folder().to_owned(), begun.id));
        Ok((Games::new(&plan.arena, games, saved), Statistics(summary)))
    })
}

#[pyfunction]
pub fn compare(py: Python<'_>, players: Vec<Player>, flags: Vec<String>) -> PyResult<Results> {
    drive(py, players, &flags, |mut options: CompareOptions, requests, caller| {
        options.players.requests = requests;
        let (comparison, rule) = options.comparison(&Catalog::builtin())?;
        let mut games = Vec::new();
        let on_game = caller.begin(comparison.plan(), None, &mut games)?;
        let summary = comparison.play(rule, caller.crew(&options.threads), on_game)?;
        Ok((Games::new(&comparison.plan().arena, games, None), Statistics(summary)))
    })
}

/// What the lab's threads ask of the calling thread.
enum Message {
    Begin(Box<Plan>),
    Play {
        key: (usize, Seed),
        detail: Detail,
        reply: Sender<Timed>,
    },
    /// The lab has no more use for games.
    End,
}

/// The calling thread, as the lab's threads see it.
struct Caller {
    messages: Sender<Message>,
    interrupt: &'static AtomicBool,
}

impl Caller {
    /// Other threads of the interpreter may have child processes, so no strays are killed.
    fn crew(&self, threads: &ThreadOptions) -> Crew {
        let mut crew = Crew::default();
        crew.threads = threads.count();
        crew.interrupt = Some(self.interrupt);
        crew
    }

    /// Announces a plan, and gives the function that collects its games.
    fn begin<'a>(
        &self,
        plan: &Plan,
        count: Option<u64>,
        games: &'a mut Vec<(String, Record)>,
    ) -> anyhow::Result<impl FnMut(&str, &Record) -> std::io::Result<()> + use<'a>> {
        // If the caller has left, it has also asked the run to stop.
        let _ = self.messages.send(Message::Begin(Box::new(plan.clone())));
        let mut progress = Progress::new(count, false)?;
        Ok(move |name: &str, record: &Record| {
            progress.game(name, record);
            games.push((name.to_owned(), record.clone()));
            Ok(())
        })
    }

    /// The entrant whose games the policy with this index plays.
    fn entrant(&self, name: &str, index: usize) -> Entrant {
        let messages = self.messages.clone();
        Entrant::custom_timed(name, move |board, detail, _| {
            let (reply, game) = mpsc::channel();
            let _ = messages.send(Message::Play { key: (index, board.seed), detail, reply });
            game.recv().map_err(|_| PlayError::Custom("a Python player has failed".into()))
        })
    }
}

impl Drop for Caller {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::End);
    }
}

/// Does `work` on a new thread, and serves it until it ends.
fn drive<Options: clap::Args + Send>(
    py: Python<'_>,
    players: Vec<Player>,
    flags: &[String],
    work: impl FnOnce(Options, Vec<Request>, &Caller) -> anyhow::Result<Results> + Send,
) -> PyResult<Results> {
    let (messages, inbox) = mpsc::channel();
    // The games that are under way may outlive this call, and so must their flag.
    let interrupt = &*Box::leak(Box::new(AtomicBool::new(false)));
    let caller = Caller { messages, interrupt };
    let mut policies = Vec::new();
    let requests = Vec::from_iter(players.into_iter().map(|player| match player {
        Player::Text(text) => Request::Plain(text),
        Player::Bot { command } => Request::Bot(command),
        Player::Policy(policy) => {
            let entrant = caller.entrant(&policy.get().name, policies.len());
            policies.push(policy);
            Request::Supplied(Box::new(entrant))
        }
    }));
    with_warnings(py, || {
        let options = flags::parse(flags)?;
        thread::scope(|scope| {
            let driver = thread::Builder::new()
                .spawn_scoped(scope, move || work(options, requests, &caller))?;
            let served = serve(py, inbox, &policies, interrupt, &|| driver.is_finished());
            let results = py.detach(|| driver.join()).unwrap_or_else(|it| panic::resume_unwind(it));
            served.and_then(|()| results.map_err(exception))
        })
    })
}

/// Plays the games that are asked for. If a policy fails, dropping `inbox` fails the run with it.
fn serve(
    py: Python<'_>,
    mut inbox: Receiver<Message>,
    policies: &[Py<Policy>],
    interrupt: &AtomicBool,
    is_called_off: &dyn Fn() -> bool,
) -> PyResult<()> {
    let mut schedule = None;
    loop {
        py.check_signals().inspect_err(|_| interrupt.store(true, Ordering::Relaxed))?;
        // A receiver can be lent to code that runs without the interpreter only by `&mut`.
        let inbox = &mut inbox;
        match (py.detach(move || inbox.recv_timeout(POLL_INTERVAL)), &mut schedule) {
            (Ok(Message::Begin(plan)), _) => schedule = Some(Schedule::new(policies, *plan)?),
            (Ok(Message::Play { key, detail, reply }), Some(schedule)) => {
                if let Some(game) = schedule.game(py, key, detail, is_called_off)? {
                    let _ = reply.send(game);
                }
            }
            (Err(RecvTimeoutError::Timeout), _) => {}
            _ => return Ok(()),
        }
    }
}

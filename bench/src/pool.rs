//! Threads that play games while the caller's thread deals with the results.

use std::{
    collections::BTreeMap,
    mem,
    num::NonZeroUsize,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, TryRecvError, sync_channel},
    },
    thread,
    time::{Duration, Instant},
};

use rayon::{ThreadPoolBuilder, prelude::*};
use snakelab_simulator::{Arena, Detail, Entrant, Orphanage, Record, strategies::grid::Rules};

use crate::{RunError, plan::Fixture};

/// Waking the caller for each game would cost more than a short game, so it looks now and then.
/// Each look interrupts a player, so the pause grows while few games come.
const PAUSES: Range<Duration> = Duration::from_millis(1)..Duration::from_millis(16);
const FEW_GAMES: u32 = 16;
/// How long games that are under way get to end, once they are no longer wanted. Bots need less.
const FAREWELL: Duration = Duration::from_millis(300);

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The index of its entry in the run.
    pub entry: usize,
    /// What happened.
    pub record: Record,
    /// The wall time that it took.
    pub time: Duration,
}

/// How games are played. None of it changes a result.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Crew {
    /// The number of threads; with none, there is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Once this is set, as by a handler for Ctrl-C, play ends with [`RunError::Interrupted`].
    pub interrupt: Option<&'static AtomicBool>,
    /// Whether to keep an [`Orphanage`] while bots play. It would also kill what other threads start.
    pub kills_strays: bool,
}

impl Crew {
    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupt.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

/// What a [`Pool`] has to say.
pub(crate) enum News {
    /// A game has ended; the number is its place among the fixtures.
    Game(u64, Played),
    Nothing,
    AllPlayed,
}

/// Games in progress. Dropping it calls off the rest.
pub(crate) struct Pool {
    finished: Option<Receiver<(u64, Played)>>,
    /// Disconnects when every thread is done.
    busy: Receiver<()>,
    /// The last pause, and the games that have come since.
    pause: Duration,
    recent: u32,
    stop: Arc<AtomicBool>,
    crew: Crew,
    worker: Option<thread::JoinHandle<()>>,
    _orphanage: Option<Orphanage>,
}

impl Pool {
    pub fn start(
        crew: Crew,
        (arena, entrants): (Arena, Vec<Entrant>),
        detail: Detail,
        fixtures: impl Iterator<Item = Fixture> + Send + 'static,
    ) -> Result<Self, RunError> {
        let threads = crew.threads.map_or(0, NonZeroUsize::get);
        // Some players keep large arrays on the stack.
        let threads = ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build()?;
        // This bounds the memory while the caller is held up. The replays of classic are long.
        let backlog = if arena.rules() == [Rules::Classic] { 64 } else { 2048 };
        let ((sender, finished), (is_busy, busy)) = (sync_channel(backlog), sync_channel(0));
        let has_bots = entrants.iter().any(|entrant| entrant.bot().is_some());
        let _orphanage = (has_bots && crew.kills_strays).then(Orphanage::open);
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = Arc::clone(&stop);
        let play = move |(number, (seed, entry)): (u64, Fixture)| {
            if crew.is_interrupted() {
                return None;
            }
            let (board, start) = (arena.board(seed), Instant::now());
            let record = entrants[entry].play_unless(&stopped, &board, detail);
            sender.send((number, Played { entry, record, time: start.elapsed() })).ok()
        };
        let worker = thread::Builder::new().spawn(move || {
            // Threads take games one by one in order, so that few wait for an earlier one.
            threads.install(|| (0..).zip(fixtures).par_bridge().try_for_each(play));
            drop(is_busy);
        })?;
        Ok(Self {
            finished: Some(finished),
            busy,
            pause: PAUSES.start,
            recent: 0,
            stop,
            crew,
            worker: Some(worker),
            _orphanage,
        })
    }

    /// Waits a moment at most. The games that have ended come before the news of an interrupt.
    pub fn news(&mut self) -> Result<News, RunError> {
        match self.finished.as_ref().map_or(Err(TryRecvError::Disconnected), Receiver::try_recv) {
            // The signal may have ended the bot too, through no fault of its own.
            Ok((_, game)) if game.record.end.is_failure() && self.crew.is_interrupted() => {
                Ok(News::Nothing)
            }
            Err(_) if self.crew.is_interrupted() => Err(RunError::Interrupted),
            Ok((number, game)) => {
                self.recent = self.recent.saturating_add(1);
                Ok(News::Game(number, game))
            }
            Err(TryRecvError::Empty) => {
                let is_quiet = mem::take(&mut self.recent) < FEW_GAMES;
                let pause = if is_quiet { self.pause * 2 } else { self.pause / 2 };
                self.pause = pause.clamp(PAUSES.start, PAUSES.end);
                let _ = self.busy.recv_timeout(self.pause);
                Ok(News::Nothing)
            }
            Err(TryRecvError::Disconnected) => match self.worker.take().map(|worker| worker.join())
            {
                Some(Err(panic)) => std::panic::resume_unwind(panic),
                _ => Ok(News::AllPlayed),
            },
        }
    }
}

impl Drop for Pool {
    /// No thread is joined, since a strategy's game cannot be broken off and may be long.
    fn drop(&mut self) {
        self.finished = None;
        self.stop.store(true, Ordering::Relaxed);
        let _ = self.busy.recv_timeout(FAREWELL);
    }
}

/// Puts numbered games back in the order of their numbers, from 0.
#[derive(Default)]
pub(crate) struct InOrder {
    next: u64,
    early: BTreeMap<u64, Played>,
}

impl InOrder {
    pub fn push(&mut self, number: u64, game: Played) {
        self.early.insert(number, game);
    }

    pub fn pop(&mut self) -> Option<Played> {
        self.early.remove(&self.next).inspect(|_| self.next += 1)
    }
}

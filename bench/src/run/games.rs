//! Plays the games of a plan on a [`Pool`], and lets only fair results through.

use std::{
    any::Any,
    iter,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use snakelab_simulator::{Arena, BotPool, Detail, End, Entrant, Orphanage, Record};

use super::{
    plan::GameKey,
    pool::Pool,
    probation::{Conduct, Probation, Strictness},
    side::Source,
    versions::VersionWatch,
};
use crate::{
    Crew, RunError,
    store::{PackedGame, SaveQueue},
};

/// How many games may wait for a caller that is held up. Fewer may where their replays are long,
/// or may hold a bot's notes.
const BACKLOG: usize = 2048;
const LONG_REPLAY_BACKLOG: usize = 64;
const LONG_REPLAY_MOVES: u32 = 100_000;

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

impl Played {
    /// The complaint about a bot that exited without a move.
    fn exit_without_a_move(&self) -> Option<&str> {
        let Record { end, moves, complaint, .. } = &self.record;
        complaint.as_deref().filter(|_| *end == End::Crash && *moves == 0)
    }
}

impl Conduct for Played {
    fn conduct(&self) -> impl Iterator<Item = (usize, Option<&str>)> {
        iter::once((self.entry, self.exit_without_a_move()))
    }
}

/// What the threads of a run share.
pub(super) struct Worker {
    pub arena: Arena,
    pub sources: Vec<Source>,
    /// How much of each game the caller gets.
    pub detail: Detail,
    pub crew: Crew,
    pub versions: Arc<VersionWatch>,
    pub save_queue: Option<SaveQueue>,
}

/// Games in progress. Dropping this calls off the rest, and ends their bots.
pub(super) struct Games {
    // The fields are dropped in this order, so that bots can exit before their strays are killed.
    pool: Pool<Played>,
    _bots: BotPoolGuard,
    _orphanage: Option<Orphanage>,
    probation: Probation<Played>,
    worker: Arc<Worker>,
}

/// Closes a pool of bots, although threads that are still in a game may hold it.
struct BotPoolGuard(Arc<BotPool>, Crew);

impl Drop for BotPoolGuard {
    fn drop(&mut self) {
        self.0.close(self.1.exit_time_limit());
    }
}

impl Games {
    /// The next game in the order of the keys, or `None` after the last.
    pub fn next(&mut self) -> Result<Option<Played>, RunError> {
        let mut game = self.probation.next(&mut self.pool)?;
        if let Some(game) = game.as_mut().filter(|game| game.exit_without_a_move().is_some()) {
            self.worker.save(game)?;
        }
        Ok(game)
    }
}

impl Worker {
    pub fn start(
        self,
        keys: impl Iterator<Item = GameKey> + Send + 'static,
        strictness: Strictness,
    ) -> Result<Games, RunError> {
        let has_bots = self.sources.iter().any(|source| source.bot().is_some());
        let _orphanage = (has_bots && self.crew.kills_strays).then(Orphanage::open);
        let has_long_replays = self.detail == Detail::Replay
            && (has_bots || self.arena.longest_game() > LONG_REPLAY_MOVES);
        let backlog = if has_long_replays { LONG_REPLAY_BACKLOG } else { BACKLOG };
        let bots = Arc::new(BotPool::default());
        let _bots = BotPoolGuard(Arc::clone(&bots), self.crew);
        let players = self.sources.iter().map(|source| match source {
            Source::Live(entrant) => entrant.bot().map(|bot| (entrant.name(), bot)),
            Source::Saved { .. } => None,
        });
        let probation = Probation::new(players, strictness);
        let worker = Arc::new(self);
        let shared = Arc::clone(&worker);
        let pool = Pool::start(worker.crew, backlog, keys, move |key, stop| {
            shared.game(key, &bots, stop)
        })?;
        Ok(Games { pool, _bots, _orphanage, probation, worker })
    }

    /// Plays or reads a game and queues it for saving, so that saving never waits for the caller.
    /// A game without a move is saved only once it has passed the [`Probation`].
    fn game(&self, key: GameKey, bots: &BotPool, stop: &AtomicBool) -> Result<Played, RunError> {
        let (seed, entry) = key;
        let detail = if self.save_queue.is_some() { Detail::Replay } else { self.detail };
        let mut game = match &self.sources[entry] {
            Source::Live(entrant) => self.play(entrant, key, detail, bots, stop)?,
            Source::Saved { name, run, entry: saved_entry } => {
                let game = run.game((seed, *saved_entry), detail)?;
                Played { entry, ..game.ok_or(RunError::NotSaved { name: name.clone(), seed })? }
            }
        };
        if game.exit_without_a_move().is_none() {
            self.save(&mut game)?;
        }
        Ok(game)
    }

    /// Queues a game for saving, and then takes from it what the caller has not asked for.
    fn save(&self, game: &mut Played) -> Result<(), RunError> {
        if let Some(queue) = &self.save_queue {
            queue.push(PackedGame::new(game))?;
        }
        game.record.replay.take_if(|_| self.detail == Detail::Outcome);
        Ok(())
    }

    fn play(
        &self,
        entrant: &Entrant,
        (seed, entry): GameKey,
        detail: Detail,
        bots: &BotPool,
        stop: &AtomicBool,
    ) -> Result<Played, RunError> {
        let name = || entrant.name().to_owned();
        let board = self.arena.board(seed);
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            entrant.try_play_timed(bots, stop, &board, detail)
        }));

        if let Some(bot) = entrant.bot()
            && let Some(file) = self.versions.changed_file(entry, entrant.name(), bot)
        {
            return Err(RunError::BotChanged { name: name(), file });
        }
        let (record, time) = outcome
            .map_err(|panic| RunError::Panicked { name: name(), seed, message: message(&*panic) })?
            .map_err(|cause| RunError::Unplayed { name: name(), seed, cause })?;
        // The signal that interrupts the lab may have ended the bot too.
        if record.end.is_failure() && self.crew.is_interrupted() {
            return Err(RunError::Interrupted);
        }
        Ok(Played { entry, record, time })
    }
}

fn message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message").to_owned()
}

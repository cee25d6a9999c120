//! Plays the games of a plan on a [`Pool`], and lets only fair results through.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use snakelab_simulator::{Arena, BotPool, Detail, Entrant, Orphanage, Record};

use super::{plan::GameKey, pool::Pool, side::Source, versions::VersionWatch};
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
}

/// Closes a pool of bots, although threads that are still in a game may hold it.
struct BotPoolGuard(Arc<BotPool>);

impl Drop for BotPoolGuard {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl Games {
    /// The next game in the order of the keys, or `None` after the last.
    pub fn next(&mut self) -> Result<Option<Played>, RunError> {
        self.pool.next()
    }
}

impl Worker {
    pub fn start(
        self,
        keys: impl Iterator<Item = GameKey> + Send + 'static,
    ) -> Result<Games, RunError> {
        let has_bots = self.sources.iter().any(|source| source.bot().is_some());
        let _orphanage = (has_bots && self.crew.kills_strays).then(Orphanage::open);
        let has_long_replays = self.detail == Detail::Replay
            && (has_bots || self.arena.longest_game() > LONG_REPLAY_MOVES);
        let backlog = if has_long_replays { LONG_REPLAY_BACKLOG } else { BACKLOG };
        let bots = Arc::new(BotPool::default());
        let _bots = BotPoolGuard(Arc::clone(&bots));
        let pool =
            Pool::start(self.crew, backlog, keys, move |key, stop| self.game(key, &bots, stop))?;
        Ok(Games { pool, _bots, _orphanage })
    }

    /// Plays or reads a game and queues it for saving, so that saving never waits for the caller.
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
        if let Some(queue) = &self.save_queue {
            queue.push(PackedGame::new(&game))?;
        }
        game.record.replay.take_if(|_| self.detail == Detail::Outcome);
        Ok(game)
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

//! Plays games on a [`Pool`], and lets only fair results through.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, atomic::AtomicBool},
};

use snakelab_bots::VersionWatch;

use super::{
    Pool, RunError, Threads,
    copies::Copies,
    probation::{Probation, Strictness},
};
use crate::{
    Contest, Detail, GameKey, Plan,
    store::{Rows, SaveQueue},
};

/// What the threads of a run share.
pub(super) struct Worker<C: Contest> {
    pub plan: Plan<C>,
    pub seatings: Vec<Vec<usize>>,
    pub players: Arc<C::Players>,
    pub copies: Copies<C>,
    /// How much of each game the caller gets.
    pub detail: Detail,
    pub threads: Threads,
    pub versions: Arc<VersionWatch>,
    pub save_queue: Option<SaveQueue<C>>,
}

/// Games in progress. Dropping this calls off the rest.
pub(super) struct Games<C: Contest> {
    pool: Pool<(GameKey, C::Record)>,
    probation: Probation<C>,
    worker: Arc<Worker<C>>,
}

impl<C: Contest> Games<C> {
    /// The next game in the order of the keys, or `None` after the last.
    pub fn next(&mut self) -> Result<Option<(GameKey, C::Record)>, RunError> {
        let mut game = self.probation.next(&mut self.pool)?;
        if let Some((key, record)) = game.as_mut().filter(|it| !self.worker.surely_counts(&it.1)) {
            self.worker.save(*key, record)?;
        }
        Ok(game)
    }
}

impl<C: Contest> Worker<C> {
    pub fn start(
        self,
        keys: impl Iterator<Item = GameKey> + Send + 'static,
        strictness: Strictness,
    ) -> Result<Games<C>, RunError> {
        let probation = Probation::new(&self.plan, strictness);
        let (threads, backlog) = (self.threads, C::backlog(&self.plan, self.detail));
        let worker = Arc::new(self);
        let shared = Arc::clone(&worker);
        let pool = Pool::start(threads, backlog, keys, move |key, stop| shared.game(key, stop))?;
        Ok(Games { pool, probation, worker })
    }

    /// Plays or copies a game and queues it for saving, so that saving never waits for the caller.
    fn game(&self, key: GameKey, stop: &AtomicBool) -> Result<(GameKey, C::Record), RunError> {
        let (seed, index) = key;
        let detail = if self.save_queue.is_some() { Detail::Replay } else { self.detail };
        let mut record = match self.copies.get(index).and_then(Option::as_ref) {
            None => self.play(key, detail, stop)?,
            Some((run, saved)) => {
                let lack = || format!("`{}` has no saved game on seed {seed}", self.names(index));
                let record = run.game((seed, *saved), detail)?;
                let record = record.ok_or_else(|| RunError::refused(lack()))?;
                C::adopt(&self.players, record, key, &self.seatings[index])?
            }
        };
        if self.surely_counts(&record) {
            self.save(key, &mut record)?;
        }
        Ok((key, record))
    }

    /// Whether neither an earlier verdict nor the [`Probation`] can keep a game out of its run.
    fn surely_counts(&self, record: &C::Record) -> bool {
        !self.plan.stopping.is_sequential()
            && C::faults(record).iter().all(|it| !it.has_never_moved)
    }

    fn save(&self, key: GameKey, record: &mut C::Record) -> Result<(), RunError> {
        let Some(queue) = &self.save_queue else { return Ok(()) };
        queue.push(C::Rows::pack(&self.plan, key, record, self.detail))
    }

    fn play(&self, key: GameKey, detail: Detail, stop: &AtomicBool) -> Result<C::Record, RunError> {
        let (seed, seating) = (key.0, &self.seatings[key.1]);
        let play = || C::play(&self.players, key, seating, detail, stop);
        let outcome = panic::catch_unwind(AssertUnwindSafe(play));
        for &index in seating {
            let player = &self.plan.players[index];
            if let Some(bot) = player.bot()
                && let Some(file) = self.versions.changed_file(index, &player.name, bot)
            {
                return Err(RunError::BotChanged { name: player.name.clone(), file });
            }
            // The signal that interrupts the lab may have ended the program too.
            if player.is_program() && self.threads.is_interrupted() {
                return Err(RunError::Interrupted);
            }
        }
        outcome.unwrap_or_else(|panic| {
            Err(RunError::Panicked { name: self.names(key.1), seed, message: message(&*panic) })
        })
    }

    fn names(&self, seating: usize) -> String {
        let names = self.seatings[seating].iter().map(|&it| self.plan.players[it].name.as_str());
        Vec::from_iter(names).join("` or `")
    }
}

fn message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message").to_owned()
}

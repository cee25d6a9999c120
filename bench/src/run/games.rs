//! Plays games on a [`Pool`], and lets only fair results through.

use std::{
    any::Any,
    iter,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
    vec,
};

use super::{
    Pool, RunError,
    batches::Pace,
    copies::Copies,
    lineup::{Lineup, Started},
    probation::{Probation, Strictness},
};
use crate::{
    Contest, Detail, GameKey, Plan, Source,
    store::{Rows, SaveQueue},
};

/// What the threads of a run share.
pub(super) struct Worker<C: Contest> {
    pub plan: Plan<C>,
    pub seatings: Vec<Vec<usize>>,
    pub lineup: Arc<Lineup<C>>,
    pub copies: Copies<C>,
    /// How much of each game the caller gets.
    pub detail: Detail,
    pub pace: Pace,
    pub save_queue: Option<SaveQueue<C>>,
}

/// A game of a run.
pub(super) struct Finished<C: Contest> {
    pub key: GameKey,
    pub record: C::Record,
    /// The [`Started::number`] of its players, unless it is a copy.
    pub start: Option<u32>,
}

/// Games in progress. Dropping this calls off the rest.
pub(super) struct Games<C: Contest> {
    pool: Pool<Vec<Finished<C>>>,
    batch: vec::IntoIter<Finished<C>>,
    probation: Probation<C>,
    worker: Arc<Worker<C>>,
}

impl<C: Contest> Games<C> {
    /// The next game in the order of the keys, or `None` after the last.
    pub fn next(&mut self) -> Result<Option<(GameKey, C::Record)>, RunError> {
        let Self { pool, batch, probation, worker } = self;
        let game = probation.next(|| {
            if batch.len() == 0 {
                *batch = pool.next()?.unwrap_or_default().into_iter();
            }
            Ok(batch.next())
        });
        if let Err(RunError::NeverMoved { name, .. }) = &game {
            worker.lineup.explain_failure(name);
        }
        let Some(mut game) = game? else { return Ok(None) };
        if !worker.surely_counts(&game.record) {
            worker.save(&mut game)?;
        }
        Ok(Some((game.key, game.record)))
    }
}

impl<C: Contest> Worker<C> {
    /// Starts on `keys`, which are about this many `games`.
    pub fn start(
        self,
        mut keys: impl Iterator<Item = GameKey> + Send + 'static,
        mut games: u64,
        strictness: Strictness,
    ) -> Result<Games<C>, RunError> {
        let probation = Probation::new(&self.plan, strictness);
        let (threads, backlog) = (self.lineup.threads, C::backlog(&self.plan, self.detail));
        // Without bots the players are never started again, and each batch is one game.
        let lasting = (!self.lineup.has_bots()).then(|| self.lineup.started()).transpose()?;
        let worker = Arc::new(self);
        let (shared, paced) = (Arc::clone(&worker), Arc::clone(&worker));
        let batches = iter::from_fn(move || {
            let batch = Vec::from_iter(keys.by_ref().take(paced.pace.batch_size(games)));
            games = games.saturating_sub(batch.len() as u64);
            Some(batch).filter(|batch| !batch.is_empty())
        });
        let pool = Pool::start(threads, backlog, batches, move |keys, stop| {
            shared.batch(&keys, lasting.as_deref(), stop)
        })?;
        Ok(Games { pool, batch: Vec::new().into_iter(), probation, worker })
    }

    /// Plays or copies some games and queues them for saving, so that saving never waits for the caller.
    fn batch(
        &self,
        keys: &[GameKey],
        lasting: Option<&Started<C>>,
        stop: &AtomicBool,
    ) -> Result<Vec<Finished<C>>, RunError> {
        let mut games = match lasting {
            None => self.confirmed_games(keys.to_vec(), stop)?,
            Some(started) => vec![self.game(started, keys[0], stop)?],
        };
        for game in games.iter_mut().filter(|game| self.surely_counts(&game.record)) {
            self.save(game)?;
        }
        Ok(games)
    }

    /// Plays games, and those of bots again if a bot's files have changed meanwhile.
    fn confirmed_games(
        &self,
        mut keys: Vec<GameKey>,
        stop: &AtomicBool,
    ) -> Result<Vec<Finished<C>>, RunError> {
        let mut games = Vec::new();
        while !stop.load(Ordering::Relaxed) {
            let (started, began) = (self.lineup.started()?, Instant::now());
            // A bot that is being rebuilt may be the cause of an error, so that waits for the check.
            let played = keys
                .iter()
                .try_for_each(|&key| self.game(&started, key, stop).map(|it| games.push(it)));
            let seated = Vec::from_iter(keys.iter().flat_map(|key| &self.seatings[key.1]).copied());
            if self.pace.time(began, keys.len(), || self.lineup.confirms(&started, &seated))? {
                games.sort_by_key(|game| game.key);
                return played.map(|()| games);
            }
            games.retain(|game| game.start.is_none() || !self.has_bot(game.key));
            keys.retain(|&key| games.iter().all(|game| game.key != key));
        }
        Err(RunError::Interrupted)
    }

    fn game(
        &self,
        started: &Started<C>,
        key: GameKey,
        stop: &AtomicBool,
    ) -> Result<Finished<C>, RunError> {
        let (seed, seating) = (key.0, &self.seatings[key.1]);
        let detail = if self.save_queue.is_some() { Detail::Replay } else { self.detail };
        if let Some(record) = self.copies.game(key, detail)? {
            let record = C::adopt(&started.players, record, key, seating)?;
            return Ok(Finished { key, record, start: None });
        }
        if seating.iter().any(|&player| self.lineup.plan.players[player].source == Source::Saved) {
            let names = self.names(key.1);
            return Err(RunError::refused(format!("`{names}` has no saved game on seed {seed}")));
        }
        let play = || C::play(&started.players, key, seating, detail, stop);
        let outcome = panic::catch_unwind(AssertUnwindSafe(play));
        // The signal that interrupts snakelab may have ended a program too, and a run that is
        // called off does not wait to see why one has failed.
        if seating.iter().any(|&it| self.plan.players[it].is_program())
            && (self.lineup.threads.is_interrupted() || stop.load(Ordering::Relaxed))
        {
            return Err(RunError::Interrupted);
        }
        let record = outcome.unwrap_or_else(|panic| {
            Err(RunError::Panicked { name: self.names(key.1), seed, message: message(&*panic) })
        })?;
        Ok(Finished { key, record, start: Some(started.number) })
    }

    fn has_bot(&self, (_, seating): GameKey) -> bool {
        self.seatings[seating].iter().any(|&player| self.plan.players[player].bot().is_some())
    }

    /// Whether neither an earlier verdict nor the [`Probation`] can keep a game out of its run.
    fn surely_counts(&self, record: &C::Record) -> bool {
        !self.plan.stopping.is_sequential()
            && C::faults(record).iter().all(|it| !it.has_never_moved)
    }

    fn save(&self, game: &mut Finished<C>) -> Result<(), RunError> {
        let Some(queue) = &self.save_queue else { return Ok(()) };
        queue.push(C::Rows::pack(&self.plan, game.key, &mut game.record, self.detail))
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

//! Writing games.

use std::{
    io,
    sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{Lab, LabError, Rows, RunId, SavedRun, lock::RunLock};
use crate::{Contest, RunError};

/// A kill loses at most this much play, and a commit costs little in comparison.
const COMMIT_INTERVAL: Duration = Duration::from_millis(500);
/// How often the saving thread empties its queue. Waking it for each game would slow short games.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// These bound the memory, and the time for which other commands are locked out.
const MAX_BATCH_GAMES: usize = 16_384;
const MAX_BATCH_BYTES: usize = 16 << 20;
/// A bot's game is slow to play and may have long notes, so fewer of those wait to be saved.
const MAX_QUEUED_BOT_GAMES: usize = 256;

/// Games of one run that are written together.
pub(super) struct Batch<C: Contest> {
    run: RunId,
    games: Vec<C::Rows>,
    bytes: usize,
}

impl<C: Contest> Batch<C> {
    pub fn new(run: RunId) -> Self {
        Self { run, games: Vec::new(), bytes: 0 }
    }

    /// Adds a game, and writes the batch if that fills it.
    pub fn push(&mut self, lab: &Lab, game: C::Rows) -> Result<(), LabError> {
        self.bytes += game.bytes();
        self.games.push(game);
        let is_full = self.games.len() >= MAX_BATCH_GAMES || self.bytes >= MAX_BATCH_BYTES;
        if is_full { self.write(lab) } else { Ok(()) }
    }

    pub fn write(&mut self, lab: &Lab) -> Result<(), LabError> {
        if !self.games.is_empty() {
            lab.write(|database| {
                let added = C::Rows::insert(database, self.run, &self.games)?;
                let update = "UPDATE progress SET played = played + ? WHERE run = ?";
                database.execute(update, [added, self.run])
            })?;
            self.games.clear();
            self.bytes = 0;
        }
        Ok(())
    }
}

/// A thread that saves the games of a run, with a connection of its own.
pub(crate) struct Saver<C: Contest> {
    queue: SaveQueue<C>,
    /// Dropping this tells the thread to write what it has, and end.
    keep_running: SyncSender<()>,
    thread: JoinHandle<Result<(), LabError>>,
    _lock: Option<RunLock>,
}

/// Where the threads that play put games for a [`Saver`].
pub(crate) struct SaveQueue<C: Contest>(SyncSender<C::Rows>);

impl<C: Contest> SaveQueue<C> {
    /// Queues a game. This fails once the saver has, and [`Saver::finish`]
    /// then gives the cause.
    pub fn push(&self, game: C::Rows) -> Result<(), RunError> {
        let sent = self.0.send(game);
        sent.map_err(|_| io::Error::other("the lab takes no more games").into())
    }
}

impl<C: Contest> Saver<C> {
    pub fn start(lab: &Lab, run: &SavedRun<C>) -> Result<Self, RunError> {
        let _lock = lab.lock(run.id)?;
        if lab.run::<C>(run.id)?.played != run.played {
            return Err(LabError::InUse { run: run.id }.into());
        }
        let room =
            if run.plan.may_have_programs() { MAX_QUEUED_BOT_GAMES } else { MAX_BATCH_GAMES };
        let (sender, games) = sync_channel(room);
        let (keep_running, running) = sync_channel(0);
        let (lab, run) = (lab.reconnect()?, run.id);
        let thread =
            thread::Builder::new().spawn(move || save::<C>(&lab, run, &games, &running))?;
        Ok(Self { queue: SaveQueue(sender), keep_running, thread, _lock })
    }

    pub fn queue(&self) -> SaveQueue<C> {
        SaveQueue(self.queue.0.clone())
    }

    /// Writes the games that are still queued.
    pub fn finish(self) -> Result<(), LabError> {
        drop(self.keep_running);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn save<C: Contest>(
    lab: &Lab,
    run: RunId,
    games: &Receiver<C::Rows>,
    running: &Receiver<()>,
) -> Result<(), LabError> {
    let mut batch = Batch::<C>::new(run);
    let mut last_commit = Instant::now();
    loop {
        let is_last = running.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Disconnected);
        games.try_iter().try_for_each(|game| batch.push(lab, game))?;
        if is_last || last_commit.elapsed() + POLL_INTERVAL >= COMMIT_INTERVAL {
            last_commit = Instant::now();
            batch.write(lab)?;
        }
        if is_last {
            return Ok(());
        }
    }
}

//! Writing games.

use std::{
    fs::{self, File, TryLockError},
    io,
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use rusqlite::Connection;

use super::{Lab, LabError, Origin, RunId, SavedRun, packed_game::PackedGame};
use crate::{
    Plan, Played, RunError, Summary,
    profile::Profile,
    run::{PlanSettings, VersionWatch},
};

/// A kill loses at most this much play, and a commit costs little in comparison.
const COMMIT_INTERVAL: Duration = Duration::from_millis(500);
/// How often the saving thread empties its queue. Waking it for each game would slow short games.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// These bound the memory, and the time for which other commands are locked out.
const MAX_BATCH_GAMES: usize = 16_384;
const MAX_BATCH_BYTES: usize = 16 << 20;
/// A bot's game is slow to play and may have long notes, so fewer of those wait to be saved.
const MAX_QUEUED_BOT_GAMES: usize = 256;

/// A game in the form in which it is written.
pub(crate) trait StoredGame: Sized + Send + 'static {
    /// About how much memory it takes.
    fn bytes(&self) -> usize;

    /// Writes games of a run, and counts the new ones. A game that is there already stays as it is.
    fn insert(database: &Connection, run: RunId, batch: &[Self]) -> rusqlite::Result<i64>;
}

/// Games of one run that are written together.
pub(super) struct Batch<G> {
    run: RunId,
    games: Vec<G>,
    bytes: usize,
}

impl<G: StoredGame> Batch<G> {
    pub fn new(run: RunId) -> Self {
        Self { run, games: Vec::new(), bytes: 0 }
    }

    /// Adds a game, and writes the batch if that fills it.
    pub fn push(&mut self, lab: &Lab, game: G) -> Result<(), LabError> {
        self.bytes += game.bytes();
        self.games.push(game);
        let is_full = self.games.len() >= MAX_BATCH_GAMES || self.bytes >= MAX_BATCH_BYTES;
        if is_full { self.write(lab) } else { Ok(()) }
    }

    pub fn write(&mut self, lab: &Lab) -> Result<(), LabError> {
        if !self.games.is_empty() {
            lab.write(|database| {
                let added = G::insert(database, self.run, &self.games)?;
                let update = "UPDATE progress SET played = played + ? WHERE run = ?";
                database.execute(update, [added, self.run])
            })?;
            self.games.clear();
            self.bytes = 0;
        }
        Ok(())
    }
}

impl Lab {
    /// Keeps other commands from adding games to a run, for as long as the file is open. The system
    /// closes it however this process ends. Where no lock can be had, SQLite has the better message.
    fn lock(&self, run: RunId) -> Result<Option<File>, LabError> {
        let folder = self.file.with_file_name("locks");
        let file =
            fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(run.to_string())));
        match file.as_ref().map(File::try_lock) {
            Ok(Err(TryLockError::WouldBlock)) => Err(LabError::InUse { run }),
            _ => Ok(file.ok()),
        }
    }

    /// Saves a complete run from its games, all or nothing.
    pub(crate) fn save_whole<'a>(
        &self,
        plan: &Plan,
        label: Option<&str>,
        origin: &Origin,
        games: impl Iterator<Item = &'a Played>,
        summary: &Summary,
        profiles: &[Profile],
    ) -> Result<SavedRun, LabError> {
        self.transaction(|| {
            let run = self.begin(plan, label, origin)?;
            let mut batch = Batch::new(run.id);
            for game in games {
                batch.push(self, PackedGame::new(game))?;
            }
            batch.write(self)?;
            self.note_standings(&run, summary)?;
            for (index, entry) in plan.entries.iter().enumerate() {
                if let Some(profile) = profiles.iter().find(|it| it.strategy == entry.name) {
                    self.save_profile(run.id, index, profile)?;
                }
            }
            self.run(run.id)
        })
    }
}

/// A thread that saves the games of a run, with a connection of its own.
pub(crate) struct Saver<G = PackedGame> {
    queue: SaveQueue<G>,
    /// Dropping this tells the thread to write what it has, and end.
    keep_running: SyncSender<()>,
    thread: JoinHandle<Result<(), LabError>>,
    _lock: Option<File>,
}

/// Where the threads that play put games for a [`Saver`].
pub(crate) struct SaveQueue<G = PackedGame>(SyncSender<G>);

impl<G> SaveQueue<G> {
    /// Queues a game. This fails once the saver has, and [`Saver::finish`]
    /// then gives the cause.
    pub fn push(&self, game: G) -> Result<(), RunError> {
        let sent = self.0.send(game);
        sent.map_err(|_| io::Error::other("the lab takes no more games").into())
    }
}

impl<G: StoredGame> Saver<G> {
    pub fn start(
        lab: &Lab,
        run: &SavedRun<impl PlanSettings>,
        versions: &Arc<VersionWatch>,
    ) -> Result<Self, RunError> {
        let _lock = lab.lock(run.id)?;
        let room = if run.plan.may_have_notes() { MAX_QUEUED_BOT_GAMES } else { MAX_BATCH_GAMES };
        let (sender, games) = sync_channel(room);
        let (keep_running, running) = sync_channel(0);
        let (lab, run, versions) = (lab.reconnect()?, run.id, Arc::clone(versions));
        let thread =
            thread::Builder::new().spawn(move || save(&lab, run, &games, &running, &versions))?;
        Ok(Self { queue: SaveQueue(sender), keep_running, thread, _lock })
    }

    pub fn queue(&self) -> SaveQueue<G> {
        SaveQueue(self.queue.0.clone())
    }

    /// Writes the games that are still queued.
    pub fn finish(self) -> Result<(), LabError> {
        drop(self.keep_running);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn save(
    lab: &Lab,
    run: RunId,
    games: &Receiver<impl StoredGame>,
    running: &Receiver<()>,
    versions: &VersionWatch,
) -> Result<(), LabError> {
    let mut batch = Batch::new(run);
    let mut last_commit = Instant::now();
    let mut forgotten_files = 0;
    loop {
        let is_last = running.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Disconnected);
        games.try_iter().try_for_each(|game| batch.push(lab, game))?;
        if is_last || last_commit.elapsed() + POLL_INTERVAL >= COMMIT_INTERVAL {
            last_commit = Instant::now();
            for file in &versions.outputs()[forgotten_files..] {
                lab.forget_bot_file(run, file)?;
                forgotten_files += 1;
            }
            batch.write(lab)?;
        }
        if is_last {
            return Ok(());
        }
    }
}

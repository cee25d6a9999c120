//! A bot's version is the content of the files that its command names. A run holds only one.

use std::{
    collections::{BTreeMap, HashSet},
    fs::{self, File, Metadata},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, SystemTime},
};

use snakelab_common::names::{excerpt, printable};
use xxhash_rust::xxh3::Xxh3;

use crate::Bot;

/// A file that a bot's command names, as it was when a run began.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotFile {
    /// The index of the bot among the run's players.
    pub player: usize,
    /// The file's index among those that the command names.
    pub place: usize,
    /// The path as the command has it.
    pub path: PathBuf,
    /// A hash of its content.
    pub digest: u64,
}

impl BotFile {
    /// The files of the players that are bots, as they are now.
    pub fn all<'a>(bots: impl Iterator<Item = Option<&'a Bot>>) -> Vec<Self> {
        let mut files = Vec::new();
        for (player, bot) in bots.enumerate().filter_map(|(player, bot)| Some((player, bot?))) {
            for (place, path) in bot.files().into_iter().enumerate() {
                let digest = file_digest(&bot.resolve(&path));
                files.push(Self { player, place, path, digest });
            }
        }
        files
    }

    /// Whether it differs now.
    pub fn has_changed(&self, bot: &Bot) -> bool {
        file_digest(&bot.resolve(&self.path)) != self.digest
    }
}

/// Notices a bot that changes while a run plays it.
pub struct VersionWatch(Mutex<Watched>);

struct Watched {
    inputs: Vec<BotFile>,
    outputs: Vec<BotFile>,
    players_with_a_game: HashSet<usize>,
}

impl VersionWatch {
    /// Watches these files.
    pub fn new(inputs: Vec<BotFile>) -> Self {
        Self(Mutex::new(Watched {
            inputs,
            outputs: Vec::new(),
            players_with_a_game: HashSet::new(),
        }))
    }

    /// One of a bot's files that has changed since the run began. Call this after each of its games.
    pub fn changed_file(&self, player: usize, name: &str, bot: &Bot) -> Option<PathBuf> {
        let watched = &mut *lock(&self.0);
        let has_changed = |file: &BotFile| file.player == player && file.has_changed(bot);
        if watched.players_with_a_game.insert(player) {
            let is_output = |file: &mut BotFile| has_changed(file) && !bot.is_code(&file.path);
            for file in watched.inputs.extract_if(.., is_output) {
                log::warn!(
                    "{} changed during the first game of bot `{}`, so it is taken as the bot's \
                     output and not as part of its version",
                    printable(&file.path.to_string_lossy()),
                    excerpt(name)
                );
                watched.outputs.push(file);
            }
        }
        watched.inputs.iter().find(|file| has_changed(file)).map(|file| file.path.clone())
    }

    /// The files that have turned out to be written by their bots.
    pub fn outputs(&self) -> Vec<BotFile> {
        lock(&self.0).outputs.clone()
    }
}

/// A hash of a file's content, or 0 if it cannot be read. The file is read again only when its
/// metadata has changed, since this is asked after every game.
pub fn file_digest(path: &Path) -> u64 {
    /// File times are coarse, so a file this new could change again and keep its metadata.
    const MIN_AGE_TO_CACHE: Duration = Duration::from_secs(2);
    static CACHE: Mutex<BTreeMap<PathBuf, (FileStamp, u64)>> = Mutex::new(BTreeMap::new());
    let Ok(stamp) = fs::metadata(path).map(|metadata| FileStamp::of(&metadata)) else { return 0 };
    if let Some(&(_, digest)) = lock(&CACHE).get(path).filter(|(known, _)| *known == stamp) {
        return digest;
    }
    let is_settled = stamp.modified.elapsed().is_ok_and(|age| age > MIN_AGE_TO_CACHE);
    let mut hash = Xxh3::new();
    if File::open(path).and_then(|mut file| io::copy(&mut file, &mut hash)).is_err() {
        return 0;
    }
    if is_settled {
        lock(&CACHE).insert(path.to_owned(), (stamp, hash.digest()));
    }
    hash.digest()
}

/// The metadata that changes with a file's content.
#[derive(PartialEq)]
struct FileStamp {
    length: u64,
    modified: SystemTime,
    /// A copy can keep its source's time of modification, but not this.
    #[cfg(unix)]
    inode_changed: (i64, i64),
}

impl FileStamp {
    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            length: metadata.len(),
            modified: metadata.modified().unwrap_or_else(|_| SystemTime::now()),
            #[cfg(unix)]
            inode_changed: (metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

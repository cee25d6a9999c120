//! A bot's version is its command and the content of its files. A run holds one version of each bot.

mod copy;
mod find;
mod kind;
mod layout;
mod watch;
mod workspace;

use std::{
    collections::HashMap,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use serde::{Deserialize, Serialize};
use snakelab_common::names::printable;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::Bot;
pub use find::git;
pub use workspace::Workspace;

/// The files of a bot as they once were.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Version {
    /// Those that the command names come first, in its order.
    pub files: Arc<[VersionFile]>,
    /// A lab of format 3 or earlier lacks this, and knows only the digests of the named files.
    pub taken: Option<Taken>,
}

/// Where and when a version was taken.
#[derive(Clone, Debug, PartialEq)]
pub struct Taken {
    /// The bot's working folder.
    pub folder: PathBuf,
    /// The time before the first file was read.
    pub time: SystemTime,
}

/// A file of a version. Its JSON is part of the lab's format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VersionFile {
    /// Its path from the bot's working folder.
    pub path: PathBuf,
    /// The [`digest`] of its content.
    pub digest: i64,
    /// Whether its content belongs to the version. Otherwise it is only watched.
    pub kept: bool,
    /// Whether the command names it.
    pub named: bool,
    /// Whether it is a program or a script, and so no output of the bot.
    pub code: bool,
    /// Whether the system can run it.
    pub executable: bool,
    /// The content, if it is kept and has been read.
    #[serde(skip)]
    pub content: Option<Arc<[u8]>>,
}

/// Why a version cannot be taken, or cannot play.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum VersionError {
    #[error("--keep {}: there is no such file, or only hidden and git-ignored ones", shown(.0))]
    NothingToKeep(PathBuf),
    #[error(
        "{} has changed, and the lab has no copy: it keeps only files inside the working folder, up \
         to {} MB. If the bot writes that file, name it *.log",
        shown(.0),
        Version::MAX_BYTES / 1_000_000
    )]
    Changed(PathBuf),
    #[error("its kept files cannot be copied to the temporary folder: {0}")]
    Copy(#[from] io::Error),
}

impl Version {
    /// The most bytes that are kept of one version.
    pub const MAX_BYTES: u64 = 100_000_000;

    /// Reads a bot's files. The named ones are kept first, and then the others from the smallest.
    pub fn take(bot: &Bot) -> Result<Self, VersionError> {
        let taken = Taken { folder: fs::canonicalize(bot.resolve("."))?, time: SystemTime::now() };
        let mut found = find::files(bot, &taken.folder)?;
        found.sort_by_key(|it| (!it.file.named).then_some(it.bytes));
        let mut room = Self::MAX_BYTES;
        let files = found.into_iter().map(|find::Found { file, bytes }| {
            let path = taken.folder.join(&file.path);
            let content = (file.kept && bytes <= room).then(|| fs::read(&path).ok()).flatten();
            room -= if content.is_some() { bytes } else { 0 };
            VersionFile {
                digest: content.as_deref().map_or_else(|| file_digest(&path), digest),
                kept: content.is_some(),
                content: content.map(Arc::from),
                ..file
            }
        });
        Ok(Self { files: files.collect(), taken: Some(taken) })
    }

    /// A file by which two versions of one command differ. One that only one of them has counts only
    /// if it is named, since another machine may lack the rest of a repository. Named files are paired
    /// by their order, since their paths may differ too.
    pub fn difference<'a>(&'a self, other: &'a Self) -> Option<&'a Path> {
        let [ours, theirs] =
            [self, other].map(|it| Vec::from_iter(it.files.iter().filter(|file| file.named)));
        let named = ours.iter().zip(&theirs).find(|(one, other)| one.digest != other.digest);
        let extra = ours.get(theirs.len()).or(theirs.get(ours.len()));
        let digests: HashMap<_, _> = other.files.iter().map(|it| (&it.path, it.digest)).collect();
        let differs = |it: &&VersionFile| digests.get(&it.path).is_some_and(|&d| d != it.digest);
        let file = named.map(|it| it.0).or(extra).copied().or(self.files.iter().find(differs));
        file.map(|it| it.path.as_path())
    }

    /// A file that is only watched, and differs now.
    pub fn lost_file(&self, bot: &Bot) -> Option<&Path> {
        let mut watched = self.files.iter().filter(|file| !file.kept);
        let lost = watched.find(|file| file_digest(&bot.resolve(&file.path)) != file.digest);
        lost.map(|file| file.path.as_path())
    }

    /// The same, with the files that are only watched as they are now.
    pub fn with_present_files(&self, bot: &Bot) -> Self {
        let present = |file: &VersionFile| VersionFile {
            digest: if file.kept { file.digest } else { file_digest(&bot.resolve(&file.path)) },
            ..file.clone()
        };
        Self { files: self.files.iter().map(present).collect(), ..self.clone() }
    }
}

/// The XXH3-64 of some content, signed as SQLite's integers are.
pub fn digest(content: &[u8]) -> i64 {
    xxh3_64(content).cast_signed()
}

/// The [`digest`] of a file, or 0 if it cannot be read.
pub fn file_digest(path: &Path) -> i64 {
    let mut hash = Xxh3::new();
    let read = File::open(path).and_then(|mut file| io::copy(&mut file, &mut hash));
    read.map_or(0, |_| hash.digest().cast_signed())
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

//! Where a run came from: the program, and the state of the working folder.

use std::{
    env,
    path::PathBuf,
    process::{Command, Stdio},
    sync::{LazyLock, OnceLock},
};

use serde::Serialize;
use snakelab_bots::file_digest;
use xxhash_rust::xxh3::Xxh3;

use crate::PlayerSpec;

static LIBRARY: OnceLock<PathBuf> = OnceLock::new();

/// The program and the place that made a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Origin {
    /// The version of snakelab.
    pub version: String,
    /// A hash of the running program, and of each bot's.
    pub build: String,
    /// The git commit of the working folder, if it is in a repository.
    pub commit: Option<String>,
    /// Whether tracked files differed from that commit.
    pub dirty: Option<bool>,
    /// The working folder.
    pub folder: String,
}

impl Origin {
    /// Says that snakelab is this shared library, and not the program that has loaded it.
    pub fn set_library(file: PathBuf) {
        LIBRARY.get_or_init(|| file);
    }

    /// The origin of a run of these players which starts now.
    pub fn here(players: &[PlayerSpec]) -> Self {
        let commit = git(&["rev-parse", "HEAD"]);
        let changes =
            commit.as_ref().and_then(|_| git(&["status", "--porcelain", "--untracked-files=no"]));
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            build: Self::build_of(players),
            commit,
            dirty: changes.map(|changes| !changes.is_empty()),
            folder: env::current_dir().unwrap_or_default().display().to_string(),
        }
    }

    /// The [`Self::build`] that these players have now. A bot's program is the first file that one
    /// of the first two words of its command names, as in `./bot` or `python3 bot.py`. A saved run
    /// also keeps a digest of every other file that the command names.
    pub(super) fn build_of(players: &[PlayerSpec]) -> String {
        // The file may be rebuilt later on, while this process stays the program that it was.
        static SNAKELAB: LazyLock<u64> = LazyLock::new(|| {
            let program = LIBRARY.get().cloned().or(env::current_exe().ok());
            program.map_or(0, |program| file_digest(&program))
        });
        let programs = players.iter().filter_map(PlayerSpec::bot).filter_map(|bot| {
            let words = bot.command.split_whitespace().take(2);
            words
                .map(|word| bot.resolve(word.trim_matches(['"', '\''])))
                .find(|file| file.is_file())
        });
        let mut hash = Xxh3::new();
        hash.update(&SNAKELAB.to_le_bytes());
        programs.for_each(|program| hash.update(&file_digest(&program).to_le_bytes()));
        format!("{:016x}", hash.digest())
    }
}

fn git(arguments: &[&str]) -> Option<String> {
    let mut git = Command::new("git");
    let output =
        git.arg("--no-optional-locks").args(arguments).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

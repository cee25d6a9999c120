//! Where a run came from: the program, and the state of the working folder.

use std::{
    env,
    path::{Path, PathBuf},
    sync::{LazyLock, OnceLock},
};

use serde::Serialize;
use snakelab_bots::{file_digest, git};

static LIBRARY: OnceLock<PathBuf> = OnceLock::new();

/// The program and the place that made a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Origin {
    /// The version of snakelab.
    pub version: String,
    /// A hash of the running program.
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

    /// The origin of a run that starts now.
    pub fn here() -> Self {
        let git = |arguments| git(Path::new("."), arguments);
        let commit = git(&["rev-parse", "HEAD"]);
        let changes =
            commit.as_ref().and_then(|_| git(&["status", "--porcelain", "--untracked-files=no"]));
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            build: Self::build().to_owned(),
            commit,
            dirty: changes.map(|changes| !changes.is_empty()),
            folder: env::current_dir().unwrap_or_default().display().to_string(),
        }
    }

    /// The build that is running.
    pub(crate) fn build() -> &'static str {
        // The file may be rebuilt later on, while this process stays the program that it was.
        static BUILD: LazyLock<String> = LazyLock::new(|| {
            let program = LIBRARY.get().cloned().or(env::current_exe().ok());
            format!("{:016x}", program.map_or(0, |program| file_digest(&program)))
        });
        &BUILD
    }
}

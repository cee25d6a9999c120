//! Other programs as players: their commands, processes, clocks, logs and versions.
//!
//! A bot either talks in lines, as a [`Process`], or listens on a port, as a [`BotServer`]. What it
//! says is the business of each game.

mod clock;
mod command;
mod data;
mod failure;
mod logs;
mod os;
mod pipes;
mod process;
mod reuse;
mod scheduling;
mod server;
mod version;

use std::{ffi::OsString, path::PathBuf, process::Command, time::Duration};

pub use clock::Clock;
pub use command::split_label;
pub use data::Data;
pub use failure::Failure;
pub use logs::{Logs, ServerLogs};
pub use os::Subreaper;
pub use process::{Answer, Process};
pub use reuse::BotPool;
pub use server::{BotServer, ServerExit};
pub use version::{Taken, Version, VersionError, VersionFile, Workspace, digest, file_digest, git};

/// A program that plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bot {
    /// A command for the system's shell.
    pub command: String,
    /// The longest that snakelab waits for it in one game, in all.
    pub time_limit: Duration,
    /// Where it runs, if not in the working folder.
    pub folder: Option<PathBuf>,
    /// The variables that it gets in place of snakelab's own.
    pub variables: Vec<(OsString, String)>,
    /// Files and folders that belong to its [`Version`], beyond those that snakelab finds.
    pub keep: Vec<PathBuf>,
    /// How long the first line of moves of a new process may take before the time limit runs.
    pub start_time: Duration,
    /// How long a process may take to exit once its input is closed.
    pub exit_time: Duration,
    /// Whether it is told the end of each game, so that a [`BotPool`] can give its process the next.
    /// Otherwise it is started once for each game.
    pub reuse: bool,
    /// A folder that gets its standard error of each game, as `SEED.txt`.
    pub logs: Option<PathBuf>,
    /// Whether it plays a single game for a person. Its standard error is then copied to that of this
    /// process, and a command that the shell cannot run is an error instead of a crash.
    pub is_attended: bool,
    /// A file that gets all that it is sent in a game. Each game replaces that file.
    pub input_file: Option<PathBuf>,
    /// Whether a server in Python is to write each line at once, as it is where logs are kept.
    pub is_unbuffered: bool,
    /// Whether its server may fail to start.
    pub leniency: Leniency,
}

/// How a server may fail to start, and then only lose its games. A search tries settings that may be
/// faulty, whereas elsewhere such a failure shows a wrong command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leniency {
    /// In no way.
    None,
    /// By exiting, which takes no long wait to see.
    Exit,
    /// In any way. Its other failures are not described either, since a search has many.
    Any,
}

impl Bot {
    /// The time limit where none is given.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
    /// A time limit that is never reached.
    pub const NO_TIME_LIMIT: Duration = Duration::from_millis(u64::MAX);
    /// The time to exit where none is given.
    pub const DEFAULT_EXIT_TIME: Duration = Duration::from_secs(5);
    /// How much of a game's standard error is logged before its middle is cut out.
    pub const MAX_LOG_BYTES: u64 = 4 << 20;

    /// A bot with the default times, which is started for each game and keeps no logs.
    pub fn new(command: &str) -> Self {
        Self {
            command: command.to_owned(),
            time_limit: Self::DEFAULT_TIME_LIMIT,
            folder: None,
            variables: Vec::new(),
            keep: Vec::new(),
            start_time: Duration::ZERO,
            exit_time: Self::DEFAULT_EXIT_TIME,
            reuse: false,
            logs: None,
            is_attended: false,
            input_file: None,
            is_unbuffered: false,
            leniency: Leniency::None,
        }
    }

    fn shell_command(&self) -> Command {
        let mut command = os::shell(&self.command);
        command.envs(self.variables.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

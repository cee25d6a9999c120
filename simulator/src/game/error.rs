//! Why a game has no result.

use std::{error::Error, io, path::PathBuf};

use crate::{Replay, names::printable};

/// Why a game has no result. None of these is a loss for the player.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The shell could not find or run a bot's program.
    #[error("its command cannot be run: it {0}")]
    BadCommand(String),
    /// The system had no process, thread or file to spare for a bot.
    #[error("the system cannot start it: {0}. Lower --threads, or raise the limits of `ulimit`")]
    Start(io::Error),
    /// The game goes on beyond [`Replay::MAX_MOVES`].
    #[error(
        "a game that is saved or shown may have at most {} moves; lower --limit, or run with --no-save and without --replays",
        Replay::MAX_MOVES
    )]
    TooLong,
    /// The replay does not fit in memory.
    #[error(
        "there is no memory for more than {0} of its moves; lower --limit or --threads, or run with --no-save"
    )]
    OutOfMemory(usize),
    /// A [custom entrant](crate::Entrant::custom) failed.
    #[error("{0}")]
    Custom(Box<dyn Error + Send + Sync>),
    /// The caller called the game off.
    #[error("it was stopped")]
    Stopped,
    /// A file for a bot's standard error or input cannot be created.
    #[error("cannot write {}: {cause}", printable(&path.to_string_lossy()))]
    Log {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

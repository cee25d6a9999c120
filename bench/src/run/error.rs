//! Why a run stops early.

use std::{error::Error, io};

use snakelab_bots::VersionError;
use snakelab_common::names::{excerpt, printable};

use crate::{LabError, RunId, Seed};

/// Why a run stopped early. The games that it had finished are kept, and the others stay unplayed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the fields are those of the messages")]
pub enum RunError {
    /// The system refused to start the threads.
    #[error("cannot start the threads; try a lower --threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// Whoever receives the records failed.
    #[error("cannot write a record")]
    Output(#[from] io::Error),
    /// The games could not be saved or read.
    #[error(transparent)]
    Lab(#[from] LabError),
    /// No seed has been played by every strategy.
    #[error("no seed has been played by every strategy")]
    NoGames,
    /// [`Threads::interrupt`](crate::Threads::interrupt) was set.
    #[error("interrupted")]
    Interrupted,
    /// A game could not be played, through no fault of the player.
    #[error("`{}` has no result on seed {seed}: {cause}", excerpt(name))]
    Unplayed { name: String, seed: Seed, cause: Box<dyn Error + Send + Sync> },
    /// A bot exited without a move in each of its first games.
    #[error(
        "bot `{}` cannot be run: `{}` made no move in {}. It {complaint}{}",
        excerpt(name),
        printable(command),
        if *games == 1 { "its only game".to_owned() } else { format!("its first {games} games") },
        if name != command && !name.contains(char::is_lowercase) {
            format!("\nTo set the variable {0}, give a label first, as in `mine={0}=…`", excerpt(name))
        } else {
            String::new()
        }
    )]
    NeverMoved { name: String, command: String, games: usize, complaint: String },
    /// A server is gone, and snakelab cannot start it again.
    #[error("{cause}\nIts game on seed {seed} has no result")]
    ServerLost { seed: Seed, cause: String },
    /// A strategy panicked.
    #[error("`{}` panicked on seed {seed}: {message}", printable(name))]
    Panicked { name: String, seed: Seed, message: String },
    /// A bot cannot be held to its version.
    #[error("bot `{name}` cannot go on as it was: {cause}")]
    Version { name: String, cause: VersionError },
    /// A saved run was begun with another version of snakelab, of a server, or of a file that is only watched.
    #[error(
        "run {run} was begun with a different build of {}, which may play differently; --force goes on all the same",
        printable(what)
    )]
    OtherBuild { run: RunId, what: String },
    /// The players or the settings cannot be used as they were given.
    #[error("{0}")]
    Refused(Box<dyn Error + Send + Sync>),
}

impl RunError {
    /// The error for wrong input.
    pub fn refused(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Refused(cause.into())
    }
}

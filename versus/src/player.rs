//! A snake that is ready to move.

use std::time::Duration;

use snakelab_bench::{PlayerSpec, RunError, Source, Threads};

use crate::{Builtin, remote::Remote};

pub(crate) enum Player {
    Builtin(Builtin),
    Remote(Box<Remote>),
    /// The lab copies its games.
    Saved,
}

impl Player {
    pub fn start(spec: &PlayerSpec, timeout: Duration, threads: Threads) -> Result<Self, RunError> {
        Ok(match spec.source {
            Source::Bot(_) | Source::Url(_) => {
                Self::Remote(Remote::start(spec, timeout, threads)?.into())
            }
            Source::Saved => Self::Saved,
            Source::Supplied => {
                return Err(RunError::refused("a caller cannot supply a Battlesnake"));
            }
            Source::Builtin => Self::Builtin(
                Builtin::parse(spec.own_name()).map_err(RunError::refused)?.remove(0).1,
            ),
        })
    }

    pub fn remote(&self) -> Option<&Remote> {
        if let Self::Remote(remote) = self { Some(remote) } else { None }
    }
}

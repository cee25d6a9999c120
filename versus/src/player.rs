//! A snake that is ready to move.

use std::{sync::Arc, time::Duration};

use snakelab_bench::{PlayerSpec, RunError, Source, Threads};

use crate::{Builtin, remote::Remote};

pub(crate) enum Player {
    Builtin(Builtin),
    Remote(Box<Remote>),
    /// snakelab copies its games.
    Saved,
    /// A server that has failed to start, and was allowed to. Its snake goes up, as one that does not answer does.
    Absent(Arc<str>),
}

impl Player {
    pub fn start(spec: &PlayerSpec, timeout: Duration, threads: Threads) -> Result<Self, RunError> {
        Ok(match spec.source {
            Source::Bot(_) | Source::Url(_) => match Remote::start(spec, timeout, threads)? {
                Ok(remote) => Self::Remote(remote.into()),
                Err(complaint) => Self::Absent(complaint.into()),
            },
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

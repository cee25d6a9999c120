//! An entrant whose games a caller's function plays.

use std::{
    fmt,
    panic::AssertUnwindSafe,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use crate::{Board, Detail, PlayError, Record};

/// A game, and the wall time that its player took.
pub(super) type Timed = Result<(Record, Duration), PlayError>;
type PlayFn = dyn Fn(&Board, Detail, &AtomicBool) -> Timed + Send + Sync;

/// A caller's function. A run stops at its first panic, so no broken state is used afterwards.
#[derive(Clone)]
pub(super) struct Custom(Arc<AssertUnwindSafe<Box<PlayFn>>>);

impl Custom {
    pub fn new(play: Box<PlayFn>) -> Self {
        Self(Arc::new(AssertUnwindSafe(play)))
    }

    /// Plays a game, and checks its record.
    pub fn play(&self, board: &Board, detail: Detail, stop: &AtomicBool) -> Timed {
        let (record, time) = (self.0.0)(board, detail, stop)?;
        if detail == Detail::Replay && record.replay.is_none() {
            return Err(PlayError::Custom("its record lacks the replay that was asked for".into()));
        }
        if !record.is_game_on(board) {
            return Err(PlayError::Custom("its record is not a game on this board".into()));
        }
        Ok((record, time))
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Custom").finish_non_exhaustive()
    }
}

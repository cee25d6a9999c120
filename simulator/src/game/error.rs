//! Why a game has no result.

use std::error::Error;

use crate::Replay;

/// Why a game has no result. None of these is a loss for the player.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// The game goes on beyond [`Replay::MAX_MOVES`].
    #[error(
        "a game that is saved or shown may have at most {} moves; lower --limit, or run with --no-save and without --replays",
        Replay::MAX_MOVES
    )]
    TooLong,
    /// A [custom entrant](crate::Entrant::custom) failed.
    #[error("{0}")]
    Custom(Box<dyn Error + Send + Sync>),
}

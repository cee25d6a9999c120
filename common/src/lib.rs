//! What all crates of snakelab share: seeds, and the reading of what users type.

pub mod login;
pub mod names;
pub mod numbers;
pub mod parameters;
pub mod said;
pub mod text;

/// The number from which all of a game's random draws come.
pub type Seed = u64;

/// The most players in one run.
pub const MAX_PLAYERS: usize = 1000;

/// The database in the folder of a lab.
pub const LAB_FILE: &str = "lab.sqlite";

/// How much of a game to record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The score and how it ended.
    Outcome,
    /// The outcome, and also the board and every move.
    Replay,
}

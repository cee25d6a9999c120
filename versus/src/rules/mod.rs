//! The rules of Battlesnake: the board, a turn, and what is left to chance.

mod bitboard;
mod chance;
mod point;
mod position;
mod snake;

pub(crate) use bitboard::{Bitboard, FULL_WORDS, Pair, Word};
pub use chance::Start;
pub(crate) use chance::{Chance, below};
pub use point::{Point, Rules};
pub use position::{Position, PositionError};
pub use snake::{Cause, Death, Seats, Snake};
use snakelab_strategies::grid::Direction;

/// A snake's place in a game, from 0.
pub type Seat = usize;
/// The number of turns that have been played.
pub type Turn = u32;
/// A move for each seat. Those of empty seats and dead snakes are ignored.
pub type Moves = [Direction; MAX_SEATS];

/// The most snakes in a game.
pub const MAX_SEATS: usize = 8;
/// The most cells along a side of the board.
pub const MAX_SIDE: u8 = 25;
/// The health at the start, and after a meal.
pub const MAX_HEALTH: u8 = 100;
/// A game that lasts this long is a draw.
pub const TURN_LIMIT: Turn = 5000;

//! The board and the snake on it.

mod bitboard;
mod capacity;
mod cell;
mod direction;
mod drawing;
mod neighbourhood;
mod options;
mod path;
mod position;
mod rules;
mod table;

pub use bitboard::{Bitboard, BitboardIter};
pub use capacity::{
    Array, Capacity, Compact, Count, Large, Medium, Narrowed, Portable, Row, Small,
};
pub use cell::{Cell, Size};
pub use direction::{Direction, Directions};
pub use drawing::ParsePositionError;
pub(crate) use neighbourhood::Neighbourhood;
pub use options::{RuleOption, Tail};
pub use path::Path;
pub use position::{Crash, Position, Step};
pub use rules::{Rules, Scoring};
pub use table::Table;

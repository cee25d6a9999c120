//! Three small search tools, relatives of the searches that a snake makes.
//!
//! - [`abbott`]: a search whose state includes the facing.
//! - [`diagonal`]: a search over whole configurations, with iterative deepening behind it.
//! - [`sokoban`]: a start rebuilt by undoing moves.
//!
//! Each reads text with any line ends. The formats are in `docs/reference/puzzles.md`.

pub mod abbott;
mod cell;
pub mod diagonal;
mod input;
mod search;
pub mod sokoban;

pub use cell::Cell;
pub use input::InputError;

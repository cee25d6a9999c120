//! Replays of recorded games.
//!
//! [`viewer`] is the data of a page's viewer, which [`solo`] and [`versus`] fill with their games, and
//! [`telling`] chooses those. [`gif`](mod@self::gif) renders one game as an animation instead, with a
//! [`picture`] of each [`scene`].

pub(crate) mod gif;
mod notes;
mod picture;
mod scene;
pub(crate) mod solo;
pub(crate) mod telling;
pub(crate) mod versus;
pub(crate) mod viewer;

use snakelab_simulator::strategies::grid::{Cell, Size};

pub use gif::animation;
pub use picture::Picture;
pub use scene::{Content, SEAT_COLOURS, Scene, Tile};
pub(crate) use solo::MAX_MOVES;
pub use viewer::{Replayed, game_json, list_json};

/// The number of each cell in row order.
fn cell_numbers(cells: impl IntoIterator<Item = Cell>, size: Size) -> Vec<u16> {
    let number = |cell: Cell| u16::from(cell.y()) * u16::from(size.width) + u16::from(cell.x());
    cells.into_iter().map(number).collect()
}

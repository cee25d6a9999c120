//! Replays of recorded games.
//!
//! For a page, [`selection`] chooses the games, and [`viewer`] is the JSON that holds them with their
//! [`overlays`] and [`notes`]. [`gif`](mod@self::gif) renders one game as an animation instead, with a
//! [`picture`] of each [`scene`]. [`versus`] is the viewer's data for games of several snakes.

pub(crate) mod gif;
mod notes;
mod overlays;
mod picture;
mod scene;
mod selection;
pub(crate) mod versus;
mod viewer;

use snakelab_simulator::strategies::grid::{Cell, Size};

pub use gif::animation;
pub(crate) use gif::is_own_gif;
pub use picture::Picture;
pub use scene::{Content, SEAT_COLOURS, Scene, Tile};
pub(crate) use selection::{MAX_EMBEDDED_BYTES, viewer_of_games, viewer_of_group};
pub(crate) use viewer::MAX_MOVES;

/// JSON with nothing in it that could end a `script` element.
fn script_json(data: &impl serde::Serialize) -> String {
    serde_json::to_string(data).expect("plain data has a JSON form").replace('<', "\\u003c")
}

/// The number of each cell in row order.
fn cell_numbers(cells: impl IntoIterator<Item = Cell>, size: Size) -> Vec<u16> {
    let number = |cell: Cell| u16::from(cell.y()) * u16::from(size.width) + u16::from(cell.x());
    cells.into_iter().map(number).collect()
}

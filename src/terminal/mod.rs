//! Games on the terminal: watching one, and playing one by hand.

mod hand;
mod picture;
mod screen;
mod viewer;
mod watch;

pub use hand::play_by_hand;
pub use watch::{watch, watch_match};

//! Games on the terminal: watching one, and playing one by hand.

mod hand;
mod picture;
mod screen;
mod viewer;
mod watch;

use std::io::{self, Write};

pub use hand::play_by_hand;
use snakelab_reports::outcome;
use snakelab_simulator::Record;
pub use watch::{watch, watch_match};

/// Prints one line that says how a game ended.
pub fn print_outcome(strategy: &str, record: &Record) -> io::Result<()> {
    writeln!(io::stdout(), "{}", outcome(strategy, record))
}

//! Plays one game: settings give a board for each seed, and a strategy on a board gives a record.
//!
//! ```
//! use snakelab_simulator::{Arena, Catalog, Detail, Settings};
//!
//! let board = Arena::seeded(Settings::default())?.board(7);
//! let entrants = Catalog::builtin().enter(&["bfs", "prison"])?;
//! let [bfs, prison] = [0, 1].map(|index| entrants[index].play(&board, Detail::Outcome));
//! assert!(prison.score > bfs.score);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any_player;
mod arena;
mod board;
mod board_file;
mod catalog;
mod check;
mod entrant;
mod explain;
mod game;
mod generate;
pub mod learning;
mod listing;
mod note;
mod options;
mod packed_replay;
mod playback;
mod record;
mod settings;

pub use any_player::{AnyPlayer, ListedCapacity};
pub use arena::{Arena, ArenaError};
pub use board::{Board, Layout, Level};
pub use board_file::{BoardFile, BoardFileError};
pub use catalog::Catalog;
pub use check::{StrategyError, StrategyFault, check_game, check_strategy};
pub use entrant::{Entrant, EntrantError};
pub use explain::{
    Cause, Course, Effort, Explanation, Leg, LosingMove, Moves, Pace, Part, WorstCut,
};
pub use game::{Game, PlayError};
pub use listing::Listing;
pub use note::{Marks, Note};
pub use options::RuleOptions;
pub use packed_replay::Packed;
pub use playback::Playback;
pub use record::{End, Record, Replay};
pub use settings::{Food, SettingError, Settings, Span};
pub use snakelab_common::{Detail, MAX_PLAYERS, Seed, names, numbers, parameters, text};
pub use snakelab_strategies as strategies;

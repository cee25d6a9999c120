//! Snake against snake, by the rules and the API of Battlesnake. `docs/battlesnake.md` is its manual.
//!
//! ```
//! use snakelab_bench::{Crew, Seeds, Verdict};
//! use snakelab_versus::{Request, Settings, Tournament, plan};
//!
//! let players = ["flood", "random"].map(|name| Request::Builtin(name.into()));
//! let plan = plan(Settings::default(), &players, Seeds::first(20)?)?;
//! let summary = Tournament::start(&plan, Crew::default())?.play(|_| Ok(()))?;
//! assert_eq!(summary.pairs[0].verdict, Verdict::A);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod api;
mod calls;
mod game;
mod game_id;
mod playback;
mod player;
mod record;
mod referee;
mod remote;
pub mod rules;
mod settings;
mod snakes;
mod stats;
mod tournament;

pub use game_id::GameId;
pub use playback::Playback;
pub use player::{Request, SetupError, plan, restore_logins};
pub use record::{Answers, Miss, Record, SeatRecord};
pub use settings::{Mode, Settings, UntilSure};
pub use snakes::Builtin;
pub use stats::{Pair, Standing, Summary};
pub use tournament::{Tournament, for_each_game, saved_game, summarise};

/// What a tournament consists of.
pub type Plan = snakelab_bench::Plan<Settings>;
/// A tournament in a lab.
pub type SavedRun = snakelab_bench::SavedRun<Settings>;

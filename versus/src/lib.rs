//! Snake against snake, by the rules and the API of Battlesnake. `docs/reference/battlesnake.md` is its manual.
//!
//! ```
//! use snakelab_bench::{PlayerSpec, Run, Seeds, Source, Threads, Verdict};
//! use snakelab_versus::{Plan, Settings};
//!
//! let players = ["flood", "random"].map(|name| PlayerSpec::new(name, Source::Builtin));
//! let plan = Plan::new(Settings::default(), players.into(), Seeds::first(20)?)?;
//! let summary = Run::start(plan, &(), None, Threads::default())?.play(|_, _| Ok(()))?;
//! assert_eq!(summary.pairs[0].verdict, Verdict::A);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod api;
mod calls;
mod check;
mod contest;
pub mod explain;
mod game;
mod game_id;
mod log;
mod playback;
mod player;
mod record;
mod referee;
mod remote;
pub mod rules;
pub mod self_play;
mod settings;
mod snakes;
mod stats;

pub use check::Case;
pub use game_id::GameId;
pub use log::Log;
pub use playback::Playback;
pub use record::{Answers, Miss, Record, SeatRecord};
pub use settings::{Mode, Settings};
pub use snakes::{Builtin, Listing};
pub use stats::{Pair, Standing, Summary};

/// What a tournament consists of.
pub type Plan = snakelab_bench::Plan<Settings>;
/// A tournament in a lab.
pub type SavedRun = snakelab_bench::SavedRun<Settings>;
/// Tournaments in a lab, taken as one.
pub type RunGroup<'a> = snakelab_bench::RunGroup<'a, Settings>;

//! The single-player game in snakelab: [`Solo`] is its [`Contest`](snakelab_bench::Contest).
//!
//! ```
//! use snakelab_bench::{Seeds, Threads, Verdict};
//! use snakelab_simulator::{Arena, Catalog, Settings};
//!
//! let arena = Arena::seeded(Settings::default())?;
//! let entrants = Catalog::builtin().enter(&["area", "bfs"])?;
//! let run = snakelab_solo::run_of(arena, entrants, Seeds::first(50)?, Threads::default())?;
//! assert_eq!(run.play(|_, _| Ok(()))?.pairs[0].verdict, Verdict::A);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod check;
mod contest;
mod explain;
mod export;
mod pace;
mod players;
pub mod profile;
mod regret;
mod rows;
mod stats;

pub use bot::Notes;
pub use contest::{Played, Solo};
pub use explain::{Explained, Rival, explain};
pub use export::exported;
pub use pace::{PaceGap, PaceTotals};
pub use players::{Roster, run_of};
pub use regret::{Regret, SeedRegret};
pub use stats::*;

/// What a run of the solo game consists of.
pub type Plan = snakelab_bench::Plan<Solo>;
/// Such a run in a lab.
pub type SavedRun = snakelab_bench::SavedRun<Solo>;
/// Such runs, taken as one.
pub type RunGroup<'a> = snakelab_bench::RunGroup<'a, Solo>;

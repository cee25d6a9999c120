//! Plans games, plays them on all cores, saves them in a lab, and says which player is better.
//!
//! It knows no game. Each implements [`Contest`], and `tests/tic_tac_toe.rs` is a short example.

mod contest;
pub mod export;
mod group;
mod plan;
pub mod request;
mod run;
pub mod stats;
pub mod store;
pub mod tune;

pub use contest::{Contest, Fault, Tally};
pub use group::RunGroup;
pub use plan::{
    GameKey, Metric, Plan, PlayerSpec, Saved, Seeds, SeedsError, Shard, ShardError, Source,
};
pub use run::{OnLead, Pool, Run, RunError, SharedRun, Threads};
pub use snakelab_bots::{Bot, Data, Version, VersionError};
pub use snakelab_common::{Detail, Seed, said::Said};
pub use stats::{Better, Gap, Interval, Lead, Pair, StoppingRule, Verdict};
pub use store::{Caption, Lab, LabError, Mean, MergeError, Origin, RunId, SavedRun};

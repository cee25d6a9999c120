//! Plays many games on all cores, and says which strategy is better.
//!
//! ```
//! use snakelab_bench::{Run, Seeds, Verdict};
//! use snakelab_simulator::{Arena, Catalog, Settings};
//!
//! let arena = Arena::seeded(Settings::default())?;
//! let entrants = Catalog::builtin().enter(&["area", "bfs"])?;
//! let summary = Run::new(arena, entrants, Seeds::first(50)?)?.play(|_, _| Ok(()))?;
//! assert_eq!(summary.pairs[0].verdict, Verdict::A);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod export;
pub mod profile;
mod run;
mod stats;
mod store;

pub use run::{
    Comparison, Crew, Entry, Plan, Played, RecordSet, RecordSetError, Run, RunError, Seeds,
    SeedsError, Shard, ShardError, Side,
};
pub use stats::{
    Better, Causes, Curves, Estimate, Factor, GameSample, Gap, Group, GroupStanding, Interval,
    Metric, Pair, Phase, PositionResult, Quantiles, Shapes, Split, Standing, StoppingRule, Summary,
    Verdict,
};
pub use store::{
    Lab, LabError, Mean, MergeError, Origin, Regret, RunId, SavedRun, SeedRegret, Study,
};

/// What `snakelab-versus` builds on. It is not stable.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        run::{Conduct, PlanSettings, Pool, Probation, Strictness},
        stats::{
            Differences, Evidence,
            sample::{ALPHA, Sample, holm},
        },
        store::VersusSaver,
    };
}

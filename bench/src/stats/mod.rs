//! Statistics. [`PairedTest`] judges the [`Differences`] of two players on the same seeds, and
//! [`Scores`] does so for every two players of a game that gives each a score.

mod confidence_sequence;
mod data;
mod differences;
mod pair;
mod sample;
mod scores;
mod test;

pub use data::DataTotals;
pub use differences::{Differences, Evidence};
pub use pair::{Better, Gap, Pair, PairTotals, Verdict};
pub use sample::{ALPHA, Histogram, Interval, Sample};
pub use scores::Scores;
pub use test::{Judgement, Lead, PairedTest, Scale, StoppingRule};

//! Statistics: [`Tally`] adds games up into a [`Summary`], with the methods of [`sample`],
//! [`differences`] and [`confidence_sequence`]. [`GameSample`] reads replays to say why one player leads.

mod causes;
mod confidence_sequence;
mod curves;
mod differences;
mod game_sample;
pub(crate) mod sample;
mod split;
mod summary;
mod tally;

pub use causes::Causes;
pub use confidence_sequence::StoppingRule;
pub use curves::Curves;
pub use differences::{Differences, Evidence};
pub use game_sample::GameSample;
pub use sample::Interval;
pub use split::{Estimate, Phase, Split};
pub use summary::{
    Better, Factor, Gap, Group, GroupStanding, Metric, Pair, PositionResult, Quantiles, Shapes,
    Standing, Summary, Verdict,
};
pub(crate) use tally::Tally;

/// A score ÷ the best score, or the inverse where fewer is better. It is 1 where both are 0.
pub(crate) fn relative_score(score: f64, best: f64) -> f64 {
    if score == best { 1.0 } else { score.min(best) / score.max(best) }
}

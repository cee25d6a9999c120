//! [`Totals`] adds games up into a [`Summary`], and [`GameSample`] reads replays to say why a player leads.

mod causes;
mod curves;
mod game_sample;
mod split;
mod summary;
mod tally;

pub use causes::Causes;
pub use curves::Curves;
pub use game_sample::GameSample;
pub use split::{Estimate, Phase, Split};
pub use summary::{
    ChartData, Comparison, Factor, Group, GroupStanding, PositionResult, Quantiles, Standing,
    Summary,
};
pub use tally::Totals;

/// A score ÷ the best score, or the inverse where fewer is better. It is 1 where both are 0.
pub(crate) fn relative_score(score: f64, best: f64) -> f64 {
    if score == best { 1.0 } else { score.min(best) / score.max(best) }
}

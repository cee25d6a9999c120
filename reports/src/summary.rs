//! The parts of a summary that tables, sentences and charts all pick out.

use snakelab_bench::Pair;
use snakelab_simulator::strategies::grid::Scoring;
use snakelab_solo::{Group, Summary};

/// The pairs of adjacent strategies in the ranking, starting with the best two.
pub(crate) fn neighbours(summary: &Summary) -> Vec<Pair> {
    let ranking = summary.ranking();
    ranking.windows(2).filter_map(|two| summary.pair(&two[0].name, &two[1].name)).collect()
}

/// The new player and its rival, if the run has such.
pub(crate) fn focus_pair(summary: &Summary) -> Option<Pair> {
    summary.focus.as_ref().and_then(|[new, rival]| summary.pair(new, rival))
}

/// The best strategy and the next one that does not tie with it on every seed, if there is one.
pub(crate) fn top_pair(summary: &Summary) -> Option<Pair> {
    let ranking = summary.ranking();
    let (best, others) = ranking.split_first()?;
    let mut pairs = others.iter().filter_map(|other| summary.pair(&best.name, &other.name));
    pairs.find(|pair| !pair.is_all_ties())
}

/// Whether some game has its move limit as its score, because it did not fill its board.
pub(crate) fn has_penalties(summary: &Summary) -> bool {
    summary.scoring == Some(Scoring::MovesToFill)
        && summary.strategies.iter().any(|standing| standing.filled < 1.0)
}

/// The groups of boards that have at least 1 % of the games. Smaller ones are mostly noise.
pub(crate) fn sizeable_groups(summary: &Summary) -> impl Iterator<Item = &Group> {
    let games = summary.strategies.first().map_or(0, |first| first.games);
    summary.breakdown.iter().filter(move |group| 100 * group.games >= games)
}

pub(crate) fn is_contest(summary: &Summary) -> bool {
    summary.strategies.len() > 1
}

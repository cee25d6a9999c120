//! What a run found. These types are also the output of `--format json`.

mod breakdown;

use std::collections::BTreeMap;

use serde::Serialize;
use snakelab_bench::{Better, Data, Interval, Metric, Pair};
use snakelab_simulator::{End, Seed, strategies::grid::Scoring};

pub use breakdown::{ChartData, Factor, Group, GroupStanding};

/// The statistics of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The names of the rule sets played: one, unless a board file has several.
    pub rules: Vec<&'static str>,
    /// The seeds, as `--seeds` takes them.
    pub seeds: String,
    /// The part of them that was played, if not all.
    pub shard: Option<String>,
    /// What the means and pairs are of.
    pub metric: Metric,
    /// Which values of it are better.
    pub better: Better,
    /// The strategies, in the order given.
    pub strategies: Vec<Standing>,
    /// Each two strategies, `a` given before `b`.
    pub pairs: Vec<Pair>,
    /// The games again, by the kind of board.
    pub breakdown: Vec<Group>,
    /// For a file of positions, who survives each of those that were played.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub positions: Vec<PositionResult>,
    /// What the score counts, unless the boards differ in that.
    #[serde(skip)]
    pub scoring: Option<Scoring>,
    /// The series that only charts need.
    #[serde(skip)]
    pub chart_data: ChartData,
    /// For a sequential comparison, the games before its first look. A fixed sample has none.
    #[serde(skip)]
    pub first_look: Option<u64>,
    /// The new player and its rival, if the run has such.
    #[serde(skip)]
    pub focus: Option<[String; 2]>,
}

/// How each strategy did from one position of a board file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PositionResult {
    /// The first seed that played it.
    pub seed: Seed,
    /// Its name in the file.
    pub name: Option<String>,
    /// The games that each strategy played from it.
    pub games: u64,
    /// How many of those each strategy did not [lose](End::is_loss), in the order given.
    pub survived: Vec<u64>,
    /// For each strategy, the ending and the moves of its first lost game, or else of its first game.
    pub endings: Vec<(&'static str, u32)>,
}

impl Summary {
    /// The strategies from best to worst mean.
    pub fn ranking(&self) -> Vec<&Standing> {
        let mut ranking: Vec<_> = self.strategies.iter().collect();
        ranking.sort_by_key(|standing| standing.rank);
        ranking
    }

    /// Whether this is a sequential comparison whose seeds ran out before its first look.
    pub fn has_too_few_games(&self) -> bool {
        self.first_look.is_some_and(|first_look| self.pairs.iter().all(|it| it.games < first_look))
    }

    /// The comparison of two strategies, with the first as `a`.
    pub fn pair(&self, a: &str, b: &str) -> Option<Pair> {
        let index = |name| self.strategies.iter().position(|standing| standing.name == name);
        let (a, b) = (index(a)?, index(b)?);
        let (first, second) = (a.min(b), a.max(b));
        let pairs_before = first * self.strategies.len() - first * (first + 1) / 2;
        let pair = self.pairs.get(pairs_before + second.checked_sub(first + 1)?)?.clone();
        Some(if a < b { pair } else { pair.swapped() })
    }

    /// What a comparison of two strategies gives to programs.
    pub fn comparison(&self) -> Comparison<'_> {
        let reason = self.has_too_few_games().then_some("too few games");
        let test = if self.first_look.is_some() { "sequential" } else { "fixed" };
        let [a_failed, b_failed] = [0, 1].map(|side| self.strategies[side].failures());
        Comparison { pair: &self.pairs[0], a_failed, b_failed, test, reason }
    }
}

/// The one pair of a comparison, with the way in which it was tested.
#[derive(Serialize)]
pub struct Comparison<'a> {
    #[serde(flatten)]
    pair: &'a Pair,
    /// The games that `a` lost by a timeout, an early exit or a broken protocol.
    a_failed: u64,
    b_failed: u64,
    test: &'static str,
    /// Why no test was made.
    reason: Option<&'static str>,
}

/// The statistics of one strategy in a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// Its name, with the parameters that were given.
    pub name: String,
    /// One more than the number of strategies with a better mean.
    pub rank: usize,
    /// The games that count. The repeats of a board that the seed does not change are averaged,
    /// and count as one.
    pub games: u64,
    /// The games played, with such repeats.
    pub played: u64,
    /// The legal moves of all games played.
    pub moves: u64,
    /// The mean of the metric.
    pub mean: f64,
    /// Its standard deviation over games.
    pub sd: Option<f64>,
    /// The interval for the mean.
    pub ci95: Option<Interval>,
    /// The median of the metric.
    pub median: f64,
    /// Its other quantiles.
    pub quantiles: Quantiles,
    /// The mean of score ÷ open cells.
    pub share: f64,
    /// The mean of its score ÷ the best score on the same seed, or the inverse where fewer is better.
    pub relative: f64,
    /// The share of games that ended in a wall or the body.
    pub crashed: f64,
    /// The share of games that ended in a last raid. `crashed` includes them.
    pub last_raids: f64,
    /// The share of games in which it starved.
    pub starved: f64,
    /// The share of games that a bot lost by a timeout, an early exit or a broken protocol.
    pub failed: f64,
    /// The share of games that cleared their level, among those that have one to clear.
    pub cleared: Option<f64>,
    /// How many games ended in each way that occurred. Repeats that are all alike count once.
    pub ends: BTreeMap<&'static str, u64>,
    /// The seed of its best game, by score ÷ open cells.
    pub best_seed: Seed,
    /// The seed of its worst game, by score ÷ open cells.
    pub worst_seed: Seed,
    /// Wall time per move on one thread, with the simulator's part. The only figure that varies.
    pub ns_per_move: Option<f64>,
    /// The mean of the foods eaten.
    pub eaten: f64,
    /// The share of games that filled their board.
    pub filled: f64,
    /// The mean moves of the games that filled their board.
    pub moves_to_fill: Option<f64>,
    /// The mean of each of a bot's own figures, over the games that have it.
    #[serde(skip_serializing_if = "Data::is_empty")]
    pub data: Data,
}

impl Standing {
    /// The number of games that a bot lost by a timeout, an early exit or a broken protocol.
    pub fn failures(&self) -> u64 {
        End::ALL
            .iter()
            .filter(|end| end.is_failure())
            .filter_map(|end| self.ends.get(end.name()))
            .sum()
    }
}

/// The values below which some share of the games lie.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Quantiles {
    pub min: f64,
    pub p5: f64,
    pub p25: f64,
    pub p75: f64,
    pub p95: f64,
    pub max: f64,
}

//! What a run found. These types are also the output of `--format json`.

mod breakdown;

use std::collections::BTreeMap;

use serde::Serialize;
use snakelab_simulator::{Arena, End, Record, Seed, strategies::grid::Scoring};

use crate::Interval;
pub use breakdown::{Factor, Group, GroupStanding, Shapes};

/// What is compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// The score under the rules.
    #[default]
    Score,
    /// The score ÷ the open cells, which gives small boards the same weight as large ones.
    Share,
}

impl Metric {
    /// Every metric.
    pub const ALL: [Self; 2] = [Self::Score, Self::Share];

    /// Its name in commands.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Score => "score",
            Self::Share => "share",
        }
    }

    /// Its value for one game.
    pub fn of(self, record: &Record) -> f64 {
        self.of_score(record.score.into(), record.open)
    }

    pub(crate) fn of_score(self, score: f64, open_cells: u16) -> f64 {
        match self {
            Self::Score => score,
            Self::Share => score / f64::from(open_cells),
        }
    }
}

/// Which scores are the better ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Better {
    /// More is better.
    Higher,
    /// Fewer is better.
    Lower,
}

impl Better {
    /// Which scores are better on an arena's boards.
    pub fn in_arena(arena: &Arena) -> Self {
        // An arena does not mix rules whose scores run in opposite directions.
        if arena.scoring().is_some_and(Scoring::is_lower_better) {
            Self::Lower
        } else {
            Self::Higher
        }
    }

    /// A value with its sign set so that greater is better.
    pub fn oriented(self, value: f64) -> f64 {
        match self {
            Self::Higher => value,
            Self::Lower => 0.0 - value,
        }
    }
}

/// The statistics of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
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
    pub shapes: Shapes,
    /// For a sequential comparison, the games before its first look. A fixed sample has none.
    #[serde(skip)]
    pub first_look: Option<u64>,
}

/// How each strategy did from one position of a board file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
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
        let is_wanted = |it: &&Pair| it.a == a && it.b == b || it.a == b && it.b == a;
        let expected = self.pair_index(a, b).and_then(|index| self.pairs.get(index));
        // Only a caller that has rearranged the public lists needs the search.
        let pair =
            expected.filter(is_wanted).or_else(|| self.pairs.iter().find(is_wanted))?.clone();
        Some(if pair.a == a { pair } else { pair.swapped() })
    }

    /// Where two strategies' pair is, in the order in which the pairs were made.
    fn pair_index(&self, a: &str, b: &str) -> Option<usize> {
        let index = |name| self.strategies.iter().position(|standing| standing.name == name);
        let (a, b) = (index(a)?, index(b)?);
        let (first, second) = (a.min(b), a.max(b));
        let pairs_before = first * self.strategies.len() - first * (first + 1) / 2;
        Some(pairs_before + second.checked_sub(first + 1)?)
    }
}

/// The statistics of one strategy in a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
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
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Quantiles {
    pub min: f64,
    pub p5: f64,
    pub p25: f64,
    pub p75: f64,
    pub p95: f64,
    pub max: f64,
}

/// Two strategies, compared seed by seed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pair {
    /// The name of the first strategy.
    pub a: String,
    /// The name of the second strategy.
    pub b: String,
    /// The seeds that count.
    pub games: u64,
    /// The mean of `a`'s metric less `b`'s.
    pub mean_diff: f64,
    /// The standard deviation of that difference over seeds.
    pub sd_diff: Option<f64>,
    /// The interval for the mean difference.
    pub ci95: Option<Interval>,
    /// The two-sided p-value for no difference.
    pub p: Option<f64>,
    /// The p-value after Holm's correction over all pairs of the run.
    pub p_adjusted: Option<f64>,
    /// Which is better, by `p_adjusted` at 5 %.
    pub verdict: Verdict,
    /// If that is undecided, about how many games would decide a difference like this one.
    pub games_to_decide: Option<u64>,
    /// The seeds on which `a` did better.
    pub wins: u64,
    /// The seeds on which both did the same.
    pub ties: u64,
    /// The seeds on which `b` did better.
    pub losses: u64,
    /// The seeds on which `a` lost most to `b`, the worst first.
    pub a_lost_most: Vec<Gap>,
    /// The seeds on which `b` lost most to `a`.
    pub b_lost_most: Vec<Gap>,
}

/// The difference between two strategies on one seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// The seed.
    pub seed: Seed,
    /// `a`'s metric less `b`'s.
    pub diff: f64,
}

impl Gap {
    /// How many of the widest gaps a [`Pair`] keeps for each of its strategies.
    pub const KEPT: usize = 5;
}

impl Pair {
    /// Whether the two did the same on every seed.
    pub fn is_all_ties(&self) -> bool {
        self.ties == self.games
    }

    fn swapped(self) -> Self {
        let verdict = match self.verdict {
            Verdict::A => Verdict::B,
            Verdict::B => Verdict::A,
            other => other,
        };
        let ci95 = self.ci95.map(Interval::negated);
        let negated =
            |gaps: Vec<Gap>| gaps.into_iter().map(|gap| Gap { diff: -gap.diff, ..gap }).collect();
        Self {
            a: self.b,
            b: self.a,
            mean_diff: 0.0 - self.mean_diff,
            ci95,
            verdict,
            wins: self.losses,
            losses: self.wins,
            a_lost_most: negated(self.b_lost_most),
            b_lost_most: negated(self.a_lost_most),
            ..self
        }
    }
}

/// The outcome of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// `a` is better.
    A,
    /// `b` is better.
    B,
    /// These games cannot tell.
    Undecided,
    /// The difference is within the margin of a comparison.
    Equivalent,
}

impl Verdict {
    /// The verdict for a `lead` of `a` over `b` that has been shown not to be zero.
    #[doc(hidden)]
    pub fn winner(lead: f64) -> Self {
        if lead > 0.0 { Self::A } else { Self::B }
    }
}

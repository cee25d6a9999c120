//! A run's games by the kind of board, and the curves behind its means.

use serde::Serialize;
use snakelab_bench::{Interval, Seed};

use crate::Estimate;

/// A way in which boards differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Factor {
    /// Width × height.
    Size,
    /// Walls, in percent of the cells.
    Walls,
    /// Food on the board, in percent of the open cells.
    Food,
    /// The level of `trail`.
    Level,
}

impl Factor {
    /// Every factor.
    pub const ALL: &[Self] = &[Self::Size, Self::Walls, Self::Food, Self::Level];
}

/// The games on boards that are alike in one factor.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    /// The factor.
    pub by: Factor,
    /// The factor's least value in the group.
    pub from: u32,
    /// The factor's greatest value in the group.
    pub to: u32,
    /// The seeds that count.
    pub games: u64,
    /// The strategies, in the order given.
    pub strategies: Vec<GroupStanding>,
    /// For each strategy, the paired interval for its metric less that of each earlier one.
    #[serde(skip)]
    pub(crate) differences: Vec<Vec<Option<Interval>>>,
}

impl Group {
    /// The most strategies for which a group has [`Self::difference`].
    pub const MAX_PAIRED: usize = 24;

    /// The metric of the strategy with index `a` less that of `b`, paired by seed.
    pub fn difference(&self, a: usize, b: usize) -> Option<Estimate> {
        let ci95 = *self.differences.get(a.max(b))?.get(a.min(b))?;
        let ci95 = if a > b { ci95 } else { ci95.map(Interval::negated) };
        Some(Estimate { mean: self.strategies[a].mean - self.strategies[b].mean, ci95 })
    }
}

/// How one strategy did in a [`Group`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GroupStanding {
    /// Its name.
    pub name: String,
    /// The mean of the metric.
    pub mean: f64,
    /// The interval for it.
    pub ci95: Option<Interval>,
    /// The mean of score ÷ open cells.
    pub share: f64,
    /// The share of levels cleared.
    pub cleared: Option<f64>,
    /// The paired interval for its metric less that of the first strategy.
    pub diff_ci95: Option<Interval>,
}

/// The data series for charts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChartData {
    /// For each strategy, each value of the metric with its number of games, from the least.
    pub distributions: Vec<Vec<(f64, u64)>>,
    /// The first seeds, each with the metric of each strategy.
    pub sample: Vec<(Seed, Vec<f64>)>,
}

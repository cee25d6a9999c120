//! Two players' results, compared seed by seed.

use serde::Serialize;

use super::{Differences, Interval, Judgement};
use crate::Seed;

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
    /// A value with its sign set so that greater is better.
    pub fn oriented(self, value: f64) -> f64 {
        match self {
            Self::Higher => value,
            Self::Lower => 0.0 - value,
        }
    }
}

/// Two players, compared seed by seed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pair {
    /// The name of the first player.
    pub a: String,
    /// The name of the second player.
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

/// The difference between two players on one seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Gap {
    /// The seed.
    pub seed: Seed,
    /// `a`'s metric less `b`'s.
    pub diff: f64,
}

impl Gap {
    /// How many of the widest gaps a [`Pair`] keeps for each of its players.
    pub const KEPT: usize = 5;
}

impl Pair {
    /// Whether the two did the same on every seed.
    pub fn is_all_ties(&self) -> bool {
        self.ties == self.games
    }

    /// The same comparison with `b` first.
    pub fn swapped(self) -> Self {
        let verdict = self.verdict.swapped();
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
    /// The same verdict with `b` first.
    pub fn swapped(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
            other => other,
        }
    }

    /// The verdict for a `lead` of `a` over `b` that has been shown not to be zero.
    pub fn winner(lead: f64) -> Self {
        if lead > 0.0 { Self::A } else { Self::B }
    }
}

/// The differences of two players, with the seeds on which they are widest.
#[derive(Clone, Default)]
pub struct PairTotals {
    /// `a`'s results less `b`'s.
    pub differences: Differences,
    /// The seeds on which `a` lost most to `b`, the worst first.
    pub a_lost_most: Vec<Gap>,
    /// The seeds on which `b` lost most to `a`.
    pub b_lost_most: Vec<Gap>,
}

impl PairTotals {
    /// Adds a seed on which `a`'s metric less `b`'s is `diff`.
    pub fn add(&mut self, seed: Seed, diff: f64, better: Better) {
        self.differences.add(diff);
        let widest = match better.oriented(diff) {
            0.0 => return,
            0.0.. => &mut self.b_lost_most,
            _ => &mut self.a_lost_most,
        };
        let place = widest.partition_point(|gap| gap.diff.abs() >= diff.abs());
        if place < Gap::KEPT {
            widest.truncate(Gap::KEPT - 1);
            // A run can have half a million pairs, so no list may have room to spare.
            widest.reserve_exact(Gap::KEPT - widest.len());
            widest.insert(place, Gap { seed, diff });
        }
    }

    /// The comparison of two players with these names.
    pub fn to_pair(&self, [a, b]: [&str; 2], judgement: Judgement, better: Better) -> Pair {
        let Judgement { p, p_adjusted, ci95, verdict, seeds_to_decide } = judgement;
        let differences = self.differences.sample();
        let [higher, lower] = self.differences.counts();
        let (wins, losses) =
            if better == Better::Higher { (higher, lower) } else { (lower, higher) };
        Pair {
            a: a.to_owned(),
            b: b.to_owned(),
            games: differences.count(),
            mean_diff: differences.mean(),
            sd_diff: differences.deviation(),
            ci95,
            p,
            p_adjusted,
            verdict,
            games_to_decide: seeds_to_decide,
            wins,
            ties: differences.count() - wins - losses,
            losses,
            a_lost_most: self.a_lost_most.clone(),
            b_lost_most: self.b_lost_most.clone(),
        }
    }
}

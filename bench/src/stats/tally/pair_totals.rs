//! Two strategies' games, compared seed by seed.

use snakelab_simulator::Seed;

use crate::{
    Better, Gap, Pair, Verdict,
    stats::{Differences, Evidence},
};

#[derive(Clone, Default)]
pub(super) struct PairTotals {
    differences: Differences,
    a_lost_most: Vec<Gap>,
    b_lost_most: Vec<Gap>,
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

    pub fn differences(&self) -> &Differences {
        &self.differences
    }

    /// The comparison, as yet without a verdict.
    pub fn to_pair(
        &self,
        [a, b]: [&str; 2],
        Evidence { p, ci95 }: Evidence,
        better: Better,
    ) -> Pair {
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
            p_adjusted: None,
            verdict: Verdict::Undecided,
            games_to_decide: None,
            wins,
            ties: differences.count() - wins - losses,
            losses,
            a_lost_most: self.a_lost_most.clone(),
            b_lost_most: self.b_lost_most.clone(),
        }
    }
}

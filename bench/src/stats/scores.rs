//! Players' scores on the same seeds, and the comparison of every two.

use std::borrow::Cow;

use super::{Better, Differences, Lead, Pair, PairTotals, PairedTest, Scale, StoppingRule};
use crate::Seed;

/// A score for each player on each seed, in constant space.
#[derive(Clone)]
pub struct Scores {
    players: usize,
    better: Better,
    test: PairedTest,
    /// The first seeds, each with its scores.
    pub sample: Vec<(Seed, Vec<f64>)>,
    /// One for each pair, once there are more seeds than `sample` holds. Until then each is worked
    /// out from that when it is needed, which takes far less memory.
    totals: Vec<PairTotals>,
}

impl Scores {
    /// The most seeds in the sample.
    pub const SAMPLE_SEEDS: usize = 2000;

    /// No scores yet.
    pub fn new(players: usize, rule: StoppingRule, better: Better) -> Self {
        let test = PairedTest::new(rule, Scale::Open, better);
        Self { players, better, test, sample: Vec::new(), totals: Vec::new() }
    }

    /// Adds each player's score on a seed.
    pub fn add(&mut self, seed: Seed, scores: Vec<f64>) {
        if self.sample.len() < Self::SAMPLE_SEEDS {
            return self.sample.push((seed, scores));
        }
        if self.totals.is_empty() {
            self.totals = pairs(self.players).map(|pair| self.totals_of_sample(pair)).collect();
        }
        for (totals, (a, b)) in self.totals.iter_mut().zip(pairs(self.players)) {
            totals.add(seed, scores[a] - scores[b], self.better);
        }
    }

    /// Whether a run can stop after this many seeds. `pending` has the first player's scores less
    /// the second's for those of them that have yet to be added.
    pub fn stops(&mut self, seeds: u64, pending: impl Iterator<Item = f64>) -> bool {
        let mut test = self.test;
        let stops = test.stops(seeds, || self.first_pair(pending));
        self.test = test;
        stops
    }

    /// How far the first player is ahead of the second, with the same `pending`.
    pub fn lead(&self, pending: impl Iterator<Item = f64>) -> Option<Lead> {
        self.test.lead(&self.first_pair(pending))
    }

    /// Every two players, with the earlier one as `a`, of a run that has played this many seeds.
    pub fn pairs(&self, names: &[&str], seeds: u64) -> Vec<Pair> {
        let all = Vec::from_iter(pairs(self.players));
        let test = self.test.ended_after(seeds);
        let judged = test.judge(all.len(), |index| self.totals(index, all[index]));
        let pairs = judged.zip(&all).map(|((totals, judgement), &(a, b))| {
            totals.to_pair([names[a], names[b]], judgement, self.better)
        });
        pairs.collect()
    }

    fn first_pair(&self, pending: impl Iterator<Item = f64>) -> Differences {
        let mut differences = self.totals(0, (0, 1)).into_owned().differences;
        pending.for_each(|difference| differences.add(difference));
        differences
    }

    /// The totals of the one of [`pairs`] that has this index.
    fn totals(&self, index: usize, pair: (usize, usize)) -> Cow<'_, PairTotals> {
        let kept = self.totals.get(index);
        kept.map_or_else(|| Cow::Owned(self.totals_of_sample(pair)), Cow::Borrowed)
    }

    fn totals_of_sample(&self, (a, b): (usize, usize)) -> PairTotals {
        let mut totals = PairTotals::default();
        for (seed, scores) in &self.sample {
            totals.add(*seed, scores[a] - scores[b], self.better);
        }
        totals
    }
}

/// Each two indices below `count`, the smaller first.
fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

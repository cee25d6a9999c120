//! Adding games up into a summary, without keeping them.

mod breakdown;
mod pair_totals;
mod positions;
mod repeats;
mod totals;

use std::{borrow::Cow, collections::HashMap, mem};

use snakelab_simulator::Seed;

use super::{
    Differences,
    sample::{ALPHA, holm},
};
use crate::{Better, Pair, Plan, Played, Shapes, Summary, Verdict};
use breakdown::Breakdown;
use pair_totals::PairTotals;
use positions::Positions;
use repeats::{BoardResults, Repeats};
use totals::Totals;

/// Sums over games that arrive by seed and then by entrant. Floating-point sums depend on their
/// order, so this one order is what makes a summary the same on any number of threads.
pub(crate) struct Tally<'a> {
    plan: &'a Plan,
    sums: Sums,
    /// The present seed's games so far.
    games: Vec<Played>,
    /// A buffer for the boards that are added as soon as every entry has played them.
    results: BoardResults,
    /// The boards that the seed does not change. They are added at the end, with all their repeats.
    fixed_boards: Vec<BoardResults>,
    /// The index in `fixed_boards` of each board of the file.
    fixed_indices: HashMap<usize, usize>,
    positions: Positions,
}

struct Sums {
    better: Better,
    totals: Vec<Totals>,
    /// One for each of [`pairs`], once there are more seeds than `sample` holds. Until then each is
    /// worked out from that when it is needed, which takes far less memory.
    pair_totals: Vec<PairTotals>,
    breakdown: Breakdown,
    sample: Vec<Vec<f64>>,
    sample_seeds: Vec<Seed>,
}

impl<'a> Tally<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let entries = plan.entries.len();
        let sums = Sums {
            better: Better::in_arena(&plan.arena),
            totals: vec![Totals::default(); entries],
            pair_totals: Vec::new(),
            breakdown: Breakdown::default(),
            sample: Vec::new(),
            sample_seeds: Vec::new(),
        };
        Self {
            plan,
            sums,
            games: Vec::with_capacity(entries),
            results: BoardResults::new(entries),
            fixed_boards: Vec::new(),
            fixed_indices: HashMap::new(),
            positions: Positions::new(&plan.arena),
        }
    }

    /// Adds the next game. A seed that some entrant has not played is left out, so that all
    /// strategies are judged on the same seeds.
    pub fn add(&mut self, mut game: Played) {
        if self.games.first().is_some_and(|first| first.record.seed != game.record.seed) {
            self.games.clear();
        }
        game.record.replay = None;
        self.games.push(game);
        if self.games.len() == self.plan.entries.len() {
            self.add_seed();
            self.games.clear();
        }
    }

    /// The games that count so far, for each entry.
    pub fn games(&self) -> u64 {
        self.sums.totals.first().map_or(0, Totals::games) + self.fixed_boards.len() as u64
    }

    /// The first entry's metric less the second's, over the games that count so far.
    pub fn first_differences(&self) -> Differences {
        let mut differences = self.sums.pair(0, (0, 1)).differences().clone();
        for results in &self.fixed_boards {
            differences
                .add(results.value(0, self.plan.metric) - results.value(1, self.plan.metric));
        }
        differences
    }

    fn add_seed(&mut self) {
        let games = &self.games;
        self.positions.add(games);
        self.sums.totals.iter_mut().zip(games).for_each(|(totals, game)| totals.add_effort(game));
        if let Some(board) = self.plan.arena.fixed_board(games[0].record.seed) {
            let index = *self.fixed_indices.entry(board).or_insert_with(|| {
                self.fixed_boards.push(BoardResults::new(games.len()));
                self.fixed_boards.len() - 1
            });
            self.fixed_boards[index].add(games);
        } else {
            self.results.clear();
            self.results.add(games);
            self.sums.add(&self.results, self.plan);
        }
    }

    /// The statistics, unless no seed is complete.
    pub fn summary(mut self) -> Option<Summary> {
        if self.games() == 0 {
            return None;
        }
        for results in mem::take(&mut self.fixed_boards) {
            self.sums.add(&results, self.plan);
        }
        let pairs = self.sums.judged_pairs(self.plan);
        let Sums { better, totals, breakdown, sample, sample_seeds, .. } = self.sums;
        let Plan { arena, entries, seeds, shard, metric } = self.plan;
        let merit = |totals: &Totals| better.oriented(totals.mean());
        let standings = entries.iter().zip(&totals).map(|(entry, own)| {
            let rank = 1 + totals.iter().filter(|other| merit(other) > merit(own)).count();
            own.standing(&entry.name, rank)
        });
        Some(Summary {
            rules: arena.rules().iter().map(|rules| rules.name()).collect(),
            seeds: seeds.to_string(),
            shard: shard.map(|shard| shard.to_string()),
            metric: *metric,
            better,
            strategies: standings.collect(),
            pairs,
            breakdown: breakdown.groups(entries),
            positions: self.positions.into_results(),
            scoring: arena.scoring(),
            shapes: Shapes {
                distributions: totals.iter().map(Totals::distribution).collect(),
                survival: totals.iter().map(Totals::survival).collect(),
                sample,
                sample_seeds,
            },
            first_look: None,
        })
    }
}

impl Sums {
    fn add(&mut self, results: &BoardResults, plan: &Plan) {
        let better = self.better;
        let scores = results.entries.iter().map(Repeats::score);
        let top = scores.reduce(if better == Better::Higher { f64::max } else { f64::min });
        for (totals, repeats) in self.totals.iter_mut().zip(&results.entries) {
            totals.add(repeats, &results.first, plan.metric, better, top.unwrap_or(0.0));
        }
        let values: Vec<f64> =
            (0..self.totals.len()).map(|entry| results.value(entry, plan.metric)).collect();
        self.breakdown.add(results, &values);
        if self.sample.len() < Shapes::SAMPLE_SEEDS {
            self.sample.push(values);
            self.sample_seeds.push(results.first.seed);
            return;
        }
        if self.pair_totals.is_empty() {
            self.pair_totals = pairs(values.len()).map(|pair| self.pair_of_sample(pair)).collect();
        }
        for (totals, (a, b)) in self.pair_totals.iter_mut().zip(pairs(values.len())) {
            totals.add(results.first.seed, values[a] - values[b], better);
        }
    }

    /// The totals of the one of [`pairs`] that has this index.
    fn pair(&self, index: usize, pair: (usize, usize)) -> Cow<'_, PairTotals> {
        let kept = self.pair_totals.get(index);
        kept.map_or_else(|| Cow::Owned(self.pair_of_sample(pair)), Cow::Borrowed)
    }

    fn pair_of_sample(&self, (a, b): (usize, usize)) -> PairTotals {
        let mut totals = PairTotals::default();
        for (&seed, values) in self.sample_seeds.iter().zip(&self.sample) {
            totals.add(seed, values[a] - values[b], self.better);
        }
        totals
    }

    /// Each pair with its verdict, after Holm's correction over all of them.
    fn judged_pairs(&self, plan: &Plan) -> Vec<Pair> {
        let all = || pairs(plan.entries.len()).enumerate();
        // Every pair has as many games, so the slow search for Student's t is made once.
        let mut critical_value = None;
        let mut judged = Vec::with_capacity(all().count());
        for (index, (a, b)) in all() {
            let totals = self.pair(index, (a, b));
            let differences = totals.differences();
            let t = *critical_value.get_or_insert_with(|| differences.sample().critical_value());
            let names = [a, b].map(|entry| plan.entries[entry].name.as_str());
            judged.push(totals.to_pair(names, differences.fixed_test(t), self.better));
        }
        let adjusted = holm(&Vec::from_iter(judged.iter().map(|pair| pair.p)));
        let is_decided = |p: Option<f64>| p.is_some_and(|p| p < ALPHA);
        // `games_to_decide` aims at the significance level that Holm's method sets for the next pair.
        let level = ALPHA / adjusted.iter().filter(|&&p| !is_decided(p)).count() as f64;
        for (pair, (index, entries)) in judged.iter_mut().zip(all()) {
            pair.p_adjusted = adjusted[index];
            if is_decided(pair.p_adjusted) {
                pair.verdict = Verdict::winner(self.better.oriented(pair.mean_diff));
            } else {
                pair.games_to_decide =
                    self.pair(index, entries).differences().count_to_decide(level);
            }
        }
        judged
    }
}

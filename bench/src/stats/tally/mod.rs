//! Adding games up into a summary, without keeping them.

mod breakdown;
mod pair_totals;
mod positions;
mod repeats;
mod totals;

use std::{collections::HashMap, mem};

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
    /// One for each of [`pairs`].
    pair_totals: Vec<PairTotals>,
    breakdown: Breakdown,
    sample: Vec<Vec<f64>>,
    sample_seeds: Vec<Seed>,
}

/// Each two indices below `count`, the smaller first.
fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

impl<'a> Tally<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let entries = plan.entries.len();
        let sums = Sums {
            better: Better::in_arena(&plan.arena),
            totals: vec![Totals::default(); entries],
            pair_totals: vec![PairTotals::default(); pairs(entries).count()],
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
        let mut differences = self.sums.pair_totals[0].differences().clone();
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
        let Sums { better, totals, pair_totals, breakdown, sample, sample_seeds } = self.sums;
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
            pairs: judged_pairs(pair_totals, self.plan),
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
        for (totals, (a, b)) in self.pair_totals.iter_mut().zip(pairs(values.len())) {
            totals.add(results.first.seed, values[a] - values[b], better);
        }
        if self.sample.len() < Shapes::SAMPLE_SEEDS {
            self.sample.push(values);
            self.sample_seeds.push(results.first.seed);
        }
    }
}

/// Each pair with its verdict, after Holm's correction over all of them.
fn judged_pairs(pair_totals: Vec<PairTotals>, plan: &Plan) -> Vec<Pair> {
    let better = Better::in_arena(&plan.arena);
    // Every pair has as many games, so the slow search for Student's t is made once.
    let critical_value =
        pair_totals.first().and_then(|totals| totals.differences().sample().critical_value());
    let tests =
        Vec::from_iter(pair_totals.iter().map(|it| it.differences().fixed_test(critical_value)));
    let adjusted = holm(&Vec::from_iter(tests.iter().map(|test| test.p)));
    let is_decided = |p: Option<f64>| p.is_some_and(|p| p < ALPHA);
    // `games_to_decide` aims at the significance level that Holm's method sets for the next pair.
    let level = ALPHA / adjusted.iter().filter(|&&p| !is_decided(p)).count() as f64;

    let mut judged = Vec::with_capacity(pair_totals.len());
    for (index, (totals, (a, b))) in
        pair_totals.into_iter().zip(pairs(plan.entries.len())).enumerate()
    {
        let games_to_decide = totals.differences().count_to_decide(level);
        let mut pair = totals.into_pair(&plan.entries[a].name, &plan.entries[b].name, better);
        pair.ci95 = tests[index].ci95;
        pair.p = tests[index].p;
        pair.p_adjusted = adjusted[index];
        if is_decided(pair.p_adjusted) {
            pair.verdict = Verdict::winner(better.oriented(pair.mean_diff));
        } else {
            pair.games_to_decide = games_to_decide;
        }
        judged.push(pair);
    }
    judged
}

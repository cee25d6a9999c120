//! Adding games up into a summary, without keeping them.

mod breakdown;
mod player;
mod positions;
mod repeats;

use std::{collections::HashMap, mem};

use snakelab_bench::{Better, Lead, Metric, Seed, Tally, Verdict, stats::Scores};
use snakelab_simulator::Arena;

use crate::{ChartData, Plan, Played, Solo, Standing, Summary};
use breakdown::Breakdown;
use player::PlayerTotals;
use positions::Positions;
use repeats::{BoardResults, Repeats};

/// The sums of a run.
pub struct Totals {
    arena: Arena,
    sums: Sums,
    /// A buffer for the boards that are added as soon as every player has played them.
    results: BoardResults,
    /// The boards that the seed does not change. They are added at the end, with all their repeats.
    fixed_boards: Vec<BoardResults>,
    /// The index in `fixed_boards` of each board of the file.
    fixed_indices: HashMap<usize, usize>,
    positions: Positions,
}

/// The sums over boards, each of which is one observation.
struct Sums {
    metric: Metric,
    better: Better,
    players: Vec<PlayerTotals>,
    scores: Scores,
    breakdown: Breakdown,
}

impl Tally<Solo> for Totals {
    fn new(plan: &Plan) -> Self {
        let (count, better) = (plan.players.len(), plan.contest.better());
        let sums = Sums {
            metric: plan.metric,
            better,
            players: vec![PlayerTotals::default(); count],
            scores: Scores::new(count, plan.stopping, better),
            breakdown: Breakdown::default(),
        };
        Self {
            arena: plan.contest.arena.clone(),
            sums,
            results: BoardResults::new(count),
            fixed_boards: Vec::new(),
            fixed_indices: HashMap::new(),
            positions: Positions::new(&plan.contest.arena),
        }
    }

    fn add(&mut self, seed: Seed, games: &[Played]) -> bool {
        let Self { sums, fixed_boards, .. } = self;
        self.positions.add(games);
        sums.players.iter_mut().zip(games).for_each(|(totals, game)| totals.add_effort(game));
        if let Some(board) = self.arena.fixed_board(seed) {
            let index = *self.fixed_indices.entry(board).or_insert_with(|| {
                fixed_boards.push(BoardResults::new(games.len()));
                fixed_boards.len() - 1
            });
            fixed_boards[index].add(games);
        } else {
            self.results.clear();
            self.results.add(games);
            sums.add(&self.results);
        }
        let boards = sums.players[0].games() + fixed_boards.len() as u64;
        sums.scores.stops(boards, differences(fixed_boards, sums.metric))
    }

    fn lead(&self) -> Option<Lead> {
        self.sums.scores.lead(differences(&self.fixed_boards, self.sums.metric))
    }

    fn summary(mut self, plan: &Plan) -> Summary {
        for results in mem::take(&mut self.fixed_boards) {
            self.sums.add(&results);
        }
        let Sums { metric, better, players, scores, breakdown } = self.sums;
        let merit = |totals: &PlayerTotals| better.oriented(totals.mean());
        let names = plan.names();
        let strategies: Vec<Standing> =
            Vec::from_iter(names.iter().zip(&players).map(|(name, own)| {
                own.standing(
                    name,
                    1 + players.iter().filter(|other| merit(other) > merit(own)).count(),
                )
            }));
        let mut pairs = scores.pairs(&names, strategies[0].played);
        let mut ranking = Vec::from_iter(0..names.len());
        ranking.sort_by_key(|&player| strategies[player].rank);
        // Bots that fail before every first move score alike, which says nothing of their play.
        if strategies.iter().all(|it| it.moves == 0 && it.failed > 0.0) {
            let equivalent = pairs.iter_mut().filter(|pair| pair.verdict == Verdict::Equivalent);
            equivalent.for_each(|pair| pair.verdict = Verdict::Undecided);
        }
        Summary {
            rules: self.arena.rules().iter().map(|rules| rules.name()).collect(),
            seeds: plan.seeds.to_string(),
            shard: plan.shard.map(|shard| shard.to_string()),
            metric,
            better,
            strategies,
            pairs,
            breakdown: breakdown.groups(&names),
            positions: self.positions.into_results(),
            scoring: self.arena.scoring(),
            chart_data: ChartData {
                distributions: players.iter().map(PlayerTotals::distribution).collect(),
                sample: scores.sample,
            },
            first_look: plan.stopping.min_seeds,
            focus: plan.focus(&ranking),
        }
    }
}

/// The first player's result less the second's, on each of these boards.
fn differences(boards: &[BoardResults], metric: Metric) -> impl Iterator<Item = f64> {
    boards.iter().map(move |it| it.value(0, metric) - it.value(1, metric))
}

impl Sums {
    fn add(&mut self, results: &BoardResults) {
        let Self { metric, better, .. } = *self;
        let scores = results.players.iter().map(Repeats::score);
        let top = scores.reduce(if better == Better::Higher { f64::max } else { f64::min });
        for (totals, repeats) in self.players.iter_mut().zip(&results.players) {
            totals.add(repeats, &results.first, metric, better, top.unwrap_or(0.0));
        }
        let values = Vec::from_iter((0..self.players.len()).map(|it| results.value(it, metric)));
        self.breakdown.add(results, &values);
        self.scores.add(results.first.seed, values);
    }
}

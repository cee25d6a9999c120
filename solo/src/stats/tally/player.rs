//! One strategy's games, added up.

use std::time::Duration;

use snakelab_bench::{
    Better, Metric,
    stats::{DataTotals, Histogram, Sample},
};
use snakelab_simulator::{End, Record, Seed};

use super::repeats::Repeats;
use crate::{Played, Quantiles, Standing, stats::relative_score};

#[derive(Clone, Default)]
pub(super) struct PlayerTotals {
    metric: Sample,
    values: Histogram,
    share: Sample,
    relative: Sample,
    cleared: Sample,
    eaten: Sample,
    last_raids: Sample,
    ends: [u64; End::ALL.len()],
    /// Like `ends`, but the repeats of a board share the weight of one game.
    end_weights: [f64; End::ALL.len()],
    /// The moves of the games that filled their boards, with those weights.
    filling_moves: f64,
    /// The best game's score ÷ open cells, signed so that more is better, and its seed.
    best: Option<(f64, Seed)>,
    worst: Option<(f64, Seed)>,
    played: u64,
    moves: u64,
    time: Duration,
    data: DataTotals,
}

impl PlayerTotals {
    /// Adds a game's moves, time and data. Unlike scores, these are summed over repeats of a board too.
    pub fn add_effort(&mut self, game: &Played) {
        self.played += 1;
        self.moves += u64::from(game.record.moves);
        self.time += game.time;
        self.data.add(&game.data);
    }

    /// Adds a game that counts, on the board of `first`. `top` is the best score of any player there.
    pub fn add(
        &mut self,
        repeats: &Repeats,
        first: &Record,
        metric: Metric,
        better: Better,
        top: f64,
    ) {
        let score = repeats.score();
        let value = metric.of(score, first.open);
        let share = Metric::Share.of(score, first.open);
        self.metric.add(value);
        self.values.add(value);
        self.share.add(share);
        self.relative.add(relative_score(score, top));
        self.eaten.add(repeats.mean(|outcome| outcome.eaten.into()));
        self.last_raids.add(repeats.mean(|outcome| outcome.is_last_raid.into()));
        if let Some(cleared) = repeats.cleared() {
            self.cleared.add(cleared);
        }
        self.add_endings(repeats);
        let merit = better.oriented(share);
        self.best = self.best.filter(|&(best, _)| best >= merit).or(Some((merit, first.seed)));
        self.worst = self.worst.filter(|&(worst, _)| worst <= merit).or(Some((merit, first.seed)));
    }

    fn add_endings(&mut self, repeats: &Repeats) {
        for (outcome, count) in repeats.counts() {
            self.ends[outcome.end as usize] += count;
        }
        for (outcome, weight) in repeats.shares() {
            self.end_weights[outcome.end as usize] += weight;
            if outcome.end == End::Full {
                self.filling_moves += weight * f64::from(outcome.moves);
            }
        }
    }

    pub fn games(&self) -> u64 {
        self.metric.count()
    }

    pub fn mean(&self) -> f64 {
        self.metric.mean()
    }

    pub fn standing(&self, name: &str, rank: usize) -> Standing {
        let ends = End::ALL.iter().zip(self.ends);
        let share_of = |is_so: fn(End) -> bool| {
            let weights = End::ALL.iter().zip(self.end_weights).filter(|&(&end, _)| is_so(end));
            weights.map(|(_, weight)| weight).sum::<f64>() / self.games() as f64
        };
        let filled = self.end_weights[End::Full as usize];
        let [min, p5, p25, median, p75, p95, max] =
            [0.0, 0.05, 0.25, 0.5, 0.75, 0.95, 1.0].map(|share| self.values.quantile(share));
        Standing {
            name: name.to_owned(),
            rank,
            games: self.games(),
            played: self.played,
            moves: self.moves,
            mean: self.mean(),
            sd: self.metric.deviation(),
            ci95: self.metric.interval(),
            median,
            quantiles: Quantiles { min, p5, p25, p75, p95, max },
            share: self.share.mean(),
            relative: self.relative.mean(),
            crashed: share_of(End::is_crash),
            last_raids: self.last_raids.mean(),
            starved: share_of(|end| end == End::Starved),
            failed: share_of(End::is_failure),
            cleared: (self.cleared.count() > 0).then(|| self.cleared.mean()),
            ends: ends
                .filter(|&(_, count)| count > 0)
                .map(|(end, count)| (end.name(), count))
                .collect(),
            best_seed: self.best.map_or(0, |(_, seed)| seed),
            worst_seed: self.worst.map_or(0, |(_, seed)| seed),
            ns_per_move: (self.moves > 0 && !self.time.is_zero())
                .then(|| self.time.as_nanos() as f64 / self.moves as f64),
            eaten: self.eaten.mean(),
            filled: share_of(|end| end == End::Full),
            moves_to_fill: (filled > 0.0).then(|| self.filling_moves / filled),
            data: self.data.means(),
        }
    }

    pub fn distribution(&self) -> Vec<(f64, u64)> {
        self.values.iter().collect()
    }
}

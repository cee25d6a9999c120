//! One strategy's games, added up.

use std::{collections::BTreeMap, time::Duration};

use snakelab_simulator::{End, Record, Seed};

use crate::{
    Better, Metric, Played, Quantiles, Standing,
    statistics::{Histogram, Sample},
};

#[derive(Clone, Default)]
pub(super) struct Totals {
    metric: Sample,
    values: Histogram,
    share: Sample,
    relative: Sample,
    cleared: Sample,
    ends: [u64; End::ALL.len()],
    /// For each length of a game in moves, how many were lost then, and how many ended then at all.
    lengths: BTreeMap<u32, (u64, u64)>,
    /// The merit of a game for the size of its board, and its seed.
    best: Option<(f64, Seed)>,
    worst: Option<(f64, Seed)>,
    played: u64,
    moves: u64,
    time: Duration,
}

impl Totals {
    /// Adds what a game took, whether or not it counts.
    pub fn add_effort(&mut self, game: &Played) {
        self.played += 1;
        self.moves += u64::from(game.record.moves);
        self.time += game.time;
    }

    /// Adds a game that counts. `top` is the best score that any strategy made on its seed.
    pub fn add(&mut self, record: &Record, metric: Metric, better: Better, top: u32) {
        let (score, share) = (record.score, Metric::Share.of(record));
        self.metric.add(metric.of(record));
        self.values.add(metric.of(record));
        self.share.add(share);
        let ratio = f64::from(score.min(top)) / f64::from(score.max(top));
        self.relative.add(if score == top { 1.0 } else { ratio });
        if let Some(cleared) = record.cleared() {
            self.cleared.add(cleared.into());
        }
        self.ends[record.end as usize] += 1;
        let (lost, ended) = self.lengths.entry(record.moves).or_default();
        *lost += u64::from(record.end.is_crash() || record.end.is_failure());
        *ended += 1;
        let merit = better.oriented(share);
        self.best = self.best.filter(|&(best, _)| best >= merit).or(Some((merit, record.seed)));
        self.worst = self.worst.filter(|&(worst, _)| worst <= merit).or(Some((merit, record.seed)));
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
            let counts = ends.clone().filter(|&(&end, _)| is_so(end)).map(|(_, count)| count);
            counts.sum::<u64>() as f64 / self.games() as f64
        };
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
            failed: share_of(End::is_failure),
            cleared: (self.cleared.count() > 0).then(|| self.cleared.mean()),
            ends: ends
                .filter(|&(_, count)| count > 0)
                .map(|(end, count)| (end.name(), count))
                .collect(),
            best_seed: self.best.map_or(0, |(_, seed)| seed),
            worst_seed: self.worst.map_or(0, |(_, seed)| seed),
            ns_per_move: (self.moves > 0).then(|| self.time.as_nanos() as f64 / self.moves as f64),
        }
    }

    pub fn distribution(&self) -> Vec<(f64, u64)> {
        self.values.iter().collect()
    }

    /// Kaplan and Meier's estimate: a game that ends without being lost only leaves the count.
    pub fn survival(&self) -> Vec<(u32, f64)> {
        let (mut going, mut alive) = (self.games(), 1.0);
        let steps = self.lengths.iter().map(|(&moves, &(lost, ended))| {
            alive *= 1.0 - lost as f64 / going as f64;
            going -= ended;
            (moves, alive)
        });
        steps.collect()
    }
}

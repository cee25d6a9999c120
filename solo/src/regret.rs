//! A player's games against the best that any run of the lab has made on the same seeds.

use std::{collections::HashMap, time::Duration};

use serde::{Serialize, Serializer};
use snakelab_simulator::{Detail, Seed};

use super::{Lab, LabError, RunId, SavedRun};
use crate::{Better, Entry, Metric, Played, run::EntryKey, stats::relative_score};

/// How far an entry of a run is from the lab's best scores. It changes as the lab gains runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Regret {
    /// The run.
    pub run: RunId,
    /// The entry's name.
    pub name: String,
    /// Its games.
    pub games: u64,
    /// The mean of its score ÷ the best score on the same seed, or the inverse where fewer is better.
    pub relative: f64,
    /// The games in which no other has scored better.
    pub best_on: u64,
    /// The mean wall time of a game.
    #[serde(rename = "mean_ms", serialize_with = "as_milliseconds")]
    pub mean_time: Duration,
    /// The longest wall time of a game.
    #[serde(rename = "worst_ms", serialize_with = "as_milliseconds")]
    pub worst_time: Duration,
    /// The seed of that game.
    pub slowest_seed: Seed,
    /// The seeds with most regret, the worst first. Among equals, the worse score ÷ open cells comes first.
    pub seeds: Vec<SeedRegret>,
}

/// One game against the best on its seed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeedRegret {
    /// The seed.
    pub seed: Seed,
    /// The player's score.
    pub score: u32,
    /// How its game ended.
    pub end: &'static str,
    /// The best score.
    pub best: u32,
    /// The first to make that score, as `RUN/NAME`.
    pub by: String,
    /// How much worse the score is than the best, in the run's metric.
    pub regret: f64,
}

impl Regret {
    /// How many seeds are listed.
    pub const SEEDS: usize = 5;
}

fn as_milliseconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_nanos() as f64 / 1e6)
}

/// The best score on each seed of some boards, and who has made it.
struct BestScores {
    runs: HashMap<RunId, SavedRun>,
    by_seed: HashMap<Seed, (u32, EntryKey)>,
}

impl Lab {
    /// The regret of each of these entries of runs, unless it has no game. An entry is measured
    /// against every run on the same boards, its own included.
    pub fn regrets(&self, players: &[(&SavedRun, usize)]) -> Result<Vec<Option<Regret>>, LabError> {
        let mut regrets = vec![None; players.len()];
        let mut pending = Vec::from_iter(0..players.len());
        while let Some(&first) = pending.first() {
            let arena = &players[first].0.plan.arena;
            let is_alike = |index: &mut usize| players[*index].0.plan.arena.is_same_as(arena);
            let alike: Vec<usize> = pending.extract_if(.., is_alike).collect();
            let mut runs: Vec<&SavedRun> = alike.iter().map(|&index| players[index].0).collect();
            runs.sort_by_key(|run| run.id);
            runs.dedup_by_key(|run| run.id);
            let best = self.best_scores(&runs)?;
            for run in runs {
                let of_entries = self.regrets_of_run(run, &best)?;
                for &index in alike.iter().filter(|&&index| players[index].0.id == run.id) {
                    regrets[index] = of_entries.get(players[index].1).cloned().flatten();
                }
            }
        }
        Ok(regrets)
    }

    /// The lab's best on the seeds of `wanted`, which are runs on the same boards.
    fn best_scores(&self, wanted: &[&SavedRun]) -> Result<BestScores, LabError> {
        let arena = &wanted[0].plan.arena;
        let bounds = wanted.iter().map(|run| run.plan.seeds.bounds().into_inner());
        let (first, last) = bounds.fold((Seed::MAX, 0), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        let better = Better::in_arena(arena);
        let merit = |score: u32| better.oriented(score.into());
        let mut best = BestScores { runs: HashMap::new(), by_seed: HashMap::new() };
        for run in self.runs(None)? {
            let run = run?;
            if !run.plan.arena.is_same_as(arena) {
                continue;
            }
            let read = self.for_each_game_in(&run, first..=last, Detail::Outcome, |game| {
                let ours = (game.record.score, (run.id, game.entry));
                let known = best.by_seed.entry(game.record.seed).or_insert(ours);
                if merit(ours.0) > merit(known.0) {
                    *known = ours;
                }
                Ok(())
            });
            match read {
                Err(error @ LabError::UnreadableRun { .. }) => {
                    log::warn!("{error}; the rest of it is passed over");
                }
                read => read?,
            }
            best.runs.insert(run.id, run);
        }
        Ok(best)
    }

    fn regrets_of_run(
        &self,
        run: &SavedRun,
        best: &BestScores,
    ) -> Result<Vec<Option<Regret>>, LabError> {
        let better = Better::in_arena(&run.plan.arena);
        let mut sums = vec![Sums::default(); run.plan.entries.len()];
        self.for_each_game(run, Detail::Outcome, |game| {
            // A run that is still playing may have saved this game since the best were read.
            if let Some(&top) = best.by_seed.get(&game.record.seed) {
                sums[game.entry].add(&game, top, run.plan.metric, better);
            }
            Ok::<_, LabError>(())
        })?;
        let entries = run.plan.entries.iter().zip(sums);
        Ok(entries.map(|(entry, sums)| sums.into_regret(run.id, &entry.name, best)).collect())
    }
}

#[derive(Clone, Default)]
struct Sums {
    games: u64,
    relative: f64,
    best_on: u64,
    time: Duration,
    slowest: (Duration, Seed),
    worst: Vec<Candidate>,
}

/// A game that may be among those with most regret.
#[derive(Clone)]
struct Candidate {
    /// The regret, and then how bad the score ÷ open cells is.
    badness: (f64, f64),
    game: SeedRegret,
    best_by: EntryKey,
}

impl Sums {
    fn add(
        &mut self,
        game: &Played,
        (best, best_by): (u32, EntryKey),
        metric: Metric,
        better: Better,
    ) {
        let record = &game.record;
        let regret = better.oriented(metric.of_score(best.into(), record.open) - metric.of(record));
        self.games += 1;
        self.relative += relative_score(record.score.into(), best.into());
        self.best_on += u64::from(regret <= 0.0);
        self.time += game.time;
        self.slowest = self.slowest.max((game.time, record.seed));

        let badness = (regret, -better.oriented(Metric::Share.of(record)));
        let place = self.worst.partition_point(|known| known.badness >= badness);
        if place < Regret::SEEDS {
            let (seed, score, end) = (record.seed, record.score, record.end.name());
            let game = SeedRegret { seed, score, end, best, by: String::new(), regret };
            self.worst.insert(place, Candidate { badness, game, best_by });
            self.worst.truncate(Regret::SEEDS);
        }
    }

    fn into_regret(self, run: RunId, name: &str, best: &BestScores) -> Option<Regret> {
        let named = |Candidate { game, best_by: (run, entry), .. }| SeedRegret {
            by: Entry::saved(&best.runs[&run], entry).name,
            ..game
        };
        (self.games > 0).then(|| Regret {
            run,
            name: name.to_owned(),
            games: self.games,
            relative: self.relative / self.games as f64,
            best_on: self.best_on,
            mean_time: self.time.div_f64(self.games as f64),
            worst_time: self.slowest.0,
            slowest_seed: self.slowest.1,
            seeds: self.worst.into_iter().map(named).collect(),
        })
    }
}

//! A player's games against the best that any run of the lab has made on the same seeds.

use std::{collections::HashMap, time::Duration};

use serde::{Serialize, Serializer};
use snakelab_bench::{Better, Detail, Lab, LabError, Metric, RunId, Seed};

use crate::{Played, SavedRun, Solo, stats::relative_score};

/// A run, and the index of one of its players.
type PlayerKey = (RunId, usize);

/// How far a player of a run is from the lab's best scores. It changes as the lab gains runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Regret {
    /// The run.
    pub run: RunId,
    /// The player's name.
    pub name: String,
    /// The same as `RUN/NAME`.
    #[serde(skip)]
    pub saved_name: String,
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

fn as_milliseconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_nanos() as f64 / 1e6)
}

/// Runs by their numbers, and for each seed the one of their players that has scored best there.
pub(crate) type BestPlayers = (HashMap<RunId, SavedRun>, HashMap<Seed, PlayerKey>);

/// The lab's best on the seeds of a run, but for one of its players and that player's copies.
pub(crate) fn best_but(lab: &Lab, run: &SavedRun, player: usize) -> Result<BestPlayers, LabError> {
    let origin =
        |run: &SavedRun, player| run.saved_player(player).saved.map(|it| (it.first_run, it.name));
    let own = origin(run, player);
    let BestScores { runs, by_seed } =
        BestScores::new(lab, &[run], |run, player| origin(run, player) != own)?;
    Ok((runs, by_seed.into_iter().map(|(seed, (_, by))| (seed, by)).collect()))
}

/// The best score on each seed of some boards, and who has made it.
struct BestScores {
    runs: HashMap<RunId, SavedRun>,
    by_seed: HashMap<Seed, (u32, PlayerKey)>,
}

impl Regret {
    /// How many seeds are listed.
    pub const SEEDS: usize = 5;

    /// The regret of each of these players of runs, unless it has no game. A player is measured
    /// against every run on the same boards, its own included.
    pub fn all(lab: &Lab, players: &[(&SavedRun, usize)]) -> Result<Vec<Option<Self>>, LabError> {
        let mut regrets = vec![None; players.len()];
        let mut pending = Vec::from_iter(0..players.len());
        while let Some(&first) = pending.first() {
            let is_alike =
                |index: &mut usize| players[*index].0.plan.contest == players[first].0.plan.contest;
            let alike: Vec<usize> = pending.extract_if(.., is_alike).collect();
            let mut runs: Vec<&SavedRun> = alike.iter().map(|&index| players[index].0).collect();
            runs.sort_by_key(|run| run.id);
            runs.dedup_by_key(|run| run.id);
            let best = BestScores::new(lab, &runs, |_, _| true)?;
            for run in runs {
                let of_run = best.regrets(lab, run)?;
                for &index in alike.iter().filter(|&&index| players[index].0.id == run.id) {
                    regrets[index].clone_from(&of_run[players[index].1]);
                }
            }
        }
        Ok(regrets)
    }
}

impl BestScores {
    /// The lab's best on the seeds of `wanted`, which are runs on the same boards, among the players that `count`.
    fn new(
        lab: &Lab,
        wanted: &[&SavedRun],
        counts: impl Fn(&SavedRun, usize) -> bool,
    ) -> Result<Self, LabError> {
        let contest = &wanted[0].plan.contest;
        let bounds = wanted.iter().map(|run| run.plan.seeds.bounds().into_inner());
        let (first, last) = bounds.fold((Seed::MAX, 0), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        let better = contest.better();
        let merit = |score: u32| better.oriented(score.into());
        let mut best = Self { runs: HashMap::new(), by_seed: HashMap::new() };
        for run in lab.runs::<Solo>(None)? {
            let run = run?;
            if run.plan.contest != *contest {
                continue;
            }
            let keys = (first, 0)..=(last, run.plan.players.len());
            let counted = Vec::from_iter((0..run.plan.players.len()).map(|it| counts(&run, it)));
            let read = lab.for_each_game_in(&run, keys, Detail::Outcome, |(seed, player), game| {
                if !counted[player] {
                    return Ok(());
                }
                let ours = (game.record.score, (run.id, player));
                let known = best.by_seed.entry(seed).or_insert(ours);
                if merit(ours.0) > merit(known.0) {
                    *known = ours;
                }
                Ok(())
            });
            LabError::passing_over(read)?;
            best.runs.insert(run.id, run);
        }
        Ok(best)
    }

    fn regrets(&self, lab: &Lab, run: &SavedRun) -> Result<Vec<Option<Regret>>, LabError> {
        let better = run.plan.contest.better();
        let mut sums = vec![Sums::default(); run.plan.players.len()];
        lab.for_each_game(run, Detail::Outcome, |(seed, player), game| {
            // A run that is still playing may have saved this game since the best were read.
            if let Some(&top) = self.by_seed.get(&seed) {
                sums[player].add(&game, top, run.plan.metric, better);
            }
            Ok::<_, LabError>(())
        })?;
        Ok(sums
            .into_iter()
            .enumerate()
            .map(|(player, it)| it.into_regret(run, player, self))
            .collect())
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
    best_by: PlayerKey,
}

impl Sums {
    fn add(
        &mut self,
        game: &Played,
        (best, best_by): (u32, PlayerKey),
        metric: Metric,
        better: Better,
    ) {
        let record = &game.record;
        let regret =
            better.oriented(metric.of(best, record.open) - metric.of(record.score, record.open));
        self.games += 1;
        self.relative += relative_score(record.score.into(), best.into());
        self.best_on += u64::from(regret <= 0.0);
        self.time += game.time;
        self.slowest = self.slowest.max((game.time, record.seed));

        let badness = (regret, -better.oriented(Metric::Share.of(record.score, record.open)));
        let place = self.worst.partition_point(|known| known.badness >= badness);
        if place < Regret::SEEDS {
            let (seed, score, end) = (record.seed, record.score, record.end.name());
            let game = SeedRegret { seed, score, end, best, by: String::new(), regret };
            self.worst.insert(place, Candidate { badness, game, best_by });
            self.worst.truncate(Regret::SEEDS);
        }
    }

    fn into_regret(self, own_run: &SavedRun, own: usize, best: &BestScores) -> Option<Regret> {
        let named = |Candidate { game, best_by: (run, player), .. }| SeedRegret {
            by: best.runs[&run].saved_player(player).name,
            ..game
        };
        (self.games > 0).then(|| Regret {
            run: own_run.id,
            name: own_run.plan.players[own].name.clone(),
            saved_name: own_run.saved_player(own).name,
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

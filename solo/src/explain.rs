//! Explains the games of a saved run on a pool of threads.

use std::{collections::HashMap, io};

use snakelab_bench::{Lab, LabError, Pool, RunError, RunId, SharedRun, Threads};
use snakelab_simulator::{Detail, Effort, Explanation, Pace, Seed};

use crate::{Played, SavedRun, Solo, regret::best_but};

/// How many explained games, with their replays, may wait for the caller.
const BACKLOG: usize = 64;

/// A game with all that can be said of it.
pub struct Explained {
    /// The game.
    pub game: Played,
    /// How it was lost.
    pub explanation: Explanation,
    /// Where its moves went, if it has food.
    pub pace: Option<Pace>,
    /// The same for the rival's game on its seed, if its player has a rival.
    pub rival: Option<Pace>,
}

/// The games beside which those of one player are set.
pub struct Rival {
    /// The index of that player in its run.
    pub of: usize,
    runs: HashMap<RunId, SharedRun<Solo>>,
    /// The rival on each seed, or else on all.
    by_seed: HashMap<Seed, (RunId, usize)>,
    only: Option<(RunId, usize)>,
}

impl Rival {
    /// One player of a run on the same boards.
    pub fn named(lab: &Lab, of: usize, run: SavedRun, player: usize) -> Result<Self, LabError> {
        let (only, runs) = (Some((run.id, player)), [(run.id, SharedRun::new(lab, run)?)].into());
        Ok(Self { of, runs, by_seed: HashMap::new(), only })
    }

    /// On each seed, the other player that has scored best there in any run of the lab.
    pub fn best(lab: &Lab, run: &SavedRun, of: usize) -> Result<Self, LabError> {
        let (mut runs, by_seed) = best_but(lab, run, of)?;
        runs.retain(|id, _| by_seed.values().any(|(run, _)| run == id));
        let runs = runs.into_iter().map(|(id, run)| Ok((id, SharedRun::new(lab, run)?)));
        Ok(Self { of, runs: runs.collect::<Result<_, LabError>>()?, by_seed, only: None })
    }

    fn pace(&self, seed: Seed) -> Result<Option<Pace>, LabError> {
        let Some((run, player)) = self.by_seed.get(&seed).copied().or(self.only) else {
            return Ok(None);
        };
        Ok(self.runs[&run]
            .game((seed, player), Detail::Replay)?
            .and_then(|it| Pace::of(&it.record)))
    }
}

/// Explains the saved games of some players of a run, on all its seeds or on one. `on_game` gets
/// them by seed, and then in the order of `players`.
pub fn explain(
    lab: &Lab,
    run: &SavedRun,
    (players, rival): (&[usize], Option<Rival>),
    seed: Option<Seed>,
    threads: Threads,
    mut on_game: impl FnMut(&Explained) -> io::Result<()>,
) -> Result<(), RunError> {
    let players = players.to_vec();
    let seeds = lab.saved_seeds(run, seed)?.into_iter();
    let keys = seeds.flat_map(move |seed| players.clone().into_iter().map(move |it| (seed, it)));
    let games = SharedRun::new(lab, run.clone())?;
    let mut pool = Pool::start(threads, BACKLOG, keys, move |key @ (seed, player), _| {
        let Some(game) = games.game(key, Detail::Replay)? else { return Ok(None) };
        let rival = rival
            .as_ref()
            .filter(|it| it.of == player)
            .map(|it| it.pace(seed))
            .transpose()?
            .flatten();
        let (explanation, pace) =
            (Explanation::of(&game.record, Effort::default()), Pace::of(&game.record));
        Ok(explanation.map(|explanation| Explained { game, explanation, pace, rival }))
    })?;
    while let Some(explained) = pool.next()? {
        explained.map_or(Ok(()), |it| on_game(&it))?;
    }
    Ok(())
}

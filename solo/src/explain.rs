//! Explains the games of a saved run on a pool of threads.

use std::io;

use snakelab_bench::{Lab, Pool, RunError, SharedRun, Threads};
use snakelab_simulator::{Detail, Effort, Explanation, Seed};

use crate::{Played, SavedRun};

/// How many explained games, with their replays, may wait for the caller.
const BACKLOG: usize = 64;

/// Explains the saved games of some players of a run, on all its seeds or on one. `on_game` gets
/// them by seed, and then in the order of `players`.
pub fn explain(
    lab: &Lab,
    run: &SavedRun,
    players: &[usize],
    seed: Option<Seed>,
    threads: Threads,
    mut on_game: impl FnMut(&Played, &Explanation) -> io::Result<()>,
) -> Result<(), RunError> {
    let mut seeds = Vec::from_iter(seed);
    if seed.is_none() {
        lab.for_each_game(run, Detail::Outcome, |(seed, _), _| {
            seeds.extend((seeds.last() != Some(&seed)).then_some(seed));
            Ok::<_, RunError>(())
        })?;
    }
    let players = players.to_vec();
    let keys = seeds
        .into_iter()
        .flat_map(move |seed| players.clone().into_iter().map(move |it| (seed, it)));
    let games = SharedRun::new(lab, run.clone())?;
    let mut pool = Pool::start(threads, BACKLOG, keys, move |key, _| {
        let game = games.game(key, Detail::Replay)?;
        Ok(game.and_then(|it| Some((Explanation::of(&it.record, Effort::default())?, it))))
    })?;
    while let Some(explained) = pool.next()? {
        if let Some((explanation, game)) = explained {
            on_game(&game, &explanation)?;
        }
    }
    Ok(())
}

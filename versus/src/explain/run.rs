//! Explains the deaths of a saved run on a pool of threads.

use std::io;

use snakelab_bench::{Detail, Lab, Pool, RunError, Seed, SharedRun, Threads};

use super::Loss;
use crate::{Record, SavedRun};

/// How many explained games may wait for the caller.
const BACKLOG: usize = 64;

/// Explains the deaths of some players of a run, on all its seeds or on one. `on_game` gets every game in order.
pub fn explain_run(
    lab: &Lab,
    run: &SavedRun,
    players: &[usize],
    seed: Option<Seed>,
    threads: Threads,
    mut on_game: impl FnMut(&Record, &[Loss]) -> io::Result<()>,
) -> Result<(), RunError> {
    let per_seed = run.plan.games_per_seed() as usize;
    let keys = lab
        .saved_seeds(run, seed)?
        .into_iter()
        .flat_map(move |seed| (0..per_seed).map(move |it| (seed, it)));
    let (games, plan, players) =
        (SharedRun::new(lab, run.clone())?, run.plan.clone(), players.to_vec());
    let mut pool = Pool::start(threads, BACKLOG, keys, move |key, _| {
        Ok(games.game(key, Detail::Replay)?.map(|record| {
            let seats =
                (0..record.seats.len()).filter(|&it| players.contains(&record.seats[it].player));
            (Vec::from_iter(seats.filter_map(|seat| Loss::of(&plan, &record, seat))), record)
        }))
    })?;
    while let Some(explained) = pool.next()? {
        explained.map_or(Ok(()), |(losses, record)| on_game(&record, &losses))?;
    }
    Ok(())
}

//! Explains the games of a saved run on a pool of threads.

use std::io;

use snakelab_simulator::{Detail, Effort, Explanation, Record, Seed};

use super::{pool::Pool, side::SharedRun};
use crate::{Crew, Lab, RunError, SavedRun};

/// How many explained games, with their replays, may wait for the caller.
const BACKLOG: usize = 64;

impl Lab {
    /// Explains the saved games of some entries of a run, on all its seeds or on one. `on_game` gets
    /// each with its entry, by seed and then in the order of `entries`.
    pub fn explain(
        &self,
        run: &SavedRun,
        entries: &[usize],
        seed: Option<Seed>,
        crew: Crew,
        mut on_game: impl FnMut(usize, &Record, &Explanation) -> io::Result<()>,
    ) -> Result<(), RunError> {
        let seeds: Box<dyn Iterator<Item = Seed> + Send> = match seed {
            Some(seed) => Box::new([seed].into_iter()),
            None => {
                let last = self.last_seed_played(run)?;
                Box::new(run.plan.seeds().take_while(move |&seed| Some(seed) <= last))
            }
        };
        let entries = entries.to_vec();
        let keys =
            seeds.flat_map(move |seed| entries.clone().into_iter().map(move |it| (seed, it)));
        let games = SharedRun::new(self, run.clone())?;
        let mut pool = Pool::start(crew, BACKLOG, keys, move |key, _| {
            let game = games.game(key, Detail::Replay)?;
            Ok(game.and_then(|it| Some((Explanation::of(&it.record, Effort::default())?, it))))
        })?;
        while let Some(explained) = pool.next()? {
            if let Some((explanation, game)) = explained {
                on_game(game.entry, &game.record, &explanation)?;
            }
        }
        Ok(())
    }

    fn last_seed_played(&self, run: &SavedRun) -> Result<Option<Seed>, RunError> {
        let mut last = None;
        self.for_each_game(run, Detail::Outcome, |game| {
            last = Some(game.record.seed);
            Ok::<_, RunError>(())
        })?;
        Ok(last)
    }
}

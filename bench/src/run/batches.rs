//! How many games share one check of the bots' files, which takes milliseconds where those are thousands.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    time::{Duration, Instant},
};

/// A batch should take this many times as long as its check.
const PLAY_PER_CHECK: u32 = 200;
/// A kill loses the batches that are under way, and their records wait in memory.
const LONGEST_BATCH: Duration = Duration::from_secs(1);
const LARGEST_BATCH: usize = 256;

/// The times of the games and the checks so far.
#[derive(Default)]
pub(super) struct Pace {
    batch_size: AtomicUsize,
    /// The time and the number of the games.
    played: Mutex<(Duration, usize)>,
}

impl Pace {
    /// The games of the next batch. Near the end of a run it is smaller, so that no thread is left to
    /// finish a long one alone.
    pub fn batch_size(&self, games_left: u64) -> usize {
        let share =
            usize::try_from(games_left).unwrap_or(usize::MAX) / rayon::current_num_threads() / 2;
        self.batch_size.load(Ordering::Relaxed).min(share).clamp(1, LARGEST_BATCH)
    }

    /// Calls `check`, which follows some games that have been played since `began`.
    pub fn time<T>(&self, began: Instant, games: usize, check: impl FnOnce() -> T) -> T {
        let ended = Instant::now();
        let result = check();
        let wanted = (ended.elapsed() * PLAY_PER_CHECK).min(LONGEST_BATCH);
        let (time, count) = &mut *self.played.lock().unwrap_or_else(PoisonError::into_inner);
        (*time, *count) = (*time + (ended - began), *count + games);
        // The first games may be far quicker than the rest, as a built-in player's or copies are.
        let size = (wanted.div_duration_f64(*time) * *count as f64) as usize;
        self.batch_size.store(size.min(*count / 4), Ordering::Relaxed);
        result
    }
}

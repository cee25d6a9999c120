//! A pool of threads that does numbered jobs, and gives their results in order.

use std::{
    collections::BTreeMap,
    mem,
    num::NonZeroUsize,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, TryRecvError, sync_channel},
    },
    thread,
    time::Duration,
};

use rayon::{ThreadPoolBuilder, prelude::*};

use crate::RunError;

/// The caller polls for results, since waking it for each would cost more than a short game. Each
/// poll preempts a worker, so the interval grows while fewer than [`TARGET_RESULTS_PER_POLL`] come in one.
const POLL_INTERVALS: Range<Duration> = Duration::from_millis(1)..Duration::from_millis(16);
const TARGET_RESULTS_PER_POLL: u32 = 16;
/// How long running jobs get to end once they are cancelled.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(300);
/// Some players keep large arrays on the stack.
const STACK_BYTES: usize = 8 << 20;

/// The threads that play a run, and how they are stopped. None of it changes a result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threads {
    /// The number of threads; with none, there is one for each core.
    pub count: Option<NonZeroUsize>,
    /// Once this is set, as by a handler for Ctrl-C, play ends with [`RunError::Interrupted`].
    pub interrupt: Option<&'static AtomicBool>,
    /// Whether to keep a [`Subreaper`](snakelab_bots::Subreaper) while bots play. It would
    /// also kill what other threads start.
    pub kills_strays: bool,
}

impl Threads {
    /// Whether play is to end.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// The longest that a bot may now take to exit. Whoever interrupts a run does not wait for long.
    pub fn exit_time_limit(&self) -> Duration {
        if self.is_interrupted() { Duration::from_secs(2) } else { Duration::MAX }
    }
}

/// Jobs in progress. The first error cancels the rest, and so does dropping the pool.
pub struct Pool<T> {
    results: Option<Receiver<(u64, Result<T, RunError>)>>,
    /// Results that came before that of an earlier job, by their numbers.
    early: BTreeMap<u64, T>,
    next_number: u64,
    /// This channel disconnects when every thread is done.
    running: Receiver<()>,
    poll_interval: Duration,
    results_since_poll: u32,
    cancelled: Arc<AtomicBool>,
    threads: Threads,
    dispatcher: Option<thread::JoinHandle<()>>,
}

impl<T: Send + 'static> Pool<T> {
    /// Starts `work` on each job. Its flag is set once the job is cancelled. The threads wait
    /// while `backlog` results are unread.
    pub fn start<J: Send>(
        threads: Threads,
        backlog: usize,
        jobs: impl Iterator<Item = J> + Send + 'static,
        work: impl Fn(J, &AtomicBool) -> Result<T, RunError> + Send + Sync + 'static,
    ) -> Result<Self, RunError> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads.count.map_or(0, NonZeroUsize::get))
            .stack_size(STACK_BYTES)
            .build()?;
        let (sender, results) = sync_channel(backlog);
        let (is_running, running) = sync_channel(0);
        let cancelled = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&cancelled);
        let do_job = move |(number, job)| {
            if threads.is_interrupted() {
                return None;
            }
            let result = work(job, &flag);
            let has_succeeded = result.is_ok();
            (sender.send((number, result)).is_ok() && has_succeeded).then_some(())
        };
        let dispatcher = thread::Builder::new().spawn(move || {
            // The threads take jobs one by one in order, so that few results wait for an earlier one.
            pool.install(|| (0..).zip(jobs).par_bridge().try_for_each(do_job));
            drop(is_running);
        })?;
        Ok(Self {
            results: Some(results),
            early: BTreeMap::new(),
            next_number: 0,
            running,
            poll_interval: POLL_INTERVALS.start,
            results_since_poll: 0,
            cancelled,
            threads,
            dispatcher: Some(dispatcher),
        })
    }

    /// The result of the next job, or `None` after the last. An error does not wait for its turn.
    #[expect(clippy::should_implement_trait, reason = "an error ends the pool, unlike an item")]
    pub fn next(&mut self) -> Result<Option<T>, RunError> {
        loop {
            if let Some(result) = self.early.remove(&self.next_number) {
                self.next_number += 1;
                return Ok(Some(result));
            }
            let received =
                self.results.as_ref().map_or(Err(TryRecvError::Disconnected), Receiver::try_recv);
            match received {
                Ok((number, Ok(result))) => {
                    self.results_since_poll = self.results_since_poll.saturating_add(1);
                    self.early.insert(number, result);
                }
                _ if self.threads.is_interrupted() => return Err(RunError::Interrupted),
                Ok((_, Err(error))) => return Err(error),
                Err(TryRecvError::Empty) => self.sleep(),
                Err(TryRecvError::Disconnected) => {
                    if let Some(Err(panic)) = self.dispatcher.take().map(thread::JoinHandle::join) {
                        std::panic::resume_unwind(panic);
                    }
                    return Ok(None);
                }
            }
        }
    }

    fn sleep(&mut self) {
        let is_busy = mem::take(&mut self.results_since_poll) >= TARGET_RESULTS_PER_POLL;
        let interval = if is_busy { self.poll_interval / 2 } else { self.poll_interval * 2 };
        self.poll_interval = interval.clamp(POLL_INTERVALS.start, POLL_INTERVALS.end);
        let _ = self.running.recv_timeout(self.poll_interval);
    }
}

impl<T> Drop for Pool<T> {
    /// No thread is joined, since a strategy's game cannot be broken off and may be long.
    fn drop(&mut self) {
        self.results = None;
        self.cancelled.store(true, Ordering::Relaxed);
        let _ = self.running.recv_timeout(SHUTDOWN_TIMEOUT);
    }
}

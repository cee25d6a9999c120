//! Counts the time that a bot is charged for: that of snakelab's waiting, less what the machine has caused.

use std::{
    mem,
    time::{Duration, Instant},
};

use super::scheduling::Scheduling;

/// The longest single wait. Between waits snakelab checks whether the bot has exited or must stop.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(20);
const SHORTEST_WAIT: Duration = Duration::from_millis(1);
/// A wait that overruns by this much means that snakelab itself was not running, as after Ctrl-Z.
const SUSPENDED_AFTER: Duration = Duration::from_millis(100);
/// Reading the scheduler's figures costs more than a quick answer, so it is done only this often
/// within a limit. A long limit gets more samples, since a thread that ends takes its figures along.
const SAMPLES: u32 = 16;
const LONGEST_SAMPLE_INTERVAL: Duration = Duration::from_millis(100);

/// A countdown that stands still while snakelab is suspended.
pub struct Clock {
    /// The time that may be charged.
    pub limit: Duration,
    waited: Duration,
    last_tick: Instant,
    /// The latest wait, and the sum of those that have ended an earlier exchange. Only in these does
    /// a delay of snakelab's own thread hold up an answer.
    last_wait: Duration,
    final_waits: Duration,
    scheduling: Option<Scheduling>,
    /// What `waited` was at the last sample of `scheduling`.
    last_sample: Duration,
    /// The part of `waited` that a machine with free processors would not have needed.
    excused: Duration,
}

impl Clock {
    /// A clock that charges all waiting.
    pub fn start(limit: Duration) -> Self {
        let [waited, last_wait, final_waits, last_sample, excused] = [Duration::ZERO; _];
        Self {
            limit,
            waited,
            last_tick: Instant::now(),
            last_wait,
            final_waits,
            scheduling: None,
            last_sample,
            excused,
        }
    }

    /// A clock that also does not charge the time in which this thread, or `process` and its
    /// descendants, wait for a processor.
    pub fn for_player(limit: Duration, process: Option<u32>) -> Self {
        Self { scheduling: Some(Scheduling::new(process)), ..Self::start(limit) }
    }

    /// Begins another exchange, without charging the time since the last tick.
    pub fn resume(&mut self) {
        self.final_waits += mem::take(&mut self.last_wait);
        self.last_tick = Instant::now();
    }

    /// Charges the time since the last tick, and gives the time that is left.
    pub fn tick(&mut self) -> Duration {
        let now = Instant::now();
        let elapsed = now - self.last_tick;
        if elapsed < POLL_INTERVAL + SUSPENDED_AFTER {
            self.waited += elapsed;
            self.last_wait = elapsed;
        }
        self.last_tick = now;
        let is_due = self.waited >= self.last_sample + self.sample_interval();
        if (is_due || self.charged() >= self.limit)
            && let Some(scheduling) = &mut self.scheduling
        {
            self.excused = scheduling.excused(self.waited, self.final_waits + self.last_wait);
            self.last_sample = self.waited;
        }
        self.limit.saturating_sub(self.charged())
    }

    /// The time that was charged up to the last tick.
    pub fn charged(&self) -> Duration {
        self.waited.saturating_sub(self.excused)
    }

    /// How long the next wait may be, unless the time is up.
    pub fn next_wait(&mut self) -> Option<Duration> {
        let left = Some(self.tick()).filter(|left| !left.is_zero())?;
        Some(left.min(self.sample_interval()).clamp(SHORTEST_WAIT, POLL_INTERVAL))
    }

    fn sample_interval(&self) -> Duration {
        (self.limit / SAMPLES).min(LONGEST_SAMPLE_INTERVAL)
    }
}

//! The processes of bots between their games, and after their last.

use std::{
    collections::HashMap,
    mem,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use snakelab_common::names::excerpt;

use super::{
    Bot, Data,
    process::{Answer, NotReady, Process},
};

/// A bot that does not exit by itself gets this long to exit, so that it does not slow every game.
const SHORT_EXIT_TIME: Duration = Duration::from_millis(50);

/// A bot that thinks on between its games is never idle, and would hold each up for this long.
const MAX_WAIT_FOR_DATA: Duration = Duration::from_millis(500);

/// Holds the processes of bots that have [`Bot::reuse`] set, from one game to the next, and ends
/// those of all bots. Threads can share it, and each bot then has at most as many processes as there
/// are threads.
///
/// Dropping it does as [`Self::close`].
#[derive(Default)]
pub struct BotPool(Mutex<State>);

#[derive(Default)]
struct State {
    idle: Vec<(Bot, Process)>,
    /// The processes whose threads were stopped before they had exited.
    exiting: Vec<(Bot, Process)>,
    /// How the processes of each command have ended so far.
    endings: HashMap<String, Endings>,
    is_closed: bool,
    has_warned: bool,
}

#[derive(Default)]
struct Endings {
    has_exited: bool,
    was_killed: bool,
    kills_in_a_row: u32,
}

impl Endings {
    /// A bot that has exited before is allowed one slip.
    fn is_hopeless(&self) -> bool {
        self.kills_in_a_row > u32::from(self.has_exited)
    }
}

impl BotPool {
    /// The most processes that wait at once. Each holds four of snakelab's file descriptors.
    pub const MAX_IDLE: usize = 100;

    /// Ends the processes that wait, and from now on each that finishes a game. Those that wait get
    /// their time to exit, but no more than `limit`.
    pub fn close(&self, limit: Duration) {
        let mut left = {
            let State { idle, exiting, is_closed, .. } = &mut *self.state();
            *is_closed = true;
            Vec::from_iter(idle.drain(..).chain(exiting.drain(..)))
        };
        for (_, process) in &mut left {
            process.close_input();
        }
        for (mut bot, process) in left {
            bot.exit_time = bot.exit_time.min(limit);
            self.retire(&bot, process, &AtomicBool::new(false));
        }
    }

    /// A process of `bot` that is done with its last game and has read `start`, if there is one.
    /// `line` reads what it has written since.
    pub fn take(
        &self,
        bot: &Bot,
        start: &[u8],
        line: impl Answer,
        stop: &AtomicBool,
    ) -> Option<Process> {
        let (_, mut process) = self.state().idle.extract_if(.., |it| it.0 == *bot).next()?;
        let Err(cause) = process.await_next_game(start, line, self.exit_time(bot), stop) else {
            return Some(process);
        };
        if !stop.load(Ordering::Relaxed) {
            self.warn_once(bot, &cause);
        }
        self.retire(bot, process, stop);
        None
    }

    /// Keeps a process whose game has ended, or else lets it exit. This gives the figures of that game.
    pub fn put(&self, bot: &Bot, mut process: Process, stop: &AtomicBool) -> Data {
        let data = process.await_data(self.exit_time(bot).min(MAX_WAIT_FOR_DATA), stop);
        let mut state = self.state();
        if state.is_closed || state.idle.len() == Self::MAX_IDLE {
            drop(state);
            self.retire(bot, process, stop);
        } else {
            state.idle.push((bot.clone(), process));
        }
        data
    }

    /// Gives a process its time to exit, and kills what is left of it. Once `stop` is set, that is
    /// left to [`Self::close`]. This gives the figures that it has written.
    pub fn retire(&self, bot: &Bot, mut process: Process, stop: &AtomicBool) -> Data {
        let has_exited = process.finish(self.exit_time(bot), stop);
        if !has_exited && stop.load(Ordering::Relaxed) {
            let data = process.take_data();
            self.state().exiting.push((bot.clone(), process));
            return data;
        }
        process.kill();
        let mut state = self.state();
        let endings = state.endings.entry(bot.command.clone()).or_default();
        endings.has_exited |= has_exited;
        endings.kills_in_a_row = if has_exited { 0 } else { endings.kills_in_a_row + 1 };
        let is_news = !has_exited && !mem::replace(&mut endings.was_killed, true);
        drop(state);
        if is_news && !bot.exit_time.is_zero() {
            log::warn!(
                "`{}` did not exit within {:?} of the end of its input, and was killed. A bot that does not \
                 exit gets only {SHORT_EXIT_TIME:?} after later games; if it needs longer, raise --exit-time",
                excerpt(&bot.command),
                bot.exit_time
            );
        }
        process.take_data()
    }

    fn exit_time(&self, bot: &Bot) -> Duration {
        if self.state().endings.get(&bot.command).is_some_and(Endings::is_hopeless) {
            bot.exit_time.min(SHORT_EXIT_TIME)
        } else {
            bot.exit_time
        }
    }

    fn warn_once(&self, bot: &Bot, cause: &NotReady) {
        if !mem::replace(&mut self.state().has_warned, true) {
            log::warn!(
                "`{}` {cause} after a game, so it is started again. With --reuse, a bot reads the \
                 line `end END SCORE` and then the next game",
                excerpt(&bot.command)
            );
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for BotPool {
    fn drop(&mut self) {
        self.close(Duration::MAX);
    }
}

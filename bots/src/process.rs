//! A running bot: its lines, its time and its end.

use std::{
    io, mem,
    process::Stdio,
    sync::{
        Once,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use snakelab_common::names::excerpt;

use super::{
    Bot, Data,
    clock::{Clock, POLL_INTERVAL},
    failure::Failure,
    logs::Logs,
    os::{self, ProcessTree},
    pipes::{Pipes, Stream},
    scheduling,
};

/// How long a bot that has closed its output may take to exit, and its pipes to drain after it has.
pub(super) const GRACE_PERIOD: Duration = Duration::from_millis(200);
/// How soon a bot exits whose first output is the message of its failure.
const EXIT_AFTER_ERROR: Duration = Duration::from_millis(200);
/// How often snakelab checks for what no pipe signals: that a bot has exited, or read its input.
const CHECK_INTERVAL: Duration = Duration::from_micros(100);
/// A bot gets at least this long to be ready for another game, even where its time to exit is less.
const MIN_TIME_BETWEEN_GAMES: Duration = Duration::from_secs(1);

/// Beyond this much output after its game, SIGPIPE ends a bot that would write moves for ever.
const MAX_LAST_OUTPUT: usize = 64 << 10;

/// Why a process cannot play another game.
#[derive(Debug, thiserror::Error)]
pub(super) enum NotReady {
    #[error("exited")]
    Exited,
    #[error("wrote more than notes")]
    StrayOutput,
    #[error("did not go on reading")]
    Timeout,
}

/// A bot's answer as far as it has arrived.
pub trait Answer {
    /// Takes `bytes` up to the end of an answer, and says whether it came to that end. The error is
    /// a complaint about the bot.
    fn read(&mut self, bytes: &mut &[u8]) -> Result<bool, String>;

    /// Whether it has a move yet.
    fn has_moves(&self) -> bool;

    /// Whether nothing has begun, not even a note.
    fn is_blank(&self) -> bool;
}

/// A bot that talks in lines. Dropping this kills it.
pub struct Process {
    tree: ProcessTree,
    pipes: Pipes,
    logs: Logs,
    /// What the bot has written, of which the first `parsed` bytes are done with.
    output: Vec<u8>,
    parsed: usize,
    clock: Clock,
    /// The time on top of the limit that the first line of the process may take.
    start_time: Duration,
    input_closed_at: Option<Instant>,
    has_ended_a_game: bool,
    has_written_data: bool,
}

impl Process {
    /// Starts a bot.
    pub fn start(bot: &Bot) -> io::Result<Self> {
        let mut command = bot.shell_command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut tree = ProcessTree::spawn(command)?;
        let child = &mut tree.child;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self {
            tree,
            pipes: Pipes::open(stdin, stdout, stderr)?,
            logs: Logs::default(),
            output: Vec::new(),
            parsed: 0,
            clock: Clock::start(Duration::ZERO),
            start_time: bot.start_time,
            input_closed_at: None,
            has_ended_a_game: false,
            has_written_data: false,
        })
    }

    /// Gives the bot the time and the logs of a new game.
    pub fn begin_game(&mut self, bot: &Bot, logs: Logs) {
        let limit = bot.time_limit.saturating_add(self.start_time);
        self.clock = Clock::for_player(limit, Some(self.tree.child.id()));
        if !self.take_data().is_empty() {
            static WARNING: Once = Once::new();
            self.has_written_data = true;
            WARNING.call_once(|| {
                log::warn!(
                    "`{}` wrote [DATA] too long after its game, so that is lost. With --reuse, write \
                     it after every game, and before any wait",
                    excerpt(&bot.command)
                );
            });
        }
        self.logs = logs;
    }

    /// The figures that it has written in this game.
    pub fn take_data(&mut self) -> Data {
        self.logs.data.end_line();
        self.logs.data.take()
    }

    /// Like [`Self::take_data`], for a process that has been told the end of its game and lives on.
    /// This waits until it has read that and is idle, which a bot without figures is spared.
    pub fn await_data(&mut self, limit: Duration, stop: &AtomicBool) -> Data {
        let (mut clock, mut idle_looks) = (Clock::start(limit), 0);
        // One look could miss the work that a process is handing to another.
        while (self.has_written_data || !self.has_ended_a_game)
            && idle_looks < 2
            && self.output.len() < MAX_LAST_OUTPUT
            && self.tree.status().is_none()
            && !clock.tick().is_zero()
            && !stop.load(Ordering::Relaxed)
        {
            let is_idle = self.pipes.unread_input().is_none_or(|unread| unread == 0)
                && !scheduling::is_busy(self.tree.child.id());
            let has_written = self.receive(if is_idle { Duration::ZERO } else { CHECK_INTERVAL });
            idle_looks = if is_idle && !has_written { idle_looks + 1 } else { 0 };
        }
        let data = self.take_data();
        self.has_written_data |= !data.is_empty();
        self.has_ended_a_game = true;
        data
    }

    /// Sends text without waiting, even to a bot that does not read.
    pub fn send(&mut self, text: &str) {
        self.send_after(text, 0);
    }

    /// Sends text of which the bot has had the first `received` bytes.
    pub fn send_after(&mut self, text: &str, received: usize) {
        self.logs.add_input(text.as_bytes());
        self.pipes.send(&text.as_bytes()[received..]);
    }

    /// Reads the next line that has moves. The last line needs no line end. Setting `stop`
    /// ends the wait as a timeout would.
    pub fn next_line(&mut self, line: &mut impl Answer, stop: &AtomicBool) -> Result<(), Failure> {
        self.clock.resume();
        while !self.parse(line).map_err(Failure::Protocol)? {
            if !self.pipes.is_open(Stream::Output) {
                if !line.has_moves() {
                    return Err(self.early_exit(stop));
                }
                break;
            }
            let Some(wait) = self.clock.next_wait().filter(|_| !stop.load(Ordering::Relaxed))
            else {
                return Err(Failure::Timeout { has_partial_line: line.has_moves() });
            };
            self.receive(wait);
            if self.output.is_empty() && self.tree.status().is_some() {
                // The bot has exited, and a child that it left behind may hold its output open.
                self.kill();
                self.pipes.close_output();
            }
        }
        self.clock.tick();
        self.clock.limit -= mem::take(&mut self.start_time).saturating_sub(self.clock.charged());
        Ok(())
    }

    /// Sends `start`, the start of the next game's first line, and waits until the bot has read it.
    /// The bot reads that only after all of the last game, so what it has written by then belongs
    /// to the last game.
    pub(crate) fn await_next_game(
        &mut self,
        start: &[u8],
        mut line: impl Answer,
        exit_time: Duration,
        stop: &AtomicBool,
    ) -> Result<(), NotReady> {
        let mut clock = Clock::start(exit_time.max(MIN_TIME_BETWEEN_GAMES));
        for bytes in [&[], start] {
            self.pipes.send(bytes);
            loop {
                let has_read_all = self.pipes.unread_input().is_none_or(|unread| unread == 0);
                self.receive(if has_read_all { Duration::ZERO } else { CHECK_INTERVAL });
                if self.parse(&mut line).is_err() || line.has_moves() {
                    return Err(NotReady::StrayOutput);
                } else if !self.pipes.is_open(Stream::Output) || self.tree.status().is_some() {
                    return Err(NotReady::Exited);
                } else if has_read_all && self.output.is_empty() {
                    break;
                } else if clock.tick().is_zero() || stop.load(Ordering::Relaxed) {
                    return Err(NotReady::Timeout);
                }
            }
        }
        if line.is_blank() { Ok(()) } else { Err(NotReady::StrayOutput) }
    }

    /// Tells the bot that no game follows. Its time to exit runs from the first call, which this gives.
    pub fn close_input(&mut self) -> Instant {
        self.pipes.close_input();
        *self.input_closed_at.get_or_insert_with(Instant::now)
    }

    /// Closes the bot's input, and says whether it exits within `limit` of that and before `stop` is set.
    pub fn finish(&mut self, limit: Duration, stop: &AtomicBool) -> bool {
        let waited = self.close_input().elapsed();
        self.await_exit(limit.saturating_sub(waited), stop);
        self.tree.status().is_some()
    }

    /// Kills a bot that has failed, and gives the failure with the end of its standard error.
    pub fn fail(
        &mut self,
        mut failure: Failure,
        moves: u32,
        stop: &AtomicBool,
    ) -> (Failure, String) {
        if let (Failure::Protocol(complaint), 0) = (&failure, moves) {
            self.await_exit(EXIT_AFTER_ERROR, stop);
            // A status from 128 is that of a signal, such as the SIGPIPE that ends a flood.
            if let Some(status) = self.tree.status().filter(|it| matches!(it.code(), Some(1..128)))
            {
                failure = Failure::ErrorOutput(status, complaint.clone());
            }
        }
        self.pipes.close_output();
        self.kill();
        (failure, self.logs.quoted())
    }

    /// Waits for the bot's pipes, and says whether anything has happened on them.
    fn receive(&mut self, wait: Duration) -> bool {
        self.output.drain(..mem::take(&mut self.parsed));
        self.pipes.receive(wait, |stream, bytes| match stream {
            Stream::Output => self.output.extend(bytes),
            Stream::Error => self.logs.add_stderr(bytes),
        })
    }

    fn parse(&mut self, line: &mut impl Answer) -> Result<bool, String> {
        let mut unparsed = &self.output[self.parsed..];
        let outcome = line.read(&mut unparsed);
        self.parsed = self.output.len() - unparsed.len();
        outcome
    }

    fn await_exit(&mut self, limit: Duration, stop: &AtomicBool) {
        let mut clock = Clock::for_player(limit, Some(self.tree.child.id()));
        while self.tree.status().is_none()
            && !clock.tick().is_zero()
            && !stop.load(Ordering::Relaxed)
        {
            if self.output.len() >= MAX_LAST_OUTPUT {
                self.pipes.close_output();
            }
            self.receive((clock.charged() / 8).clamp(CHECK_INTERVAL, POLL_INTERVAL));
        }
    }

    /// Kills all of the bot's processes, and reads what they have left in the pipes.
    pub fn kill(&mut self) {
        /// A pipe holds less than this. Any more comes from a process that has left the group.
        const MAX_LEFT_BYTES: usize = 2 << 20;
        self.tree.kill();
        let mut clock = Clock::start(GRACE_PERIOD);
        while [Stream::Output, Stream::Error].into_iter().any(|stream| self.pipes.is_open(stream))
            && self.receive(POLL_INTERVAL)
            && self.output.len() < MAX_LEFT_BYTES
            && !clock.tick().is_zero()
        {}
    }

    fn early_exit(&mut self, stop: &AtomicBool) -> Failure {
        self.await_exit(GRACE_PERIOD, stop);
        let status = self.tree.status();
        if status.is_some_and(os::was_killed) {
            // A shutdown or a job scheduler signals every process, and snakelab's turn may come later.
            thread::sleep(GRACE_PERIOD);
        }
        Failure::Exit(status)
    }
}

//! Programs in any language as players. The protocol is in `docs/bots.md`.

mod clock;
pub(crate) mod command;
mod failure;
mod line;
mod logs;
mod notes;
mod os;
mod pipes;
mod process;
mod reuse;
mod scheduling;
mod server;

use std::{
    path::PathBuf,
    process::Command,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use snakelab_strategies::grid::{Direction, Large, Size};

use crate::{Board, Detail, Game, PlayError, Record, names::excerpt};
pub use clock::Clock;
use failure::Failure;
use logs::Logs;
use notes::Notes;
pub use os::Orphanage;
use process::Process;
pub use reuse::BotPool;
pub use server::{BotServer, ServerExit};

/// A program that plays through the line protocol.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bot {
    /// A command for the system's shell.
    pub command: String,
    /// The longest that the lab waits for it in one game, in all.
    pub time_limit: Duration,
    /// Where it runs, if not in the working folder.
    pub folder: Option<PathBuf>,
    /// How long the first line of moves of a new process may take before the time limit runs.
    pub start_time: Duration,
    /// How long a process may take to exit once its input is closed.
    pub exit_time: Duration,
    /// Whether it is told the end of each game, so that a [`BotPool`] can give its process the next.
    /// Otherwise it is started once for each game.
    pub reuse: bool,
    /// A folder that gets its standard error of each game, as `SEED.txt`.
    pub logs: Option<PathBuf>,
    /// Whether it plays a single game for a person. Its standard error is then copied to that of this
    /// process, and a command that the shell cannot run is an error instead of a crash.
    pub is_attended: bool,
    /// A file that gets all that it is sent in a game. Each game replaces that file.
    pub input_file: Option<PathBuf>,
}

impl Bot {
    /// The time limit where none is given.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
    /// A time limit that is never reached.
    pub const NO_TIME_LIMIT: Duration = Duration::from_millis(u64::MAX);
    /// The time to exit where none is given.
    pub const DEFAULT_EXIT_TIME: Duration = Duration::from_secs(5);
    /// The most moves in one line.
    pub const MAX_LINE: usize = 16 << 20;
    /// How much of a game's standard error is logged before its middle is cut out.
    pub const MAX_LOG_BYTES: u64 = 4 << 20;

    /// A bot with the default times, which is started for each game and keeps no logs.
    pub fn new(command: &str) -> Self {
        Self {
            command: command.to_owned(),
            time_limit: Self::DEFAULT_TIME_LIMIT,
            folder: None,
            start_time: Duration::ZERO,
            exit_time: Self::DEFAULT_EXIT_TIME,
            reuse: false,
            logs: None,
            is_attended: false,
            input_file: None,
        }
    }

    fn shell_command(&self) -> Command {
        let mut command = os::shell(&self.command);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Plays one game and gives its wall time, unless `stop` is set before it ends. A failure that
    /// may be the machine's doing gets the game played once more, and the second result stands.
    pub(crate) fn play(
        &self,
        board: &Board,
        detail: Detail,
        pool: &BotPool,
        stop: &AtomicBool,
    ) -> Result<(Record, Duration), PlayError> {
        let attempt = || {
            let start = Instant::now();
            let (record, failure) = self.play_once(board, detail, pool, stop)?;
            Ok((record, failure, start.elapsed()))
        };
        let (record, failure, time) = attempt()?;
        let Some(failure) = failure.filter(|it| it.was_killed() || record.moves == 0) else {
            return Ok((record, time));
        };
        let complaint = failure.complaint(self, record.moves);
        if self.is_attended && failure.is_exec_failure() {
            return Err(PlayError::BadCommand(complaint));
        }
        if self.is_attended || failure.was_killed() {
            let command = excerpt(&self.command);
            log::warn!("`{command}` {complaint}, so seed {} is played once more", board.seed);
        }
        attempt().map(|(record, _, time)| (record, time))
    }

    fn play_once(
        &self,
        board: &Board,
        detail: Detail,
        pool: &BotPool,
        stop: &AtomicBool,
    ) -> Result<(Record, Option<Failure>), PlayError> {
        let mut game = Game::<Large>::new(board, detail);
        if let Some(end) = game.end() {
            return Ok((game.into_record(end), None));
        }
        let (mut process, is_reused) = self.begin_game(&game, pool, stop)?;
        let mut notes = Notes::new(detail == Detail::Replay);
        let (mut record, failure) = loop {
            notes.moves = game.position().moves();
            let reply = match process.next_line(&mut notes, stop) {
                Ok(moves) => play_line(&mut game, moves)?,
                Err(_) if stop.load(Ordering::Relaxed) => {
                    // The process may have something to save of its earlier games.
                    if is_reused {
                        pool.retire(self, process, stop);
                    }
                    return Err(PlayError::Stopped);
                }
                Err(failure) => {
                    let (failure, stderr) = process.fail(failure, notes.moves, stop);
                    let mut complaint = failure.complaint(self, notes.moves);
                    if !stderr.is_empty() && !self.is_attended {
                        complaint += &format!(". Its standard error ends:{stderr}");
                    }
                    break (game.forfeit(failure.end(), &complaint), Some(failure));
                }
            };
            if let Some(end) = game.end() {
                let record = game.into_record(end);
                self.end_game(process, &record, pool, stop);
                break (record, None);
            }
            process.send(&reply);
        };
        if let Some(replay) = &mut record.replay {
            replay.notes = notes.finish();
        }
        Ok((record, failure))
    }

    /// A process that has been sent the game's first message, and whether it has played before.
    fn begin_game(
        &self,
        game: &Game<'_, Large>,
        pool: &BotPool,
        stop: &AtomicBool,
    ) -> Result<(Process, bool), PlayError> {
        let message = first_message(game);
        let first_byte = &message.as_bytes()[..1];
        let (mut process, received) = match pool.take(self, first_byte, stop) {
            Some(process) => (process, first_byte.len()),
            None => (Process::start(self).map_err(PlayError::Start)?, 0),
        };
        process.begin_game(self, Logs::open(self, game.board().seed)?);
        process.send_after(&message, received);
        Ok((process, received > 0))
    }

    fn end_game(&self, mut process: Process, record: &Record, pool: &BotPool, stop: &AtomicBool) {
        if self.reuse {
            process.send(&format!("end {} {}\n", record.end.name(), record.score));
            pool.put(self, process, stop);
        } else {
            pool.retire(self, process, stop);
        }
    }
}

/// Plays a line of moves, and gives the lab's reply: the foods that have been added.
fn play_line(game: &mut Game<'_, Large>, moves: Vec<Direction>) -> Result<String, PlayError> {
    let mut foods = Vec::new();
    for step in moves {
        game.reserve_move()?;
        foods.extend(game.play(step).map(|food| format!(" {} {}", food.x(), food.y())));
    }
    Ok(format!("{}{}\n", foods.len(), foods.concat()))
}

/// The first message of a game: its settings, and then the board.
fn first_message(game: &Game<'_, Large>) -> String {
    let board = game.board();
    let Board { rules, layout, limit, .. } = board;
    let limit = limit.unwrap_or(0);
    let refill = u8::from(board.refill && rules.has_food());
    let fields = board.options.fields().into_iter();
    let options: String = fields.map(|(name, value)| format!(" {name}={value}")).collect();
    let Size { width, height } = layout.size;
    format!("{rules} {width} {height} {limit} {refill}{options}\n{:#}", game.position())
}

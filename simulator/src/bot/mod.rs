//! Programs in any language as players. The protocol is in `docs/bots.md`.

mod blame;
mod clock;
pub(crate) mod command;
mod line;
mod logs;
mod notes;
mod os;
mod pipes;
mod process;
mod reuse;
mod server;

use std::{
    path::PathBuf,
    process::Command,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use snakelab_strategies::grid::{Direction, Large, Size};

use crate::{Board, Detail, Game, PlayError, Record};
use logs::Logs;
use notes::Notes;
pub use os::Orphanage;
use process::Process;
pub use reuse::BotPool;
pub use server::BotServer;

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
    /// Whether its standard error is copied to that of this process.
    pub shows_stderr: bool,
    /// A file that gets all that it is sent in a game. Each game replaces that file.
    pub input_file: Option<PathBuf>,
}

impl Bot {
    /// The time limit where none is given.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
    /// A time limit that is never reached.
    pub const NO_TIME_LIMIT: Duration = Duration::from_millis(u64::MAX);
    /// The time to exit where none is given.
    pub const DEFAULT_EXIT_TIME: Duration = Duration::from_millis(200);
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
            shows_stderr: false,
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

    /// Plays one game, unless `stop` is set before it ends.
    pub(crate) fn play(
        &self,
        board: &Board,
        detail: Detail,
        pool: &BotPool,
        stop: &AtomicBool,
    ) -> Result<Record, PlayError> {
        let mut game = Game::<Large>::new(board, detail);
        if let Some(end) = game.end() {
            return Ok(game.into_record(end));
        }
        let mut process = self.begin_game(&game, pool, stop)?;
        let mut notes = Notes::new(detail == Detail::Replay);
        let mut record = loop {
            notes.moves = game.position().moves();
            let reply = match process.next_line(&mut notes, stop) {
                Ok(moves) => play_line(&mut game, moves)?,
                Err(failure) => {
                    let context = process.into_failure_context(self, failure, notes.moves);
                    if stop.load(Ordering::Relaxed) {
                        return Err(PlayError::Stopped);
                    }
                    let (end, complaint) = context.blame()?;
                    break game.forfeit(end, &complaint);
                }
            };
            if let Some(end) = game.end() {
                let record = game.into_record(end);
                self.end_game(process, &record, pool, stop);
                break record;
            }
            process.send(&reply);
        };
        if let Some(replay) = &mut record.replay {
            replay.notes = notes.finish();
        }
        Ok(record)
    }

    /// A process that has been sent the game's first message.
    fn begin_game(
        &self,
        game: &Game<'_, Large>,
        pool: &BotPool,
        stop: &AtomicBool,
    ) -> Result<Process, PlayError> {
        let message = first_message(game);
        let first_byte = &message.as_bytes()[..1];
        let (mut process, received) = match pool.take(self, first_byte, stop) {
            Some(process) => (process, first_byte.len()),
            None => (Process::start(self).map_err(PlayError::Start)?, 0),
        };
        process.begin_game(self, Logs::open(self, game.board().seed)?);
        process.send_after(&message, received);
        Ok(process)
    }

    fn end_game(&self, mut process: Process, record: &Record, pool: &BotPool, stop: &AtomicBool) {
        if self.reuse {
            process.send(&format!("end {} {}\n", record.end.name(), record.score));
            pool.put(self, process, stop);
        } else {
            process.finish(stop);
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

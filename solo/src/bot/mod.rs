//! Programs in any language as players. The protocol is in `docs/reference/bots.md`.

mod line;
mod notes;

use std::{
    io,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use snakelab_bench::Said;
use snakelab_bots::{Bot, BotPool, Data, Failure, Logs, Process};
use snakelab_simulator::{
    Board, Detail, End, Game, PlayError, Record,
    names::{excerpt, printable},
    strategies::grid::{Direction, Large, Size},
};

use line::Line;
pub use notes::Notes;

/// Why a bot's game has no result. None of these is a loss for the bot.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BotError {
    #[error("its command cannot be run: it {0}")]
    BadCommand(String),
    #[error("the system cannot start it: {0}. Lower --threads, or raise the limits of `ulimit`")]
    Start(io::Error),
    #[error("it was stopped")]
    Stopped,
    #[error("{0}")]
    Log(io::Error),
    #[error(transparent)]
    Play(#[from] PlayError),
}

/// A bot with what it needs for a game.
pub(crate) struct LineBot<'a> {
    pub bot: &'a Bot,
    pub pool: &'a BotPool,
    pub stop: &'a AtomicBool,
}

impl LineBot<'_> {
    /// Plays one game and gives its wall time and the bot's figures, unless `stop` is set before it ends. A failure that
    /// may be the machine's doing gets the game played once more, and the second result stands.
    pub(crate) fn play(
        &self,
        board: &Board,
        detail: Detail,
    ) -> Result<(Record, Duration, Data), BotError> {
        let bot = self.bot;
        let attempt = || {
            let start = Instant::now();
            let (record, data, failure) = self.play_once(board, detail)?;
            Ok(((record, start.elapsed(), data), failure))
        };
        let (played, failure) = attempt()?;
        let moves = played.0.moves;
        let Some(failure) = failure.filter(|it| it.was_killed() || moves == 0) else {
            return Ok(played);
        };
        let complaint = failure.complaint(bot, moves);
        if bot.is_attended && failure.is_exec_failure() {
            return Err(BotError::BadCommand(complaint));
        }
        if bot.is_attended || failure.was_killed() {
            let command = excerpt(&bot.command);
            log::warn!("`{command}` {complaint}, so seed {} is played once more", board.seed);
        }
        attempt().map(|(played, _)| played)
    }

    /// Its first move on a board, with its notes. The game then ends as if at its limit.
    pub(crate) fn ask(&self, board: &Board) -> Result<Said, BotError> {
        let game = Game::<Large>::new(board, Detail::Outcome);
        let (mut process, _) = self.begin_game(&game)?;
        let (mut line, mut said) = (Line::new(Notes::new(true)), Said::default());
        match process.next_line(&mut line, self.stop) {
            Ok(()) => {
                said.played = line.take_moves().first().copied();
                self.end_game(process, &game.into_record(End::Limit));
            }
            Err(failure) => {
                let (failure, stderr) = process.fail(failure, 0, self.stop);
                let complaint = failure.complaint(self.bot, 0) + &stderr;
                if failure.is_exec_failure() {
                    return Err(BotError::BadCommand(complaint));
                }
                said.remarks.push(format!("It {complaint}"));
            }
        }
        let notes = line.notes.finish(str::trim).into_iter();
        said.remarks.extend(notes.map(|note| format!("# {}", printable(&note.text))));
        Ok(said)
    }

    fn play_once(
        &self,
        board: &Board,
        detail: Detail,
    ) -> Result<(Record, Data, Option<Failure>), BotError> {
        let Self { bot, pool, stop } = *self;
        let mut game = Game::<Large>::new(board, detail);
        if let Some(end) = game.end() {
            return Ok((game.into_record(end), Data::new(), None));
        }
        let (mut process, is_reused) = self.begin_game(&game)?;
        let mut line = Line::new(Notes::new(detail == Detail::Replay));
        let (mut record, data, failure) = loop {
            let moves = game.position().moves();
            line.notes.moves = moves;
            let reply = match process.next_line(&mut line, stop) {
                Ok(()) => play_line(&mut game, line.take_moves())?,
                Err(_) if stop.load(Ordering::Relaxed) => {
                    // The process may have something to save of its earlier games.
                    if is_reused {
                        pool.retire(bot, process, stop);
                    }
                    return Err(BotError::Stopped);
                }
                Err(failure) => {
                    let (failure, stderr) = process.fail(failure, moves, stop);
                    let mut complaint = failure.complaint(bot, moves);
                    if !stderr.is_empty() && !bot.is_attended {
                        complaint += &format!(". Its standard error ends:{stderr}");
                    }
                    break (
                        game.forfeit(end_by(&failure), &complaint),
                        process.take_data(),
                        Some(failure),
                    );
                }
            };
            if let Some(end) = game.end() {
                let record = game.into_record(end);
                let data = self.end_game(process, &record);
                break (record, data, None);
            }
            process.send(&reply);
        };
        if let Some(replay) = &mut record.replay {
            replay.notes = line.notes.finish(str::trim);
        }
        Ok((record, data, failure))
    }

    /// A process that has been sent the game's first message, and whether it has played before.
    fn begin_game(&self, game: &Game<'_, Large>) -> Result<(Process, bool), BotError> {
        let Self { bot, pool, stop } = *self;
        let message = first_message(game);
        let first_byte = &message.as_bytes()[..1];
        let (mut process, received) = match pool.take(bot, first_byte, Line::default(), stop) {
            Some(process) => (process, first_byte.len()),
            None => (Process::start(bot).map_err(BotError::Start)?, 0),
        };
        process.begin_game(bot, Logs::open(bot, game.board().seed).map_err(BotError::Log)?);
        process.send_after(&message, received);
        Ok((process, received > 0))
    }

    fn end_game(&self, mut process: Process, record: &Record) -> Data {
        let Self { bot, pool, stop } = *self;
        if bot.reuse {
            process.send(&format!("end {} {}\n", record.end.name(), record.score));
            pool.put(bot, process, stop)
        } else {
            pool.retire(bot, process, stop)
        }
    }
}

fn end_by(failure: &Failure) -> End {
    match failure {
        Failure::Timeout { .. } => End::Timeout,
        Failure::Exit(_) | Failure::ErrorOutput(..) => End::BotExit,
        Failure::Protocol(_) => End::Protocol,
    }
}

/// Plays a line of moves, and gives snakelab's reply: the foods that have been added.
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

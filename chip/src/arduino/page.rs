//! The UIAPduino's Snake web page: the messages that it sends to a sketch, and its deadlines.

use std::{mem, sync::Arc, time::Duration};

use anyhow::{bail, ensure};
use snakelab_cli::exit::usage;
use snakelab_protocol::{Decision, Message, Request};
use snakelab_simulator::{
    self as simulator, Arena, Detail, End, Game, Settings, Span,
    strategies::grid::{Direction, Rules, Size, Small},
};
use snakelab_solo::profile::TICK_MILLISECONDS;

use super::{
    board::{self, Answer, Board, Event, MS},
    console::{self, Console},
    machine::Machine,
};
use crate::{
    games::{ChipGame, Focus, Measured, TimedMove},
    hotspots::Samples,
    image::Image,
};

const SIZE: Size = Size { width: 16, height: 16 };
/// How long the page waits after each kind of message, and before the next level.
const AFTER_RESET: u64 = 30 * MS;
const AFTER_ROCK: u64 = 10 * MS;
const TICK: u64 = TICK_MILLISECONDS as u64 * MS;
const AFTER_GAME: u64 = 2500 * MS;
/// The site's Snake VS and Rock Dodge pages ask a sketch for its name. The Snake page never does.
pub const GET_NAME: u8 = 0x40;
const NAME: u8 = 0x41;
/// The Snake VS page waits this long for a move.
const VERSUS_TIMEOUT: u64 = 2000 * MS;

/// The boards that the page has at these levels.
pub fn levels(levels: Span) -> anyhow::Result<Arena> {
    let settings =
        Settings { rules: Some(Rules::Trail), level: Some(levels), ..Settings::default() };
    Ok(Arena::seeded(settings)?)
}

/// Refuses boards that the page does not have.
pub fn check(arena: &Arena) -> anyhow::Result<()> {
    let sides = [arena.settings().width, arena.settings().height];
    let has_size = match arena.file_len() {
        Some(boards) => (0..boards as u64).all(|seed| arena.board(seed).layout.size == SIZE),
        None => sides.into_iter().flatten().all(|side| side == Span::only(SIZE.width.into())),
    };
    let has_positions = arena.file().is_some_and(|file| file.has_positions());
    match arena.rules() {
        [Rules::Trail] if has_size && !has_positions => Ok(()),
        _ => Err(usage("a sketch plays what the Snake page has: `trail` on 16×16, from its start")),
    }
}

/// The page, connected to a board that runs a sketch.
#[derive(Clone)]
pub struct Page<M> {
    board: Board<M>,
    /// The page's time, in cycles. The board may be ahead.
    now: u64,
    /// How long the page waits before the next level.
    pause: u64,
    /// The last DIR, which the page follows at every tick.
    last_answer: Option<Message>,
    /// The moves that were made before the last message was delivered.
    moves_made: u32,
    open_question: Option<Question>,
    /// The moves to profile. It is `None` where nothing is measured: before a level, and once the
    /// level is cleared.
    focus: Option<Focus>,
    measured: Measured,
    console: Console,
}

/// A START or a TICK that the sketch has read and not yet answered.
#[derive(Clone, Copy)]
struct Question {
    /// The moves before it.
    index: u32,
    read_time: u64,
    /// When the sketch went idle. Its move has ended there, unless a DIR still follows.
    idle_time: Option<u64>,
}

/// The board and the page's time at the move that has cleared a level.
type AtClearing<M> = (<M as Machine>::Saved, board::State, u64);

impl<M: Machine> Page<M> {
    /// Powers the board on, and runs the sketch until it looks for a message.
    pub fn connect(machine: M, image: Arc<Image>, timeout: Duration) -> anyhow::Result<Self> {
        let mut page = Self {
            board: Board::new(machine, image, timeout)?,
            now: 0,
            pause: 0,
            last_answer: None,
            moves_made: 0,
            open_question: None,
            focus: None,
            measured: Measured::default(),
            console: Console::default(),
        };
        page.wait_for_poll()?;
        Ok(page)
    }

    /// Whether the sketch is for another page. One for the Snake page need not survive the question.
    pub fn gives_a_name(mut self) -> bool {
        self.board.deliver([GET_NAME, 0, 0, 0, 0, 0, 0, 0]);
        loop {
            match self.board.run_until(self.now + VERSUS_TIMEOUT) {
                Ok(Event::Sent([NAME, ..])) => return true,
                Ok(Event::Deadline) | Err(_) => return false,
                Ok(_) => {}
            }
        }
    }

    /// Plays a level. The game goes on after the level is cleared, so that its score compares with
    /// a strategy's, but nothing more is measured, and a failure then only ends the game. The next
    /// level finds the board as it was at the clearing, since the real page stops there.
    pub fn play_level(
        &mut self,
        level: &simulator::Board,
        focus: Focus,
    ) -> anyhow::Result<ChipGame> {
        (self.moves_made, self.last_answer) = (0, None);
        let pause = mem::replace(&mut self.pause, AFTER_GAME);
        self.wait(pause)?;
        self.focus = Some(focus);
        self.board.machine.profiler().into_iter().for_each(|profiler| profiler.clear());
        let (mut game, mut at_clearing) = (Game::<Small>::new(level, Detail::Replay), None);
        let mut record = match self.play_out(&mut game, &mut at_clearing) {
            Ok(None) => game.record().expect("the game has ended"),
            Ok(Some([_, dx, dy, ..])) => {
                let [dx, dy] = [dx, dy].map(u8::cast_signed);
                game.forfeit(End::Protocol, &format!("sent DIR ({dx}, {dy}), which is no step"))
            }
            Err(error) if at_clearing.is_none() || !error.is::<board::Failure>() => {
                return Err(error);
            }
            Err(error) => game.forfeit(End::BotExit, &format!("cleared the level; then {error:#}")),
        };
        self.stop_measuring()?;
        if let Some((machine, state, now)) = at_clearing {
            self.board.machine.restore(machine)?;
            (self.board.state, self.now) = (state, now);
        }
        record.replay.as_mut().expect("it was asked for").notes = self.console.take_notes();
        Ok(ChipGame { record, measured: mem::take(&mut self.measured), again: None })
    }

    /// Plays until the game ends, or until the page would follow a DIR that is no step.
    fn play_out(
        &mut self,
        game: &mut Game<'_, Small>,
        at_clearing: &mut Option<AtClearing<M>>,
    ) -> anyhow::Result<Option<Message>> {
        self.start(game)?;
        let target = game.board().level.and_then(|level| level.moves_to_clear(SIZE));
        while game.end().is_none() {
            self.wait(TICK)?;
            let is_busy = self.open_question.is_some_and(|it| it.idle_time.is_none());
            let is_late = self.board.state.unread.is_some() || is_busy;
            self.measured.late += u32::from(is_late && self.focus.is_some());
            let Some(direction) = self.direction() else { return Ok(self.last_answer) };
            game.play(direction);
            self.moves_made = game.position().moves();
            if Some(self.moves_made) == target && self.focus.is_some() {
                self.stop_measuring()?;
                *at_clearing =
                    Some((self.board.machine.save()?, self.board.state.clone(), self.now));
            }
            if game.end().is_none() {
                self.deliver(Request::Tick(game.position().head()));
            }
        }
        // The snake of a sketch that hangs goes straight on, and so looks like any other crash.
        self.wait_for_poll().map(|()| None)
    }

    /// Sends the board, and waits for the first DIR, as the page does without a deadline.
    fn start(&mut self, game: &Game<'_, Small>) -> anyhow::Result<()> {
        let position = game.position();
        self.last_answer = None;
        self.deliver(Request::Reset);
        self.wait(AFTER_RESET)?;
        for rock in SIZE.cells().filter(|&cell| !position.open().contains(cell)) {
            self.deliver(Request::Rock(rock));
            self.wait(AFTER_ROCK)?;
        }
        self.deliver(Request::Start(position.head()));
        let deadline = self.board.timeout_deadline();
        while self.last_answer.is_none() {
            if self.next_event(deadline)? == Event::Deadline {
                let board::State { poll_time, has_usb, .. } = self.board.state;
                ensure!(poll_time.is_some_and(|time| time + TICK >= deadline), self.board.hang());
                let cause = if has_usb { "" } else { ": it has not called WebHID.begin" };
                bail!("the sketch sent no DIR after START, so the page would wait for ever{cause}")
            }
            self.now = self.board.state.now;
        }
        Ok(())
    }

    fn direction(&self) -> Option<Direction> {
        Some(Decision::decode(&self.last_answer?)?.direction)
    }

    fn deliver(&mut self, request: Request) {
        let is_lost = self.board.deliver(request.encode()).is_some();
        self.measured.lost += u32::from(is_lost && self.focus.is_some());
    }

    fn wait(&mut self, cycles: u64) -> anyhow::Result<()> {
        self.now += cycles;
        while self.next_event(self.now)? != Event::Deadline {}
        Ok(())
    }

    fn wait_for_poll(&mut self) -> anyhow::Result<()> {
        let (since, deadline) = (self.now, self.board.timeout_deadline());
        while self.board.state.poll_time.is_none_or(|time| time < since) {
            ensure!(self.now < deadline, self.board.hang());
            self.wait(self.board.state.now.min(deadline) - self.now + 1)?;
        }
        Ok(())
    }

    /// Runs the sketch to its next event. A move is timed from the reading of its START or TICK to
    /// the next DIR. A sketch need not answer to go straight on, and is then timed until it is idle.
    fn next_event(&mut self, deadline: u64) -> anyhow::Result<Event> {
        let event = self.board.run_until(deadline)?;
        match event {
            Event::Received(message) => {
                self.close_question();
                let is_question =
                    Request::decode(&message).is_some_and(Request::asks_for_direction);
                if is_question {
                    let (index, read_time) = (self.moves_made, self.board.state.now);
                    self.open_question = Some(Question { index, read_time, idle_time: None });
                    self.board.state.answer = Answer::Due;
                    self.board.machine.set_profiling(self.is_profiled(index));
                }
            }
            Event::Sent(message @ [Decision::KIND, ..]) => {
                self.last_answer = Some(message);
                self.resume_question();
                self.close_question();
            }
            Event::Sent(report @ [console::TEXT, ..]) => {
                self.console.print_report(self.moves_made, report)
            }
            Event::Printed(byte) => self.console.print(self.moves_made, byte),
            Event::Idle => {
                if let Some(question) = &mut self.open_question {
                    question.idle_time.get_or_insert(self.board.state.now);
                    self.board.state.answer = Answer::MayCome;
                    self.board.machine.set_profiling(false);
                }
            }
            Event::Sent(_) | Event::Deadline => {}
        }
        Ok(event)
    }

    /// Counts the time since the sketch went idle for its move after all. The profile has it as a wait.
    fn resume_question(&mut self) {
        let Some(question) = &mut self.open_question else { return };
        if let (index, Some(idle_time)) = (question.index, question.idle_time.take()) {
            self.measured.late += u32::from(index < self.moves_made && self.focus.is_some());
            self.board.machine.set_profiling(self.is_profiled(index));
            self.board.machine.profile_wait(self.board.state.now - idle_time);
        }
    }

    fn close_question(&mut self) {
        if let Some(Question { index, read_time, idle_time }) = self.open_question.take() {
            self.board.machine.set_profiling(false);
            self.board.state.answer = Answer::NotDue;
            let cycles = idle_time.unwrap_or(self.board.state.now) - read_time;
            let cycles = cycles.try_into().unwrap_or(u32::MAX);
            self.measured.moves.extend(self.focus.map(|_| TimedMove { index, cycles }));
        }
    }

    fn is_profiled(&self, index: u32) -> bool {
        self.focus.is_some_and(|focus| focus.includes(index))
    }

    fn stop_measuring(&mut self) -> anyhow::Result<()> {
        self.close_question();
        if self.focus.take().is_some() {
            [self.measured.heap_bytes, self.measured.stack_bytes] = self.board.heap_and_stack()?;
            let profiler = self.board.machine.profiler();
            self.measured.samples = profiler.map(|it| Samples::of(it)).unwrap_or_default();
        }
        Ok(())
    }
}

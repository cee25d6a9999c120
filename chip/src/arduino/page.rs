//! The UIAPduino's Snake web page: the messages that it sends to a sketch, and its deadlines.

use std::{mem, sync::Arc, time::Duration};

use anyhow::{bail, ensure};
use snakelab_cli::exit::usage;
use snakelab_protocol::{Decision, Message, Request};
use snakelab_simulator::{
    self as simulator, Arena, Detail, End, Game, Settings, Span,
    strategies::grid::{Direction, Rules, Size, Small},
};
use snakelab_solo::profile::{TICK_MILLISECONDS, Target};

use super::board::{Board, Event, MS};
use crate::{
    games::{ChipGame, ChipPlayer, Focus, TimedMove},
    hotspots::Samples,
    image::Image,
};

const SIZE: Size = Size { width: 16, height: 16 };
/// How long the page waits after each kind of message.
const AFTER_RESET: u64 = 30 * MS;
const AFTER_ROCK: u64 = 10 * MS;
const TICK: u64 = TICK_MILLISECONDS as u64 * MS;
/// The site's Snake VS and Rock Dodge pages ask a sketch for its name. The Snake page never does.
const GET_NAME: u8 = 0x40;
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
pub struct Page {
    board: Board,
    /// The modelled time after which a busy sketch is taken to hang.
    timeout: Duration,
    /// The last DIR, which the page follows at every tick.
    last_answer: Option<Message>,
    /// The moves that were made before the last message was delivered.
    moves_made: u32,
    /// The question that the sketch has read and not yet answered: its move, and since when.
    open_question: Option<(u32, u64)>,
    focus: Focus,
    /// This is false once the level is cleared, since the real page stops there.
    is_measuring: bool,
    game: ChipGame,
}

impl Page {
    /// Powers the board on, and runs the sketch until it looks for a message.
    pub fn connect(name: &str, image: Image, timeout: Duration) -> anyhow::Result<Self> {
        let mut page = Self {
            board: Board::new(Arc::new(image)),
            timeout,
            last_answer: None,
            moves_made: 0,
            open_question: None,
            focus: Focus::AllMoves,
            is_measuring: false,
            game: ChipGame::default(),
        };
        page.wait_for_poll()?;
        if page.gives_a_name() {
            return Err(usage(format!(
                "{name} is a sketch for another page, such as Snake VS: it answers the message \
                 {GET_NAME:#x}, which the Snake page never sends. snakelab-chip plays only the Snake page"
            )));
        }
        Ok(page)
    }

    /// A player for which each game has a copy of the board, and so does not depend on those before it.
    pub fn into_player(self, name: String) -> ChipPlayer {
        let image = Arc::clone(&self.board.image);
        let play = move |level: &_, focus| self.clone().play_level(level, focus);
        ChipPlayer { name, image, target: Target::Emulator, play: Arc::new(play) }
    }

    /// A copy of the board is asked, since a sketch for the Snake page need not survive the question.
    fn gives_a_name(&self) -> bool {
        let mut board = self.board.clone();
        board.deliver([GET_NAME, 0, 0, 0, 0, 0, 0, 0]);
        let deadline = board.now() + VERSUS_TIMEOUT;
        loop {
            match board.run_until(deadline) {
                Ok(Event::Sent([NAME, ..])) => return true,
                Ok(Event::Sent(_) | Event::Received(_)) => {}
                Ok(Event::Idle | Event::Deadline) | Err(_) => return false,
            }
        }
    }

    /// Plays a level. The game goes on after the level is cleared, so that its score compares with
    /// a strategy's, but nothing more is measured, and a failure then only ends the game.
    pub fn play_level(
        &mut self,
        level: &simulator::Board,
        focus: Focus,
    ) -> anyhow::Result<ChipGame> {
        self.focus = focus;
        self.is_measuring = true;
        self.board.chip.profiler().clear();
        let mut game = Game::<Small>::new(level, Detail::Replay);
        let record = match self.play_out(&mut game) {
            Ok(None) => game.record().expect("the game has ended"),
            Ok(Some([_, dx, dy, ..])) => {
                let [dx, dy] = [dx, dy].map(u8::cast_signed);
                game.forfeit(End::Protocol, &format!("sent DIR ({dx}, {dy}), which is no step"))
            }
            Err(error) if self.is_measuring => return Err(error),
            Err(error) => game.forfeit(End::BotExit, &format!("cleared the level; then {error:#}")),
        };
        self.stop_measuring();
        let samples = Samples::of(self.board.chip.profiler());
        Ok(ChipGame { record, samples, ..mem::take(&mut self.game) })
    }

    /// Plays until the game ends, or until the page would follow a DIR that is no step.
    fn play_out(&mut self, game: &mut Game<'_, Small>) -> anyhow::Result<Option<Message>> {
        self.start(game)?;
        let target = game.board().level.and_then(|level| level.moves_to_clear(SIZE));
        let mut next_tick = self.board.now();
        while game.end().is_none() {
            next_tick += TICK;
            self.run_until(next_tick)?;
            let is_late = self.board.unread.is_some() || self.open_question.is_some();
            self.game.late += u32::from(is_late && self.is_measuring);
            let Some(direction) = self.direction() else { return Ok(self.last_answer) };
            game.play(direction);
            self.moves_made = game.position().moves();
            if Some(self.moves_made) == target {
                self.stop_measuring();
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
        self.moves_made = 0;
        self.last_answer = None;
        self.deliver(Request::Reset);
        self.run_until(self.board.now() + AFTER_RESET)?;
        for rock in SIZE.cells().filter(|&cell| !position.open().contains(cell)) {
            self.deliver(Request::Rock(rock));
            self.run_until(self.board.now() + AFTER_ROCK)?;
        }
        self.deliver(Request::Start(position.head()));
        let deadline = self.timeout_deadline();
        while self.last_answer.is_none() {
            match self.next_event(deadline)? {
                Event::Deadline if !self.board.has_polled_within(TICK) => bail!(self.hang()),
                Event::Idle | Event::Deadline => {
                    let cause =
                        if self.board.has_usb { "" } else { ": it has not called WebHID.begin" };
                    bail!(
                        "the sketch sent no DIR after START, so the page would wait for ever{cause}"
                    )
                }
                Event::Received(_) | Event::Sent(_) => {}
            }
        }
        Ok(())
    }

    fn direction(&self) -> Option<Direction> {
        Some(Decision::decode(&self.last_answer?)?.direction)
    }

    fn deliver(&mut self, request: Request) {
        let is_lost = self.board.deliver(request.encode()).is_some();
        self.game.lost += u32::from(is_lost && self.is_measuring);
    }

    fn run_until(&mut self, deadline: u64) -> anyhow::Result<()> {
        while !matches!(self.next_event(deadline)?, Event::Idle | Event::Deadline) {}
        self.board.chip.wait(deadline.saturating_sub(self.board.now()));
        Ok(())
    }

    fn wait_for_poll(&mut self) -> anyhow::Result<()> {
        let deadline = self.timeout_deadline();
        while !self.board.has_polled_within(TICK) {
            ensure!(self.board.now() < deadline, self.hang());
            self.next_event(self.board.now() + MS)?;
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
                if Request::decode(&message).is_some_and(Request::asks_for_direction) {
                    self.open_question = Some((self.moves_made, self.board.now()));
                    let is_profiled = self.is_measuring && self.focus.includes(self.moves_made);
                    self.board.chip.set_profiling(is_profiled);
                }
            }
            Event::Sent(message @ [Decision::KIND, ..]) => {
                self.last_answer = Some(message);
                self.close_question();
            }
            Event::Idle => self.close_question(),
            Event::Sent(_) | Event::Deadline => {}
        }
        Ok(event)
    }

    fn close_question(&mut self) {
        self.board.chip.set_profiling(false);
        if let Some((index, since)) = self.open_question.take().filter(|_| self.is_measuring) {
            let cycles = (self.board.now() - since).try_into().unwrap_or(u32::MAX);
            self.game.moves.push(TimedMove { index, cycles });
        }
    }

    fn stop_measuring(&mut self) {
        self.close_question();
        if mem::take(&mut self.is_measuring) {
            self.game.stack_bytes = self.board.stack_bytes();
        }
    }

    fn timeout_deadline(&self) -> u64 {
        self.board.now().saturating_add((self.timeout.as_millis() as u64).saturating_mul(MS))
    }

    fn hang(&self) -> anyhow::Error {
        let seconds = self.timeout.as_secs_f32();
        self.board.failure(format!(
            "hangs: for {seconds} modelled seconds (see --timeout) it has looked for no message. It is"
        ))
    }
}

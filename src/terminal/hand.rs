//! Playing a game by hand.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use snakelab_reports::{Scene, board, grouped};
use snakelab_simulator::{
    Board, Detail, Game, Marks,
    strategies::grid::{Direction, Large},
};

use super::screen::{Key, Screen, View};
use snakelab_cli::exit::usage;

/// A quick turn takes two keys within one move, so this many are kept.
const MAX_QUEUED_TURNS: usize = 2;

/// Lets the user play a board at `speed` moves a second, and returns the game as it ended or was left.
pub fn play_by_hand(start: &Board, speed: u32) -> anyhow::Result<Game<'_, Large>> {
    let game = Game::new(start, Detail::Outcome);
    let screen = Screen::open(&board(&game.so_far()));
    let screen = screen.ok_or_else(|| usage("--hand needs a terminal"))?;
    let heading = start.layout.body.last().copied();
    let mut player = Player { game, heading, turns: VecDeque::new(), speed, state: State::Waiting };
    player.run(&screen)?;
    screen.close(&player.view())?;
    Ok(player.game)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The first arrow key starts the game.
    Waiting,
    /// The snake makes its next move at this time.
    Running(Instant),
    /// Each arrow key makes one move.
    Paused,
}

struct Player<'a> {
    game: Game<'a, Large>,
    /// The direction of the last move, or of the body's first step.
    heading: Option<Direction>,
    turns: VecDeque<Direction>,
    speed: u32,
    state: State,
}

impl Player<'_> {
    fn run(&mut self, screen: &Screen) -> anyhow::Result<()> {
        while self.game.end().is_none() {
            screen.draw(&self.view())?;
            let due = if let State::Running(due) = self.state { Some(due) } else { None };
            match (screen.key(due)?, self.state) {
                (None, _) => {
                    let direction = self.turns.pop_front().or(self.heading);
                    self.advance(direction.unwrap_or(Direction::Right));
                }
                (Some(Key::Quit), _) => break,
                (Some(Key::Arrow(direction)), State::Running(_)) => self.queue_turn(direction),
                (Some(Key::Arrow(direction)), _) if !self.reverses(direction) => {
                    self.advance(direction)
                }
                (Some(Key::Pause), State::Paused) if self.heading.is_some() => {
                    self.state = self.running()
                }
                (Some(Key::Pause), State::Paused) => self.state = State::Waiting,
                (Some(Key::Pause), _) => {
                    self.turns.clear();
                    self.state = State::Paused;
                }
                (Some(Key::Faster), _) => self.speed = self.speed.saturating_add(1),
                (Some(Key::Slower), _) => self.speed = (self.speed - 1).max(1),
                (Some(Key::Arrow(_) | Key::Redraw | Key::NextNote), _) => {}
            }
        }
        Ok(())
    }

    fn advance(&mut self, direction: Direction) {
        self.game.play(direction);
        self.heading = Some(direction);
        if self.state != State::Paused {
            self.state = self.running();
        }
    }

    fn running(&self) -> State {
        State::Running(Instant::now() + Duration::from_secs(1) / self.speed)
    }

    fn queue_turn(&mut self, direction: Direction) {
        let is_turn = self.last_direction() != Some(direction) && !self.reverses(direction);
        if is_turn && self.turns.len() < MAX_QUEUED_TURNS {
            self.turns.push_back(direction);
        }
    }

    fn last_direction(&self) -> Option<Direction> {
        self.turns.back().copied().or(self.heading)
    }

    /// As in most snake games, a key that would turn the snake into its neck does nothing.
    fn reverses(&self, direction: Direction) -> bool {
        let position = self.game.position();
        position.length() > 1
            && self.last_direction() == Some(direction.opposite())
            && !position.legal_moves().is_empty()
    }

    fn view(&self) -> View {
        let position = self.game.position();
        let mut figures =
            format!("move {}, eaten {}", grouped(position.moves().into()), self.game.eaten());
        if self.game.board().limit.is_some() {
            figures += &format!(", {} left", grouped(position.moves_left().into()));
        }
        if position.hunger().is_some() {
            figures += &format!(", eat in {}", grouped(position.moves_to_starve().into()));
        }
        let keys = match self.state {
            State::Waiting => "an arrow starts",
            State::Running(_) => "space pause  +- speed",
            State::Paused => "arrows step  space go",
        };
        let (scene, status) =
            (Scene::of(position, position.size()), format!("{figures}  {keys}  q quit"));
        View { scene, marks: Marks::default(), lines: Vec::new(), status }
    }
}

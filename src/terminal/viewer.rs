//! The keys and the pace with which a recorded game is shown.

use std::time::{Duration, Instant};

use snakelab_simulator::strategies::grid::Direction;

use super::screen::{Key, Screen, View};

/// A game that is shown at more moves a second than this skips frames.
const FRAMES_PER_SECOND: u32 = 50;

pub struct Viewer {
    moves: u32,
    last: u32,
    /// The moves that have a note.
    note_moves: Vec<u32>,
    speed: u32,
    is_paused: bool,
}

impl Viewer {
    /// A viewer for a game of `last` moves. It plays from the start, or is paused after `at` moves.
    pub fn new(last: u32, note_moves: Vec<u32>, speed: u32, at: Option<u32>) -> Self {
        Self { moves: at.unwrap_or(0).min(last), last, note_moves, speed, is_paused: at.is_some() }
    }

    /// Shows the game until the user quits, or until its end if it has never been paused.
    pub fn run(
        mut self,
        screen: Screen,
        mut view_at: impl FnMut(u32) -> anyhow::Result<View>,
    ) -> anyhow::Result<()> {
        let mut last_frame = Instant::now();
        let mut was_paused = false;
        loop {
            was_paused |= self.is_paused;
            let mut view = view_at(self.moves)?;
            view.status += &self.keys();
            screen.draw(&view)?;
            let stride = self.speed.div_ceil(FRAMES_PER_SECOND);
            let due = last_frame + Duration::from_secs(stride.into()) / self.speed;
            match screen.key(Some(due).filter(|_| !self.is_paused))? {
                None if self.moves < self.last => {
                    self.moves += stride.min(self.last - self.moves);
                    last_frame = due;
                    continue;
                }
                None if was_paused => self.is_paused = true,
                None | Some(Key::Quit) => return Ok(screen.close(&view)?),
                Some(Key::Pause) => self.is_paused = !self.is_paused,
                Some(Key::Arrow(Direction::Right)) => self.pause_at(self.moves.saturating_add(1)),
                Some(Key::Arrow(Direction::Left)) => self.pause_at(self.moves.saturating_sub(1)),
                Some(Key::Faster | Key::Arrow(Direction::Up)) => {
                    self.speed = self.speed.saturating_mul(2)
                }
                Some(Key::Slower | Key::Arrow(Direction::Down)) => {
                    self.speed = self.speed.div_ceil(2)
                }
                Some(Key::NextNote) => {
                    let later = self.note_moves.iter().copied().filter(|&it| it > self.moves);
                    self.pause_at(later.min().unwrap_or(self.moves));
                }
                Some(Key::Redraw) => {}
            }
            last_frame = Instant::now();
        }
    }

    fn pause_at(&mut self, moves: u32) {
        self.moves = moves.min(self.last);
        self.is_paused = true;
    }

    fn keys(&self) -> String {
        let space = if self.is_paused { "play" } else { "pause" };
        let note = if self.note_moves.is_empty() { "" } else { "  n note" };
        format!("   space {space}  ←→ step{note}  +- speed  q quit")
    }
}

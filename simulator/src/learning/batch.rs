//! Games on one arena that are stepped together, with a reward for each move.

use snakelab_strategies::grid::{Capacity, Direction, Position};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Arena, Detail, End, Game, PlayError, Seed};

/// What a move earns. By default that is 1 for a food, or under rules without food 1 for surviving.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rewards {
    /// The reward for a food, which is added to that for the step.
    pub food: Option<f64>,
    /// The reward for a crash.
    pub death: Option<f64>,
    /// The reward for each move that is not a crash.
    pub step: Option<f64>,
}

/// Games on the boards of one arena, each in a numbered slot.
///
/// ```
/// use snakelab_simulator::{Arena, BoardFile, Detail, End, Settings, learning::*, strategies::grid::*};
///
/// let arena = Arena::from_file(BoardFile::from_text("example", "@*\n#.")?, Settings::default())?;
/// let mut batch = Batch::<Small>::new(arena, Rewards::default(), Detail::Outcome);
/// batch.push(0);
/// batch.push(1);
/// assert_eq!(batch.play(0, Direction::Right)?, 1.0);
/// assert_eq!(batch.play(1, Direction::Down)?, 0.0);
/// assert_eq!(batch.games()[1].end(), Some(End::Wall));
///
/// batch.restart(1, next_seed(1));
/// assert_eq!(batch.games()[1].end(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Batch<C: Capacity> {
    arena: Arena,
    rewards: Rewards,
    detail: Detail,
    games: Vec<Game<'static, C>>,
}

impl<C: Capacity> Batch<C> {
    /// A batch without games.
    ///
    /// # Panics
    ///
    /// If the capacity does not hold the arena's largest board.
    pub fn new(arena: Arena, rewards: Rewards, detail: Detail) -> Self {
        assert!(C::holds(arena.largest_size()), "the boards are larger than the capacity");
        Self { arena, rewards, detail, games: Vec::new() }
    }

    /// The source of its boards.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The game in each slot.
    pub fn games(&self) -> &[Game<'static, C>] {
        &self.games
    }

    /// Starts the game of a seed in a new slot.
    pub fn push(&mut self, seed: Seed) {
        self.games.push(Game::owned(self.arena.board(seed), self.detail));
    }

    /// Like [`Self::push`], for a game of that seed which has reached a position, with the foods
    /// eaten and the ending that it had there. It has no replay.
    pub fn push_at(&mut self, seed: Seed, position: Position<C>, eaten: u16, end: Option<End>) {
        let mut game = Game::owned(self.arena.board(seed), Detail::Outcome);
        game.skip_to(position, eaten, end);
        self.games.push(game);
    }

    /// Replaces the game in a slot by that of a seed.
    pub fn restart(&mut self, slot: usize, seed: Seed) {
        self.games[slot] = Game::owned(self.arena.board(seed), self.detail);
    }

    /// Makes a move in a slot's game, and gives its reward. A game that is over stays so, and earns 0.
    #[inline]
    pub fn play(&mut self, slot: usize, direction: Direction) -> Result<f64, PlayError> {
        let game = &mut self.games[slot];
        if game.end().is_some() {
            return Ok(0.0);
        }
        let eaten = game.eaten();
        game.reserve_move()?;
        game.play(direction);
        let Rewards { food, death, step } = self.rewards;
        if game.end().is_some_and(End::is_crash) {
            return Ok(death.unwrap_or(0.0));
        }
        let step = step.unwrap_or(if game.position().rules().has_food() { 0.0 } else { 1.0 });
        Ok(if game.eaten() > eaten { step + food.unwrap_or(1.0) } else { step })
    }
}

/// The seed of the episode after that of `seed`. It is a hash of that seed, so that environments
/// which begin at neighbouring seeds do not play each other's games, nor those of a default run.
pub fn next_seed(seed: Seed) -> Seed {
    xxh3_64(&seed.to_le_bytes())
}

//! The start of one game.

use std::sync::Arc;

use snakelab_strategies::grid::{Bitboard, Cell, Direction, Large, Rules, Size};

use crate::{RuleOptions, Seed};

/// A level of `trail`, from 1 to 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

impl Level {
    /// The last level.
    pub const MAX: u8 = 20;

    /// The level with this number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::MAX).contains(&number).then_some(Self(number))
    }

    /// Its number.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The number of rocks on its boards.
    pub fn rocks(self) -> u16 {
        3 * u16::from(self.0 - 1)
    }

    /// The moves that clear it. Only a 16×16 board has such a number.
    pub fn moves_to_clear(self, size: Size) -> Option<u32> {
        (size == Size { width: 16, height: 16 }).then_some(159 + u32::from(self.0))
    }
}

/// The geometry of a board: its size, its walls, the snake's start and any given food.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The sides.
    pub size: Size,
    /// The cells that are not walls.
    pub open: Bitboard<Large>,
    /// Where the snake's head starts.
    pub head: Cell,
    /// The steps that lead from its tail to its head. A snake of length 1 has none.
    pub body: Vec<Direction>,
    /// Food that is given, not drawn.
    pub food: Vec<Cell>,
}

/// Everything that decides a game, apart from the strategy. An [`Arena`](crate::Arena) makes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The rules.
    pub rules: Rules,
    /// The rule options.
    pub options: RuleOptions,
    /// The seed, from which the food is drawn.
    pub seed: Seed,
    /// The seed that a board file gives the food in place of that.
    pub food_seed: Option<Seed>,
    /// The foods that have been drawn before the start.
    pub foods_drawn: u32,
    /// The walls, the start and any given food.
    pub layout: Arc<Layout>,
    /// How many foods the board holds while it has room.
    pub food_count: u16,
    /// Whether eaten food is replaced.
    pub refill: bool,
    /// The most moves.
    pub limit: Option<u32>,
    /// The level, in `trail`.
    pub level: Option<Level>,
    /// The name that a board file gives it.
    pub name: Option<Arc<str>>,
}

//! Where food lands.

use snakelab_strategies::grid::{Capacity, Cell, Position};

use super::{Purpose, RandomStream, nth_cell};
use crate::{Board, Seed};

/// The foods of one game. The k-th has a stream of its own, so two strategies get the same food in
/// the same places wherever their bodies allow.
#[derive(Clone)]
pub(crate) struct FoodSupply {
    pub seed: Seed,
    pub drawn: u32,
    /// The number of cells on which food can land, which is 0 in a game without food.
    open: u16,
}

impl FoodSupply {
    pub fn new<C: Capacity>(board: &Board, start: &Position<C>) -> Self {
        let open = if board.food_count > 0 { start.open().len() } else { 0 };
        Self { seed: board.food_seed.unwrap_or(board.seed), drawn: board.foods_drawn, open }
    }

    /// Adds the next food, unless no cell is free.
    pub fn add_to<C: Capacity>(&mut self, position: &mut Position<C>) -> Option<Cell> {
        if position.length() + position.food_count() >= self.open {
            return None;
        }
        let mut random = RandomStream::new(self.seed, Purpose::Food, self.drawn);
        self.drawn = self.drawn.wrapping_add(1);
        let size = position.size();
        loop {
            let index = random.below(self.open.into());
            let cell = match self.open == size.area() {
                true => nth_cell(size, index),
                false => position.open().nth(index as u32)?,
            };
            if position.add_food(cell) {
                return Some(cell);
            }
        }
    }
}

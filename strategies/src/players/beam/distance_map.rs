//! The distance from the head to each cell, allowing for the moving tail.

use super::body_map::BodyMap;
use crate::{
    grid::{Bitboard, Capacity, Cell, Directions, Position},
    kernel::Distances,
    tactics::padded_grid::PaddedGrid,
};

/// The search ignores body cells that the tail leaves after more than this many moves.
pub(super) const HORIZON: u16 = 90;
/// The distance of a cell that the search has not reached.
pub(super) const NEVER: u16 = u16::MAX;

/// The result of a breadth-first search from the head.
pub(super) struct DistanceMap<C: Capacity> {
    /// The moves to each vacant cell: exact around the body as it stands, and rough where the head
    /// would have to wait for the tail.
    times: Distances<C>,
    /// The head, and the cells that it can reach around the body as it stands.
    area: Bitboard<C>,
    /// The first move on which the head can enter a cell that the tail has left.
    pub gap: u16,
}

impl<C: Capacity> DistanceMap<C> {
    pub const EMPTY: Self = Self { times: Distances::EMPTY, area: Bitboard::EMPTY, gap: 0 };

    /// Measures the head's area, and then as many other areas as it takes to reach the `foods`.
    pub fn compute(
        &mut self,
        grid: &PaddedGrid,
        position: &Position<C>,
        body: &BodyMap,
        foods: &[Cell],
    ) {
        let height = position.size().height;
        self.times.restart(position.vacant());
        self.area = self.times.spread(position.head(), 0, height);
        self.gap = NEVER;
        let misses_food =
            |times: &Distances<C>| foods.iter().any(|&it| times.unreached.contains(it));
        let mut is_food_missing = misses_food(&self.times);
        // The first move on which the head can enter each cell of the body, from the tail on.
        let mut entries = [NEVER; HORIZON as usize + 2];
        for (cell, opens) in position.body().cells().zip(1..position.length().min(HORIZON + 1)) {
            if opens >= self.gap && !is_food_missing {
                break;
            }
            let unreached = self.times.unreached.beside(cell);
            let mut beside = entries[usize::from(opens - 1)];
            if beside >= opens {
                for index in grid.around(grid.index(cell)) {
                    beside =
                        beside.min(entries[(body.opens(index) as usize).min(entries.len() - 1)]);
                }
                let reached = position.vacant().beside(cell).without(unreached);
                for step in reached.union(self.area.beside(cell)).iter() {
                    beside = beside.min(self.times.get(cell.step(step)));
                }
            }
            let time = beside.saturating_add(1).max(opens);
            entries[usize::from(opens)] = time;
            self.gap = self.gap.min(time);
            if is_food_missing && time < HORIZON && !unreached.is_empty() {
                self.times.spread(cell, time, height);
                is_food_missing = misses_food(&self.times);
            }
        }
    }

    /// The moves to one of the foods.
    #[inline]
    pub fn moves_to(&self, food: Cell) -> u16 {
        if self.times.unreached.contains(food) { NEVER } else { self.times.get(food) }
    }

    /// Whether the head can reach `cell` around the body as it stands.
    #[inline]
    pub fn has_path_to(&self, cell: Cell) -> bool {
        self.area.contains(cell)
    }

    /// The steps from such a cell, which is `moves` away, back along its shortest paths.
    #[inline]
    pub fn steps_back(&self, cell: Cell, moves: u16) -> Directions {
        self.times.steps_to(moves - 1, cell, self.area.beside(cell))
    }
}

//! The nodes of the beam search.

use alloc::vec::Vec;

use super::{body_map::BodyMap, distance_map::DistanceMap};
use crate::{
    grid::{Capacity, Cell, Direction, Position, Step},
    tactics::{padded_grid::PaddedGrid, path_tester::survives},
};

/// The most foods that a search considers: one for each bit of [`Line::eaten`].
pub(super) const MAX_FOODS: usize = u64::BITS as usize;

/// A number of moves, in hundredths.
pub(super) type Cost = i32;

/// A path from the end of a line to a food. The most promising sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FoodPath {
    /// A rough cost of the line with this path added. It decides which paths are played and
    /// evaluated.
    pub estimate: Cost,
    /// The path's steps are `start..end` of the buffer in `FoodPaths`.
    pub start: usize,
    pub end: usize,
    /// The index in the beam of the line that this path extends.
    pub line: usize,
    /// The index of the food among those of the search.
    pub food: usize,
}

/// A line of play, and the position at its end.
pub(super) struct Line<C: Capacity> {
    pub position: Position<C>,
    pub body: BodyMap,
    /// Bit n is set if the search's n-th food has been eaten.
    pub eaten: u64,
    /// The path to the line's first meal.
    pub first_path: Option<FoodPath>,
    /// The discounted cost of the line's moves.
    pub path_cost: Cost,
    /// The cost by which lines are ranked, which includes the evaluation of the position.
    pub cost: Cost,
    pub distances: DistanceMap<C>,
    /// The distance and the index of each food that has not been eaten, the nearest first.
    pub foods_left: Vec<(u16, usize)>,
}

impl<C: Capacity> Line<C> {
    pub fn new(position: &Position<C>, grid: &PaddedGrid) -> Self {
        Self {
            position: position.clone(),
            body: BodyMap::new(grid),
            eaten: 0,
            first_path: None,
            path_cost: 0,
            cost: 0,
            distances: DistanceMap::EMPTY,
            foods_left: Vec::with_capacity(MAX_FOODS),
        }
    }

    /// Resets this to the line of no moves from `position`.
    pub fn restart(&mut self, grid: &PaddedGrid, position: &Position<C>) {
        self.position.clone_from(position);
        self.body.restart(grid, position);
        self.eaten = 0;
        self.first_path = None;
        self.path_cost = 0;
        self.cost = 0;
    }

    /// Plays `steps` from the end of `parent`, and says whether the snake survives them.
    pub fn play_on(&mut self, grid: &PaddedGrid, parent: &Self, steps: &[Direction]) -> bool {
        self.position.clone_from(&parent.position);
        self.body.copy_from(&parent.body);
        for &step in steps {
            let tail = self.position.tail();
            match self.position.play(step) {
                Ok(Step::Moved) => self.body.remove_tail(grid, tail),
                Ok(Step::Ate) => {}
                Err(_) => return false,
            }
            self.body.add_head(grid, self.position.head());
        }
        survives(&self.position)
    }

    /// Computes the distances from the head, which are stale after any move.
    pub fn measure_distances(&mut self, grid: &PaddedGrid, foods: &[Cell]) {
        self.distances.compute(grid, &self.position, &self.body, foods);
    }

    /// Fills [`Self::foods_left`] with those of `foods` that the line has not eaten.
    pub fn list_foods_left(&mut self, foods: &[Cell]) {
        let left = foods.iter().enumerate().filter(|&(number, _)| self.eaten >> number & 1 == 0);
        self.foods_left.clear();
        self.foods_left.extend(left.map(|(number, &food)| (self.distances.moves_to(food), number)));
        self.foods_left.sort_unstable();
    }
}

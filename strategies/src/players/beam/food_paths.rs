//! Move generation and move ordering: the paths from the end of a line to the nearest foods, each
//! with a cheap estimate of its cost.

use alloc::vec::Vec;

use super::search_node::{Cost, FoodPath, Line};
use crate::{
    grid::{Capacity, Cell, Direction, Directions},
    tactics::{
        padded_grid::PaddedGrid,
        tie_breaks::{Turn, hugging, outermost},
    },
};

/// The base cost of each step of a path.
const STEP: Cost = 67;
/// The cost of each vacant cell beside a step: a path through open space cuts that space up.
const VACANT_NEIGHBOUR: Cost = 33;
/// The reward for each body cell beside a step: in full for the head, and falling to nothing
/// towards the tail, which will soon be gone.
const BODY_NEIGHBOUR: Cost = 40;
/// The cost of each move from the path's food to the nearest other food.
const NEXT_FOOD: Cost = 30;
/// The reward for each move between the path's food and the tail.
const TAIL_DISTANCE: Cost = 35;

/// Few paths are longer than this, so the buffer of steps seldom grows during a game.
const RESERVED_STEPS_PER_PATH: usize = 64;

/// The paths of the search's current level, and one buffer with the steps of all levels.
pub(super) struct FoodPaths {
    pub list: Vec<FoodPath>,
    steps: Vec<Direction>,
}

impl FoodPaths {
    pub const EMPTY: Self = Self { list: Vec::new(), steps: Vec::new() };

    /// Reserves memory for this many paths in a whole search.
    pub fn reserve(&mut self, paths: usize) {
        self.list.reserve(paths);
        self.steps.reserve(RESERVED_STEPS_PER_PATH * paths);
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.steps.clear();
    }

    pub fn steps(&self, path: FoodPath) -> &[Direction] {
        &self.steps[path.start..path.end]
    }

    /// Adds up to three shortest paths to each of the `most` nearest foods that can be reached.
    pub fn add_from<C: Capacity>(
        &mut self,
        (number, line): (usize, &Line<C>),
        grid: &PaddedGrid,
        foods: &[Cell],
        most: usize,
    ) {
        let position = &line.position;
        let first = self.list.len();
        let mut found = 0;
        let hug = hugging(position);
        let [left, right] = [Turn::Clockwise, Turn::Anticlockwise].map(outermost);
        for &(moves, food) in &line.foods_left {
            if found == most || u32::from(moves) > position.moves_left() {
                break;
            } else if !line.distances.has_path_to(foods[food]) {
                continue;
            }
            let before = self.list.len();
            let destination = destination_cost(line, foods, food);
            for pick in [&hug as &dyn Fn(Cell, Directions) -> Direction, &left, &right] {
                let start = self.steps.len();
                let mut had_choice = false;
                let traced = self.trace(line, grid, foods[food], moves, |cell, steps| {
                    had_choice = true;
                    pick(cell, steps)
                });
                let path =
                    FoodPath { estimate: 0, line: number, food, start, end: self.steps.len() };
                let is_new =
                    self.list[before..].iter().all(|&it| self.steps(it) != self.steps(path));
                match traced {
                    Some(cost) if is_new => {
                        self.list.push(FoodPath { estimate: cost + destination, ..path })
                    }
                    _ => self.steps.truncate(start),
                }
                if !had_choice {
                    break;
                }
            }
            found += usize::from(self.list.len() > before);
        }
        // The line's cost already assumes its best path, so each path adds only its excess over
        // that one.
        let best = self.list[first..].iter().map(|path| path.estimate).min().unwrap_or(0);
        self.list[first..].iter_mut().for_each(|path| path.estimate += line.cost - best);
    }

    /// Adds another path to the same food as `path`, with the same estimate.
    pub fn add_detour(&mut self, path: FoodPath, steps: impl Iterator<Item = Direction>) {
        let start = self.steps.len();
        self.steps.extend(steps);
        self.list.push(FoodPath { start, end: self.steps.len(), ..path });
    }

    /// Writes a shortest path that passes no other food, and estimates its cost from its length and
    /// from how closely it follows walls and body.
    fn trace<C: Capacity>(
        &mut self,
        line: &Line<C>,
        grid: &PaddedGrid,
        food: Cell,
        moves: u16,
        mut pick: impl FnMut(Cell, Directions) -> Direction,
    ) -> Option<Cost> {
        let position = &line.position;
        let start = self.steps.len();
        let mut cell = food;
        let mut cost = 0;
        for moves in (1..=moves).rev() {
            let back = line.distances.steps_back(cell, moves).without(position.food().beside(cell));
            let steps = back.anticlockwise().anticlockwise();
            let step = if steps.has_several() { pick(cell, steps) } else { steps.first()? };
            let around = line.body.around(grid, cell);
            cost += STEP + VACANT_NEIGHBOUR * around.vacant
                - BODY_NEIGHBOUR * around.moves / Cost::from(position.length());
            self.steps.push(step);
            cell = cell.step(step.opposite());
        }
        self.steps[start..].reverse();
        Some(cost)
    }
}

/// The estimated cost of ending at `food`. It is lower near another food and far from the tail.
fn destination_cost<C: Capacity>(line: &Line<C>, foods: &[Cell], food: usize) -> Cost {
    let others = line.foods_left.iter().filter(|&&(_, other)| other != food);
    let next = others.map(|&(_, other)| foods[other].manhattan(foods[food])).min().unwrap_or(0);
    NEXT_FOOD * Cost::from(next)
        - TAIL_DISTANCE * Cost::from(foods[food].manhattan(line.position.tail()))
}

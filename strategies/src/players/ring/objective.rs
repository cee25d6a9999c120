//! The cost of a route, in moves for which food waits. Lower is better.
//!
//! A fixed number of foods is on the board, so the less each waits, the more are eaten. The foods
//! that are there count by their places. Those still to come wait long if they land in a cell that
//! the route has left out, or if the head has cut the free cells into corridors.

use alloc::vec::Vec;

use super::route::{BLOCKED, Change, Place, Route};
use crate::grid::Cell;

/// A number of moves, in hundredths.
pub(super) type Cost = i64;

/// The place beyond which a food costs no more, in percent of √(open cells × foods).
const FAR: i64 = 440;
/// A food off the route counts as if at the sum of these percentages of the free cells, the route's
/// length and the snake's.
const OFF_ROUTE_WAIT: [i64; 3] = [56, 32, 32];
/// The scale of the cost of a cell that is left out.
const LEFT_OUT: Cost = 26;
/// The longest that such a cell is taken to stay out, in percent of the moves left.
const MAX_STAY: i64 = 100;
/// The most that such a cell costs, for each food.
const MAX_LEFT_OUT: Cost = 300;
/// The cost, for each food, of a free cell beside the head. It falls linearly along the route.
const FREE_SIDE: Cost = 26;
/// The place at which it reaches nothing, in percent of the distance between foods.
const HORIZON: i64 = 280;

/// Only this many foods count, the first on the route.
pub(super) const MAX_FOODS: usize = 64;
/// Beyond this, the squares of the foods' places would overflow their sum.
const MAX_FAR: i64 = 5_000;
/// The places of this many foods fill a vector register.
const LANES: usize = 8;

/// How much the terms for future food count, in percent.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub cover: i64,
    pub shape: i64,
}

/// What the costs and the schedule depend on. `free` and `foods` leave out what no cycle reaches.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    pub open: i64,
    pub length: i64,
    pub free: i64,
    pub foods: i64,
    pub moves_left: i64,
}

impl Counts {
    /// The typical distance between foods, in hundredths of a move.
    pub fn food_spacing(self) -> i64 {
        (10_000 * self.open / self.foods).isqrt()
    }
}

/// The terms of the cost, for one position.
pub(super) struct Objective {
    foods: Vec<usize>,
    /// A food costs less for each further place, and nothing more beyond this one: the route will
    /// have changed by then.
    far: i16,
    /// The place that a food off the route is taken to have.
    off_route: i16,
    /// The cost of each cell that is left out.
    left_out: Cost,
    /// The cost of each free side of the route, for each place by which it is before `horizon`.
    free_side: Cost,
    horizon: Place,
}

impl Objective {
    pub const EMPTY: Self =
        Self { foods: Vec::new(), far: 0, off_route: 0, left_out: 0, free_side: 0, horizon: 0 };

    pub fn reserve(&mut self, cells: usize) {
        self.foods.reserve(cells);
    }

    pub fn reset(
        &mut self,
        route: &Route,
        foods: impl Iterator<Item = Cell>,
        counts: Counts,
        weights: Weights,
    ) {
        self.foods.clear();
        self.foods.extend(foods.map(|food| route.grid.index(food)));
        self.foods.sort_unstable_by_key(|&food| (route.place(food), food));
        self.foods.truncate(MAX_FOODS);

        let Counts { open, length, free, foods, moves_left } = counts;
        self.far = (FAR * (open * foods).isqrt() / 100).min(MAX_FAR) as i16;
        let [of_free, of_route, of_length] = OFF_ROUTE_WAIT;
        let wait = of_free * free + of_route * i64::from(route.last()) + of_length * length;
        self.off_route = (wait / 100).min(MAX_FAR) as i16;

        // A gap stays until the tail has passed it, or the game ends. Both the chance that food
        // lands in it and that food's wait grow with this time. The cube of the crowding is tuned.
        let stays = length.min(moves_left * MAX_STAY / 100);
        let gap = LEFT_OUT * 100 * stays * stays / (free * counts.food_spacing());
        let gap = gap * (200 * length / open).pow(3) / 100_i64.pow(3);
        self.left_out = gap.min(MAX_LEFT_OUT * foods) * weights.cover / 100;

        self.horizon = (HORIZON * counts.food_spacing() / 10_000) as Place + 1;
        self.free_side = FREE_SIDE * foods * weights.shape / 100 / Cost::from(self.horizon);
    }

    /// The cost of the foods and of the cells left out, after `change`.
    #[inline]
    pub fn waits(&self, route: &Route, change: &Change) -> Cost {
        let mut places = [0; MAX_FOODS];
        for (place, &food) in places.iter_mut().zip(&self.foods) {
            *place = route.place(food);
        }
        let (mut sums, mut squares) = ([0; LANES], [0; LANES]);
        for places in places.as_chunks::<LANES>().0.iter().take(self.foods.len().div_ceil(LANES)) {
            let moved = change.moved(places, self.off_route);
            for lane in 0..LANES {
                let place = i32::from(moved[lane].min(self.far));
                sums[lane] += place;
                squares[lane] += place * place;
            }
        }
        let [sum, squares] = [sums, squares].map(|lanes| Cost::from(lanes.iter().sum::<i32>()));
        100 * sum - 50 * squares / Cost::from(self.far) - self.left_out * Cost::from(change.len())
    }

    /// The cost of the free cells beside the first steps, after `change`.
    #[inline]
    pub fn shape(&self, route: &Route, change: &Change) -> Cost {
        // One free neighbour of each cell is the route's next step, and costs nothing.
        let cells = change.stretches.iter().flat_map(|stretch| route.cells(stretch));
        let mut sides = 0;
        for (&cell, place) in cells.zip(0..self.horizon) {
            let before = route.grid.around(cell.into()).map(|next| route.place(next));
            let after = change.moved(&before, i16::MAX);
            let free =
                (0..4).filter(|&side| (before[side] != BLOCKED) & (after[side] > place as i16));
            sides += (free.count() as Cost - 1).max(0) * Cost::from(self.horizon - place);
        }
        self.free_side * sides
    }

    /// Whether `change` can alter [`Self::shape`].
    #[inline]
    pub fn alters_shape(&self, change: &Change) -> bool {
        change.stretches[0].end < self.horizon
    }
}

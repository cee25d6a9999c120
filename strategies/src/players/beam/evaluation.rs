//! The evaluation function: an estimate of the moves that a position will cost later. Lower is
//! better, and only positions at the same depth are compared.
//!
//! The terms are those that best predicted how long `multi` took for the next 25 meals from such
//! positions. Their weights were then tuned on whole games.

use super::{
    distance_map::HORIZON,
    search_node::{Cost, Line},
};
use crate::{
    grid::{Capacity, Cell, Position},
    tactics::padded_grid::PaddedGrid,
};

/// The cost of each move to the nearest food.
const NEAREST: Cost = 36;
/// The cost of each move on a nearest-neighbour tour from there through the next foods.
const CHAIN: Cost = 21;
/// The cost of each move of the mean distance from the head to the remaining foods.
const MEAN_DISTANCE: Cost = 30;
/// A reward for each move of the mean distance from an eaten food to the others, since an outlying
/// food would cost a long trip later.
const STRAGGLER: Cost = -35;
/// The cost of each food that has at most one vacant neighbour.
const CORNERED: Cost = 290;
/// A reward for each move of the gap between head and tail, since a head close behind the tail has
/// to keep to the old track.
const GAP: Cost = -32;
/// The cost of each side of the body that faces a vacant cell, at the head. It falls linearly along
/// the body to [`EDGE_AT_TAIL`].
const EDGE_AT_HEAD: i64 = 48;
/// The same at the tail, where such a side is a reward: it is about to open more space.
const EDGE_AT_TAIL: i64 = -26;

/// A nearest food further away than this costs no more.
const MAX_FOOD_DISTANCE: u16 = 30;
/// A gap wider than this earns no further reward.
const MAX_GAP: u16 = 40;
/// How many foods after the nearest one count towards [`CHAIN`].
const CHAIN_FOODS: usize = 3;

/// The percentage of their weights that `access`, `gap` and `shape` have on an empty board.
const CROWDING_WHEN_EMPTY: i32 = 35;
/// What that percentage gains, linearly, as the snake grows to fill the board.
const CROWDING_SLOPE: i32 = 217;

/// How much each group of terms counts, in percent.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub route: i32,
    pub access: i32,
    pub gap: i32,
    pub shape: i32,
}

impl Weights {
    /// The weights for `position`. All but `route` matter more as the snake fills the board.
    pub fn scaled_by_crowding<C: Capacity>(self, position: &Position<C>) -> Self {
        let crowding = CROWDING_WHEN_EMPTY
            + CROWDING_SLOPE * i32::from(position.length()) / i32::from(position.open().len());
        let [access, gap, shape] =
            [self.access, self.gap, self.shape].map(|it| it * crowding / 100);
        Self { access, gap, shape, ..self }
    }

    /// Evaluates the position at the end of a line, whose [`Line::foods_left`] must be up to date.
    pub fn evaluate<C: Capacity>(self, line: &Line<C>, grid: &PaddedGrid, foods: &[Cell]) -> Cost {
        let food =
            self.route * route_cost(line, foods) + self.access * access_cost(line, grid, foods);
        food / 100 + self.evaluate_body(line, grid)
    }

    /// The terms that do not depend on food: the body's shape, and the gap to the tail.
    pub fn evaluate_body<C: Capacity>(self, line: &Line<C>, grid: &PaddedGrid) -> Cost {
        let edges = line.body.edges(grid, line.position.head());
        let length = i64::from(line.position.length());
        let shape =
            EDGE_AT_TAIL * edges.count + (EDGE_AT_HEAD - EDGE_AT_TAIL) * edges.moves / length;
        let gap = GAP * Cost::from(line.distances.gap.min(MAX_GAP));
        (i64::from(self.shape) * shape / 100) as Cost + self.gap * gap / 100
    }
}

/// The terms for the length of the route through the next foods.
fn route_cost<C: Capacity>(line: &Line<C>, foods: &[Cell]) -> Cost {
    let Some(&(moves, nearest)) = line.foods_left.first() else { return 0 };
    let distance_between =
        |one: usize, other: usize| Cost::from(foods[one].manhattan(foods[other]));
    let mut chain = 0;
    let mut last = nearest;
    let mut visited = 1_u64 << nearest;
    for _ in 0..CHAIN_FOODS {
        let others = line.foods_left.iter().filter(|&&(_, food)| visited >> food & 1 == 0);
        let Some((distance, next)) =
            others.map(|&(_, food)| (distance_between(last, food), food)).min()
        else {
            break;
        };
        chain += distance;
        last = next;
        visited |= 1 << next;
    }
    let is_eaten = |food: usize| line.eaten >> food & 1 == 1;
    let eaten_pairs = (0..foods.len()).filter(|&food| is_eaten(food)).flat_map(|eaten| {
        (0..foods.len()).filter(move |&it| it > eaten || !is_eaten(it)).map(move |it| (eaten, it))
    });
    let eaten_distance: Cost = eaten_pairs.map(|(one, other)| distance_between(one, other)).sum();
    NEAREST * Cost::from(moves.min(MAX_FOOD_DISTANCE))
        + CHAIN * chain
        + STRAGGLER * eaten_distance / line.foods_left.len() as Cost
}

/// The terms for foods that are far away or hard to enter.
fn access_cost<C: Capacity>(line: &Line<C>, grid: &PaddedGrid, foods: &[Cell]) -> Cost {
    let moves: Cost =
        line.foods_left.iter().map(|&(moves, _)| Cost::from(moves.min(HORIZON))).sum();
    let is_cornered = |food: Cell| line.body.around(grid, food).vacant <= 1;
    let cornered = line.foods_left.iter().filter(|&&(_, food)| is_cornered(foods[food])).count();
    MEAN_DISTANCE * moves / line.foods_left.len().max(1) as Cost + CORNERED * cornered as Cost
}

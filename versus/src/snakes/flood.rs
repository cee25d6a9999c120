//! `flood`: takes the most room, eats when it is hungry, and keeps away from heads that would beat it.

use std::cmp::Reverse;

use snakelab_strategies::grid::{Direction, Directions};

use super::grid::Grid;
use crate::rules::{Bitboard, Position, Seat};

/// Below this health it heads for food.
const HUNGRY_BELOW: u8 = 50;

/// The open moves that it likes best.
pub(super) fn best_moves<const WORDS: usize>(position: &Position, seat: Seat) -> Directions {
    let rules = position.rules();
    let grid = Grid::<WORDS>::new(rules);
    let snake = position.snake(seat);
    let rivals = position.living().without(seat).map(|other| position.snake(other));
    let dangerous = rivals.filter(|rival| rival.length >= snake.length);
    let is_hungry = snake.health < HUNGRY_BELOW || dangerous.clone().next().is_some();
    // As a baseline it must keep its games of royale, whose hazards never stack.
    let has_stacks = position.has_stacked_hazards();
    let merit = |direction: Direction| {
        let cell = rules.step(snake.head, direction);
        let (room, food_distance) = explore(&grid, position, grid.cell(cell));
        let is_contested = dangerous.clone().any(|rival| rules.distance(rival.head, cell) == 1);
        let hazards = if food_distance == Some(0) { 0 } else { position.hazards_at(cell) };
        let damage = i32::from(hazards) * i32::from(rules.hazard_damage);
        let is_fatal = has_stacks && hazards > 0 && damage + 1 >= snake.health.into();
        let wanted_distance = food_distance.filter(|_| is_hungry).unwrap_or(u32::MAX);
        let has_room = room >= snake.length.into();
        (!is_fatal, has_room, !is_contested, room, Reverse(hazards), Reverse(wanted_distance))
    };
    let moves = position.open_moves(seat);
    let merits = Direction::ALL.map(|it| moves.contains(it).then(|| merit(it)));
    moves.filter(|it| Some(&merits[it as usize]) == merits.iter().max())
}

/// The size of the open area around `start`, and the distance to its nearest food.
fn explore<const WORDS: usize>(
    grid: &Grid<WORDS>,
    position: &Position,
    start: Bitboard<WORDS>,
) -> (u32, Option<u32>) {
    let mut open = grid.all & !position.obstacles().narrowed();
    let (mut frontier, mut room, mut distance, mut food_distance) = (start, 0, 0, None);
    while !frontier.is_empty() {
        if !(frontier & position.food_cells().narrowed()).is_empty() {
            food_distance.get_or_insert(distance);
        }
        room += frontier.len();
        open = open & !frontier;
        frontier = grid.neighbours(frontier) & open;
        distance += 1;
    }
    (room, food_distance)
}

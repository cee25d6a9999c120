//! How good a position is for a snake, mostly by the cells that it reaches before its rivals.

use std::cmp::Ordering;

use super::grid::Grid;
use crate::rules::{Bitboard, MAX_HEALTH, Position, Seat, Seats};

pub(super) type Score = i32;

/// The worth of a cell.
const CELL: Score = 10;
/// The part of that which a hazard loses.
const HAZARD_CELL: Score = 7;
/// The worth of a rival's death while others live.
const RIVAL: Score = 1000;
/// What a snake loses for each move that it is from starving sooner than this, on its way to food.
const STARVING: Score = 15;
const SAFE_HEALTH: Score = 25;
/// The distance that counts for a snake that reaches no food first.
const NO_FOOD_DISTANCE: Score = 15;

pub(super) struct Evaluator<const WORDS: usize> {
    grid: Grid<WORDS>,
    hazards: Bitboard<WORDS>,
    edge: Bitboard<WORDS>,
    t: [i32; 10],
}

/// The cells that one side reaches first.
struct Territory<const WORDS: usize> {
    cells: Bitboard<WORDS>,
    frontier: Bitboard<WORDS>,
    food_distance: Score,
}

impl<const WORDS: usize> Evaluator<WORDS> {
    pub fn new(position: &Position, t: [i32; 10]) -> Self {
        let rules = position.rules();
        let hazards = position.hazards().filter(|_| rules.hazard_damage > 0);
        let edge = rules
            .cells()
            .filter(|c| {
                !rules.is_wrapped
                    && (c.x == 0
                        || c.y == 0
                        || c.x as u8 == rules.width - 1
                        || c.y as u8 == rules.height - 1)
            })
            .map(|c| rules.index(c))
            .collect();
        Self {
            grid: Grid::new(rules),
            hazards: hazards.map(|cell| rules.index(cell)).collect(),
            edge,
            t,
        }
    }

    /// The score of the living snake in a seat. All its rivals count as one side.
    pub fn score(&self, position: &Position, seat: Seat) -> Score {
        let t = &self.t;
        let snake = position.snake(seat);
        let rivals = position.living().without(seat);
        let strongest = rivals.map(|it| position.snake(it)).max_by_key(|rival| rival.length);
        let lead =
            strongest.map_or(0, |rival| Score::from(snake.length) - Score::from(rival.length));
        let [ours, theirs] = self.territories(position, seat, rivals, lead.cmp(&0));
        let food = position.food_cells().narrowed();
        let worth = |territory: &Territory<WORDS>, health: u8| {
            let count = |cells: Bitboard<WORDS>| (territory.cells & cells).len() as Score;
            let slack = Score::from(health) - territory.food_distance;
            CELL * territory.cells.len() as Score
                - HAZARD_CELL * count(self.hazards)
                - t[4] * count(self.edge)
                + t[2] * count(food)
                - t[3] * territory.food_distance
                - STARVING * (SAFE_HEALTH - slack).max(0)
                + t[7] * Score::from(health) / 4
        };
        let Some(rival) = strongest else {
            // Alone, growing only takes room, so the snake eats as late as it safely can.
            return worth(&ours, snake.health)
                - Score::from(MAX_HEALTH) * Score::from(snake.length);
        };
        worth(&ours, snake.health) - worth(&theirs, rival.health)
            + t[0] * lead.clamp(-t[5], t[5])
            + t[1] * lead
            + t[8] * lead.signum()
            - RIVAL * rivals.count() as Score
    }

    /// A search from all heads at once, in which tails move out of the way. The longer side gets the
    /// cells that both reach in the same move.
    #[inline]
    fn territories(
        &self,
        position: &Position,
        seat: Seat,
        rivals: Seats,
        length: Ordering,
    ) -> [Territory<WORDS>; 2] {
        let grid = &self.grid;
        let head = |seat| grid.cell(position.snake(seat).head);
        let heads = [head(seat), rivals.fold(Bitboard::EMPTY, |heads, rival| heads | head(rival))];
        let [mut ours, mut theirs] = heads.map(|frontier| Territory {
            cells: Bitboard::EMPTY,
            frontier,
            food_distance: NO_FOOD_DISTANCE,
        });
        let food = position.food_cells().narrowed();
        let mut open = grid.all & !position.obstacles().narrowed();
        for distance in 1.. {
            let reached = [&ours, &theirs].map(|side| grid.neighbours(side.frontier) & open);
            let either = reached[0] | reached[1];
            if either.is_empty() {
                break;
            }
            ours.add(
                if length.is_gt() { reached[0] } else { reached[0] & !reached[1] },
                food,
                distance,
            );
            theirs.add(
                if length.is_lt() { reached[1] } else { reached[1] & !reached[0] },
                food,
                distance,
            );
            open = open & !either;
            if self.t[9] == 0 || distance < self.t[9] {
                for snake in position.living().filter(|_| !grid.rules.is_constrictor) {
                    if let Some(cell) = position.vacated(snake, distance as usize + 1) {
                        open = open | grid.cell(cell);
                    }
                }
            }
        }
        [ours, theirs]
    }
}

impl<const WORDS: usize> Territory<WORDS> {
    #[inline]
    fn add(&mut self, frontier: Bitboard<WORDS>, food: Bitboard<WORDS>, distance: Score) {
        self.frontier = frontier;
        self.cells = self.cells | frontier;
        let found = if (frontier & food).is_empty() { NO_FOOD_DISTANCE } else { distance };
        self.food_distance = self.food_distance.min(found);
    }
}

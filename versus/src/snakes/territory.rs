//! The cells that a snake reaches before its rivals, and those that they reach first.

use std::cmp::Ordering;

use wide::u64x2;

use super::grid::Grid;
use crate::rules::{Bitboard, Pair, Position, Seat};

/// The search counts on tails that move for this many moves.
const TAIL_MOVES: usize = 16;
/// The moves within which a cell is near.
const NEAR_MOVES: usize = 3;

/// Each pair has the snake first, and then all its rivals as one side.
pub(super) struct Territories<const WORDS: usize> {
    pub cells: Pair<WORDS>,
    /// Those of them that are near a head.
    pub near: Pair<WORDS>,
    /// The free cells beside both territories. Without any, the sides are shut off from each other.
    pub border: Bitboard<WORDS>,
    /// The moves to the nearest food among them.
    pub food_distances: [Option<i32>; 2],
    /// The moves to the furthest of them.
    pub depths: [i32; 2],
}

impl<const WORDS: usize> Territories<WORDS> {
    /// A search from all heads at once, in which tails move out of the way. The side that is longer
    /// by `length` gets the cells that both reach in the same move.
    #[inline(always)]
    pub fn find(grid: &Grid<WORDS>, position: &Position, seat: Seat, length: Ordering) -> Self {
        let head = |seat| grid.cell(position.snake(seat).head);
        let rivals = position.living().without(seat);
        let rivals = rivals.fold(Bitboard::EMPTY, |heads, rival| heads | head(rival));
        let heads = Pair::new([head(seat), rivals]);
        let food: Pair<WORDS> = position.food_cells().narrowed().splat();
        let free = grid.all & !position.obstacles().narrowed();
        let yields = |it: bool| if it { grid.all } else { Bitboard::EMPTY };
        let yields = Pair::new([yields(length.is_le()), yields(length.is_ge())]);
        let mut vacated = [Bitboard::<WORDS>::EMPTY; TAIL_MOVES + 1];
        for snake in position.living().filter(|_| !grid.rules.is_constrictor) {
            let cells = position.cells(snake).iter();
            let moments =
                vacated[..TAIL_MOVES].iter_mut().skip(position.moves_to_first_vacancy(snake));
            moments.zip(cells).for_each(|(set, &cell)| _ = set.insert(grid.rules.index(cell)));
        }
        let (mut open, mut frontier, mut cells) = (free.splat(), heads, Bitboard::EMPTY.splat());
        let mut near = cells;
        let (mut moves, mut moves_with_food, mut depths) = (0, u64x2::ZERO, u64x2::ZERO);
        loop {
            let reached = grid.neighbours(frontier) & open;
            let either = reached | reached.swapped();
            if either.side(0).is_empty() {
                break;
            }
            moves += 1;
            frontier = reached & !(reached.swapped() & yields);
            cells = cells | frontier;
            if moves <= NEAR_MOVES {
                near = cells;
            }
            depths += frontier.any();
            moves_with_food += (cells & food).any();
            open = open & !either | vacated[(moves + 1).min(TAIL_MOVES)].splat();
        }
        let around = grid.neighbours(cells | heads);
        let food_distance = |later: u64| (later > 0).then(|| moves as i32 + 1 - later as i32);
        Self {
            cells,
            near,
            border: around.side(0) & around.side(1) & free,
            food_distances: moves_with_food.to_array().map(food_distance),
            depths: depths.to_array().map(|it| it as i32),
        }
    }
}

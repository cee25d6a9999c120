//! Brings a snake that starts with a body onto the streets.
//!
//! A step of the body that is on no street counts as a pocket, so the task is that of an escape:
//! to go on without a new pocket until the tail has passed them all.

use alloc::vec::Vec;

use super::{
    layout::{Layout, Street},
    streets::{Streets, Time},
};
use crate::grid::{Capacity, Cell, Direction, Position};

/// The most moves before a way keeps to the streets.
const MAX_FREE_MOVES: usize = 3;
/// A search tries this many moves, and as many again for every cell of the snake.
const BUDGET: u32 = 64;

/// The streets under a snake, and moves that lead towards lying orderly on them.
pub(super) struct Way {
    pub streets: Streets,
    /// The moves, in reverse order.
    pub moves: Vec<Street>,
    /// Whether they end with a meal before that is done. New food may then change everything.
    pub is_cut_short: bool,
}

/// Finds a way onto the streets. One without a meal is preferred, since it cannot fail.
pub(super) fn find<C: Capacity>(position: &Position<C>) -> Option<Way> {
    let layouts = Layout::all(position.size());
    let mut all_streets = Vec::new();
    for layout in layouts {
        let streets = Streets::new(layout, position.body().cells());
        if streets.pocket_time() <= streets.now() - Time::from(position.length()) {
            return Some(Way { streets, moves: Vec::new(), is_cut_short: false });
        }
        all_streets.push(streets);
    }
    for may_eat in [false, true] {
        for free_moves in 0..=MAX_FREE_MOVES {
            for (index, streets) in all_streets.iter_mut().enumerate() {
                let search = Search { position, layout: layouts[index], may_eat, free_moves };
                if search.run(streets) {
                    return Some(search.into_way(all_streets.swap_remove(index)));
                }
            }
        }
    }
    None
}

#[derive(Clone, Copy)]
struct Search<'a, C: Capacity> {
    position: &'a Position<C>,
    layout: Layout,
    may_eat: bool,
    /// The number of first moves that need not keep to the streets.
    free_moves: usize,
}

impl<C: Capacity> Search<'_, C> {
    /// Searches depth first, and says whether the tried moves of `streets` are now a way.
    fn run(self, streets: &mut Streets) -> bool {
        let length = Time::from(self.position.length());
        // Each move that is still to be tried, with the number of moves before it and the length.
        let mut pending: Vec<_> = self.moves(streets, length).map(|it| (it, 0, length)).collect();
        for _ in 0..BUDGET * (1 + u32::from(self.position.length())) {
            let Some((street, depth, length)) = pending.pop() else { break };
            streets.undo_to(depth);
            let length = length + Time::from(self.has_food(streets, street));
            streets.try_move(street);
            if streets.pocket_time() <= streets.now() - length {
                return true;
            }
            pending.extend(self.moves(streets, length).map(|it| (it, depth + 1, length)));
        }
        streets.undo_to(0);
        false
    }

    fn moves(self, streets: &Streets, length: Time) -> impl Iterator<Item = Street> {
        let depth = streets.tried().len();
        let head = if depth == 0 { self.position.head() } else { streets.cell(streets.head()) };
        // Which of the twins the snake takes is decided later, so only streets lead there and on.
        let is_plain = move |cell: Cell| Some(streets.index(cell)) != streets.twins_index();
        let is_free = depth < self.free_moves && (depth == 0 || is_plain(head));
        let neighbours = Direction::ALL.map(|way| head.step(way)).into_iter();
        let steps = neighbours.filter(move |&cell| is_free && is_plain(cell));
        let steps = steps.map(move |cell| streets.step_to(self.layout.index(cell)));
        let exits = streets.exits(streets.head());
        let orderly = exits
            .into_iter()
            .filter(move |&street| streets.pocket_time_of(street) <= streets.pocket_time());
        steps.chain(orderly).filter(move |&street| {
            streets.visited(street.to) <= streets.now() - length
                && (self.may_eat || !self.has_food(streets, street))
        })
    }

    fn has_food(self, streets: &Streets, street: Street) -> bool {
        let (food, cell) = (self.position.food(), streets.cell(street.to));
        food.contains(cell) || streets.twin_of(cell).is_some_and(|twin| food.contains(twin))
    }

    fn into_way(self, mut streets: Streets) -> Way {
        let mut moves: Vec<Street> = streets.tried().collect();
        streets.undo_to(0);
        let meal = moves.iter().position(|&street| self.has_food(&streets, street));
        moves.truncate(meal.map_or(moves.len(), |meal| meal + 1));
        moves.reverse();
        Way { streets, moves, is_cut_short: meal.is_some() }
    }
}

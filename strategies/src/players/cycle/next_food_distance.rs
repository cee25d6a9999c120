//! The evaluation of the position after a meal: how far away the next food will be, summed over the
//! free cells on which it may land.

use alloc::{vec, vec::Vec};

use super::{
    layout::CellIndex,
    streets::{Streets, Time},
};

const NO_ENTRY: u16 = u16::MAX;
/// A search seldom goes on to reach more cells than this with each move, so it can be given up early.
const CELLS_PER_MOVE: i64 = 35;

/// Scratch space for a breadth-first search, in which a cell that must be waited for joins later.
pub(super) struct NextFoodDistance {
    is_reached: Vec<bool>,
    queue: Vec<CellIndex>,
    /// For each distance below the horizon, the first entry of a list of the cells that join then.
    late: Vec<u16>,
    /// The nodes of those lists: a cell, and the index of the next entry.
    entries: Vec<(CellIndex, u16)>,
}

impl NextFoodDistance {
    pub const EMPTY: Self =
        Self { is_reached: Vec::new(), queue: Vec::new(), late: Vec::new(), entries: Vec::new() };

    /// No cell will count as further away than `horizon`, which is not zero.
    pub fn new(streets: &Streets, horizon: u16) -> Self {
        Self {
            is_reached: vec![false; streets.indices()],
            queue: vec![0; streets.indices() + 1],
            late: vec![NO_ENTRY; horizon.into()],
            entries: vec![(0, 0); 2 * streets.indices() + 1],
        }
    }

    /// The sum of the distances to all free cells, or `None` if it is going to exceed `bound`. It
    /// assumes that the snake can wait anywhere for its tail, and may shut off pockets for `pocket_moves` moves.
    pub fn total_distance(
        &mut self,
        streets: &Streets,
        length: Time,
        pocket_moves: Time,
        bound: i64,
    ) -> Option<i64> {
        let Self { is_reached, queue, late, entries } = self;
        let (vacated, horizon) = (streets.now() - length, late.len() as Time);
        is_reached.fill(false);
        late.fill(NO_ENTRY);
        (is_reached[usize::from(streets.head())], queue[0]) = (true, streets.head());
        let (mut done, mut end, mut used) = (0, 1, 0);
        let mut total = 0;
        let mut unreached = streets.cells() as i64 - i64::from(length);
        let twins = streets.twins_index().filter(|&index| index != streets.head());
        // Whether a cell is new is hard to predict, so this has no branch on it.
        let mut enter =
            |queue: &mut [CellIndex], end: &mut usize, index: CellIndex, is_open: bool| {
                let is_reached = &mut is_reached[usize::from(index)];
                queue[*end] = index;
                *end += usize::from(is_open & !*is_reached);
                *is_reached |= is_open;
            };
        for distance in 0..horizon {
            let mut entry = late[distance as usize];
            while let Some(&(index, next)) = entries.get(usize::from(entry)) {
                enter(queue, &mut end, index, true);
                entry = next;
            }
            let layer = done..end;
            done = end;
            for place in layer {
                let index = queue[place];
                // One of the twins is always free.
                unreached -=
                    i64::from(streets.visited(index) <= vacated) + i64::from(Some(index) == twins);
                for street in streets.exits(index) {
                    let last = streets
                        .visited(street.to)
                        .max(streets.pocket_time_of(street) - pocket_moves);
                    let wait = last.saturating_sub(vacated);
                    enter(queue, &mut end, street.to, wait <= distance);
                    if (wait > distance) & (wait < horizon - 1) {
                        let first = &mut late[wait as usize + 1];
                        entries[usize::from(used)] = (street.to, *first);
                        *first = used;
                        used += 1;
                    }
                }
            }
            total += unreached;
            let to_come = (unreached * unreached / (2 * CELLS_PER_MOVE))
                .min(unreached * i64::from(horizon - distance - 1) / 2);
            if total + to_come > bound {
                return None;
            } else if unreached == 0 {
                break;
            }
        }
        Some(total)
    }
}

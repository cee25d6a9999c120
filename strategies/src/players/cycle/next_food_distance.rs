//! The evaluation of the position after a meal: how far away the next food will be, summed over the
//! free cells on which it may land.

use alloc::{vec, vec::Vec};

use super::{
    layout::{CellIndex, SquareKind},
    streets::{Streets, Time},
};

const NO_ENTRY: u16 = u16::MAX;

/// Scratch space for Dijkstra's algorithm with a bucket queue: a linked list of cells for each
/// distance.
pub(super) struct NextFoodDistance {
    distances: Vec<u16>,
    /// For each distance below the horizon, the first entry of its list.
    buckets: Vec<u16>,
    /// The nodes of the lists: a cell, and the index of the next entry.
    entries: Vec<(CellIndex, u16)>,
}

impl NextFoodDistance {
    pub const EMPTY: Self =
        Self { distances: Vec::new(), buckets: Vec::new(), entries: Vec::new() };

    /// No cell will count as further away than `horizon`, which is not zero.
    pub fn new(streets: &Streets, horizon: u16) -> Self {
        Self {
            distances: vec![0; streets.indices()],
            buckets: vec![NO_ENTRY; horizon.into()],
            entries: Vec::with_capacity(2 * streets.len()),
        }
    }

    /// The sum of the distances to all free cells, or `None` if it exceeds `bound`. It assumes that
    /// the snake can wait anywhere for its tail, and may shut off pockets for `pocket_moves` moves.
    pub fn total_distance(
        &mut self,
        streets: &Streets,
        length: Time,
        pocket_moves: Time,
        bound: i64,
    ) -> Option<i64> {
        let vacated = streets.now() - length;
        let horizon = self.buckets.len() as u16;
        self.distances.fill(horizon);
        self.buckets.fill(NO_ENTRY);
        self.entries.clear();
        self.relax(streets.head(), 0);
        let mut total = 0;
        let mut unreached = streets.cells() as i64 - i64::from(length);
        let twins = streets.twins_index().filter(|&index| index != streets.head());
        for distance in 0..horizon {
            let mut entry = self.buckets[usize::from(distance)];
            while let Some(&(index, next)) = self.entries.get(usize::from(entry)) {
                entry = next;
                if self.distances[usize::from(index)] != distance {
                    continue;
                }
                // One of the twins is always free.
                unreached -=
                    i64::from(streets.visited(index) <= vacated) + i64::from(Some(index) == twins);
                for street in SquareKind::BOTH.map(|kind| streets.exit(index, kind)) {
                    let last = streets
                        .visited(street.to)
                        .max(streets.pocket_time_of(street) - pocket_moves);
                    let wait = last.saturating_sub(vacated).clamp(distance.into(), horizon.into());
                    self.relax(street.to, wait as u16 + 1);
                }
            }
            total += unreached;
            if total > bound || unreached == 0 {
                break;
            }
        }
        (total <= bound).then_some(total)
    }

    #[inline]
    fn relax(&mut self, index: CellIndex, distance: u16) {
        let known = &mut self.distances[usize::from(index)];
        if distance < *known {
            *known = distance;
            let first = &mut self.buckets[usize::from(distance)];
            self.entries.push((index, *first));
            *first = self.entries.len() as u16 - 1;
        }
    }
}

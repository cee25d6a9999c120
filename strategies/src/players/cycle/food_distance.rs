//! The moves from each cell to the food, by which a try finds its way without a search of its own.

use alloc::{vec, vec::Vec};
use core::hint::select_unpredictable;

use super::{
    layout::{CellIndex, Street},
    streets::{Streets, Time},
};

/// The distance of a cell from which the search has found no way.
const NO_WAY: u16 = u16::MAX;

/// A breadth-first search from the food, against the streets.
pub(super) struct FoodDistance {
    /// For each cell, the two streets that lead to it, each with its start.
    entries: Vec<[(CellIndex, Street); 2]>,
    distances: Vec<u16>,
    queue: Vec<CellIndex>,
}

impl FoodDistance {
    pub const EMPTY: Self = Self { entries: Vec::new(), distances: Vec::new(), queue: Vec::new() };

    pub fn new(streets: &Streets) -> Self {
        let off_the_board = streets.cells() as CellIndex;
        let none = (off_the_board, Street { to: off_the_board, square: 0, before: off_the_board });
        let mut entries = vec![[none; 2]; streets.indices()];
        for from in 0..off_the_board {
            let is_a_place = streets.index(streets.cell(from)) == from;
            for street in streets.exits(from) {
                let known = &mut entries[usize::from(street.to)];
                if is_a_place && street.to != off_the_board {
                    *known = [(from, street), known[0]];
                }
            }
        }
        let (distances, queue) = (vec![NO_WAY; streets.indices()], vec![0; streets.indices() + 1]);
        Self { entries, distances, queue }
    }

    /// Measures the paths that reach any of `foods` at the time `arrival`. `may_take` is given a street and
    /// the time before the move.
    #[inline]
    pub fn measure(
        &mut self,
        foods: &[CellIndex],
        arrival: Time,
        longest: u16,
        may_take: impl Fn(Street, Time) -> bool,
    ) {
        let Self { entries, distances, queue } = self;
        distances.fill(NO_WAY);
        foods.iter().for_each(|&food| distances[usize::from(food)] = 0);
        queue[..foods.len()].copy_from_slice(foods);
        let (mut done, mut end) = (0, foods.len());
        while done < end {
            let cell = usize::from(queue[done]);
            let distance = distances[cell] + 1;
            if distance > longest {
                break;
            }
            // Whether a street is open is hard to predict, so this has no branch on it.
            for (from, street) in entries[cell] {
                let known = &mut distances[usize::from(from)];
                let is_new = (*known == NO_WAY) & may_take(street, arrival - Time::from(distance));
                *known = select_unpredictable(is_new, distance, *known);
                queue[end] = from;
                end += usize::from(is_new);
            }
            done += 1;
        }
    }

    /// The moves from a cell. Without a way this is more than any path has.
    #[inline]
    pub fn of(&self, cell: CellIndex) -> Time {
        self.distances[usize::from(cell)].into()
    }
}

//! Shortest paths along the one-way streets.

use alloc::{vec, vec::Vec};

use super::{
    layout::{CellIndex, SquareKind, Street},
    streets::{Streets, Time},
};

/// Scratch space for a breadth-first search.
pub(super) struct PathSearch {
    /// For each cell, the move by which the search reached it.
    came_by: Vec<Option<(CellIndex, SquareKind)>>,
    queue: Vec<(CellIndex, Time)>,
    backwards: Vec<Street>,
}

impl PathSearch {
    pub const EMPTY: Self = Self { came_by: Vec::new(), queue: Vec::new(), backwards: Vec::new() };

    pub fn new(streets: &Streets) -> Self {
        let cells = streets.len();
        let queue = Vec::with_capacity(cells);
        let backwards = Vec::with_capacity(cells);
        Self { came_by: vec![None; streets.indices()], queue, backwards }
    }

    /// Finds a shortest path from the head to a goal, adds it to the tried moves of `streets`, and
    /// says whether there is one. `may_take` is given a street and the time before the move.
    /// `prefer` picks the exit of a cell that is searched first, and so breaks ties.
    #[inline]
    pub fn try_shortest(
        &mut self,
        streets: &mut Streets,
        is_goal: impl Fn(&Streets, CellIndex) -> bool,
        may_take: impl Fn(&Streets, Street, Time) -> bool,
        mut prefer: impl FnMut(CellIndex) -> SquareKind,
    ) -> bool {
        self.came_by.fill(None);
        self.queue.clear();
        self.queue.push((streets.head(), streets.now()));
        let mut done = 0;
        while let Some(&(from, time)) = self.queue.get(done) {
            if is_goal(streets, from) {
                self.retrace(streets, from, time);
                return true;
            }
            for kind in prefer(from).then_other() {
                let street = streets.exit(from, kind);
                let came_by = &mut self.came_by[usize::from(street.to)];
                if came_by.is_none() && may_take(streets, street, time) {
                    *came_by = Some((from, kind));
                    self.queue.push((street.to, time + 1));
                }
            }
            done += 1;
        }
        false
    }

    fn retrace(&mut self, streets: &mut Streets, goal: CellIndex, arrival: Time) {
        let mut index = goal;
        for _ in streets.now()..arrival {
            let (from, kind) = self.came_by[usize::from(index)].expect("the search came this way");
            self.backwards.push(streets.exit(from, kind));
            index = from;
        }
        self.backwards.drain(..).rev().for_each(|street| streets.try_move(street));
    }
}

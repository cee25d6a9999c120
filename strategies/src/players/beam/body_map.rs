//! When the tail will leave each cell, and the sides of the body that face vacant cells. Both are
//! updated move by move, which is quicker than a walk along the body.

use alloc::vec::Vec;

use crate::{
    grid::{Capacity, Cell, Position},
    tactics::padded_grid::PaddedGrid,
};

/// The cells that the head has entered are numbered in that order, from 1.
type Stamp = i32;
const VACANT: Stamp = 0;
const WALL: Stamp = -1;

/// Sides of the body that face a vacant cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Edges {
    pub count: i64,
    /// The sum, over those sides, of the moves until the tail has passed them.
    pub moves: i64,
}

/// The four neighbours of a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Around {
    pub vacant: i32,
    covered: i32,
    /// The sum of the moves until the tail has left the covered ones.
    pub moves: i32,
}

/// The snake's body on a [`PaddedGrid`].
pub(super) struct BodyMap {
    stamps: Vec<Stamp>,
    /// The stamp of the cell that the tail left last.
    left: Stamp,
    length: i32,
    edges: Edges,
}

impl BodyMap {
    pub fn new(grid: &PaddedGrid) -> Self {
        Self { stamps: alloc::vec![WALL; grid.len()], left: 0, length: 0, edges: Edges::default() }
    }

    pub fn restart<C: Capacity>(&mut self, grid: &PaddedGrid, position: &Position<C>) {
        position.open().iter().for_each(|cell| self.stamps[grid.index(cell)] = VACANT);
        (self.left, self.length, self.edges) = Default::default();
        position.body().cells().for_each(|cell| self.add_head(grid, cell));
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.stamps.copy_from_slice(&other.stamps);
        (self.left, self.length, self.edges) = (other.left, other.length, other.edges);
    }

    #[inline]
    pub fn add_head(&mut self, grid: &PaddedGrid, cell: Cell) {
        let around = self.around(grid, cell);
        self.length += 1;
        self.stamps[grid.index(cell)] = self.left + self.length;
        self.edges.count += i64::from(around.vacant - around.covered);
        self.edges.moves += i64::from(around.vacant * self.length - around.moves);
    }

    #[inline]
    pub fn remove_tail(&mut self, grid: &PaddedGrid, cell: Cell) {
        let around = self.around(grid, cell);
        self.stamps[grid.index(cell)] = VACANT;
        self.edges.count -= i64::from(around.vacant - around.covered);
        self.edges.moves -= i64::from(around.vacant - around.moves);
        // Every side that remains is now one move nearer to its end.
        self.edges.moves -= self.edges.count;
        self.left += 1;
        self.length -= 1;
    }

    /// The edges of the body behind its `head`.
    pub fn edges(&self, grid: &PaddedGrid, head: Cell) -> Edges {
        let vacant = i64::from(self.around(grid, head).vacant);
        let moves = self.edges.moves - vacant * i64::from(self.length);
        Edges { count: self.edges.count - vacant, moves }
    }

    /// The move on which the tail leaves the cell at `index`, or 0 if the body does not cover it.
    #[inline(always)]
    pub fn opens(&self, index: usize) -> i32 {
        (self.stamps[index] - self.left).max(0)
    }

    #[inline(always)]
    pub fn around(&self, grid: &PaddedGrid, cell: Cell) -> Around {
        let mut around = Around::default();
        for &next in &grid.around(grid.index(cell)) {
            around.vacant += i32::from(self.stamps[next] == VACANT);
            around.covered += i32::from(self.stamps[next] > VACANT);
            around.moves += self.opens(next);
        }
        around
    }
}

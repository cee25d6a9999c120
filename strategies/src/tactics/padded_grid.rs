//! Cells as indices into a flat array, for the host's searches that go cell by cell.

use crate::grid::{Cell, Size};

/// A board with a border all round it, row after row, so that a search needs no test for the edge.
#[derive(Clone, Copy)]
pub(crate) struct PaddedGrid {
    stride: usize,
    len: usize,
}

impl PaddedGrid {
    pub const EMPTY: Self = Self { stride: 0, len: 0 };

    pub fn new(size: Size) -> Self {
        let stride = usize::from(size.width) + 1;
        Self { stride, len: stride * (usize::from(size.height) + 2) + 1 }
    }

    /// The number of indices, with those of the border.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The difference between the indices of a cell and the one below it.
    #[inline]
    pub fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        (usize::from(cell.y()) + 1) * self.stride + usize::from(cell.x()) + 1
    }

    /// The inverse of [`Self::index`].
    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(((index - 1) % self.stride) as u8, ((index - 1) / self.stride - 1) as u8)
    }

    /// The indices of the four neighbours, in the order r, d, l, u.
    #[inline]
    pub fn around(&self, index: usize) -> [usize; 4] {
        [index + 1, index + self.stride, index - 1, index - self.stride]
    }
}

//! Rows of a bitboard that are handled as one value.

use crate::grid::{Cell, Row};

/// [`Self::ROWS`] rows of type `R`, from the top.
pub(super) trait Block<R: Row>: Copy {
    /// Unless it is whole, a power of two that divides every capacity's side.
    const ROWS: usize;
    /// Whether the first block holds the board, so that a loop can keep that in registers.
    const IS_WHOLE: bool = false;

    fn empty() -> Self;
    /// The block that holds only `cell`, which must lie within it.
    fn only(cell: Cell) -> Self;
    /// Reads the `index`-th block of `rows`.
    fn load(rows: &[R], index: usize) -> Self;
    /// Writes the `index`-th block of `rows`.
    fn store(self, rows: &mut [R], index: usize);

    fn is_empty(self) -> bool;
    fn count(self) -> u32;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    #[cfg(feature = "alloc")]
    fn xor(self, other: Self) -> Self;

    /// Every cell moved one step right.
    fn right(self) -> Self;
    /// Every cell moved one step left.
    fn left(self) -> Self;
    /// Every cell moved one step down, with the last row of `above` coming in.
    fn down(self, above: Self) -> Self;
    /// Every cell moved one step up, with the first row of `below` coming in.
    fn up(self, below: Self) -> Self;

    /// Extends the cells, which must be `passable`, along their rows: by at least one passable cell
    /// each way, and further where the implementation can do so cheaply.
    fn run_along(self, passable: Self) -> Self;
}

/// The block of the portable kernels: a single row in an integer.
#[derive(Clone, Copy)]
pub(super) struct OneRow<R>(pub R);

impl<R: Row> Block<R> for OneRow<R> {
    const ROWS: usize = 1;

    #[inline(always)]
    fn empty() -> Self {
        Self(R::ZERO)
    }

    #[inline(always)]
    fn load(rows: &[R], index: usize) -> Self {
        Self(rows[index])
    }

    #[inline(always)]
    fn only(cell: Cell) -> Self {
        Self(R::ONE << cell.x().into())
    }

    #[inline(always)]
    fn store(self, rows: &mut [R], index: usize) {
        rows[index] = self.0;
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == R::ZERO
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn right(self) -> Self {
        Self(self.0 << 1)
    }

    #[inline(always)]
    fn left(self) -> Self {
        Self(self.0 >> 1)
    }

    #[inline(always)]
    fn down(self, above: Self) -> Self {
        above
    }

    #[inline(always)]
    fn up(self, below: Self) -> Self {
        below
    }

    #[inline(always)]
    fn run_along(self, passable: Self) -> Self {
        // Adding a cell to a run of ones carries to the run's right end, clearing it on the way.
        let mut cells = self.or(passable.without(Self(passable.0.wrapping_add(&self.0))));
        // A long row is filled to the left in steps that double, whose number is easy to predict.
        if size_of::<R>() > 2 {
            let mut runs = passable.0;
            for steps in (0..(8 * size_of::<R>()).ilog2()).map(|power| 1 << power) {
                cells.0 = cells.0 | runs & cells.0 >> steps;
                runs = runs & runs >> steps;
            }
            return cells;
        }
        loop {
            let next = cells.left().and(passable).without(cells);
            if next.is_empty() {
                return cells;
            }
            cells = cells.or(next);
        }
    }
}

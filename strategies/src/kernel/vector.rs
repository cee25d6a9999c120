//! What the blocks of all vector widths share.

use super::Block;
use crate::grid::{Cell, Row};

/// A vector register, with a row in each lane.
pub(super) trait Lanes<R: Row>: Block<R> {
    /// Every cell moved `STEPS` to the left.
    fn left_by<const STEPS: i32>(self) -> Self;

    /// Adds the rows as integers. In a row of 128 bits, no carry crosses from the low half to the high.
    fn add(self, other: Self) -> Self;
}

/// [`Block::run_along`] for a vector.
#[inline(always)]
pub(super) fn run_along<R: Row, V: Lanes<R>>(cells: V, passable: V) -> V {
    // The carry of an addition fills to the right. Shifts by 1, 2 and 4 fill to the left.
    let mut rightwards = passable.without(passable.add(cells));
    if size_of::<R>() == 16 {
        rightwards = rightwards.or(cells.right().and(passable));
    }
    let two_passable = passable.and(passable.left_by::<1>());
    let four_passable = two_passable.and(two_passable.left_by::<2>());
    let cells = cells.or(cells.left_by::<1>().and(passable));
    let cells = cells.or(cells.left_by::<2>().and(two_passable));
    cells.or(rightwards).or(cells.left_by::<4>().and(four_passable))
}

/// A whole board in `N` vectors, from the top. A loop over it has no branch on the rows in use.
#[derive(Clone, Copy)]
pub(super) struct Stack<V, const N: usize>([V; N]);

/// A [`Stack`] with this value for each index. A closure would be compiled without the processor's features.
macro_rules! stack {
    ($index:ident => $vector:expr) => {{
        let mut vectors = [V::empty(); N];
        for $index in 0..N {
            vectors[$index] = $vector;
        }
        Self(vectors)
    }};
}

impl<R: Row, V: Lanes<R>, const N: usize> Block<R> for Stack<V, N> {
    const ROWS: usize = N * V::ROWS;
    const IS_WHOLE: bool = true;

    #[inline(always)]
    fn empty() -> Self {
        Self([V::empty(); N])
    }

    #[inline(always)]
    fn only(cell: Cell) -> Self {
        let (own, y) = (usize::from(cell.y()) / V::ROWS, cell.y() % V::ROWS as u8);
        let only = V::only(Cell::new(cell.x(), y));
        stack!(index => if N == 1 || index == own { only } else { V::empty() })
    }

    #[inline(always)]
    fn load(rows: &[R], _: usize) -> Self {
        stack!(index => V::load(rows, index))
    }

    #[inline(always)]
    fn store(self, rows: &mut [R], _: usize) {
        for index in 0..N {
            self.0[index].store(rows, index);
        }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let mut all = self.0[0];
        for index in 1..N {
            all = all.or(self.0[index]);
        }
        all.is_empty()
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let mut count = 0;
        for vector in self.0 {
            count += vector.count();
        }
        count
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        stack!(index => self.0[index].and(other.0[index]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        stack!(index => self.0[index].or(other.0[index]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        stack!(index => self.0[index].without(other.0[index]))
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        stack!(index => self.0[index].xor(other.0[index]))
    }

    #[inline(always)]
    fn right(self) -> Self {
        stack!(index => self.0[index].right())
    }

    #[inline(always)]
    fn left(self) -> Self {
        stack!(index => self.0[index].left())
    }

    #[inline(always)]
    fn down(self, _: Self) -> Self {
        stack!(index => self.0[index].down(if index > 0 { self.0[index - 1] } else { V::empty() }))
    }

    #[inline(always)]
    fn up(self, _: Self) -> Self {
        stack!(index => self.0[index].up(if index + 1 < N { self.0[index + 1] } else { V::empty() }))
    }

    #[inline(always)]
    fn run_along(self, passable: Self) -> Self {
        stack!(index => self.0[index].run_along(passable.0[index]))
    }
}

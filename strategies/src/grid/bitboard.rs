//! Sets of cells.

use core::{
    fmt, iter,
    ops::{BitAndAssign, BitOrAssign, SubAssign},
};

use num_traits::{AsPrimitive, ConstOne, ConstZero, PrimInt};

use super::{Array, Capacity, Cell, Directions, Size};
use crate::kernel;

/// A set of cells, one bit each.
///
/// Sets are combined in place (`|=`, `&=`, `-=`), since the chip has no stack for temporaries.
///
/// ```
/// use snakelab_strategies::grid::*;
///
/// let position: Position<Small> = "
///     >>@*
///     *.#.
/// ".parse()?;
/// let mut snake = position.open().clone();
/// snake -= position.vacant();
/// assert_eq!(snake.len(), 3);
/// assert_eq!(snake.first(), Some(Cell::new(0, 0)));
///
/// for food in position.food() {
///     assert_eq!(snake.beside(food).len(), 1);
/// }
/// # Ok::<(), ParsePositionError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
// The alignment lets a set be copied in whole vectors, or on the chip in whole words.
#[cfg_attr(target_arch = "x86_64", repr(align(32)))]
#[cfg_attr(not(target_arch = "x86_64"), repr(align(4)))]
pub struct Bitboard<C: Capacity>(C::Rows, [C::Alignment; 0]);

impl<C: Capacity> Bitboard<C> {
    /// The empty set.
    pub const EMPTY: Self = Self(C::Rows::ZEROS, []);

    /// The set that holds only `cell`.
    #[inline(always)]
    pub fn of(cell: Cell) -> Self {
        let mut set = Self::EMPTY;
        set.insert(cell);
        set
    }

    /// The same cells at another capacity, less any that it cannot hold.
    pub fn resized<D: Capacity>(&self) -> Bitboard<D> {
        let columns = u128::MAX >> (128 - D::SIDE);
        let convert = |row: C::Row| num_traits::cast(num_traits::cast::<_, u128>(row)? & columns);
        let mut set = Bitboard::<D>::EMPTY;
        for (new, &old) in iter::zip(set.rows_mut(), self.rows()) {
            *new = convert(old).unwrap_or(D::Row::ZERO);
        }
        set
    }

    /// The rows from the top; bit x is column x.
    #[inline]
    pub fn rows(&self) -> &[C::Row] {
        self.0.as_ref()
    }

    /// The rows, to change them.
    #[inline]
    pub fn rows_mut(&mut self) -> &mut [C::Row] {
        self.0.as_mut()
    }

    /// Whether `cell` is a member. A cell outside the capacity is not.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.is_within(C::SIDE) && self.rows()[Self::row(cell)] & Self::bit(cell) != C::Row::ZERO
    }

    /// Adds a cell, which must lie within the capacity.
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        let row = &mut self.rows_mut()[Self::row(cell)];
        *row = *row | Self::bit(cell);
    }

    /// Takes out a cell, which must lie within the capacity.
    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        let row = &mut self.rows_mut()[Self::row(cell)];
        *row = *row & !Self::bit(cell);
    }

    /// Takes out every cell.
    #[inline]
    pub fn clear(&mut self) {
        self.rows_mut().fill(C::Row::ZERO);
    }

    /// As `clone_from`, for two sets that have no member from row `height` on.
    #[inline]
    pub(super) fn copy_top(&mut self, source: &Self, height: u8) {
        // Up to this size a copy is a few instructions, and quicker than a call.
        if C::SIDE <= 32 {
            return self.clone_from(source);
        }
        let rows = usize::from(height.min(C::SIDE));
        self.rows_mut()[..rows].copy_from_slice(&source.rows()[..rows]);
    }

    /// Replaces the members by every cell of a board, which must lie within the capacity.
    pub fn fill(&mut self, size: Size) {
        let columns = (0..size.width).fold(C::Row::ZERO, |row, _| row << 1 | C::Row::ONE);
        self.clear();
        self.rows_mut()[..size.height.into()].fill(columns);
    }

    /// The number of members.
    #[inline]
    pub fn len(&self) -> u16 {
        kernel::count(self)
    }

    /// Whether there is no member.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows().iter().fold(C::Row::ZERO, |all, &row| all | row) == C::Row::ZERO
    }

    /// Whether every member is also in `other`.
    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        let outside = iter::zip(self.rows(), other.rows()).map(|(&ours, &theirs)| ours & !theirs);
        outside.fold(C::Row::ZERO, |all, row| all | row) == C::Row::ZERO
    }

    /// The first member in row order.
    #[inline]
    pub fn first(&self) -> Option<Cell> {
        self.first_shared(self)
    }

    /// The member that has `index` others before it in row order.
    ///
    /// ```
    /// use snakelab_strategies::grid::*;
    ///
    /// let cells: Bitboard<Medium> = [(0, 0), (63, 0), (7, 9), (8, 9)].map(|(x, y)| Cell::new(x, y)).into_iter().collect();
    /// assert!((0..).map_while(|index| cells.nth(index)).eq(cells.iter()));
    /// ```
    #[inline]
    pub fn nth(&self, index: u32) -> Option<Cell> {
        kernel::nth(self, index)
    }

    /// The first cell, in row order, of the intersection with `other`.
    #[inline]
    pub fn first_shared(&self, other: &Self) -> Option<Cell> {
        let shared = iter::zip(self.rows(), other.rows()).map(|(&ours, &theirs)| ours & theirs);
        let (y, row) = shared.enumerate().find(|&(_, row)| row != C::Row::ZERO)?;
        Some(Cell::new(row.trailing_zeros() as u8, y as u8))
    }

    /// The members in row order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.into_iter()
    }

    /// The directions in which the neighbour of `cell` is a member.
    #[inline]
    pub fn beside(&self, cell: Cell) -> Directions {
        Directions::in_window(self.window(cell))
    }

    /// The 3×3 cells around `cell` as three rows of three bits, the left column in bit 0.
    #[inline(always)]
    pub(crate) fn window(&self, cell: Cell) -> [u8; 3] {
        let (x, y) = (usize::from(cell.x() % C::SIDE), Self::row(cell));
        [self.window_row(x, y.wrapping_sub(1)), self.window_row(x, y), self.window_row(x, y + 1)]
    }

    /// Columns `x - 1` to `x + 1` of row `y` as three bits. Cells outside the capacity read as 0.
    #[inline(always)]
    fn window_row(&self, x: usize, y: usize) -> u8 {
        let row = if y < self.rows().len() { self.rows()[y] } else { C::Row::ZERO };
        // A row of under 32 bits can be shifted left in a `u32` without losing its last column.
        let from_left = match C::SIDE {
            ..32 => (row.as_() << 1) >> x,
            _ => (row >> x << 1 | (row << 1) >> x).as_(),
        };
        from_left as u8 & 0b111
    }

    /// The index of the row of `cell`. Taking the remainder lets the compiler drop a bounds check.
    #[inline]
    fn row(cell: Cell) -> usize {
        debug_assert!(cell.is_within(C::SIDE), "{cell:?} is outside the capacity");
        usize::from(cell.y() % C::SIDE)
    }

    #[inline]
    fn bit(cell: Cell) -> C::Row {
        C::Row::ONE << usize::from(cell.x() % C::SIDE)
    }

    #[inline]
    fn combine(&mut self, other: &Self, operation: impl Fn(C::Row, C::Row) -> C::Row) {
        for (ours, &theirs) in iter::zip(self.rows_mut(), other.rows()) {
            *ours = operation(*ours, theirs);
        }
    }
}

impl<C: Capacity> BitOrAssign<&Self> for Bitboard<C> {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours | theirs);
    }
}

impl<C: Capacity> BitAndAssign<&Self> for Bitboard<C> {
    #[inline]
    fn bitand_assign(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & theirs);
    }
}

impl<C: Capacity> SubAssign<&Self> for Bitboard<C> {
    #[inline]
    fn sub_assign(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & !theirs);
    }
}

impl<C: Capacity> FromIterator<Cell> for Bitboard<C> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl<C: Capacity> fmt::Debug for Bitboard<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}

/// An iterator over the members of a [`Bitboard`] in row order.
#[derive(Clone, Debug)]
pub struct BitboardIter<'a, C: Capacity> {
    set: &'a Bitboard<C>,
    /// The current row, and those of its members that have not been yielded.
    y: usize,
    rest: C::Row,
}

impl<C: Capacity> Iterator for BitboardIter<'_, C> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.rest == C::Row::ZERO {
            self.rest = *self.set.rows().get(self.y + 1)?;
            self.y += 1;
        }
        let x = self.rest.trailing_zeros();
        self.rest = self.rest & (self.rest - C::Row::ONE);
        Some(Cell::new(x as u8, self.y as u8))
    }
}

impl<'a, C: Capacity> IntoIterator for &'a Bitboard<C> {
    type Item = Cell;
    type IntoIter = BitboardIter<'a, C>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        BitboardIter { rest: self.rows()[0], y: 0, set: self }
    }
}

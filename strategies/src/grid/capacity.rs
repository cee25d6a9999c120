//! How large a board the fixed-size types can hold.

use core::{fmt::Debug, hash::Hash, marker::PhantomData};

use num_traits::{AsPrimitive, ConstOne, ConstZero, PrimInt, WrappingAdd};

use super::{Cell, Size};

/// The largest board that the fixed-size types can store. The choice never changes a game.
pub trait Capacity: Copy + Debug + Eq + Hash + 'static {
    /// The longest side: a power of two, and the number of bits in a [`Self::Row`].
    const SIDE: u8;
    /// The number of cells.
    const CELLS: u16 = Self::SIDE as u16 * Self::SIDE as u16;
    /// The widest vectors that searches may use where the processor has them.
    const VECTOR_BITS: u16 = 512;

    /// One row of a bitboard; bit x is column x.
    type Row: Row;
    /// A number below [`Self::CELLS`].
    type Count: Count;
    /// `[Row; SIDE]`.
    type Rows: Array<Self::Row> + Eq + Hash;
    /// A type that is aligned as the rows are to be.
    type Alignment: Copy + Eq + Hash;
    /// `[Count; CELLS]`.
    type Counts: Array<Self::Count>;
    /// Bytes that hold a direction for each cell: four to a byte on the chip, else one.
    type Steps: Array<u8>;

    /// Whether a board of this size fits.
    fn holds(size: Size) -> bool {
        size.width <= Self::SIDE && size.height <= Self::SIDE
    }

    /// The index of `cell` in row order, which is below [`Self::CELLS`].
    #[inline]
    fn number(cell: Cell) -> u16 {
        u16::from(cell.y()) * u16::from(Self::SIDE) + u16::from(cell.x())
    }

    /// The inverse of [`Self::number`].
    #[inline]
    fn cell(number: u16) -> Cell {
        let side = u16::from(Self::SIDE);
        Cell::new((number % side) as u8, (number / side) as u8)
    }
}

macro_rules! capacity {
    ($(#[$doc:meta])* $name:ident: $side:literal, $row:ty, $count:ty, $steps_per_byte:literal, $alignment:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {}

        impl Capacity for $name {
            const SIDE: u8 = $side;
            type Row = $row;
            type Count = $count;
            type Rows = [$row; $side];
            type Alignment = $alignment;
            type Counts = [$count; $side * $side];
            type Steps = [u8; $side * $side / $steps_per_byte];
        }
    };
}

capacity! {
    /// Up to 16×16: what the chip holds.
    Small: 16, u16, u8, 4, ()
}
capacity! {
    /// Up to 32×32.
    Compact: 32, u32, u16, 1, CacheLine
}
capacity! {
    /// Up to 64×64.
    Medium: 64, u64, u16, 1, CacheLine
}
capacity! {
    /// Up to 128×128: every board.
    Large: 128, u128, u16, 1, CacheLine
}

/// The alignment at which no vector of 512 bits lies across two lines of the cache.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub struct CacheLine;

/// The capacity `C`, with vectors of at most `BITS` on every processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Narrowed<C, const BITS: u16>(PhantomData<C>);

/// The capacity `C`, with the portable kernels.
pub type Portable<C> = Narrowed<C, 0>;

impl<C: Capacity, const BITS: u16> Capacity for Narrowed<C, BITS> {
    const SIDE: u8 = C::SIDE;
    const VECTOR_BITS: u16 = BITS;
    type Row = C::Row;
    type Count = C::Count;
    type Rows = C::Rows;
    type Alignment = C::Alignment;
    type Counts = C::Counts;
    type Steps = C::Steps;
}

/// An unsigned integer used as a row of cells.
pub trait Row:
    PrimInt + WrappingAdd + AsPrimitive<u32> + ConstZero + ConstOne + Debug + sealed::Sealed
{
}

impl<T: PrimInt + WrappingAdd + AsPrimitive<u32> + ConstZero + ConstOne + Debug + sealed::Sealed>
    Row for T
{
}

/// The vector kernels treat rows as plain bytes, so no other type may be one.
mod sealed {
    pub trait Sealed {}
    impl Sealed for u16 {}
    impl Sealed for u32 {}
    impl Sealed for u64 {}
    impl Sealed for u128 {}
}

/// An unsigned integer just wide enough to count a board's cells from zero.
pub trait Count: Copy + ConstZero + Into<u16> {
    /// Stores a number that is known to fit.
    fn narrow(value: u16) -> Self;
}

impl Count for u8 {
    #[inline]
    fn narrow(value: u16) -> Self {
        debug_assert!(value <= Self::MAX.into());
        value as Self
    }
}

impl Count for u16 {
    #[inline]
    fn narrow(value: u16) -> Self {
        value
    }
}

/// An array of integers whose length a [`Capacity`] chooses.
pub trait Array<T>: Copy + AsRef<[T]> + AsMut<[T]> {
    /// All zeros.
    const ZEROS: Self;
}

impl<T: Copy + ConstZero, const N: usize> Array<T> for [T; N] {
    const ZEROS: Self = [T::ZERO; N];
}

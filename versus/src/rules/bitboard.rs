//! Sets of cells, with a bit for each in row order.

use std::{
    array, iter,
    ops::{BitAnd, BitOr, Not, Shl, Shr},
};

use wide::u64x2;

use super::MAX_SIDE;

/// The words that hold any board.
pub(crate) const FULL_WORDS: usize = (MAX_SIDE as usize).pow(2).div_ceil(64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bitboard<const WORDS: usize = FULL_WORDS, W = u64>([W; WORDS]);

/// What a set consists of: 64 cells, or as many of each of two sets.
pub(crate) trait Word:
    Copy
    + From<u64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl Word for u64 {}
impl Word for u64x2 {}

/// Two sets side by side, in the vector registers that every processor has.
pub(crate) type Pair<const WORDS: usize> = Bitboard<WORDS, u64x2>;

impl<const WORDS: usize> Pair<WORDS> {
    #[inline(always)]
    pub fn new([one, other]: [Bitboard<WORDS>; 2]) -> Self {
        Self(array::from_fn(|word| u64x2::from_array([one.0[word], other.0[word]])))
    }

    #[inline(always)]
    pub fn side(self, side: usize) -> Bitboard<WORDS> {
        Bitboard(array::from_fn(|word| self.0[word].to_array()[side]))
    }

    #[inline(always)]
    pub fn swapped(self) -> Self {
        Self::new([self.side(1), self.side(0)])
    }

    /// The number of cells of each side.
    #[inline(always)]
    pub fn lens(self) -> [i32; 2] {
        // The baseline of x86-64 has no instruction for this, and here both sides share the work.
        let every = |byte: u8| u64x2::splat(u64::from_le_bytes([byte; 8]));
        let mut bytes = u64x2::ZERO;
        for word in self.0 {
            let twos = word - (word >> 1_u32 & every(0x55));
            let fours = (twos & every(0x33)) + (twos >> 2_u32 & every(0x33));
            bytes += (fours + (fours >> 4_u32)) & every(0x0f);
        }
        let mask = u64x2::splat(0x00ff_00ff_00ff_00ff);
        let halves = (bytes & mask) + (bytes >> 8_u32 & mask);
        halves.to_array().map(|it| (it.wrapping_mul(0x0001_0001_0001_0001) >> 48) as i32)
    }

    /// 1 for each side that has a cell, and otherwise 0.
    #[inline(always)]
    pub fn any(self) -> u64x2 {
        let all = self.0.into_iter().fold(u64x2::ZERO, BitOr::bitor);
        (all | (u64x2::ZERO - all)) >> 63_u32
    }
}

impl<const WORDS: usize> Bitboard<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    /// Adds a cell, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let is_new = !self.contains(index);
        self.0[index / 64] |= 1 << (index % 64);
        is_new
    }

    #[inline]
    pub fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    /// The set of one cell. Unlike [`Self::insert`], this lets a small set stay in registers.
    #[inline]
    pub fn of(index: usize) -> Self {
        Self(array::from_fn(|word| u64::from(word == index / 64) << (index % 64)))
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The index of each cell, from the lowest.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(word, &bits)| {
            let rests = iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rests
                .take_while(|&bits| bits != 0)
                .map(move |bits| 64 * word + bits.trailing_zeros() as usize)
        })
    }

    /// The same cells in fewer words, for a board that they can hold.
    #[inline]
    pub fn narrowed<const FEWER: usize>(&self) -> Bitboard<FEWER> {
        Bitboard(array::from_fn(|word| self.0[word]))
    }

    /// These cells for each set.
    #[inline(always)]
    pub fn splat<W: Word>(self) -> Bitboard<WORDS, W> {
        Bitboard(array::from_fn(|word| self.0[word].into()))
    }
}

impl<const WORDS: usize, W: Word> Bitboard<WORDS, W> {
    /// Each index raised by `bits`, which is from 1 to 63.
    #[inline(always)]
    pub fn raised(self, bits: u32) -> Self {
        let lower = |word: usize| word.checked_sub(1).map_or(W::from(0), |it| self.0[it]);
        Self(array::from_fn(|word| self.0[word] << bits | lower(word) >> (64 - bits)))
    }

    /// Each index lowered by `bits`, which is from 1 to 63.
    #[inline(always)]
    pub fn lowered(self, bits: u32) -> Self {
        let higher = |word: usize| self.0.get(word + 1).copied().unwrap_or(W::from(0));
        Self(array::from_fn(|word| self.0[word] >> bits | higher(word) << (64 - bits)))
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bitboard<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut set = Self::EMPTY;
        indices.into_iter().for_each(|index| _ = set.insert(index));
        set
    }
}

impl<const WORDS: usize, W: Word> BitOr for Bitboard<WORDS, W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize, W: Word> BitAnd for Bitboard<WORDS, W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize, W: Word> Not for Bitboard<WORDS, W> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(array::from_fn(|word| !self.0[word]))
    }
}

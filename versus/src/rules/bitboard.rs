//! Sets of cells, with a bit for each in row order.

use std::{
    array, iter,
    ops::{BitAnd, BitOr, Not},
};

use super::MAX_SIDE;

/// The words that hold any board.
pub(crate) const FULL_WORDS: usize = (MAX_SIDE as usize).pow(2).div_ceil(64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bitboard<const WORDS: usize = FULL_WORDS>([u64; WORDS]);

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

    /// Each index raised by `bits`, which is from 1 to 63.
    #[inline]
    pub fn raised(self, bits: u32) -> Self {
        let carry = |word: usize| word.checked_sub(1).map_or(0, |it| self.0[it] >> (64 - bits));
        Self(array::from_fn(|word| self.0[word] << bits | carry(word)))
    }

    /// Each index lowered by `bits`, which is from 1 to 63.
    #[inline]
    pub fn lowered(self, bits: u32) -> Self {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |it| it << (64 - bits));
        Self(array::from_fn(|word| self.0[word] >> bits | carry(word)))
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bitboard<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut set = Self::EMPTY;
        indices.into_iter().for_each(|index| _ = set.insert(index));
        set
    }
}

impl<const WORDS: usize> BitOr for Bitboard<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitAnd for Bitboard<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Not for Bitboard<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

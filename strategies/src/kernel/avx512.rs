//! Blocks of 512 bits, for x86-64 processors with AVX-512. A row has at least 32 bits here, since
//! a board with shorter ones fits into a vector of AVX2.

#![allow(unsafe_code)]

use core::{arch::x86_64::*, marker::PhantomData};

use super::{
    Block, Kernel,
    vector::{self, Lanes, Stack},
};
use crate::grid::{Capacity, Cell, Row};

// The first processors with AVX-512 slow their clocks for it, and are those that lack VBMI2.
cpufeatures::new!(features, "avx512f", "avx512vbmi2", "bmi1", "bmi2", "popcnt");

/// Proof that the processor has AVX-512.
#[derive(Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    #[inline(always)]
    pub(super) fn detect() -> Option<Self> {
        features::get().then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn run<C: Capacity, K: Kernel<C>>(self, height: u8, kernel: K) -> K::Output {
        #[target_feature(enable = "avx512f,bmi1,bmi2,popcnt")]
        fn run<C: Capacity, K: Kernel<C>, B: Block<C::Row>>(kernel: K) -> K::Output {
            kernel.run::<B>()
        }
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe {
            if const { C::SIDE <= 32 } {
                run::<C, K, Stack<Vector<C::Row>, 2>>(kernel)
            } else if const { C::SIDE == 64 } && height <= 40 {
                run::<C, K, Stack<Vector<C::Row>, 5>>(kernel)
            } else {
                run::<C, K, Vector<C::Row>>(kernel)
            }
        }
    }
}

/// Sixteen, eight or four rows. It is private, so that only [`Avx512::run`] can put it to use.
#[derive(Clone, Copy)]
struct Vector<R>(__m512i, PhantomData<R>);

/// Evaluates AVX-512 arithmetic to a [`Vector`].
macro_rules! vector {
    ($intrinsics:expr) => {
        // SAFETY: a `Vector` is used only under `Avx512::run`, so the processor has AVX-512.
        Vector(unsafe { $intrinsics }, PhantomData)
    };
}

impl<R: Row> Lanes<R> for Vector<R> {
    #[inline(always)]
    fn left_by<const STEPS: i32>(self) -> Self {
        vector!({
            let steps = _mm_cvtsi32_si128(STEPS);
            match size_of::<R>() {
                4 => _mm512_srl_epi32(self.0, steps),
                8 => _mm512_srl_epi64(self.0, steps),
                _ => {
                    let high_halves = _mm512_unpackhi_epi64(self.0, _mm512_setzero_si512());
                    let crossing = _mm512_sll_epi64(high_halves, _mm_cvtsi32_si128(64 - STEPS));
                    _mm512_or_si512(_mm512_srl_epi64(self.0, steps), crossing)
                }
            }
        })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        vector!(match size_of::<R>() {
            4 => _mm512_add_epi32(self.0, other.0),
            _ => _mm512_add_epi64(self.0, other.0),
        })
    }
}

impl<R: Row> Block<R> for Vector<R> {
    const ROWS: usize = size_of::<__m512i>() / size_of::<R>();

    #[inline(always)]
    fn empty() -> Self {
        vector!(_mm512_setzero_si512())
    }

    #[inline(always)]
    fn only(cell: Cell) -> Self {
        let word = cell.y() * (size_of::<R>() / 4) as u8 + cell.x() / 32;
        vector!(_mm512_maskz_set1_epi32(1 << word, 1 << (cell.x() % 32)))
    }

    #[inline(always)]
    fn load(rows: &[R], index: usize) -> Self {
        let block = &rows[index * Self::ROWS..][..Self::ROWS];
        // SAFETY: the processor has AVX-512, and `block` is 64 bytes of integers.
        Self(unsafe { _mm512_loadu_si512(block.as_ptr().cast()) }, PhantomData)
    }

    #[inline(always)]
    fn store(self, rows: &mut [R], index: usize) {
        let block = &mut rows[index * Self::ROWS..][..Self::ROWS];
        // SAFETY: the processor has AVX-512, and `block` is 64 bytes of integers.
        unsafe { _mm512_storeu_si512(block.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: a `Vector` is used only under `Avx512::run`, so the processor has AVX-512.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let mut words = [0u64; 8];
        Vector(self.0, PhantomData).store(&mut words, 0);
        words.into_iter().map(u64::count_ones).sum()
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        vector!(_mm512_and_si512(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        vector!(_mm512_or_si512(self.0, other.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        vector!(_mm512_andnot_si512(other.0, self.0))
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        vector!(_mm512_xor_si512(self.0, other.0))
    }

    #[inline(always)]
    fn right(self) -> Self {
        let doubled = self.add(self);
        match size_of::<R>() {
            16 => doubled.or(vector!({
                _mm512_srli_epi64::<63>(_mm512_unpacklo_epi64(_mm512_setzero_si512(), self.0))
            })),
            _ => doubled,
        }
    }

    #[inline(always)]
    fn left(self) -> Self {
        self.left_by::<1>()
    }

    #[inline(always)]
    fn down(self, above: Self) -> Self {
        vector!(match size_of::<R>() {
            4 => _mm512_alignr_epi32::<15>(self.0, above.0),
            8 => _mm512_alignr_epi32::<14>(self.0, above.0),
            _ => _mm512_alignr_epi32::<12>(self.0, above.0),
        })
    }

    #[inline(always)]
    fn up(self, below: Self) -> Self {
        vector!(match size_of::<R>() {
            4 => _mm512_alignr_epi32::<1>(below.0, self.0),
            8 => _mm512_alignr_epi32::<2>(below.0, self.0),
            _ => _mm512_alignr_epi32::<4>(below.0, self.0),
        })
    }

    #[inline(always)]
    fn run_along(self, passable: Self) -> Self {
        vector::run_along(self, passable)
    }
}

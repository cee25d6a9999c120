//! Blocks of 256 bits, for x86-64 processors with AVX2, BMI1, BMI2 and POPCNT.

#![allow(unsafe_code)]

use core::{arch::x86_64::*, marker::PhantomData};

use super::{
    Block, Kernel,
    vector::{self, Lanes, Stack},
};
use crate::grid::{Capacity, Cell, Row};

cpufeatures::new!(features, "avx2", "bmi1", "bmi2", "popcnt");

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub(super) fn detect() -> Option<Self> {
        features::get().then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn run<C: Capacity, K: Kernel<C>>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn run<C: Capacity, K: Kernel<C>>(kernel: K) -> K::Output {
            match const { C::SIDE } {
                16 => kernel.run::<Stack<Vector<C::Row>, 1>>(),
                32 => kernel.run::<Stack<Vector<C::Row>, 4>>(),
                _ => kernel.run::<Vector<C::Row>>(),
            }
        }
        // SAFETY: `self` exists only where `detect` found these features.
        unsafe { run(kernel) }
    }
}

/// Sixteen, eight, four or two rows. It is private, so that only [`Avx2::run`] can put it to use.
#[derive(Clone, Copy)]
struct Vector<R>(__m256i, PhantomData<R>);

/// Evaluates AVX2 arithmetic to a [`Vector`].
macro_rules! vector {
    ($intrinsics:expr) => {
        // SAFETY: a `Vector` is used only under `Avx2::run`, so the processor has AVX2.
        Vector(unsafe { $intrinsics }, PhantomData)
    };
}

impl<R: Row> Lanes<R> for Vector<R> {
    #[inline(always)]
    fn left_by<const STEPS: i32>(self) -> Self {
        vector!(match size_of::<R>() {
            2 => _mm256_srli_epi16::<STEPS>(self.0),
            4 => _mm256_srli_epi32::<STEPS>(self.0),
            8 => _mm256_srli_epi64::<STEPS>(self.0),
            _ => {
                let high_halves = _mm256_bsrli_epi128::<8>(self.0);
                let crossing = _mm256_sll_epi64(high_halves, _mm_cvtsi32_si128(64 - STEPS));
                _mm256_or_si256(_mm256_srli_epi64::<STEPS>(self.0), crossing)
            }
        })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        vector!(match size_of::<R>() {
            2 => _mm256_add_epi16(self.0, other.0),
            4 => _mm256_add_epi32(self.0, other.0),
            _ => _mm256_add_epi64(self.0, other.0),
        })
    }
}

impl<R: Row> Block<R> for Vector<R> {
    const ROWS: usize = size_of::<__m256i>() / size_of::<R>();

    #[inline(always)]
    fn empty() -> Self {
        vector!(_mm256_setzero_si256())
    }

    #[inline(always)]
    fn load(rows: &[R], index: usize) -> Self {
        let block = &rows[index * Self::ROWS..][..Self::ROWS];
        // SAFETY: the processor has AVX2, and `block` is 32 bytes of integers.
        Self(unsafe { _mm256_loadu_si256(block.as_ptr().cast()) }, PhantomData)
    }

    #[inline(always)]
    fn only(cell: Cell) -> Self {
        // Writing the cell to memory and reading the block back would stall the processor.
        let byte = cell.y() * size_of::<R>() as u8 + cell.x() / 8;
        vector!({
            let numbers = _mm256_setr_epi8(
                0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                23, 24, 25, 26, 27, 28, 29, 30, 31,
            );
            let chosen = _mm256_cmpeq_epi8(numbers, _mm256_set1_epi8(byte as i8));
            _mm256_and_si256(chosen, _mm256_set1_epi8(1 << (cell.x() % 8)))
        })
    }

    #[inline(always)]
    fn store(self, rows: &mut [R], index: usize) {
        let block = &mut rows[index * Self::ROWS..][..Self::ROWS];
        // SAFETY: the processor has AVX2, and `block` is 32 bytes of integers.
        unsafe { _mm256_storeu_si256(block.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        // SAFETY: a `Vector` is used only under `Avx2::run`, so the processor has AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let mut words = [0u64; 4];
        Vector(self.0, PhantomData).store(&mut words, 0);
        words.into_iter().map(u64::count_ones).sum()
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        vector!(_mm256_and_si256(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        vector!(_mm256_or_si256(self.0, other.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        vector!(_mm256_andnot_si256(other.0, self.0))
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        vector!(_mm256_xor_si256(self.0, other.0))
    }

    #[inline(always)]
    fn right(self) -> Self {
        let doubled = self.add(self);
        match size_of::<R>() {
            16 => doubled.or(vector!(_mm256_srli_epi64::<63>(_mm256_bslli_epi128::<8>(self.0)))),
            _ => doubled,
        }
    }

    #[inline(always)]
    fn left(self) -> Self {
        self.left_by::<1>()
    }

    #[inline(always)]
    fn down(self, above: Self) -> Self {
        vector!({
            // Byte shifts stay inside 128-bit halves, so first line up the half before each.
            let before = _mm256_permute2x128_si256::<0x21>(above.0, self.0);
            match size_of::<R>() {
                2 => _mm256_alignr_epi8::<14>(self.0, before),
                4 => _mm256_alignr_epi8::<12>(self.0, before),
                8 => _mm256_alignr_epi8::<8>(self.0, before),
                _ => before,
            }
        })
    }

    #[inline(always)]
    fn up(self, below: Self) -> Self {
        vector!({
            let after = _mm256_permute2x128_si256::<0x21>(self.0, below.0);
            match size_of::<R>() {
                2 => _mm256_alignr_epi8::<2>(after, self.0),
                4 => _mm256_alignr_epi8::<4>(after, self.0),
                8 => _mm256_alignr_epi8::<8>(after, self.0),
                _ => after,
            }
        })
    }

    #[inline(always)]
    fn run_along(self, passable: Self) -> Self {
        vector::run_along(self, passable)
    }
}

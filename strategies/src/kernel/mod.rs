//! The inner loops of the bitboard searches.
//!
//! Each is written once, over a [`Block`] of rows: a single row in portable code, as many as fill a
//! vector register, or a whole board in a few registers. The choice is made at run time and never changes a result.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod block;
#[cfg(feature = "alloc")]
mod distances;
mod flood;
mod rows;
#[cfg(target_arch = "x86_64")]
mod vector;
mod waves;
mod whole;

use num_traits::PrimInt;

use crate::grid::{Bitboard, Capacity, Cell, Row};
use block::{Block, OneRow};
#[cfg(feature = "alloc")]
pub(crate) use distances::Distances;
pub(crate) use flood::{FloodSeed, flood, linked, roomiest};
pub(crate) use waves::{Band, Reached, Wavefront, grow, overlap};
use whole::WholeBoard;

/// A loop with its arguments, ready to run with any kind of block.
///
/// `run` must be `#[inline(always)]`, so that it is compiled with its caller's processor features.
trait Kernel<C: Capacity> {
    type Output;

    fn run<B: Block<C::Row>>(self) -> Self::Output;
}

/// Runs a closure with the best blocks that the processor has for a board of some height. Its body knows their type as `B`,
/// and its arguments are the caller's variables of those names.
///
/// A real closure cannot be generic, so the macro makes it a [`Kernel`].
macro_rules! kernel {
    ($height:expr, |$($name:ident: $type:ty),*| -> $output:ty $body:block) => {{
        // Each field has a type parameter of its own name. With a tuple, `area` is 3 % slower.
        #[allow(non_camel_case_types)]
        struct Loop<$($name),*>($($name),*);

        impl<C: Capacity> $crate::kernel::Kernel<C> for Loop<$($type),*> {
            type Output = $output;

            #[inline(always)]
            fn run<B: Block<C::Row>>(self) -> $output {
                let Self($($name),*) = self;
                $body
            }
        }

        $crate::kernel::dispatch::<C, _>($height, Loop($($name),*))
    }};
}
use kernel;

#[inline(always)]
fn dispatch<C: Capacity, K: Kernel<C>>(height: u8, kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if C::VECTOR_BITS >= 512
        && size_of::<C::Rows>() >= 64
        && let Some(avx512) = avx512::Avx512::detect()
    {
        return avx512.run(height, kernel);
    } else if C::VECTOR_BITS >= 256
        && let Some(avx2) = avx2::Avx2::detect()
    {
        return avx2.run(kernel);
    }
    let _ = height;
    portable(kernel)
}

#[inline(never)]
fn portable<C: Capacity, K: Kernel<C>>(kernel: K) -> K::Output {
    kernel.run::<OneRow<C::Row>>()
}

/// The kernels that searches use on this processor: `avx512`, `avx2` or `portable`.
pub fn kernel_name() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if avx512::Avx512::detect().is_some() {
        return "avx512";
    } else if avx2::Avx2::detect().is_some() {
        return "avx2";
    }
    "portable"
}

/// The number of cells in a set. It is a kernel so that it can use the `popcnt` instruction.
#[inline]
pub(crate) fn count<C: Capacity>(cells: &Bitboard<C>) -> u16 {
    kernel!(C::SIDE, |cells: &Bitboard<C>| -> u16 { count_rows(cells.rows()) })
}

/// The cell of a set that has `index` others before it in row order.
#[inline]
pub(crate) fn nth<C: Capacity>(cells: &Bitboard<C>, index: u32) -> Option<Cell> {
    kernel!(C::SIDE, |cells: &Bitboard<C>, index: u32| -> Option<Cell> {
        let (mut rest, mut y) = (index, 0);
        while let Some(later) = rest.checked_sub(cells.rows().get(y)?.count_ones()) {
            (rest, y) = (later, y + 1);
        }
        // A binary search has no branch to mispredict.
        let (row, mut x) = (cells.rows()[y], 0);
        for power in (0..C::SIDE.ilog2()).rev() {
            let before = (row << (usize::from(C::SIDE) - (x | 1 << power))).count_ones();
            x |= usize::from(before <= rest) << power;
        }
        Some(Cell::new(x as u8, y as u8))
    })
}

#[inline(always)]
fn count_rows<R: Row>(rows: &[R]) -> u16 {
    let mut count = 0;
    for row in rows {
        count += row.count_ones() as u16;
    }
    count
}

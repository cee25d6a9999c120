//! The inner loops of the bitboard searches.
//!
//! Each is written once, over a [`Block`] of rows: a single row in portable code, or as many as
//! fill a vector register. The choice is made at run time and never changes a result.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod block;
#[cfg(feature = "alloc")]
mod distances;
mod flood;
mod rows;
mod waves;
mod whole;

use crate::grid::{Bitboard, Capacity, Row};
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

/// Runs a kernel with the widest blocks that the processor has.
#[inline(always)]
fn dispatch<C: Capacity, K: Kernel<C>>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if C::VECTORS
        && let Some(avx2) = avx2::Avx2::detect()
    {
        return avx2.run(kernel);
    }
    portable(kernel)
}

#[inline(never)]
fn portable<C: Capacity, K: Kernel<C>>(kernel: K) -> K::Output {
    kernel.run::<OneRow<C::Row>>()
}

/// The kernels that searches use on this processor: `avx2` or `portable`.
pub fn kernel_name() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if avx2::Avx2::detect().is_some() {
        return "avx2";
    }
    "portable"
}

/// The number of cells in a set. It is a kernel so that it can use the `popcnt` instruction.
#[inline]
pub(crate) fn count<C: Capacity>(cells: &Bitboard<C>) -> u16 {
    struct Count<'a, C: Capacity>(&'a Bitboard<C>);

    impl<C: Capacity> Kernel<C> for Count<'_, C> {
        type Output = u16;

        #[inline(always)]
        fn run<B: Block<C::Row>>(self) -> u16 {
            count_rows(self.0.rows())
        }
    }

    dispatch(Count(cells))
}

#[inline(always)]
fn count_rows<R: Row>(rows: &[R]) -> u16 {
    let mut count = 0;
    for row in rows {
        count += row.count_ones() as u16;
    }
    count
}

//! All-pairs distances between a few cells, by simultaneous breadth-first searches.

use core::mem;

use num_traits::ConstZero;

use crate::{
    grid::{Bitboard, Capacity, Cell, Count, Size},
    kernel::{self, Band},
};

/// The most sources: a head and sixteen foods.
const SOURCES: usize = 17;

/// The shortest-path distance between each pair of up to [`Self::MAX_SOURCES`] cells.
///
/// Each source starts a *wave*, a breadth-first search with its own set of reached cells, so waves
/// run through one another; a shared set would give only the distances between neighbours. The
/// waves take turns to spread by one step, and when two first meet, their sources are the sum of
/// their radii apart.
///
/// ```
/// use snakelab_strategies::{grid::*, search::DistanceMatrix};
///
/// let position: Position<Small> = "
///     @.*#*#*
///     .....#.
/// ".parse()?;
/// let sources: Vec<Cell> = [position.head()].into_iter().chain(position.food()).collect();
/// let mut matrix = DistanceMatrix::IDLE;
/// matrix.measure(&sources, position.vacant(), position.size());
/// assert_eq!(matrix.distance(0, 1), Some(2));
/// assert_eq!(matrix.distance(1, 2), Some(4));
/// assert_eq!(matrix.distance(0, 3), None);
/// # Ok::<(), ParsePositionError>(())
/// ```
#[derive(Clone)]
pub struct DistanceMatrix<C: Capacity> {
    /// The lower triangle of the table of distances, with zero for no path.
    distances: [C::Count; SOURCES * (SOURCES - 1) / 2],
}

impl<C: Capacity> DistanceMatrix<C> {
    /// The most sources of one search.
    pub const MAX_SOURCES: usize = SOURCES;

    /// Scratch space with no search in it.
    pub const IDLE: Self = Self { distances: [C::Count::ZERO; _] };

    /// Measures the paths over `passable` cells between distinct `sources`. The first source need
    /// not be passable itself; no path then leads through it.
    ///
    /// # Panics
    ///
    /// If there are more than [`Self::MAX_SOURCES`].
    #[inline(never)]
    pub fn measure(&mut self, sources: &[Cell], passable: &Bitboard<C>, size: Size) {
        // These are locals rather than fields, so that the caller's next phase reuses their memory.
        let mut reached = [Bitboard::EMPTY; SOURCES];
        // Bit j of `unmet[i]` is set while waves i and j may still meet.
        let mut unmet = [0_u32; SOURCES];
        self.distances.fill(C::Count::ZERO);
        // Bit i is set if source i is on a black square of a chessboard.
        let mut black = 0_u32;
        for (wave, &source) in sources.iter().enumerate() {
            reached[wave].insert(source);
            unmet[wave] = (1 << sources.len()) - 1 - (1 << wave);
            black |= u32::from((source.x() ^ source.y()) & 1) << wave;
        }
        let board = Band::all(size.height);
        let mut radius = 0_u16;
        let mut is_spreading = true;
        while mem::take(&mut is_spreading) {
            radius += 1;
            for wave in 0..sources.len() {
                if unmet[wave] == 0 {
                    continue;
                }
                is_spreading = true;
                let mut others = unmet[wave];
                let grew = kernel::grow(&mut reached[wave], passable, board);
                if grew {
                    // The waves later in the list have yet to make this step, so a path to them has
                    // an odd length, and ends on the other colour.
                    let other_colour = black ^ (black >> wave & 1).wrapping_neg();
                    others &= other_colour ^ ((1 << wave) - 1);
                }
                while others != 0 {
                    let other = others.trailing_zeros() as usize;
                    others &= others - 1;
                    let distance = 2 * radius - u16::from(other > wave);
                    let met = grew
                        && distance >= sources[wave].manhattan(sources[other])
                        && kernel::overlap(&reached[wave], &reached[other], board);
                    if met {
                        self.distances[pair_index(wave, other)] = C::Count::narrow(distance);
                    }
                    if met || !grew {
                        unmet[wave] &= !(1 << other);
                        unmet[other] &= !(1 << wave);
                    }
                }
            }
        }
    }

    /// The length of the shortest path between two different sources, by their places in the list.
    #[inline]
    pub fn distance(&self, one: usize, other: usize) -> Option<u16> {
        Some(self.distances[pair_index(one, other)].into()).filter(|&steps| steps != 0)
    }
}

#[inline]
fn pair_index(one: usize, other: usize) -> usize {
    debug_assert_ne!(one, other);
    let (low, high) = (one.min(other), one.max(other));
    high * (high - 1) / 2 + low
}

//! The distance to every cell, by a breadth-first search that never handles a single cell.

use core::array;

use num_traits::AsPrimitive;

use super::{Band, Block, kernel, waves::grow_blocks};
use crate::grid::{Bitboard, Capacity, Cell, Directions};

/// A bit-sliced table of distances: each plane holds one bit of every cell's distance. They are in
/// Gray code, in which a step of the search changes only one plane.
pub(crate) struct Distances<C: Capacity> {
    planes: [Bitboard<C>; u16::BITS as usize],
    /// The number of planes that are in use. The others are empty.
    used: usize,
    /// The passable cells that have no distance yet.
    pub unreached: Bitboard<C>,
}

impl<C: Capacity> Distances<C> {
    pub const EMPTY: Self =
        Self { planes: [Bitboard::EMPTY; _], used: 0, unreached: Bitboard::EMPTY };

    /// Forgets all distances.
    pub fn restart(&mut self, passable: &Bitboard<C>) {
        self.planes[..self.used].iter_mut().for_each(Bitboard::clear);
        self.used = 0;
        self.unreached.clone_from(passable);
    }

    /// Gives the distance `start` to `source`, which must have none, and searches from there over
    /// the unreached cells. Returns those that it has reached, with the source.
    #[inline]
    pub fn spread(&mut self, source: Cell, start: u16, height: u8) -> Bitboard<C> {
        let (table, board) = (self, Band::all(height));
        kernel!(height, |table: &mut Distances<C>,
                         source: Cell,
                         start: u16,
                         board: Band<C>|
         -> Bitboard<C> { table.spread_blocks::<B>(source, start, board) })
    }

    #[inline(always)]
    fn spread_blocks<B: Block<C::Row>>(
        &mut self,
        source: Cell,
        mut time: u16,
        board: Band<C>,
    ) -> Bitboard<C> {
        let Self { planes, used, unreached } = self;
        let mut area = Bitboard::of(source);
        let mut band = board.near(source.y(), 0);
        // A cell takes part in every change of the code after its own time, and so ends up
        // with its own code XOR the last one, which is then taken out again.
        loop {
            time += 1;
            band = band.widened(board);
            let plane = &mut planes[time.trailing_zeros() as usize % 16];
            let record = |block, cells| flip::<C, B>(plane, block, cells);
            if !grow_blocks(&mut area, unreached, band, record) {
                break;
            }
        }
        let bits = (u16::BITS - time.leading_zeros()) as usize;
        *used = bits.max(*used);
        for block in band.blocks::<B>() {
            let cells = B::load(area.rows(), block);
            B::load(unreached.rows(), block).without(cells).store(unreached.rows_mut(), block);
            let mut code = gray_code(time);
            while code != 0 {
                flip(&mut planes[code.trailing_zeros() as usize % 16], block, cells);
                code &= code - 1;
            }
        }
        area
    }

    /// The distance of a cell that has been reached.
    #[inline]
    pub fn get(&self, cell: Cell) -> u16 {
        let (x, y) = (usize::from(cell.x() % C::SIDE), usize::from(cell.y() % C::SIDE));
        let bit = |plane: &Bitboard<C>| (plane.rows()[y] >> x).as_() as u16 & 1;
        let planes = self.planes[..self.used].iter();
        planes.rfold(0, |higher, plane| higher << 1 | (higher ^ bit(plane)) & 1)
    }

    /// The distances of 16 cells of a row from column `x`, which mean nothing where none was reached.
    #[inline]
    pub fn sixteen(&self, x: usize, y: usize) -> [u16; 16] {
        let (mut distances, mut bits) = ([0; 16], 0);
        for plane in self.planes[..self.used].iter().rev() {
            bits ^= (plane.rows()[y] >> x).as_() as u16;
            distances = array::from_fn(|it| distances[it] << 1 | u16::from(bits & 1 << it != 0));
        }
        distances
    }

    /// Those of `steps` from `cell` that lead to the distance `nearer`, if all others lead to one
    /// that is 2 more. The codes of such distances differ in their lowest bit.
    #[inline]
    pub fn steps_to(&self, nearer: u16, cell: Cell, steps: Directions) -> Directions {
        let odd = self.planes[0].beside(cell);
        if gray_code(nearer) & 1 == 1 { steps.intersection(odd) } else { steps.without(odd) }
    }
}

#[inline(always)]
fn gray_code(number: u16) -> u16 {
    number ^ number >> 1
}

#[inline(always)]
fn flip<C: Capacity, B: Block<C::Row>>(plane: &mut Bitboard<C>, block: usize, cells: B) {
    B::load(plane.rows(), block).xor(cells).store(plane.rows_mut(), block);
}

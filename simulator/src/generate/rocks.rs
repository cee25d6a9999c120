//! The layouts of `trail`, whose rocks keep their distance from one another.

use std::array;

use snakelab_strategies::grid::{Bitboard, Cell, Size};
use wide::u8x16;

use super::RandomStream;
use crate::Layout;

/// Draws each rock from the quarter of the open cells farthest from a rock, and the start from the
/// farthest half. There must be more cells than rocks.
pub(crate) fn rocky_layout(size: Size, rocks: u16, random: &mut RandomStream) -> Layout {
    let mut field = RockDistances::new(size);
    let mut open = Bitboard::EMPTY;
    open.fill(size);
    for _ in 0..rocks {
        let rock = field.draw(4, random);
        field.add_rock(rock);
        open.remove(rock);
    }
    Layout { size, open, head: field.draw(2, random), body: Vec::new(), food: Vec::new() }
}

/// The cells of a row that are handled as one vector.
const STRIP: usize = 16;

/// How far each cell is from the nearest rock.
struct RockDistances {
    /// In row order, the Manhattan distance to the nearest rock, or `u8::MAX` while there is none.
    /// It is 0 on a rock, and in the padding that completes a row's last strip.
    distances: Vec<u8x16>,
    greatest: u8,
    strips_per_row: usize,
    open: usize,
}

impl RockDistances {
    fn new(size: Size) -> Self {
        let strips_per_row = usize::from(size.width).div_ceil(STRIP);
        let strip = |strip| columns(strip).simd_lt(u8x16::splat(size.width));
        let distances = Vec::from_iter((0..strips_per_row).map(strip)).repeat(size.height.into());
        Self { distances, greatest: u8::MAX, strips_per_row, open: size.area().into() }
    }

    fn add_rock(&mut self, rock: Cell) {
        let apart = |one: u8x16, other: u8x16| one.max(other) - one.min(other);
        let (x, y) = (u8x16::splat(rock.x()), u8x16::splat(rock.y()));
        let mut greatest = u8x16::ZERO;
        for strip in 0..self.strips_per_row {
            let (across, mut row) = (apart(columns(strip), x), u8x16::ZERO);
            for distances in self.distances[strip..].iter_mut().step_by(self.strips_per_row) {
                *distances = distances.min(across + apart(row, y));
                (greatest, row) = (greatest.max(*distances), row + 1);
            }
        }
        (self.greatest, self.open) = (greatest.reduce_max(), self.open - 1);
    }

    /// An open cell from the farthest one of `parts` parts, or from all while there is no rock.
    fn draw(&self, parts: usize, random: &mut RandomStream) -> Cell {
        let choices = if self.greatest == u8::MAX { self.open } else { (self.open / parts).max(1) };
        self.nth_farthest(random.below(choices))
    }

    /// The cell that a stable sort by falling distance would put at `place`.
    fn nth_farthest(&self, mut place: usize) -> Cell {
        let (mut distance, mut strip) = (self.greatest, 0);
        while let Some(later) = place.checked_sub(count(&self.distances, distance)) {
            (place, distance) = (later, distance - 1);
        }
        while let Some(later) = place.checked_sub(count(&self.distances[strip..][..1], distance)) {
            (place, strip) = (later, strip + 1);
        }
        let cells = self.distances[strip].simd_eq(u8x16::splat(distance)).to_bitmask();
        let lane = (0..place).fold(cells, |cells, _| cells & (cells - 1)).trailing_zeros() as usize;
        let (x, y) = (strip % self.strips_per_row * STRIP + lane, strip / self.strips_per_row);
        Cell::new(x as u8, y as u8)
    }
}

/// The x of each cell in a row's `strip`-th strip.
fn columns(strip: usize) -> u8x16 {
    u8x16::from_array(array::from_fn(|lane| lane as u8)) + (strip * STRIP) as u8
}

#[inline(always)]
fn count(strips: &[u8x16], value: u8) -> usize {
    // `simd_eq` gives -1 in each matching lane, so subtracting it counts matches. Eight vectors hold
    // 128 cells, so their sum fits in a `u8`.
    let tally = |counts: u8x16, strip: &u8x16| counts - strip.simd_eq(u8x16::splat(value));
    strips.chunks(8).map(|few| usize::from(few.iter().fold(u8x16::ZERO, tally).reduce_add())).sum()
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::*;
    use crate::generate::Purpose;

    /// The reference implementation, which follows the wording of `docs/reference/rules.md`.
    fn reference_layout(size: Size, count: u16, random: &mut RandomStream) -> Layout {
        let mut draw = |rocks: &[Cell], parts: usize| {
            let mut open: Vec<Cell> = size.cells().filter(|cell| !rocks.contains(cell)).collect();
            open.sort_by_key(|cell| Reverse(rocks.iter().map(|&rock| cell.manhattan(rock)).min()));
            open[random.below(if rocks.is_empty() {
                open.len()
            } else {
                (open.len() / parts).max(1)
            })]
        };
        let mut rocks = Vec::new();
        for _ in 0..count {
            rocks.push(draw(&rocks, 4));
        }
        let open = size.cells().filter(|cell| !rocks.contains(cell)).collect();
        Layout { size, open, head: draw(&rocks, 2), body: Vec::new(), food: Vec::new() }
    }

    #[test]
    fn selecting_gives_the_layout_that_sorting_gives() {
        for (width, height, rocks) in
            [(16, 16, 0), (16, 16, 57), (2, 2, 2), (7, 23, 30), (37, 9, 40), (128, 128, 3)]
        {
            for seed in 0..10 {
                let (size, random) =
                    (Size { width, height }, || RandomStream::new(seed, Purpose::Layout, 0));
                assert_eq!(
                    rocky_layout(size, rocks, &mut random()),
                    reference_layout(size, rocks, &mut random())
                );
            }
        }
    }
}

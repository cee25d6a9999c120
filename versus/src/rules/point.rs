//! Coordinates, and the board that they lie on.

use serde::{Deserialize, Serialize};
use snakelab_strategies::grid::Direction;

/// A cell, or a place just off the board. (0, 0) is at the bottom left, so `up` is y + 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "these are the coordinates")]
pub struct Point {
    pub x: i8,
    pub y: i8,
}

impl Point {
    /// The next place in a direction, whether or not it is on the board.
    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        /// The steps along x and y of `rdlu`. A shift of one word is quicker than a load from a table.
        const STEPS: u64 = u64::from_le_bytes([1, 0, 0, 255, 255, 0, 0, 1]);
        let [dx, dy] =
            ((STEPS >> (16 * direction as u32)) as u16).to_le_bytes().map(u8::cast_signed);
        Self { x: self.x + dx, y: self.y + dy }
    }
}

/// All that decides what a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The number of columns.
    pub width: u8,
    /// The number of rows.
    pub height: u8,
    /// Whether a head that leaves the board comes in at the opposite edge.
    pub is_wrapped: bool,
    /// Whether snakes grow on every turn, and never starve.
    pub is_constrictor: bool,
    /// The health that a hazard takes. A negative amount heals.
    pub hazard_damage: i16,
}

impl Rules {
    /// The number of cells.
    pub fn area(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Whether a point is on the board.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        (point.x.cast_unsigned() < self.width) & (point.y.cast_unsigned() < self.height)
    }

    /// Each cell, by column and then by row.
    pub fn cells(&self) -> impl Iterator<Item = Point> + use<> {
        let height = self.height.cast_signed();
        (0..self.width.cast_signed()).flat_map(move |x| (0..height).map(move |y| Point { x, y }))
    }

    /// Where a move leads.
    #[inline]
    pub fn step(&self, from: Point, direction: Direction) -> Point {
        let to = from.step(direction);
        if !self.is_wrapped || self.contains(to) {
            return to;
        }
        Point {
            x: to.x.rem_euclid(self.width.cast_signed()),
            y: to.y.rem_euclid(self.height.cast_signed()),
        }
    }

    /// The fewest moves between two cells of an empty board.
    pub(crate) fn distance(&self, one: Point, other: Point) -> u8 {
        let along = |gap: u8, side: u8| if self.is_wrapped { gap.min(side - gap) } else { gap };
        along(one.x.abs_diff(other.x), self.width) + along(one.y.abs_diff(other.y), self.height)
    }

    /// The cell that has this [`Self::index`].
    pub(crate) fn cell(&self, index: usize) -> Point {
        let width = usize::from(self.width);
        Point { x: (index % width) as i8, y: (index / width) as i8 }
    }

    /// A cell's bit in a [`Bitboard`](super::Bitboard).
    #[inline]
    pub(crate) fn index(&self, cell: Point) -> usize {
        usize::from(cell.y.cast_unsigned()) * usize::from(self.width)
            + usize::from(cell.x.cast_unsigned())
    }
}

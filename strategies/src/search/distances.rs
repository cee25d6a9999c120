//! The distance to every cell, as a table of numbers.

use core::array;

use num_traits::AsPrimitive;

use crate::{
    grid::{Bitboard, Capacity, Cell, Size},
    kernel::Distances,
};

/// Writes the moves from `from` over `passable` cells into a row of numbers for each row of the board.
/// A cell that cannot be reached gets -1.
///
/// ```
/// use snakelab_strategies::{grid::*, search::fill_distances};
///
/// let position: Position<Small> = "
///     @#.
///     ...
/// ".parse()?;
/// let mut table = [0; 6];
/// fill_distances(position.head(), position.vacant(), position.size(), table.chunks_mut(3));
/// assert_eq!(table, [0, -1, 4, 1, 2, 3]);
/// # Ok::<(), ParsePositionError>(())
/// ```
pub fn fill_distances<'a, C: Capacity>(
    from: Cell,
    passable: &Bitboard<C>,
    size: Size,
    rows: impl Iterator<Item = &'a mut [i16]>,
) {
    let mut distances = Distances::EMPTY;
    distances.restart(passable);
    let reached = distances.spread(from, 0, size.height);
    for (y, row) in rows.take(size.height.into()).enumerate() {
        for (cells, x) in row[..size.width.into()].chunks_mut(16).zip((0..).step_by(16)) {
            let (known, is_reached) =
                (distances.sixteen(x, y), (reached.rows()[y] >> x).as_() as u16);
            let all: [i16; 16] = array::from_fn(|it| {
                if is_reached & 1 << it != 0 { known[it].cast_signed() } else { -1 }
            });
            cells.copy_from_slice(&all[..cells.len()]);
        }
    }
}

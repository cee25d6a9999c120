//! A position as planes of numbers, one number for each cell in row order.
//!
//! A plane has the size of a canvas, and the board lies in its top left corner.

use std::collections::VecDeque;

use num_traits::PrimInt;
use snakelab_strategies::{
    grid::{Capacity, Cell, Direction, Position, Size},
    search::{Prisons, reachable},
};

/// The planes of an observation, in their order.
pub const PLANES: [&str; 4] = ["walls", "food", "head", "body"];

/// Writes the [`PLANES`] of a position into zeros. The first three hold 1 where they apply, and
/// the canvas beyond the board counts as walls. The body counts from 1 at the tail to the snake's
/// length at the head.
///
/// ```
/// use snakelab_simulator::{learning::observe, strategies::grid::*};
///
/// let position: Position<Small> = "
///     v#
///     @*
/// ".parse()?;
/// let mut planes = [[0_u8; 6]; 4];
/// observe(&position, Size { width: 3, height: 2 }, planes.as_flattened_mut());
/// assert_eq!(planes[0], [0, 1, 1, 0, 0, 1]);
/// assert_eq!(planes[3], [1, 0, 0, 2, 0, 0]);
/// # Ok::<(), ParsePositionError>(())
/// ```
///
/// # Panics
///
/// If the canvas does not hold the board, `zeros` does not hold the planes, or `T` does not hold
/// the snake's length.
#[inline]
pub fn observe<C: Capacity, T>(position: &Position<C>, canvas: Size, zeros: &mut [T])
where
    T: Copy + From<bool> + TryFrom<u16>,
{
    let area = usize::from(canvas.area());
    let (walls, rest) = zeros.split_at_mut(area);
    let (food, rest) = rest.split_at_mut(area);
    let (head, body) = rest.split_at_mut(area);
    if !is_all_open(position, canvas) {
        walls.fill(true.into());
        position.open().iter().for_each(|cell| walls[index(cell, canvas)] = false.into());
    }
    for cell in position.food().iter().take(position.food_count().into()) {
        food[index(cell, canvas)] = true.into();
    }
    head[index(position.head(), canvas)] = true.into();
    for (cell, order) in position.body().cells().zip(1..) {
        let Ok(order) = T::try_from(order) else { panic!("the snake is too long for its plane") };
        body[index(cell, canvas)] = order;
    }
}

/// 1 for each legal move and 0 for the others, in the order of [`Direction::ALL`].
#[inline]
pub fn action_mask<C: Capacity>(position: &Position<C>) -> [i8; 4] {
    // Unlike `legal_moves`, this has no branch for each side, which random play would mispredict.
    let head = position.head();
    let free = position.vacant().beside(head);
    let tail = position.enterable_tail();
    Direction::ALL.map(|way| (free.contains(way) | (tail == Some(head.step(way)))).into())
}

/// A search from the head, whose result is a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// 1 for each cell that the head can reach while the body stands still, and otherwise 0.
    Reachable,
    /// The moves to each of those cells, 0 at the head, and -1 elsewhere.
    Distances,
    /// The size of the innermost [prison](Prisons) that holds each cell, and 0 outside them.
    Prisons,
}

impl Search {
    /// Fills a plane with the result for a position.
    ///
    /// # Panics
    ///
    /// If the canvas does not hold the board, or `plane` is smaller than the canvas.
    pub fn fill<C: Capacity>(self, position: &Position<C>, canvas: Size, plane: &mut [i16]) {
        plane.fill(if self == Self::Distances { -1 } else { 0 });
        match self {
            Self::Reachable => {
                for cell in &reachable(position.head(), &position.enterable(), position.size()) {
                    plane[index(cell, canvas)] = 1;
                }
            }
            Self::Distances => {
                let mut unvisited = position.enterable();
                let mut queue = VecDeque::from([(position.head(), 0)]);
                while let Some((cell, distance)) = queue.pop_front() {
                    plane[index(cell, canvas)] = distance;
                    for way in unvisited.beside(cell).iter() {
                        unvisited.remove(cell.step(way));
                        queue.push_back((cell.step(way), distance + 1));
                    }
                }
            }
            Self::Prisons => {
                let mut prisons = Prisons::IDLE;
                prisons.find_for(position);
                for cell in prisons.inside() {
                    let size = prisons.around(cell).map_or(0, |prison| prison.size);
                    plane[index(cell, canvas)] = size.cast_signed();
                }
            }
        }
    }
}

#[inline]
fn is_all_open<C: Capacity>(position: &Position<C>, canvas: Size) -> bool {
    let rows = &position.open().rows()[..canvas.height.min(C::SIDE).into()];
    let columns = rows.iter().fold(rows[0], |columns, &row| columns & row);
    position.size() == canvas && columns.trailing_ones() == u32::from(canvas.width)
}

#[inline]
fn index(cell: Cell, canvas: Size) -> usize {
    usize::from(cell.y()) * usize::from(canvas.width) + usize::from(cell.x())
}

//! A position as planes of numbers, one number for each cell in row order.
//!
//! A plane has the size of a canvas, and the board lies in its top left corner.

use std::array;

use num_traits::{AsPrimitive, ConstZero, PrimInt};
use snakelab_strategies::{
    grid::{Capacity, Cell, Direction, Position, Size},
    search::{Prisons, fill_distances, reachable},
};

use crate::playback::at_capacity;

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
    if !is_all_open(position, canvas) {
        draw_walls(position, canvas, zeros);
    }
    draw_moving_parts(position, canvas, zeros, true);
}

/// What a move takes away from an observation.
#[derive(Clone, Copy, Debug)]
pub struct Ends {
    head: Cell,
    tail: Cell,
    length: u16,
}

impl Ends {
    /// Those of a position.
    #[inline]
    pub fn of<C: Capacity>(position: &Position<C>) -> Self {
        Self { head: position.head(), tail: position.tail(), length: position.length() }
    }

    /// Makes the observation of their position into that of one which is at most a move later.
    #[inline]
    pub fn update<C: Capacity, T>(self, position: &Position<C>, canvas: Size, planes: &mut [T])
    where
        T: Copy + From<bool> + TryFrom<u16>,
    {
        let area = usize::from(canvas.area());
        for (plane, cell) in [(1, position.head()), (2, self.head), (3, self.tail)] {
            planes[plane * area + index(cell, canvas)] = false.into();
        }
        draw_moving_parts(position, canvas, planes, position.length() > self.length);
    }
}

#[inline]
fn draw_moving_parts<C: Capacity, T>(
    position: &Position<C>,
    canvas: Size,
    planes: &mut [T],
    has_new_food: bool,
) where
    T: Copy + From<bool> + TryFrom<u16>,
{
    let area = usize::from(canvas.area());
    let (food, rest) = planes[area..].split_at_mut(area);
    let (head, body) = rest.split_at_mut(area);
    if has_new_food {
        for cell in position.food().iter().take(position.food_count().into()) {
            food[index(cell, canvas)] = true.into();
        }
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
            Self::Distances => at_capacity!(position.size(), distances_at(position, canvas, plane)),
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

fn distances_at<D: Capacity>(position: &Position<impl Capacity>, canvas: Size, plane: &mut [i16]) {
    let passable = position.enterable().resized::<D>();
    fill_distances(
        position.head(),
        &passable,
        position.size(),
        plane.chunks_mut(canvas.width.into()),
    );
}

/// This writes 16 cells at a time. Those beyond a row's end are zeros, and land on zeros.
fn draw_walls<C: Capacity, T: Copy + From<bool>>(
    position: &Position<C>,
    canvas: Size,
    zeros: &mut [T],
) {
    let width = usize::from(canvas.width);
    for y in 0..usize::from(canvas.height) {
        let open = position.open().rows().get(y).copied().unwrap_or(C::Row::ZERO);
        for x in (0..width).step_by(16) {
            let open = if x < C::SIDE.into() { (open >> x).as_() as u16 } else { 0 };
            let walls = !open & u16::MAX >> (x + 16).saturating_sub(width);
            let cells: [T; 16] = array::from_fn(|it| (walls & 1 << it != 0).into());
            let rest = &mut zeros[y * width + x..];
            match rest.first_chunk_mut() {
                Some(chunk) => *chunk = cells,
                None => rest.copy_from_slice(&cells[..rest.len()]),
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

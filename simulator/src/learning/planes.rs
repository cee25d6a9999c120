//! A position as planes of numbers, one number for each cell in row order.
//!
//! A plane has the size of a canvas, and the board lies in its top left corner.

use std::hint::select_unpredictable;

use num_traits::{AsPrimitive, ConstOne, ConstZero, PrimInt};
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
    if !is_all_open(position, canvas) {
        let walls = &mut zeros[..canvas.area().into()];
        let Size { width, height } = position.size();
        let columns = !C::Row::ZERO >> usize::from(C::SIDE - width);
        walls.fill(true.into());
        let rows = walls.chunks_mut(canvas.width.into()).zip(position.open().rows());
        for (row, &open) in rows.take(height.into()) {
            row[..width.into()].fill(false.into());
            let mut rest = columns & !open;
            while rest != C::Row::ZERO {
                row[rest.trailing_zeros() as usize] = true.into();
                rest = rest & (rest - C::Row::ONE);
            }
        }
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
            Self::Distances => fill_distances(position, canvas, plane),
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

/// A breadth-first search on a copy of the board with a border, in which no neighbour takes a branch.
fn fill_distances<C: Capacity>(position: &Position<C>, canvas: Size, plane: &mut [i16]) {
    const BLOCKED: i16 = -1;
    const UNREACHED: i16 = -2;
    let (width, height) = (usize::from(position.size().width), usize::from(position.size().height));
    let stride = width + 1;
    let square = |cell: Cell| (usize::from(cell.y()) + 1) * stride + usize::from(cell.x());
    let mut grid = vec![BLOCKED; (height + 2) * stride];
    for (row, &vacant) in
        grid[stride..].chunks_mut(stride).zip(position.vacant().rows()).take(height)
    {
        for (start, cells) in row[..width].chunks_mut(16).enumerate() {
            let bits = (vacant >> (16 * start)).as_() as u16;
            cells
                .iter_mut()
                .enumerate()
                .for_each(|(x, it)| *it = BLOCKED - i16::from(bits & 1 << x != 0));
        }
    }
    position.enterable_tail().into_iter().for_each(|tail| grid[square(tail)] = UNREACHED);
    let mut queue = vec![square(position.head()) as u16; width * height + 1];
    let (mut next, mut end) = (0, 1);
    grid[square(position.head())] = 0;
    while next < end {
        let from = usize::from(queue[next]);
        let distance = grid[from] + 1;
        for to in [from + 1, from + stride, from - 1, from - stride] {
            let is_new = grid[to] == UNREACHED;
            grid[to] = select_unpredictable(is_new, distance, grid[to]);
            queue[end] = to as u16;
            end += usize::from(is_new);
        }
        next += 1;
    }
    for (row, own) in
        plane.chunks_mut(canvas.width.into()).zip(grid[stride..].chunks(stride)).take(height)
    {
        row.iter_mut()
            .zip(&own[..width])
            .for_each(|(cell, &distance)| *cell = distance.max(BLOCKED));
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

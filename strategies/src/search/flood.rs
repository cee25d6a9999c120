//! Flood fills and other tests of connectivity. None of them returns a path.

use num_traits::ConstZero;

use crate::{
    grid::{Bitboard, Capacity, Cell, Directions, Neighbourhood, Size},
    kernel::{self, Band, FloodSeed},
};

/// A flood fill: the `passable` cells that can be reached from `from` in one step or more.
///
/// ```
/// use snakelab_strategies::{grid::*, search::reachable};
///
/// let position: Position<Small> = "
///     >@.#*
///     ..*#.
/// ".parse()?;
/// let mut area = reachable(position.head(), position.vacant(), position.size());
/// assert_eq!(area.len(), 4);
/// area &= position.food();
/// assert_eq!(area, Bitboard::of(Cell::new(2, 1)));
/// # Ok::<(), ParsePositionError>(())
/// ```
#[inline]
pub fn reachable<C: Capacity>(from: Cell, passable: &Bitboard<C>, size: Size) -> Bitboard<C> {
    kernel::flood(FloodSeed(from, passable.beside(from)), passable, size.height)
}

/// Whether two cells are connected through `passable` cells. The path must have at least one cell
/// between its ends, and the ends need not be passable.
///
/// ```
/// use snakelab_strategies::{grid::*, search::linked};
///
/// let position: Position<Small> = "
///     >>>v..
///     ..@<.*
/// ".parse()?;
/// let reaches = |cell| linked(position.head(), cell, position.vacant(), position.size());
/// assert!(reaches(position.tail()));
/// assert!(!reaches(Cell::new(5, 1)));
/// # Ok::<(), ParsePositionError>(())
/// ```
#[inline]
pub fn linked<C: Capacity>(one: Cell, other: Cell, passable: &Bitboard<C>, size: Size) -> bool {
    let seeds = [FloodSeed(one, passable.beside(one)), FloodSeed(other, passable.beside(other))];
    kernel::linked(seeds, passable, size.height)
}

/// The steps from `from`, which is not `passable`, into the largest connected passable area.
///
/// ```
/// use snakelab_strategies::{grid::*, search::roomiest_steps};
///
/// let position: Position<Small> = "
///     ...v.
///     ...v.
///     ...@.
/// ".parse()?;
/// let steps = roomiest_steps(position.head(), position.vacant(), position.size());
/// assert_eq!(steps, Directions::of(Direction::Left));
/// # Ok::<(), ParsePositionError>(())
/// ```
#[inline]
pub fn roomiest_steps<C: Capacity>(from: Cell, passable: &Bitboard<C>, size: Size) -> Directions {
    let neighbourhood = Neighbourhood::around(from, passable);
    match neighbourhood.group_ends().has_several() {
        true => kernel::roomiest(from, neighbourhood, passable, size.height),
        false => neighbourhood.sides(),
    }
}

/// Those of `steps` that bring `from` nearest to one of `goals`, by paths over `passable` cells.
/// There are none if no goal can be reached.
///
/// ```
/// use snakelab_strategies::{grid::*, search::first_steps_towards};
///
/// let position: Position<Small> = "
///     ..#.
///     .@#*
///     ....
/// ".parse()?;
/// let steps = first_steps_towards(
///     position.food(),
///     position.head(),
///     position.legal_moves(),
///     position.vacant(),
///     position.size(),
/// );
/// assert_eq!(steps, Directions::of(Direction::Down));
/// # Ok::<(), ParsePositionError>(())
/// ```
#[inline(never)]
pub fn first_steps_towards<C: Capacity>(
    goals: &Bitboard<C>,
    from: Cell,
    steps: Directions,
    passable: &Bitboard<C>,
    size: Size,
) -> Directions {
    let mut near = goals.clone();
    loop {
        let arrived = steps.intersection(near.beside(from));
        if !arrived.is_empty() || !kernel::grow(&mut near, passable, Band::all(size.height)) {
            return arrived;
        }
    }
}

/// The fewest moves from `from` over `passable` cells to one of `goals`, if it may wait on the way.
/// Before each move, the next of `openings` becomes passable.
///
/// ```
/// use snakelab_strategies::{grid::*, search::moves_to};
///
/// let position: Position<Small> = "
///     >>>v
///     @<<<
///     *#..
/// ".parse()?;
/// let (head, size) = (position.head(), position.size());
/// let moves = |goal, openings| moves_to(&Bitboard::of(goal), head, position.vacant(), openings, size);
/// assert_eq!(moves(Cell::new(0, 2), position.body().cells().take(0)), Some(1));
/// assert_eq!(moves(Cell::new(3, 2), position.body().cells().take(0)), None);
/// assert_eq!(moves(Cell::new(3, 2), position.body().cells().take(8)), Some(6));
/// # Ok::<(), ParsePositionError>(())
/// ```
pub fn moves_to<C: Capacity>(
    goals: &Bitboard<C>,
    from: Cell,
    passable: &Bitboard<C>,
    mut openings: impl Iterator<Item = Cell>,
    size: Size,
) -> Option<u16> {
    let (mut area, mut passable, mut moves) = (Bitboard::of(from), passable.clone(), 0);
    loop {
        moves += 1;
        let has_opened = openings.next().map(|cell| passable.insert(cell)).is_some();
        let band = Band::all(size.height).near(from.y(), moves);
        if !kernel::grow(&mut area, &passable, band) && !has_opened {
            return None;
        } else if kernel::overlap(&area, goals, band) {
            return Some(moves);
        }
    }
}

/// The cells of dead-end corridors: those that are removed by repeatedly removing every cell with
/// at most one `open` neighbour.
///
/// ```
/// use snakelab_strategies::{grid::*, search::dead_ends};
///
/// let position: Position<Small> = "
///     @...*
///     ...##
/// ".parse()?;
/// assert!(dead_ends(position.open()).iter().eq([Cell::new(3, 0), Cell::new(4, 0)]));
/// # Ok::<(), ParsePositionError>(())
/// ```
pub fn dead_ends<C: Capacity>(open: &Bitboard<C>) -> Bitboard<C> {
    let mut core = open.clone();
    let rows = core.rows_mut();
    let mut peeling = true;
    while peeling {
        peeling = false;
        let mut above = C::Row::ZERO;
        for y in 0..rows.len() {
            let below = rows.get(y + 1).copied().unwrap_or(C::Row::ZERO);
            let row = rows[y];
            let left = rows[y] << 1;
            let right = rows[y] >> 1;
            let two_neighbours = left & right | above & below | (left | right) & (above | below);
            above = row & two_neighbours;
            peeling |= above != row;
            rows[y] = above;
        }
    }
    let mut peeled = open.clone();
    peeled -= &core;
    peeled
}

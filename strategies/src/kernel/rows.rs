//! Flooding a row at a time.
//!
//! A cursor goes down the rows, and steps back up whenever its row has grown, so the rows above it
//! are always complete. Each growth of a row costs two row visits, whatever the area's shape.

use num_traits::ConstZero;

use super::{Block, FloodSeed, OneRow, count_rows};
use crate::grid::{Bitboard, Capacity, Cell, Directions};

#[inline(always)]
pub(super) fn flood<C: Capacity>(
    seed: FloodSeed,
    passable: &Bitboard<C>,
    height: u8,
) -> Bitboard<C> {
    let mut area = Bitboard::EMPTY;
    fill(&mut area, seed, passable, height, |_, _| false);
    area
}

#[inline(always)]
pub(super) fn linked<C: Capacity>(
    [FloodSeed(goal, steps), seed]: [FloodSeed; 2],
    passable: &Bitboard<C>,
    height: u8,
) -> bool {
    let has_met = |beside: Directions| !beside.intersection(steps).is_empty();
    let mut area = Bitboard::EMPTY;
    has_met(fill_towards(&mut area, seed, goal, has_met, passable, height))
}

/// Fills each area beside `centre` once, and returns the steps into the largest.
#[inline(always)]
pub(super) fn roomiest<C: Capacity>(
    centre: Cell,
    sides: Directions,
    passable: &Bitboard<C>,
    height: u8,
) -> Directions {
    let mut best = sides;
    let mut best_size = 0;
    let mut rest = sides;
    while let Some(step) = rest.first() {
        let mut area = Bitboard::EMPTY;
        let seed = FloodSeed(centre, Directions::of(step));
        let steps =
            fill_towards(&mut area, seed, centre, |filled| filled == sides, passable, height);
        if steps == sides {
            break;
        }
        let size = count_rows(area.rows());
        if size >= best_size {
            best = if size > best_size { steps } else { best.union(steps) };
            best_size = size;
        }
        rest = rest.without(steps);
    }
    best
}

/// Floods until the filled neighbours of `goal` are `enough` or the area is complete, and returns
/// the directions of those neighbours.
#[inline(always)]
fn fill_towards<C: Capacity>(
    area: &mut Bitboard<C>,
    seed: FloodSeed,
    goal: Cell,
    enough: impl Fn(Directions) -> bool,
    passable: &Bitboard<C>,
    height: u8,
) -> Directions {
    let first_near = usize::from(goal.y()).wrapping_sub(1);
    let is_done =
        |area: &Bitboard<C>, y: usize| y.wrapping_sub(first_near) < 3 && enough(area.beside(goal));
    fill(area, seed, passable, height, is_done);
    area.beside(goal)
}

/// Floods into `area`, which must start empty. It stops early if `is_done`, which is called with
/// each row that has grown.
#[inline(always)]
fn fill<C: Capacity>(
    area: &mut Bitboard<C>,
    FloodSeed(centre, steps): FloodSeed,
    passable: &Bitboard<C>,
    height: u8,
    is_done: impl Fn(&Bitboard<C>, usize) -> bool,
) {
    for cell in steps.iter().map(|step| centre.step(step)) {
        let y = usize::from(cell.y() % C::SIDE);
        area.insert(cell);
        let cells = OneRow::load(area.rows(), y).run_along(OneRow::load(passable.rows(), y));
        cells.store(area.rows_mut(), y);
    }
    let height = usize::from(height.min(C::SIDE));
    let side = usize::from(C::SIDE);
    let mut y = usize::from(centre.y().saturating_sub(2));
    while y < height {
        let rows = area.rows_mut();
        let up = y.saturating_sub(1);
        let unfilled = passable.rows()[y] & !rows[y];
        // At the top or bottom edge the row is used as its own neighbour, which adds no cell.
        let entered = (rows[up] | rows[if y + 1 < side { y + 1 } else { y }]) & unfilled;
        if entered == C::Row::ZERO {
            y += 1;
            continue;
        }
        rows[y] = rows[y] | OneRow(entered).run_along(OneRow(unfilled)).0;
        if is_done(area, y) {
            return;
        }
        y = up;
    }
}

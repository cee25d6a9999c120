//! Meals behind a door: the head is cut off from the tail, but has room to wait until that has come in.

use super::path_tester::survives;
use crate::{
    Parameter,
    grid::{Bitboard, Capacity, Direction, Position},
    search::{reachable, roomiest_steps},
};

/// The switch of `prison` and `multi`, whose default games it must not change. It would take
/// most of the flash that they leave.
pub(crate) const ROOMS: Parameter =
    Parameter::switch("rooms", false, "Go through a door into a room that it can turn round in")
        .host_only();

/// Whether a switch that is on can count. The chip refuses one, and so needs none of this code.
pub(crate) const IS_BUILT_IN: bool = cfg!(feature = "alloc");

/// A longer snake waits longer in a room, so it must allow for one more new food for this many cells.
const LENGTH_PER_SPARE_MEAL: u16 = 16;
/// A snake that has made this many moves more than its length has found no room to turn round in.
const MAX_CORRIDOR: u16 = 40;

/// The step that fills a room best: it keeps most cells within reach, and then hugs walls and body.
/// It does not look at food, so that new food does not change the steps that were tested.
#[inline(never)]
pub(super) fn step<C: Capacity>(
    position: &Position<C>,
    dead_ends: &Bitboard<C>,
) -> Option<Direction> {
    let mut passable = position.vacant().clone();
    passable -= dead_ends;
    let head = position.head();
    let roomiest = roomiest_steps(head, &passable, position.size());
    roomiest.iter().min_by_key(|&step| passable.beside(head.step(step)).len())
}

/// The foods that may yet land in the way of a snake that enters a room.
pub(super) fn spare_meals<C: Capacity>(position: &Position<C>) -> u16 {
    1 + position.length() / LENGTH_PER_SPARE_MEAL
}

/// Plays [`step`] until the snake [`survives`], and says whether it comes to that. Its first steps
/// find `spare_meals` new foods, which is the earliest that those can hold up its tail.
pub(super) fn play_out<C: Capacity>(
    position: &mut Position<C>,
    dead_ends: &Bitboard<C>,
    spare_meals: u16,
) -> bool {
    let moves = if has_cells_to_wait_in(position) { position.length() + MAX_CORRIDOR } else { 0 };
    let play = |number| {
        let step = step(position, dead_ends)?;
        if number < spare_meals {
            position.add_food(position.head().step(step));
        }
        position.play(step).ok().map(|_| survives(position))
    };
    (0..moves).map_while(play).any(|is_safe| is_safe)
}

/// Whether the head's area has a cell for each move until the tail leaves one beside it.
#[inline(never)]
fn has_cells_to_wait_in<C: Capacity>(position: &Position<C>) -> bool {
    let area = reachable(position.head(), position.vacant(), position.size());
    position.body().cells().take(area.len().into()).any(|cell| !area.beside(cell).is_empty())
}

//! The move into the largest reachable area: all of `area`, and the fallback of other strategies.

use crate::{
    grid::{Bitboard, Capacity, Direction, Directions, Position},
    search::{first_steps_towards, roomiest_steps},
};

/// The move of `area`: into the largest reachable area, and among equals towards food.
#[inline]
pub fn step<C: Capacity>(position: &Position<C>) -> Direction {
    step_without_call(position)
}

/// The same move for `area` itself, whose game loop takes a sixth longer with a call in it.
#[inline(always)]
pub(crate) fn step_without_call<C: Capacity>(position: &Position<C>) -> Direction {
    match position.enterable_tail() {
        Some(_) => step_with_tail_passable(position),
        None => step_within(position.vacant(), position),
    }
}

/// This is not inlined, so that its copy of the board takes stack only where it is needed.
#[inline(never)]
fn step_with_tail_passable<C: Capacity>(position: &Position<C>) -> Direction {
    step_within(&position.enterable(), position)
}

#[inline(always)]
fn step_within<C: Capacity>(passable: &Bitboard<C>, position: &Position<C>) -> Direction {
    let roomiest = roomiest_steps(position.head(), passable, position.size());
    break_tie_by_food(roomiest, passable, position).unwrap_or_else(|| roomiest.first_or_right())
}

/// The first of `steps` that leads towards the nearest food, if there is a choice and any does.
#[inline(always)]
fn break_tie_by_food<C: Capacity>(
    steps: Directions,
    passable: &Bitboard<C>,
    position: &Position<C>,
) -> Option<Direction> {
    if position.food_count() == 0 || !steps.has_several() {
        return None;
    }
    first_steps_towards(position.food(), position.head(), steps, passable, position.size()).first()
}

//! The move into the largest reachable area: all of `area`, and the fallback of other strategies.

use crate::{
    grid::{Bitboard, Capacity, Direction, Position},
    search::{first_steps_towards, roomiest_steps},
};

/// The move of `area`: into the largest reachable area, and among equals towards food.
#[inline]
pub fn step<C: Capacity>(position: &Position<C>) -> Direction {
    step_inlined(position)
}

/// For `area` itself, whose game loop takes a sixth longer with a call in it.
#[inline(always)]
pub(crate) fn step_inlined<C: Capacity>(position: &Position<C>) -> Direction {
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
    let head = position.head();
    let size = position.size();
    let roomiest = roomiest_steps(head, passable, size);
    if position.food_count() > 0
        && roomiest.has_several()
        && let Some(step) =
            first_steps_towards(position.food(), head, roomiest, passable, size).first()
    {
        return step;
    }
    roomiest.first_or_right()
}

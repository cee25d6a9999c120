//! Parts that several strategies share.

pub(crate) mod greedy;
pub(crate) mod max_area;
#[cfg(feature = "alloc")]
pub(crate) mod padded_grid;
pub(crate) mod path_tester;
pub(crate) mod rooms;
pub(crate) mod tie_breaks;

use crate::grid::{Capacity, Direction, Path, Position};

/// Takes the next step of `plan`, unless the plan is over or the game has gone another way.
#[inline]
pub(crate) fn next_step<C: Capacity>(
    plan: &mut Path<C>,
    position: &Position<C>,
) -> Option<Direction> {
    if plan.start() != position.head() {
        return None;
    }
    plan.pop_front().filter(|_| position.can_enter(plan.start()))
}

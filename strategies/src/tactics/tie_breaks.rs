//! Ways to choose among equally short paths, as the `pick` of [`Waves::trace`].
//!
//! [`Waves::trace`]: crate::search::Waves::trace

use crate::grid::{Capacity, Cell, Direction, Directions, Neighbourhood, Position};

/// Prefers the path that splits the free cells least, and then the one closest to walls and body.
pub(crate) fn hugging<C: Capacity>(
    position: &Position<C>,
) -> impl Fn(Cell, Directions) -> Direction {
    |cell, steps| {
        // The three keys share a byte, so that their minimum takes no branch.
        let exposure = |step: Direction| {
            let around = Neighbourhood::around(cell.step(step.opposite()), position.vacant());
            around.group_count() << 5 | around.sides().len() << 2 | step as u8
        };
        Direction::from_bits(steps.iter().map(exposure).fold(u8::MAX, u8::min))
    }
}

/// A quarter turn. It is a value and not a function, since a call through a pointer would keep the
/// chip's stack from being bounded.
#[derive(Clone, Copy)]
pub(crate) enum Turn {
    Clockwise = 1,
    Anticlockwise = 3,
}

/// Prefers the leftmost or the rightmost path, depending on the direction of `turn`.
pub(crate) fn outermost(turn: Turn) -> impl Fn(Cell, Directions) -> Direction {
    let turned = move |step| Direction::from_bits(step as u8 + turn as u8);
    move |_, steps| steps.filter(|step| !steps.contains(turned(step))).first_or_right()
}

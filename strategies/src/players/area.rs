//! Keep as much room as possible, one step at a time.

use crate::{
    About, Player, Strategy,
    grid::{Bitboard, Capacity, Direction, Position},
    search::{first_steps_towards, roomiest_steps},
};

/// Steps to the neighbour from which most cells can be reached; among equals, towards food.
pub struct Area;

impl Strategy for Area {
    const ABOUT: About =
        About::new("area", "Steps where most cells can be reached; among equals, towards food")
            .by_default();
    type Player<C: Capacity> = Self;
}

impl<C: Capacity> Player<C> for Area {
    const IDLE: Self = Self;

    #[inline]
    fn choose(&mut self, position: &Position<C>) -> Direction {
        step(position)
    }
}

/// The move of `area`. Other strategies fall back on it.
#[inline]
pub fn step<C: Capacity>(position: &Position<C>) -> Direction {
    match position.enterable_tail() {
        Some(_) => step_over_tail_too(position),
        None => step_over(position.vacant(), position),
    }
}

#[inline(never)]
fn step_over_tail_too<C: Capacity>(position: &Position<C>) -> Direction {
    step_over(&position.enterable(), position)
}

#[inline(always)]
fn step_over<C: Capacity>(passable: &Bitboard<C>, position: &Position<C>) -> Direction {
    let (head, size) = (position.head(), position.size());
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

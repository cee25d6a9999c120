//! `area`: keeps as much room as possible, looking one step ahead.

pub use crate::tactics::max_area::step;
use crate::{
    About, Player, Strategy,
    grid::{Capacity, Direction, Position, RuleOption},
    tactics::max_area::step_without_call,
};

/// Steps to the neighbour from which most cells can be reached; among equals, towards food.
pub struct Area;

impl Strategy for Area {
    const ABOUT: About =
        About::new("area", "Steps where most cells can be reached; among equals, towards food")
            .with_options(RuleOption::ALL)
            .by_default();
    type Player<C: Capacity> = Self;
}

impl<C: Capacity> Player<C> for Area {
    const IDLE: Self = Self;

    #[inline(always)]
    fn choose(&mut self, position: &Position<C>) -> Direction {
        step_without_call(position)
    }
}

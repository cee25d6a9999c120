//! `pfs`: a best-first search that picks up food in passing, and ranks paths by the room that they
//! leave.

use crate::{
    About, Arguments, Parameter, Player, Strategy,
    grid::{Capacity, Direction, Path, Position, RuleOption},
    search::BestFirst,
    tactics::greedy::{self, GreedyPlayer, PathFinder},
};

const PARAMETERS: [Parameter; 3] = greedy::parameters(true);

/// Finds paths by most food on the way, and ranks their targets by the area that they leave.
pub struct Pfs;

impl Strategy for Pfs {
    const ABOUT: About =
        About::new("pfs", "Paths by most food on the way, ranked by the area that they leave")
            .with_options(RuleOption::ALL)
            .with_parameters(&PARAMETERS)
            .by_default();
    type Player<C: Capacity> = PfsPlayer<C>;
}

/// The state of [`Pfs`].
pub struct PfsPlayer<C: Capacity>(GreedyPlayer<C, BestFirst<C>>);

impl<C: Capacity> Player<C> for PfsPlayer<C> {
    const IDLE: Self = Self(GreedyPlayer::IDLE);

    fn prepare(&mut self, arguments: &Arguments, start: &Position<C>) {
        self.0.prepare(arguments, start);
    }

    #[inline]
    fn choose(&mut self, position: &Position<C>) -> Direction {
        self.0.choose(position)
    }
}

impl<C: Capacity> PathFinder<C> for BestFirst<C> {
    const IDLE: Self = Self::IDLE;
    const TAKES_FIRST_PATH: bool = false;

    fn start(&mut self, position: &Position<C>) {
        self.start(position.head(), position.vacant());
    }

    fn next(&mut self, position: &Position<C>, path: &mut Path<C>) -> bool {
        self.next_food(position.food()).inspect(|&food| self.trace(food, path)).is_some()
    }
}

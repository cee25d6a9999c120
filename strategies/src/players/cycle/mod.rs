//! `cycle`: fills the board, choosing each path to food by its length and by the shape that it
//! leaves.
//!
//! `streets.rs` defines the moves that keep the snake on a Hamiltonian cycle, and the terms
//! *orderly* and *pocket*. For each food, `meals.rs` tries random paths. `food_distance.rs` guides
//! each try, and `exposure.rs` and `next_food_distance.rs` score it. `join.rs` takes up a snake that
//! starts with a body, and `endgame.rs` finishes a board with two odd sides.

mod choices;
mod endgame;
mod exposure;
mod food_distance;
mod join;
mod layout;
mod meals;
mod next_food_distance;
mod streets;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use crate::{
    About, Arguments, Boards, Player, Strategy,
    grid::{Capacity, Direction, Position, RuleOption, Rules},
    players::prison::{Prison, PrisonPlayer},
};
use layout::{Layout, Street};
use meals::{HORIZON, HUG, MealPlanner, POCKETS, SHAPE, TRIES};
use streets::{Streets, Time};

/// A snake that finds no way onto the streets waits a move longer for every this many so far.
const JOIN_BACKOFF: u32 = 64;

/// Keeps to one-way streets, on which the snake can always return to a Hamiltonian cycle.
pub struct Cycle;

impl Strategy for Cycle {
    const ABOUT: About = About::new("cycle", "Fills the board in few moves, on one-way streets")
        .with_options(RuleOption::ALL)
        .with_parameters(&[TRIES, SHAPE, HUG, HORIZON, POCKETS])
        .only_rules(&[Rules::Classic])
        .only_boards(Boards::Empty)
        .host_only();
    type Player<C: Capacity> = CyclePlayer;
}

/// The state of [`Cycle`] during a game: the snake on its streets, and its plans.
pub struct CyclePlayer {
    phase: Phase,
    streets: Streets,
    meals: MealPlanner,
}

enum Phase {
    /// The snake is not on the streets. It looks for a way onto them after this many moves.
    Joining {
        next_attempt: u32,
    },
    OnStreets,
    /// The snake plays these moves, which are in reverse order, and then eats what it can.
    Endgame(Vec<Direction>),
}

impl<C: Capacity> Player<C> for CyclePlayer {
    const IDLE: Self = Self {
        phase: Phase::Joining { next_attempt: 0 },
        streets: Streets::EMPTY,
        meals: MealPlanner::EMPTY,
    };

    fn prepare(&mut self, arguments: &Arguments, start: &Position<C>) {
        self.streets = Streets::new(Layout::all(start.size())[0], [start.head()].into_iter());
        self.meals = MealPlanner::new(&self.streets, arguments, start.food_count());
        self.join(start);
    }

    #[inline]
    fn choose(&mut self, position: &Position<C>) -> Direction {
        if self.meals.path.is_empty() {
            self.replan(position);
        }
        match (self.meals.path.pop().or_else(|| self.meals.escape.pop()), &mut self.phase) {
            (Some(street), _) => self.take(street, position),
            (None, Phase::Endgame(moves)) => moves.pop().unwrap_or_else(|| eat_or_move(position)),
            (None, Phase::Joining { .. }) => play_as_prison(position),
            (None, Phase::OnStreets) => match self.orderly_move(position.length().into()) {
                Some(street) => self.take(street, position),
                None => eat_or_move(position),
            },
        }
    }
}

impl CyclePlayer {
    fn replan<C: Capacity>(&mut self, position: &Position<C>) {
        if matches!(self.phase, Phase::Joining { next_attempt } if next_attempt <= position.moves())
        {
            self.join(position);
        }
        if !matches!(self.phase, Phase::OnStreets) || !self.meals.path.is_empty() {
            return;
        }
        let last_moves = match usize::from(position.length()) >= self.streets.len() {
            true => Some(Vec::new()),
            false => self.plan_endgame(position),
        };
        if let Some(moves) = last_moves {
            self.meals.escape.clear();
            self.phase = Phase::Endgame(moves);
        } else {
            self.meals.plan(&mut self.streets, position);
        }
    }

    fn join<C: Capacity>(&mut self, position: &Position<C>) {
        let moves = position.moves();
        self.phase = match join::find(position) {
            Some(way) => {
                self.streets = way.streets;
                self.meals.move_to(&self.streets);
                self.meals.path.extend(way.moves);
                if way.is_cut_short { Phase::Joining { next_attempt: 0 } } else { Phase::OnStreets }
            }
            None => Phase::Joining { next_attempt: moves + 1 + moves / JOIN_BACKOFF },
        };
    }

    /// Searches once, when the snake has just eaten or started.
    fn plan_endgame<C: Capacity>(&self, position: &Position<C>) -> Option<Vec<Direction>> {
        let is_new = position.fasted() == 0 || position.moves() == 0;
        (is_new && endgame::applies(position)).then(|| endgame::plan(position))?
    }

    /// Plays a street, and returns its direction. Of two twins it takes the one with food.
    #[inline]
    fn take<C: Capacity>(&mut self, street: Street, position: &Position<C>) -> Direction {
        self.streets.play(street);
        let cell = self.streets.cell(street.to);
        let twin = self.streets.twin_of(cell).filter(|&twin| position.food().contains(twin));
        position.head().step_to(twin.unwrap_or(cell)).unwrap_or(Direction::Right)
    }

    fn orderly_move(&self, length: Time) -> Option<Street> {
        let streets = &self.streets;
        let exits = streets.exits(streets.head());
        exits.into_iter().find(|&street| {
            streets.visited(street.to).max(streets.pocket_time_of(street)) <= streets.now() - length
        })
    }
}

fn eat_or_move<C: Capacity>(position: &Position<C>) -> Direction {
    let meal = position.food().beside(position.head()).first();
    meal.unwrap_or(position.legal_moves().first_or_right())
}

#[cold]
fn play_as_prison<C: Capacity>(position: &Position<C>) -> Direction {
    let mut player = PrisonPlayer::IDLE;
    player.prepare(&Arguments::defaults(Prison::ABOUT.parameters), position);
    player.choose(position)
}

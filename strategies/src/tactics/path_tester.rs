//! Testing paths on a copy of the position, and stalling when no path to food is safe.

use core::iter;

use super::{
    max_area, rooms,
    tie_breaks::{Turn, hugging, outermost},
};
use crate::{
    Parameter,
    grid::{Bitboard, Capacity, Cell, Path, Position},
    search::{Waves, dead_ends, linked},
};

/// Rewards distance from the tail: a head close behind it can go only where it has just been.
pub(crate) const AWAY: Parameter = Parameter::number(
    "away",
    30,
    0..=1000,
    "Hundredths of a step that each cell between head and tail is worth",
);

pub(crate) const TARGETS: Parameter = Parameter::number(
    "targets",
    16,
    1..=16384,
    "The most foods to try, safe or not, before it waits",
)
.untuned();

/// A stalling snake follows its tail for this many steps before it looks for food again.
const TAIL_CHASE_STEPS: u16 = 2;

/// Finds paths and plays them on a copy of the position, to see whether the snake survives.
pub(crate) struct PathTester<C: Capacity> {
    /// The position after the paths that were tried.
    pub future: Position<C>,
    /// The last path that was tried.
    pub path: Path<C>,
    waves: Waves<C>,
    dead_ends: Bitboard<C>,
}

impl<C: Capacity> PathTester<C> {
    pub const IDLE: Self = Self {
        future: Position::BLANK,
        path: Path::EMPTY,
        waves: Waves::IDLE,
        dead_ends: Bitboard::EMPTY,
    };

    pub fn prepare(&mut self, start: &Position<C>) {
        self.dead_ends = dead_ends(start.open());
    }

    /// The food that is not in a dead end. A snake that has eaten is too long to turn round in one.
    pub fn food_outside_dead_ends(&self, position: &Position<C>) -> Bitboard<C> {
        let mut food = position.food().clone();
        food -= &self.dead_ends;
        food
    }

    /// The `goals` that the head can reach around the body as it stands, the nearest first.
    pub fn nearest(
        &mut self,
        position: &Position<C>,
        goals: &Bitboard<C>,
    ) -> impl Iterator<Item = Cell> {
        self.waves.start(position.head(), position.vacant(), position.size());
        iter::from_fn(|| self.waves.next_goal(goals, &mut iter::empty()))
    }

    /// Discards the paths that were tried, and starts again from `position`.
    pub fn reset_to(&mut self, position: &Position<C>) {
        self.future.clone_from(position);
    }

    /// Plays a shortest path to the nearest of `goals`, if the game lasts long enough and the snake
    /// does not starve. The path avoids other food, so no new food can land on it, and the game will
    /// go exactly as it was tested.
    pub fn go_to(&mut self, goals: &Bitboard<C>) -> Option<Cell> {
        let Self { waves, future, .. } = self;
        waves.start(future.head(), future.vacant(), future.size());
        waves.avoid_except(future.food(), goals);
        self.go_to_next(goals)
    }

    /// As [`Self::go_to`], but it continues that call's search. Since then, only
    /// [`Self::try_outermost_paths`] may have been tried, and the position must have been reset.
    #[inline]
    pub fn go_to_next(&mut self, goals: &Bitboard<C>) -> Option<Cell> {
        let goal = self.waves.next_goal(goals, &mut iter::empty())?;
        self.waves.trace(goal, &mut self.path, hugging(&self.future));
        self.play_path().then_some(goal)
    }

    /// Plays the leftmost and then the rightmost shortest path to the last goal, and says whether
    /// the snake survives one. Call it when a [`Self::go_to`] from `position` has trapped the
    /// snake.
    pub fn try_outermost_paths(&mut self, position: &Position<C>) -> bool {
        [Turn::Clockwise, Turn::Anticlockwise].into_iter().any(|turn| {
            self.waves.trace(self.path.end(), &mut self.path, outermost(turn));
            self.reset_to(position);
            self.play_path() && self.survives()
        })
    }

    /// Reserves an escape route from `food` to the tail, plays the shortest path to the food that
    /// avoids that route, and says whether the snake survives.
    #[inline(never)]
    pub fn try_detour(&mut self, position: &Position<C>, food: Cell) -> bool {
        let Self { path, waves, .. } = self;
        let Some(tail) = find_tail(waves, position, food) else { return false };
        waves.trace(tail, path, hugging(position));
        let mut avoided: Bitboard<C> = path.cells().collect();
        avoided |= position.food();
        avoided.remove(food);
        waves.start(position.head(), position.vacant(), position.size());
        waves.avoid(&avoided);
        if waves.next_goal(position.food(), &mut iter::empty()).is_none() {
            return false;
        }
        waves.trace(food, path, hugging(position));
        self.reset_to(position);
        self.play_path() && self.survives()
    }

    fn play_path(&mut self) -> bool {
        u32::from(self.path.len()) <= self.future.moves_left().min(self.future.moves_to_starve())
            && self.future.follow(&self.path).is_ok()
    }

    /// Whether the snake [`survives`] the paths that were tried.
    pub fn survives(&self) -> bool {
        survives(&self.future)
    }

    /// Whether, after the paths that were tried, the tail opens a way out in time, with a move to
    /// spare for the food that is about to land.
    pub fn door_opens(&mut self) -> bool {
        find_door(&mut self.waves, &self.future, DoorTiming::WithMoveToSpare).is_some()
    }

    /// Whether the snake survives in the room that it has entered in `position`, with new food in its way.
    #[cfg(feature = "alloc")]
    pub fn has_room(&mut self, position: &Position<C>) -> bool {
        self.reset_to(position);
        self.has_room_after_paths()
    }

    fn has_room_after_paths(&mut self) -> bool {
        let spare_meals = rooms::spare_meals(&self.future);
        rooms::play_out(&mut self.future, &self.dead_ends, spare_meals)
    }

    /// Plans the nearest meal after which the snake has room to turn round, and says whether there is one.
    #[inline(never)]
    fn plan_meal_in_room(&mut self, position: &Position<C>, plan: &mut Path<C>) -> bool {
        let mut untried = self.food_outside_dead_ends(position);
        loop {
            self.reset_to(position);
            let Some(food) = self.go_to(&untried) else { return false };
            if self.has_room_after_paths() {
                plan.clone_from(&self.path);
                return true;
            }
            untried.remove(food);
        }
    }

    /// Plans the next step in a room, and says whether the snake is in one and can turn round in it.
    #[inline(never)]
    pub fn plan_turn_in_room(&mut self, position: &Position<C>, plan: &mut Path<C>) -> bool {
        self.reset_to(position);
        let is_in_room = !self.survives() && rooms::play_out(&mut self.future, &self.dead_ends, 0);
        plan.restart(position.head());
        if is_in_room && let Some(step) = rooms::step(position, &self.dead_ends) {
            plan.push_back(step);
        }
        is_in_room
    }

    /// Plans a meal in a room, or else the next step in the room that the snake is in.
    #[inline]
    pub fn plan_with_rooms(&mut self, position: &Position<C>, plan: &mut Path<C>) -> bool {
        self.plan_meal_in_room(position, plan) || self.plan_turn_in_room(position, plan)
    }

    /// Plans at least one step, for a snake that has no food to go for.
    #[inline(never)]
    pub fn plan_stall(&mut self, position: &Position<C>, plan: &mut Path<C>) {
        let head = position.head();
        let waves = &mut self.waves;
        if plan_last_meal(waves, position, plan) {
            return;
        }
        if let Some(tail) = find_tail(waves, position, head) {
            waves.trace(tail, plan, hugging(position));
            while plan.len() > TAIL_CHASE_STEPS {
                plan.pop_back();
            }
        } else if let Some(door) = find_door(waves, position, DoorTiming::JustInTime)
            .or_else(|| find_door(waves, position, DoorTiming::PastFood))
        {
            waves.trace(door, plan, hugging(position));
        } else {
            // A snake of length 1 can move back and forth for ever, as long as it eats nothing.
            let without_food = position.legal_moves().without(position.food().beside(head));
            let can_pace = position.length() == 1 && position.rules().tail_moves();
            plan.restart(head);
            plan.push_back(
                without_food
                    .first()
                    .filter(|_| can_pace)
                    .unwrap_or_else(|| max_area::step(position)),
            );
        }
    }
}

/// Plans the way to the nearest food, safe or not, if waiting any longer would starve the snake.
fn plan_last_meal<C: Capacity>(
    waves: &mut Waves<C>,
    position: &Position<C>,
    plan: &mut Path<C>,
) -> bool {
    let moves_to_starve = position.moves_to_starve();
    // Waiting takes time, and may lead as far away from the food.
    moves_to_starve < position.moves_left()
        && waves.shortest_path(
            position.head(),
            position.food(),
            position.vacant(),
            position.size(),
            plan,
        )
        && moves_to_starve <= u32::from(plan.len() + 2 * TAIL_CHASE_STEPS)
}

/// Whether the game is over or the head can reach the tail. The snake then lies on a cycle, and if
/// it may enter the tail's cell, it can follow that for ever whatever it eats.
#[inline(always)]
pub(crate) fn survives<C: Capacity>(position: &Position<C>) -> bool {
    let head = position.head();
    let tail = position.tail();
    linked(head, tail, position.vacant(), position.size())
        || position.enterable_tail().is_some() && head.manhattan(tail) == 1
        || position.moves_left() == 0
        || position.vacant().is_empty()
}

/// The cost of a path that ends with the head and tail in these cells, in hundredths of a step.
/// Each cell between them takes off `away`.
pub(crate) fn path_cost(steps: u16, head: Cell, tail: Cell, away: u32) -> i32 {
    100 * i32::from(steps) - away as i32 * i32::from(head.manhattan(tail))
}

/// For any food, a lower bound on the [`path_cost`] of eating it after `steps` steps or more.
#[inline]
pub(crate) fn least_path_cost<C: Capacity>(
    position: &Position<C>,
    steps: u16,
    away: u32,
) -> impl Fn(Cell) -> i32 {
    // For this many steps the tail keeps to the body, whatever the path. Each further step takes it
    // at most one cell further from the food.
    let known = steps.min(position.length());
    let tail =
        position.body().steps().take(usize::from(known) - 1).fold(position.tail(), Cell::step);
    move |food| {
        let steps = steps.max(position.head().manhattan(food));
        let least =
            100 * i32::from(steps) - away as i32 * i32::from(food.manhattan(tail) + steps - known);
        // Beyond that reward, a longer path can be cheaper.
        if away <= 100 { least } else { i32::MIN / 2 }
    }
}

/// For each coming move, the body cell that first becomes enterable on it, if nothing is eaten.
fn openings<C: Capacity>(position: &Position<C>) -> impl Iterator<Item = Option<Cell>> {
    let delay = usize::from(position.enterable_tail().is_none());
    let behind_head = position.body().cells().take(usize::from(position.length() - 1));
    iter::repeat_n(None, delay).chain(behind_head.map(Some))
}

/// Searches from `from` for the tail's cell, which can be entered only once the tail has left it.
fn find_tail<C: Capacity>(
    waves: &mut Waves<C>,
    position: &Position<C>,
    from: Cell,
) -> Option<Cell> {
    let tail = position.tail();
    waves.start(from, position.vacant(), position.size());
    waves.next_goal(
        &Bitboard::of(tail),
        &mut openings(position).take(2).map(|cell| cell.filter(|&cell| cell == tail)),
    )
}

/// How long before the head arrives the tail must have left a cell.
#[derive(Clone, Copy, PartialEq)]
enum DoorTiming {
    JustInTime,
    WithMoveToSpare,
    /// As `WithMoveToSpare`, but the path may cross food, since eating delays the tail by that
    /// move.
    PastFood,
}

/// The nearest cell of the body that will be free when the head gets there.
fn find_door<C: Capacity>(
    waves: &mut Waves<C>,
    position: &Position<C>,
    timing: DoorTiming,
) -> Option<Cell> {
    let mut body = position.open().clone();
    body -= position.vacant();
    waves.start(position.head(), position.vacant(), position.size());
    if timing != DoorTiming::PastFood {
        waves.avoid(position.food());
    }
    let spare = iter::repeat_n(None, usize::from(timing != DoorTiming::JustInTime));
    waves.next_goal(&body, &mut spare.chain(openings(position)))
}

//! `prison`: avoids areas with a single door, unless it can leave them again or the game is ending.

use core::{cmp::Reverse, mem};

use crate::{
    About, Arguments, Parameter, Player, Strategy,
    grid::{Bitboard, Capacity, Cell, Direction, Path, Position, RuleOption, Small},
    search::{self, Prisons},
    tactics::{
        max_area, next_step,
        path_tester::{AWAY, PathTester, TARGETS, least_path_cost, path_cost},
        rooms::{self, ROOMS},
    },
};

const FOODS: Parameter =
    Parameter::number("foods", 3, 1..=64, "The nearest safe foods to choose from");
const DETOURS: Parameter = Parameter::switch(
    "detours",
    true,
    "Take a longer way to food outside prisons, to keep a way out",
);
const DOORS: Parameter =
    Parameter::switch("doors", true, "Enter a prison if the tail will open it in time");
/// The maximum is 255 so that a raid fits into a [`Path`] at every capacity.
const FINALE: Parameter = Parameter::number(
    "finale",
    60,
    0..=255,
    "The last moves, in which it may raid a prison for good",
);

/// Goes for food after which it can get out again, enters a prison only if the tail will open it in
/// time, and spends its last moves in the richest one.
pub struct Prison;

impl Strategy for Prison {
    const ABOUT: About =
        About::new("prison", "Enters no area with one door that it cannot leave, until the end")
            .with_options(RuleOption::ALL)
            .with_parameters(&[FOODS, TARGETS, DETOURS, DOORS, FINALE, AWAY, ROOMS])
            .by_default();
    type Player<C: Capacity> = PrisonPlayer<C>;
}

/// The state of [`Prison`].
pub struct PrisonPlayer<C: Capacity> {
    tester: PathTester<C>,
    prisons: Prisons<C>,
    plan: Path<C>,
    away: u32,
    targets: u16,
    foods: u8,
    finale: u8,
    detours: bool,
    doors: bool,
    rooms: bool,
}

/// The outcome of a *raid*, a last run into a prison with no plan to leave it. Greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RaidResult {
    food: u16,
    steps: Reverse<u32>,
}

impl<C: Capacity> Player<C> for PrisonPlayer<C> {
    const IDLE: Self = Self {
        tester: PathTester::IDLE,
        prisons: Prisons::IDLE,
        plan: Path::EMPTY,
        away: 0,
        targets: 0,
        foods: 0,
        finale: 0,
        detours: false,
        doors: false,
        rooms: false,
    };

    fn prepare(&mut self, arguments: &Arguments, start: &Position<C>) {
        self.tester.prepare(start);
        self.away = arguments.get(&AWAY);
        self.targets = arguments.get(&TARGETS) as u16;
        self.foods = arguments.get(&FOODS) as u8;
        self.finale = arguments.get(&FINALE) as u8;
        self.detours = arguments.is_on(&DETOURS);
        self.doors = arguments.is_on(&DOORS);
        self.rooms = arguments.is_on(&ROOMS);
    }

    #[inline]
    fn choose(&mut self, position: &Position<C>) -> Direction {
        next_step(&mut self.plan, position).unwrap_or_else(|| self.replan(position))
    }
}

impl<C: Capacity> PrisonPlayer<C> {
    fn replan(&mut self, position: &Position<C>) -> Direction {
        if position.food_count() == 0 {
            return max_area::step(position);
        }
        let has_plan = self.plan_meal(position)
            || rooms::IS_BUILT_IN
                && self.rooms
                && self.tester.plan_with_rooms(position, &mut self.plan);
        if !has_plan {
            self.tester.plan_stall(position, &mut self.plan);
        }
        if position.moves_left() <= self.finale.into() {
            self.consider_raid(position);
        }
        next_step(&mut self.plan, position).unwrap_or_else(|| max_area::step(position))
    }

    /// Plans the cheapest of the nearest meals that the snake survives, and says whether there is
    /// one.
    #[inline(never)]
    fn plan_meal(&mut self, position: &Position<C>) -> bool {
        let mut untried = self.tester.food_outside_dead_ends(position);
        let mut safe_foods = 0;
        let mut best_cost = i32::MAX;
        let mut has_found_prisons = false;
        let mut is_search_intact = false;
        for _ in 0..self.targets {
            if safe_foods == self.foods || untried.is_empty() {
                break;
            }
            let Some(food) = self.go_to_nearest(position, &untried, is_search_intact) else {
                break;
            };
            if safe_foods > 0 && !self.may_cost_less(position, &untried, best_cost) {
                break;
            }
            untried.remove(food);
            let is_safe = self.tester.survives() || self.tester.try_outermost_paths(position);
            // Looking for another way out overwrites the search for food.
            is_search_intact = is_safe;
            if is_safe || self.has_other_way_out(position, food, &mut has_found_prisons) {
                safe_foods += 1;
                self.keep_if_cheaper(food, &mut best_cost);
            }
        }
        safe_foods > 0
    }

    /// Plays a shortest path to the nearest of `foods`, by going on with the last search if it can.
    #[inline(always)]
    fn go_to_nearest(
        &mut self,
        position: &Position<C>,
        foods: &Bitboard<C>,
        is_search_intact: bool,
    ) -> Option<Cell> {
        self.tester.reset_to(position);
        if is_search_intact { self.tester.go_to_next(foods) } else { self.tester.go_to(foods) }
    }

    /// Whether the snake can eat `food` although the shortest paths to it trap it: in a prison if
    /// the tail opens that in time, and elsewhere by a detour.
    #[inline(always)]
    fn has_other_way_out(
        &mut self,
        position: &Position<C>,
        food: Cell,
        has_found_prisons: &mut bool,
    ) -> bool {
        let mut is_in_prison = || {
            if !mem::replace(has_found_prisons, true) {
                self.prisons.find_for(position);
            }
            self.prisons.around(food).is_some()
        };
        // No single cell cuts off a food outside the prisons, so there is one way in and
        // another out. On a larger board, finding the prisons takes longest and comes last.
        if C::SIDE > Small::SIDE {
            self.doors && self.tester.door_opens() && is_in_prison()
                || self.detours && self.tester.try_detour(position, food) && !is_in_prison()
        } else if is_in_prison() {
            self.doors && self.tester.door_opens()
        } else {
            self.detours && self.tester.try_detour(position, food)
        }
    }

    /// Makes the path that was tried to `food` the plan, if it is the cheapest so far.
    #[inline(always)]
    fn keep_if_cheaper(&mut self, food: Cell, best_cost: &mut i32) {
        let cost = path_cost(self.tester.path.len(), food, self.tester.future.tail(), self.away);
        if cost < *best_cost {
            *best_cost = cost;
            self.plan.clone_from(&self.tester.path);
        }
    }

    /// Whether any of `foods` may cost less than `cost`. None is nearer than the last one tried.
    fn may_cost_less(&self, position: &Position<C>, foods: &Bitboard<C>, cost: i32) -> bool {
        // The chip has no flash to spare for this shortcut.
        C::SIDE <= Small::SIDE || {
            let least_cost = least_path_cost(position, self.tester.path.len(), self.away);
            foods.iter().any(|food| least_cost(food) < cost)
        }
    }

    /// Replaces the plan by a raid on the prison that yields most food, if finishing the plan first
    /// would leave the snake with less.
    #[inline(never)]
    fn consider_raid(&mut self, position: &Position<C>) {
        self.prisons.find_for(position);
        let mut richest = None;
        let prisons = &self.prisons;
        let prisons_with_food = position.food().iter().filter_map(|food| prisons.around(food));
        for prison in prisons_with_food.take(self.targets.into()) {
            self.tester.reset_to(position);
            let raid = eat_nearest_first(
                &mut self.tester,
                position,
                &raid_food(prisons, prison, position),
                |_| (),
            );
            if richest.is_none_or(|(most, _)| raid > most) {
                richest = Some((raid, prison));
            }
        }
        let Some((raid, prison)) = richest else { return };
        // While there is food elsewhere, the raid can wait as long as there is time to come back.
        let spare_moves = position.moves_left() - raid.steps.0;
        if spare_moves >= 2 * u32::from(self.plan.len())
            && !self.tester.food_outside_dead_ends(position).is_empty()
        {
            return;
        }
        let raid_food = raid_food(prisons, prison, position);
        let does_as_well_after_the_plan = [&raid_food, position.food()].into_iter().any(|food| {
            self.tester.reset_to(position);
            self.tester.future.follow(&self.plan).is_ok()
                && eat_nearest_first(&mut self.tester, position, food, |_| ()).food >= raid.food
        });
        if raid.food > 0 && !does_as_well_after_the_plan {
            self.plan.restart(position.head());
            self.tester.reset_to(position);
            eat_nearest_first(&mut self.tester, position, &raid_food, |step| {
                self.plan.push_back(step)
            });
        }
    }
}

/// The food in a prison and in the prisons on the way to it. Side branches are left out, since the
/// snake could not leave one again.
fn raid_food<C: Capacity>(
    prisons: &Prisons<C>,
    prison: search::Prison,
    position: &Position<C>,
) -> Bitboard<C> {
    let on_the_way = |own| prisons.enclosing(prison.entrance).any(|outer| outer == own);
    position.food().iter().filter(|&food| prisons.around(food).is_some_and(on_the_way)).collect()
}

/// Plays on in `tester`, eating `food` nearest first with no regard for survival. The result counts
/// food and steps from `start`.
fn eat_nearest_first<C: Capacity>(
    tester: &mut PathTester<C>,
    start: &Position<C>,
    food: &Bitboard<C>,
    mut on_step: impl FnMut(Direction),
) -> RaidResult {
    let mut food = food.clone();
    food &= tester.future.food();
    while let Some(eaten) = tester.go_to(&food) {
        food.remove(eaten);
        tester.path.steps().for_each(&mut on_step);
    }
    RaidResult {
        food: start.food_count() - tester.future.food_count(),
        steps: Reverse(tester.future.moves() - start.moves()),
    }
}

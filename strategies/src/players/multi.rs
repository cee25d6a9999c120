//! `multi`: plans a route through several foods. A *leg* is the path from one stop to the next.

use core::{hint::select_unpredictable, mem};

use crate::{
    About, Arguments, Parameter, Player, Strategy,
    grid::{Bitboard, Capacity, Cell, Direction, Path, Position, RuleOption, Small},
    search::DistanceMatrix,
    tactics::{
        max_area, next_step,
        path_tester::{AWAY, PathTester, TARGETS, least_path_cost, path_cost},
        rooms::{self, ROOMS},
    },
};

const MAX_FOODS: usize = DistanceMatrix::<Small>::MAX_SOURCES - 1;
const MAX_DEPTH: usize = 6;

const FOODS: Parameter =
    Parameter::number("foods", 5, 1..=MAX_FOODS as u32, "The nearest foods that send out waves");
const DEPTH: Parameter =
    Parameter::number("depth", 4, 1..=MAX_DEPTH as u32, "The foods on a route");
const ROUTES: Parameter =
    Parameter::number("routes", 3, 1..=MAX_FOODS as u32, "The best routes that are really played");

/// The steps charged for a leg that cannot be played or survived. It also caps the charge for any
/// leg after the first.
const FAILED_LEG_STEPS: u16 = 40;

/// Measures the paths between the head and the foods near it, orders those foods into routes, plays
/// the best routes out, and takes the first leg of the cheapest one that it survives.
pub struct Multi;

impl Strategy for Multi {
    const ABOUT: About = About::new("multi", "A route through several foods that it can survive")
        .with_options(RuleOption::ALL)
        .with_parameters(&[FOODS, DEPTH, ROUTES, TARGETS, AWAY, ROOMS])
        .by_default();
    type Player<C: Capacity> = MultiPlayer<C>;
}

/// The state of [`Multi`].
pub struct MultiPlayer<C: Capacity> {
    tester: PathTester<C>,
    matrix: DistanceMatrix<C>,
    plan: Path<C>,
    /// The head, and then the foods under consideration.
    stops: [Cell; MAX_FOODS + 1],
    stop_count: u8,
    foods: u8,
    depth: u8,
    routes: u8,
    targets: u16,
    away: u32,
    rooms: bool,
}

/// An index into the stops.
type Stop = u8;
const HEAD: Stop = 0;

/// The estimate that keeps a stop from being picked as a route's first: it is the head, is unused,
/// or has been tried.
const EXCLUDED: i32 = i32::MAX;

/// The steps of each leg after the first.
type LaterLegs = [u16; MAX_DEPTH - 1];

/// A set of stops, one bit each.
type StopSet = u32;

/// A list of foods' stops, packed into a word with the first in the lowest bits.
#[derive(Clone, Copy, Default)]
struct Route(u32);

impl Route {
    const BITS_PER_STOP: u32 = MAX_FOODS.ilog2() + 1;

    #[inline]
    fn prepend(self, stop: Stop) -> Self {
        Self(self.0 << Self::BITS_PER_STOP | u32::from(stop))
    }
}

impl Iterator for Route {
    type Item = Stop;

    #[inline]
    fn next(&mut self) -> Option<Stop> {
        let stop = (self.0 % (1 << Self::BITS_PER_STOP)) as Stop;
        self.0 >>= Self::BITS_PER_STOP;
        (stop != HEAD).then_some(stop)
    }
}

/// A stop in the depth-first search for a route. The search keeps its own stack of these, since
/// recursion would keep the chip's stack from being bounded.
#[derive(Clone, Copy, Default)]
struct Node {
    stop: usize,
    /// The next stops that have yet to be tried.
    untried: StopSet,
    /// The cheapest route from here so far, and its cost.
    route: Route,
    cost: i32,
}

impl Node {
    #[inline]
    fn new(stop: usize, untried: StopSet, legs: usize) -> Self {
        Self { stop, untried, route: Route::default(), cost: failed_legs_cost(legs) }
    }

    /// Keeps the route that goes on to `next` at this cost, if that is the cheapest so far.
    #[inline]
    fn offer(&mut self, next: usize, rest: Route, cost: i32) {
        self.route = select_unpredictable(cost < self.cost, rest.prepend(next as Stop), self.route);
        self.cost = cost.min(self.cost);
    }
}

impl<C: Capacity> Player<C> for MultiPlayer<C> {
    const IDLE: Self = Self {
        tester: PathTester::IDLE,
        matrix: DistanceMatrix::IDLE,
        plan: Path::EMPTY,
        stops: [Cell::new(0, 0); _],
        stop_count: 0,
        foods: 0,
        depth: 0,
        routes: 0,
        targets: 0,
        away: 0,
        rooms: false,
    };

    fn prepare(&mut self, arguments: &Arguments, start: &Position<C>) {
        self.tester.prepare(start);
        self.foods = arguments.get(&FOODS) as u8;
        self.depth = arguments.get(&DEPTH) as u8;
        self.routes = arguments.get(&ROUTES) as u8;
        self.targets = arguments.get(&TARGETS) as u16;
        self.away = arguments.get(&AWAY);
        self.rooms = arguments.is_on(&ROOMS);
    }

    #[inline]
    fn choose(&mut self, position: &Position<C>) -> Direction {
        next_step(&mut self.plan, position).unwrap_or_else(|| self.replan(position))
    }
}

impl<C: Capacity> MultiPlayer<C> {
    fn replan(&mut self, position: &Position<C>) -> Direction {
        if position.food_count() == 0 {
            return max_area::step(position);
        }
        let has_plan = self.plan_route(position)
            || rooms::IS_BUILT_IN
                && self.rooms
                && self.tester.plan_with_rooms(position, &mut self.plan);
        if !has_plan {
            self.tester.plan_stall(position, &mut self.plan);
        }
        next_step(&mut self.plan, position).unwrap_or_else(|| max_area::step(position))
    }

    /// Plans a route among the nearest foods, or if it would survive none, among the next nearest.
    fn plan_route(&mut self, position: &Position<C>) -> bool {
        let mut untried = self.tester.food_outside_dead_ends(position);
        for _ in 0..self.targets.div_ceil(self.foods.into()) {
            if self.measure_stops(position, &untried) && self.plan_first_leg(position) {
                return true;
            } else if self.stop_count <= self.foods {
                break;
            }
            self.stops[1..self.stop_count.into()].iter().for_each(|&food| untried.remove(food));
        }
        false
    }

    /// Picks the stops from `food` and measures the paths between them, if it can reach any.
    fn measure_stops(&mut self, position: &Position<C>, food: &Bitboard<C>) -> bool {
        self.stops[usize::from(HEAD)] = position.head();
        self.stop_count = 1;
        for food in self.tester.nearest(position, food).take(self.foods.into()) {
            self.stops[usize::from(self.stop_count)] = food;
            self.stop_count += 1;
        }
        let stops = &self.stops[..self.stop_count.into()];
        let has_food = stops.len() > 1;
        if has_food {
            self.matrix.measure(stops, position.vacant(), position.size());
        }
        has_food
    }

    /// Plays the best route through each first food, the most promising first.
    #[inline(never)]
    fn plan_first_leg(&mut self, position: &Position<C>) -> bool {
        let mut estimates = [EXCLUDED; MAX_FOODS + 1];
        let mut routes = [Route::default(); MAX_FOODS + 1];
        for first in 1..self.stop_count {
            let steps = self.matrix.distance(HEAD.into(), first.into()).unwrap_or(u16::MAX);
            let Node { route, cost: rest, .. } = self.cheapest_after(first);
            routes[usize::from(first)] = route;
            let first_leg =
                path_cost(steps, self.stops[usize::from(first)], position.tail(), self.away);
            estimates[usize::from(first)] = first_leg + rest;
        }
        let mut played = 0;
        let mut best_cost = i32::MAX / 2;
        // `clone_from` copies only the steps in use, where a clone or a move copies the whole ring.
        let mut first_leg = Path::EMPTY;
        while played < self.routes
            && let Some((estimate, first)) = estimates.iter().copied().zip(0..).min()
            && estimate != EXCLUDED
            && (played == 0 || self.may_cost_less(position, &estimates, &routes, best_cost))
        {
            estimates[usize::from(first)] = EXCLUDED;
            if !self.play_first(position, first) {
                continue;
            }
            first_leg.clone_from(&self.tester.path);
            let after = &self.tester.future;
            let cost = path_cost(first_leg.len(), after.head(), after.tail(), self.away);
            let total = cost + self.play_after(routes[usize::from(first)], best_cost - cost);
            if total < best_cost {
                best_cost = total;
                self.plan.clone_from(&first_leg);
            }
            played += 1;
        }
        played > 0
    }

    /// The cheapest route on from the `first` food, by the measured distances. Each leg counts half
    /// as much as the one before, since new food will often change the route.
    #[inline(never)]
    fn cheapest_after(&self, first: Stop) -> Node {
        let legs = usize::from(self.depth - 1);
        let steps = |from, to| self.matrix.distance(from, to).unwrap_or(FAILED_LEG_STEPS);
        let mut unvisited: StopSet = (1 << self.stop_count) - 1 - (1 << HEAD | 1 << first);
        let mut stack = [Node::default(); MAX_DEPTH - 2];
        let mut depth = 0;
        let mut node = Node::new(first.into(), if legs == 0 { 0 } else { unvisited }, legs);
        loop {
            if node.untried != 0 {
                let next = node.untried.trailing_zeros() as usize;
                node.untried &= node.untried - 1;
                let cost = later_cost(steps(node.stop, next), 0);
                if depth + 1 == legs {
                    node.offer(next, Route::default(), cost);
                } else if cost < node.cost {
                    stack[depth] = node;
                    depth += 1;
                    unvisited ^= 1 << next;
                    node = Node::new(next, unvisited, legs - depth);
                }
            } else if depth > 0 {
                depth -= 1;
                let child = mem::replace(&mut node, stack[depth]);
                unvisited ^= 1 << child.stop;
                let cost = later_cost(steps(node.stop, child.stop), child.cost);
                node.offer(child.stop, child.route, cost);
            } else {
                return node;
            }
        }
    }

    /// Plays the first leg in a way that the snake survives, if there is one.
    fn play_first(&mut self, position: &Position<C>, stop: Stop) -> bool {
        self.tester.reset_to(position);
        self.go_to(stop)
            && (self.tester.survives()
                || self.tester.try_outermost_paths(position)
                || self.tester.try_detour(position, self.stops[usize::from(stop)]))
    }

    /// Whether, by a lower bound, any route that is not [`EXCLUDED`] may cost less than `cost`.
    fn may_cost_less(
        &self,
        position: &Position<C>,
        estimates: &[i32],
        routes: &[Route],
        cost: i32,
    ) -> bool {
        let least_cost = |first: usize| {
            let steps = self.matrix.distance(HEAD.into(), first).unwrap_or(1);
            least_path_cost(position, steps, self.away)(self.stops[first])
                + self.later_legs_cost(&self.least_steps(self.stops[first], routes[first]))
        };
        // The chip has no flash to spare for this shortcut.
        C::SIDE <= Small::SIDE
            || (1..self.stop_count.into())
                .any(|first| estimates[first] != EXCLUDED && least_cost(first) < cost)
    }

    /// The Manhattan distance of each leg of `route`.
    fn least_steps(&self, mut from: Cell, route: Route) -> LaterLegs {
        let mut steps = [FAILED_LEG_STEPS; _];
        for (steps, stop) in steps.iter_mut().zip(route) {
            let food = self.stops[usize::from(stop)];
            *steps = mem::replace(&mut from, food).manhattan(food);
        }
        steps
    }

    fn later_legs_cost(&self, steps: &LaterLegs) -> i32 {
        steps[..usize::from(self.depth - 1)].iter().rfold(0, |rest, &steps| later_cost(steps, rest))
    }

    /// Plays `route` and returns its actual cost. It gives up, with a cost of at least `limit`, once
    /// it cannot stay below that.
    fn play_after(&mut self, route: Route, limit: i32) -> i32 {
        let mut steps = self.least_steps(self.tester.future.head(), route);
        for (leg, stop) in route.enumerate() {
            if self.later_legs_cost(&steps) >= limit {
                break;
            } else if !(self.go_to(stop) && self.tester.survives()) {
                steps[leg..].fill(FAILED_LEG_STEPS);
                break;
            }
            steps[leg] = self.tester.path.len();
        }
        self.later_legs_cost(&steps)
    }

    fn go_to(&mut self, stop: Stop) -> bool {
        self.tester.go_to(&Bitboard::of(self.stops[usize::from(stop)])).is_some()
    }
}

/// The cost of a later leg and the `rest` after it, discounted by half.
#[inline]
fn later_cost(steps: u16, rest: i32) -> i32 {
    // This is a shift because the chip would call a slow routine for a signed division by two.
    (100 * i32::from(steps.min(FAILED_LEG_STEPS)) + rest) >> 1
}

/// The cost of a route whose remaining `legs` all fail.
#[inline]
fn failed_legs_cost(legs: usize) -> i32 {
    let leg = 100 * i32::from(FAILED_LEG_STEPS);
    leg - (leg >> legs)
}

//! `planner`: plans the whole game before the first move, and keeps improving the part that lies
//! ahead.
//!
//! This file sets the budget of work and restarts the search. `local_search.rs` lengthens the path.

mod local_search;

use crate::{
    About, Arguments, Parameter, Player, Strategy,
    grid::{Bitboard, Capacity, Cell, Direction, Path, Position, RuleOption, Rules},
    search::{Xorshift, reachable, roomiest_steps},
};
use local_search::LocalSearch;

const FIRST: Parameter = Parameter::number(
    "first",
    6400,
    0..=1_000_000,
    "Thousands of steps of work before the first move, for each 256 cells",
)
.untuned();
const LATER: Parameter =
    Parameter::number("later", 88, 0..=1_000_000, "Thousands of steps of work for each other move")
        .untuned();
const RESTARTS: Parameter =
    Parameter::switch("restarts", true, "Start again when the route has stopped growing");
const SALT: Parameter =
    Parameter::number("salt", 0, 0..=65_535, "Picks another sequence of random choices").untuned();

/// Follows the longest path that it has found.
pub struct Planner;

impl Strategy for Planner {
    const ABOUT: About =
        About::new("planner", "Plans the longest path it can find, and improves it on every move")
            .with_options(&[RuleOption::Hunger])
            .with_parameters(&[FIRST, LATER, RESTARTS, SALT])
            .only_rules(&[Rules::Trail]);
    type Player<C: Capacity> = PlannerPlayer<C>;
}

/// The state of [`Planner`] during a game: the best path so far, and the search for a longer one.
pub struct PlannerPlayer<C: Capacity> {
    plan: Path<C>,
    search: LocalSearch<C>,
    /// The head, and the cells that it can reach.
    region: Bitboard<C>,
    /// The budget of work for the next move, and for each move after that.
    work: [u32; 2],
    restarts: bool,
}

impl<C: Capacity> Player<C> for PlannerPlayer<C> {
    const IDLE: Self = Self {
        plan: Path::EMPTY,
        search: LocalSearch::IDLE,
        region: Bitboard::EMPTY,
        work: [0; 2],
        restarts: false,
    };

    fn prepare(&mut self, arguments: &Arguments, start: &Position<C>) {
        let board_units = u32::from(start.size().area().div_ceil(256));
        let first = (arguments.get(&FIRST) * 1000).saturating_mul(board_units);
        self.work = [first, arguments.get(&LATER) * 1000];
        self.restarts = arguments.is_on(&RESTARTS);
        *self.search.random() = Xorshift::new(arguments.get(&SALT) as u16);
    }

    fn choose(&mut self, position: &Position<C>) -> Direction {
        let mut work = self.work[0].try_into().unwrap_or(i32::MAX);
        self.work[0] = self.work[1];
        if self.plan.is_empty() || self.plan.start() != position.head() {
            self.load_valid_remainder(position);
            self.plan_as_area(position);
            work -= AREA_WORK * i32::from(self.plan.len());
            if self.search.steps() > self.plan.len() {
                self.search.trace(&mut self.plan);
            }
        }
        self.improve(position, work);
        self.plan.pop_front().unwrap_or(Direction::Right)
    }
}

/// The work of planning one move as `area` does, in the units of [`LocalSearch::attempt`].
const AREA_WORK: i32 = 200;
/// The work of copying one step between the plan and the search.
const COPY_WORK: i32 = 16;
/// The work for one move is capped at the cube of this margin plus the longest possible path.
const WORK_CAP_MARGIN: i32 = 32;
/// The search restarts after this many failed attempts in a row, plus half the longest possible path.
const MIN_FAILURES: u16 = 16;
/// A restart keeps a random prefix of the plan, shorter than the plan's length divided by this.
const RESTART_DIVISOR: u16 = 3;

impl<C: Capacity> PlannerPlayer<C> {
    /// Loads into the search the part of the plan that can still be played from the head. The game
    /// leaves the plan when an answer is late, since the UIAPduino Snake page then moves by itself.
    #[inline(never)]
    fn load_valid_remainder(&mut self, position: &Position<C>) {
        while self.plan.start() != position.head() && self.plan.pop_front().is_some() {}
        if self.plan.is_empty() {
            self.plan.restart(position.head());
        }
        let ahead = self.plan.cells().skip(1);
        let clear = ahead.take_while(|&cell| position.vacant().contains(cell)).count();
        self.search.begin(&self.plan, clear as u16);
    }

    /// Plans the game that `area` would play. The search only lengthens a plan, so `planner` never
    /// does worse than `area`.
    #[inline(always)]
    fn plan_as_area(&mut self, position: &Position<C>) {
        self.plan.restart(position.head());
        self.region.clone_from(position.vacant());
        while let Some(step) =
            roomiest_steps(self.plan.end(), &self.region, position.size()).first()
        {
            self.plan.push_back(step);
            self.region.remove(self.plan.end());
        }
    }

    fn improve(&mut self, position: &Position<C>, work: i32) {
        let bound = self.find_reachable_region(position);
        // A small region needs little search, so its budget is capped.
        let mut work = work.min((i32::from(bound) + WORK_CAP_MARGIN).saturating_pow(3));
        let max_failures = if self.restarts { MIN_FAILURES + bound / 2 } else { u16::MAX };
        let mut kept = self.plan.len();
        while work > 0 && self.plan.len() < bound {
            work -= COPY_WORK * i32::from(self.plan.len());
            self.search.begin(&self.plan, kept);
            let mut failures = 0;
            while work > 0 && failures < max_failures && self.search.steps() < bound {
                let steps = self.search.steps();
                self.search.attempt(&self.region, &mut work);
                failures = if self.search.steps() > steps { 0 } else { failures + 1 };
            }
            if self.search.steps() >= self.plan.len() {
                self.search.trace(&mut self.plan);
            }
            kept = self.search.random().below(self.plan.len() / RESTART_DIVISOR);
        }
    }

    /// Finds the region that the head can reach, and returns an upper bound on the moves in it.
    #[inline(never)]
    fn find_reachable_region(&mut self, position: &Position<C>) -> u16 {
        let head = position.head();
        self.region = reachable(head, position.vacant(), position.size());
        self.region.insert(head);
        parity_bound(head, &self.region)
    }
}

/// An upper bound on the length of a path from `head`: a path alternates between the colours of a
/// checkerboard, so the scarcer colour limits it.
#[inline(never)]
fn parity_bound<C: Capacity>(head: Cell, region: &Bitboard<C>) -> u16 {
    let colour = |cell: Cell| (cell.x() ^ cell.y()) & 1;
    let same_colour = region.iter().filter(|&cell| colour(cell) == colour(head)).count() as u16;
    (2 * (region.len() - same_colour)).min(2 * same_colour - 1)
}

//! `cycle`: fills the board, choosing each path to food by its length and by the shape that it
//! leaves.
//!
//! `streets.rs` defines the moves that keep the snake on a Hamiltonian cycle, and the terms
//! *orderly* and *pocket*. For each food, this file tries random variations of the best path so
//! far. `path_search.rs` completes each try, and `next_food_distance.rs` scores it. `join.rs` takes
//! up a snake that starts with a body, and `endgame.rs` finishes a board with two odd sides.

mod endgame;
mod join;
mod layout;
mod next_food_distance;
mod path_search;
mod streets;

use alloc::vec::Vec;

use crate::{
    About, Arguments, Boards, Parameter, Player, Strategy,
    grid::{Capacity, Cell, Direction, Position, RuleOption, Rules},
    players::prison::{Prison, PrisonPlayer},
    search::Xorshift,
};
use layout::{CellIndex, Layout, SquareKind, Street};
use next_food_distance::NextFoodDistance;
use path_search::PathSearch;
use streets::{Streets, Time};

const TRIES: Parameter =
    Parameter::number("tries", 14, 2..=10_000, "Ways to try to each food").untuned();
const SHAPE: Parameter = Parameter::number(
    "shape",
    150,
    0..=1000,
    "What a move to the next food costs, in hundredths of a move to this one",
);
const HORIZON: Parameter =
    Parameter::number("horizon", 100, 1..=10_000, "The most moves counted to the next food");
const POCKETS: Parameter = Parameter::number(
    "pockets",
    120,
    0..=10_000,
    "The most moves after a meal for which free cells may stay shut off",
);

/// An escape from pockets must still work if this many foods turn up along it. One more would take
/// 21 draws from the free cells to fall on it in order, a chance below 10⁻¹⁴.
const SPARE_MEALS: Time = 20;
/// A try follows the body or the wall for fewer than this many steps.
const MAX_SIDE_STEPS: u16 = 56;
/// That stretch may be as long again for every this many cells of the snake.
const LENGTH_PER_SIDE_STEPS: u16 = 300;
/// A try may be this many moves longer than the best path so far.
const MAX_DETOUR: Time = 40;
/// A try keeps a prefix of the best path this many times in ten, and otherwise starts at the head.
const KEEP_PREFIX_TENTHS: u16 = 7;
/// A try guesses when it will eat, to know which pockets it may leave. The earliest guess is this
/// many moves before the best path eats.
const ARRIVAL_LEAD: Time = 9;
/// The number of such guesses to draw from, four moves apart.
const ARRIVAL_CHOICES: u16 = 4;
/// Pockets may outlast a meal by one move for this many free cells, so less as the board fills.
const FREE_CELLS_PER_POCKET_MOVE: Time = 3;
/// A snake that finds no way onto the streets waits a move longer for every this many so far.
const JOIN_BACKOFF: u32 = 64;

/// Keeps to one-way streets, on which the snake can always return to a Hamiltonian cycle.
pub struct Cycle;

impl Strategy for Cycle {
    const ABOUT: About = About::new("cycle", "Fills the board in few moves, on one-way streets")
        .with_options(RuleOption::ALL)
        .with_parameters(&[TRIES, SHAPE, HORIZON, POCKETS])
        .only_rules(&[Rules::Classic])
        .only_boards(Boards::Empty)
        .host_only();
    type Player<C: Capacity> = CyclePlayer;
}

/// The state of [`Cycle`] during a game: the snake on its streets, and its plans.
pub struct CyclePlayer {
    phase: Phase,
    streets: Streets,
    path_search: PathSearch,
    next_food: NextFoodDistance,
    random: Xorshift,
    /// The path to the food, in reverse order.
    plan: Vec<Street>,
    /// Moves from the food after which no pocket is left, in reverse order.
    escape: Vec<Street>,
    /// A hash of each path that has been evaluated for this food, to skip duplicates.
    seen: Vec<u64>,
    tries: u32,
    shape: i64,
    pockets: Time,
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

/// What the tries for one food have in common.
struct MealSearch {
    food: Cell,
    length: Time,
    start: Time,
    /// [`Streets::pocket_time`] at the start of the search.
    pocket_time: Time,
    /// For how many moves after the meal a new pocket may stay shut.
    pocket_moves: Time,
    /// The cost of the best path so far, in moves, times 100 and times the number of free cells.
    cost: i64,
}

impl<C: Capacity> Player<C> for CyclePlayer {
    const IDLE: Self = Self {
        phase: Phase::Joining { next_attempt: 0 },
        streets: Streets::EMPTY,
        path_search: PathSearch::EMPTY,
        next_food: NextFoodDistance::EMPTY,
        random: Xorshift::new(0),
        plan: Vec::new(),
        escape: Vec::new(),
        seen: Vec::new(),
        tries: 0,
        shape: 0,
        pockets: 0,
    };

    fn prepare(&mut self, arguments: &Arguments, start: &Position<C>) {
        self.streets = Streets::new(Layout::all(start.size())[0], [start.head()].into_iter());
        self.path_search = PathSearch::new(&self.streets);
        self.next_food = NextFoodDistance::new(&self.streets, arguments.get(&HORIZON) as u16);
        self.tries = arguments.get(&TRIES);
        self.shape = arguments.get(&SHAPE).into();
        // Several foods could lie on an escape from the start.
        self.pockets = if start.food_count() > 1 { 0 } else { arguments.get(&POCKETS) as Time };
        self.plan.reserve(4 * self.streets.len());
        self.escape.reserve(4 * self.streets.len());
        self.seen.reserve(self.tries as usize + 2);
        self.join(start);
    }

    #[inline]
    fn choose(&mut self, position: &Position<C>) -> Direction {
        if self.plan.is_empty() {
            self.replan(position);
        }
        match (self.plan.pop().or_else(|| self.escape.pop()), &mut self.phase) {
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
        if !matches!(self.phase, Phase::OnStreets) || !self.plan.is_empty() {
            return;
        }
        let last_moves = match usize::from(position.length()) >= self.streets.len() {
            true => Some(Vec::new()),
            false => self.plan_endgame(position),
        };
        if let Some(moves) = last_moves {
            self.escape.clear();
            self.phase = Phase::Endgame(moves);
        // Food on the twin of the head's cell can be planned for only once the head has moved on.
        } else if !self.streets.has_food(position.food(), self.streets.head()) {
            let nearest = position.food().iter().min_by_key(|food| food.manhattan(position.head()));
            let food = self.streets.known_as(nearest.unwrap_or_default());
            let is_goal = |streets: &Streets, index| streets.has_food(position.food(), index);
            self.plan_meal(food, position.length().into(), &is_goal);
        }
    }

    fn join<C: Capacity>(&mut self, position: &Position<C>) {
        let moves = position.moves();
        self.phase = match join::find(position) {
            Some(way) => {
                self.streets = way.streets;
                self.plan.extend(way.moves);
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
        let exits = SquareKind::BOTH.map(|kind| streets.exit(streets.head(), kind));
        exits.into_iter().find(|&street| {
            streets.visited(street.to).max(streets.pocket_time_of(street)) <= streets.now() - length
        })
    }

    /// Plans a path to food. That can fail only while there are pockets, and the snake then follows
    /// the escape of its previous plan.
    fn plan_meal(
        &mut self,
        food: Cell,
        length: Time,
        is_goal: &impl Fn(&Streets, CellIndex) -> bool,
    ) {
        let pocket_moves =
            self.pockets.min((self.streets.len() as Time - length) / FREE_CELLS_PER_POCKET_MOVE);
        let start = self.streets.now();
        let pocket_time = self.streets.pocket_time();
        let search =
            &mut MealSearch { food, length, start, pocket_time, pocket_moves, cost: i64::MAX };
        self.seen.clear();
        for kind in SquareKind::BOTH {
            self.finish_and_evaluate(search, start, is_goal, |_| kind);
        }
        if self.plan.is_empty() {
            // As a fallback, a walk of orderly moves that never relies on the tail moving passes
            // every free cell.
            let is_safe = |streets: &Streets, street: Street| {
                streets.visited(street.to) <= start - length
                    && streets.pocket_time_of(street) <= pocket_time.max(start - length)
            };
            for kind in SquareKind::BOTH {
                if follow_side(&mut self.streets, kind, is_safe, |it| is_goal(it, it.head())) {
                    self.evaluate(search);
                }
                self.streets.undo_to(0);
            }
        }
        for _ in 2..self.tries {
            self.try_variation(search, is_goal);
        }
    }

    /// Tries a prefix of the plan, then a stretch along the body or the wall, then a shortest path.
    fn try_variation(
        &mut self,
        search: &mut MealSearch,
        is_goal: &impl Fn(&Streets, CellIndex) -> bool,
    ) {
        let random = &mut self.random;
        let planned = self.plan.len();
        // On one-way streets, the lengths of all paths between two cells differ by multiples of
        // four.
        let arrival =
            search.start + planned as Time + 4 * Time::from(random.below(ARRIVAL_CHOICES))
                - ARRIVAL_LEAD;
        let kept =
            if random.below(10) < KEEP_PREFIX_TENTHS { random.below(planned as u16) } else { 0 };
        self.plan.iter().rev().take(kept.into()).for_each(|&street| self.streets.try_move(street));

        let longest =
            random.below(MAX_SIDE_STEPS) * (1 + search.length as u16 / LENGTH_PER_SIDE_STEPS);
        let until = self.streets.now() + Time::from(random.below(longest + 1));
        follow_side(
            &mut self.streets,
            SquareKind::BOTH[usize::from(random.below(2))],
            |streets, street| search.allows(streets, street, streets.now(), arrival),
            |streets| streets.now() == until || is_goal(streets, streets.head()),
        );
        // Bit n breaks ties in the cells whose index is n modulo 32.
        let ties =
            [0, u32::MAX, random.next_u32(), random.next_u32()][usize::from(random.below(4))];
        self.finish_and_evaluate(search, arrival, is_goal, |index| {
            SquareKind::BOTH[(ties >> (index % 32) & 1) as usize]
        });
    }

    /// Completes the tried moves by a shortest path to food, evaluates the whole, and undoes it.
    fn finish_and_evaluate(
        &mut self,
        search: &mut MealSearch,
        arrival: Time,
        is_goal: &impl Fn(&Streets, CellIndex) -> bool,
        prefer: impl Fn(CellIndex) -> SquareKind,
    ) {
        let latest = match self.plan.len() {
            0 => Time::MAX,
            planned => search.start + planned as Time + MAX_DETOUR,
        };
        let may_take = |streets: &Streets, street: Street, time: Time| {
            streets.visited(street.to) <= time - search.length && {
                let earliest = time + Time::from(streets.cell(street.to).manhattan(search.food));
                earliest <= latest && search.allows(streets, street, time, arrival.max(earliest))
            }
        };
        if self.path_search.try_shortest(&mut self.streets, is_goal, may_take, prefer) {
            self.evaluate(search);
        }
        self.streets.undo_to(0);
    }

    /// Makes the tried moves the plan, if they are cheaper than it and have an escape.
    fn evaluate(&mut self, search: &mut MealSearch) {
        let streets = &self.streets;
        let length = search.length + 1;
        let hash = (streets.tried()).fold(0_u64, |hash, street| {
            hash.wrapping_mul(1_000_003).wrapping_add(street.to.into())
        });
        let max_pocket_time = search.pocket_time.max(streets.now() - length + search.pocket_moves);
        if streets.pocket_time() > max_pocket_time || self.seen.contains(&hash) {
            return;
        }
        self.seen.push(hash);

        let moves = streets.tried().len();
        let free = streets.len() as i64 - i64::from(length);
        let cost = 100 * moves as i64 * free.max(1);
        let bound = (search.cost - cost - 1).div_euclid(self.shape.max(1));
        let Some(distance) = (match self.shape {
            0 => (bound >= 0).then_some(0),
            _ => self.next_food.total_distance(streets, length, search.pocket_moves, bound),
        }) else {
            return;
        };
        if self.try_escape(length) {
            search.cost = cost + self.shape * distance;
            self.plan.clear();
            self.plan.extend(self.streets.tried().take(moves).rev());
            self.escape.clear();
            self.escape.extend(self.streets.tried().skip(moves).rev());
        }
    }

    /// Tries further moves until no pocket is left, and says whether that works even if the snake
    /// grows by [`SPARE_MEALS`] on the way.
    fn try_escape(&mut self, length: Time) -> bool {
        let streets = &mut self.streets;
        let meal = streets.now();
        let moves = streets.tried().len();
        let pocket_time = streets.pocket_time();
        let vacated = |streets: &Streets| (streets.now() - SPARE_MEALS).max(meal) - length;
        let is_safe = |streets: &Streets, street: Street| {
            streets.visited(street.to) <= vacated(streets)
                && streets.pocket_time_of(street) <= pocket_time
        };
        SquareKind::BOTH.into_iter().any(|kind| {
            streets.undo_to(moves);
            follow_side(streets, kind, is_safe, |streets| vacated(streets) >= pocket_time)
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

impl MealSearch {
    /// Whether a move at `time` is legal, and any pocket that it makes opens soon enough after a
    /// meal at `arrival` or later.
    #[inline]
    fn allows(&self, streets: &Streets, street: Street, time: Time, arrival: Time) -> bool {
        let max_pocket_time =
            self.pocket_time.max(arrival.max(time) - self.length + self.pocket_moves);
        streets.visited(street.to) <= time - self.length
            && streets.pocket_time_of(street) <= max_pocket_time
    }
}

/// Follows the body or the wall on one side, by taking the exit that stays in a square of `kind`
/// wherever that is allowed. Returns whether it reached `is_done` before it got stuck.
fn follow_side(
    streets: &mut Streets,
    kind: SquareKind,
    may_take: impl Fn(&Streets, Street) -> bool,
    is_done: impl Fn(&Streets) -> bool,
) -> bool {
    while !is_done(streets) {
        let exits = kind.then_other().map(|kind| streets.exit(streets.head(), kind));
        let Some(street) = exits.into_iter().find(|&street| may_take(streets, street)) else {
            return false;
        };
        streets.try_move(street);
    }
    true
}

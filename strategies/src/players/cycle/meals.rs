//! The path to the next meal: the cheapest of many random tries, from which the snake can escape.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::{
    choices::Choices,
    exposure::exposure,
    food_distance::FoodDistance,
    layout::{CellIndex, SquareKind, Street},
    next_food_distance::NextFoodDistance,
    streets::{Streets, Time},
};
use crate::{
    Arguments, Parameter,
    grid::{Capacity, Position},
    search::Xorshift,
};

pub(super) const TRIES: Parameter =
    Parameter::number("tries", 32, 2..=10_000, "Ways to try to a food at the usual distance")
        .untuned();
pub(super) const SHAPE: Parameter = Parameter::number(
    "shape",
    150,
    0..=1000,
    "What a move to the next food costs, in hundredths of a move to this one",
);
pub(super) const HUG: Parameter = Parameter::number(
    "hug",
    100,
    0..=200,
    "Percent weight of a path's sides that face the body or the wall, not free cells",
);
pub(super) const HORIZON: Parameter =
    Parameter::number("horizon", 125, 1..=10_000, "The most moves counted to the next food");
pub(super) const POCKETS: Parameter = Parameter::number(
    "pockets",
    135,
    0..=10_000,
    "The most moves after a meal for which free cells may stay shut off",
);

/// An escape from pockets must still work if this many foods turn up along it. One more would take
/// 21 draws from the free cells to fall on it in order, a chance below 10⁻¹⁴.
const SPARE_MEALS: Time = 20;
/// Pockets may outlast a meal by one move for this many free cells, so less as the board fills.
const FREE_CELLS_PER_POCKET_MOVE: Time = 3;

/// A food gets `tries` tries if its path has the usual moves, and more or fewer with its moves plus the base.
const USUAL_MOVES: Time = 42;
const BASE_MOVES: Time = 30;
/// A longer path earns no further tries, and a later arrival is not guessed.
const MAX_MOVES: Time = 200;
/// The first guess of a path's moves is this many more than the distance on an empty board.
const FIRST_GUESS: Time = 16;
const TRIES_PER_GUESS: usize = 6;
/// The distances to the food count on the tail moving for this many moves more than the best path has.
const WAIT: Time = 28;
/// They are measured again when that number has changed by more than this.
const MAX_DRIFT: Time = 8;
/// They reach this many moves further.
const REACH: Time = 36;
/// A path is given up when it would be this many moves longer than the best one.
const MAX_DETOUR: Time = 74;
/// The next food is not looked at for a path whose own cost is this far above the best one's.
const MAX_EXCESS: i64 = 4000;

/// The plans of a snake on the streets, and the scratch space of their search.
pub(super) struct MealPlanner {
    /// The path to the food, in reverse order.
    pub path: Vec<Street>,
    /// Moves from the food after which no pocket is left, in reverse order.
    pub escape: Vec<Street>,
    foods: Vec<CellIndex>,
    to_food: FoodDistance,
    next_food: NextFoodDistance,
    random: Xorshift,
    /// A hash of each path that has been evaluated for this food, to skip duplicates.
    seen: Vec<u64>,
    tries: Time,
    shape: i64,
    hug: i64,
    pockets: Time,
}

/// What the tries for one food have in common.
#[derive(Clone, Copy)]
struct Search {
    length: Time,
    start: Time,
    /// [`Streets::pocket_time`] at the start of the search.
    pocket_time: Time,
    /// For how many moves after the meal a new pocket may stay shut.
    pocket_moves: Time,
    /// The cost of the best path so far, in moves, times 100 and times the number of free cells.
    cost: i64,
    /// Its cost without the next food, in moves times 100.
    own_cost: i64,
}

impl MealPlanner {
    pub const EMPTY: Self = Self {
        path: Vec::new(),
        escape: Vec::new(),
        foods: Vec::new(),
        to_food: FoodDistance::EMPTY,
        next_food: NextFoodDistance::EMPTY,
        random: Xorshift::new(0),
        seen: Vec::new(),
        tries: 0,
        shape: 0,
        hug: 0,
        pockets: 0,
    };

    /// [`Self::move_to`] must follow.
    pub fn new(streets: &Streets, arguments: &Arguments, foods: u16) -> Self {
        let tries = arguments.get(&TRIES);
        Self {
            path: Vec::with_capacity(4 * streets.len()),
            escape: Vec::with_capacity(4 * streets.len()),
            foods: Vec::with_capacity(foods.into()),
            next_food: NextFoodDistance::new(streets, arguments.get(&HORIZON) as u16),
            seen: Vec::with_capacity(4 * tries as usize + 2),
            tries: tries as Time,
            shape: arguments.get(&SHAPE).into(),
            hug: arguments.get(&HUG).into(),
            // Several foods could lie on an escape from the start.
            pockets: if foods > 1 { 0 } else { arguments.get(&POCKETS) as Time },
            ..Self::EMPTY
        }
    }

    /// Takes note of the streets that the snake has joined.
    pub fn move_to(&mut self, streets: &Streets) {
        self.to_food = FoodDistance::new(streets);
    }

    /// Plans a path to food. That can fail only while there are pockets, and the snake then follows
    /// the escape of its previous plan.
    pub fn plan<C: Capacity>(&mut self, streets: &mut Streets, position: &Position<C>) {
        self.foods.clear();
        self.foods.extend(position.food().iter().map(|food| streets.index(food)));
        let distances = position.food().iter().map(|food| food.manhattan(position.head()));
        // Food on the twin of the head's cell can be planned for only once the head has moved on.
        if let Some(nearest) = distances.min().filter(|_| !self.foods.contains(&streets.head())) {
            self.search(streets, position.length().into(), nearest.into());
        }
    }

    fn search(&mut self, streets: &mut Streets, length: Time, nearest: Time) {
        let free = streets.len() as Time - length;
        let search = &mut Search {
            length,
            start: streets.now(),
            pocket_time: streets.pocket_time(),
            pocket_moves: self.pockets.min(free / FREE_CELLS_PER_POCKET_MOVE),
            cost: i64::MAX,
            own_cost: i64::MAX,
        };
        self.seen.clear();
        // The later the snake arrives, the more of its body is out of the way.
        let latest = nearest + FIRST_GUESS + (free / 2).min(MAX_MOVES - FIRST_GUESS);
        let (mut guess, mut measured) = (nearest + FIRST_GUESS, 0);
        while self.path.is_empty() && guess <= latest {
            self.measure(streets, search, guess);
            let distance = self.to_food.of(streets.head());
            for _ in (0..TRIES_PER_GUESS).filter(|_| distance <= guess + REACH) {
                self.try_path(streets, search, guess.max(distance), true);
            }
            (guess, measured) = (guess + guess / 2 + 4, guess);
        }
        if self.path.is_empty() {
            self.try_orderly_walks(streets, search);
        }
        for number in 0.. {
            let moves = self.path.len() as Time;
            let tries = self.tries * (moves.min(MAX_MOVES) + BASE_MOVES);
            if moves == 0 || number * (USUAL_MOVES + BASE_MOVES) >= tries {
                break;
            }
            if (moves + WAIT - measured).abs() > MAX_DRIFT {
                measured = moves + WAIT;
                self.measure(streets, search, measured);
            }
            self.try_path(streets, search, moves, number == 0);
        }
    }

    /// Measures the distances to the food for a snake that gets there in this many moves.
    fn measure(&mut self, streets: &Streets, search: &Search, moves: Time) {
        let arrival = search.start + moves;
        let may_take =
            |street, time: Time| search.allows(streets, street, time.max(search.start), arrival);
        self.to_food.measure(&self.foods, arrival, (moves + REACH) as u16, may_take);
    }

    /// A walk of orderly moves that never relies on the tail moving passes every free cell.
    fn try_orderly_walks(&mut self, streets: &mut Streets, search: &mut Search) {
        let (vacated, pocket_time) = (search.start - search.length, search.pocket_time);
        let is_safe = |streets: &Streets, street: Street| {
            streets.visited(street.to) <= vacated
                && streets.pocket_time_of(street) <= pocket_time.max(vacated)
        };
        for kind in SquareKind::BOTH {
            if streets.follow_side(kind, is_safe, |it| self.to_food.of(it.head()) == 0) {
                self.evaluate(streets, search);
            }
            streets.undo_to(0);
        }
    }

    /// Tries the start of the best path, then a stretch along the body or the wall, and then the
    /// way to the food, all in about this many moves.
    fn try_path(
        &mut self,
        streets: &mut Streets,
        search: &mut Search,
        moves: Time,
        is_first: bool,
    ) {
        let Self { random, to_food, path, .. } = self;
        let choices = Choices::draw(random, moves, is_first);
        let kept = if choices.keeps_start { random.below(path.len() as u16) } else { 0 };
        path.iter().rev().take(kept.into()).for_each(|&street| streets.try_move(street));

        let (known, due) = (*search, search.start + moves);
        let allows = |streets: &Streets, street| {
            known.allows(streets, street, streets.now(), due - choices.lead)
        };
        let is_there = |streets: &Streets| to_food.of(streets.head()) == 0;
        let delay = |streets: &Streets| streets.now() + to_food.of(streets.head()) - due;
        let until = streets.now() + choices.side_moves;
        streets.follow_side(choices.side, allows, |streets| {
            (streets.now() == until) | (delay(streets) >= choices.side_delay) | is_there(streets)
        });

        let mut ties = choices.ties;
        while !is_there(streets) & (delay(streets) <= MAX_DETOUR) {
            ties = ties.rotate_left(1);
            let [one, other] = streets.exits(streets.head());
            let cost = |street: Street| {
                8 * to_food.of(street.to) + choices.free_side * known.free_sides(streets, street.to)
            };
            let takes_one = match (allows(streets, one), allows(streets, other)) {
                (true, true) => cost(one) < cost(other) + (ties & 1) as Time,
                (false, false) => break,
                (takes_one, _) => takes_one,
            };
            streets.try_move(select_unpredictable(takes_one, one, other));
        }
        if is_there(streets) {
            self.evaluate(streets, search);
        }
        streets.undo_to(0);
    }

    /// Makes the tried moves the plan, if they are cheaper than it and have an escape.
    fn evaluate(&mut self, streets: &mut Streets, search: &mut Search) {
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
        let own_cost = 100 * moves as i64 + self.hug * exposure(streets, length) / 100;
        if own_cost - MAX_EXCESS > search.own_cost {
            return;
        }
        let cost = own_cost * (streets.len() as i64 - i64::from(length)).max(1);
        let bound = (search.cost.saturating_sub(cost) - 1).div_euclid(self.shape.max(1));
        let Some(distance) = (match self.shape {
            0 => (bound >= 0).then_some(0),
            _ => self.next_food.total_distance(streets, length, search.pocket_moves, bound),
        }) else {
            return;
        };
        if try_escape(streets, length) {
            (search.cost, search.own_cost) = (cost + self.shape * distance, own_cost);
            self.path.clear();
            self.path.extend(streets.tried().take(moves).rev());
            self.escape.clear();
            self.escape.extend(streets.tried().skip(moves).rev());
        }
    }
}

impl Search {
    /// Whether a move at `time` is legal, and any pocket that it makes opens soon enough after a
    /// meal at `arrival` or later.
    #[inline(always)]
    fn allows(&self, streets: &Streets, street: Street, time: Time, arrival: Time) -> bool {
        let max_pocket_time =
            self.pocket_time.max(arrival.max(time) - self.length + self.pocket_moves);
        (streets.visited(street.to) <= time - self.length)
            & (streets.pocket_time_of(street) <= max_pocket_time)
    }

    #[inline(always)]
    fn free_sides(&self, streets: &Streets, cell: CellIndex) -> Time {
        let is_free = |next| Time::from(streets.visited(next) <= streets.now() - self.length);
        streets.neighbours(cell).into_iter().map(is_free).sum()
    }
}

/// Tries further moves until no pocket is left, and says whether that works even if the snake
/// grows by [`SPARE_MEALS`] on the way.
fn try_escape(streets: &mut Streets, length: Time) -> bool {
    let meal = streets.now();
    let moves = streets.tried().len();
    let pocket_time = streets.pocket_time();
    let vacated = |streets: &Streets| (streets.now() - SPARE_MEALS).max(meal) - length;
    let is_safe = |streets: &Streets, street: Street| {
        (streets.visited(street.to) <= vacated(streets))
            & (streets.pocket_time_of(street) <= pocket_time)
    };
    SquareKind::BOTH.into_iter().any(|kind| {
        streets.undo_to(moves);
        streets.follow_side(kind, is_safe, |streets| vacated(streets) >= pocket_time)
    })
}

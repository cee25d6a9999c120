//! Where a game's moves went: to food that had to be walked to, or to longer ways than were needed.

use std::{
    iter::{self, Sum},
    ops::{AddAssign, Sub},
};

use snakelab_strategies::{
    grid::{Bitboard, Capacity, Cell, Position, Step},
    search::moves_to,
};

use crate::{Playback, Record, playback::at_capacity};

/// A reason for moves. Distances count only walls, from where the snake last ate or began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The distance to the nearest food.
    Nearest,
    /// How much farther the food was that it took.
    Farther,
    /// The moves beyond that which its body made it take, at the least.
    Body,
    /// The other moves beyond it.
    Needless,
    /// The moves after the last meal.
    Waiting,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 5] =
        [Self::Nearest, Self::Farther, Self::Body, Self::Needless, Self::Waiting];

    /// Its name in output.
    pub const fn name(self) -> &'static str {
        ["nearest", "farther", "body", "needless", "waiting"][self as usize]
    }
}

/// Some moves, by their [`Part`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves([i64; Part::ALL.len()]);

impl Moves {
    /// Those of one part.
    pub fn of(&self, part: Part) -> i64 {
        self.0[part as usize]
    }

    /// All of them.
    pub fn total(&self) -> i64 {
        self.0.iter().sum()
    }
}

impl AddAssign for Moves {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
    }
}

impl Sub for Moves {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(Part::ALL.map(|part| self.of(part) - other.of(part)))
    }
}

/// The way to one food, or the wait after the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    /// The moves before it.
    pub start: u32,
    /// Its own.
    pub moves: Moves,
}

impl Leg {
    fn waiting(start: u32, moves: i64) -> Self {
        Self {
            start,
            moves: Moves(Part::ALL.map(|it| if it == Part::Waiting { moves } else { 0 })),
        }
    }
}

impl Sum<Leg> for Moves {
    fn sum<I: Iterator<Item = Leg>>(legs: I) -> Self {
        let mut sum = Self::default();
        legs.for_each(|leg| sum += leg.moves);
        sum
    }
}

/// A game's moves, meal by meal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pace {
    /// The way to each food that was eaten.
    pub meals: Vec<Leg>,
    /// The moves after the last.
    pub wait: Leg,
}

impl Pace {
    /// The pace of a game that has food and a replay.
    pub fn of(record: &Record) -> Option<Self> {
        record.rules.has_food().then(|| at_capacity!(record.size, Self::at(record)))?
    }

    fn at<C: Capacity>(record: &Record) -> Option<Self> {
        let (mut game, mut meals) = (Playback::<C>::new(record)?, Vec::new());
        // The position at a leg's start is needed once its end is known, so a second game follows.
        let mut behind = game.clone();
        while let Some((_, step)) = game.advance() {
            if step == Step::Ate {
                let (start, end) = (behind.position().moves(), game.position());
                let moves = split(behind.position(), end.head(), end.moves() - start);
                meals.push(Leg { start, moves });
                behind.skip(end.moves() - start);
            }
        }
        let start = behind.position().moves();
        Some(Self { meals, wait: Leg::waiting(start, (record.moves - start).into()) })
    }

    /// The legs of its first meals, and then the next as a wait, whether or not a meal ends that.
    pub fn up_to(&self, meals: usize) -> impl Iterator<Item = Leg> {
        let next = self.meals.get(meals).unwrap_or(&self.wait);
        self.meals.iter().take(meals).copied().chain([Leg::waiting(next.start, next.moves.total())])
    }

    /// All its moves.
    pub fn total(&self) -> Moves {
        self.up_to(self.meals.len()).sum()
    }
}

/// Splits the moves that a snake took from a position to a food.
fn split<C: Capacity>(start: &Position<C>, food: Cell, moves: u32) -> Moves {
    let (head, size, goal) = (start.head(), start.size(), Bitboard::of(food));
    let found = |moves: Option<u16>| u32::from(moves.expect("the snake has reached the food"));
    let around_walls = |goals| found(moves_to(goals, head, start.open(), iter::empty(), size));
    // Most ways are straight, which needs no search.
    let is_straight = moves == head.manhattan(food).into();
    let distance = if is_straight { moves } else { around_walls(&goal) };
    let nearest = if start.food_count() == 1 { distance } else { around_walls(start.food()) };
    // A body is in the way until its tail has passed, and the head may wait for that anywhere, so
    // that no real way is shorter.
    let around_body = || found(moves_to(&goal, head, start.vacant(), start.body().cells(), size));
    let with_body = if moves == distance { moves } else { around_body() };
    Moves([nearest, distance - nearest, with_body - distance, moves - with_body, 0].map(i64::from))
}

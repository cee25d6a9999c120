//! Where a game's moves went: to food that had to be walked to, or to longer ways than were needed.

use std::{
    iter::Sum,
    ops::{AddAssign, Sub},
};

use snakelab_strategies::grid::{Cell, Direction, Large, Position, Step};

use crate::{Playback, Record};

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
        let mut game = Playback::<Large>::new(record).filter(|_| record.rules.has_food())?;
        let (mut ruler, mut meals) = (Ruler::new(game.position()), Vec::new());
        // The ruler needs the position at a leg's start once its end is known, so a second game follows.
        let mut behind = game.clone();
        while let Some((_, step)) = game.advance() {
            if step == Step::Ate {
                let (start, end) = (behind.position().moves(), game.position());
                let moves = ruler.split(behind.position(), end.head(), end.moves() - start);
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

/// Measures ways on one board.
struct Ruler {
    width: usize,
    /// The number of the last search that has reached each cell.
    reached: Vec<u32>,
    searches: u32,
    waves: [Vec<Cell>; 2],
}

impl Ruler {
    fn new(position: &Position<Large>) -> Self {
        let size = position.size();
        Self {
            width: size.width.into(),
            reached: vec![0; size.area().into()],
            searches: 0,
            waves: Default::default(),
        }
    }

    /// Splits the moves that a snake took from a position to a food.
    fn split(&mut self, start: &Position<Large>, food: Cell, moves: u32) -> Moves {
        // Most ways are straight, which needs no search.
        let straight = |to: Cell| u32::from(start.head().manhattan(to));
        let is_straight = moves == straight(food);
        let distance =
            if is_straight { moves } else { self.distance(start, false, |it| it == food) };
        let nearest = match start.food().iter().any(|it| it != food && straight(it) < distance) {
            true => self.distance(start, false, |it| start.food().contains(it)),
            false => distance,
        };
        let with_body =
            if moves == distance { moves } else { self.distance(start, true, |it| it == food) };
        Moves(
            [nearest, distance - nearest, with_body - distance, moves - with_body, 0]
                .map(i64::from),
        )
    }

    /// The moves to the nearest goal, which must be in reach. A body is in the way until its tail has
    /// passed, and the head may wait for that anywhere, so that no real way is shorter.
    fn distance(
        &mut self,
        start: &Position<Large>,
        heeds_body: bool,
        is_goal: impl Fn(Cell) -> bool,
    ) -> u32 {
        let Self { width, reached, searches, waves: [wave, next] } = self;
        let index = |cell: Cell| usize::from(cell.y()) * *width + usize::from(cell.x());
        let is_open = |cell: &Cell| start.size().contains(*cell) && start.open().contains(*cell);
        let beside =
            |cell: Cell| Direction::ALL.map(|it| cell.step(it)).into_iter().filter(is_open);
        // The cells of the body have the first of two marks until the tail leaves them.
        *searches += 2;
        let (in_body, seen) = (*searches - 1, *searches);
        let mut leaving = start.body().cells().filter(|_| heeds_body);
        start.body().cells().filter(|_| heeds_body).for_each(|cell| reached[index(cell)] = in_body);
        reached[index(start.head())] = seen;
        wave.clear();
        wave.push(start.head());
        for moves in 1..=2 * u32::from(start.size().area()) {
            next.clear();
            if let Some(cell) = leaving.next().filter(|&it| reached[index(it)] == in_body) {
                let is_awaited = beside(cell).any(|it| reached[index(it)] == seen);
                reached[index(cell)] = if is_awaited { seen } else { 0 };
                next.extend(is_awaited.then_some(cell));
            }
            for cell in wave.iter().copied().flat_map(beside) {
                if reached[index(cell)] < in_body {
                    reached[index(cell)] = seen;
                    next.push(cell);
                }
            }
            if next.iter().any(|&cell| is_goal(cell)) {
                return moves;
            }
            std::mem::swap(wave, next);
        }
        unreachable!("the snake has reached the goal")
    }
}

//! One snake's state, and the ways in which it can die.

use serde::{Deserialize, Serialize};
use snakelab_strategies::grid::Direction;

use super::{MAX_SEATS, Point, Seat};

/// A snake, apart from the cells between its head and its tail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snake {
    /// After a collision with a wall, this is off the board.
    pub head: Point,
    /// The number of its segments, of which the last ones may share a cell.
    pub length: u16,
    /// From 0 to 100.
    pub health: u8,
    /// What it repeats if it gives no answer. Before the first turn that is `up`.
    pub last_move: Direction,
    /// How it died, if it has.
    pub death: Option<Death>,
    /// The index of its tail in its trail.
    pub(super) tail: u16,
    /// The segments that lie on the tail's cell, besides the tail.
    pub(super) stacked: u16,
}

impl Snake {
    /// What an empty seat holds.
    pub(super) const NONE: Self = Self {
        head: Point { x: 0, y: 0 },
        length: 0,
        health: 0,
        last_move: Direction::Up,
        death: None,
        tail: 0,
        stacked: 0,
    };

    /// The length of its trail.
    pub(super) fn trail_length(&self) -> usize {
        usize::from(self.tail + self.length - self.stacked)
    }

    pub(super) fn grow(&mut self) {
        self.length += 1;
        self.stacked += 1;
    }
}

/// How a snake died.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Death {
    /// What it died of.
    pub cause: Cause,
    by: Option<u8>,
}

impl Death {
    pub(super) fn new(cause: Cause, by: Option<Seat>) -> Self {
        Self { cause, by: by.map(|seat| seat as u8) }
    }

    /// The snake that it ran into, which may be itself.
    pub fn by(&self) -> Option<Seat> {
        self.by.map(Seat::from)
    }
}

/// What a snake died of, under the names of the official engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Cause {
    HeadCollision,
    SnakeCollision,
    SnakeSelfCollision,
    WallCollision,
    OutOfHealth,
    Hazard,
}

/// A set of seats. It iterates from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u8);

impl Seats {
    pub(super) fn first(count: usize) -> Self {
        Self(((1_u16 << count) - 1) as u8)
    }

    /// The others.
    #[inline]
    pub fn without(self, seat: Seat) -> Self {
        Self(self.0 & !(1 << seat))
    }

    /// Whether there is none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// Whether there are two or more.
    #[inline]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }
}

impl Iterator for Seats {
    type Item = Seat;

    #[inline]
    fn next(&mut self) -> Option<Seat> {
        let seat = (self.0 != 0).then(|| self.0.trailing_zeros() as Seat % MAX_SEATS)?;
        self.0 &= self.0 - 1;
        Some(seat)
    }
}

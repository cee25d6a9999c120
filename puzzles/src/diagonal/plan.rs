//! The answer to a puzzle.

use std::fmt;

use crate::Cell;

/// Moves that reach the goal in the fewest turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(super) moves: Vec<Move>,
}

impl Plan {
    /// How many turns it takes.
    pub fn turns(&self) -> u32 {
        self.moves.last().map_or(0, |last| last.turn)
    }

    /// The moves, in the order of play.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// One move of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The turn that it belongs to, counted from 1.
    pub turn: u32,
    /// The piece, counted from 1 in the order of the text.
    pub piece: u16,
    /// Where the piece stood.
    pub from: Cell,
    /// Where it comes to rest.
    pub to: Cell,
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { turn, piece, from, to } = self;
        write!(formatter, "turn {turn}: piece {piece} {from} -> {to}")
    }
}

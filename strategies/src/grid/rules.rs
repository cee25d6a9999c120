//! The three rule sets, and all that differs between them but their default settings.
//!
//! Other code asks these questions, and does not compare a rule set with a name.

use core::fmt;

use super::Tail;

/// A rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rules {
    /// Eat as much as possible within a move limit. The snake may follow its tail.
    #[default]
    Marathon,
    /// Fill the board in as few moves as possible.
    Classic,
    /// Survive as long as possible while growing on every move.
    Trail,
}

/// What a rule set's score counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scoring {
    /// The foods eaten.
    FoodsEaten,
    /// The moves that filled the board, or the move limit if it was not filled.
    MovesToFill,
    /// The legal moves made.
    MovesSurvived,
}

impl Scoring {
    /// What a score counts, in words.
    pub const fn unit(self) -> &'static str {
        match self {
            Self::FoodsEaten => "foods eaten",
            Self::MovesToFill => "moves to fill the board",
            Self::MovesSurvived => "moves survived",
        }
    }

    /// Whether the lower of two scores is the better.
    pub const fn is_lower_better(self) -> bool {
        matches!(self, Self::MovesToFill)
    }

    /// The score of a game that has ended.
    pub const fn score(self, eaten: u16, moves: u32, is_full: bool, limit: u32) -> u32 {
        match self {
            Self::FoodsEaten => eaten as u32,
            Self::MovesToFill if !is_full => limit,
            Self::MovesToFill | Self::MovesSurvived => moves,
        }
    }
}

impl Rules {
    /// Every rule set.
    pub const ALL: [Self; 3] = [Self::Marathon, Self::Classic, Self::Trail];

    /// The name in commands, files and records.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Marathon => "marathon",
            Self::Classic => "classic",
            Self::Trail => "trail",
        }
    }

    /// What the score counts.
    pub const fn scoring(self) -> Scoring {
        match self {
            Self::Marathon => Scoring::FoodsEaten,
            Self::Classic => Scoring::MovesToFill,
            Self::Trail => Scoring::MovesSurvived,
        }
    }

    /// Whether the board has food.
    #[inline]
    pub const fn has_food(self) -> bool {
        !matches!(self, Self::Trail)
    }

    /// Whether a board has a level, which sets its number of rocks.
    pub const fn has_levels(self) -> bool {
        matches!(self, Self::Trail)
    }

    /// Whether a game has a move limit.
    pub const fn has_limit(self) -> bool {
        !matches!(self, Self::Trail)
    }

    /// Whether a share of the cells can be made walls at random.
    pub const fn has_random_walls(self) -> bool {
        matches!(self, Self::Marathon)
    }

    /// Whether a game can be played without replacing eaten food.
    pub const fn has_optional_refill(self) -> bool {
        matches!(self, Self::Marathon)
    }

    /// Whether the tail moves up on a move that eats nothing.
    #[inline]
    pub const fn tail_moves(self) -> bool {
        !matches!(self, Self::Trail)
    }

    /// The rule for the tail's cell, unless an option sets another.
    #[inline]
    pub const fn tail(self) -> Tail {
        if matches!(self, Self::Marathon) { Tail::Enter } else { Tail::Fatal }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

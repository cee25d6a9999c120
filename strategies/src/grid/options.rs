//! The options that vary a rule set.

use core::fmt;

/// Whether the head may enter the cell that the tail is leaving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tail {
    /// A snake of length 3 or more may.
    Enter,
    /// No snake may.
    Fatal,
}

impl Tail {
    /// Every value.
    pub const ALL: &[Self] = &[Self::Enter, Self::Fatal];

    /// The name in commands, files and records.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Enter => "enter",
            Self::Fatal => "fatal",
        }
    }

    /// The least length at which a snake may enter its tail's cell. No snake reaches `u16::MAX`.
    pub const fn least_length(self) -> u16 {
        match self {
            Self::Enter => 3,
            Self::Fatal => u16::MAX,
        }
    }
}

impl fmt::Display for Tail {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A way in which a game can depart from its rule set. A strategy
/// [says](crate::About::with_options) which it can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RuleOption {
    /// The snake starts as a straight line of several cells.
    StartLength,
    /// The [`Tail`] rule is the opposite of the rule set's.
    Tail,
    /// The snake starves after a number of moves without food.
    Hunger,
    /// `classic` is scored by the foods eaten.
    Score,
}

impl RuleOption {
    /// Every option.
    pub const ALL: &[Self] = &[Self::StartLength, Self::Tail, Self::Hunger, Self::Score];

    /// The name of its flag.
    pub const fn name(self) -> &'static str {
        match self {
            Self::StartLength => "start-length",
            Self::Tail => "tail",
            Self::Hunger => "hunger",
            Self::Score => "score",
        }
    }
}

//! The options of a puzzle.

/// How pieces move, and what they must achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The option `move`.
    pub reach: Reach,
    /// The option `turn`.
    pub turn: Turn,
    /// Whether a piece that rests on its target stays there.
    pub lock: bool,
    /// The option `goal`.
    pub goal: Goal,
}

impl Default for Rules {
    fn default() -> Self {
        Self { reach: Reach::Slide, turn: Turn::Single, lock: true, goal: Goal::All }
    }
}

impl Rules {
    /// Returns these rules with the moves, turns and goal of the exercise "Haja Paciência
    /// Diagonal": single steps, in rounds, until any piece arrives.
    pub fn paciencia(self) -> Self {
        Self { reach: Reach::Step, turn: Turn::Round, goal: Goal::Any, ..self }
    }
}

/// How far a piece may go in one move: the option `move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Any distance along one diagonal.
    Slide,
    /// One cell.
    Step,
}

/// Which pieces move in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// One piece moves.
    Single,
    /// Each piece moves at most once, one after another, in any order.
    Round,
}

impl Turn {
    /// Combines the turns that independent groups need into the turns that they need together.
    pub(super) fn total(self, turns: impl Iterator<Item = u32>) -> u32 {
        match self {
            Self::Single => turns.sum(),
            Self::Round => turns.max().unwrap_or(0),
        }
    }
}

/// Which pieces must be on their targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Every piece that has a target.
    All,
    /// At least one piece.
    Any,
}

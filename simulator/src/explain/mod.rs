//! Post-mortems: how a game went, and the move that lost it.

mod course;
mod losing_move;
mod maze;
mod pace;
mod room;
mod search;
mod winding;
mod worst_cut;

pub use course::{Cause, Course};
pub use losing_move::{Effort, LosingMove};
pub use pace::{Leg, Moves, Pace, Part};
pub use worst_cut::WorstCut;

use crate::Record;

/// All that can be said of how a game was lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// How it went, and why it ended.
    pub course: Course,
    /// If it ended in a crash, the last move before which an escape was found.
    pub losing_move: Option<LosingMove>,
    /// If the tail never moves, the move that cut off most cells.
    pub worst_cut: Option<WorstCut>,
}

impl Explanation {
    /// Explains a game that has a replay.
    pub fn of(record: &Record, effort: Effort) -> Option<Self> {
        Some(Self {
            course: Course::of(record)?,
            losing_move: LosingMove::find(record, effort),
            worst_cut: WorstCut::find(record),
        })
    }
}

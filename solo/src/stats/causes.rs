//! One player's explained games, added up.

use std::collections::BTreeMap;

use snakelab_bench::stats::Histogram;
use snakelab_simulator::{Course, Explanation, Record};

/// How a player's games ended, and how long before their crashes they were lost.
#[derive(Clone, Debug, Default)]
pub struct Causes {
    /// The games.
    pub games: u64,
    /// The games with each [label](Course::label).
    pub counts: BTreeMap<&'static str, u64>,
    /// The crashes whose losing move was searched for.
    pub searched: u64,
    /// Those for which an escape was found.
    pub escapes: u64,
    /// Those whose losing move is proved.
    pub proofs: u64,
    moves_before_crash: Histogram,
    cells_cut: Histogram,
}

impl Causes {
    /// Adds a game that has not been searched.
    pub fn add_course(&mut self, course: &Course) {
        self.games += 1;
        *self.counts.entry(course.label()).or_default() += 1;
    }

    /// Adds a game with its explanation.
    pub fn add(&mut self, record: &Record, explanation: &Explanation) {
        self.add_course(&explanation.course);
        if !record.rules.tail_moves() {
            self.cells_cut.add(explanation.worst_cut.map_or(0.0, |cut| cut.cells.into()));
        } else if record.end.is_crash() {
            self.searched += 1;
        }
        if let Some(losing_move) = &explanation.losing_move {
            self.escapes += 1;
            self.proofs += u64::from(losing_move.is_proved);
            self.moves_before_crash.add((record.moves + 1 - losing_move.number).into());
        }
    }

    /// The games with a label.
    pub fn count(&self, label: &str) -> u64 {
        self.counts.get(label).copied().unwrap_or(0)
    }

    /// The median of the moves from a losing move to its crash.
    pub fn median_moves_to_crash(&self) -> Option<f64> {
        self.moves_before_crash.median()
    }

    /// The median of the cells that a game's worst move cut off, where the tail never moves.
    pub fn median_cut(&self) -> Option<f64> {
        self.cells_cut.median()
    }
}

//! Solves a puzzle within a budget.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Goal, Plan, Puzzle, configurations::Mover, distances::Distances, independence::Attempt,
};
use crate::search::{Meter, Stop};

/// Limits on the memory and the work of solving a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// The memory limit in bytes. The board, its distance tables and a few thousand configurations
    /// are kept even if they exceed it.
    pub memory: usize,
    /// The work limit in steps, each of which is about one comparison of configurations.
    pub effort: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { memory: 256 << 20, effort: 200_000_000 }
    }
}

/// The budget ran out with neither a plan nor a proof that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("limit reached: the answer is -1 or at least {at_least}")]
pub struct LimitReached {
    /// No plan has fewer turns.
    pub at_least: u32,
}

impl Puzzle {
    /// A plan with the fewest turns, or `None` if it is proved that there is none.
    pub fn solve(&self, budget: Budget) -> Result<Option<Plan>, LimitReached> {
        let rules = self.rules;
        let all_targets = || self.pieces.iter().filter_map(|piece| piece.target);
        let targets: BTreeSet<_> = all_targets().collect();
        if rules.goal == Goal::All && targets.len() < all_targets().count() {
            return Ok(None);
        }

        let mut board = self.board.clone();
        for piece in &self.pieces {
            board.set_open(piece.start, !(rules.lock && piece.target == Some(piece.start)));
        }
        let measure = |target| (target, Distances::new(&board, rules.reach, target));
        let tables: BTreeMap<_, _> = targets.into_iter().map(measure).collect();
        let table_bytes =
            board.squares() * (2 * size_of::<bool>() + tables.len() * size_of::<u32>());

        // For `goal any`, each piece with a target has an attempt, in which the others are blockers.
        let attempt = |chosen: Option<usize>| {
            let movers = self.pieces.iter().enumerate().map(|(index, piece)| {
                let target = piece.target.filter(|_| chosen.is_none_or(|chosen| chosen == index));
                Mover { start: piece.start, distances: target.map(|target| &tables[&target]) }
            });
            Attempt::new(&board, rules, movers.collect())
        };
        let attempts = match rules.goal {
            Goal::All => Vec::from_iter(attempt(None)),
            Goal::Any => (0..self.pieces.len())
                .filter(|&index| self.pieces[index].target.is_some())
                .filter_map(|index| attempt(Some(index)))
                .collect(),
        };
        let memory = budget.memory.saturating_sub(table_bytes);
        best_plan(attempts, &mut Meter { memory, effort: budget.effort })
    }
}

/// Works on whichever attempt has the lowest bound, until one has a plan that meets it.
fn best_plan(mut attempts: Vec<Attempt>, meter: &mut Meter) -> Result<Option<Plan>, LimitReached> {
    let priority = |attempt: &Attempt| (attempt.bound(), attempt.merges());
    while let Some(best) = (0..attempts.len()).min_by_key(|&index| priority(&attempts[index])) {
        let attempt = attempts.swap_remove(best);
        let at_least = attempt.bound();
        let limit = |_: Stop| LimitReached { at_least };
        match attempt.play(meter).map_err(limit)? {
            Ok(plan) => return Ok(Some(plan)),
            Err(conflict) => attempts.extend(attempt.merge(conflict, meter).map_err(limit)?),
        }
    }
    Ok(None)
}

//! The most that one text may hold.

/// What is left of each limit.
pub(super) struct Limits {
    pub solutions: Budget,
    /// Run lengths count as written out.
    pub moves: Budget,
    pub level_cells: Budget,
    pub board_cells: Budget,
}

impl Limits {
    pub const FULL: Self = Self {
        solutions: Budget { limit: 100_000, used: 0, unit: "solutions" },
        moves: Budget { limit: 20_000_000, used: 0, unit: "moves" },
        level_cells: Budget { limit: 50_000_000, used: 0, unit: "cells of levels" },
        board_cells: Budget { limit: 50_000_000, used: 0, unit: "cells of boards" },
    };
}

/// A limit, and how much of it is used.
pub(super) struct Budget {
    limit: usize,
    used: usize,
    unit: &'static str,
}

impl Budget {
    pub fn spend(&mut self, amount: usize) -> Result<(), String> {
        if amount > self.limit - self.used {
            return Err(format!("a file may hold at most {} {}", self.limit, self.unit));
        }
        self.used += amount;
        Ok(())
    }
}

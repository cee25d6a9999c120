//! Who sits where in each game of a seed.

use std::ops::Range;

use crate::{Contest, Plan};

impl<C: Contest> Plan<C> {
    /// The player in each seat, for each game of a seed. Each group plays in every rotation, and a
    /// group that is smaller than the table takes several seats each.
    pub fn seatings(&self) -> Vec<Vec<usize>> {
        let (seats, contenders) = (self.contest.seats(), self.contenders());
        let groups = match self.players.len() - contenders {
            0 => round_robin(contenders, seats),
            opponents => gauntlet(contenders, opponents, seats),
        };
        let rotations = groups.iter().flat_map(|group| {
            let rotated = move |first| group.iter().copied().cycle().skip(first).take(seats);
            (0..group.len()).map(move |first| rotated(first).collect())
        });
        rotations.collect()
    }

    /// The indices of the seatings that have a player.
    pub fn seatings_of(&self, player: usize) -> Vec<usize> {
        let seatings = self.seatings();
        (0..seatings.len()).filter(|&index| seatings[index].contains(&player)).collect()
    }

    /// Those that a player is measured against at the table: the opponents, or without any, all.
    pub fn rivals(&self) -> Range<usize> {
        let (all, contenders) = (self.players.len(), self.contenders());
        let first = if contenders < all || self.contest.seats() == 1 { contenders } else { 0 };
        first..all
    }

    /// The first of [`Self::seatings_of`], which is quick to find where each plays alone.
    pub(crate) fn first_seating_of(&self, player: usize) -> usize {
        if self.contest.seats() == 1 { player } else { self.seatings_of(player)[0] }
    }

    /// The number of [`Self::seatings`], which may be too many to list.
    pub fn games_per_seed(&self) -> u64 {
        let (seats, contenders) = (self.contest.seats(), self.contenders());
        if contenders < self.players.len() {
            return (contenders * line_ups(self.players.len() - contenders, seats) * seats) as u64;
        }
        let (players, seated) = (contenders as u64, seats.min(contenders) as u64);
        let groups = (0..seated)
            .fold(1_u64, |groups, taken| groups.saturating_mul(players - taken) / (taken + 1));
        groups.saturating_mul(seated)
    }
}

/// Every group of players that fills the seats.
fn round_robin(players: usize, seats: usize) -> Vec<Vec<usize>> {
    let mut groups = vec![Vec::new()];
    for _ in 0..seats.min(players) {
        let extend = |group: &Vec<usize>| {
            let later = group.last().map_or(0, |last| last + 1)..players;
            Vec::from_iter(later.map(|player| [&group[..], &[player]].concat()))
        };
        groups = groups.iter().flat_map(extend).collect();
    }
    groups
}

/// Each contender with each line-up of the opponents, whose indices follow those of the contenders.
fn gauntlet(contenders: usize, opponents: usize, seats: usize) -> Vec<Vec<usize>> {
    let mut groups = Vec::new();
    for contender in 0..contenders {
        for first in 0..line_ups(opponents, seats) {
            let others = (first..first + seats - 1).map(|place| contenders + place % opponents);
            groups.push([contender].into_iter().chain(others).collect());
        }
    }
    groups
}

/// One line-up will do if it seats the opponents equally often. Otherwise each of them leads one.
fn line_ups(opponents: usize, seats: usize) -> usize {
    if (seats - 1).is_multiple_of(opponents) { 1 } else { opponents }
}

//! Whether two entries of saved runs are one player.

use snakelab_simulator::{Detail, Seed};

use crate::{Entry, Lab, LabError, Played, SavedRun, Seeds};

/// An entry of a saved run.
#[derive(Clone, Copy)]
pub(crate) struct SavedPlayer<'a> {
    pub lab: &'a Lab,
    pub run: &'a SavedRun,
    pub entry: usize,
}

impl<'a> SavedPlayer<'a> {
    pub fn plan_entry(self) -> &'a Entry {
        &self.run.plan.entries[self.entry]
    }

    pub fn game(self, seed: Seed) -> Result<Option<Played>, LabError> {
        self.lab.game(self.run, seed, self.entry, Detail::Outcome)
    }

    /// The one of `others` that is this player, if any is.
    pub fn find_among(self, others: &[Self], seeds: &Seeds) -> Result<Option<Self>, LabError> {
        for &other in others {
            if self.is_same_as(other, seeds)? {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }

    /// Whether the two are the same saved games, or one listed strategy in two runs. A name may
    /// stand for another version in each run, so their games on `seeds` must also have ended alike.
    fn is_same_as(self, other: Self, seeds: &Seeds) -> Result<bool, LabError> {
        let entries = [self, other].map(Self::plan_entry);
        let is_listed = |entry: &&Entry| entry.bot.is_none() && !entry.is_custom;
        let may_be_one = entries.iter().any(|entry| entry.is_copy())
            || match self.run.id == other.run.id {
                true => self.entry == other.entry,
                false => entries.iter().all(is_listed),
            };
        if !may_be_one || self.first_name() != other.first_name() {
            return Ok(false);
        }
        let outcome = |it: Played| (it.record.score, it.record.moves, it.record.end);
        for seed in seeds.iter() {
            if self.game(seed)?.map(outcome) != other.game(seed)?.map(outcome) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The name under which it played, without the `RUN/` and the `#2` that copying adds.
    fn first_name(self) -> &'a str {
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        let mut name = self.plan_entry().name.as_str();
        while self.plan_entry().is_copy()
            && let Some((_, rest)) = name.split_once('/').filter(|(run, _)| is_number(run))
        {
            name = rest;
        }
        name.split('#').next().unwrap_or(name)
    }
}

//! Where a player's games come from: they are played now, or read from a saved run.

use std::sync::{Arc, Mutex, PoisonError};

use snakelab_simulator::{Arena, Bot, Detail, Entrant, EntrantError};

use super::GameKey;
use crate::{Entry, Lab, LabError, Played, SavedRun, Seeds, store::SavedPlayer};

/// A player of a [`Comparison`](crate::Comparison) or of a [`Run`](crate::Run).
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "there are few of them")]
pub enum Side<'a> {
    /// It plays its games now.
    Live(Entrant),
    /// Its games are those of an entry of a saved run, which must hold every seed.
    Saved {
        /// Where the run is kept.
        lab: &'a Lab,
        /// The run.
        run: Box<SavedRun>,
        /// The index of the entry.
        entry: usize,
    },
}

impl Side<'_> {
    pub(super) fn entry(&self) -> Entry {
        match self {
            Self::Live(entrant) => Entry::of(entrant),
            Self::Saved { run, entry, .. } => Entry::saved(run, *entry),
        }
    }

    /// Checks that a live side can play the arena's boards, and that a saved side has played them.
    pub fn check(&self, arena: &Arena) -> Result<(), EntrantError> {
        match self {
            Self::Live(entrant) => entrant.check(arena),
            Self::Saved { run, entry, .. } if *entry >= run.plan.entries.len() => {
                Err(EntrantError::NoSuchEntry { run: run.id, entry: *entry })
            }
            Self::Saved { run, .. } if run.plan.arena.is_same_as(arena) => Ok(()),
            Self::Saved { .. } => Err(EntrantError::OtherBoards(self.entry().name)),
        }
    }

    /// The sides, with each saved player once.
    pub(super) fn distinct(sides: Vec<Self>, seeds: &Seeds) -> Result<Vec<Self>, LabError> {
        let mut distinct: Vec<Self> = Vec::new();
        for side in sides {
            let earlier = Vec::from_iter(distinct.iter().filter_map(Self::saved_player));
            match side.saved_player().map_or(Ok(None), |it| it.find_among(&earlier, seeds))? {
                Some(same) => log::warn!(
                    "{} is the same player as {}, so it is entered once",
                    side.name(),
                    Entry::saved(same.run, same.entry).name
                ),
                None => distinct.push(side),
            }
        }
        Ok(distinct)
    }

    fn saved_player(&self) -> Option<SavedPlayer<'_>> {
        let Self::Saved { lab, run, entry } = self else { return None };
        Some(SavedPlayer { lab, run, entry: *entry })
    }

    /// Its name in records: the entrant's, or `RUN/NAME`.
    pub fn name(&self) -> String {
        self.entry().name
    }
}

/// A [`Side`] that the threads of a run can share.
#[derive(Clone, Debug)]
pub(super) enum Source {
    Live(Entrant),
    Saved { name: String, run: Arc<SharedRun>, entry: usize },
}

impl Source {
    pub fn new(side: Side<'_>, name: &str) -> Result<Self, LabError> {
        Ok(match side {
            Side::Live(entrant) => Self::Live(entrant.named(name)),
            Side::Saved { lab, run, entry } => {
                Self::Saved { name: name.to_owned(), run: SharedRun::new(lab, *run)?.into(), entry }
            }
        })
    }

    pub fn bot(&self) -> Option<&Bot> {
        match self {
            Self::Live(entrant) => entrant.bot(),
            Self::Saved { .. } => None,
        }
    }
}

/// A saved run that any thread can read, through a connection of its own to the lab.
#[derive(Debug)]
pub(super) struct SharedRun {
    lab: Mutex<Lab>,
    run: SavedRun,
}

impl SharedRun {
    pub fn new(lab: &Lab, run: SavedRun) -> Result<Self, LabError> {
        Ok(Self { lab: Mutex::new(lab.reconnect()?), run })
    }

    pub fn game(&self, (seed, entry): GameKey, detail: Detail) -> Result<Option<Played>, LabError> {
        self.lab.lock().unwrap_or_else(PoisonError::into_inner).game(&self.run, seed, entry, detail)
    }
}

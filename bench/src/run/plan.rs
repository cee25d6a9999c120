//! What a run consists of, apart from the code that plays it.

use std::{fmt, path::PathBuf, slice, str::FromStr};

use snakelab_simulator::{
    Arena, Bot, Catalog, Entrant, EntrantError, Seed, names::excerpt, numbers,
};

use super::{BotFile, PlanSettings};
use crate::{Metric, RunId, SavedRun, Seeds};

/// The definition of a run: every entry plays every seed of the shard.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan<A = Arena> {
    /// The boards.
    pub arena: A,
    /// The players, in the order given.
    pub entries: Vec<Entry>,
    /// The seeds of all shards together.
    pub seeds: Seeds,
    /// The part of them that is played, if not all.
    pub shard: Option<Shard>,
    /// What is compared.
    pub metric: Metric,
}

impl<A: PlanSettings> Plan<A> {
    /// The plan in which `entries` play all of `seeds` for their score.
    #[doc(hidden)]
    pub fn new(arena: A, entries: Vec<Entry>, seeds: Seeds) -> Self {
        Self { arena, entries, seeds, shard: None, metric: Metric::Score }
    }

    /// The seeds that are played.
    pub fn seeds(&self) -> impl Iterator<Item = Seed> + Send + use<A> {
        let Shard { number, of } = self.shard.unwrap_or(Shard::WHOLE);
        self.seeds.iter().skip(number as usize - 1).step_by(of as usize)
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        let Shard { number, of } = self.shard.unwrap_or(Shard::WHOLE);
        let seeds = self.seeds.count().saturating_sub(u64::from(number) - 1).div_ceil(of.into());
        seeds * self.arena.games_per_seed(self.entries.len())
    }

    /// Whether a bot plays, or the games of a saved run take part, which may be a bot's.
    pub fn may_have_notes(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| entry.bot.is_some() || entry.url.is_some() || entry.is_copy())
    }

    /// Whether the lab can play its games by itself, which it cannot if a caller supplied a player.
    pub fn can_be_resumed(&self) -> bool {
        self.entries.iter().all(|entry| !entry.is_custom || entry.is_copy())
    }

    /// What keeps the games of two plans from belonging in one run, if anything does.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        // A bot's folder may differ from one machine to the next.
        fn player(Entry { name, bot, is_custom, .. }: &Entry) -> impl PartialEq {
            let times = |bot: &Bot| [bot.time_limit, bot.start_time].map(|time| time.as_millis());
            (name, is_custom, bot.as_ref().map(|bot| (&bot.command, times(bot))))
        }
        let shards = |plan: &Self| plan.shard.map(Shard::of);
        let checks = [
            (self.arena.is_same_as(&other.arena), "their boards or rules"),
            (
                self.entries.iter().map(player).eq(other.entries.iter().map(player)),
                "their strategies",
            ),
            (self.seeds == other.seeds, "their seeds"),
            (shards(self) == shards(other), "the number of shards"),
            (self.metric == other.metric, "their metric"),
            (self.shard == other.shard, Plan::OTHER_SHARD),
        ];
        checks.into_iter().find(|&(agree, _)| !agree).map(|(_, what)| what)
    }
}

impl Plan {
    /// The last [`Self::difference`] to be named, and the only one between the shards of a run.
    pub(crate) const OTHER_SHARD: &str = "their shard";

    /// Each game's seed and entry, in the order of the records.
    pub(crate) fn keys(&self) -> impl Iterator<Item = GameKey> + Send + use<> {
        let entries = self.entries.len();
        self.seeds().flat_map(move |seed| (0..entries).map(move |entry| (seed, entry)))
    }
}

/// A game to play: a seed, and the index of an entry.
pub(crate) type GameKey = (Seed, usize);
/// A saved player: a run, and the index of one of its entries.
pub(crate) type EntryKey = (RunId, usize);

/// An [`Entrant`] as a run remembers it: its name, and what is needed to enter it again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its name in records. For a strategy this also says how to ask for it.
    pub name: String,
    /// The bot, if it is one.
    pub bot: Option<Bot>,
    /// The address of a running Battlesnake, if it is one. A lab keeps it without its login.
    pub url: Option<String>,
    /// Whether a caller supplied its games, so that its name is not that of a listed strategy.
    pub(crate) is_custom: bool,
    /// The saved player whose games it has, if they were not played anew.
    pub(crate) copy_of: Option<EntryKey>,
}

impl Entry {
    /// Whether its games are copies of those of a saved player.
    pub fn is_copy(&self) -> bool {
        self.copy_of.is_some()
    }

    /// The path and a hash of each file that its bot's command names, as they are now.
    #[doc(hidden)]
    pub fn file_versions(&self) -> Vec<(PathBuf, u64)> {
        let files = BotFile::of_entries(slice::from_ref(self));
        files.into_iter().map(|file| (file.path, file.digest)).collect()
    }

    pub(crate) fn of(entrant: &Entrant) -> Self {
        let is_custom = entrant.strategy().is_none() && entrant.bot().is_none();
        Self { bot: entrant.bot().cloned(), is_custom, ..Self::custom(entrant.name()) }
    }

    /// The entry that has only this name.
    #[doc(hidden)]
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), bot: None, url: None, is_custom: false, copy_of: None }
    }

    pub(crate) fn custom(name: &str) -> Self {
        Self { is_custom: true, ..Self::named(name) }
    }

    /// A saved run's entry under the name `RUN/NAME`, which keeps it apart from those of other runs.
    pub(crate) fn saved(run: &SavedRun, entry: usize) -> Self {
        let name = format!("{}/{}", run.id, run.plan.entries[entry].name);
        Self { copy_of: Some((run.id, entry)), ..Self::custom(&name) }
    }

    pub(crate) fn entrant(&self, catalog: &Catalog) -> Result<Entrant, EntrantError> {
        let request = self.name.split('#').next().unwrap_or_default();
        Ok(match &self.bot {
            Some(bot) => Entrant::from_bot(&self.name, bot.clone()),
            None if self.is_custom => return Err(EntrantError::Custom(self.name.clone())),
            None => catalog.enter(&[request])?.swap_remove(0).named(&self.name),
        })
    }
}

/// Every N-th seed of a run, from the K-th. Written `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    of: u32,
}

/// Text that is not a shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not a shard; write K/N, with K from 1 to N and N up to {}", excerpt(.0), Shard::MAX)]
pub struct ShardError(String);

impl Shard {
    /// The most shards of one run.
    pub const MAX: u32 = 100_000;
    const WHOLE: Self = Self { number: 1, of: 1 };

    /// The shard's number K, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// The number of shards N.
    pub fn of(self) -> u32 {
        self.of
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let shard = text.split_once('/').and_then(|(number, of)| {
            let parse = |text| numbers::whole(text).ok()?.try_into().ok();
            Some(Self { number: parse(number)?, of: parse(of)? })
        });
        let is_valid =
            |shard: &Self| (1..=shard.of).contains(&shard.number) && shard.of <= Self::MAX;
        shard.filter(is_valid).ok_or_else(|| ShardError(text.to_owned()))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.of)
    }
}

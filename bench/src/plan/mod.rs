//! What a run consists of, apart from the code that plays it.

mod player;
mod seating;
mod seeds;
mod shard;

use std::cmp::Reverse;

use serde::Serialize;
use snakelab_common::{MAX_PLAYERS, names, parameters::ParameterError};

use crate::{Bot, Contest, RunError, RunId, Seed, StoppingRule};
pub use player::{PlayerSpec, Saved, Source};
pub use seeds::{Seeds, SeedsError};
pub use shard::{Shard, ShardError};

const MAX_GAMES_PER_SEED: u64 = 10_000;

/// A game of a plan: its seed, and the index of its seating.
pub type GameKey = (Seed, usize);

/// The definition of a run: every seating plays every seed of the shard.
#[derive(Clone, Debug)]
pub struct Plan<C> {
    /// The kind of game, with its settings.
    pub contest: C,
    /// The players in the order given, with any opponents last.
    pub players: Vec<PlayerSpec>,
    /// The seeds of all shards together.
    pub seeds: Seeds,
    /// The part of them that is played, if not all.
    pub shard: Option<Shard>,
    /// What is compared.
    pub metric: Metric,
    /// When the run stops before its last seed.
    pub stopping: StoppingRule,
}

impl<C: Contest> Plan<C> {
    /// The last [`Self::difference`] to be named, and the only one between the shards of a run.
    pub(crate) const OTHER_SHARD: &str = "their shard";

    /// The plan in which `players` play all of `seeds` for their score. A name that repeats gets `#2`.
    pub fn new(contest: C, mut players: Vec<PlayerSpec>, seeds: Seeds) -> Result<Self, RunError> {
        if players.len() > MAX_PLAYERS {
            return Err(RunError::refused(ParameterError::TooMany));
        }
        names::make_unique(players.iter_mut().map(|player| &mut player.name));
        let stopping = StoppingRule::default();
        let plan = Self { contest, players, seeds, shard: None, metric: Metric::Score, stopping };
        if plan.games_per_seed() > MAX_GAMES_PER_SEED {
            return Err(RunError::refused(format!(
                "a run takes at most {MAX_GAMES_PER_SEED} games for each seed; enter fewer players"
            )));
        }
        Ok(plan)
    }

    /// The seeds that are played.
    pub fn seeds(&self) -> impl Iterator<Item = Seed> + Send + use<C> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        self.seeds.iter().skip(shard.number() as usize - 1).step_by(shard.of() as usize)
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.seeds_among_the_first(self.seeds.count()) * self.games_per_seed()
    }

    /// Each game, in the order of the records.
    pub fn keys(&self) -> impl Iterator<Item = GameKey> + Send + use<C> {
        let per_seed = self.games_per_seed() as usize;
        self.seeds().flat_map(move |seed| (0..per_seed).map(move |seating| (seed, seating)))
    }

    /// The number of games that come before a key.
    pub(crate) fn games_before(&self, (seed, seating): GameKey) -> u64 {
        self.seeds_among_the_first(self.seeds.count_below(seed)) * self.games_per_seed()
            + seating as u64
    }

    /// The key that has this many games before it.
    pub(crate) fn key_after(&self, games: u64) -> Option<GameKey> {
        let (shard, per_seed) = (self.shard.unwrap_or(Shard::WHOLE), self.games_per_seed());
        let index = (games / per_seed).checked_mul(shard.of().into())?;
        let seed = self.seeds.nth(index.checked_add((shard.number() - 1).into())?)?;
        Some((seed, (games % per_seed) as usize))
    }

    /// How many of the first `count` seeds the shard has.
    fn seeds_among_the_first(&self, count: u64) -> u64 {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        count.saturating_sub(u64::from(shard.number()) - 1).div_ceil(shard.of().into())
    }

    /// The names of the players.
    pub fn names(&self) -> Vec<&str> {
        self.players.iter().map(|player| player.name.as_str()).collect()
    }

    /// The number of players that are not opponents.
    pub fn contenders(&self) -> usize {
        self.players.iter().filter(|player| !player.is_opponent).count()
    }

    /// Whether it compares two players, or one with its only opponent.
    pub fn is_one_pair(&self) -> bool {
        self.contenders() == 2 || self.players.len() == 2
    }

    /// Whether another program plays, or the games of a saved run take part, which may be a program's.
    pub fn may_have_programs(&self) -> bool {
        self.players.iter().any(|player| player.is_program() || player.is_saved())
    }

    /// Whether snakelab can play its games by itself, which it cannot if a caller supplied a player.
    pub fn can_be_resumed(&self) -> bool {
        self.players.iter().all(|player| player.source != Source::Supplied)
    }

    /// The two players that a user wants to know about, unless all are alike in that: the best of
    /// the newest, and the best of the older ones. The user's own come before built-in ones.
    pub fn focus(&self, ranking: &[usize]) -> Option<[String; 2]> {
        let run = |player: usize| self.players[player].origin().map_or(RunId::MAX, |it| it.0);
        let is_own = |player: usize| self.players[player].source != Source::Builtin;
        let kind = |&player: &usize| (run(player), is_own(player));
        let new = *ranking.iter().min_by_key(|&player| Reverse(kind(player)))?;
        let others = ranking.iter().filter(|&player| kind(player) != kind(&new));
        let rival = *others.min_by_key(|&&it| Reverse((run(it) < run(new), is_own(it))))?;
        Some([new, rival].map(|player| self.players[player].name.clone()))
    }

    /// What keeps the games of two plans from belonging in one run, if anything does.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        // A bot's folder and a server's address may differ from one machine to the next.
        fn player(player: &PlayerSpec) -> impl PartialEq {
            let times = |bot: &Bot| [bot.time_limit, bot.start_time].map(|time| time.as_millis());
            let bot = player.bot().map(|bot| (&bot.command, times(bot)));
            (&player.name, player.source == Source::Supplied, player.is_opponent, bot)
        }
        let [players, others] = [self, other].map(|plan| plan.players.iter().map(player));
        let shards = |plan: &Self| plan.shard.map(Shard::of);
        let checks = [
            (self.contest == other.contest, "their boards or rules"),
            (players.eq(others), "their strategies"),
            (self.seeds == other.seeds, "their seeds"),
            (shards(self) == shards(other), "the number of shards"),
            (self.metric == other.metric, "their metric"),
            (self.shard == other.shard, Self::OTHER_SHARD),
        ];
        checks.into_iter().find(|&(agree, _)| !agree).map(|(_, what)| what)
    }
}

/// What is compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// The score under the rules.
    #[default]
    Score,
    /// The score ÷ the size of the board, which gives small boards the same weight as large ones.
    Share,
}

impl Metric {
    /// Every metric.
    pub const ALL: [Self; 2] = [Self::Score, Self::Share];

    /// Its name in commands.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Score => "score",
            Self::Share => "share",
        }
    }

    /// The metric that a user has typed.
    pub fn parse(name: &str) -> Result<Self, names::UnknownName> {
        names::find("metric", name, Self::ALL, Self::name)
    }

    /// Its value for a score on a board of this size.
    pub fn of(self, score: impl Into<f64>, size: u16) -> f64 {
        match self {
            Self::Score => score.into(),
            Self::Share => score.into() / f64::from(size),
        }
    }
}

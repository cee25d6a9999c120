//! What a search consists of: whose parameters it tunes, among which values, and on which seeds.

use serde::{Deserialize, Serialize};
use snakelab_bots::{Leniency, split_label};

use super::{Dimension, Round, Values};
use crate::{PlayerSpec, RunError, Seeds, Source, request::substitute};

/// The settings of a round. With more, the boards' own effect is known little better, and the
/// search learns later from what it has played.
const SETTINGS_PER_ROUND: u64 = 10;
/// The time to fit the model grows with the cube of this.
const MAX_ROUNDS: u64 = 70;

/// The definition of a search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    /// The player's name, with any parameters that are fixed.
    name: String,
    /// A bot's command, with `{KEY}` for each parameter.
    command: Option<String>,
    pub(super) dimensions: Vec<Dimension>,
    /// The most settings in a round.
    pub(super) settings: u64,
    /// The games of one setting on one seed.
    games_per_seed: u64,
    pub(super) rounds: u64,
    /// The seeds of all rounds.
    pub(super) seeds: Seeds,
}

impl Search {
    /// The search that plays at most `budget` games, on the first of `seeds`.
    pub(super) fn new(
        player: &PlayerSpec,
        dimensions: Vec<Dimension>,
        (budget, games_per_seed): (u64, u64),
        seeds: &Seeds,
    ) -> Self {
        let trials = budget / games_per_seed;
        let all =
            dimensions.iter().fold(1, |all, it| u64::saturating_mul(all, it.places.len() as u64));
        let settings = SETTINGS_PER_ROUND.min(trials.isqrt()).min(all);
        let seeds = seeds.resized(trials / settings);
        Self {
            name: player.name.clone(),
            command: player.bot().map(|bot| bot.command.clone()),
            dimensions,
            settings,
            games_per_seed,
            rounds: (trials.isqrt() * 3 / 4).clamp(5, MAX_ROUNDS).min(seeds.count()),
            seeds,
        }
    }

    /// The most games that it plays.
    pub fn games(&self) -> u64 {
        self.seeds.count() * self.settings * self.games_per_seed
    }

    /// The setting that its result is measured against.
    pub fn start_values(&self) -> Values {
        self.values(&self.start())
    }

    pub(super) fn seeds_of_round(&self, round: u64) -> Option<Seeds> {
        let [first, next] = [round, round + 1].map(|it| it * self.seeds.count() / self.rounds);
        Some(self.seeds.after(first)?.resized(next - first))
    }

    pub(super) fn start(&self) -> Vec<&str> {
        self.dimensions.iter().map(|it| it.start.as_str()).collect()
    }

    pub(super) fn texts(&self, setting: &[u8]) -> Vec<&str> {
        self.dimensions.iter().zip(setting).map(|(it, &place)| it.value(place)).collect()
    }

    pub(super) fn values(&self, texts: &[&str]) -> Values {
        self.dimensions
            .iter()
            .zip(texts)
            .map(|(it, text)| (it.key.clone(), it.typed(text)))
            .collect()
    }

    /// The player with these values. `like` is the same with any others.
    pub(super) fn player(
        &self,
        like: &PlayerSpec,
        texts: &[&str],
        leniency: Leniency,
    ) -> Result<PlayerSpec, RunError> {
        let keys = self.dimensions.iter().map(|it| it.key.as_str());
        let values = Vec::from_iter(keys.zip(texts.iter().copied()));
        let suffix: String = values.iter().map(|(key, value)| format!(":{key}={value}")).collect();
        let mut source = like.source.clone();
        if let (Source::Bot(bot), Some(command)) = (&mut source, &self.command) {
            (bot.command, bot.leniency) = (substitute(command, &values)?, leniency);
        }
        Ok(PlayerSpec::new(&format!("{}{suffix}", self.name), source))
    }

    /// The text that enters one of its players in a run.
    pub(super) fn entry(&self, player: &PlayerSpec) -> Option<String> {
        let Some(bot) = player.bot() else {
            return (player.source == Source::Builtin).then(|| player.name.clone());
        };
        let labelled = format!("{}={}", self.name, bot.command);
        let has_label =
            split_label(&labelled).0 == self.name && self.command != Some(self.name.clone());
        Some(if has_label { labelled } else { format!("tuned={}", bot.command) })
    }

    /// Whether stored rounds can be this search's.
    pub(crate) fn is_sound(&self, rounds: &[Round]) -> bool {
        let fits = |Round { settings, scores, .. }: &Round| {
            !settings.is_empty()
                && settings.len() == scores.len()
                && settings.iter().all(|it| it.len() == self.dimensions.len())
        };
        self.settings > 1
            && self.dimensions.iter().all(Dimension::is_sound)
            && rounds.iter().all(fits)
    }
}

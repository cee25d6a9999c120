//! The search for a player's best parameters.
//!
//! A search plays in rounds. In each, about ten settings play the same fresh seeds; a `model` learns
//! from their differences, and `design` picks the next ones. In the end the best setting is compared with
//! the start. That comparison is an ordinary run, with which the lab keeps the search.

mod design;
mod dimension;
mod domain;
mod effects;
mod kernel;
mod model;
mod optimiser;
mod request;
mod search;
#[cfg(test)]
mod tests;
mod tuner;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use snakelab_common::parameters::Parameter;

use crate::{Plan, RunError, request::Requested};
use dimension::Dimension;
pub use domain::Domain;
pub use effects::{Effect, End, Gain};
pub(crate) use optimiser::Round;
pub use request::SearchRequest;
pub use search::Search;
pub use tuner::{SearchObserver, Tuner};

/// A place for each parameter.
type Setting = Vec<u8>;

/// A value for each parameter, by its key.
pub type Values = Map<String, Value>;

/// A kind of game whose players can be tuned.
pub trait Tunable: Requested {
    /// The parameters of the built-in player that has this name.
    fn parameters(roster: &Self::Roster, name: &str) -> &'static [Parameter];

    /// How well a player has done in a game. More is better.
    fn score(plan: &Plan<Self>, record: &Self::Record, player: usize) -> f64;

    /// Refuses settings under which a fresh seed need not be a fresh game.
    fn check_seeds_matter(&self) -> Result<(), RunError> {
        Ok(())
    }
}

/// What a search has found, before any confirmation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// The best setting.
    pub best: Values,
    /// The setting that it is measured against.
    pub start: Values,
    /// The text that enters the best in a run, unless the caller has supplied the player.
    pub player: Option<String>,
    /// The games of the search.
    pub games: u64,
    /// Their seeds.
    pub seeds: String,
    /// The effect of each parameter, in the order of [`Self::best`].
    pub effects: Vec<Effect>,
}

impl Findings {
    /// Each parameter's key and effect.
    pub fn effects(&self) -> impl Iterator<Item = (&str, &Effect)> {
        self.best.keys().map(String::as_str).zip(&self.effects)
    }

    /// What programs are given: the findings, with the pair that confirms them or not.
    pub fn with_confirmation(&self, confirmation: impl Serialize) -> Value {
        let mut all = serde_json::json!(self);
        all["effects"] = self.effects().map(|(key, it)| (key, serde_json::json!(it))).collect();
        all["confirmation"] = serde_json::json!(confirmation);
        all
    }
}

/// A setting with one parameter at another place.
fn with(setting: &[u8], index: usize, place: u8) -> Setting {
    let mut changed = setting.to_vec();
    changed[index] = place;
    changed
}

/// The first of the items with the highest value.
fn highest<T>(items: impl Iterator<Item = T>, value: impl Fn(&T) -> f64) -> T {
    let valued = items.map(|item| (value(&item), item));
    valued.min_by(|one, other| other.0.total_cmp(&one.0)).expect("there is an item").1
}

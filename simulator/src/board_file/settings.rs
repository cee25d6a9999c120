//! The settings that stand above a grid.

use std::{ops::RangeInclusive, sync::Arc};

use snakelab_common::said;
use snakelab_strategies::grid::Directions;

use super::MAX_NAME_CHARACTERS;
use crate::{
    Seed, Settings, Span,
    names::{self, excerpt},
    numbers,
    settings::allowed,
};

pub(super) const KEYS: [&str; 14] = [
    "name",
    "rules",
    "level",
    "limit",
    "food",
    "refill",
    "seed",
    "drawn",
    "start-length",
    "tail",
    "hunger",
    "fasted",
    "score",
    "expect",
];

/// What a board file says of one grid. It holds in place of any flag.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct GridSettings {
    pub name: Option<Arc<str>>,
    /// The settings that are flags too. None of them is a range.
    pub flags: Settings,
    pub refill: Option<bool>,
    /// The seed of the food, whatever the run's seed is.
    pub seed: Option<Seed>,
    pub drawn: Option<u32>,
    pub fasted: u32,
    /// The moves with which `check` lets it pass.
    pub expect: Option<Directions>,
}

/// The setting that `typed` names. The names of a record's fields count too.
pub(super) fn key(typed: &str) -> Result<&'static str, String> {
    let typed = match typed.to_ascii_lowercase().replace(['_', ' '], "-") {
        alias if alias == "scored" => "score".to_owned(),
        known if KEYS.contains(&known.as_str()) => known,
        _ => typed.to_owned(),
    };
    names::find("setting", &typed, KEYS, |key| key).map_err(|error| error.to_string())
}

impl GridSettings {
    /// Sets one of [`KEYS`].
    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let bare = value.split(';').next().unwrap_or_default().trim();
        match key {
            "name" => self.name = Some(parse_name(value)?),
            "expect" => self.expect = Some(said::expected(bare.split([' ', '\t', ',']))?),
            "refill" => self.refill = Some(switch(bare)?),
            "seed" => self.seed = Some(number(key, bare, 0..=Seed::MAX)?),
            "drawn" => self.drawn = Some(number(key, bare, 0..=u32::MAX)?),
            "fasted" => self.fasted = number(key, bare, 0..=u32::MAX)?,
            // Unlike the start of a game, a position can have no move left.
            "limit" => self.flags.limit = Some(Span::only(number(key, bare, 0..=u32::MAX)?)),
            _ => {
                if !["rules", "tail", "score"].contains(&key) {
                    number(key, bare, allowed(key))?;
                }
                self.flags.set(key, bare).map_err(|error| error.to_string())?;
            }
        }
        match self.flags.rules {
            Some(rules) if !rules.has_levels() && self.flags.level.is_some() => {
                Err(format!("only trail has levels, but this board's rules are {rules}"))
            }
            _ => Ok(()),
        }
    }

    /// The names of its settings that not every rule set may have a use for.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        let others = [
            (self.refill == Some(false)).then_some("refill"),
            self.seed.map(|_| "seed"),
            self.drawn.map(|_| "drawn"),
        ];
        self.flags.flags().into_iter().map(|(name, _)| name).chain(others.into_iter().flatten())
    }
}

fn parse_name(value: &str) -> Result<Arc<str>, String> {
    if !(1..=MAX_NAME_CHARACTERS).contains(&value.chars().count())
        || value.chars().any(|c| c.is_control() && c != '\t')
    {
        return Err(format!("a name must have 1 to {MAX_NAME_CHARACTERS} printable characters"));
    }
    Ok(value.into())
}

fn number<T>(key: &str, value: &str, allowed: RangeInclusive<T>) -> Result<T, String>
where
    T: TryFrom<u64> + PartialOrd + std::fmt::Display,
{
    let number = numbers::whole(value).ok().and_then(|number| T::try_from(number).ok());
    number.filter(|number| allowed.contains(number)).ok_or_else(|| {
        let (min, max) = allowed.into_inner();
        format!("the {key} must be from {min} to {max}, not `{}`", excerpt(value))
    })
}

fn switch(value: &str) -> Result<bool, String> {
    match value.to_ascii_lowercase().as_str() {
        "on" | "yes" | "true" | "1" => Ok(true),
        "off" | "no" | "false" | "0" => Ok(false),
        _ => Err(format!("refill must be on or off, not `{}`", excerpt(value))),
    }
}

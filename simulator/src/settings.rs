//! What a user can say about the boards to play.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use snakelab_strategies::grid::{Rules, Scoring, Tail};

use crate::{
    RuleOptions,
    names::{self, UnknownName, excerpt},
    numbers::{self, NumberError},
    options::EATEN,
};

/// The settings that were given. Each one left out takes its value from the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The rule set.
    pub rules: Option<Rules>,
    /// The number of columns.
    pub width: Option<Span>,
    /// The number of rows.
    pub height: Option<Span>,
    /// The percentage of cells that become walls.
    pub walls: Option<Span>,
    /// The food on the board.
    pub food: Option<Food>,
    /// The most moves.
    pub limit: Option<Span>,
    /// The level of `trail`.
    pub level: Option<Span>,
    /// Whether eaten food stays gone.
    pub no_refill: bool,
    /// The length of the straight line as which the snake starts.
    pub start_length: Option<Span>,
    /// Whether the head may enter the tail's cell.
    pub tail: Option<Tail>,
    /// The moves in a row without food after which the snake starves.
    pub hunger: Option<Span>,
    /// What the score counts. Only [`Scoring::FoodsEaten`] can be chosen.
    pub score: Option<Scoring>,
}

impl Settings {
    /// The settings that were given, as the names and values of their flags.
    pub fn flags(&self) -> Vec<(&'static str, String)> {
        let Self {
            rules,
            width,
            height,
            walls,
            food,
            limit,
            level,
            no_refill,
            start_length,
            tail,
            hunger,
            score,
        } = self;
        let text = |span: &Option<Span>| span.map(|span| span.to_string());
        let flags = [
            ("rules", rules.map(|rules| rules.to_string())),
            ("width", text(width)),
            ("height", text(height)),
            ("walls", text(walls)),
            ("food", food.map(|food| food.to_string())),
            ("limit", text(limit)),
            ("level", text(level)),
            ("no-refill", no_refill.then(String::new)),
            ("start-length", text(start_length)),
            ("tail", tail.map(|tail| tail.to_string())),
            ("hunger", text(hunger)),
            ("score", score.map(|_| EATEN.to_owned())),
        ];
        flags.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// Sets one of [`Self::flags`].
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        match name {
            "rules" => self.rules = Some(names::rules(value)?),
            "width" => self.width = Some(value.parse()?),
            "height" => self.height = Some(value.parse()?),
            "walls" => self.walls = Some(Span::from_percent(value)?),
            "food" => self.food = Some(value.parse()?),
            "limit" => self.limit = Some(value.parse()?),
            "level" => self.level = Some(value.parse()?),
            "no-refill" => self.no_refill = true,
            "start-length" => self.start_length = Some(value.parse()?),
            "tail" => self.tail = Some(RuleOptions::parse_tail(value)?),
            "hunger" => self.hunger = Some(value.parse()?),
            "score" => self.score = Some(RuleOptions::parse_score(value)?),
            _ => return Err(SettingError::NoSuchSetting(name.to_owned())),
        }
        Ok(())
    }
}

/// Text that is not a setting's value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    /// It is neither a number nor a range.
    #[error("`{}` is not a whole number, or a range such as 10-40", excerpt(.0))]
    NotANumber(String),
    /// No setting takes such a number.
    #[error("`{}` is too large; no setting takes more than {}", excerpt(.0), u32::MAX)]
    TooLarge(String),
    /// The range starts above its end.
    #[error("the range {0}-{1} runs backwards; write {1}-{0}")]
    Backwards(u32, u32),
    /// It names no rule set, or no value of an option.
    #[error(transparent)]
    Rules(#[from] UnknownName),
    /// It names no setting.
    #[error("there is no setting `{}`", excerpt(.0))]
    NoSuchSetting(String),
}

/// An inclusive range of whole numbers, from which each seed draws one uniformly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    min: u32,
    max: u32,
}

impl Span {
    /// The numbers from `min` to `max`.
    ///
    /// # Panics
    ///
    /// If `min` is the greater.
    pub const fn new(min: u32, max: u32) -> Self {
        assert!(min <= max, "the span runs backwards");
        Self { min, max }
    }

    /// One number.
    pub const fn only(value: u32) -> Self {
        Self::new(value, value)
    }

    /// Reads a span of percentages, with or without the sign: `5`, `5%`, `0-20%` or `0%-20%`.
    pub fn from_percent(text: &str) -> Result<Self, SettingError> {
        let without_signs = text.trim_end().trim_end_matches('%').replace("%-", "-");
        Self::parse(text, &without_signs)
    }

    /// The lower end.
    pub const fn min(self) -> u32 {
        self.min
    }

    /// The upper end.
    pub const fn max(self) -> u32 {
        self.max
    }

    pub(crate) fn is_within(self, allowed: &RangeInclusive<u32>) -> bool {
        allowed.contains(&self.min) && allowed.contains(&self.max)
    }

    pub(crate) fn varies(self) -> bool {
        self.min != self.max
    }

    /// Reads `digits`, which is the numeric part of what was `typed`.
    fn parse(typed: &str, digits: &str) -> Result<Self, SettingError> {
        let too_large = || SettingError::TooLarge(typed.to_owned());
        let narrow = |number: u64| u32::try_from(number).map_err(|_| too_large());
        match numbers::range(digits) {
            Ok(range) => Ok(Self { min: narrow(*range.start())?, max: narrow(*range.end())? }),
            Err(NumberError::Backwards(min, max)) => {
                Err(SettingError::Backwards(narrow(min)?, narrow(max)?))
            }
            Err(NumberError::TooLarge(_)) => Err(too_large()),
            Err(_) => Err(SettingError::NotANumber(typed.to_owned())),
        }
    }
}

impl FromStr for Span {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        Self::parse(text, text)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.min)?;
        if self.varies() { write!(formatter, "-{}", self.max) } else { Ok(()) }
    }
}

/// How much food a board holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Food {
    /// A number of foods.
    Count(Span),
    /// A percentage of the open cells, rounded down.
    Percent(Span),
}

impl fmt::Display for Food {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(span) => write!(formatter, "{span}"),
            Self::Percent(span) => write!(formatter, "{span}%"),
        }
    }
}

impl FromStr for Food {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        if text.trim_end().ends_with('%') {
            Span::from_percent(text).map(Self::Percent)
        } else {
            text.parse().map(Self::Count)
        }
    }
}

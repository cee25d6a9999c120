//! What a user can say about the boards to play.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use snakelab_strategies::grid::{Rules, Scoring, Size, Tail};

use crate::{
    Level, RuleOptions,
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
        let text = |span: Option<Span>| span.map(|span| span.to_string());
        let flags = [
            ("rules", self.rules.map(|rules| rules.to_string())),
            ("width", text(self.width)),
            ("height", text(self.height)),
            ("walls", text(self.walls)),
            ("food", self.food.map(|food| food.to_string())),
            ("limit", text(self.limit)),
            ("level", text(self.level)),
            ("no-refill", self.no_refill.then(String::new)),
            ("start-length", text(self.start_length)),
            ("tail", self.tail.map(|tail| tail.to_string())),
            ("hunger", text(self.hunger)),
            ("score", self.score.map(|_| EATEN.to_owned())),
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

/// Whether a rule set has a use for the flag, or the setting of a board file, with this name.
pub(crate) fn applies(name: &str, rules: Rules) -> bool {
    match name {
        "walls" => rules.has_random_walls(),
        "food" | "seed" | "drawn" => rules.has_food(),
        "limit" => rules.has_limit(),
        "level" => rules.has_levels(),
        "no-refill" | "refill" => rules.has_optional_refill(),
        "start-length" | "tail" => rules.tail_moves(),
        "score" => rules.has_food() && rules.scoring() != Scoring::FoodsEaten,
        _ => true,
    }
}

/// The numbers that the setting with this name may have.
pub(crate) fn allowed(name: &str) -> RangeInclusive<u32> {
    match name {
        "width" | "height" => Size::MIN_SIDE.into()..=Size::MAX_SIDE.into(),
        "walls" => 0..=90,
        "food in %" => 0..=100,
        "level" => 1..=Level::MAX.into(),
        "start-length" => 1..=Size::MAX_SIDE.into(),
        "limit" | "hunger" => 1..=u32::MAX,
        _ => 0..=u32::MAX,
    }
}

/// Text that is not a setting's value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    /// It is neither a number nor a range.
    #[error(transparent)]
    Number(#[from] NumberError),
    /// It names no rule set, or no value of an option.
    #[error(transparent)]
    Name(#[from] UnknownName),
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
        text.trim_end().trim_end_matches('%').replace("%-", "-").parse()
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

    /// The number of the span that is nearest to `number`.
    pub(crate) fn clamp(self, number: u32) -> u32 {
        number.clamp(self.min, self.max)
    }

    pub(crate) fn varies(self) -> bool {
        self.min != self.max
    }
}

impl FromStr for Span {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let narrow = |number| u32::try_from(number).map_err(|_| NumberError::TooLarge(text.into()));
        let (min, max) = numbers::range(text)?.into_inner();
        Ok(Self { min: narrow(min)?, max: narrow(max)? })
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

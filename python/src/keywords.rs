//! Keyword arguments as the libraries' own types. An error names its argument.

use std::{fmt::Display, num::NonZeroUsize, path::PathBuf};

use pyo3::{
    exceptions::{PyOverflowError, PyTypeError, PyValueError},
    prelude::*,
    types::{PyBool, PyBytes, PyDict, PyList, PyRange, PyString, PyTuple},
};
use snakelab_bench::{
    Caption, Lab, Metric, Seed, Seeds, StoppingRule,
    request::{BotSettings, Request, WantedSeeds},
    tune::SearchRequest,
};
use snakelab_simulator::{
    Arena, BoardFile, RuleOptions, Settings, Span, names,
    numbers::{duration, within},
};
use snakelab_solo::Solo;

use crate::messages::invalid;

/// The most seeds that are taken one by one, so that an endless iterator is an error.
const MAX_LISTED_SEEDS: usize = 10_000_000;

type Value<'py> = Bound<'py, PyAny>;

/// The keyword arguments of a call. One that is `None` counts as left out.
#[derive(FromPyObject)]
pub struct Keywords<'py>(Bound<'py, PyDict>);

/// The settings that were given, and the file of boards.
#[derive(Default, PartialEq)]
pub struct Boards(Settings, Option<PathBuf>);

impl Boards {
    pub fn arena(self) -> anyhow::Result<Arena> {
        Ok(match self {
            Self(settings, Some(path)) => Arena::from_file(BoardFile::read(&path)?, settings)?,
            Self(settings, None) => Arena::seeded(settings)?,
        })
    }

    /// Those of a saved run are taken where none are given.
    pub fn or_saved(self, saved: Option<&Solo>) -> anyhow::Result<Solo> {
        match saved {
            Some(saved) if self == Self::default() => Ok(saved.clone()),
            _ => self.arena().map(|arena| Solo { arena }),
        }
    }
}

impl<'py> Keywords<'py> {
    pub fn boards(&self) -> PyResult<Boards> {
        let settings = Settings {
            rules: self.parse("rules", text, names::rules)?,
            width: self.parse("width", span, str::parse)?,
            height: self.parse("height", span, str::parse)?,
            walls: self.parse("walls", span, Span::from_percent)?,
            food: self.parse("food", span, str::parse)?,
            limit: self.parse("limit", span, str::parse)?,
            level: self.parse("level", span, str::parse)?,
            no_refill: self.switch("no_refill")?,
            start_length: self.parse("start_length", span, str::parse)?,
            tail: self.parse("tail", text, RuleOptions::parse_tail)?,
            hunger: self.parse("hunger", span, str::parse)?,
            score: self.parse("score", text, RuleOptions::parse_score)?,
        };
        Ok(Boards(settings, self.get("boards", |it| it.extract())?))
    }

    /// The request, as yet without players.
    pub fn request(&self) -> PyResult<Request> {
        let games = self.parse("games", number, within(1..=Seeds::MAX))?;
        let seeds = match (games, self.get("seeds", seeds)?) {
            (None, None) => WantedSeeds::Usual,
            (Some(count), None) => WantedSeeds::First(count),
            (None, Some(seeds)) => WantedSeeds::Listed(seeds),
            _ => return Err(invalid("games cannot be used with seeds")),
        };
        let bots = BotSettings {
            keep: self.get("keep", paths)?.unwrap_or_default(),
            reuse: self.switch("reuse")?,
            logs: self.get("logs", |it| it.extract())?,
            time_limit: self.parse("time_limit", number, BotSettings::parse_time_limit)?,
            start_time: self.parse("start_time", number, duration(0))?,
            exit_time: self.parse("exit_time", number, duration(0))?,
            ..BotSettings::default()
        };
        let margin = |value: &_| Ok(real(value)?.to_string());
        let stopping = StoppingRule {
            min_seeds: self.parse("min_games", number, within(2..=Seeds::MAX))?,
            margin: self.parse("margin", margin, StoppingRule::parse_margin)?,
            max_seeds: None,
        };
        let metric = self.parse("metric", text, Metric::parse)?.unwrap_or_default();
        let lab = self.get("lab", |it| it.extract())?.unwrap_or(PathBuf::from(Lab::DEFAULT_FOLDER));
        let label = self.parse("label", text, Caption::parse_label)?;
        Ok(Request { seeds, bots, stopping, metric, lab, label, ..Request::default() })
    }

    /// The request for a search, as yet without its player and parameters.
    pub fn search_request(&self) -> PyResult<SearchRequest> {
        Ok(SearchRequest {
            run: self.request()?,
            budget: self.parse("budget", number, within(1..=Seeds::MAX))?,
            confirm: self.parse("confirm", number, within(2..=Seeds::MAX))?,
            ..SearchRequest::default()
        })
    }

    /// A saved run's number or label.
    pub fn run(&self, name: &str) -> PyResult<Option<String>> {
        self.get(name, number)
    }

    pub fn threads(&self) -> PyResult<Option<NonZeroUsize>> {
        let count = self.parse("threads", number, within(1..=1024_u16))?;
        Ok(count.and_then(|count| NonZeroUsize::new(count.into())))
    }

    /// The caption of the run, unless it is not to be saved.
    pub fn caption_if_saved(&self) -> PyResult<Option<Caption>> {
        let label = self.parse("label", text, Caption::parse_label)?;
        let note = self.parse("note", text, Caption::parse_note)?;
        let is_saved = self.switch("save")?;
        for (name, text) in [("label", &label), ("note", &note)] {
            if text.is_some() && !is_saved {
                return Err(invalid(format!("{name} cannot be used with save=False")));
            }
        }
        Ok(is_saved.then_some(Caption { label, note }))
    }

    pub fn switch(&self, name: &str) -> PyResult<bool> {
        Ok(self.get(name, |it| it.extract())? == Some(true))
    }

    pub fn real(&self, name: &str) -> PyResult<Option<f64>> {
        self.get(name, real)
    }

    /// An argument whose type `read` checks, and whose value a parser of the libraries checks.
    fn parse<T, E: Display>(
        &self,
        name: &str,
        read: fn(&Value<'py>) -> PyResult<String>,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> PyResult<Option<T>> {
        self.get(name, |value| parse(&read(value)?).map_err(invalid))
    }

    fn get<T>(
        &self,
        name: &str,
        convert: impl Fn(&Value<'py>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        let py = self.0.py();
        let value = self.0.get_item(name)?.filter(|value| !value.is_none());
        value.as_ref().map(convert).transpose().map_err(|error| {
            let message = format!("{name}: {}", error.value(py));
            if error.is_instance_of::<PyTypeError>(py) {
                PyTypeError::new_err(message)
            } else if error.is_instance_of::<PyValueError>(py)
                || error.is_instance_of::<PyOverflowError>(py)
            {
                invalid(message)
            } else {
                error
            }
        })
    }
}

fn text(value: &Value<'_>) -> PyResult<String> {
    value.extract()
}

/// One path, or a list of them.
fn paths(value: &Value<'_>) -> PyResult<Vec<PathBuf>> {
    value.extract().map(|path| vec![path]).or_else(|_: PyErr| value.extract())
}

/// Python would take `True` for 1.
fn not_bool<'a, 'py>(value: &'a Value<'py>) -> PyResult<&'a Value<'py>> {
    match value.is_instance_of::<PyBool>() {
        true => Err(PyTypeError::new_err(format!("{value} is not a number"))),
        false => Ok(value),
    }
}

fn real(value: &Value<'_>) -> PyResult<f64> {
    let number: f64 = not_bool(value)?.extract()?;
    if number.is_finite() { Ok(number) } else { Err(invalid(format!("{number} is not finite"))) }
}

/// A whole number, or text such as `10k` or `1.5s`.
fn number(value: &Value<'_>) -> PyResult<String> {
    text(value).or_else(|_| Ok(not_bool(value)?.extract::<i128>()?.to_string()))
}

/// A [`number`], or the two ends of a pair or a range.
fn span(value: &Value<'_>) -> PyResult<String> {
    let is_list = value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>();
    if is_list && value.len()? == 2 || rises_by_one(value)? {
        Ok(format!("{}-{}", number(&value.get_item(0)?)?, number(&value.get_item(-1)?)?))
    } else if value.is_instance_of::<PyRange>() {
        Err(invalid(format!("{value} does not rise in steps of 1")))
    } else {
        number(value)
    }
}

fn rises_by_one(value: &Value<'_>) -> PyResult<bool> {
    Ok(value.is_instance_of::<PyRange>() && value.is_truthy()? && value.getattr("step")?.eq(1)?)
}

fn seeds(value: &Value<'_>) -> PyResult<Seeds> {
    if value.is_instance_of::<PyString>() || rises_by_one(value)? {
        return span(value)?.parse().map_err(invalid);
    }
    let items = value.try_iter().ok().filter(|_| !value.is_instance_of::<PyBytes>());
    let items = items.ok_or(PyTypeError::new_err("give integers, such as range(100) or [7]"))?;
    let items = items.take(MAX_LISTED_SEEDS + 1).map(|item| not_bool(&item?)?.extract());
    let mut listed = items.collect::<PyResult<Vec<Seed>>>()?;
    let is_whole = listed.len() <= MAX_LISTED_SEEDS;
    listed.sort_unstable();
    listed.dedup();
    Seeds::from_rising(listed).filter(|_| is_whole).ok_or_else(|| {
        invalid(format!("list from 1 to {MAX_LISTED_SEEDS} seeds; a range may have more"))
    })
}

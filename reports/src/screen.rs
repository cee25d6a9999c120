//! Fitting the results of a run on a terminal of 100 columns and 24 lines.

use std::collections::HashSet;

use itertools::Itertools;
use snakelab_bench::{Data, Verdict};

use crate::{Table, format::NAME_COLUMNS, table::data_keys};

pub(crate) const COLUMNS: usize = 100;
/// What is left of 24 lines by the hints below the results, and by the messages on saving.
const LINES: usize = 18;
/// The most players that fit, and the most whose pairs all do.
const MAX_PLAYERS: usize = 6;
const MAX_FOR_ALL_PAIRS: usize = 4;

/// Paragraphs and tables.
pub(crate) struct Screen {
    /// Whether nothing is left out, however long it gets.
    is_whole: bool,
    players: usize,
    /// Each with whether it may be left out.
    parts: Vec<(String, bool)>,
}

impl Screen {
    pub fn new(players: usize, is_whole: bool) -> Self {
        Self { is_whole, players, parts: Vec::new() }
    }

    pub fn add(&mut self, part: impl ToString) {
        self.parts.push((part.to_string().trim_matches('\n').to_owned(), false));
    }

    /// Adds a part that is shown if there is room, after the earlier such ones.
    pub fn offer(&mut self, part: Option<impl ToString>) {
        let texts = part.iter().map(|it| it.to_string().trim_matches('\n').to_owned());
        self.parts.extend(texts.map(|text| (text, true)));
    }

    /// The table that `make` gives for names of some width. While that is too wide, it loses the
    /// `optional` columns in their order, and then the middles of its names.
    pub fn fitted(&self, optional: &[impl AsRef<str>], make: impl Fn(usize) -> Table) -> Table {
        const SHORT_NAME: usize = 24;
        if self.is_whole || self.players > MAX_PLAYERS {
            return make(usize::MAX);
        }
        let narrower = (0..=optional.len()).map(|count| (SHORT_NAME, count));
        let shorter = (8..SHORT_NAME).rev().map(|columns| (columns, optional.len()));
        let attempts = [(NAME_COLUMNS, 0)].into_iter().chain(narrower).chain(shorter);
        let tables = attempts.map(|(columns, count)| make(columns).without(&optional[..count]));
        tables.find_or_last(|table| table.width() <= COLUMNS).expect("there are attempts")
    }

    /// The pairs to show of players that are ranked from the best: all, or else those of the new
    /// player, or else the neighbours.
    pub fn pairs<'a>(&self, ranking: &[&'a str], new: Option<&'a str>) -> Vec<[&'a str; 2]> {
        let is_few = self.players <= MAX_PLAYERS;
        let all = ranking.iter().copied().array_combinations();
        match new.filter(|_| is_few) {
            _ if self.players <= MAX_FOR_ALL_PAIRS || is_few && self.is_whole => all.collect(),
            Some(new) => all.filter(|pair| pair.contains(&new)).collect(),
            None => ranking.windows(2).map(|two| [two[0], two[1]]).collect(),
        }
    }

    pub fn finish(mut self) -> String {
        self.parts.retain(|(text, _)| !text.is_empty());
        let height = |text: &str| text.lines().count() + 1;
        let needed: usize = self.parts.iter().filter(|it| !it.1).map(|it| height(&it.0)).sum();
        let is_limited = !self.is_whole && self.players <= MAX_PLAYERS;
        let mut room = if is_limited { (LINES + 1).checked_sub(needed) } else { Some(usize::MAX) };
        let gap = if room.is_some() { "\n\n" } else { "\n" };
        let shown = self.parts.into_iter().filter(|(text, is_optional)| {
            let left =
                room.and_then(|room| room.checked_sub(height(text))).filter(|_| *is_optional);
            room = left.or(room);
            left.is_some() || !is_optional
        });
        shown.map(|(text, _)| text).join(gap) + "\n"
    }
}

/// Text in lines that fit.
pub(crate) fn wrapped(text: impl AsRef<str>) -> String {
    let options =
        textwrap::Options::new(COLUMNS).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text.as_ref(), options.word_separator(textwrap::WordSeparator::AsciiSpace))
}

/// How a player stands to the best value of a sweep, if there is one and the player is not ahead of it.
/// `verdict` has that best as `a`.
pub(crate) fn against_best<'a>(
    ranking: &'a [&'a str],
    verdict: impl Fn([&str; 2]) -> Option<Verdict> + 'a,
) -> impl Fn(&str) -> Option<String> + 'a {
    let base = |name: &&'a str| Some(name.split_once('=')?.0.rsplit_once(':')?.0);
    let swept = HashSet::<&str>::from_iter(ranking.iter().filter_map(base).duplicates());
    let best = ranking.iter().position(|name| swept.contains(base(name).unwrap_or(name)));
    move |name| {
        let rest = Some(&ranking[best?..]).filter(|rest| rest.contains(&name))?;
        let word = match verdict([rest[0], name]) {
            _ if name == rest[0] => "best",
            Some(Verdict::A) => "clearly worse",
            _ => "may be as good",
        };
        Some(word.to_owned())
    }
}

/// The optional columns of a table of players: `first`, then the bots' own figures from the last, and then `last`.
pub(crate) fn optional_columns(first: &[&str], data: &[&Data], last: &[&str]) -> Vec<String> {
    let keys = data_keys(data.iter().copied()).into_iter().rev().map(|key| format!("[{key}]"));
    let owned = |titles: &[&str]| Vec::from_iter(titles.iter().map(|&it| it.to_owned()));
    [owned(first), keys.collect(), owned(last)].concat()
}

//! The progress bar, and the messages about bots that lose games by their own fault.

use std::collections::HashMap;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use snakelab_simulator::{Record, names::excerpt};

use crate::exit::note;

/// A bar on standard error, drawn only if that is a terminal, and the failures of bots.
pub struct Progress {
    bar: Option<ProgressBar>,
    complaints: Complaints,
}

impl Progress {
    /// Counts to `games`, or with none, as far as it gets.
    pub fn new(games: Option<u64>, is_hidden: bool) -> anyhow::Result<Self> {
        let (bar, template) = match games {
            Some(games) => {
                (ProgressBar::new(games), "{wide_bar} {human_pos}/{human_len} games, {eta} left")
            }
            None => (ProgressBar::no_length(), "{spinner} {human_pos} games"),
        };
        let bar = bar
            .with_style(ProgressStyle::with_template(template)?)
            .with_finish(ProgressFinish::AndClear);
        Ok(Self {
            bar: Some(bar).filter(|bar| !is_hidden && !bar.is_hidden()),
            complaints: Complaints::default(),
        })
    }

    pub fn game(&mut self, name: &str, record: &Record) {
        match (self.complaints.message_for(name, record), &self.bar) {
            (Some(message), Some(bar)) => bar.suspend(|| note(message)),
            (Some(message), None) => note(message),
            (None, _) => {}
        }
        self.advance();
    }

    /// Counts a game.
    pub(crate) fn advance(&self) {
        self.bar.iter().for_each(|bar| bar.inc(1));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar = None;
        let mut counts = Vec::from_iter(&self.complaints.0);
        counts.sort();
        for (name, count) in counts.into_iter().filter(|&(_, &count)| count > Complaints::SHOWN) {
            note(format_args!("bot {} lost {count} games by its own fault in all", excerpt(name)));
        }
    }
}

/// How many games each bot has lost by its own fault.
#[derive(Default)]
pub struct Complaints(HashMap<String, u64>);

impl Complaints {
    const SHOWN: u64 = 3;

    /// The message for a game, if it has a complaint that is among its bot's first.
    pub fn message_for(&mut self, name: &str, record: &Record) -> Option<String> {
        let complaint = record.complaint.as_ref()?;
        let count = self.0.entry(name.to_owned()).or_default();
        *count += 1;
        let (name, seed, end) = (excerpt(name), record.seed, record.end.name());
        (*count <= Self::SHOWN).then(|| format!("seed {seed}, {end}: bot {name} {complaint}"))
    }
}

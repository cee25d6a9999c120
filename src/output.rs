//! What the commands that play or read a run print: progress, records, bots' failures, the summary.

use std::{
    collections::HashMap,
    io::{self, BufWriter, IsTerminal, Stdout, Write},
};

use anyhow::Context;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use snakelab_bench::{
    Summary,
    export::{Exporter, write_json_line},
};
use snakelab_reports::{details_text, ranking_table};
use snakelab_simulator::{Arena, Detail, Record, names::excerpt};

use crate::{
    exit::{note, usage},
    options::{Format, detail},
};

#[derive(Args)]
pub struct OutputOptions {
    /// table and json give the summary; jsonl and csv a record of each game
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    /// Add the board and every move to each record
    #[arg(long)]
    replays: bool,
    /// Add quantiles, endings, results by the kind of board and the most telling seeds to the table
    #[arg(long)]
    details: bool,
}

impl OutputOptions {
    pub fn open(&self, arena: &Arena) -> anyhow::Result<Output> {
        let exporter = self
            .format
            .lines()
            .map(|lines| Exporter::new(BufWriter::new(io::stdout()), lines, arena));
        if self.replays && exporter.is_none() {
            return Err(usage(
                "--replays adds to the records of games; use it with --format jsonl or csv",
            ));
        }
        Ok(Output {
            format: self.format,
            details: self.details,
            detail: detail(self.replays),
            exporter,
        })
    }
}

/// Standard output, in the format that was asked for.
pub struct Output {
    format: Format,
    details: bool,
    pub detail: Detail,
    exporter: Option<Exporter<BufWriter<Stdout>>>,
}

impl Output {
    /// Whether records go to the terminal, where they are their own progress bar.
    pub fn is_scrolling(&self) -> bool {
        self.exporter.is_some() && io::stdout().is_terminal()
    }

    pub fn has_records(&self) -> bool {
        self.exporter.is_some()
    }

    pub fn game(&mut self, name: &str, record: &Record) -> io::Result<()> {
        self.exporter.as_mut().map_or(Ok(()), |exporter| exporter.write(name, record))
    }

    pub fn finish(self, summary: Option<&Summary>) -> anyhow::Result<()> {
        let printed = match (self.exporter, summary) {
            (Some(exporter), _) => exporter.into_inner().flush(),
            (None, Some(summary)) if self.format == Format::Json => {
                write_json_line(&mut io::stdout(), summary)
            }
            (None, Some(summary)) => {
                let details = if self.details { details_text(summary) } else { String::new() };
                io::stdout().write_all((ranking_table(summary) + &details).as_bytes())
            }
            (None, None) => Ok(()),
        };
        printed.context("cannot write the results")
    }
}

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
        match (self.complaints.hear(name, record), &self.bar) {
            (Some(message), Some(bar)) => bar.suspend(|| note(message)),
            (Some(message), None) => note(message),
            (None, _) => {}
        }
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
    pub fn hear(&mut self, name: &str, record: &Record) -> Option<String> {
        let complaint = record.complaint.as_ref()?;
        let count = self.0.entry(name.to_owned()).or_default();
        *count += 1;
        let (name, seed, end) = (excerpt(name), record.seed, record.end.name());
        (*count <= Self::SHOWN).then(|| format!("seed {seed}, {end}: bot {name} {complaint}"))
    }
}

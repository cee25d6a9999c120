//! What the commands print on standard output: records, summaries and lists.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use anyhow::Context;
use clap::{Args, ValueEnum};
use serde::Serialize;
use snakelab_bench::{
    Contest, Detail, Lab, LabError, Plan, RunId,
    export::{self, Extras, Items},
    tune::Findings,
};
use snakelab_cli::exit::usage;
use snakelab_reports::{Reported, search_text};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Jsonl,
    Csv,
}

impl Format {
    /// A writer of things with the same fields to standard output, unless this is the table.
    pub fn items(self) -> Option<Items<BufWriter<Stdout>>> {
        let format = match self {
            Self::Table => return None,
            Self::Json => export::Format::Json,
            Self::Jsonl => export::Format::Jsonl,
            Self::Csv => export::Format::Csv,
        };
        Some(Items::new(BufWriter::new(io::stdout()), format))
    }

    /// Prints a list, or else its table.
    pub fn print(self, list: &[impl Serialize], table: impl FnOnce() -> String) -> io::Result<()> {
        let Some(mut items) = self.items() else {
            return io::stdout().write_all(table().as_bytes());
        };
        list.iter().try_for_each(|item| items.write(item))?;
        items.finish().map(drop)
    }

    /// The same, where JSON is one object and not a list.
    pub fn for_one(self) -> Self {
        if self == Self::Json { Self::Jsonl } else { self }
    }
}

#[derive(Args)]
pub struct OutputOptions {
    /// table and json give the summary; jsonl and csv a record of each game
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    /// Add the board and every move to each record
    #[arg(long)]
    replays: bool,
    /// Print all that the table leaves out in order to fit: columns, pairs, quantiles, endings, the
    /// results by the kind of board, and the seeds with the largest differences
    #[arg(long)]
    details: bool,
}

impl OutputOptions {
    /// The output of a run, or with `is_verdict` that of `compare`, which has no records.
    pub fn open(&self, is_verdict: bool) -> anyhow::Result<Output> {
        let Self { format, replays, details } = *self;
        let has_records = !is_verdict && [Format::Jsonl, Format::Csv].contains(&format);
        if replays && !has_records {
            return Err(usage(
                "--replays adds to the records of games; use it with --format jsonl or csv",
            ));
        }
        if details && has_records {
            log::warn!("--details adds to the table, so these records are without it");
        }
        let records = format.items().filter(|_| has_records);
        Ok(Output {
            format,
            details,
            is_verdict,
            extras: Extras { replays, timings: false },
            records,
        })
    }
}

/// Standard output, in the format that was asked for.
pub struct Output {
    format: Format,
    pub details: bool,
    is_verdict: bool,
    pub extras: Extras,
    records: Option<Items<BufWriter<Stdout>>>,
}

impl Output {
    /// How much of each game it needs.
    pub fn detail(&self) -> Detail {
        if self.extras.replays { Detail::Replay } else { Detail::Outcome }
    }

    /// Whether records go to the terminal, where they are their own progress bar.
    pub fn is_scrolling(&self) -> bool {
        self.has_records() && io::stdout().is_terminal()
    }

    /// Whether it is for people, so that hints may follow.
    pub fn is_table(&self) -> bool {
        self.format == Format::Table
    }

    pub fn has_records(&self) -> bool {
        self.records.is_some()
    }

    /// A function that prints a game's record, in a format that has records.
    pub fn games<C: Contest>(
        &mut self,
        plan: &Plan<C>,
        saved: Option<(&Lab, RunId)>,
    ) -> Result<impl FnMut(&C::Record) -> io::Result<()>, LabError> {
        let records = self.records.as_mut();
        let mut write = records.map(|it| C::export(plan, saved, self.extras, it)).transpose()?;
        Ok(move |record: &_| write.as_mut().map_or(Ok(()), |write| write(record)))
    }

    /// Prints what a search has found. `summary` is that of its confirmation, in which `best` plays.
    pub fn finish_search<C: Reported>(
        self,
        findings: &Findings,
        summary: &C::Summary,
        best: &str,
    ) -> anyhow::Result<()> {
        let result = findings.with_confirmation(C::comparison_from(summary, best));
        let details = self.details.then(|| format!("\n{}", C::comparison_text(summary, true)));
        let text = || search_text::<C>(findings, summary, best) + &details.unwrap_or_default();
        let printed = self.format.for_one().print(&[result], text);
        C::warning(summary).inspect(|warning| log::warn!("{warning}"));
        printed.context("cannot write the results")
    }

    /// Ends the records, or else prints the summary.
    pub fn finish<C: Reported>(self, summary: Option<&C::Summary>) -> anyhow::Result<()> {
        let printed = match (self.records, summary) {
            (Some(records), _) => records.finish().map(drop),
            (None, Some(it)) if self.is_verdict => self
                .format
                .for_one()
                .print(&[C::comparison(it)], || C::comparison_text(it, self.details)),
            (None, Some(it)) if self.format == Format::Json => print_json(it),
            (None, Some(it)) => io::stdout().write_all(C::text(it, self.details).as_bytes()),
            (None, None) => Ok(()),
        };
        summary.and_then(C::warning).inspect(|warning| log::warn!("{warning}"));
        printed.context("cannot write the results")
    }
}

/// The text is streamed, since the summary of a thousand strategies has hundreds of megabytes.
fn print_json(summary: &impl Serialize) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut output, summary)?;
    writeln!(output)?;
    output.flush()
}

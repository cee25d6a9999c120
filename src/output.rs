//! What the commands print on standard output: records, summaries and lists.

use std::{
    io::{self, BufWriter, IsTerminal, Stdout, Write},
    mem,
    time::Duration,
};

use anyhow::Context;
use clap::Args;
use serde::Serialize;
use serde_json::{Map, Value};
use snakelab_bench::{
    Plan, Summary,
    export::{Exporter, csv_cell, write_csv_line, write_json_line},
    profile::Profile,
};
use snakelab_reports::{details_text, ranking_table, strategy_advice};
use snakelab_simulator::{Catalog, Detail, Record};

use crate::{
    exit::usage,
    options::{Format, detail},
};

#[derive(Args)]
pub struct OutputOptions {
    /// table and json give the summary; jsonl and csv a record of each game
    #[arg(long, default_value = "table", ignore_case = true)]
    pub(crate) format: Format,
    /// Add the board and every move to each record
    #[arg(long)]
    pub(crate) replays: bool,
    /// Add quantiles, endings, results by the kind of board and the seeds with the largest
    /// differences to the table
    #[arg(long)]
    details: bool,
}

impl OutputOptions {
    /// Refuses flags that do not go with the format.
    pub(crate) fn check(&self) -> anyhow::Result<()> {
        let has_records = self.format.lines().is_some();
        if self.replays && !has_records {
            return Err(usage(
                "--replays adds to the records of games; use it with --format jsonl or csv",
            ));
        }
        if self.details && has_records {
            log::warn!("--details adds to the table, so these records are without it");
        }
        Ok(())
    }

    pub fn open(&self, plan: &Plan) -> anyhow::Result<Output> {
        self.check()?;
        let exporter = self.format.lines().map(|lines| {
            Exporter::new(BufWriter::new(io::stdout()), lines, &plan.arena)
                .with_notes(plan.may_have_notes())
        });
        Ok(Output {
            format: self.format,
            details: self.details,
            detail: detail(self.replays),
            exporter,
            advice: None,
        })
    }
}

/// Standard output, in the format that was asked for.
pub struct Output {
    format: Format,
    details: bool,
    pub detail: Detail,
    exporter: Option<Exporter<BufWriter<Stdout>>>,
    advice: Option<String>,
}

impl Output {
    /// Ends the table by saying which strategy suits the plan's boards, if the plan lacks it.
    pub fn with_advice(self, plan: &Plan, catalog: &Catalog) -> Self {
        Self { advice: strategy_advice(plan, catalog), ..self }
    }

    /// Adds their cycles to the records of games on the chip.
    pub fn with_cycles(self, profiles: &[Profile]) -> Self {
        Self { exporter: self.exporter.map(|exporter| exporter.with_cycles(profiles)), ..self }
    }

    /// Whether records go to the terminal, where they are their own progress bar.
    pub fn is_scrolling(&self) -> bool {
        self.exporter.is_some() && io::stdout().is_terminal()
    }

    pub fn is_table(&self) -> bool {
        self.format == Format::Table
    }

    pub fn has_records(&self) -> bool {
        self.exporter.is_some()
    }

    /// Prints a game's record, with its time if that is given, in a format that has records.
    pub fn game(&mut self, name: &str, record: &Record, time: Option<Duration>) -> io::Result<()> {
        match (&mut self.exporter, time) {
            (Some(exporter), Some(time)) => exporter.write_timed(name, record, time),
            (Some(exporter), None) => exporter.write(name, record),
            (None, _) => Ok(()),
        }
    }

    pub fn finish(self, summary: Option<&Summary>) -> anyhow::Result<()> {
        let printed = match (self.exporter, summary) {
            (Some(exporter), _) => exporter.into_inner().flush(),
            (None, Some(summary)) if self.format == Format::Json => print_json(summary),
            (None, Some(summary)) => {
                let mut text = ranking_table(summary);
                text.extend(self.details.then(|| details_text(summary)));
                text.extend(self.advice.map(|advice| format!("\n{advice}\n")));
                io::stdout().write_all(text.as_bytes())
            }
            (None, None) => Ok(()),
        };
        printed.context("cannot write the results")
    }
}

/// The text is streamed, since the summary of a thousand strategies has hundreds of megabytes.
pub(crate) fn print_json(summary: &impl Serialize) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut output, summary)?;
    writeln!(output)?;
    output.flush()
}

/// Prints things with the same fields as a JSON list, as JSON lines or as CSV.
pub fn print_items(format: Format, items: &[impl Serialize]) -> anyhow::Result<()> {
    let output = &mut io::stdout();
    let mut printer = ItemPrinter::new(format);
    items.iter().try_for_each(|item| printer.print(output, item))?;
    Ok(printer.finish(output)?)
}

/// Does as [`print_items`], one item at a time.
pub struct ItemPrinter {
    format: Format,
    has_begun: bool,
}

impl ItemPrinter {
    pub fn new(format: Format) -> Self {
        Self { format, has_begun: false }
    }

    pub fn print(&mut self, output: &mut impl Write, item: &impl Serialize) -> io::Result<()> {
        let is_first = !mem::replace(&mut self.has_begun, true);
        match self.format {
            Format::Json => {
                output.write_all(if is_first { b"[" } else { b"," })?;
                Ok(serde_json::to_writer(output, item)?)
            }
            Format::Csv => {
                let fields: Map<String, Value> =
                    serde_json::from_value(serde_json::to_value(item)?)?;
                if is_first {
                    write_csv_line(output, fields.keys())?;
                }
                write_csv_line(output, fields.values().map(csv_cell))
            }
            Format::Jsonl | Format::Table => write_json_line(output, item),
        }
    }

    pub fn finish(self, output: &mut impl Write) -> io::Result<()> {
        match self.format {
            Format::Json => output.write_all(if self.has_begun { b"]\n" } else { b"[]\n" }),
            _ => Ok(()),
        }
    }
}

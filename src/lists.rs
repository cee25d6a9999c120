//! `snakelab strategies` and `history`

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;
use serde_json::{Map, Value};
use snakelab_bench::{
    LabError,
    export::{csv_cell, write_csv_line, write_json_line},
};
use snakelab_reports::{history, listing};
use snakelab_simulator::Catalog;

use crate::{
    exit::note,
    options::{Format, LabOptions},
};

#[derive(Args)]
pub struct Strategies {
    /// json gives one list; jsonl and csv a line for each strategy
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
}

impl Strategies {
    pub fn execute(&self, catalog: &Catalog) -> anyhow::Result<()> {
        match self.format {
            Format::Table => Ok(io::stdout().write_all(listing::text(catalog).as_bytes())?),
            format => print_items(format, &listing::entries(catalog)),
        }
    }
}

#[derive(Args)]
pub struct History {
    /// Only the run with this number, or those with this label
    run: Option<String>,
    /// json gives one list; jsonl and csv a line for each run
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    lab: LabOptions,
}

impl History {
    pub fn execute(&self) -> anyhow::Result<()> {
        let mut entries = Vec::new();
        match self.lab.open() {
            Err(empty @ LabError::Empty { .. }) if self.run.is_none() => note(empty),
            lab => {
                let lab = lab?;
                let mut ids = lab.ids(self.run.as_deref())?;
                if let ([], Some(name)) = (&ids[..], &self.run) {
                    ids.push(lab.find(name)?.id);
                }
                for id in ids {
                    entries.push(history::Entry::new(&lab.run(id)?));
                }
            }
        }
        match self.format {
            Format::Table => Ok(io::stdout().write_all(history::text(&entries).as_bytes())?),
            format => print_items(format, &entries),
        }
    }
}

/// Prints things with the same fields as a JSON list, as JSON lines or as CSV.
pub fn print_items(format: Format, items: &[impl Serialize]) -> anyhow::Result<()> {
    let output = &mut io::stdout();
    if format == Format::Json {
        return Ok(write_json_line(output, &items)?);
    }
    for (index, item) in items.iter().enumerate() {
        let fields: Map<String, Value> = serde_json::from_value(serde_json::to_value(item)?)?;
        if format != Format::Csv {
            write_json_line(output, &fields)?;
            continue;
        }
        if index == 0 {
            write_csv_line(output, fields.keys())?;
        }
        write_csv_line(output, fields.values().map(csv_cell))?;
    }
    Ok(())
}

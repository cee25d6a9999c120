//! `snakelab history`

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use clap::Args;
use snakelab_bench::{Lab, LabError, SavedRun};
use snakelab_reports::history::{self, Entry};
use snakelab_simulator::names::excerpt;

use crate::{
    exit::{note, usage},
    options::{Format, LabOptions},
    output::print_items,
    versus,
};

#[derive(Args)]
pub struct Options {
    /// Only the run with this number, or those with this label
    run: Option<String>,
    /// Follow the player with this name, and list only its runs [default: each run's best bot]
    #[arg(short, long, value_name = "NAME")]
    strategy: Option<String>,
    /// json gives one list; jsonl and csv a line for each run
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    lab: LabOptions,
}

pub fn execute(options: &Options) -> anyhow::Result<()> {
    let entries = match options.lab.open() {
        Err(empty @ LabError::Empty { .. }) if options.run.is_none() => {
            note(empty);
            Vec::new()
        }
        lab => entries(&lab?, options)?,
    };
    match options.format {
        Format::Table => Ok(io::stdout().write_all(history::text(&entries).as_bytes())?),
        format => print_items(format, &entries),
    }
}

fn entries(lab: &Lab, options: &Options) -> anyhow::Result<Vec<Entry>> {
    let (mut runs, mut tournaments) = match options.run.as_deref() {
        Some(name) if lab.ids(Some(name))?.is_empty() => match versus::find(lab, name)? {
            Some(run) => (Vec::new(), vec![run]),
            None => (vec![lab.find(name)?], Vec::new()),
        },
        label => (
            lab.runs(label)?.collect::<Result<_, _>>()?,
            lab.runs_of_kind(label)?.collect::<Result<_, _>>()?,
        ),
    };
    let name = options.strategy.as_deref();
    if let Some(name) = name {
        runs.retain(|run| run.own_entry(Some(name)).is_some());
        tournaments.retain(|run| run.own_entry(Some(name)).is_some());
        if runs.is_empty() && tournaments.is_empty() {
            return Err(usage(format!("no run has a player called `{}`", excerpt(name))));
        }
    }
    let players: Vec<_> = runs.iter().filter_map(|run| Some((run, run.own_entry(name)?))).collect();
    let regrets = match lab.regrets(&players) {
        Err(error @ LabError::UnreadableRun { .. }) => {
            log::warn!("{error}; so no player is followed");
            Vec::new()
        }
        regrets => regrets?,
    };
    let entry = |run: &SavedRun| match regrets.iter().flatten().find(|it| it.run == run.id) {
        Some(player) => Entry::new(run).following(player),
        None => Entry::new(run),
    };
    let mut entries = BTreeMap::from_iter(runs.iter().map(|run| (run.id, entry(run))));
    entries.extend(tournaments.iter().map(|run| (run.id, Entry::of_versus(run))));
    Ok(entries.into_values().collect())
}

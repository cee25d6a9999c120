//! `snakelab remove`

use std::{
    collections::BTreeSet,
    io::{self, IsTerminal, Write},
};

use clap::Args;
use snakelab_cli::{
    exit::{note, usage},
    options::LabOptions,
    saved,
};

#[derive(Args)]
pub struct Options {
    /// Each a run's number, or a label for the latest run that has it
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<String>,
    /// Do not ask
    #[arg(short, long)]
    yes: bool,
    #[command(flatten)]
    lab: LabOptions,
}

pub fn execute(options: &Options) -> anyhow::Result<()> {
    let lab = options.lab.open()?;
    let runs = options.runs.iter().map(|run| lab.existing_id(run));
    let runs = Vec::from_iter(runs.collect::<Result<BTreeSet<_>, _>>()?);
    let numbers = Vec::from_iter(runs.iter().map(ToString::to_string)).join(", ");
    let named = format!("run{} {numbers}", if runs.len() == 1 { "" } else { "s" });
    if !options.yes && !is_confirmed(&named)? {
        note("Nothing was removed.");
        return Ok(());
    }
    saved::remove(&lab, &runs)?;
    note(format_args!("Removed {named}."));
    for (label, earlier) in
        options.runs.iter().filter_map(|it| Some((it, lab.existing_id(it).ok()?)))
    {
        note(format_args!("`{label}` now finds run {earlier}."));
    }
    Ok(())
}

fn is_confirmed(runs: &str) -> anyhow::Result<bool> {
    if !io::stdin().is_terminal() {
        return Err(usage(format!("this would delete {runs} for good; add --yes")));
    }
    write!(io::stderr(), "Delete {runs} for good? [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

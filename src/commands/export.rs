//! `snakelab export`

use std::slice;

use clap::Args;
use snakelab_bench::{Lab, RunError, RunGroup, request::Selection};
use snakelab_cli::{options::LabOptions, saved::warn_if_unfinished};
use snakelab_simulator::Catalog;

use crate::{
    game::{Game, for_kind},
    output::OutputOptions,
};

#[derive(Args)]
#[command(mut_arg("format", |format| format.default_value("jsonl")))]
pub struct Options {
    /// The run's number or label, or one of its players as RUN/NAME
    #[arg(default_value = "latest")]
    run: String,
    #[command(flatten)]
    output: OutputOptions,
    /// Add each game's time to its record, or the time for a move to the summary. Without it, equal
    /// runs export equal bytes
    #[arg(long)]
    timings: bool,
    #[command(flatten)]
    lab: LabOptions,
}

pub fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let lab = options.lab.open()?;
    for_kind!(lab.kind_of(&options.run)?, export(options, &lab, catalog))
}

fn export<G: Game>(options: &Options, lab: &Lab, catalog: &Catalog) -> anyhow::Result<()> {
    let selections = Selection::<G>::all(lab, slice::from_ref(&options.run))?;
    let Selection { run, players } = &selections[0];
    let mut output = options.output.open(false)?;
    output.extras.timings = options.timings;
    warn_if_unfinished(lab, run);
    if output.has_records() {
        let (detail, seatings) = (output.detail(), run.plan.seatings());
        let is_chosen = |it: &Vec<usize>| it.iter().any(|player| players.contains(player));
        let is_chosen = Vec::from_iter(seatings.iter().map(is_chosen));
        let mut print = output.games(&run.plan, Some((lab, run.id)))?;
        lab.for_each_game(run, detail, move |(_, seating), record| match is_chosen[seating] {
            true => print(&record).map_err(RunError::Output),
            false => Ok(()),
        })?;
        return output.finish::<G>(None);
    }
    let mut summary = RunGroup::all(lab, selections, &G::roster(catalog))?.remove(0).summary;
    if !options.timings {
        G::remove_timings(&mut summary);
    }
    output.finish::<G>(Some(&summary))
}

//! `snakelab export`

use clap::Args;
use snakelab_bench::RunError;
use snakelab_simulator::Detail;

use crate::{
    options::LabOptions,
    output::OutputOptions,
    saved::warn_if_unfinished,
    versus::{self, Printer},
};

#[derive(Args)]
#[command(mut_arg("format", |format| format.default_value("jsonl")))]
pub struct Options {
    /// The run's number or label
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

pub fn execute(options: &Options) -> anyhow::Result<()> {
    let lab = options.lab.open()?;
    if let Some(run) = versus::find(&lab, &options.run)? {
        let mut printer = Printer::new(&options.output, &run.plan)?;
        printer.has_timings = options.timings;
        return versus::export(&lab, &run, printer);
    }
    let run = lab.find(&options.run)?;
    let mut output = options.output.open(&run.plan)?.with_cycles(&lab.profiles(&run)?);
    warn_if_unfinished(&lab, &run);
    if output.has_records() {
        lab.for_each_game(&run, output.detail, |game| {
            let name = &run.plan.entries[game.entry].name;
            let time = options.timings.then_some(game.time);
            output.game(name, &game.record, time).map_err(RunError::Output)
        })?;
        return output.finish(None);
    }
    let mut summary = lab.summarise(&run, Detail::Outcome, |_, _| Ok(()))?;
    for standing in summary.strategies.iter_mut().filter(|_| !options.timings) {
        standing.ns_per_move = None;
    }
    output.finish(Some(&summary))
}

//! `snakelab export`

use clap::Args;
use snakelab_bench::{Detail, Lab, RunError, RunId};
use snakelab_cli::{options::LabOptions, saved::warn_if_unfinished};

use crate::{
    game::{Game, for_kind},
    output::OutputOptions,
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
    let id = lab.find_id(&options.run)?;
    for_kind!(lab.kind(id)?, export(options, &lab, id))
}

fn export<G: Game>(options: &Options, lab: &Lab, id: RunId) -> anyhow::Result<()> {
    let run = lab.run::<G>(id)?;
    let mut output = options.output.open(false)?;
    output.extras.timings = options.timings;
    warn_if_unfinished(lab, &run);
    if output.has_records() {
        let detail = output.detail();
        let mut print = output.games(&run.plan, Some((lab, id)))?;
        lab.for_each_game(&run, detail, move |_, record| print(&record).map_err(RunError::Output))?;
        return output.finish::<G>(None);
    }
    let mut summary = lab.summarise(&run, Detail::Outcome, |_| Ok(()))?;
    if !options.timings {
        G::remove_timings(&mut summary);
    }
    output.finish::<G>(Some(&summary))
}

//! `snakelab resume`

use clap::Args;
use snakelab_bench::{Lab, Run, RunId};
use snakelab_cli::{
    exit::note,
    options::{LabOptions, OpenOptions, ThreadOptions},
};
use snakelab_reports::grouped;
use snakelab_simulator::Catalog;

use super::complete::{self, Printer};
use crate::{
    game::{Game, for_kind},
    output::OutputOptions,
};

#[derive(Args)]
pub struct Options {
    /// The run's number or label
    #[arg(default_value = "latest")]
    run: String,
    /// Go on although snakelab, a server's version or a file that was only watched has changed since the run began, or a bot makes no move
    #[arg(long)]
    force: bool,
    /// A Battlesnake's URL with its login, which the lab has not kept
    #[arg(long, value_name = "URL")]
    url: Vec<String>,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    open: OpenOptions,
}

pub fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let lab = options.lab.open()?;
    let id = lab.find_id(&options.run)?;
    for_kind!(lab.kind(id)?, resume(options, &lab, id, catalog))
}

fn resume<G: Game>(
    options: &Options,
    lab: &Lab,
    id: RunId,
    catalog: &Catalog,
) -> anyhow::Result<()> {
    let (saved, roster) = (lab.run::<G>(id)?, &G::roster(catalog));
    let printer = Printer { output: options.output.open(false)?, roster, costs: String::new() };
    let games = saved.plan.games();
    let left = games.saturating_sub(saved.played);
    note(format_args!("Run {id}: {} of {} games to play", grouped(left), grouped(games)));
    let threads = options.threads.threads();
    let run =
        (left > 0).then(|| Run::resume(&saved, &options.url, options.force, roster, lab, threads));
    complete::saved(lab, &saved, run.transpose()?, printer, &options.open)?.printed
}

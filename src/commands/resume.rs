//! `snakelab resume`

use clap::Args;
use snakelab_bench::{Lab, Run, RunId};
use snakelab_cli::{
    exit::note,
    options::{LabOptions, OpenOptions, ThreadOptions},
    saved::games_so_far,
};
use snakelab_reports::grouped;
use snakelab_simulator::Catalog;

use super::{
    complete::{self, Printer},
    tune,
};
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
    let search = lab.search(id)?;
    let mut printer = Printer::new(options.output.open(search.is_some())?, roster);
    let (played, games) = games_so_far(&saved, search.as_ref());
    let left = games.saturating_sub(played);
    note(format_args!("Run {id}: {} of {} games to play", grouped(left), grouped(games)));
    let threads = options.threads.threads();
    let resumed = || Run::resume(&saved, &options.url, options.force, roster, lab, threads);
    let mut run = (!saved.is_complete()).then(resumed).transpose()?;
    printer.findings = match (search, &mut run) {
        (Some(it), Some(run)) => Some(tune::find(&it.search, Some((lab, &saved)), run, roster)?),
        (search, _) => search.and_then(|it| it.findings),
    };
    // A search gives its run the best setting as a player.
    let saved = if printer.findings.is_some() { lab.run(id)? } else { saved };
    complete::saved(lab, &saved, run, printer, &options.open)?.printed
}

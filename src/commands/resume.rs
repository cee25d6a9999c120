//! `snakelab resume`

use clap::Args;
use snakelab_bench::{Lab, Run, SavedRun, internal::PlanSettings};
use snakelab_reports::grouped;
use snakelab_simulator::Catalog;
use snakelab_versus::{Settings, Tournament, restore_logins};

use crate::{
    exit::note,
    options::{LabOptions, OpenOptions, ThreadOptions},
    output::OutputOptions,
    progress::Progress,
    saved,
    versus::{self, Printer},
};

#[derive(Args)]
pub struct Options {
    /// The run's number or label
    #[arg(default_value = "latest")]
    run: String,
    /// Go on although snakelab or a bot has changed since the run began, or a bot makes no move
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
    if let Some(run) = versus::find(&lab, &options.run)? {
        return resume_versus(options, &lab, &run);
    }
    let saved = lab.find(&options.run)?;
    let plan = &saved.plan;
    let output = options.output.open(plan)?.with_advice(plan, catalog);
    let left = games_left(&saved);
    if left > 0 {
        let run = Run::of_saved(&lab, &saved, catalog)?
            .with_crew(options.threads.crew())
            .with_any_build(options.force);
        let mut progress = Progress::new(Some(left), false)?;
        saved::resumable(&lab, &saved, options.flags(), || {
            run.complete(&lab, &saved, move |name, record| {
                progress.game(name, record);
                Ok(())
            })
        })?;
    }
    saved::conclude(&lab, &saved, output, &options.open)
}

fn resume_versus(options: &Options, lab: &Lab, run: &SavedRun<Settings>) -> anyhow::Result<()> {
    let printer = Printer::new(&options.output, &run.plan)?;
    let mut tournament = None;
    if games_left(run) > 0 {
        if !options.force {
            run.check_build(&run.plan.entries)?;
        }
        let mut plan = run.plan.clone();
        restore_logins(&mut plan, &options.url)?;
        let started = Tournament::start(&plan, options.threads.crew())?.resumed(options.force);
        tournament = Some((started, options.flags()));
    }
    versus::complete(lab, run, tournament, printer, &options.open)
}

/// The games that a run lacks, which a note tells the user of.
fn games_left(run: &SavedRun<impl PlanSettings>) -> u64 {
    let games = run.plan.games();
    let left = games.saturating_sub(run.played);
    note(format_args!("Run {}: {} of {} games to play", run.id, grouped(left), grouped(games)));
    left
}

impl Options {
    /// The flags that resuming again would need.
    fn flags(&self) -> &'static str {
        if self.force { " --force" } else { "" }
    }
}

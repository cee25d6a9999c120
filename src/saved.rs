//! `snakelab export` and `resume`, and what the commands for saved runs share.

use anyhow::anyhow;
use clap::Args;
use snakelab_bench::{Lab, Origin, Run, RunError, SavedRun};
use snakelab_reports::grouped;
use snakelab_simulator::{Catalog, names::excerpt};

use crate::{
    exit::{note, usage},
    options::{LabOptions, ThreadOptions},
    output::{Output, OutputOptions, Progress},
    report::ReportOptions,
};

#[derive(Args)]
#[command(mut_arg("format", |format| format.default_value("jsonl")))]
pub struct Export {
    /// The run's number or label
    #[arg(default_value = "latest")]
    run: String,
    #[command(flatten)]
    output: OutputOptions,
    /// Add the time for a move to the summary. Without it, equal runs export equal bytes
    #[arg(long)]
    timings: bool,
    #[command(flatten)]
    lab: LabOptions,
}

impl Export {
    pub fn execute(&self) -> anyhow::Result<()> {
        let lab = self.lab.open()?;
        let run = lab.find(&self.run)?;
        let mut output = self.output.open(&run.plan.arena)?;
        warn_if_unfinished(&run);
        let mut summary =
            match lab.summarise(&run, output.detail, |name, game| output.game(name, game)) {
                Err(RunError::NoGames) if output.has_records() => return output.finish(None),
                summary => summary?,
            };
        for standing in summary.strategies.iter_mut().filter(|_| !self.timings) {
            standing.ns_per_move = None;
        }
        output.finish(Some(&summary))
    }
}

#[derive(Args)]
pub struct Resume {
    /// The run's number or label
    #[arg(default_value = "latest")]
    run: String,
    /// Go on although snakelab or a bot has changed since the run began
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    report: ReportOptions,
}

impl Resume {
    pub fn execute(&self, catalog: &Catalog) -> anyhow::Result<()> {
        let lab = self.lab.open()?;
        let saved = lab.find(&self.run)?;
        let (id, plan) = (saved.id, &saved.plan);
        let output = self.output.open(&plan.arena)?;
        let left = plan.games().saturating_sub(saved.played);
        if left > 0 && !self.force && saved.origin.build != Origin::build_for(plan) {
            return Err(usage(format!(
                "run {id} was begun with a different build of snakelab or of a bot, which may play \
                 differently; --force goes on all the same"
            )));
        }
        note(format_args!(
            "Run {id}: {} of {} games to play",
            grouped(left),
            grouped(plan.games())
        ));
        if left > 0 {
            let run = Run::of_plan(plan, catalog)?.with_crew(self.threads.crew());
            let mut progress = Progress::new(Some(left), false)?;
            let played = run.complete(&lab, &saved, move |name, record| {
                progress.game(name, record);
                Ok(())
            });
            played.map_err(|error| broken_off(error, &lab, &saved))?;
        }
        conclude(&lab, &saved, output, &self.report)
    }
}

/// Prints a run that has just become complete as `snakelab run` would have, and writes its report.
pub fn conclude(
    lab: &Lab,
    run: &SavedRun,
    mut output: Output,
    report: &ReportOptions,
) -> anyhow::Result<()> {
    let summary = lab.summarise(run, output.detail, |name, game| output.game(name, game))?;
    lab.note_standings(run, &summary)?;
    let printed = output.finish(Some(&summary));
    report.publish(lab, run, summary).and(printed)
}

/// The index of a run's strategy.
pub fn entry_of(run: &SavedRun, name: &str) -> anyhow::Result<usize> {
    let names: Vec<&str> = run.plan.entries.iter().map(|entry| entry.name.as_str()).collect();
    names.iter().position(|&it| it == name).ok_or_else(|| {
        usage(format!("run {} has no `{}`; it has {}", run.id, excerpt(name), names.join(", ")))
    })
}

/// Adds to an interruption how to go on.
pub fn broken_off(error: RunError, lab: &Lab, run: &SavedRun) -> anyhow::Error {
    let (RunError::Interrupted, Ok(now)) = (&error, lab.run(run.id)) else { return error.into() };
    let (played, games) = (grouped(now.played), grouped(run.plan.games()));
    anyhow!(error).context(format!(
        "interrupted; {played} of {games} games are saved, and `snakelab resume {}` plays the rest",
        run.id
    ))
}

pub fn warn_if_unfinished(run: &SavedRun) {
    if !run.is_complete() {
        let (id, played, games) = (run.id, grouped(run.played), grouped(run.plan.games()));
        note(format_args!(
            "warning: run {id} has only {played} of its {games} games; see `snakelab resume`"
        ));
    }
}

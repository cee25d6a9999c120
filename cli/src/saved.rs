//! What the commands for saved runs share.

use std::{
    io::{self, Write},
    path::Path,
};

use snakelab_bench::{
    Lab, LabError, Regret, RunError, RunId, SavedRun, Study, Summary, internal::PlanSettings,
};
use snakelab_reports::{Report, grouped, regret_text};
use snakelab_simulator::{PlayError, Seed, names::printable};

use crate::{
    arguments,
    exit::{self, note},
    options::OpenOptions,
    output::Output,
};

/// Calls `play`. If that is interrupted, or fails in a way that can be resumed, the exit message
/// gives the `resume` command, with `flags` appended.
pub fn resumable<T, A: PlanSettings>(
    lab: &Lab,
    run: &SavedRun<A>,
    flags: &str,
    play: impl FnOnce() -> Result<T, RunError>,
) -> Result<T, RunError> {
    let resume = resume_command(lab, run.id) + flags;
    // If printing blocks, an interrupt ends the process before `play` returns.
    exit::set_hint(Some(format!("`{resume}` plays the games that are not saved")));
    let played = play();
    let condition = match &played {
        Ok(_)
        | Err(RunError::OtherBuild { .. } | RunError::Lab(LabError::InUse { .. }))
        | Err(RunError::Unplayed { cause: PlayError::TooLong, .. }) => None,
        Err(RunError::BotChanged { .. }) => Some(" once that file is as it was"),
        Err(_) => Some(""),
    };
    exit::set_hint(condition.and_then(|condition| {
        let saved = grouped(lab.run_of_kind::<A>(run.id).ok()?.played);
        let games = grouped(run.plan.games());
        Some(format!(
            "{saved} of {games} games are saved, and `{resume}` finishes the run{condition}"
        ))
    }));
    played
}

/// Prints a run that has just become complete as `snakelab run` would have, and writes its report.
pub(crate) fn conclude(
    lab: &Lab,
    run: &SavedRun,
    mut output: Output,
    open: &OpenOptions,
) -> anyhow::Result<()> {
    if run.plan.games() == 0 {
        note_empty_shard(run.id);
        return output.finish(None);
    }
    let summary = lab.summarise(run, output.detail, |name, game| output.game(name, game, None))?;
    lab.note_standings(run, &summary)?;
    publish(lab, run, summary, output, open)
}

pub(crate) fn note_empty_shard(run: RunId) {
    note(format_args!("Run {run} is a shard without a seed, so it has no games."));
}

/// Prints the summary of a complete run and writes its report. Either is done if the other fails.
pub(crate) fn publish(
    lab: &Lab,
    run: &SavedRun,
    summary: Summary,
    output: Output,
    open: &OpenOptions,
) -> anyhow::Result<()> {
    /// Regret needs the games read twice more, so larger runs get it only from `snakelab regret`.
    const MAX_GAMES_FOR_REGRET: u64 = 100_000;
    let run = &lab.run(run.id)?;
    let entries = &run.plan.entries;
    let own = (0..entries.len()).filter(|&it| entries.len() == 1 || entries[it].bot.is_some());
    let shows_regret = output.is_table() && run.plan.games() <= MAX_GAMES_FOR_REGRET;
    let own: Vec<_> = own.filter(|_| shows_regret).map(|entry| (run, entry)).collect();
    let printed = output.finish(Some(&summary)).and_then(|()| {
        let regrets: Vec<_> = lab.regrets(&own)?.into_iter().flatten().collect();
        if let Some(best) = regrets.iter().max_by(|a, b| a.relative.total_cmp(&b.relative)) {
            write!(io::stdout(), "\n{}", regret_table(lab, &regrets, best))?;
        }
        Ok(())
    });
    announce(lab, run, summary, open).and(printed)
}

/// Says that a complete run is saved, and writes its report.
pub fn announce(
    lab: &Lab,
    run: &SavedRun,
    summary: Summary,
    open: &OpenOptions,
) -> anyhow::Result<()> {
    let report = || {
        let run = lab.run(run.id)?;
        // A saved player may be one of the others, which only reading their games shows.
        let studies = match run.plan.entries.iter().any(|entry| entry.is_copy()) {
            true => Study::all(lab, vec![run])?,
            false => vec![Study::of_run(lab, run, summary)],
        };
        Ok(Report::new(&studies, None, &[])?)
    };
    announce_with(lab, run.id, open, report)
}

/// Like [`announce`], with a function that makes the report.
pub(crate) fn announce_with(
    lab: &Lab,
    run: RunId,
    open: &OpenOptions,
    report: impl FnOnce() -> anyhow::Result<Report>,
) -> anyhow::Result<()> {
    note(format_args!("\nSaved as run {run}."));
    let page = report()?.write(&lab.folder().join("reports").join(run.to_string()), false)?;
    note(format_args!("Report: {}", page.display()));
    open.open_if_asked(&page);
    Ok(())
}

/// The players' regret, with the command that shows the worst game of `focus`.
pub(crate) fn regret_table(lab: &Lab, players: &[Regret], focus: &Regret) -> String {
    regret_text(players, focus, |game| explain_command(lab, focus.run, &focus.name, game.seed))
}

/// The command line that explains one saved game.
pub(crate) fn explain_command(lab: &Lab, run: RunId, name: &str, seed: Seed) -> String {
    let player = format!("{run}/{name}");
    let player = shlex::try_quote(&player).unwrap_or_default();
    let flag = Lab::flag_for(lab.folder());
    printable(&format!("{} explain {player} --seed {seed}{flag}", program()))
}

pub fn warn_if_unfinished(lab: &Lab, run: &SavedRun<impl PlanSettings>) {
    if !run.is_complete() {
        let hint = format!("; `{}` plays the rest", resume_command(lab, run.id));
        log::warn!(
            "run {} has only {} of its {} games{}",
            run.id,
            grouped(run.played),
            grouped(run.plan.games()),
            if run.plan.can_be_resumed() { &hint } else { "" }
        );
    }
}

fn resume_command(lab: &Lab, run: RunId) -> String {
    format!("{} resume {run}{}", program(), Lab::flag_for(lab.folder()))
}

/// The name of this program, which differs where users add their own strategies.
fn program() -> String {
    let path = arguments().first().map_or(Path::new("snakelab"), Path::new);
    path.file_stem().unwrap_or_default().display().to_string()
}

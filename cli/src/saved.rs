//! What the programs say about saved runs.

use snakelab_bench::{
    Contest, Lab, LabError, RunError, RunGroup, RunId, SavedRun, Source, request::Selection,
};
use snakelab_common::login;
use snakelab_reports::{Reported, grouped};

use crate::{
    exit::{self, note},
    options::OpenOptions,
    program,
};

/// Calls `play`. If that is interrupted, or fails in a way that can be resumed, the exit message
/// gives the `resume` command.
pub fn resumable<T, C: Contest>(
    lab: &Lab,
    run: &SavedRun<C>,
    is_forced: bool,
    play: impl FnOnce() -> Result<T, RunError>,
) -> Result<T, RunError> {
    let resume = resume_command(lab, run) + if is_forced { " --force" } else { "" };
    // If printing blocks, an interrupt ends the process before `play` returns.
    exit::set_hint(Some(format!("`{resume}` plays the games that are not saved")));
    let played = play();
    let condition = match &played {
        Ok(_) | Err(RunError::Lab(LabError::InUse { .. })) => None,
        Err(RunError::OtherBuild { .. } | RunError::Refused(_)) => None,
        Err(RunError::BotChanged { .. }) => Some(" once that file is as it was"),
        Err(_) => Some(""),
    };
    exit::set_hint(condition.and_then(|condition| {
        let saved = grouped(lab.run::<C>(run.id).ok()?.played);
        let games = grouped(run.plan.games());
        Some(format!(
            "{saved} of {games} games are saved, and `{resume}` finishes the run{condition}"
        ))
    }));
    played
}

/// Says that a complete run is saved, and writes its report.
pub fn announce<C: Reported>(
    lab: &Lab,
    id: RunId,
    summary: C::Summary,
    roster: &C::Roster,
    open: &OpenOptions,
) -> anyhow::Result<()> {
    note(format_args!("\nSaved as run {id}."));
    let run = lab.run::<C>(id)?;
    // A saved player may be one of the others, which only reading their games shows.
    let groups = match run.plan.players.iter().any(|player| player.is_saved()) {
        true => RunGroup::all(lab, vec![Selection::whole(run)], roster)?,
        false => vec![RunGroup::of_run(lab, run, summary)],
    };
    let page = C::report(&groups, None)?
        .write(&lab.folder().join("reports").join(id.to_string()), false)?;
    note(format_args!("Report: {}", page.display()));
    open.open_if_asked(&page);
    Ok(())
}

/// Logs a warning if a run lacks games.
pub fn warn_if_unfinished<C: Contest>(lab: &Lab, run: &SavedRun<C>) {
    if !run.is_complete() {
        let hint = format!("; `{}` plays the rest", resume_command(lab, run));
        log::warn!(
            "run {} has only {} of its {} games{}",
            run.id,
            grouped(run.played),
            grouped(run.plan.games()),
            if run.plan.can_be_resumed() { &hint } else { "" }
        );
    }
}

fn resume_command<C>(lab: &Lab, run: &SavedRun<C>) -> String {
    let mut command = format!("{} resume {}{}", program(), run.id, Lab::flag_for(lab.folder()));
    for player in &run.plan.players {
        if let Source::Url(url) = &player.source
            && login::split(url).0 == Some(login::MASK)
        {
            command += &format!(" --url {}", url.replacen(login::MASK, "USER:PASSWORD", 1));
        }
    }
    command
}

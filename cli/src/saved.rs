//! What the programs say about saved runs.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use indicatif::DecimalBytes;
use snakelab_bench::{
    Caption, Contest, Lab, LabError, Run, RunError, RunGroup, RunId, SavedRun, Source,
    VersionError, store::SavedSearch,
};
use snakelab_common::{login, names::excerpt};
use snakelab_reports::{Purpose, Reported, counted, grouped, remove_report};

use crate::{
    exit::{self, note},
    options::OpenOptions,
    program,
};

/// The folder of a lab that has a folder for each report.
pub const REPORTS: &str = "reports";

/// Enters a run in a lab, and says which files of its new bots are kept.
pub fn begin<C: Contest>(
    lab: &Lab,
    run: &Run<C>,
    caption: &Caption,
) -> Result<SavedRun<C>, LabError> {
    let begun = run.begin(lab, caption)?;
    let (versions, mut files, mut warned) = (run.versions(), BTreeMap::new(), BTreeSet::new());
    for (player, version) in run.plan().players.iter().zip(&versions).filter(|it| !it.0.is_saved())
    {
        let Some(version) = version else { continue };
        if version.files.is_empty() && warned.insert(player.bot().map(|bot| &bot.command)) {
            log::warn!(
                "the command of bot `{}` names no file and git tracks none, so nothing of it is kept or watched; see --keep",
                excerpt(&player.name)
            );
        }
        files.extend(version.files.iter().map(|file| (&file.path, file)));
    }
    let mut files = Vec::from_iter(files.into_values());
    files.sort_by_key(|file| (!file.named, !file.code));
    let list = |is_kept: bool| {
        let name = |it: &Path| excerpt(&it.file_name().map_or(it, Path::new).to_string_lossy());
        let mut names = files.iter().filter(|it| it.kept == is_kept).map(|it| name(&it.path));
        let first = names.next()?;
        Some(match &Vec::from_iter(names)[..] {
            [] => first,
            [second] => format!("{first} and {second}"),
            others => format!("{first} and {}", counted(others.len() as u64, "more file")),
        })
    };
    let bytes =
        files.iter().filter_map(|file| file.content.as_ref()).map(|it| it.len() as u64).sum();
    let kept = list(true).map(|files| format!("Kept {files} ({}).", DecimalBytes(bytes)));
    let watched = list(false).map(|files| format!("Only watched: {files}."));
    if !files.is_empty() {
        note(Vec::from_iter(kept.into_iter().chain(watched)).join(" "));
    }
    Ok(begun)
}

/// Deletes runs, with each report that they are in and the files that no other run keeps.
pub fn remove(lab: &Lab, runs: &[RunId]) -> anyhow::Result<()> {
    lab.remove(runs)?;
    for folder in fs::read_dir(lab.folder().join(REPORTS)).into_iter().flatten().flatten() {
        if runs.iter().any(|&run| is_report_of(&folder.file_name().to_string_lossy(), run)) {
            remove_report(&folder.path())?;
        }
    }
    if let Err(error) = lab.shrink() {
        log::warn!("the runs are removed, but their room is not given back: {error}");
    }
    Ok(())
}

/// Whether a folder such as `3`, `3-part`, `1+3` or `1-to-9` has a report on a run.
fn is_report_of(folder: &str, run: RunId) -> bool {
    match folder.split_once("-to-").map(|(one, other)| (one.parse::<RunId>(), other.parse())) {
        Some((Ok(one), Ok(other))) => (one.min(other)..=one.max(other)).contains(&run),
        _ => folder.trim_end_matches("-part").split('+').any(|it| it.parse() == Ok(run)),
    }
}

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
        Err(RunError::Version { cause: VersionError::Changed(_), .. }) => {
            Some(" once that file is as it was")
        }
        Err(_) => Some(""),
    };
    exit::set_hint(condition.and_then(|condition| {
        let so_far = games_so_far(&lab.run::<C>(run.id).ok()?, lab.search(run.id).ok()?.as_ref());
        let (saved, games) = (grouped(so_far.0), grouped(so_far.1));
        Some(format!(
            "{saved} of {games} games are saved, and `{resume}` finishes the run{condition}"
        ))
    }));
    played
}

/// The games that are saved and those that are planned: of a run, or of its search until that has ended.
pub fn games_so_far<C: Contest>(run: &SavedRun<C>, search: Option<&SavedSearch>) -> (u64, u64) {
    match search.filter(|it| it.findings.is_none()) {
        Some(saved) => (saved.played(), saved.search.games()),
        None => (run.played, run.plan.games()),
    }
}

/// Says that a complete run is saved, and writes its report.
pub fn announce<C: Reported>(
    lab: &Lab,
    id: RunId,
    summary: C::Summary,
    open: &OpenOptions,
) -> anyhow::Result<()> {
    let run = lab.run::<C>(id)?;
    let label = run.label.as_ref().map(|label| format!(", labelled {}", excerpt(label)));
    note(format_args!("Saved as run {id}{}.", label.unwrap_or_default()));
    let page = C::report(&[RunGroup::of_run(lab, run, summary)], None, Purpose::Page)?
        .write(&lab.folder().join(REPORTS).join(id.to_string()), false)?;
    note(format_args!("Report: {}", page.display()));
    open.open_if_asked(&page);
    Ok(())
}

/// Logs a warning if a run lacks games.
pub fn warn_if_unfinished<C: Contest>(lab: &Lab, run: &SavedRun<C>) {
    if !run.is_complete() {
        let hint = format!("; `{}` plays the rest", resume_command(lab, run));
        let (played, games) = games_so_far(run, lab.search(run.id).ok().flatten().as_ref());
        log::warn!(
            "run {} has only {} of its {} games{}",
            run.id,
            grouped(played),
            grouped(games),
            if run.plan.can_be_resumed() { &hint } else { "" }
        );
    }
}

fn resume_command<C>(lab: &Lab, run: &SavedRun<C>) -> String {
    let mut command = format!("{} resume {}{}", program(), run.id, Lab::flag_for(lab.folder()));
    for player in run.plan.players.iter().filter(|player| !player.is_saved()) {
        if let Source::Url(url) = &player.source
            && login::split(url).0 == Some(login::MASK)
        {
            command += &format!(" --url {}", url.replacen(login::MASK, "USER:PASSWORD", 1));
        }
    }
    command
}

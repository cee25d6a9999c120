//! What saved players bring to a run: their settings, their seeds and their opponents.

use snakelab_common::{
    login,
    names::{excerpt, printable},
};

use crate::{Contest, Lab, Plan, PlayerSpec, RunError, SavedRun, Seeds, Source};

/// The run of each saved player, with that player's index there.
pub(super) fn runs_of<C: Contest>(
    lab: &Lab,
    players: &[PlayerSpec],
) -> Result<Vec<(SavedRun<C>, usize)>, RunError> {
    let saved = players.iter().filter_map(|player| match player.source {
        Source::Saved(run, index) => Some((run, index)),
        _ => None,
    });
    saved.map(|(run, index)| Ok((lab.run(run)?, index))).collect()
}

/// The opponents that saved players bring, under their own names: those of the first run that has any.
/// A player that `is_alone` also takes the others of its run for its opponents.
pub(super) fn opponents_of<C: Contest>(
    saved: &[(SavedRun<C>, usize)],
    is_alone: bool,
) -> Vec<PlayerSpec> {
    let of_run = |(run, own): &(SavedRun<C>, usize)| {
        let Plan { contest, players, .. } = &run.plan;
        let takes_all = is_alone && contest.seats() > 1 && run.plan.contenders() == players.len();
        let chosen =
            players.iter().enumerate().filter(|it| it.0 != *own && (takes_all || it.1.is_opponent));
        Vec::from_iter(
            chosen.map(|(index, it)| PlayerSpec {
                source: Source::Saved(run.id, index),
                ..it.clone()
            }),
        )
    };
    saved.iter().map(of_run).find(|opponents| !opponents.is_empty()).unwrap_or_default()
}

/// The seeds that all of these players have played.
pub(super) fn seeds_of<C: Contest>(
    lab: &Lab,
    players: &[(SavedRun<C>, usize)],
) -> Result<Option<Seeds>, RunError> {
    let mut shared: Option<Seeds> = None;
    for (run, player) in players {
        let played = lab.seeds_played(run, *player)?;
        let seeds = played.and_then(|it| it.intersection(shared.as_ref().unwrap_or(&it)));
        let lack =
            || RunError::refused(format!("run {} has played no seed that can be used", run.id));
        shared = Some(seeds.ok_or_else(lack)?);
    }
    Ok(shared)
}

/// Makes a saved player one that plays now, provided that it is still what it was. The lab cannot see
/// all of a bot, which matters most for the one that its user is editing, so only an opponent may be a bot.
pub(super) fn revive<C: Contest>(lab: &Lab, player: &mut PlayerSpec) -> Result<(), RunError> {
    let Source::Saved(run, index) = player.source else { return Ok(()) };
    let (run, index) = lab.original::<C>(run, index)?;
    let source = &run.plan.players[index].source;
    let obstacle = match (source, run.changed_file(index)) {
        (_, Some(file)) => format!("{} has changed since", printable(&file.to_string_lossy())),
        (Source::Url(_), _) => "its URL may have another version by now".to_owned(),
        (Source::Builtin | Source::Bot(_), None) if player.is_opponent => String::new(),
        (Source::Builtin, _) if run.check_build().is_ok() => String::new(),
        (Source::Builtin, _) => "that run was played by another build".to_owned(),
        _ => "the lab has only its games".to_owned(),
    };
    if obstacle.is_empty() {
        player.source = source.clone();
        return Ok(());
    }
    let others = run.plan.players.iter().enumerate().filter(|it| it.0 != index);
    let others =
        others.filter(|it| it.1.is_opponent || run.plan.contenders() == run.plan.players.len());
    let flags =
        String::from_iter(others.map(|(_, it)| format!(" --against {}", excerpt(&it.name))));
    let cure = if player.is_opponent {
        "Give it anew with --against".into()
    } else {
        format!("Enter it anew, or compare with its saved games by{flags}")
    };
    Err(RunError::refused(format!(
        "`{}` would have to play games that run {} lacks, but {obstacle}. {cure}",
        excerpt(&player.name),
        run.id
    )))
}

impl<C> Plan<C> {
    /// Puts the logins of `[LABEL=]URL`s into the plan of a saved run, which has kept none.
    pub fn restore_logins(&mut self, requests: &[String]) -> Result<(), RunError> {
        let mut given = Vec::from_iter(requests.iter().map(|it| login::split_label(it)));
        // Players that differ only in their logins are told apart by their labels, or else by their order.
        given.sort_by_key(|(label, _)| label.is_none());
        for PlayerSpec { name, source, .. } in &mut self.players {
            let Source::Url(url) = source else { continue };
            if login::split(url).0 != Some(login::MASK) {
                continue;
            }
            let fits = |(label, whole): &mut (Option<&str>, &str)| {
                label.is_none_or(|label| label == name) && login::masked(whole) == *url
            };
            let Some((_, whole)) = given.extract_if(.., fits).next() else {
                return Err(RunError::refused(format!(
                    "a lab keeps no password, so give the URL again with its login: --url {}",
                    printable(url)
                )));
            };
            *url = whole.to_owned();
        }
        given.first().map_or(Ok(()), |(_, url)| {
            let url = printable(&login::redacted(url));
            Err(RunError::refused(format!("no player of the run lacks a login at {url}")))
        })
    }
}

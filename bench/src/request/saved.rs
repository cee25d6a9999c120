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

/// The opponents of a saved run, under their own names.
pub(super) fn opponents_of<C: Contest>(run: &SavedRun<C>) -> Vec<PlayerSpec> {
    let opponents = run.plan.players.iter().enumerate().skip(run.plan.contenders());
    opponents
        .map(|(index, it)| PlayerSpec { source: Source::Saved(run.id, index), ..it.clone() })
        .collect()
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

/// Makes a saved player one that plays now, provided that it is still what it was.
pub(super) fn revive<C: Contest>(lab: &Lab, player: &mut PlayerSpec) -> Result<(), RunError> {
    let Source::Saved(run, index) = player.source else { return Ok(()) };
    let (run, index) = lab.original::<C>(run, index)?;
    let source = &run.plan.players[index].source;
    let obstacle = match (source, run.changed_file(index)) {
        (_, Some(file)) => format!("{} has changed since", printable(&file.to_string_lossy())),
        (Source::Url(_), _) => "its URL may have another version by now".to_owned(),
        (Source::Supplied | Source::Saved(..), _) => "the lab has only its games".to_owned(),
        (Source::Builtin | Source::Bot(_), None) => {
            player.source = source.clone();
            return Ok(());
        }
    };
    Err(RunError::refused(format!(
        "`{}` would have to play games that run {} lacks, but {obstacle}. Enter it anew, or use its \
         saved games by giving the opponents that it had with --against",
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

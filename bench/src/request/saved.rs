//! What saved players bring to a run: their settings, their seeds and their opponents.

use snakelab_common::{
    login,
    names::{excerpt, printable},
};

use super::WantedSeeds;
use crate::{
    Contest, Lab, LabError, Origin, Plan, PlayerSpec, RunError, SavedRun, Seeds, Source,
    run::Copies,
};

/// A run, and the index of a player there.
pub(super) type SavedPlayer<C> = (SavedRun<C>, usize);

/// The run of each saved player.
pub(super) fn runs_of<C: Contest>(
    lab: &Lab,
    players: &[PlayerSpec],
) -> Result<Vec<SavedPlayer<C>>, LabError> {
    let saved = players.iter().filter_map(|player| player.saved.as_ref());
    saved.map(|saved| Ok((lab.run(saved.run)?, saved.index))).collect()
}

/// Takes out each saved player that is an earlier one once more.
pub(super) fn remove_repeats(players: &mut Vec<PlayerSpec>) {
    for index in (0..players.len()).rev() {
        let origin = players[index].origin();
        if origin.is_some() && players[..index].iter().any(|earlier| earlier.origin() == origin) {
            log::warn!(
                "{} is named twice, and is entered once",
                excerpt(&players.remove(index).name)
            );
        }
    }
}

/// The opponents that saved players bring, under their own names: those of the first run, if all have had any.
/// A player that `is_alone` also takes the others of its run for its opponents.
pub(super) fn opponents_of<C: Contest>(
    saved: &[SavedPlayer<C>],
    is_alone: bool,
) -> Vec<PlayerSpec> {
    let of_run = |(run, own): &SavedPlayer<C>| {
        let rivals = run
            .plan
            .rivals()
            .filter(|&it| it != *own && (is_alone || run.plan.players[it].is_opponent));
        Vec::from_iter(rivals.map(|rival| run.own_saved_player(rival)))
    };
    let all = Vec::from_iter(saved.iter().map(of_run));
    all.first()
        .filter(|_| all.iter().all(|opponents| !opponents.is_empty()))
        .cloned()
        .unwrap_or_default()
}

/// The seeds that all of these players have played, or else those of the first one's run.
pub(super) fn seeds_of<C: Contest>(
    lab: &Lab,
    players: &[SavedPlayer<C>],
) -> Result<Option<Seeds>, LabError> {
    let Some((first, _)) = players.first() else { return Ok(None) };
    let mut shared = Some(first.plan.seeds.clone());
    for (run, player) in players {
        shared =
            shared.zip(lab.seeds_played(run, *player)?).and_then(|it| it.0.intersection(&it.1));
    }
    Ok(shared.or(Some(first.plan.seeds.clone())))
}

/// Takes out the seeds that a saved player lacks and cannot play. It warns of that if they were `asked` for.
pub(super) fn drop_unplayable_seeds<C: Contest>(
    lab: &Lab,
    plan: &mut Plan<C>,
    copies: &Copies<C>,
    asked: &WantedSeeds,
) -> Result<(), RunError> {
    for (index, player) in plan.players.iter().enumerate() {
        if copies.covers(index, &plan.seeds) {
            continue;
        }
        let Some(obstacle) = obstacle(lab, player)? else { continue };
        let name = excerpt(&player.name);
        let Some(seeds) = copies.saved_seeds(index, &plan.seeds) else {
            return Err(RunError::refused(format!(
                "`{name}` would have to play games that are not saved, but {obstacle}. {}",
                cure(lab, player, &plan.contest)?
            )));
        };
        if !matches!(asked, WantedSeeds::Usual) {
            log::warn!(
                "only {} of the {} seeds count: `{name}` has no saved games on the others, and {obstacle}",
                seeds.count(),
                plan.seeds.count()
            );
        }
        plan.seeds = seeds;
    }
    Ok(())
}

/// What keeps a saved player from playing new games as it was. An opponent need not be what it was
/// for certain, since all players meet it alike.
fn obstacle(lab: &Lab, player: &PlayerSpec) -> Result<Option<String>, LabError> {
    let Some(saved) = &player.saved else { return Ok(None) };
    let obstacle = match &player.source {
        Source::Builtin if player.is_opponent || saved.build == Origin::build() => return Ok(None),
        Source::Builtin => "its run was played by another build of snakelab",
        Source::Url(_) => "a snake at a URL cannot be kept",
        Source::Saved | Source::Supplied => "the lab has only its games",
        Source::Bot(bot) => {
            let version = lab.version_of(saved.run, saved.index)?;
            if let Some(file) = version.lost_file(bot) {
                let file = printable(&file.to_string_lossy());
                return Ok(Some(format!("{file} has changed since, and was not kept")));
            } else if version.taken.is_some() || player.is_opponent {
                return Ok(None);
            }
            "its run is from before labs kept files"
        }
    };
    Ok(Some(obstacle.to_owned()))
}

fn cure<C: Contest>(lab: &Lab, player: &PlayerSpec, asked: &C) -> Result<String, LabError> {
    let Some(saved) = player.saved.as_ref().filter(|_| !player.is_opponent) else {
        return Ok("Give it anew with --against".into());
    };
    let plan = lab.run::<C>(saved.run)?.plan;
    if plan.contest != *asked {
        return Ok(format!(
            "Run {} had other boards or rules: play the player itself on these, or name it first and give no board flag",
            saved.run
        ));
    }
    let rivals =
        plan.rivals().filter(|&it| it != saved.index).map(|it| excerpt(&plan.players[it].name));
    Ok(format!(
        "Run the player itself on the seeds of this command, or keep to --seeds {}{}",
        excerpt(&plan.seeds.to_string()),
        String::from_iter(rivals.map(|name| format!(" --against {name}")))
    ))
}

impl<C> Plan<C> {
    /// Puts the logins of `[LABEL=]URL`s into the plan of a saved run, which has kept none.
    pub(crate) fn restore_logins(&mut self, requests: &[String]) -> Result<(), RunError> {
        let mut given = Vec::from_iter(requests.iter().map(|it| login::split_label(it)));
        // Players that differ only in their logins are told apart by their labels, or else by their order.
        given.sort_by_key(|(label, _)| label.is_none());
        for PlayerSpec { name, source, .. } in self.players.iter_mut().filter(|it| !it.is_saved()) {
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

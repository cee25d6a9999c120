//! Saved runs on the same boards, taken as one.

use std::mem;

use snakelab_common::{MAX_PLAYERS, names};

use crate::{
    Contest, Detail, Lab, LabError, Plan, PlayerSpec, Run, RunError, RunId, SavedRun, Seed, Source,
    StoppingRule, request::Selection, run::Copies,
};

/// One saved run, or several whose players can be paired by seed, with their statistics.
pub struct RunGroup<'a, C: Contest> {
    /// The lab that holds the runs.
    pub lab: &'a Lab,
    /// The runs, in the order given.
    pub runs: Vec<SavedRun<C>>,
    /// The statistics. For several runs they cover the seeds that all have played, and names are `RUN/NAME`.
    pub summary: C::Summary,
    /// The players of the summary, each with the run and the index under which it is saved.
    players: Vec<PlayerSpec>,
    /// The players that are left out, each with the name of the one that it repeats.
    repeats: Vec<(PlayerSpec, String)>,
    /// The players that the caller has given other names.
    renamed: Vec<PlayerSpec>,
}

impl<'a, C: Contest> RunGroup<'a, C> {
    /// The group of one run, whose summary the caller has already.
    pub fn of_run(lab: &'a Lab, run: SavedRun<C>, summary: C::Summary) -> Self {
        let players = (0..run.plan.players.len()).map(|it| run.own_saved_player(it)).collect();
        Self { lab, runs: vec![run], summary, players, repeats: Vec::new(), renamed: Vec::new() }
    }

    /// Reads the selected players, and puts together the runs whose games can be paired. A player
    /// that is in several of them with the same results counts once.
    pub fn all(
        lab: &'a Lab,
        selections: Vec<Selection<C>>,
        roster: &C::Roster,
    ) -> Result<Vec<Self>, RunError> {
        Self::all_renamed(lab, selections, roster, &|_| ())
    }

    /// Like [`Self::all`], where `rename` may change the names of each group's players first.
    pub fn all_renamed(
        lab: &'a Lab,
        selections: Vec<Selection<C>>,
        roster: &C::Roster,
        rename: &dyn Fn(&mut [PlayerSpec]),
    ) -> Result<Vec<Self>, RunError> {
        let mut groups: Vec<Vec<Selection<C>>> = Vec::new();
        'selections: for selection in selections {
            for group in &mut groups {
                group.push(selection.clone());
                if joint_plan(lab, group)?.is_some() {
                    continue 'selections;
                }
                group.pop();
            }
            groups.push(vec![selection]);
        }
        groups.into_iter().map(|group| Self::of_group(lab, group, roster, rename)).collect()
    }

    fn of_group(
        lab: &'a Lab,
        group: Vec<Selection<C>>,
        roster: &C::Roster,
        rename: &dyn Fn(&mut [PlayerSpec]),
    ) -> Result<Self, RunError> {
        let Selection { run, players } = &group[0];
        let is_plain = group.len() == 1 && players.len() == run.plan.players.len();
        let plan = if is_plain { None } else { joint_plan(lab, &group)? };
        let Some(mut plan) = plan else {
            let (mut run, count) = (run.clone(), run.plan.players.len());
            let mut players = Vec::from_iter((0..count).map(|it| run.own_saved_player(it)));
            let renamed = changed_by(rename, &mut players);
            let runs = vec![run.clone()];
            run.plan
                .players
                .iter_mut()
                .zip(&players)
                .for_each(|(it, new)| it.name.clone_from(&new.name));
            let summary = lab.summarise(&run, Detail::Outcome, |_| Ok(()))?;
            return Ok(Self { lab, runs, summary, players, repeats: Vec::new(), renamed });
        };
        let repeats = remove_repeats(lab, &group, &mut plan)?;
        let renamed = changed_by(rename, &mut plan.players);
        let players = plan.players.clone();
        let summary = Run::of_copies(plan, roster, lab)?.play(|_, _| Ok(()))?;
        Ok(Self {
            lab,
            runs: group.into_iter().map(|it| it.run).collect(),
            summary,
            players,
            repeats,
            renamed,
        })
    }

    /// The name that the summary has for a player of a run, if it has that player.
    pub fn name_of(&self, run: RunId, player: usize) -> Option<&str> {
        let is_it = |it: &PlayerSpec| {
            it.saved.as_ref().is_some_and(|it| (it.run, it.index) == (run, player))
        };
        let own = self.players.iter().find(|it| is_it(it)).map(|it| &it.name);
        own.or(self.repeats.iter().find(|it| is_it(&it.0)).map(|it| &it.1)).map(String::as_str)
    }

    /// The summary's players, each with the place at which it is saved.
    pub fn players(&self) -> &[PlayerSpec] {
        &self.players
    }

    /// The names of the summary's players.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.players.iter().map(|player| player.name.as_str())
    }

    /// The colour that the lab has given a player of the summary.
    pub fn colour_of(&self, name: &str) -> Option<usize> {
        self.players.iter().find(|player| player.name == name)?.colour
    }

    /// Each player of the summary that stands for others too, with their names.
    pub fn repeated_players(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        self.names().filter_map(|name| {
            let repeats = self.repeats.iter().filter(|(it, same)| same == name && it.name != name);
            let names = Vec::from_iter(repeats.map(|(repeat, _)| repeat.name.as_str()));
            (!names.is_empty()).then_some((name, names))
        })
    }

    /// The run of a player of the summary, and its index there.
    pub fn player(&self, name: &str) -> Option<(&SavedRun<C>, usize)> {
        let saved = self.players.iter().find(|it| it.name == name)?.saved.as_ref()?;
        Some((self.runs.iter().find(|run| run.id == saved.run)?, saved.index))
    }

    /// A game of a player of the summary: its first on that seed.
    pub fn game(
        &self,
        name: &str,
        seed: Seed,
        detail: Detail,
    ) -> Result<Option<C::Record>, LabError> {
        let Some((run, player)) = self.player(name) else { return Ok(None) };
        self.lab.game(run, (seed, run.plan.first_seating_of(player)), detail)
    }

    /// The lab's complete runs with the same boards, seeds and metric as this group's last run, from
    /// the oldest up to that one.
    pub fn comparable_runs(&self) -> Result<Vec<SavedRun<C>>, LabError> {
        /// How far back to look, so that a report takes no longer as a lab grows.
        const RECENT: usize = 100;
        let last = self.runs.iter().max_by_key(|run| run.id).unwrap_or(&self.runs[0]);
        let mut ids = self.lab.ids(None)?;
        ids.retain(|&id| id <= last.id);
        let mut comparable = Vec::new();
        for &id in &ids[ids.len().saturating_sub(RECENT)..] {
            // A damaged run is reported where it is asked for, and spoils no other run's report.
            let Ok(mut run) = self.lab.run::<C>(id) else { continue };
            for PlayerSpec { name, saved, .. } in &self.renamed {
                let Some(saved) = saved.as_ref().filter(|it| it.run == id) else { continue };
                let old = mem::replace(&mut run.plan.players[saved.index].name, name.clone());
                let standings = run.standings.iter_mut().filter(|it| it.name == old);
                standings.for_each(|standing| standing.name.clone_from(name));
            }
            let Plan { contest, seeds, shard, metric, .. } = &last.plan;
            let is_alike =
                (&run.plan.seeds, &run.plan.shard, &run.plan.metric) == (seeds, shard, metric);
            if is_alike && run.plan.contest == *contest && !run.standings.is_empty() {
                comparable.push(run);
            }
        }
        Ok(comparable)
    }
}

/// Renames players, and gives those whose names have changed.
fn changed_by(rename: &dyn Fn(&mut [PlayerSpec]), players: &mut [PlayerSpec]) -> Vec<PlayerSpec> {
    let before = players.to_vec();
    rename(players);
    players
        .iter()
        .zip(before)
        .filter(|(new, old)| new.name != old.name)
        .map(|it| it.0.clone())
        .collect()
}

/// Takes the players out of a joint plan that are another once more, and gives each with the name of
/// that other. One that has played stays in place of its copies.
fn remove_repeats<C: Contest>(
    lab: &Lab,
    group: &[Selection<C>],
    plan: &mut Plan<C>,
) -> Result<Vec<(PlayerSpec, String)>, LabError> {
    let contenders = plan.players.iter().enumerate().filter(|(_, player)| !player.is_opponent);
    let mut players = Vec::from_iter(contenders.filter_map(|(index, player)| {
        let saved = player.saved.as_ref()?;
        Some((index, (&group.iter().find(|it| it.run.id == saved.run)?.run, saved.index)))
    }));
    players.sort_by_key(|&(_, (run, player))| run.plan.players[player].is_saved());
    let (mut distinct, mut repeats) = (Vec::<(usize, _)>::new(), Vec::new());
    'players: for (index, player) in players {
        for &(same, other) in &distinct {
            if lab.are_one_player([player, other], &plan.seeds)? {
                repeats.push((plan.players[index].clone(), plan.players[same].name.clone()));
                continue 'players;
            }
        }
        distinct.push((index, player));
    }
    plan.players.retain(|player| repeats.iter().all(|(repeat, _)| repeat != player));
    names::make_unique(plan.players.iter_mut().map(|player| &mut player.name));
    Ok(repeats)
}

/// The plan that copies the selected players' games on the seeds that all have played, if their
/// games can be paired.
fn joint_plan<C: Contest>(lab: &Lab, group: &[Selection<C>]) -> Result<Option<Plan<C>>, RunError> {
    let first = &group[0].run;
    let stopping = StoppingRule { min_seeds: None, ..first.plan.stopping };
    let mut plan = Plan { players: Vec::new(), shard: None, stopping, ..first.plan.clone() };
    let opponents = opponents(lab, group)?;
    let identities = opponents.iter().map(|&it| lab.identity(first.own_saved_player(it)));
    let identities = identities.collect::<Result<Vec<_>, _>>()?;
    for Selection { run, players } in group {
        let Plan { contest, metric, shard, stopping, .. } = &run.plan;
        // The seeds of a run that has stopped at a verdict are no fair sample for other pairs.
        if (contest, metric, shard) != (&plan.contest, &plan.metric, &first.plan.shard)
            || stopping.is_sequential() && (group.len(), players.len()) != (1, 1)
        {
            return Ok(None);
        }
        for &player in players.iter().filter(|&&player| player < run.plan.contenders()) {
            if !identities.is_empty()
                && identities.contains(&lab.identity(run.own_saved_player(player))?)
            {
                continue;
            }
            let played = lab.seeds_played(run, player)?;
            let Some(seeds) = played.and_then(|it| it.intersection(&plan.seeds)) else {
                return Ok(None);
            };
            plan.seeds = seeds;
            let is_alone = group.len() == 1;
            plan.players.push(if is_alone {
                run.own_saved_player(player)
            } else {
                run.saved_player(player)
            });
        }
    }
    if !(1..=MAX_PLAYERS).contains(&plan.players.len()) {
        return Ok(None);
    }
    let opponent = |&it: &usize| PlayerSpec { is_opponent: true, ..first.own_saved_player(it) };
    plan.players.extend(opponents.iter().map(opponent));
    let can_be_listed =
        Plan::new(plan.contest.clone(), plan.players.clone(), plan.seeds.clone()).is_ok();
    let copies = can_be_listed.then(|| Copies::find(Some(lab), &plan)).transpose()?;
    let is_all_saved =
        |it: Copies<C>| (0..plan.players.len()).all(|player| it.covers(player, &plan.seeds));
    Ok(copies.is_some_and(is_all_saved).then_some(plan))
}

/// The players of the first run that the others are measured against: its opponents, or else those
/// that have sat at the table in each of several runs. Where all have, those are the built-in ones,
/// since a server may have had another version in each run.
fn opponents<C: Contest>(lab: &Lab, group: &[Selection<C>]) -> Result<Vec<usize>, LabError> {
    let first = &group[0].run;
    let (contenders, all) = (first.plan.contenders(), first.plan.players.len());
    if contenders < all || group.len() == 1 || first.plan.contest.seats() == 1 {
        return Ok((contenders..all).collect());
    }
    let runs = group.iter().map(|it| lab.identities(&it.run)).collect::<Result<Vec<_>, _>>()?;
    let is_in_all = |player: usize| runs.iter().all(|run| run.contains(&runs[0][player]));
    let are_all_alike = (0..all).all(is_in_all);
    let is_builtin = |player: usize| first.plan.players[player].source == Source::Builtin;
    Ok((0..all).filter(|&it| is_in_all(it) && (!are_all_alike || is_builtin(it))).collect())
}

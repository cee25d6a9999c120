//! Making the players of a new or a resumed run ready.

use snakelab_bots::Subreaper;
use snakelab_common::names::excerpt;

use super::{Copies, Run, lineup::Lineup};
use crate::{
    Contest, Detail, Lab, Plan, PlayerSpec, RunError, RunId, SavedRun, Source, Threads, Version,
    store::Contents,
};

/// A bot's version, and the run that keeps its files.
type Kept = Option<(RunId, Version)>;

impl<C: Contest> Run<C> {
    /// Makes the players ready. Saved ones come from `lab`, and play the games that it lacks.
    pub fn start(
        plan: Plan<C>,
        roster: &C::Roster,
        lab: Option<&Lab>,
        threads: Threads,
    ) -> Result<Self, RunError> {
        let version = |player: &PlayerSpec| {
            let saved = player.bot().and(lab.zip(player.saved.as_ref()));
            saved.map(|(lab, it)| Ok((it.run, lab.version_of(it.run, it.index)?))).transpose()
        };
        let versions = plan.players.iter().map(version).collect::<Result<_, RunError>>()?;
        let run = Self::with_versions(plan, versions, roster, lab, threads)?;
        // Only now is it known which version each server has.
        if run.plan.players.iter().any(|player| player.announced.is_some()) {
            let copies = Copies::find(lab, &run.plan)?;
            let mut players = run.plan.players.iter().enumerate();
            let is_other = |index| run.copies.has_games_of(index) && !copies.has_games_of(index);
            if let Some((_, server)) = players.find(|it| it.1.announced.is_some() && is_other(it.0))
            {
                return Err(RunError::refused(format!(
                    "`{}` announces another version than it had in the saved games",
                    excerpt(&server.name)
                )));
            }
        }
        Ok(run)
    }

    /// A run that only takes games from `lab`. It starts no program, whatever has become of those games.
    pub(crate) fn of_copies(
        plan: Plan<C>,
        roster: &C::Roster,
        lab: &Lab,
    ) -> Result<Self, RunError> {
        let (copies, mut idle) = (Copies::find(Some(lab), &plan)?, plan.clone());
        idle.players.iter_mut().for_each(|player| player.source = Source::Saved);
        let versions = vec![None; plan.players.len()];
        let mut run = Self::with_versions(idle, versions, roster, None, Threads::default())?;
        (run.plan, run.copies) = (plan, copies);
        Ok(run)
    }

    /// Makes the players of a saved run ready, as they were. `urls` has the logins that a lab does not
    /// keep. Unless it `is_forced`, this refuses what has changed and could not be kept.
    pub fn resume(
        saved: &SavedRun<C>,
        urls: &[String],
        is_forced: bool,
        roster: &C::Roster,
        lab: &Lab,
        threads: Threads,
    ) -> Result<Self, RunError> {
        let other_build = |what| Err(RunError::OtherBuild { run: saved.id, what });
        let mut plan = saved.plan.clone();
        let mut versions = vec![None; plan.players.len()];
        for (index, bot) in
            plan.players.iter().enumerate().filter_map(|(n, it)| Some((n, it.bot()?)))
        {
            let mut version = lab.version_of(saved.id, index)?;
            match version.lost_file(bot) {
                Some(_) if is_forced => version = version.with_present_files(bot),
                Some(file) => return other_build(file.display().to_string()),
                None => {}
            }
            versions[index] = Some((saved.id, version));
        }
        if !is_forced && plan.can_be_resumed() {
            saved.check_build()?;
        }
        plan.restore_logins(urls)?;
        let mut run = Self::with_versions(plan, versions, roster, Some(lab), threads)?;
        run.is_forced = is_forced;
        let mut servers = run.plan.players.iter().zip(&saved.plan.players);
        match servers.find(|(now, then)| now.announces_otherwise(then)) {
            Some((server, _)) if !is_forced => other_build(format!("`{}`", excerpt(&server.name))),
            _ => Ok(run),
        }
    }

    /// Ends its players, and makes those of `plan` ready. The first `variants` of them have the version
    /// of its first player, and the others are its last ones.
    pub(crate) fn go_on_with(
        &mut self,
        plan: Plan<C>,
        variants: usize,
        roster: &C::Roster,
    ) -> Result<(), RunError> {
        self.lineup = self.lineup.succeeded_by(plan.clone(), variants, roster)?.into();
        let started = self.lineup.started()?;
        for (index, player) in plan.players.iter().enumerate() {
            let announced = C::announced(&started.players, index);
            if player.announces_otherwise(&PlayerSpec { announced, ..player.clone() }) {
                let name = excerpt(&player.name);
                let cause = format!("`{name}` announces another version than it had at first");
                return Err(RunError::refused(cause));
            }
        }
        self.copies = Copies::find(None, &plan)?;
        self.saved_versions = vec![None; plan.players.len()];
        self.plan = plan;
        Ok(())
    }

    fn with_versions(
        mut plan: Plan<C>,
        versions: Vec<Kept>,
        roster: &C::Roster,
        lab: Option<&Lab>,
        threads: Threads,
    ) -> Result<Self, RunError> {
        let copies = Copies::find(lab, &plan)?;
        let (mut playing, mut earlier, mut contents) = (plan.clone(), Vec::new(), Contents::new());
        for (index, (player, kept)) in playing.players.iter_mut().zip(&versions).enumerate() {
            if player.is_saved() && copies.covers(index, &plan.seeds) {
                player.source = Source::Saved;
            }
            let kept = player.bot().and(lab.zip(kept.as_ref()));
            earlier.push(
                kept.map(|(lab, it)| lab.with_content(it.0, &it.1, &mut contents)).transpose()?,
            );
        }
        let has_bots = playing.players.iter().any(|player| player.bot().is_some());
        let _subreaper = (has_bots && threads.kills_strays).then(Subreaper::open);
        let lineup = Lineup::start(playing, earlier, roster, threads)?;
        let started = lineup.started()?;
        for (index, player) in plan.players.iter_mut().enumerate() {
            player.announced = C::announced(&started.players, index).or(player.announced.take());
        }
        Ok(Self {
            plan,
            lineup: lineup.into(),
            copies,
            saved_versions: versions.into_iter().map(|kept| Some(kept?.1)).collect(),
            detail: Detail::Outcome,
            is_forced: false,
            on_lead: None,
            _subreaper,
        })
    }
}

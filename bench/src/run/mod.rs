//! Playing the games of a plan, and saving them.

pub(crate) mod copies;
mod error;
mod games;
mod pool;
mod probation;
mod totals;

use std::{io, iter, sync::Arc};

use snakelab_bots::{BotFile, Subreaper, VersionWatch};

use crate::{Contest, Detail, GameKey, Lab, Plan, SavedRun, Source, store::Saver};
use copies::Copies;
pub use copies::SharedRun;
pub use error::RunError;
use games::{Games, Worker};
pub use pool::{Pool, Threads};
use probation::Strictness;
use totals::Totals;

/// A plan whose players are ready. Dropping this ends their processes.
pub struct Run<C: Contest> {
    plan: Plan<C>,
    players: Arc<C::Players>,
    copies: Copies<C>,
    threads: Threads,
    /// How much of each game the caller gets.
    pub detail: Detail,
    /// Whether play goes on although a bot has changed since a saved run began, or makes no move.
    pub is_forced: bool,
    /// This is dropped last, so that bots can exit before their strays are killed.
    _subreaper: Option<Subreaper>,
}

impl<C: Contest> Run<C> {
    /// Makes the players ready. Saved ones come from `lab`.
    pub fn start(
        plan: Plan<C>,
        roster: &C::Roster,
        lab: Option<&Lab>,
        mut threads: Threads,
    ) -> Result<Self, RunError> {
        let mut copies = Copies::new();
        if plan.players.iter().any(|player| player.is_saved()) {
            let found = lab.map(|lab| copies::find(lab, &plan)).transpose()?.flatten();
            copies = found.ok_or(RunError::refused("a saved player has not played these games"))?;
        }
        let has_bots = plan.players.iter().any(|player| player.bot().is_some());
        let _subreaper = (has_bots && threads.kills_strays).then(Subreaper::open);
        let players = Arc::new(C::start(&plan, roster, &mut threads)?);
        let detail = Detail::Outcome;
        Ok(Self { plan, players, copies, threads, detail, is_forced: false, _subreaper })
    }

    /// What the run consists of.
    pub fn plan(&self) -> &Plan<C> {
        &self.plan
    }

    /// Plays the games. `on_game` gets each as soon as all before it are done; no record is kept.
    pub fn play(
        self,
        mut on_game: impl FnMut(GameKey, &C::Record) -> io::Result<()>,
    ) -> Result<C::Summary, RunError> {
        let mut totals = Totals::new(&self.plan);
        let mut games = self.games(self.plan.keys(), self.watch(None), None, 0)?;
        while !totals.has_stopped
            && let Some((key, record)) = games.next()?
        {
            on_game(key, &record)?;
            totals.add(key, record);
        }
        Ok(totals.finish()?.0)
    }

    /// Plays only these games. A bot that makes no move just loses.
    pub fn play_some(mut self, keys: Vec<GameKey>) -> Result<Vec<C::Record>, RunError> {
        self.is_forced = true;
        let mut games =
            self.games(keys.into_iter(), VersionWatch::new(Vec::new()).into(), None, 0)?;
        iter::from_fn(|| games.next().transpose()).map(|game| Ok(game?.1)).collect()
    }

    /// Like [`Self::play`], and saves each game within half a second of its end. `saved` must have
    /// this run's plan, and the games that it has are read and not played; [`SavedRun::check_build`] says whether
    /// others belong with them. A run without a game is
    /// removed from the lab if a bot never makes a move, or if a supplied player fails at once.
    pub fn play_into(
        self,
        lab: &Lab,
        saved: &SavedRun<C>,
        on_game: impl FnMut(GameKey, &C::Record) -> io::Result<()>,
    ) -> Result<C::Summary, RunError> {
        if let Some(what) = self.plan.difference(&saved.plan) {
            let run = saved.id;
            let cause = format!("these games do not belong in run {run}: the two differ in {what}");
            return Err(RunError::refused(cause));
        }
        let versions = self.watch(Some(saved));
        let saver = Saver::start(lab, saved, &versions)?;
        let played = self.complete(lab, saved, &saver, versions, on_game);
        // However play has ended, the games that did finish are kept.
        let played = match (played, saver.finish()) {
            // A lack of files can fail both, and the game's error then names the cause.
            (Err(error @ RunError::Unplayed { .. }), _) => Err(error),
            (played, saved) => saved.map_err(RunError::Lab).and(played),
        };
        if saved.played == 0 && played.as_ref().is_err_and(|it| self.is_hopeless(lab, saved, it)) {
            lab.remove(saved.id)?;
        }
        let (summary, plan) = played?.finish()?;
        lab.conclude(saved, &plan.seeds, &C::means(&summary))?;
        Ok(summary)
    }

    /// Goes through all games in order, and plays those that `saved` lacks.
    fn complete(
        &self,
        lab: &Lab,
        saved: &SavedRun<C>,
        saver: &Saver<C>,
        versions: Arc<VersionWatch>,
        mut on_game: impl FnMut(GameKey, &C::Record) -> io::Result<()>,
    ) -> Result<Totals<C>, RunError> {
        let mut totals = Totals::new(&self.plan);
        let mut add = |totals: &mut Totals<C>, key, record| {
            on_game(key, &record).map(|()| totals.add(key, record)).map_err(RunError::Output)
        };
        // Games end almost in order, so the few gaps among the saved ones can be listed.
        let (mut rest, mut gaps, mut last) = (self.plan.keys().peekable(), Vec::new(), None);
        lab.for_each_game(saved, Detail::Outcome, |key, _| {
            gaps.extend(iter::from_fn(|| rest.next_if(|&planned| planned < key)));
            last = rest.next_if_eq(&key);
            Ok::<_, RunError>(())
        })?;
        let unplayed = gaps.clone().into_iter().chain(rest);
        let mut games = self.games(unplayed, versions, Some(saver), saved.played)?;
        if let Some(last) = last {
            let mut pending = gaps.iter().peekable();
            lab.for_each_game_in(saved, (0, 0)..=last, self.detail, |key, record| {
                while pending.next_if(|&&gap| gap <= key).is_some() {
                    let (gap, played) = games.next()?.ok_or(RunError::NoGames)?;
                    add(&mut totals, gap, played)?;
                }
                // A gap may have been filled since the reading began.
                if gaps.binary_search(&key).is_ok() {
                    Ok(())
                } else {
                    add(&mut totals, key, record)
                }
            })?;
        }
        while !totals.has_stopped
            && let Some((key, record)) = games.next()?
        {
            add(&mut totals, key, record)?;
        }
        Ok(totals)
    }

    fn games(
        &self,
        keys: impl Iterator<Item = GameKey> + Send + 'static,
        versions: Arc<VersionWatch>,
        saver: Option<&Saver<C>>,
        saved_games: u64,
    ) -> Result<Games<C>, RunError> {
        let strictness = match (saved_games, self.is_forced) {
            (_, true) => Strictness::Forced,
            (0, false) => Strictness::NewRun,
            (_, false) => Strictness::Resumed,
        };
        let worker = Worker {
            plan: self.plan.clone(),
            seatings: self.plan.seatings(),
            players: Arc::clone(&self.players),
            copies: self.copies.clone(),
            detail: self.detail,
            threads: self.threads,
            versions,
            save_queue: saver.map(Saver::queue),
        };
        worker.start(keys, strictness)
    }

    /// Watches the bots' files as `saved` has them, or else as they are now.
    fn watch(&self, saved: Option<&SavedRun<C>>) -> Arc<VersionWatch> {
        Arc::new(VersionWatch::new(match saved.filter(|_| !self.is_forced) {
            _ if C::STARTS_BOTS_ONCE => Vec::new(),
            Some(saved) => saved.bot_files.clone(),
            None => BotFile::all(self.plan.players.iter().map(|player| player.bot())),
        }))
    }

    fn is_hopeless(&self, lab: &Lab, saved: &SavedRun<C>, error: &RunError) -> bool {
        let RunError::Unplayed { name, .. } = error else {
            return matches!(error, RunError::NeverMoved { .. });
        };
        let mut players = self.plan.players.iter();
        let player = players.position(|it| it.name == *name && it.source == Source::Supplied);
        player.is_some_and(|player| matches!(lab.seeds_played(saved, player), Ok(None)))
    }
}

impl<C: Contest> Drop for Run<C> {
    fn drop(&mut self) {
        C::stop(&self.players);
    }
}

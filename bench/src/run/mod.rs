//! Playing the games of a plan, and saving them.

mod batches;
mod copies;
mod error;
mod games;
mod lineup;
mod pool;
mod probation;
mod start;
mod totals;

use std::{
    io, iter,
    sync::{Arc, atomic::AtomicBool},
};

use snakelab_bots::Subreaper;

use crate::{
    Caption, Contest, Detail, GameKey, Lab, LabError, Origin, Plan, SavedRun, Source, Version,
    store::Saver,
};
pub(crate) use copies::Copies;
pub use copies::SharedRun;
pub use error::RunError;
use games::{Games, Worker};
use lineup::Lineup;
pub use pool::{Pool, Threads};
use probation::Strictness;
pub use totals::OnLead;
use totals::Totals;

/// A plan whose players are ready. Dropping this ends their processes.
pub struct Run<C: Contest> {
    plan: Plan<C>,
    lineup: Arc<Lineup<C>>,
    copies: Copies<C>,
    /// The version of each saved bot, whether or not it has games to play.
    saved_versions: Vec<Option<Version>>,
    /// How much of each game the caller gets.
    pub detail: Detail,
    /// Whether play goes on although a bot makes no move.
    pub is_forced: bool,
    /// What is told the lead of a run that stops at a verdict, several times a second.
    pub on_lead: Option<OnLead>,
    /// This is dropped last, so that bots can exit before their strays are killed.
    _subreaper: Option<Subreaper>,
}

impl<C: Contest> Run<C> {
    /// What the run consists of.
    pub fn plan(&self) -> &Plan<C> {
        &self.plan
    }

    /// The version of each player that is a bot.
    pub fn versions(&self) -> Vec<Option<Version>> {
        let playing = self.lineup.versions().into_iter();
        playing
            .zip(&self.saved_versions)
            .map(|(own, saved)| own.or_else(|| saved.clone()))
            .collect()
    }

    /// Enters it in a lab with the files of its bots, as yet without games.
    pub fn begin(&self, lab: &Lab, caption: &Caption) -> Result<SavedRun<C>, LabError> {
        lab.begin(&self.plan, caption, &Origin::here(), &self.versions())
    }

    /// Plays the games. `on_game` gets each as soon as all before it are done; no record is kept.
    pub fn play(
        self,
        mut on_game: impl FnMut(GameKey, &C::Record) -> io::Result<()>,
    ) -> Result<C::Summary, RunError> {
        let mut totals = Totals::new(&self.plan, self.on_lead.clone());
        let mut games = self.games(self.plan.keys(), None, 0)?;
        while !totals.has_stopped
            && let Some((key, record)) = games.next()?
        {
            on_game(key, &record)?;
            totals.add(key, record);
        }
        Ok(totals.finish()?.0)
    }

    /// Plays the games, and adds nothing up.
    pub(crate) fn for_each_game(
        &self,
        mut on_game: impl FnMut(GameKey, &C::Record),
    ) -> Result<(), RunError> {
        let mut games = self.games(self.plan.keys(), None, 0)?;
        while let Some((key, record)) = games.next()? {
            on_game(key, &record);
        }
        Ok(())
    }

    /// Does jobs other than whole games with its players, on its threads.
    pub fn pool<J: Send, T: Send + 'static>(
        &self,
        jobs: impl Iterator<Item = J> + Send + 'static,
        work: impl Fn(&C::Players, J, &AtomicBool) -> Result<T, RunError> + Send + Sync + 'static,
    ) -> Result<Pool<T>, RunError> {
        const BACKLOG: usize = 256;
        let started = self.lineup.started()?;
        Pool::start(self.lineup.threads, BACKLOG, jobs, move |job, stop| {
            work(&started.players, job, stop)
        })
    }

    /// Plays only these games. A bot that makes no move just loses.
    pub fn play_some(mut self, keys: Vec<GameKey>) -> Result<Vec<C::Record>, RunError> {
        self.is_forced = true;
        let mut games = self.games(keys.into_iter(), None, 0)?;
        iter::from_fn(|| games.next().transpose()).map(|game| Ok(game?.1)).collect()
    }

    /// Like [`Self::play`], and saves each game within half a second of its end. `saved` must have
    /// this run's plan, and the games that it has are read and not played. A run without a game is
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
        let saver = Saver::start(lab, saved)?;
        let played = self.complete(lab, saved, &saver, on_game);
        // However play has ended, the games that did finish are kept.
        let played = match (played, saver.finish()) {
            // A lack of files can fail both, and the game's error then names the cause.
            (Err(error @ RunError::Unplayed { .. }), _) => Err(error),
            (played, saved) => saved.map_err(RunError::Lab).and(played),
        };
        if saved.played == 0 && played.as_ref().is_err_and(|it| self.is_hopeless(lab, saved, it)) {
            lab.remove(&[saved.id])?;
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
        mut on_game: impl FnMut(GameKey, &C::Record) -> io::Result<()>,
    ) -> Result<Totals<C>, RunError> {
        let mut totals = Totals::new(&self.plan, self.on_lead.clone());
        let mut add = |totals: &mut Totals<C>, key, record| {
            if self.lineup.take_revision() {
                lab.set_versions(saved.id, &self.versions())?;
            }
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
        let mut games = self.games(unplayed, Some(saver), saved.played)?;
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
            lineup: Arc::clone(&self.lineup),
            copies: self.copies.clone(),
            detail: self.detail,
            pace: batches::Pace::default(),
            save_queue: saver.map(Saver::queue),
        };
        worker.start(keys, self.plan.games().saturating_sub(saved_games), strictness)
    }

    fn is_hopeless(&self, lab: &Lab, saved: &SavedRun<C>, error: &RunError) -> bool {
        let (RunError::Unplayed { name, .. } | RunError::NeverMoved { name, .. }) = error else {
            return false;
        };
        let may_be_hopeless =
            |it: &Source| *it == Source::Supplied || matches!(error, RunError::NeverMoved { .. });
        let mut players = self.plan.players.iter();
        let player = players.position(|it| it.name == *name && may_be_hopeless(&it.source));
        player.is_some_and(|player| matches!(lab.seeds_played(saved, player), Ok(None)))
    }
}

impl<C: Contest> Drop for Run<C> {
    fn drop(&mut self) {
        self.lineup.close();
    }
}

//! Games in their order, added up seed by seed.

use std::{
    io,
    sync::Arc,
    time::{Duration, Instant},
};

use crate::{Contest, Detail, GameKey, Lab, Lead, Plan, RunError, SavedRun, Seed, Tally};

/// A function that shows the lead of a comparison while it plays.
pub type OnLead = Arc<dyn Fn(Lead) + Send + Sync>;

const LEAD_INTERVAL: Duration = Duration::from_millis(100);

/// A [`Tally`] that takes single games.
pub(super) struct Totals<C: Contest> {
    plan: Plan<C>,
    tally: C::Tally,
    games_per_seed: usize,
    /// The latest seed, and its games so far.
    seed: Seed,
    games: Vec<C::Record>,
    has_a_seed: bool,
    pub has_stopped: bool,
    /// It has the time of its next call.
    on_lead: Option<(OnLead, Instant)>,
}

impl<C: Contest> Totals<C> {
    pub fn new(plan: &Plan<C>, on_lead: Option<OnLead>) -> Self {
        Self {
            plan: plan.clone(),
            tally: C::Tally::new(plan),
            games_per_seed: plan.games_per_seed() as usize,
            seed: 0,
            games: Vec::new(),
            has_a_seed: false,
            has_stopped: false,
            on_lead: on_lead.map(|show| (show, Instant::now())),
        }
    }

    /// Adds the next game. A seed that lacks a game is left out, so that all players are judged on
    /// the same seeds.
    pub fn add(&mut self, (seed, _): GameKey, record: C::Record) {
        if seed != self.seed {
            self.games.clear();
        }
        self.seed = seed;
        self.games.push(record);
        if self.games.len() == self.games_per_seed {
            self.has_a_seed = true;
            self.has_stopped = self.tally.add(seed, &self.games);
            self.games.clear();
            if let Some((show, due)) = self.on_lead.as_mut().filter(|it| it.1 <= Instant::now())
                && let Some(lead) = self.tally.lead()
            {
                show(lead);
                *due = Instant::now() + LEAD_INTERVAL;
            }
        }
    }

    /// The summary, and the plan as far as it was played.
    pub fn finish(mut self) -> Result<(C::Summary, Plan<C>), RunError> {
        if self.has_stopped {
            self.plan.seeds = self.plan.seeds.up_to(self.seed);
        }
        self.has_a_seed
            .then(|| (self.tally.summary(&self.plan), self.plan))
            .ok_or(RunError::NoGames)
    }
}

impl Lab {
    /// The seeds on which a run has saved games, or else `only` that one.
    pub fn saved_seeds<C: Contest>(
        &self,
        run: &SavedRun<C>,
        only: Option<Seed>,
    ) -> Result<Vec<Seed>, RunError> {
        let mut seeds = Vec::from_iter(only);
        if only.is_none() {
            self.for_each_game(run, Detail::Outcome, |(seed, _), _| {
                seeds.extend((seeds.last() != Some(&seed)).then_some(seed));
                Ok::<_, RunError>(())
            })?;
        }
        Ok(seeds)
    }

    /// The statistics of a saved run, over the seeds that it has finished. `on_game` gets every saved game.
    pub fn summarise<C: Contest>(
        &self,
        run: &SavedRun<C>,
        detail: Detail,
        mut on_game: impl FnMut(&C::Record) -> io::Result<()>,
    ) -> Result<C::Summary, RunError> {
        let mut totals =
            Totals::new(&Plan { seeds: run.seeds_in_sight(), ..run.plan.clone() }, None);
        self.for_each_game(run, detail, |key, record| {
            on_game(&record).map(|()| totals.add(key, record)).map_err(RunError::Output)
        })?;
        Ok(totals.finish()?.0)
    }
}

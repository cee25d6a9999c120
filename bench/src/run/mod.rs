//! Playing games: a [`Run`] plays every entrant on every seed, and a [`Comparison`] plays two
//! until one is shown to be better.

mod compare;
mod error;
mod explain;
mod games;
mod plan;
mod plan_settings;
mod pool;
mod probation;
mod record_set;
mod seeds;
mod side;
mod versions;

use std::{io, sync::Arc};

use snakelab_simulator::{Arena, Catalog, Detail, Entrant, EntrantError, PlayError, Record};

use crate::{Lab, Metric, SavedRun, Summary, stats::Tally, store::Saver};
pub use compare::Comparison;
pub use error::RunError;
pub use games::Played;
use games::Worker;
pub use plan::{Entry, Plan, Shard, ShardError};
pub(crate) use plan::{EntryKey, GameKey};
pub use plan_settings::PlanSettings;
pub use pool::{Crew, Pool};
pub use probation::{Conduct, Probation, Strictness};
pub use record_set::{RecordSet, RecordSetError};
pub use seeds::{Seeds, SeedsError};
pub use side::Side;
use side::Source;
pub(crate) use versions::{BotFile, VersionWatch, file_digest};

/// The games to play, and who plays them.
#[derive(Clone, Debug)]
pub struct Run {
    plan: Plan,
    sources: Vec<Source>,
    detail: Detail,
    crew: Crew,
    allows_any_build: bool,
}

impl Run {
    /// Checks that each entrant can play the arena's boards. A name that repeats gets `#2`.
    pub fn new(arena: Arena, entrants: Vec<Entrant>, seeds: Seeds) -> Result<Self, EntrantError> {
        let entrants = Entrant::line_up(entrants)?;
        let entries = entrants.iter().map(Entry::of).collect();
        Self::checked(Plan::new(arena, entries, seeds), entrants)
    }

    /// The run of a plan, with the strategies that `catalog` has under its names.
    pub fn of_plan(plan: &Plan, catalog: &Catalog) -> Result<Self, EntrantError> {
        let entrants = plan.entries.iter().map(|entry| entry.entrant(catalog));
        Self::checked(plan.clone(), entrants.collect::<Result<_, _>>()?)
    }

    /// Like [`Self::new`], for players of which some may be saved. Their games are not played
    /// again, but copied with their times and notes.
    pub fn of_sides(arena: Arena, sides: Vec<Side<'_>>, seeds: Seeds) -> Result<Self, RunError> {
        sides.iter().try_for_each(|side| side.check(&arena))?;
        let sides = Side::distinct(sides, &seeds)?;
        let mut entries: Vec<Entry> = sides.iter().map(Side::entry).collect();
        Entrant::make_names_unique(entries.iter_mut().map(|entry| &mut entry.name))?;
        Self::with_sides(Plan::new(arena, entries, seeds), sides)
    }

    /// Like [`Self::of_plan`] for a saved run, which may copy games from other runs of its lab.
    pub fn of_saved(lab: &Lab, saved: &SavedRun, catalog: &Catalog) -> Result<Self, RunError> {
        let mut sides = Vec::new();
        for entry in &saved.plan.entries {
            let side = match entry.copy_of {
                Some((run, entry)) => Side::Saved { lab, run: Box::new(lab.run(run)?), entry },
                None => Side::Live(entry.entrant(catalog)?),
            };
            side.check(&saved.plan.arena)?;
            sides.push(side);
        }
        Self::with_sides(saved.plan.clone(), sides)
    }

    fn with_sides(plan: Plan, sides: Vec<Side<'_>>) -> Result<Self, RunError> {
        let sources =
            sides.into_iter().zip(&plan.entries).map(|(side, it)| Source::new(side, &it.name));
        let sources = sources.collect::<Result<_, _>>()?;
        Ok(Self::with_sources(plan, sources))
    }

    fn checked(plan: Plan, entrants: Vec<Entrant>) -> Result<Self, EntrantError> {
        entrants.iter().try_for_each(|entrant| entrant.check(&plan.arena))?;
        Ok(Self::with_sources(plan, entrants.into_iter().map(Source::Live).collect()))
    }

    fn with_sources(plan: Plan, sources: Vec<Source>) -> Self {
        let crew = Crew::default();
        Self { plan, sources, detail: Detail::Outcome, crew, allows_any_build: false }
    }

    /// Sets what is compared.
    pub fn with_metric(mut self, metric: Metric) -> Self {
        self.plan.metric = metric;
        self
    }

    /// Plays only a part of the seeds.
    pub fn with_shard(mut self, shard: Option<Shard>) -> Self {
        self.plan.shard = shard;
        self
    }

    /// Sets how much of each game its record holds.
    pub fn with_detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Sets the threads.
    pub fn with_crew(self, crew: Crew) -> Self {
        Self { crew, ..self }
    }

    /// Sets whether games may be added to a saved run that was begun with another build of
    /// snakelab or of a bot. By default that is [`RunError::OtherBuild`].
    pub fn with_any_build(self, allows_any_build: bool) -> Self {
        Self { allows_any_build, ..self }
    }

    /// What the run consists of.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Plays the games. `on_game` gets each name and record as soon as all before it are done, by
    /// seed and then by entrant; no record is kept after that.
    pub fn play(
        &self,
        on_game: impl FnMut(&str, &Record) -> io::Result<()>,
    ) -> Result<Summary, RunError> {
        self.play_all(None, on_game)
    }

    /// Like [`Self::play`], and saves each game in `saved` within half a second of its end, even
    /// while `on_game` blocks. `saved` must have been begun with this run's plan. If a bot never
    /// makes a move, or a custom entrant fails before it has a game, `saved` is removed from the lab.
    pub fn play_into(
        &self,
        lab: &Lab,
        saved: &SavedRun,
        on_game: impl FnMut(&str, &Record) -> io::Result<()>,
    ) -> Result<Summary, RunError> {
        let played = self.play_all(Some((lab, saved)), on_game);
        let is_worthless = match &played {
            Err(RunError::NeverMoved { .. }) => true,
            Err(RunError::Unplayed { name, cause: PlayError::Custom(_), .. }) => {
                match self.plan.entries.iter().position(|entry| entry.name == *name) {
                    Some(entry) => lab.seeds_played(saved, entry)?.is_none(),
                    None => false,
                }
            }
            _ => false,
        };
        if is_worthless && saved.played == 0 {
            lab.remove(saved.id)?;
        }
        let summary = played?;
        lab.note_standings(saved, &summary)?;
        Ok(summary)
    }

    /// Plays and saves the games that `saved` lacks. `on_game` gets only those.
    pub fn complete(
        &self,
        lab: &Lab,
        saved: &SavedRun,
        mut on_game: impl FnMut(&str, &Record) -> io::Result<()>,
    ) -> Result<(), RunError> {
        if !saved.is_complete() {
            self.check_build(saved)?;
        }
        self.play_games(lab.unplayed(saved)?, Some((lab, saved)), |game| {
            on_game(&self.plan.entries[game.entry].name, &game.record)
        })
    }

    fn play_all(
        &self,
        saved: Option<(&Lab, &SavedRun)>,
        mut on_game: impl FnMut(&str, &Record) -> io::Result<()>,
    ) -> Result<Summary, RunError> {
        if let Some((_, saved)) = saved.filter(|(_, saved)| saved.played > 0) {
            self.check_build(saved)?;
        }
        let mut tally = Tally::new(&self.plan);
        self.play_games(self.plan.keys(), saved, |game| {
            on_game(&self.plan.entries[game.entry].name, &game.record).map(|()| tally.add(game))
        })?;
        tally.summary().ok_or(RunError::NoGames)
    }

    /// Games are saved as they end, and passed on in order.
    fn play_games(
        &self,
        keys: impl Iterator<Item = GameKey> + Send + 'static,
        saved: Option<(&Lab, &SavedRun)>,
        mut on_game: impl FnMut(Played) -> io::Result<()>,
    ) -> Result<(), RunError> {
        if let Some((_, saved)) = saved
            && let Some(what) = self.plan.difference(&saved.plan)
        {
            return Err(RunError::OtherPlan { run: saved.id, what });
        }
        let files = match saved {
            Some((_, saved)) if !self.allows_any_build => saved.bot_files.clone(),
            _ => BotFile::all(self.sources.iter().map(Source::bot)),
        };
        let versions = Arc::new(VersionWatch::new(files));
        let saver = saved.map(|(lab, run)| Saver::start(lab, run, &versions)).transpose()?;
        let worker = Worker {
            arena: self.plan.arena.clone(),
            sources: self.sources.clone(),
            detail: self.detail,
            crew: self.crew,
            versions,
            save_queue: saver.as_ref().map(Saver::queue),
        };
        let strictness =
            Strictness::after(saved.map_or(0, |(_, run)| run.played), self.allows_any_build);
        let played = worker.start(keys, strictness).and_then(|mut games| {
            while let Some(game) = games.next()? {
                on_game(game)?;
            }
            Ok(())
        });
        // However play has ended, the games that did finish are kept.
        match (played, saver.map_or(Ok(()), Saver::finish)) {
            // A lack of files or memory can fail both, and the game's error then names the cause.
            (Err(error @ RunError::Unplayed { .. }), _) => Err(error),
            (played, saved) => saved.map_err(RunError::Lab).and(played),
        }
    }

    fn check_build(&self, saved: &SavedRun) -> Result<(), RunError> {
        if self.allows_any_build {
            return Ok(());
        }
        saved.check_build(&self.plan.entries)
    }
}

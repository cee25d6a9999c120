//! The runs of a lab: what each was to play, and how far it has got.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use snakelab_simulator::{Arena, names};

use super::{Lab, LabError, Origin, run_rows};
use crate::{
    Entry, Interval, Plan, RunError, Summary,
    run::{BotFile, PlanSettings},
};

/// A run's number in its lab, from 1.
pub type RunId = i64;

/// A run in a lab.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedRun<A = Arena> {
    /// Its number.
    pub id: RunId,
    /// Its label. Several runs may have the same.
    pub label: Option<String>,
    /// When it began, in UTC, as `2026-01-31T09:30:00Z`.
    pub created: String,
    /// The program and the place that made it.
    pub origin: Origin,
    /// Its boards, players and seeds.
    pub plan: Plan<A>,
    /// The games that were saved when this was read.
    pub played: u64,
    /// Once it is complete, its strategies from the best to the worst.
    pub standings: Vec<Mean>,
    /// Whether each of its games must have a digest. Those of format 1 have none.
    pub(super) has_digests: bool,
    pub(crate) bot_files: Vec<BotFile>,
}

/// A strategy's mean in a complete run, which the lab keeps for its list of runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mean {
    /// The strategy.
    pub name: String,
    /// The mean of the run's metric.
    pub mean: f64,
    /// The interval for it.
    pub ci95: Option<Interval>,
}

impl Mean {
    #[doc(hidden)]
    pub fn new(name: &str, mean: f64, ci95: Option<Interval>) -> Self {
        Self { name: name.to_owned(), mean, ci95 }
    }
}

impl<A: PlanSettings> SavedRun<A> {
    /// Whether every game had been saved when this was read.
    pub fn is_complete(&self) -> bool {
        self.played >= self.plan.games()
    }

    /// The index of the user's own player: the best entry that is called `name`, with or without
    /// parameters. Without a name it is the best bot. An unfinished run has its first such entry.
    pub fn own_entry(&self, name: Option<&str>) -> Option<usize> {
        let is_own = |entry: &Entry| match name {
            Some(name) => entry
                .name
                .strip_prefix(name)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(':')),
            None => entry.bot.is_some(),
        };
        let own = self.plan.entries.iter().enumerate().filter(|(_, entry)| is_own(entry));
        let place = |entry: &Entry| self.standings.iter().position(|it| it.name == entry.name);
        own.min_by_key(|(_, entry)| place(entry)).map(|(index, _)| index)
    }

    /// The mean of an entry, once the run is complete.
    pub fn standing(&self, entry: usize) -> Option<&Mean> {
        let name = &self.plan.entries.get(entry)?.name;
        self.standings.iter().find(|standing| standing.name == *name)
    }

    /// Refuses `entries` as its players if snakelab or one of their bots has changed since it began.
    #[doc(hidden)]
    pub fn check_build(&self, entries: &[Entry]) -> Result<(), RunError> {
        let has_changed = |file: &&BotFile| {
            let bot = entries.get(file.entry).and_then(|entry| entry.bot.as_ref());
            bot.is_some_and(|bot| file.has_changed(bot))
        };
        let file = self.bot_files.iter().find(has_changed).map(|file| file.path.clone());
        if file.is_some() || self.origin.build != Origin::build_of_entries(entries) {
            return Err(RunError::OtherBuild { run: self.id, file });
        }
        self.warn_of_unwatched_bots();
        Ok(())
    }

    /// Logs a warning for each bot whose version the lab cannot know.
    fn warn_of_unwatched_bots(&self) {
        for (index, entry) in self.plan.entries.iter().enumerate() {
            if entry.bot.is_some() && self.bot_files.iter().all(|file| file.entry != index) {
                log::warn!(
                    "the command of bot `{}` names no file, so a change to that bot would go unnoticed",
                    names::excerpt(&entry.name)
                );
            }
        }
    }
}

impl Lab {
    /// Begins a run, as yet without games. The files that its bots' commands name are its bots'
    /// versions from now on.
    pub fn begin(
        &self,
        plan: &Plan,
        label: Option<&str>,
        origin: &Origin,
    ) -> Result<SavedRun, LabError> {
        self.begin_with(plan, label, origin, &BotFile::of_entries(&plan.entries))
    }

    pub(super) fn begin_with<A: PlanSettings>(
        &self,
        plan: &Plan<A>,
        label: Option<&str>,
        origin: &Origin,
        bot_files: &[BotFile],
    ) -> Result<SavedRun<A>, LabError> {
        if let Some(label) = label {
            Self::check_label(label)?;
        }
        let id =
            self.write(|database| run_rows::insert(database, plan, label, origin, bot_files))?;
        self.run_of_kind(id).inspect(SavedRun::warn_of_unwatched_bots)
    }

    /// Deletes a run with all its games.
    #[doc(hidden)]
    pub fn remove(&self, run: RunId) -> Result<(), LabError> {
        const TABLES: [&str; 10] = [
            "versus_games",
            "board_files",
            "progress",
            "boards",
            "games",
            "run_digests",
            "game_digests",
            "bot_files",
            "chip_profiles",
            "game_notes",
        ];
        self.write(|database| {
            for table in TABLES {
                database.execute(&format!("DELETE FROM {table} WHERE run = ?"), [run])?;
            }
            database.execute("DELETE FROM runs WHERE id = ?", [run]).map(drop)
        })
    }

    /// Takes a file that a bot writes out of that bot's version.
    pub(super) fn forget_bot_file(&self, run: RunId, file: &BotFile) -> Result<(), LabError> {
        let key = params![run, file.entry as i64, file.path.to_string_lossy()];
        self.write(|database| {
            database.execute("DELETE FROM bot_files WHERE run = ? AND entry = ? AND path = ?", key)
        })
        .map(drop)
    }

    /// Refuses a label that could not name a run.
    pub fn check_label(label: &str) -> Result<(), LabError> {
        let is_text =
            (1..=200).contains(&label.chars().count()) && !label.contains(char::is_control);
        let is_taken = label == "latest" || label.parse::<RunId>().is_ok();
        if is_text && !is_taken { Ok(()) } else { Err(LabError::BadLabel) }
    }

    /// The numbers of all runs, or of those with a label, from the first.
    pub fn ids(&self, label: Option<&str>) -> Result<Vec<RunId>, LabError> {
        self.read(|database| {
            let mut query = database
                .prepare("SELECT id FROM runs WHERE ?1 IS NULL OR label = ?1 ORDER BY id")?;
            query.query_map([label], |row| row.get(0))?.collect()
        })
    }

    /// All single-player runs, or those with a label, from the first. One that cannot be read is
    /// passed over, with a warning in the log.
    pub fn runs(
        &self,
        label: Option<&str>,
    ) -> Result<impl DoubleEndedIterator<Item = Result<SavedRun, LabError>> + use<'_>, LabError>
    {
        self.runs_of_kind(label)
    }

    /// Like [`Self::runs`], for either kind of run.
    #[doc(hidden)]
    pub fn runs_of_kind<A: PlanSettings>(
        &self,
        label: Option<&str>,
    ) -> Result<impl DoubleEndedIterator<Item = Result<SavedRun<A>, LabError>> + use<'_, A>, LabError>
    {
        Ok(self.ids(label)?.into_iter().filter_map(|id| match self.run_of_kind(id) {
            Err(LabError::OtherKind { .. }) => None,
            Err(error @ LabError::UnreadableRun { .. }) => {
                log::warn!("{error}; it is passed over");
                None
            }
            run => Some(run),
        }))
    }

    /// The run with a number, the latest with a label, or for `latest` the latest of all.
    pub fn find(&self, name: &str) -> Result<SavedRun, LabError> {
        self.run(self.find_id(name)?)
    }

    /// The number of the run that [`Self::find`] looks for.
    #[doc(hidden)]
    pub fn find_id(&self, name: &str) -> Result<RunId, LabError> {
        match (name, name.parse()) {
            (_, Ok(id)) => Ok(id),
            ("latest", _) => self.latest_id(),
            _ => self.ids(Some(name))?.pop().ok_or_else(|| self.no_such_run(name)),
        }
    }

    /// The run with this number.
    pub fn run(&self, id: RunId) -> Result<SavedRun, LabError> {
        self.run_of_kind(id)
    }

    /// Whether the run with this number is of `snakelab versus`, and not of single players.
    pub fn is_versus(&self, id: RunId) -> Result<bool, LabError> {
        let is_versus = self.read_run(id, |database| run_rows::is_versus(database, id))?;
        is_versus.ok_or_else(|| self.no_such_run(&id.to_string()))
    }

    /// Like [`Self::run`], for either kind of run.
    #[doc(hidden)]
    pub fn run_of_kind<A: PlanSettings>(&self, id: RunId) -> Result<SavedRun<A>, LabError> {
        if self.is_versus(id)? != A::IS_VERSUS {
            return Err(LabError::OtherKind { run: id, is_versus: !A::IS_VERSUS });
        }
        let run = self.read_run(id, |database| run_rows::select(database, id))?;
        run.ok_or_else(|| self.no_such_run(&id.to_string()))
    }

    /// Keeps the means of a complete run, so that a list of runs need not read their games.
    pub fn note_standings(&self, run: &SavedRun, summary: &Summary) -> Result<(), LabError> {
        let ranking = summary.ranking().into_iter();
        self.note_means(
            run.id,
            &Vec::from_iter(ranking.map(|it| Mean::new(&it.name, it.mean, it.ci95))),
        )
    }

    /// Like [`Self::note_standings`], for means that are in order from the best.
    #[doc(hidden)]
    pub fn note_means(&self, run: RunId, means: &[Mean]) -> Result<(), LabError> {
        self.write(|database| {
            database.execute(
                "UPDATE progress SET standings = ? WHERE run = ?",
                params![run_rows::json(&means)?, run],
            )
        })
        .map(drop)
    }

    fn latest_id(&self) -> Result<RunId, LabError> {
        let latest = self.ids(None)?.pop();
        let last_begun: Option<RunId> = self.read(|database| {
            database.query_row("SELECT max(run) FROM run_digests", [], |row| row.get(0))
        })?;
        if let Some(lost) = last_begun.filter(|_| last_begun > latest) {
            log::warn!("run {lost} was the latest, but it is deleted or the lab is damaged");
        }
        latest.ok_or_else(|| LabError::Empty { folder: self.folder.clone() })
    }

    fn no_such_run(&self, name: &str) -> LabError {
        let labels: Result<Vec<String>, _> = self.read(|database| {
            let mut query =
                database.prepare("SELECT DISTINCT label FROM runs WHERE label NOT NULL")?;
            query.query_map([], |row| row.get(0))?.collect()
        });
        let known: Vec<_> = labels.iter().flatten().map(String::as_str).chain(["latest"]).collect();
        let nearest = names::nearest(name, &known).map(str::to_owned);
        LabError::NoSuchRun { name: names::excerpt(name), folder: self.folder.clone(), nearest }
    }
}

//! The runs of a lab: what each was to play, and how far it has got.

use std::path::PathBuf;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use snakelab_bots::BotFile;
use snakelab_common::names;

use super::{Lab, LabError, Origin, run_rows};
use crate::{Contest, Interval, Plan, PlayerSpec, RunError, Seeds, Source};

/// A run's number in its lab, from 1.
pub type RunId = i64;

/// A run in a lab.
#[derive(Clone, Debug)]
pub struct SavedRun<C> {
    /// Its number.
    pub id: RunId,
    /// Its label. Several runs may have the same.
    pub label: Option<String>,
    /// When it began, in UTC, as `2026-01-31T09:30:00Z`.
    pub created: String,
    /// The program and the place that made it.
    pub origin: Origin,
    /// Its boards, players and seeds.
    pub plan: Plan<C>,
    /// The games that were saved when this was read.
    pub played: u64,
    /// Once it is complete, its players from the best to the worst.
    pub standings: Vec<Mean>,
    /// Whether each of its games must have a digest. Those of format 1 have none.
    pub has_digests: bool,
    pub(crate) bot_files: Vec<BotFile>,
}

/// A player's mean in a complete run, which the lab keeps for its list of runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mean {
    /// The player.
    pub name: String,
    /// The mean of the run's metric.
    pub mean: f64,
    /// The interval for it.
    pub ci95: Option<Interval>,
}

impl<C: Contest> SavedRun<C> {
    /// Whether every game had been saved when this was read.
    pub fn is_complete(&self) -> bool {
        self.played >= self.plan.games()
    }

    /// The index of the user's own player: the best one that is called `name`, with or without
    /// parameters. Without a name it is the best program. An unfinished run has its first such player.
    pub fn own_player(&self, name: Option<&str>) -> Option<usize> {
        let is_own = |player: &PlayerSpec| match name {
            Some(name) => player
                .name
                .strip_prefix(name)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(':')),
            None => player.is_program(),
        };
        self.ranking().into_iter().find(|&index| is_own(&self.plan.players[index]))
    }

    /// The indices of its players without the opponents: from the best, or until it is complete in their order.
    pub fn ranking(&self) -> Vec<usize> {
        let mut ranking = Vec::from_iter(0..self.plan.contenders());
        let place = |name| self.standings.iter().position(|standing| standing.name == name);
        ranking.sort_by_cached_key(|&index| place(self.plan.players[index].name.as_str()));
        ranking
    }

    /// The mean of a player, once the run is complete.
    pub fn standing(&self, player: usize) -> Option<&Mean> {
        let name = &self.plan.players.get(player)?.name;
        self.standings.iter().find(|standing| standing.name == *name)
    }

    /// The saved games of a player, under the name `RUN/NAME`.
    pub fn saved_player(&self, player: usize) -> PlayerSpec {
        let name = format!("{}/{}", self.id, self.plan.players[player].name);
        PlayerSpec::new(&name, Source::Saved(self.id, player))
    }

    /// Refuses to go on if snakelab or one of the bots has changed since the run began.
    pub fn check_build(&self) -> Result<(), RunError> {
        let players = &self.plan.players;
        let file = (0..players.len()).find_map(|player| self.changed_file(player));
        if file.is_some() || self.origin.build != Origin::build_of(players) {
            return Err(RunError::OtherBuild { run: self.id, file });
        }
        self.warn_of_unwatched_bots();
        Ok(())
    }

    /// A file of a player's bot that has changed since the run began.
    pub(crate) fn changed_file(&self, player: usize) -> Option<PathBuf> {
        let bot = self.plan.players[player].bot()?;
        let mut files = self.bot_files.iter().filter(|file| file.player == player);
        files.find(|file| file.has_changed(bot)).map(|file| file.path.clone())
    }

    /// Logs a warning for each bot whose version the lab cannot know.
    fn warn_of_unwatched_bots(&self) {
        for (index, player) in self.plan.players.iter().enumerate() {
            if player.bot().is_some() && self.bot_files.iter().all(|file| file.player != index) {
                log::warn!(
                    "the command of bot `{}` names no file, so a change to that bot would go unnoticed",
                    names::excerpt(&player.name)
                );
            }
        }
    }
}

impl Lab {
    /// Begins a run, as yet without games. The files that its bots' commands name are its bots'
    /// versions from now on.
    pub fn begin<C: Contest>(
        &self,
        plan: &Plan<C>,
        label: Option<&str>,
    ) -> Result<SavedRun<C>, LabError> {
        let files = BotFile::all(plan.players.iter().map(PlayerSpec::bot));
        self.begin_with(plan, label, &Origin::here(&plan.players), &files)
    }

    pub(super) fn begin_with<C: Contest>(
        &self,
        plan: &Plan<C>,
        label: Option<&str>,
        origin: &Origin,
        bot_files: &[BotFile],
    ) -> Result<SavedRun<C>, LabError> {
        if let Some(label) = label {
            Self::check_label(label)?;
        }
        let id =
            self.write(|database| run_rows::insert(database, plan, label, origin, bot_files))?;
        self.run(id).inspect(SavedRun::warn_of_unwatched_bots)
    }

    /// Deletes a run with all its games.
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
        let key = params![run, file.player as i64, file.path.to_string_lossy()];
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

    /// All runs of one kind, or those with a label, from the first. One that cannot be read is
    /// passed over, with a warning in the log.
    pub fn runs<C: Contest>(
        &self,
        label: Option<&str>,
    ) -> Result<impl DoubleEndedIterator<Item = Result<SavedRun<C>, LabError>> + use<'_, C>, LabError>
    {
        Ok(self.ids(label)?.into_iter().filter_map(|id| match self.run(id) {
            Err(LabError::OtherKind { .. }) => None,
            run => LabError::passing_over(run).transpose(),
        }))
    }

    /// The run with a number, the latest with a label, or for `latest` the latest of all.
    pub fn find<C: Contest>(&self, name: &str) -> Result<SavedRun<C>, LabError> {
        self.run(self.find_id(name)?)
    }

    /// The number of the run that [`Self::find`] looks for.
    pub fn find_id(&self, name: &str) -> Result<RunId, LabError> {
        match (name, name.parse()) {
            (_, Ok(id)) => Ok(id),
            ("latest", _) => self.latest_id(),
            _ => self.ids(Some(name))?.pop().ok_or_else(|| self.no_such_run(name)),
        }
    }

    /// The [`Contest::KIND`] of the run with this number.
    pub fn kind(&self, id: RunId) -> Result<String, LabError> {
        let kind = self.read_run(id, |database| run_rows::kind(database, id))?;
        kind.ok_or_else(|| self.no_such_run(&id.to_string()))
    }

    /// The run with this number.
    pub fn run<C: Contest>(&self, id: RunId) -> Result<SavedRun<C>, LabError> {
        let kind = self.kind(id)?;
        if kind != C::KIND {
            return Err(LabError::OtherKind { run: id, kind, needed: C::KIND });
        }
        let run = self.read_run(id, |database| run_rows::select(database, id))?;
        run.ok_or_else(|| self.no_such_run(&id.to_string()))
    }

    /// Completes a run that has played `seeds`, which are fewer than planned if it has stopped at a
    /// verdict. Its means are kept, so that a list of runs need not read their games.
    pub fn conclude<C>(
        &self,
        run: &SavedRun<C>,
        seeds: &Seeds,
        means: &[Mean],
    ) -> Result<(), LabError> {
        self.write(|database| {
            if *seeds != run.plan.seeds {
                run_rows::set_seeds(database, run.id, seeds)?;
            }
            let update = "UPDATE progress SET standings = ? WHERE run = ?";
            database.execute(update, params![run_rows::json(&means)?, run.id]).map(drop)
        })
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

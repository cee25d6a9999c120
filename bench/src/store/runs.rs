//! The runs of a lab: what each was to play, and how far it has got.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use snakelab_bots::Leniency;
use snakelab_common::names;

use super::{Lab, LabError, Origin, run_rows};
use crate::{
    Bot, Contest, Interval, Plan, PlayerSpec, RunError, Saved, Seed, Seeds, Source, Version,
};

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
    /// A line about it.
    pub note: Option<String>,
    /// Whether it is the latest run with its label.
    pub(crate) has_its_label: bool,
    /// The last seed that is read, where a quick look at its first games is wanted.
    pub horizon: Option<Seed>,
}

/// What a user says about a new run.
#[derive(Clone, Debug, Default)]
pub struct Caption {
    /// A name by which to find it.
    pub label: Option<String>,
    /// A line about it.
    pub note: Option<String>,
}

impl Caption {
    /// A label that a user has typed, unless it could not name a run.
    pub fn parse_label(label: &str) -> Result<String, LabError> {
        let is_text =
            (1..=200).contains(&label.chars().count()) && !label.contains(char::is_control);
        let is_taken = label == "latest" || label.parse::<RunId>().is_ok();
        if is_text && !is_taken { Ok(label.to_owned()) } else { Err(LabError::BadLabel) }
    }

    /// A note that a user has typed, as one line.
    pub fn parse_note(note: &str) -> Result<String, &'static str> {
        let line = Vec::from_iter(note.split_whitespace()).join(" ");
        (line.chars().count() <= 1000).then_some(line).ok_or("a note has up to 1,000 characters")
    }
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

    /// Its seeds up to its horizon.
    pub(crate) fn seeds_in_sight(&self) -> Seeds {
        self.plan.seeds.up_to(self.horizon.unwrap_or(Seed::MAX))
    }

    /// The index of the user's own player: the best one that is called `name`, with or without
    /// parameters. Without a name it is the best new program. An unfinished run has its first such player.
    pub fn own_player(&self, name: Option<&str>) -> Option<usize> {
        let is_own = |player: &PlayerSpec| match name {
            Some(name) => player
                .name
                .strip_prefix(name)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(':')),
            None => player.is_new_program(),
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

    /// The shortest way to say which run it is: its label if that finds it, or else its number.
    pub fn reference(&self) -> String {
        self.label.clone().filter(|_| self.has_its_label).unwrap_or_else(|| self.id.to_string())
    }

    /// One of its players as a saved one, under the name that it has here.
    pub(crate) fn own_saved_player(&self, index: usize) -> PlayerSpec {
        let player = self.plan.players[index].clone();
        let (run, name, build) = (self.id, player.name.clone(), self.origin.build.clone());
        let first =
            player.saved.clone().unwrap_or(Saved { run, index, first_run: run, name, build });
        let source = match player.source {
            Source::Supplied => Source::Saved,
            Source::Bot(bot) => Source::Bot(Bot { leniency: Leniency::None, ..bot }),
            other => other,
        };
        PlayerSpec { saved: Some(Saved { run, index, ..first }), source, ..player }
    }

    /// One of its players as a saved one, under the name `RUN/NAME` of the run in which it first played.
    pub fn saved_player(&self, index: usize) -> PlayerSpec {
        let player = self.own_saved_player(index);
        let name = match self.plan.players[index].origin() {
            None => format!("{}/{}", self.reference(), player.name),
            Some((run, name)) if player.name == name => format!("{run}/{name}"),
            Some(_) => player.name.clone(),
        };
        PlayerSpec { name, is_opponent: false, ..player }
    }

    /// Refuses to go on if snakelab has changed since the run began.
    pub fn check_build(&self) -> Result<(), RunError> {
        let is_same = self.origin.build == Origin::build();
        is_same.then_some(()).ok_or(RunError::OtherBuild { run: self.id, what: "snakelab".into() })
    }
}

impl Lab {
    /// Begins a run, as yet without games. `versions` has that of each of its bots.
    pub(crate) fn begin<C: Contest>(
        &self,
        plan: &Plan<C>,
        caption: &Caption,
        origin: &Origin,
        versions: &[Option<Version>],
    ) -> Result<SavedRun<C>, LabError> {
        caption.label.as_deref().map(Caption::parse_label).transpose()?;
        let mut plan = plan.clone();
        let id = self.transaction(|| {
            self.assign_colours(&mut plan.players)?;
            let id = self.write(|database| run_rows::insert(database, &plan, caption, origin))?;
            self.set_versions(id, versions).map(|()| id)
        })?;
        self.run(id)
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

    /// The same if there is such a run, however damaged it is.
    pub fn existing_id(&self, name: &str) -> Result<RunId, LabError> {
        let id = self.find_id(name)?;
        self.ids(None)?.contains(&id).then_some(id).ok_or_else(|| self.no_such_run(name))
    }

    /// The latest run that has a saved player of this name.
    pub(crate) fn holder_of(&self, name: &str) -> Result<Option<RunId>, LabError> {
        const HOLDER: &str = "SELECT max(run)
            FROM (SELECT id AS run, entries FROM runs WHERE json_valid(entries)), json_each(entries)
            WHERE type = 'object' AND value ->> 'name' = ? AND value ->> 'copy_of' NOT NULL";
        self.read(|database| database.query_row(HOLDER, [name], |row| row.get(0)))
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

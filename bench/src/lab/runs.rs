//! The runs of a lab: what each was to play, and how far it has got.

use std::{collections::BTreeMap, path::Path, time::Duration};

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use snakelab_simulator::{Arena, BoardFile, Bot, Settings, names};

use super::{Lab, LabError, Origin, invalid};
use crate::{Entry, Interval, Metric, Plan, Summary};

/// A run's number in its lab, from 1.
pub type RunId = i64;

/// A run in a lab.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedRun {
    /// Its number.
    pub id: RunId,
    /// Its label. Several runs may have the same.
    pub label: Option<String>,
    /// When it began, in UTC, as `2026-01-31T09:30:00Z`.
    pub created: String,
    /// What made it.
    pub origin: Origin,
    /// What it consists of.
    pub plan: Plan,
    /// The games that were saved when this was read.
    pub played: u64,
    /// Once it is complete, its strategies from the best to the worst.
    pub standings: Vec<Mean>,
}

/// How a strategy did in a complete run.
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

impl SavedRun {
    /// Whether every game had been saved when this was read.
    pub fn is_complete(&self) -> bool {
        self.played >= self.plan.games()
    }
}

/// An element of the column `entries`.
#[derive(Serialize, Deserialize)]
struct StoredEntry {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_limit_ms: Option<u64>,
}

impl Lab {
    /// Begins a run, as yet without games.
    pub fn begin(
        &self,
        plan: &Plan,
        label: Option<&str>,
        origin: &Origin,
    ) -> Result<SavedRun, LabError> {
        label.map_or(Ok(()), Self::check_label)?;
        self.run(self.write(|database| insert(database, plan, label, origin))?)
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

    /// The run with a number, the latest with a label, or for `latest` the latest of all.
    pub fn find(&self, name: &str) -> Result<SavedRun, LabError> {
        match (name, name.parse()) {
            (_, Ok(id)) => self.run(id),
            ("latest", _) => self
                .run(self.ids(None)?.pop().ok_or(LabError::Empty { folder: self.folder.clone() })?),
            _ => self.run(self.ids(Some(name))?.pop().ok_or_else(|| self.no_such_run(name))?),
        }
    }

    /// The run with this number.
    pub fn run(&self, id: RunId) -> Result<SavedRun, LabError> {
        const QUERY: &str = "SELECT * FROM runs JOIN progress ON progress.run = id
            LEFT JOIN board_files ON board_files.run = id WHERE id = ?";
        let run = self.read(|database| database.query_row(QUERY, [id], saved_run).optional())?;
        run.ok_or_else(|| self.no_such_run(&id.to_string()))
    }

    /// Keeps the means of a complete run, so that a list of runs need not read their games.
    pub fn note_standings(&self, run: &SavedRun, summary: &Summary) -> Result<(), LabError> {
        let ranking = summary.ranking().into_iter();
        let means: Vec<_> = ranking
            .map(|it| Mean { name: it.name.clone(), mean: it.mean, ci95: it.ci95 })
            .collect();
        self.write(|database| {
            database.execute(
                "UPDATE progress SET standings = ? WHERE run = ?",
                params![json(&means)?, run.id],
            )
        })
        .map(drop)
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

fn insert(
    database: &Connection,
    plan: &Plan,
    label: Option<&str>,
    origin: &Origin,
) -> rusqlite::Result<RunId> {
    let Origin { version, build, commit, dirty, folder } = origin;
    let settings = json(&BTreeMap::from_iter(plan.arena.settings().flags()))?;
    let entries = plan.entries.iter().map(|Entry { name, bot }| StoredEntry {
        name: name.clone(),
        command: bot.as_ref().map(|bot| bot.command.clone()),
        time_limit_ms: bot.as_ref().map(|bot| bot.time_limit.as_millis() as u64),
    });
    let (entries, seeds) = (json(&Vec::from_iter(entries))?, plan.seeds.to_string());
    let (shard, metric) = (plan.shard.map(|shard| shard.to_string()), plan.metric.name());
    database.execute(
        "INSERT INTO runs (label, version, build, git_commit, git_dirty, folder, settings, entries, seeds, shard, metric)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![label, version, build, commit, dirty, folder, settings, entries, seeds, shard, metric],
    )?;
    let id = database.last_insert_rowid();
    database.execute("INSERT INTO progress (run) VALUES (?)", [id])?;
    if let Some(file) = plan.arena.file() {
        database.execute(
            "INSERT INTO board_files VALUES (?, ?, ?)",
            params![id, file.name(), file.text()],
        )?;
    }
    Ok(id)
}

fn saved_run(row: &Row<'_>) -> rusqlite::Result<SavedRun> {
    let origin = Origin {
        version: row.get("version")?,
        build: row.get("build")?,
        commit: row.get("git_commit")?,
        dirty: row.get("git_dirty")?,
        folder: row.get("folder")?,
    };
    let (text, optional) =
        (|column| row.get::<_, String>(column), |column| row.get::<_, Option<String>>(column));
    let entries: Vec<StoredEntry> = serde_json::from_str(&text("entries")?).map_err(invalid)?;
    let plan = Plan {
        arena: arena(&text("settings")?, optional("name")?.zip(optional("content")?))?,
        entries: entries
            .into_iter()
            .map(|stored| entry(stored, Path::new(&origin.folder)))
            .collect(),
        seeds: text("seeds")?.parse().map_err(invalid)?,
        shard: optional("shard")?.map(|shard| shard.parse()).transpose().map_err(invalid)?,
        metric: names::find("metric", &text("metric")?, Metric::ALL, Metric::name)
            .map_err(invalid)?,
    };
    let standings =
        serde_json::from_str(optional("standings")?.as_deref().unwrap_or("[]")).map_err(invalid)?;
    let (id, label, created) = (row.get("id")?, row.get("label")?, row.get("created")?);
    let played = row.get::<_, i64>("played")?.try_into().map_err(invalid)?;
    Ok(SavedRun { id, label, created, origin, plan, played, standings })
}

fn arena(flags: &str, file: Option<(String, String)>) -> rusqlite::Result<Arena> {
    let mut settings = Settings::default();
    for (name, value) in serde_json::from_str::<BTreeMap<String, String>>(flags).map_err(invalid)? {
        settings.set(&name, &value).map_err(invalid)?;
    }
    match file {
        Some((name, text)) => {
            Arena::from_file(BoardFile::from_text(&name, &text).map_err(invalid)?, settings)
        }
        None => Arena::seeded(settings),
    }
    .map_err(invalid)
}

/// A bot goes on in the folder where its run began, if that is still there.
fn entry(StoredEntry { name, command, time_limit_ms }: StoredEntry, folder: &Path) -> Entry {
    let bot = command.map(|command| {
        let mut bot = Bot::new(&command);
        bot.time_limit = time_limit_ms.map_or(bot.time_limit, Duration::from_millis);
        bot.folder = folder.is_dir().then(|| folder.to_owned());
        bot
    });
    Entry { name, bot }
}

fn json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(invalid)
}

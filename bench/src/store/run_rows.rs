//! How a run's plan and origin are stored in rows, and read back.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use snakelab_simulator::{BoardFile, Bot, login, names};

use super::{Origin, RunId, SavedRun, digest::digest, error::invalid};
use crate::{
    Entry, Metric, Plan, Seeds,
    run::{BotFile, EntryKey, PlanSettings},
};

const RUN: &str = "SELECT * FROM runs JOIN progress ON progress.run = id
    LEFT JOIN board_files ON board_files.run = id
    LEFT JOIN run_digests ON run_digests.run = id WHERE id = ?";
/// The columns of [`RUN`] on which an export depends.
const DIGESTED: [&str; 6] = ["settings", "entries", "seeds", "shard", "metric", "content"];

/// An element of the column `entries`.
#[derive(Serialize, Deserialize)]
struct StoredEntry {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_limit_ms: Option<u64>,
    /// Where a bot runs, if not in the run's folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    folder: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    custom: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    start_time_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exit_time_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    reuse: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    logs: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    copy_of: Option<EntryKey>,
}

pub(super) fn insert(
    database: &Connection,
    plan: &Plan<impl PlanSettings>,
    label: Option<&str>,
    origin: &Origin,
    bot_files: &[BotFile],
) -> rusqlite::Result<RunId> {
    let Origin { version, build, commit, dirty, folder } = origin;
    let settings = plan.arena.to_json().map_err(invalid)?;
    let entries = plan.entries.iter().map(|entry| StoredEntry::new(entry, Path::new(folder)));
    let entries = json(&Vec::from_iter(entries))?;
    let seeds = plan.seeds.to_string();
    let shard = plan.shard.map(|shard| shard.to_string());
    database.execute(
        "INSERT INTO runs (label, version, build, git_commit, git_dirty, folder, settings, entries, seeds, shard, metric)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![label, version, build, commit, dirty, folder, settings, entries, seeds, shard, plan.metric.name()],
    )?;
    let id = database.last_insert_rowid();
    database.execute("INSERT INTO progress (run) VALUES (?)", [id])?;
    if let Some(file) = plan.arena.board_file() {
        database.execute(
            "INSERT INTO board_files VALUES (?, ?, ?)",
            params![id, file.name(), file.text()],
        )?;
    }
    for BotFile { entry, place, path, digest } in bot_files {
        database.execute(
            "INSERT INTO bot_files VALUES (?, ?, ?, ?, ?)",
            params![id, *entry as i64, *place as i64, path.to_string_lossy(), digest.cast_signed()],
        )?;
    }
    write_digest(database, id).map(|()| id)
}

pub(super) fn set_seeds(database: &Connection, id: RunId, seeds: &Seeds) -> rusqlite::Result<()> {
    database.execute("UPDATE runs SET seeds = ? WHERE id = ?", params![seeds.to_string(), id])?;
    write_digest(database, id)
}

fn write_digest(database: &Connection, id: RunId) -> rusqlite::Result<()> {
    let digest = database.query_row(RUN, [id], run_digest)?;
    database
        .execute("INSERT OR REPLACE INTO run_digests VALUES (?, ?)", params![id, digest])
        .map(drop)
}

/// Whether a run is of `snakelab versus`, if there is such a run.
pub(super) fn is_versus(database: &Connection, id: RunId) -> rusqlite::Result<Option<bool>> {
    let mut query = database.prepare_cached(
        "SELECT iif(json_valid(settings), settings -> 'game', NULL) NOT NULL FROM runs WHERE id = ?",
    )?;
    query.query_row([id], |row| row.get(0)).optional()
}

pub(super) fn select<A: PlanSettings>(
    database: &Connection,
    id: RunId,
) -> rusqlite::Result<Option<SavedRun<A>>> {
    let mut query = database.prepare_cached(
        "SELECT entry, place, path, digest FROM bot_files WHERE run = ? ORDER BY entry, place",
    )?;
    let bot_files = query.query_map([id], |row| {
        let (entry, place, path, digest): (u32, u32, String, i64) = row.try_into()?;
        let digest = digest.cast_unsigned();
        Ok(BotFile { entry: entry as usize, place: place as usize, path: path.into(), digest })
    })?;
    let bot_files = bot_files.collect::<rusqlite::Result<_>>()?;
    database.query_row(RUN, [id], |row| saved_run(row, bot_files)).optional()
}

fn run_digest(row: &Row<'_>) -> rusqlite::Result<i32> {
    let values = DIGESTED.iter().map(|&column| row.get_ref(column));
    Ok(digest(values.collect::<rusqlite::Result<Vec<_>>>()?))
}

fn saved_run<A: PlanSettings>(
    row: &Row<'_>,
    bot_files: Vec<BotFile>,
) -> rusqlite::Result<SavedRun<A>> {
    let origin = Origin {
        version: row.get("version")?,
        build: row.get("build")?,
        commit: row.get("git_commit")?,
        dirty: row.get("git_dirty")?,
        folder: row.get("folder")?,
    };
    let plan = plan(row, Path::new(&origin.folder))?;
    let stored_digest: Option<i32> = row.get("digest")?;
    if stored_digest.is_some() && stored_digest != Some(run_digest(row)?) {
        return Err(invalid("its settings do not match their digest"));
    }
    let standings: Option<String> = row.get("standings")?;
    Ok(SavedRun {
        id: row.get("id")?,
        label: row.get("label")?,
        created: row.get("created")?,
        origin,
        plan,
        played: row.get::<_, i64>("played")?.try_into().map_err(invalid)?,
        standings: serde_json::from_str(standings.as_deref().unwrap_or("[]")).map_err(invalid)?,
        has_digests: stored_digest.is_some(),
        bot_files,
    })
}

fn plan<A: PlanSettings>(row: &Row<'_>, folder: &Path) -> rusqlite::Result<Plan<A>> {
    let text = |column| row.get::<_, String>(column);
    let optional = |column| row.get::<_, Option<String>>(column);
    let entries: Vec<StoredEntry> = serde_json::from_str(&text("entries")?).map_err(invalid)?;
    let file = optional("name")?.zip(optional("content")?);
    let file = file.map(|(name, text)| BoardFile::from_stored(&name, &text)).transpose();
    Ok(Plan {
        arena: A::from_json(&text("settings")?, file.map_err(invalid)?).map_err(invalid)?,
        entries: entries.into_iter().map(|stored| stored.into_entry(folder)).collect(),
        // Each stored comma separates, also where typed text would be ambiguous.
        seeds: text("seeds")?.replace(',', ", ").parse().map_err(invalid)?,
        shard: optional("shard")?.map(|shard| shard.parse()).transpose().map_err(invalid)?,
        metric: names::find("metric", &text("metric")?, Metric::ALL, Metric::name)
            .map_err(invalid)?,
    })
}

impl StoredEntry {
    fn new(Entry { name, bot, url, is_custom, copy_of }: &Entry, run_folder: &Path) -> Self {
        let bot = bot.as_ref();
        let unless_default = |time: fn(&Bot) -> Duration| {
            bot.map(time).filter(|&it| it != time(&Bot::new(""))).map(milliseconds)
        };
        Self {
            name: name.clone(),
            command: bot.map(|bot| bot.command.clone()),
            url: url.as_deref().map(login::masked),
            time_limit_ms: bot.map(|bot| milliseconds(bot.time_limit)),
            folder: bot.and_then(|bot| bot.folder.clone()).filter(|folder| folder != run_folder),
            custom: *is_custom,
            start_time_ms: unless_default(|bot| bot.start_time),
            exit_time_ms: unless_default(|bot| bot.exit_time),
            reuse: bot.is_some_and(|bot| bot.reuse),
            logs: bot.and_then(|bot| Some(bot.logs.as_ref()?.to_string_lossy().into_owned())),
            copy_of: *copy_of,
        }
    }

    /// A bot goes on in the folder where it began, if that is still there.
    fn into_entry(self, run_folder: &Path) -> Entry {
        let folder = self.folder.map_or(run_folder.to_owned(), |own| run_folder.join(own));
        let bot = self.command.map(|command| {
            let mut bot = Bot::new(&command);
            bot.time_limit = self.time_limit_ms.map_or(bot.time_limit, Duration::from_millis);
            bot.start_time = self.start_time_ms.map_or(bot.start_time, Duration::from_millis);
            bot.exit_time = self.exit_time_ms.map_or(bot.exit_time, Duration::from_millis);
            bot.reuse = self.reuse;
            let base = if run_folder.is_dir() { run_folder } else { Path::new("") };
            bot.logs = self.logs.map(|logs| base.join(logs));
            bot.folder = folder.is_dir().then_some(folder);
            bot
        });
        Entry { name: self.name, bot, url: self.url, is_custom: self.custom, copy_of: self.copy_of }
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

pub(super) fn json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(invalid)
}

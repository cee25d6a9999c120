//! How a run's plan and origin are stored in rows, and read back.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use snakelab_bots::BotFile;
use snakelab_common::login;

use super::{Origin, RunId, SavedRun, StoredSettings, digest, invalid};
use crate::{Bot, Contest, Metric, Plan, PlayerSpec, Seeds, Source, StoppingRule};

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
    copy_of: Option<(RunId, usize)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    opponent: bool,
}

pub(super) fn insert<C: Contest>(
    database: &Connection,
    plan: &Plan<C>,
    label: Option<&str>,
    origin: &Origin,
    bot_files: &[BotFile],
) -> rusqlite::Result<RunId> {
    let Origin { version, build, commit, dirty, folder } = origin;
    let StoredSettings { mut values, file } = plan.contest.to_stored();
    if kind_of(&values) != C::KIND {
        values.insert("kind".into(), C::KIND.into());
    }
    if plan.stopping != StoppingRule::default() {
        values.insert("until_sure".into(), serde_json::to_value(plan.stopping).map_err(invalid)?);
    }
    let settings = json(&values)?;
    let entries = plan.players.iter().map(|player| StoredEntry::new(player, Path::new(folder)));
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
    if let Some((name, text)) = file {
        database.execute("INSERT INTO board_files VALUES (?, ?, ?)", params![id, name, text])?;
    }
    for BotFile { player, place, path, digest } in bot_files {
        database.execute(
            "INSERT INTO bot_files VALUES (?, ?, ?, ?, ?)",
            params![
                id,
                *player as i64,
                *place as i64,
                path.to_string_lossy(),
                digest.cast_signed()
            ],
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

/// The [`Contest::KIND`] of a run, if there is such a run.
pub(super) fn kind(database: &Connection, id: RunId) -> rusqlite::Result<Option<String>> {
    let mut query = database.prepare_cached("SELECT settings FROM runs WHERE id = ?")?;
    let settings: Option<String> = query.query_row([id], |row| row.get(0)).optional()?;
    settings.map(|it| Ok(kind_of(&serde_json::from_str(&it).map_err(invalid)?).into())).transpose()
}

/// The two kinds of formats 1 to 3 are stored without their names.
fn kind_of(settings: &Map<String, Value>) -> &str {
    let unnamed = if settings.contains_key("game") { "versus" } else { "run" };
    settings.get("kind").and_then(Value::as_str).unwrap_or(unnamed)
}

pub(super) fn select<C: Contest>(
    database: &Connection,
    id: RunId,
) -> rusqlite::Result<Option<SavedRun<C>>> {
    let mut query = database.prepare_cached(
        "SELECT entry, place, path, digest FROM bot_files WHERE run = ? ORDER BY entry, place",
    )?;
    let bot_files = query.query_map([id], |row| {
        let (entry, place, path, digest): (u32, u32, String, i64) = row.try_into()?;
        let digest = digest.cast_unsigned();
        Ok(BotFile { player: entry as usize, place: place as usize, path: path.into(), digest })
    })?;
    let bot_files = bot_files.collect::<rusqlite::Result<_>>()?;
    database.query_row(RUN, [id], |row| saved_run(row, bot_files)).optional()
}

fn run_digest(row: &Row<'_>) -> rusqlite::Result<i32> {
    let values = DIGESTED.iter().map(|&column| row.get_ref(column));
    Ok(digest(values.collect::<rusqlite::Result<Vec<_>>>()?))
}

fn saved_run<C: Contest>(row: &Row<'_>, bot_files: Vec<BotFile>) -> rusqlite::Result<SavedRun<C>> {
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

fn plan<C: Contest>(row: &Row<'_>, folder: &Path) -> rusqlite::Result<Plan<C>> {
    let text = |column| row.get::<_, String>(column);
    let optional = |column| row.get::<_, Option<String>>(column);
    let entries: Vec<StoredEntry> = serde_json::from_str(&text("entries")?).map_err(invalid)?;
    let mut values: Map<_, _> = serde_json::from_str(&text("settings")?).map_err(invalid)?;
    values.remove("kind");
    let stopping: Option<StoppingRule> =
        serde_json::from_value(values.remove("until_sure").unwrap_or_default()).map_err(invalid)?;
    let file = optional("name")?.zip(optional("content")?);
    if entries.is_empty() {
        return Err(invalid("it has no player"));
    }
    Ok(Plan {
        contest: C::from_stored(StoredSettings { values, file }).map_err(invalid)?,
        players: entries.into_iter().map(|stored| stored.into_player(folder)).collect(),
        stopping: stopping.unwrap_or_default(),
        // Each stored comma separates, also where typed text would be ambiguous.
        seeds: text("seeds")?.replace(',', ", ").parse().map_err(invalid)?,
        shard: optional("shard")?.map(|shard| shard.parse()).transpose().map_err(invalid)?,
        metric: Metric::parse(&text("metric")?).map_err(invalid)?,
    })
}

impl StoredEntry {
    fn new(player: &PlayerSpec, run_folder: &Path) -> Self {
        let (bot, source) = (player.bot(), &player.source);
        let unless_default = |time: fn(&Bot) -> Duration| {
            bot.map(time).filter(|&it| it != time(&Bot::new(""))).map(milliseconds)
        };
        Self {
            name: player.name.clone(),
            command: bot.map(|bot| bot.command.clone()),
            url: if let Source::Url(url) = source { Some(login::masked(url)) } else { None },
            time_limit_ms: bot.map(|bot| milliseconds(bot.time_limit)),
            folder: bot.and_then(|bot| bot.folder.clone()).filter(|folder| folder != run_folder),
            custom: matches!(source, Source::Supplied | Source::Saved(..)),
            start_time_ms: unless_default(|bot| bot.start_time),
            exit_time_ms: unless_default(|bot| bot.exit_time),
            reuse: bot.is_some_and(|bot| bot.reuse),
            logs: bot.and_then(|bot| Some(bot.logs.as_ref()?.to_string_lossy().into_owned())),
            copy_of: if let Source::Saved(run, index) = *source {
                Some((run, index))
            } else {
                None
            },
            opponent: player.is_opponent,
        }
    }

    /// A bot goes on in the folder where it began, if that is still there.
    fn into_player(self, run_folder: &Path) -> PlayerSpec {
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
        let source = match (bot, self.url, self.copy_of) {
            (Some(bot), ..) => Source::Bot(bot),
            (_, Some(url), _) => Source::Url(url),
            (.., Some((run, player))) => Source::Saved(run, player),
            _ if self.custom => Source::Supplied,
            _ => Source::Builtin,
        };
        PlayerSpec { name: self.name, source, is_opponent: self.opponent }
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

pub(super) fn json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(invalid)
}

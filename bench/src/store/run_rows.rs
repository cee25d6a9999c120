//! How a run's plan and origin are stored in rows, and read back.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use snakelab_bots::Leniency;
use snakelab_common::login;

use super::{Caption, Origin, RunId, SavedRun, StoredSettings, colours::COLOURS, digest, invalid};
use crate::{Bot, Contest, Metric, Plan, PlayerSpec, Saved, Seeds, Source, StoppingRule};

const RUN: &str = "SELECT *, id = (SELECT max(id) FROM runs AS other WHERE other.label = runs.label) AS has_its_label
    FROM runs JOIN progress ON progress.run = id LEFT JOIN run_notes ON run_notes.run = id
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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    tuned: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    logs: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    copy_of: Option<(RunId, usize)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    opponent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_run: Option<RunId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    own_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    build: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    announced: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<usize>,
}

pub(super) fn insert<C: Contest>(
    database: &Connection,
    plan: &Plan<C>,
    Caption { label, note }: &Caption,
    origin: &Origin,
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
    let entries = entries(&plan.players, folder)?;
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
    if note.is_some() {
        database.execute("INSERT INTO run_notes VALUES (?, ?)", params![id, note])?;
    }
    write_digest(database, id).map(|()| id)
}

pub(super) fn set_seeds(database: &Connection, id: RunId, seeds: &Seeds) -> rusqlite::Result<()> {
    database.execute("UPDATE runs SET seeds = ? WHERE id = ?", params![seeds.to_string(), id])?;
    write_digest(database, id)
}

pub(super) fn set_players(
    database: &Connection,
    id: RunId,
    players: &[PlayerSpec],
) -> rusqlite::Result<()> {
    let folder: String = database.query_row(RUN, [id], |row| row.get("folder"))?;
    let entries = entries(players, &folder)?;
    database.execute("UPDATE runs SET entries = ? WHERE id = ?", params![entries, id])?;
    write_digest(database, id)
}

fn entries(players: &[PlayerSpec], folder: &str) -> rusqlite::Result<String> {
    json(&Vec::from_iter(players.iter().map(|it| StoredEntry::new(it, Path::new(folder)))))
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
    database.query_row(RUN, [id], saved_run).optional()
}

fn run_digest(row: &Row<'_>) -> rusqlite::Result<i32> {
    let values = DIGESTED.iter().map(|&column| row.get_ref(column));
    Ok(digest(values.collect::<rusqlite::Result<Vec<_>>>()?))
}

fn saved_run<C: Contest>(row: &Row<'_>) -> rusqlite::Result<SavedRun<C>> {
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
        note: row.get("note")?,
        has_its_label: row.get::<_, Option<bool>>("has_its_label")? == Some(true),
        horizon: None,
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
    // Formats 1 to 3 coloured a few players by their order.
    let is_uncoloured = entries.len() <= COLOURS && entries.iter().all(|it| it.colour.is_none());
    let player = |(index, stored): (usize, StoredEntry)| {
        StoredEntry { colour: stored.colour.or(is_uncoloured.then_some(index)), ..stored }
            .into_player(folder)
    };
    Ok(Plan {
        contest: C::from_stored(StoredSettings { values, file }).map_err(invalid)?,
        players: entries.into_iter().enumerate().map(player).collect(),
        stopping: stopping.unwrap_or_default(),
        // Each stored comma separates, also where typed text would be ambiguous.
        seeds: text("seeds")?.replace(',', ", ").parse().map_err(invalid)?,
        shard: optional("shard")?.map(|shard| shard.parse()).transpose().map_err(invalid)?,
        metric: Metric::parse(&text("metric")?).map_err(invalid)?,
    })
}

impl StoredEntry {
    fn new(player: &PlayerSpec, run_folder: &Path) -> Self {
        let (bot, source, saved) = (player.bot(), &player.source, player.saved.as_ref());
        let unless_default = |time: fn(&Bot) -> Duration| {
            bot.map(time).filter(|&it| it != time(&Bot::new(""))).map(milliseconds)
        };
        Self {
            name: player.name.clone(),
            command: bot.map(|bot| bot.command.clone()),
            url: if let Source::Url(url) = source { Some(login::masked(url)) } else { None },
            time_limit_ms: bot.map(|bot| milliseconds(bot.time_limit)),
            folder: bot.and_then(|bot| bot.folder.clone()).filter(|folder| folder != run_folder),
            custom: matches!(source, Source::Supplied | Source::Saved),
            start_time_ms: unless_default(|bot| bot.start_time),
            exit_time_ms: unless_default(|bot| bot.exit_time),
            reuse: bot.is_some_and(|bot| bot.reuse),
            tuned: bot.is_some_and(|bot| bot.leniency != Leniency::None),
            logs: bot.and_then(|bot| Some(bot.logs.as_ref()?.to_string_lossy().into_owned())),
            copy_of: saved.map(|it| (it.run, it.index)),
            opponent: player.is_opponent,
            first_run: saved.map(|it| it.first_run),
            own_name: saved.map(|it| it.name.clone()),
            build: saved.map(|it| it.build.clone()),
            announced: player.announced.clone(),
            colour: player.colour,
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
            bot.leniency = if self.tuned { Leniency::Any } else { Leniency::None };
            let base = if run_folder.is_dir() { run_folder } else { Path::new("") };
            bot.logs = self.logs.map(|logs| base.join(logs));
            bot.folder = folder.is_dir().then_some(folder);
            bot
        });
        let source = match (bot, self.url, self.custom) {
            (Some(bot), ..) => Source::Bot(bot),
            (_, Some(url), _) => Source::Url(url),
            (.., true) if self.copy_of.is_some() => Source::Saved,
            (.., true) => Source::Supplied,
            (.., false) => Source::Builtin,
        };
        let saved = self.copy_of.map(|(run, index)| {
            let origin = self.first_run.zip(self.own_name);
            let (first_run, name) = origin.unwrap_or_else(|| origin_in_name(run, &self.name));
            Saved { run, index, first_run, name, build: self.build.unwrap_or_default() }
        });
        let Self { name, opponent: is_opponent, announced, colour, .. } = self;
        PlayerSpec { name, source, is_opponent, saved, announced, colour }
    }
}

/// Formats 2 and 3 tell a saved player's first run only by its name, as in `4/3/mine`.
fn origin_in_name(run: RunId, name: &str) -> (RunId, String) {
    match name.split_once('/').and_then(|(run, rest)| Some((run.parse().ok()?, rest))) {
        Some((run, rest)) => origin_in_name(run, rest),
        None => (run, name.to_owned()),
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

pub(super) fn json(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(invalid)
}

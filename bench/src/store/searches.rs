//! The search that a run confirms: its definition, its rounds, and in the end its findings.

use rusqlite::{Connection, params, types::ValueRef};
use serde::{Serialize, de::DeserializeOwned};

use super::{Lab, LabError, RunId, digest, invalid, run_rows};
use crate::{
    PlayerSpec, Version,
    tune::{Findings, Round, Search},
};

/// A search in a lab.
pub struct SavedSearch {
    /// Its definition.
    pub search: Search,
    pub(crate) rounds: Vec<Round>,
    /// What it has found, once all its rounds are played.
    pub findings: Option<Findings>,
}

impl SavedSearch {
    /// The games of its saved rounds.
    pub fn played(&self) -> u64 {
        self.rounds.iter().map(|round| round.games).sum()
    }
}

impl Lab {
    /// The search that a run confirms, if it is one of `tune`.
    pub fn search(&self, run: RunId) -> Result<Option<SavedSearch>, LabError> {
        self.read_run(run, |database| {
            let Some(search) = select::<Search>(database, run, "search")?.pop() else {
                return Ok(None);
            };
            let rounds = select(database, run, "round")?;
            if !search.is_sound(&rounds) {
                return Err(invalid("its search and its rounds do not fit"));
            }
            Ok(Some(SavedSearch {
                search,
                rounds,
                findings: select(database, run, "findings")?.pop(),
            }))
        })
    }

    /// Makes a run that has just begun the confirmation of a search.
    pub fn begin_search(&self, run: RunId, search: &Search) -> Result<(), LabError> {
        self.write(|database| insert(database, run, ("search", 0), search))
    }

    pub(crate) fn add_round(&self, run: RunId, number: u64, round: &Round) -> Result<(), LabError> {
        self.write(|database| insert(database, run, ("round", number as i64), round))
    }

    /// Keeps the findings, and gives the run its real players.
    pub(crate) fn end_search(
        &self,
        run: RunId,
        findings: &Findings,
        players: &[PlayerSpec],
        versions: &[Option<Version>],
    ) -> Result<(), LabError> {
        self.transaction(|| {
            self.write(|database| insert(database, run, ("findings", 0), findings))?;
            self.write(|database| run_rows::set_players(database, run, players))?;
            self.set_versions(run, versions)
        })
    }
}

fn insert(
    database: &Connection,
    run: RunId,
    (part, number): (&str, i64),
    content: &impl Serialize,
) -> rusqlite::Result<()> {
    let content = run_rows::json(content)?;
    let row = params![run, part, number, content, digest_of(number, &content)];
    database.execute("INSERT INTO searches VALUES (?, ?, ?, ?, ?)", row).map(drop)
}

/// The rows of one part, whose numbers must count from 0.
fn select<T: DeserializeOwned>(
    database: &Connection,
    run: RunId,
    part: &str,
) -> rusqlite::Result<Vec<T>> {
    let mut query = database.prepare_cached(
        "SELECT content, digest FROM searches WHERE run = ? AND part = ? ORDER BY number",
    )?;
    let rows = query.query_map(params![run, part], |row| row.try_into())?;
    let read = |(number, row): (i64, rusqlite::Result<(String, i32)>)| match row? {
        (content, stored) if stored == digest_of(number, &content) => {
            serde_json::from_str(&content).map_err(invalid)
        }
        _ => Err(invalid("its search does not match its digest")),
    };
    (0..).zip(rows).map(read).collect()
}

fn digest_of(number: i64, content: &str) -> i32 {
    digest([ValueRef::Integer(number), content.into()])
}

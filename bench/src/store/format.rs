//! The formats of the database, and the upgrade from one to the next.
//!
//! A new format only adds tables: it is one more file in `formats/`, one more item of [`TABLES`],
//! and one more fixture in `tests/data`. Queries are written for the current format alone, and
//! must take an empty table to mean that an older version saved the run.

use rusqlite::Connection;

/// `snak`, by which SQLite's header says whose file it is.
const APPLICATION_ID: i32 = 0x736e_616b;
/// The tables that each format adds, from format 1.
const TABLES: &[&str] = &[
    include_str!("formats/1.sql"),
    include_str!("formats/2.sql"),
    include_str!("formats/3.sql"),
    include_str!("formats/4.sql"),
    include_str!("formats/5.sql"),
];
pub(super) const CURRENT: i32 = TABLES.len() as i32;

/// What a database's header says it is.
pub(super) enum Format {
    /// It has no tables yet.
    Blank,
    Lab(i32),
    Foreign,
}

impl Format {
    pub fn of(database: &Connection) -> rusqlite::Result<Self> {
        const HEADER: &str =
            "SELECT application_id, user_version, (SELECT count(*) FROM main.sqlite_schema)
            FROM pragma_application_id, pragma_user_version";
        Ok(match database.query_row(HEADER, [], |row| row.try_into())? {
            (0, 0, 0) => Self::Blank,
            (APPLICATION_ID, version @ 1.., _) => Self::Lab(version),
            _ => Self::Foreign,
        })
    }
}

/// Lets an older database be read without a change to its file, which may be read-only. The tables
/// that it lacks are made empty in memory. SQLite prefers the file's own, once an upgrade adds them.
pub(super) fn read_as_current(database: &Connection, version: i32) -> rusqlite::Result<()> {
    if version < CURRENT {
        database.execute_batch("ATTACH ':memory:' AS missing")?;
        database.execute_batch(&added_since(version).replace("TABLE ", "TABLE missing."))?;
    }
    Ok(())
}

/// Brings a blank or older database to the current format. The caller's transaction makes that
/// all or nothing.
pub(super) fn upgrade(database: &Connection, version: i32) -> rusqlite::Result<()> {
    if version < CURRENT {
        database.execute_batch(&added_since(version))?;
        database.pragma_update(None, "application_id", APPLICATION_ID)?;
        database.pragma_update(None, "user_version", CURRENT)?;
    }
    Ok(())
}

fn added_since(version: i32) -> String {
    TABLES[version as usize..].concat()
}

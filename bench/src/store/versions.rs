//! The versions of bots. Each file is stored once, under its digest, and so is the list of a version's files.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
    time::{Duration, UNIX_EPOCH},
};

use rusqlite::{Connection, OptionalExtension, params};
use snakelab_bots::{Taken, Version, VersionFile, digest};

use super::{Lab, LabError, RunId, invalid, run_rows::json};
use crate::PlayerSpec;

/// The files that have been read, by their digests, so that versions can share them.
pub(crate) type Contents = HashMap<i64, Arc<[u8]>>;

impl Lab {
    /// The version of a bot of a run, without the content of its files.
    pub(crate) fn version_of(&self, run: RunId, player: usize) -> Result<Version, LabError> {
        const VERSION: &str =
            "SELECT list, folder, taken_ms FROM versions WHERE run = ? AND entry = ?";
        self.read_run(run, |database| {
            let key = [run, player as i64];
            let row = database.query_row(VERSION, key, |row| row.try_into()).optional()?;
            let Some((list, folder, time)): Option<(_, Option<String>, Option<i64>)> = row else {
                return Ok(Version { files: named_files(database, key)?, taken: None });
            };
            let files: Vec<_> =
                serde_json::from_slice(&content(database, list)?).map_err(invalid)?;
            let taken = folder.zip(time).map(|(folder, time)| Taken {
                folder: folder.into(),
                time: UNIX_EPOCH + Duration::from_millis(time.unsigned_abs()),
            });
            Ok(Version { files: files.into(), taken })
        })
    }

    /// The version of each of these players of a run, with the content of its kept files.
    pub(crate) fn versions_with_content(
        &self,
        run: RunId,
        players: &[PlayerSpec],
    ) -> Result<Vec<Option<Version>>, LabError> {
        let mut contents = Contents::new();
        let mut read = |index| self.with_content(run, &self.version_of(run, index)?, &mut contents);
        players
            .iter()
            .enumerate()
            .map(|(index, it)| it.bot().map(|_| read(index)).transpose())
            .collect()
    }

    /// A version of a run, with the content of its kept files.
    pub(crate) fn with_content(
        &self,
        run: RunId,
        version: &Version,
        known: &mut Contents,
    ) -> Result<Version, LabError> {
        let mut files = version.files.to_vec();
        self.read_run(run, |database| {
            for file in files.iter_mut().filter(|file| file.kept) {
                file.content = Some(match known.entry(file.digest) {
                    Entry::Occupied(known) => Arc::clone(known.get()),
                    Entry::Vacant(place) => {
                        Arc::clone(place.insert(content(database, file.digest)?.into()))
                    }
                });
            }
            Ok(Version { files: files.into(), ..version.clone() })
        })
    }

    /// Sets the version of each bot of a run. Files without content must be in the lab already.
    pub(crate) fn set_versions(&self, run: RunId, all: &[Option<Version>]) -> Result<(), LabError> {
        self.write(|database| {
            let mut add_file = database.prepare("INSERT OR IGNORE INTO files VALUES (?, ?)")?;
            let mut add =
                database.prepare("INSERT OR REPLACE INTO versions VALUES (?, ?, ?, ?, ?)")?;
            // The bots of a sweep share their files, which are then gone through once.
            let mut last: Option<(&Version, i64)> = None;
            for (entry, version) in (0_i64..).zip(all).filter_map(|(n, it)| Some((n, it.as_ref()?)))
            {
                if last.is_none_or(|(known, _)| !Arc::ptr_eq(&known.files, &version.files)) {
                    for file in version.files.iter().filter(|file| file.content.is_some()) {
                        add_file.execute(params![file.digest, file.content.as_deref()])?;
                    }
                    let list = json(&&version.files[..])?.into_bytes();
                    add_file.execute(params![digest(&list), list])?;
                    last = Some((version, digest(&list)));
                }
                let taken = version.taken.as_ref();
                let folder = taken.map(|it| it.folder.to_string_lossy());
                let time = taken.and_then(|it| it.time.duration_since(UNIX_EPOCH).ok());
                let time = time.map(|it| it.as_micros().div_ceil(1000) as i64);
                add.execute(params![run, entry, last.map(|it| it.1), folder, time])?;
            }
            Ok(())
        })
    }
}

/// Deletes the files that no version has.
pub(super) fn delete_unused_files(database: &Connection) -> rusqlite::Result<()> {
    const UNUSED: &str = "DELETE FROM files WHERE digest NOT IN (
        SELECT list FROM versions UNION
        SELECT value ->> 'digest' FROM files, json_each(CAST(content AS TEXT))
        WHERE digest IN (SELECT list FROM versions) AND value ->> 'kept')";
    database.execute(UNUSED, []).map(drop)
}

fn content(database: &Connection, wanted: i64) -> rusqlite::Result<Vec<u8>> {
    let mut query = database.prepare_cached("SELECT content FROM files WHERE digest = ?")?;
    let content: Option<Vec<u8>> = query.query_row([wanted], |row| row.get(0)).optional()?;
    content
        .filter(|it| digest(it) == wanted)
        .ok_or_else(|| invalid("a kept file is lost or altered"))
}

/// What formats 2 and 3 have of a version.
fn named_files(database: &Connection, key: [i64; 2]) -> rusqlite::Result<Arc<[VersionFile]>> {
    let mut query = database
        .prepare("SELECT path, digest FROM bot_files WHERE run = ? AND entry = ? ORDER BY place")?;
    let files = query.query_map(key, |row| {
        let (path, digest): (String, _) = row.try_into()?;
        Ok(VersionFile { path: path.into(), digest, named: true, code: true, ..Default::default() })
    })?;
    files.collect()
}

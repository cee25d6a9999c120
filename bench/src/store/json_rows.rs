//! Games as JSON texts. Each has its place in its run as its number.

use std::ops::{ControlFlow, RangeInclusive};

use rusqlite::{Connection, params};
use serde::{Serialize, de::DeserializeOwned};

use super::{Rows, digest, invalid};
use crate::{Contest, Detail, GameKey, Plan, RunId, SavedRun};

/// The way to store any record that has a JSON form.
pub struct JsonRows {
    number: i64,
    text: String,
}

impl<C: Contest<Record: Serialize + DeserializeOwned>> Rows<C> for JsonRows {
    fn pack(plan: &Plan<C>, key: GameKey, record: &mut C::Record, _: Detail) -> Self {
        let text = serde_json::to_string(record).expect("a record has a JSON form");
        Self { number: plan.games_before(key).cast_signed(), text }
    }

    fn bytes(&self) -> usize {
        self.text.len()
    }

    fn insert(database: &Connection, run: RunId, batch: &[Self]) -> rusqlite::Result<i64> {
        let mut games =
            database.prepare("INSERT OR IGNORE INTO versus_games VALUES (?, ?, ?, ?)")?;
        let mut added = 0;
        for Self { number, text } in batch {
            added += games.execute(params![run, number, text, digest([text.as_str().into()])])?;
        }
        Ok(added as i64)
    }

    fn select(
        database: &Connection,
        run: &SavedRun<C>,
        keys: RangeInclusive<GameKey>,
        _: Detail,
        mut visit: impl FnMut(GameKey, C::Record, usize) -> ControlFlow<()>,
    ) -> rusqlite::Result<()> {
        let mut query = database.prepare_cached(
            "SELECT number, record, digest FROM versus_games
             WHERE run = ? AND number >= ? ORDER BY number",
        )?;
        let mut rows = query.query([run.id, run.plan.games_before(*keys.start()).cast_signed()])?;
        while let Some(row) = rows.next()? {
            let (number, text, stored): (i64, String, i32) = row.try_into()?;
            let damaged = |why: &str| invalid(format!("game {number} {why}"));
            let key = run.plan.key_after(number.cast_unsigned());
            let key = key.ok_or_else(|| damaged("does not belong in it"))?;
            if key > *keys.end() {
                break;
            }
            if stored != digest([text.as_str().into()]) {
                return Err(damaged("does not match its digest"));
            }
            let record = serde_json::from_str(&text).map_err(invalid)?;
            if !C::is_game_of(&run.plan, key, &record) {
                return Err(damaged("does not belong in it"));
            }
            if keys.contains(&key) && visit(key, record, text.len()).is_break() {
                break;
            }
        }
        Ok(())
    }
}

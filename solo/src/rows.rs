//! The rows of a single player's game.

use rusqlite::{Connection, params, params_from_iter, types::ValueRef};
use snakelab_simulator::Packed;

use super::{RunId, digest::digest, saving::StoredGame};
use crate::{Played, export::note_pairs};

/// A game as it is stored.
pub(crate) struct PackedGame {
    /// The game without its replay.
    played: Played,
    packed: Packed,
    /// Its notes as JSON, if it has any.
    notes: Option<String>,
}

impl PackedGame {
    pub fn new(game: &Played) -> Self {
        let packed = game.record.replay.as_ref().map(Packed::new).unwrap_or_default();
        let notes = Some(note_pairs(&game.record)).filter(|notes| !notes.is_empty());
        Self {
            played: Played { record: game.record.without_replay(), ..*game },
            packed,
            notes: notes.map(|notes| serde_json::json!(notes).to_string()),
        }
    }

    /// The values of its row of `games`, after the run's number.
    fn game_row(&self) -> [ValueRef<'_>; 9] {
        let Self { played: Played { entry, record, time }, packed, .. } = self;
        [
            ValueRef::Integer(record.seed.cast_signed()),
            ValueRef::Integer(*entry as i64),
            integer(record.score),
            integer(record.eaten),
            integer(record.moves),
            record.end.name().into(),
            ValueRef::Integer(time.as_nanos() as i64),
            ValueRef::Blob(&packed.path),
            ValueRef::Blob(&packed.foods),
        ]
    }

    /// The values of its row of `boards`, after the run's number and the seed.
    fn board_row(&self) -> [ValueRef<'_>; 10] {
        let Self { played: Played { record, .. }, packed, .. } = self;
        [
            record.rules.name().into(),
            record.name.as_deref().into(),
            integer(record.size.width),
            integer(record.size.height),
            integer(record.open),
            record.limit.map_or(ValueRef::Null, integer),
            record.refill.map_or(ValueRef::Null, integer),
            integer(record.food),
            record.level.map_or(ValueRef::Null, |level| integer(level.number())),
            ValueRef::Blob(&packed.start),
        ]
    }
}

impl StoredGame for PackedGame {
    fn bytes(&self) -> usize {
        self.packed.path.len()
            + self.packed.foods.len()
            + self.notes.as_ref().map_or(0, String::len)
    }

    fn insert(database: &Connection, id: RunId, batch: &[Self]) -> rusqlite::Result<i64> {
        let mut boards = database
            .prepare("INSERT OR IGNORE INTO boards VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        let mut games = database
            .prepare("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        let mut digests =
            database.prepare("INSERT OR REPLACE INTO game_digests VALUES (?, ?, ?, ?)")?;
        let mut notes =
            database.prepare("INSERT OR REPLACE INTO game_notes VALUES (?, ?, ?, ?)")?;
        let run = integer(id);
        let mut added = 0;
        let mut last_seed = None;
        for game in batch {
            let (game_row, board_row) = (game.game_row(), game.board_row());
            let seed = game.played.record.seed.cast_signed();
            if last_seed.replace(seed) != Some(seed) {
                boards.execute(params_from_iter([run, integer(seed)].iter().chain(&board_row)))?;
            }
            if games.execute(params_from_iter([run].iter().chain(&game_row)))? == 1 {
                let entry = game.played.entry as i64;
                let text = game.notes.as_deref();
                let digest =
                    digest(game_row.into_iter().chain(board_row).chain(text.map(ValueRef::from)));
                digests.execute(params![id, seed, entry, digest])?;
                if text.is_some() {
                    notes.execute(params![id, seed, entry, text])?;
                }
                added += 1;
            }
        }
        Ok(added)
    }
}

fn integer(number: impl Into<i64>) -> ValueRef<'static> {
    ValueRef::Integer(number.into())
}

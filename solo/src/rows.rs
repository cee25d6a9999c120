//! The rows of a single player's game.

use std::{
    ops::{ControlFlow, RangeInclusive},
    time::Duration,
};

use rusqlite::{Connection, Row, params, params_from_iter, types::ValueRef};
use snakelab_bench::{
    Data, Detail, GameKey, RunId,
    store::{Rows, digest, invalid},
};
use snakelab_simulator::{
    End, Level, Note, Packed, Record,
    strategies::grid::{Rules, Size},
};

use crate::{Plan, Played, SavedRun, Solo, export::note_pairs};

/// The columns that [`played`] reads, for a range of a run's games. A game's digest is of all that come before it,
/// and of its notes and its data if it has any.
const GAMES: &str = "SELECT seed, entry, score, eaten, moves, ending, nanoseconds, path, foods,
        rules, name, width, height, open, move_limit, refill, food, level, start, digest, notes, data
    FROM games LEFT JOIN boards USING (run, seed) LEFT JOIN game_digests USING (run, seed, entry)
        LEFT JOIN game_notes USING (run, seed, entry) LEFT JOIN game_data USING (run, seed, entry)
    WHERE run = ?1 AND (seed, entry) BETWEEN (?2, ?3) AND (?4, ?5) ORDER BY seed, entry";
const DIGEST_COLUMN: usize = 19;
const NOTES_COLUMN: usize = 20;
const DATA_COLUMN: usize = 21;

/// A game as it is stored.
pub struct PackedGame {
    /// The game without its replay and its data.
    played: Played,
    packed: Packed,
    /// Its notes as JSON, if it has any.
    notes: Option<String>,
    /// Likewise, its bot's figures.
    data: Option<String>,
}

impl PackedGame {
    /// The values of its row of `games`, after the run's number.
    fn game_row(&self) -> [ValueRef<'_>; 9] {
        let Self { played: Played { player, record, time, .. }, packed, .. } = self;
        [
            ValueRef::Integer(record.seed.cast_signed()),
            ValueRef::Integer(*player as i64),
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

impl Rows<Solo> for PackedGame {
    fn pack(_: &Plan, _: GameKey, game: &mut Played, kept: Detail) -> Self {
        let packed = game.record.replay.as_ref().map(Packed::new).unwrap_or_default();
        let notes = Some(note_pairs(&game.record)).filter(|notes| !notes.is_empty());
        let notes = notes.map(|notes| serde_json::json!(notes).to_string());
        game.record.replay.take_if(|_| kept == Detail::Outcome);
        let data = (!game.data.is_empty()).then(|| serde_json::json!(game.data).to_string());
        let played = Played { record: game.record.without_replay(), data: Data::new(), ..*game };
        Self { played, packed, notes, data }
    }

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
        let mut extras = [
            database.prepare("INSERT OR REPLACE INTO game_notes VALUES (?, ?, ?, ?)")?,
            database.prepare("INSERT OR REPLACE INTO game_data VALUES (?, ?, ?, ?)")?,
        ];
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
                let player = game.played.player as i64;
                let texts = [game.notes.as_deref(), game.data.as_deref()];
                let values = texts.into_iter().flatten().map(ValueRef::from);
                let digest = digest(game_row.into_iter().chain(board_row).chain(values));
                digests.execute(params![id, seed, player, digest])?;
                for (table, text) in extras.iter_mut().zip(texts).filter(|it| it.1.is_some()) {
                    table.execute(params![id, seed, player, text])?;
                }
                added += 1;
            }
        }
        Ok(added)
    }

    fn select(
        database: &Connection,
        run: &SavedRun,
        keys: RangeInclusive<GameKey>,
        detail: Detail,
        mut visit: impl FnMut(GameKey, Played, usize) -> ControlFlow<()>,
    ) -> rusqlite::Result<()> {
        let [first, last] = [keys.start(), keys.end()].map(|it| (it.0.cast_signed(), it.1 as i64));
        let mut query = database.prepare_cached(GAMES)?;
        let mut rows = query.query([run.id, first.0, first.1, last.0, last.1])?;
        while let Some(row) = rows.next()? {
            let game = played(row, run, detail)?;
            let moves = game.record.replay.as_ref().map_or(0, |replay| replay.path.len());
            let notes = row.get_ref(NOTES_COLUMN)?.as_bytes_or_null()?.map_or(0, <[u8]>::len);
            if visit((game.record.seed, game.player), game, moves + notes).is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// Columns are taken by their places in [`GAMES`], which is quicker than by their names.
fn played(row: &Row<'_>, run: &SavedRun, detail: Detail) -> rusqlite::Result<Played> {
    let seed = row.get::<_, i64>(0)?.cast_unsigned();
    let player = row.get::<_, u32>(1)? as usize;
    let damaged = |why: &str| invalid(format!("game {player} of seed {seed} {why}"));
    let stored: Option<i32> = row.get(DIGEST_COLUMN)?;
    let values = (0..DIGEST_COLUMN).filter_map(|column| row.get_ref(column).ok());
    let notes = row.get_ref(NOTES_COLUMN)?.as_bytes_or_null()?;
    let data = row.get_ref(DATA_COLUMN)?.as_bytes_or_null()?;
    let values = values.chain(notes.into_iter().chain(data).map(ValueRef::Text));
    if (run.has_digests || stored.is_some()) && stored != Some(digest(values)) {
        return Err(damaged("does not match its digest"));
    }

    let impossible = || damaged("holds values that no game can have");
    let text = |column| Ok::<_, rusqlite::Error>(row.get_ref(column)?.as_str()?);
    let (end, rules) = (text(5)?, text(9)?);
    let mut record = Record {
        seed,
        options: run.plan.contest.arena.options(seed),
        score: row.get(2)?,
        eaten: row.get(3)?,
        moves: row.get(4)?,
        end: *End::ALL.iter().find(|it| it.name() == end).ok_or_else(impossible)?,
        rules: Rules::ALL.into_iter().find(|it| it.name() == rules).ok_or_else(impossible)?,
        name: row.get(10)?,
        size: Size { width: row.get(11)?, height: row.get(12)? },
        open: row.get(13)?,
        limit: row.get(14)?,
        refill: row.get(15)?,
        food: row.get(16)?,
        level: row.get::<_, Option<u8>>(17)?.and_then(Level::new),
        ..Record::default()
    };
    let sides = Size::MIN_SIDE..=Size::MAX_SIDE;
    let has_board = sides.contains(&record.size.width)
        && sides.contains(&record.size.height)
        && record.open > 0;
    if !has_board || player >= run.plan.players.len() {
        return Err(impossible());
    }
    if detail == Detail::Replay {
        let packed = Packed { start: row.get(18)?, path: row.get(7)?, foods: row.get(8)? };
        let replay = packed.unpack(record.size, record.moves, record.end.is_crash());
        let mut replay = replay.ok_or_else(impossible)?;
        let notes: Vec<(u32, String)> =
            serde_json::from_slice(notes.unwrap_or(b"[]")).map_err(|_| impossible())?;
        replay.notes = notes.iter().map(|(moves, text)| Note::new(*moves, text)).collect();
        record.replay = Some(replay);
    }
    let time = Duration::from_nanos(row.get::<_, i64>(6)?.unsigned_abs());
    let data = data.map_or(Ok(Data::new()), serde_json::from_slice).map_err(|_| impossible())?;
    Ok(Played { player, record, time, data })
}

fn integer(number: impl Into<i64>) -> ValueRef<'static> {
    ValueRef::Integer(number.into())
}

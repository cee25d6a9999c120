//! Reading games.

use std::{io, ops::RangeInclusive, time::Duration};

use rusqlite::{OptionalExtension, Row, params, types::ValueRef};
use snakelab_simulator::{
    Detail, End, Level, Note, Packed, Record, Seed,
    strategies::grid::{Rules, Size},
};

use super::{Lab, LabError, SavedRun, digest::digest, error::invalid};
use crate::{Played, RunError, Seeds, Summary, run::GameKey, stats::Tally};

/// No lock is held between pages, so a slow reader of the output holds up no other command.
pub(super) const PAGE_GAMES: usize = 2048;
pub(super) const PAGE_BYTES: usize = 4 << 20;

/// The columns that [`played`] reads, for run ?1. A game's digest is of all that come before it,
/// and of its notes if it has any.
const GAMES: &str = "SELECT seed, entry, score, eaten, moves, ending, nanoseconds, path, foods,
        rules, name, width, height, open, move_limit, refill, food, level, start, digest, notes
    FROM games LEFT JOIN boards USING (run, seed) LEFT JOIN game_digests USING (run, seed, entry)
        LEFT JOIN game_notes USING (run, seed, entry)
    WHERE run = ?1";
const DIGEST_COLUMN: usize = 19;
const NOTES_COLUMN: usize = 20;

impl Lab {
    /// One game of a run, if it has been played.
    pub fn game(
        &self,
        run: &SavedRun,
        seed: Seed,
        entry: usize,
        detail: Detail,
    ) -> Result<Option<Played>, LabError> {
        self.read_run(run.id, |database| {
            let mut query =
                database.prepare_cached(&format!("{GAMES} AND seed = ?2 AND entry = ?3"))?;
            let key = params![run.id, seed.cast_signed(), entry as i64];
            query.query_row(key, |row| played(row, run, detail)).optional()
        })
    }

    /// The statistics of a run, over the seeds that all its strategies have played. `on_game` gets
    /// the name and record of every saved game, in order.
    pub fn summarise(
        &self,
        run: &SavedRun,
        detail: Detail,
        mut on_game: impl FnMut(&str, &Record) -> io::Result<()>,
    ) -> Result<Summary, RunError> {
        let mut tally = Tally::new(&run.plan);
        self.for_each_game(run, detail, |game| {
            on_game(&run.plan.entries[game.entry].name, &game.record)?;
            tally.add(game);
            Ok::<_, RunError>(())
        })?;
        tally.summary().ok_or(RunError::NoGames)
    }

    /// The seeds that an entry of a run has played, if there are any.
    pub fn seeds_played(&self, run: &SavedRun, entry: usize) -> Result<Option<Seeds>, LabError> {
        if run.is_complete() && run.plan.shard.is_none() {
            return Ok(Some(run.plan.seeds.clone()));
        }
        let mut seeds = Vec::new();
        self.for_each_game(run, Detail::Outcome, |game| {
            seeds.extend((game.entry == entry).then_some(game.record.seed));
            Ok::<_, LabError>(())
        })?;
        Ok(Seeds::from_rising(seeds))
    }

    /// The games that a run lacks. Games end almost in order, so the few gaps among the saved ones
    /// can be listed, and the rest of the plan follows them.
    pub(crate) fn unplayed(
        &self,
        run: &SavedRun,
    ) -> Result<impl Iterator<Item = GameKey> + Send + use<>, LabError> {
        let (mut rest, mut gaps) = (run.plan.keys().peekable(), Vec::new());
        self.for_each_game(run, Detail::Outcome, |game| {
            let saved = (game.record.seed, game.entry);
            gaps.extend(std::iter::from_fn(|| rest.next_if(|&key| key < saved)));
            rest.next_if_eq(&saved);
            Ok::<_, LabError>(())
        })?;
        Ok(gaps.into_iter().chain(rest))
    }

    /// Goes through the saved games by seed and then by entry. Like every reader of games, it
    /// refuses one that does not match its digest.
    pub fn for_each_game<E: From<LabError>>(
        &self,
        run: &SavedRun,
        detail: Detail,
        mut visit: impl FnMut(Played) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut count = 0;
        self.for_each_game_in(run, 0..=Seed::MAX, detail, |game| {
            count += 1;
            visit(game)
        })?;
        if count < run.played {
            self.read_run(run.id, |_| Err(invalid("it has lost some of its games")))?;
        }
        Ok(())
    }

    /// Like [`Self::for_each_game`], for a range of seeds.
    pub(super) fn for_each_game_in<E: From<LabError>>(
        &self,
        run: &SavedRun,
        seeds: RangeInclusive<Seed>,
        detail: Detail,
        mut visit: impl FnMut(Played) -> Result<(), E>,
    ) -> Result<(), E> {
        // SQLite's integers are signed, so the upper half of the seeds lies below zero.
        const UPPER_HALF: Seed = 1 << 63;
        let (first, last) = seeds.into_inner();
        let halves = [(first, last.min(UPPER_HALF - 1)), (first.max(UPPER_HALF), last)];
        for (first, last) in halves.into_iter().filter(|(first, last)| first <= last) {
            let mut after = (first.cast_signed(), -1);
            loop {
                let page = self.page(run, detail, after, last.cast_signed())?;
                let Some(end) = page.last() else { break };
                after = (end.record.seed.cast_signed(), end.entry as i64);
                page.into_iter().try_for_each(&mut visit)?;
            }
        }
        Ok(())
    }

    fn page(
        &self,
        run: &SavedRun,
        detail: Detail,
        after: (i64, i64),
        last_seed: i64,
    ) -> Result<Vec<Played>, LabError> {
        self.read_run(run.id, |database| {
            let range = "(seed, entry) > (?2, ?3) AND seed <= ?4 ORDER BY seed, entry";
            let mut query = database.prepare_cached(&format!("{GAMES} AND {range}"))?;
            let mut rows = query.query(params![run.id, after.0, after.1, last_seed])?;
            let (mut page, mut bytes, mut previous) = (Vec::new(), 0, after);
            while page.len() < PAGE_GAMES
                && bytes < PAGE_BYTES
                && let Some(row) = rows.next()?
            {
                let game = played(row, run, detail)?;
                let key = (game.record.seed.cast_signed(), game.entry as i64);
                if std::mem::replace(&mut previous, key) >= key {
                    return Err(invalid("its games are out of order"));
                }
                bytes += game.record.replay.as_ref().map_or(0, |replay| replay.path.len());
                bytes += row.get_ref(NOTES_COLUMN)?.as_bytes_or_null()?.map_or(0, <[u8]>::len);
                page.push(game);
            }
            Ok(page)
        })
    }
}

/// Columns are taken by their places in [`GAMES`], which is quicker than by their names.
fn played(row: &Row<'_>, run: &SavedRun, detail: Detail) -> rusqlite::Result<Played> {
    let seed = row.get::<_, i64>(0)?.cast_unsigned();
    let entry = row.get::<_, u32>(1)? as usize;
    let damaged = |why: &str| invalid(format!("game {entry} of seed {seed} {why}"));
    let stored: Option<i32> = row.get(DIGEST_COLUMN)?;
    let values = (0..DIGEST_COLUMN).filter_map(|column| row.get_ref(column).ok());
    let notes = row.get_ref(NOTES_COLUMN)?.as_bytes_or_null()?;
    let values = values.chain(notes.map(ValueRef::Text));
    if (run.has_digests || stored.is_some()) && stored != Some(digest(values)) {
        return Err(damaged("does not match its digest"));
    }

    let impossible = || damaged("holds values that no game can have");
    let text = |column| Ok::<_, rusqlite::Error>(row.get_ref(column)?.as_str()?);
    let (end, rules) = (text(5)?, text(9)?);
    let mut record = Record::default();
    record.seed = seed;
    record.options = run.plan.arena.options(seed);
    record.score = row.get(2)?;
    record.eaten = row.get(3)?;
    record.moves = row.get(4)?;
    record.end = *End::ALL.iter().find(|it| it.name() == end).ok_or_else(impossible)?;
    record.rules = Rules::ALL.into_iter().find(|it| it.name() == rules).ok_or_else(impossible)?;
    record.name = row.get(10)?;
    record.size = Size { width: row.get(11)?, height: row.get(12)? };
    record.open = row.get(13)?;
    record.limit = row.get(14)?;
    record.refill = row.get(15)?;
    record.food = row.get(16)?;
    record.level = row.get::<_, Option<u8>>(17)?.and_then(Level::new);
    let sides = Size::MIN_SIDE..=Size::MAX_SIDE;
    let has_board = sides.contains(&record.size.width)
        && sides.contains(&record.size.height)
        && record.open > 0;
    if !has_board || entry >= run.plan.entries.len() {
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
    Ok(Played { entry, record, time })
}

//! The games of `snakelab versus`. Each is a JSON text, and has its place in its run as its number.

use std::{ops::Range, sync::Arc};

use rusqlite::{Connection, params};

use super::{
    Lab, LabError, MergeError, Origin, RunId, SavedRun,
    digest::digest,
    error::invalid,
    merge::Source,
    reading::{PAGE_BYTES, PAGE_GAMES},
    run_rows,
    saving::{Batch, SaveQueue, Saver, StoredGame},
};
use crate::{
    Plan, RunError, Seeds,
    run::{BotFile, PlanSettings, VersionWatch},
};

struct VersusGame {
    number: u64,
    record: String,
}

impl StoredGame for VersusGame {
    fn bytes(&self) -> usize {
        self.record.len()
    }

    fn insert(database: &Connection, run: RunId, batch: &[Self]) -> rusqlite::Result<i64> {
        let mut games =
            database.prepare("INSERT OR IGNORE INTO versus_games VALUES (?, ?, ?, ?)")?;
        let mut added = 0;
        for Self { number, record } in batch {
            let row = params![run, number.cast_signed(), record, digest([record.as_str().into()])];
            added += games.execute(row)? as i64;
        }
        Ok(added)
    }
}

/// Saves the next games of a run, each within half a second.
pub struct VersusSaver {
    saver: Saver<VersusGame>,
    queue: SaveQueue<VersusGame>,
    next_number: u64,
}

#[doc(hidden)]
impl VersusSaver {
    pub fn start<A: PlanSettings>(lab: &Lab, run: &SavedRun<A>) -> Result<Self, RunError> {
        // A server keeps the version that it has started with, so its files need no watching.
        let saver = Saver::start(lab, run, &Arc::new(VersionWatch::new(Vec::new())))?;
        if lab.run_of_kind::<A>(run.id)?.played != run.played {
            return Err(LabError::InUse { run: run.id }.into());
        }
        Ok(Self { queue: saver.queue(), saver, next_number: run.played })
    }

    pub fn push(&mut self, record: String) -> Result<(), RunError> {
        self.next_number += 1;
        self.queue.push(VersusGame { number: self.next_number - 1, record })
    }

    /// Writes the games that are still queued.
    pub fn finish(self) -> Result<(), LabError> {
        self.saver.finish()
    }
}

#[doc(hidden)]
impl Lab {
    /// Like [`Self::begin`], here and now.
    pub fn begin_versus<A: PlanSettings>(
        &self,
        plan: &Plan<A>,
        label: Option<&str>,
    ) -> Result<SavedRun<A>, LabError> {
        let entries = &plan.entries;
        self.begin_with(plan, label, &Origin::of_entries(entries), &BotFile::of_entries(entries))
    }

    /// Makes a run complete that has stopped at a verdict, after playing only `seeds`.
    pub fn end_early(&self, run: RunId, seeds: &Seeds) -> Result<(), LabError> {
        self.write(|database| run_rows::set_seeds(database, run, seeds))
    }

    /// Goes through the saved games with these numbers. `decode` gets each one's number and text,
    /// and its error marks the run as damaged.
    pub fn for_each_versus_game<G, E: From<LabError>>(
        &self,
        run: &SavedRun<impl PlanSettings>,
        numbers: Range<u64>,
        decode: impl Fn(u64, &str) -> Result<G, String>,
        mut visit: impl FnMut(G) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut unread = numbers.start..numbers.end.min(run.played);
        while !unread.is_empty() {
            let page = self.read_run(run.id, |database| {
                let mut query = database.prepare_cached(
                    "SELECT number, record, digest FROM versus_games
                     WHERE run = ? AND number >= ? ORDER BY number",
                )?;
                let mut rows = query.query([run.id, unread.start.cast_signed()])?;
                let (mut page, mut bytes) = (Vec::new(), 0);
                while page.len() < PAGE_GAMES
                    && bytes < PAGE_BYTES
                    && let Some(number) = unread.next()
                {
                    let lost = || invalid("it has lost some of its games");
                    let (found, record, stored): (i64, String, i32) =
                        rows.next()?.ok_or_else(lost)?.try_into()?;
                    if found.cast_unsigned() != number {
                        return Err(lost());
                    }
                    if stored != digest([record.as_str().into()]) {
                        return Err(invalid(format!("game {number} does not match its digest")));
                    }
                    bytes += record.len();
                    page.push(decode(number, &record).map_err(invalid)?);
                }
                Ok(page)
            })?;
            page.into_iter().try_for_each(&mut visit)?;
        }
        Ok(())
    }

    /// Like [`Self::merge`].
    pub fn merge_versus<A: PlanSettings>(
        &self,
        shards: &[Source<'_, A>],
        label: Option<&str>,
        any_build: bool,
    ) -> Result<SavedRun<A>, MergeError> {
        self.merge_with(shards, label, any_build, |source, part, whole| {
            let per_seed = part.plan.arena.games_per_seed(part.plan.entries.len());
            let (first, step) = part.plan.shard.map_or((0, 1), |it| (it.number() - 1, it.of()));
            let renumber = |number: u64, record: &str| {
                let seed_index = number / per_seed * u64::from(step) + u64::from(first);
                Ok(VersusGame {
                    number: seed_index * per_seed + number % per_seed,
                    record: record.into(),
                })
            };
            let mut batch = Batch::new(whole);
            source
                .for_each_versus_game(part, 0..part.played, renumber, |it| batch.push(self, it))?;
            batch.write(self)
        })
    }
}

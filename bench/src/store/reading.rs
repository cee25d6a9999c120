//! Reading games.

use std::ops::{ControlFlow, RangeInclusive};

use super::{Lab, LabError, Rows, SavedRun, invalid};
use crate::{Contest, Detail, GameKey, Seed, Seeds};

/// No lock is held between pages, so a slow reader of the output holds up no other command.
const PAGE_GAMES: usize = 2048;
const PAGE_BYTES: usize = 4 << 20;
/// An index beyond every seating's.
const LAST_SEATING: usize = i32::MAX as usize;

impl Lab {
    /// One game of a run, if it has been played.
    pub fn game<C: Contest>(
        &self,
        run: &SavedRun<C>,
        key: GameKey,
        detail: Detail,
    ) -> Result<Option<C::Record>, LabError> {
        Ok(self.page(run, key..=key, detail)?.pop().map(|(_, record)| record))
    }

    /// The seeds on which a player of a run has played all its games, if there are any.
    pub fn seeds_played<C: Contest>(
        &self,
        run: &SavedRun<C>,
        player: usize,
    ) -> Result<Option<Seeds>, LabError> {
        if run.is_complete() && run.plan.shard.is_none() {
            return Ok(Some(run.seeds_in_sight()));
        }
        let is_own = Vec::from_iter(run.plan.seatings().iter().map(|it| it.contains(&player)));
        let mut seeds = Vec::new();
        self.for_each_game(run, Detail::Outcome, |(seed, seating), _| {
            seeds.extend(is_own[seating].then_some(seed));
            Ok::<_, LabError>(())
        })?;
        let games = is_own.iter().filter(|&&is_own| is_own).count();
        let whole = seeds.chunk_by(Seed::eq).filter(|seed| seed.len() == games);
        Ok(Seeds::from_rising(whole.map(|seed| seed[0])))
    }

    /// Goes through the saved games, by seed and then by seating.
    pub fn for_each_game<C: Contest, E: From<LabError>>(
        &self,
        run: &SavedRun<C>,
        detail: Detail,
        mut visit: impl FnMut(GameKey, C::Record) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut count, last) = (0, run.horizon.unwrap_or(Seed::MAX));
        self.for_each_game_in(run, (0, 0)..=(last, LAST_SEATING), detail, |key, record| {
            count += 1;
            visit(key, record)
        })?;
        if count < run.played && run.horizon.is_none() {
            self.read_run(run.id, |_| Err(invalid("it has lost some of its games")))?;
        }
        Ok(())
    }

    /// Like [`Self::for_each_game`], for a range of games.
    pub fn for_each_game_in<C: Contest, E: From<LabError>>(
        &self,
        run: &SavedRun<C>,
        keys: RangeInclusive<GameKey>,
        detail: Detail,
        mut visit: impl FnMut(GameKey, C::Record) -> Result<(), E>,
    ) -> Result<(), E> {
        // SQLite's integers are signed, so the upper half of the seeds lies below zero.
        const UPPER_HALF: Seed = 1 << 63;
        let (first, last) = keys.into_inner();
        let lower = (first, last.min((UPPER_HALF - 1, LAST_SEATING)));
        for (mut first, last) in [lower, (first.max((UPPER_HALF, 0)), last)] {
            while first <= last {
                let page = self.page(run, first..=last, detail)?;
                let Some(&((seed, seating), _)) = page.last() else { break };
                first = (seed, seating + 1);
                page.into_iter().try_for_each(|(key, record)| visit(key, record))?;
            }
        }
        Ok(())
    }

    fn page<C: Contest>(
        &self,
        run: &SavedRun<C>,
        keys: RangeInclusive<GameKey>,
        detail: Detail,
    ) -> Result<Vec<(GameKey, C::Record)>, LabError> {
        self.read_run(run.id, |database| {
            let (mut page, mut bytes) = (Vec::new(), 0);
            C::Rows::select(database, run, keys.clone(), detail, |key, record, size| {
                page.push((key, record));
                bytes += size;
                let has_room = page.len() < PAGE_GAMES && bytes < PAGE_BYTES;
                if has_room { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            let is_in_order = page.is_sorted_by(|one, next| one.0 < next.0)
                && page.iter().all(|(key, _)| keys.contains(key));
            is_in_order.then_some(page).ok_or_else(|| invalid("its games are out of order"))
        })
    }
}

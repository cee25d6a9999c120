//! How a game went: when the snake ate, when it stalled, and what ended it. This needs no search.

use std::ops::Range;

use snakelab_strategies::grid::{Capacity, Scoring, Step};

use crate::{End, Playback, Record, playback::at_capacity};

/// Why a game ended as it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// The game was played out.
    Finished,
    /// The snake was alive at the limit, but in a stall, or after stalls that took most of the game.
    Stalled,
    /// It went without food for as long as the option `hunger` allows.
    Starved,
    /// It crashed with no legal move left.
    Trapped,
    /// It crashed although it had a legal move.
    Blunder,
    /// A bot failed in this way.
    Failed(End),
}

impl Cause {
    /// Its name in output. A bot's failure has the name of its ending.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Stalled => "stalled",
            Self::Starved => "starved",
            Self::Trapped => "trapped",
            Self::Blunder => "blunder",
            Self::Failed(end) => end.name(),
        }
    }
}

/// The course of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    /// Why it ended.
    pub cause: Cause,
    /// Whether it ended in a crash so near the limit that little food was left to lose. Strong
    /// players choose that, to eat where there is no way back.
    pub is_last_raid: bool,
    /// The number of each move that ate, from 1.
    pub meals: Vec<u32>,
    /// The numbers of the moves of each stall: a long wait without food, or the one in which it starved.
    pub stalls: Vec<Range<u32>>,
}

impl Course {
    /// The [`Self::label`] of a last raid.
    pub const LAST_RAID: &str = "last raid";

    /// The course of a game that has a replay.
    pub fn of(record: &Record) -> Option<Self> {
        at_capacity!(record.size, Self::at(record))
    }

    fn at<C: Capacity>(record: &Record) -> Option<Self> {
        let mut game = Playback::<C>::new(record)?;
        let mut meals = Vec::with_capacity(record.eaten.into());
        while let Some((_, step)) = game.advance() {
            if step == Step::Ate {
                meals.push(game.position().moves());
            }
        }
        let after_end = record.moves + 1;
        let starts = [0].iter().chain(&meals).map(|meal| meal + 1);
        let waits = starts.zip(meals.iter().chain([&after_end])).map(|(start, &end)| start..end);
        let is_stall = |wait: &Range<u32>| {
            let starves = record.end == End::Starved && wait.end == after_end;
            record.rules.has_food() && (starves || wait.len() as u32 >= stall_moves(record))
        };
        let stalls: Vec<_> = waits.filter(is_stall).collect();
        let ends_in_stall = stalls.last().is_some_and(|stall| stall.end == after_end);
        let stalled_moves: usize = stalls.iter().map(Range::len).sum();
        let cause = match record.end {
            end if end.is_failure() => Cause::Failed(end),
            end if end.is_crash() && game.position().legal_moves().is_empty() => Cause::Trapped,
            end if end.is_crash() => Cause::Blunder,
            End::Starved => Cause::Starved,
            End::Limit if ends_in_stall || 2 * stalled_moves > record.moves as usize => {
                Cause::Stalled
            }
            _ => Cause::Finished,
        };
        Some(Self { cause, is_last_raid: Self::ends_in_last_raid(record), meals, stalls })
    }

    /// [`Self::is_last_raid`] of a game, for which it needs no replay.
    pub fn ends_in_last_raid(record: &Record) -> bool {
        record.end.is_crash() && is_near_limit(record)
    }

    /// The name of its cause, or `last raid`, which tables and charts count apart from other crashes.
    pub fn label(&self) -> &'static str {
        if self.is_last_raid { Self::LAST_RAID } else { self.cause.name() }
    }
}

/// The shortest wait that is a stall. In as many moves as there are open cells, a snake could visit
/// them all. Where the limit is shorter than twice that, half of the limit will do.
fn stall_moves(record: &Record) -> u32 {
    let across = u32::from(record.size.width) + u32::from(record.size.height);
    u32::from(record.open).min(record.limit.unwrap_or(u32::MAX) / 2).max(across)
}

fn is_near_limit(record: &Record) -> bool {
    /// The last moves are this many, or a twentieth of the limit if that is more, but at most a fifth.
    const LAST_MOVES: u32 = 60;
    let scores_food = record.options.scoring(record.rules) == Scoring::FoodsEaten;
    record.limit.filter(|_| scores_food).is_some_and(|limit| {
        limit.saturating_sub(record.moves) <= LAST_MOVES.clamp(limit / 20, limit / 5)
    })
}

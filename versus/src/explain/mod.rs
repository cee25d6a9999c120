//! Why a snake died: the last turn on which it could have been sure to live, and what kind of loss that makes it.

mod bounds;
mod run;
mod search;

use serde::Serialize;
use snakelab_strategies::grid::{Direction, Directions};

use crate::{
    Plan, Playback, Record,
    rules::{Cause, Position, Seat, Turn},
};
pub use run::explain_run;
use search::Search;
pub(crate) use search::joint_moves;

/// The most turns that the search goes back from a death. No snake lasts longer without food.
const MAX_TURNS_BACK: Turn = 100;
/// The steps for one move on the way back, so that hard positions are passed over.
const QUICK_STEPS: u64 = 150_000;
/// The steps for the whole way back, and again for the positions that were passed over.
const STEPS: u64 = 4_000_000;

/// How a snake came to die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The losing move was no answer of its own.
    Missed,
    /// Its last move was fatal whatever the others did, and it had a safe one.
    Blunder,
    /// Its last move was fatal only by what the others did, and it had a safe one.
    Gamble,
    /// It had lost before its last move, and died by a collision.
    Trapped,
    /// It had lost before its last move, and died by health or hazard.
    Starved,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 5] =
        [Self::Missed, Self::Blunder, Self::Gamble, Self::Trapped, Self::Starved];

    /// Its name in output.
    pub fn name(self) -> &'static str {
        ["missed", "blunder", "gamble", "trapped", "starved"][self as usize]
    }

    /// The kind of the loss in a seat, if its snake died. Unless it missed a move, this looks only at its last turn.
    pub fn of(plan: &Plan, record: &Record, seat: Seat) -> Option<Self> {
        let own = &record.seats[seat];
        if own.missed() > 0 {
            return Some(Loss::of(plan, record, seat)?.kind);
        }
        let (cause, last) = (own.death?.cause, own.turns().checked_sub(1)?);
        let position = || Some(Playback::at(plan, record, last)?.into_position());
        own.kind.or_else(|| Some(Self::at_last_turn(position()?, seat, own.played(last)?, cause)))
    }

    /// The kind of a loss with no missed move, from the position before the fatal one.
    pub(crate) fn at_last_turn(
        position: Position,
        seat: Seat,
        played: Direction,
        cause: Cause,
    ) -> Self {
        let mut search = Search::new(position, seat);
        search.steps_left = u64::MAX;
        let had_a_way = search.own_moves().iter().any(|it| search.is_safe(it, 1) == Ok(true));
        match cause {
            _ if had_a_way && search.is_fatal(played) => Self::Blunder,
            _ if had_a_way => Self::Gamble,
            Cause::OutOfHealth | Cause::Hazard => Self::Starved,
            _ => Self::Trapped,
        }
    }
}

/// What is known of each move in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The moves that are shown to be safe.
    pub safe: Directions,
    /// Those that are not shown to lose, with the safe ones.
    pub unrefuted: Directions,
}

impl Options {
    /// Searches each move that `earlier` leaves open, for up to `each` of the steps that are `left`.
    fn search(search: &mut Search, turns: Turn, earlier: Self, each: u64, left: &mut u64) -> Self {
        let findings = Direction::ALL.map(|own| {
            if earlier.safe.contains(own) || !earlier.unrefuted.contains(own) {
                return Some(earlier.safe.contains(own));
            }
            let granted = each.min(*left);
            search.steps_left = granted;
            let finding = search.is_safe(own, turns).ok();
            *left -= finding.map_or(granted, |_| granted - search.steps_left);
            finding
        });
        Self {
            safe: Directions::matching(|it| findings[it as usize] == Some(true)),
            unrefuted: Directions::matching(|it| findings[it as usize] != Some(false)),
        }
    }

    fn unknown() -> Self {
        Self { safe: Directions::matching(|_| false), unrefuted: Directions::matching(|_| true) }
    }

    /// The options of a position whose future is not known, and the turns that they hold for: the most,
    /// up to 20, for which a safe move is found. There are none if every move may lose at once.
    pub fn ahead(position: &Position, seat: Seat) -> Option<(Self, Turn)> {
        let (mut search, mut left) = (Search::new(position.clone(), seat), STEPS / 8);
        let mut deepest: Option<(Self, Turn)> = None;
        for turns in 1..=20 {
            let unrefuted = deepest.map_or(Self::unknown(), |it| it.0).unrefuted;
            let open = Self { unrefuted, ..Self::unknown() };
            match Self::search(&mut search, turns, open, QUICK_STEPS, &mut left) {
                options if options.safe.is_empty() => break,
                options => deepest = Some((options, turns)),
            }
        }
        deepest
    }
}

/// Why a snake died.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    /// Its seat.
    pub seat: Seat,
    /// The kind of loss.
    pub kind: Kind,
    /// The last turn on which a safe move was found, with its options. A move is safe if it keeps the snake alive
    /// past the turn on which it died, or until no other is left, whatever the others reply.
    pub losing_turn: Option<(Turn, Options)>,
    /// Whether a complete search shows that no later turn had one.
    pub is_proved: bool,
}

impl Loss {
    /// Explains the death in a seat, if there was one and the record can be played back.
    pub fn of(plan: &Plan, record: &Record, seat: Seat) -> Option<Self> {
        let own = &record.seats[seat];
        let (cause, end) = (own.death?.cause, own.turns());
        let search_at =
            |turn| Some(Search::new(Playback::at(plan, record, turn)?.into_position(), seat));
        let (mut later, mut found, mut left) = (Vec::new(), None, STEPS);
        for turn in (end.saturating_sub(MAX_TURNS_BACK)..end).rev() {
            let mut search = search_at(turn)?;
            let options = Options::search(
                &mut search,
                end - turn,
                Options::unknown(),
                QUICK_STEPS,
                &mut left,
            );
            if !options.safe.is_empty() {
                found = Some((turn, options));
                break;
            }
            later.push((turn, options));
        }
        // The turns that were passed over get the other steps from the last, since that is the easiest.
        let (mut is_proved, mut left) = (true, STEPS);
        for (turn, earlier) in
            later.into_iter().chain(found).filter(|it| it.1.safe != it.1.unrefuted)
        {
            let options =
                Options::search(&mut search_at(turn)?, end - turn, earlier, STEPS / 2, &mut left);
            if !options.safe.is_empty() {
                found = Some((turn, options));
                break;
            }
            is_proved &= options.unrefuted.is_empty();
        }
        is_proved &= found.is_some() || end <= MAX_TURNS_BACK;

        let last = Playback::at(plan, record, end.checked_sub(1)?)?.into_position();
        let kind = match found.and_then(|(turn, _)| own.miss(turn)) {
            Some(_) => Kind::Missed,
            None => Kind::at_last_turn(last, seat, own.played(end - 1)?, cause),
        };
        Some(Self { seat, kind, losing_turn: found, is_proved })
    }
}

//! A finished game: as a lab stores it, and as the command prints it.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use snakelab_bench::{Data, Fault};
use snakelab_common::Seed;
use snakelab_strategies::grid::Direction;

use crate::{
    GameId, Plan,
    api::Customizations,
    explain::Kind,
    rules::{Death, Point, Position, Seat, Turn},
};

/// All that happened in a game. Its JSON is part of the lab's format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The seed.
    pub seed: Seed,
    /// Its index among the games of its seed.
    pub rotation: usize,
    /// Its id in the API. It differs from run to run, since a server may be in several.
    pub id: GameId,
    /// The turns that were played.
    pub turns: Turn,
    /// The snakes.
    pub seats: Vec<SeatRecord>,
    /// The turn on which each food was first seen, with its x and y.
    pub foods: Vec<(Turn, i8, i8)>,
    /// The sides of the safe rectangle that have moved in, as `lrdu`.
    pub shrinks: String,
    /// The bots that exited without a move. A lab does not keep this.
    #[serde(skip)]
    pub faults: Vec<Fault>,
    /// For a game from a [`Log`](crate::Log), whose map may be any, the hazards of each turn.
    #[serde(skip)]
    pub hazards: Option<Vec<Vec<Point>>>,
}

/// One snake's game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatRecord {
    /// The index of its player in the plan.
    pub player: usize,
    /// Where it began.
    pub start: Point,
    /// Its moves as `rdlu`, the fatal one too.
    pub path: String,
    /// Its length at the end.
    pub length: u16,
    /// How it died, if it did.
    pub death: Option<Death>,
    /// How it answered, if it played over HTTP.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answers: Option<Box<Answers>>,
    /// The kind of its loss unless it missed a move, if that was noted in play. It saves playing the game back.
    #[serde(skip)]
    pub kind: Option<Kind>,
    /// Whether a log lacks its last move, and others would fit too.
    #[serde(skip)]
    pub is_last_move_guessed: bool,
    /// Whether some of those would be another cause of death.
    #[serde(skip)]
    pub is_cause_guessed: bool,
}

/// How a server answered in one game. Each turn here is that of a request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    /// The looks that it asked for.
    pub customizations: Customizations,
    /// The time of each answer.
    pub microseconds: Vec<u32>,
    /// The turns without a valid answer in time.
    pub misses: Vec<(Turn, Miss)>,
    /// The turns with a shout.
    pub shouts: Vec<(Turn, String)>,
    /// How its process ended, each time that it had to be started again for or after this game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exits: Vec<String>,
    /// A bot's own figures. The first of its seats has them.
    #[serde(default, skip_serializing_if = "Data::is_empty")]
    pub data: Data,
}

impl Answers {
    /// The shout in the answer of a turn.
    pub fn shout(&self, turn: Turn) -> Option<&str> {
        let index = self.shouts.binary_search_by_key(&turn, |&(turn, _)| turn).ok()?;
        Some(&self.shouts[index].1)
    }
}

/// Why a snake got the default move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Miss {
    /// Its time ran out.
    Late,
    /// The connection failed or broke, or did not carry HTTP.
    NoAnswer,
    /// The status was not one of success.
    BadStatus,
    /// The body was too long, or not JSON with a valid move.
    BadAnswer,
}

impl fmt::Display for Miss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Late => "late",
            Self::NoAnswer => "no answer",
            Self::BadStatus => "bad status",
            Self::BadAnswer => "bad answer",
        })
    }
}

impl SeatRecord {
    /// The turns in which it moved.
    pub fn turns(&self) -> Turn {
        self.path.len() as Turn
    }

    /// Its move on a turn.
    pub fn played(&self, turn: Turn) -> Option<Direction> {
        Direction::from_letter(char::from(*self.path.as_bytes().get(turn as usize)?))
    }

    /// Whether its move on a turn is only one of several that fit a log.
    pub fn is_guessed(&self, turn: Turn) -> bool {
        self.is_last_move_guessed && turn + 1 == self.turns()
    }

    /// Why it gave no valid answer on a turn, if it did not.
    pub fn miss(&self, turn: Turn) -> Option<Miss> {
        Some(self.answers.as_ref()?.misses.iter().find(|miss| miss.0 == turn)?.1)
    }

    /// The turns without a valid answer in time.
    pub fn missed(&self) -> usize {
        self.answers.as_ref().map_or(0, |answers| answers.misses.len())
    }

    /// A value that is greater for the snake that outlasts another, and equal where neither does.
    pub fn survival(&self) -> (Turn, bool) {
        (self.turns(), self.death.is_none())
    }
}

impl Record {
    /// Notes the last position of its game.
    pub(crate) fn finish(&mut self, position: &Position) {
        self.turns = position.turn();
        for (seat, own) in self.seats.iter_mut().enumerate() {
            (own.length, own.death) = (position.snake(seat).length, position.snake(seat).death);
        }
    }

    /// The one snake that is left of several.
    pub fn winner(&self) -> Option<Seat> {
        let mut living = (0..self.seats.len()).filter(|&seat| self.seats[seat].death.is_none());
        living.next().filter(|_| self.seats.len() > 1 && living.next().is_none())
    }

    /// Whether a rival outlasted every snake that a player has in this game.
    pub fn is_lost_by(&self, player: usize) -> bool {
        let own = self.seats.iter().filter(|seat| seat.player == player);
        let last = own.map(SeatRecord::survival).max();
        last.is_some_and(|last| self.seats.iter().any(|other| other.survival() > last))
    }

    /// The fields that `--format jsonl` prints, with those of `--replays` and `--timings` on request.
    pub fn fields(&self, plan: &Plan, has_replay: bool, has_timings: bool) -> Map<String, Value> {
        let name = |seat: &SeatRecord| &plan.players[seat.player].name;
        let seats = self.seats.iter().map(|seat| {
            let times = seat.answers.as_ref().map(|answers| &answers.microseconds);
            let data = seat.answers.as_ref().map(|it| &it.data).filter(|data| !data.is_empty());
            Value::from(chosen([
                (true, "name", json!(name(seat))),
                (true, "turns", json!(seat.turns())),
                (true, "length", json!(seat.length)),
                (true, "cause", json!(seat.death.map(|death| death.cause))),
                (true, "by", json!(seat.death.and_then(|death| death.by()))),
                (true, "missed", json!(seat.missed())),
                (has_replay, "start", json!([seat.start.x, seat.start.y])),
                (has_replay, "path", json!(seat.path)),
                (has_timings, "microseconds", json!(times.filter(|_| has_timings))),
                (data.is_some(), "data", json!(data)),
            ]))
        });
        let settings = &plan.contest;
        chosen([
            (true, "game", json!(settings.game)),
            (true, "seed", json!(self.seed)),
            (true, "width", json!(settings.width)),
            (true, "height", json!(settings.height)),
            (true, "minimum_food", json!(settings.minimum_food)),
            (true, "hazard_damage", json!(settings.hazard_damage)),
            (true, "shrink_every", json!(settings.shrink_every)),
            (true, "turns", json!(self.turns)),
            (true, "winner", json!(self.winner().map(|seat| name(&self.seats[seat])))),
            (true, "seats", seats.collect()),
            (has_replay, "foods", json!(self.foods)),
            (has_replay, "shrinks", json!(self.shrinks)),
        ])
    }
}

fn chosen<const N: usize>(fields: [(bool, &str, Value); N]) -> Map<String, Value> {
    let fields = fields.into_iter().filter(|&(is_chosen, ..)| is_chosen);
    fields.map(|(_, key, value)| (key.to_owned(), value)).collect()
}

//! The settings of a tournament.

use std::{ops::RangeInclusive, time::Duration};

use serde::{Deserialize, Serialize};
use snakelab_bench::Contest;
use snakelab_strategies::grid::Direction;

use crate::rules::{MAX_SEATS, MAX_SIDE, Point, Rules, Turn};

/// A variant of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// The plain game.
    Standard,
    /// Hazards close in from the sides.
    Royale,
    /// There is no food, and snakes grow on every turn.
    Constrictor,
    /// The edges wrap around.
    Wrapped,
}

impl Mode {
    /// Every mode.
    pub const ALL: [Self; 4] = [Self::Standard, Self::Royale, Self::Constrictor, Self::Wrapped];

    /// Its name in flags, records and the API.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Royale => "royale",
            Self::Constrictor => "constrictor",
            Self::Wrapped => "wrapped",
        }
    }
}

/// How the games of a tournament are played. A lab stores this as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The mode.
    pub game: Mode,
    /// The width and the height of the board.
    pub side: u8,
    /// The seats in a game.
    pub snakes: u8,
    /// One more than the percentage of turns on which food is added.
    pub food_spawn_chance: u8,
    /// Food is topped up to this.
    pub minimum_food: u16,
    /// The health that a hazard takes on each turn.
    pub hazard_damage: u8,
    /// The turns between two advances of the hazards in royale.
    pub shrink_every: Turn,
    /// The time for an answer, with its round trip.
    pub timeout_ms: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: Mode::Standard,
            side: 11,
            snakes: 2,
            food_spawn_chance: 15,
            minimum_food: 1,
            hazard_damage: 14,
            shrink_every: 25,
            timeout_ms: 500,
        }
    }
}

impl Settings {
    /// The sides of a board, of which the odd ones are played.
    pub const SIDES: RangeInclusive<u8> = 7..=MAX_SIDE;

    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let checks = [
            (
                Self::SIDES.contains(&self.side) && self.side % 2 == 1,
                "a board is a square with an odd side from 7 to 25",
            ),
            ((1..=MAX_SEATS).contains(&self.seats()), "a game has 1 to 8 snakes"),
            (self.shrink_every > 0, "the hazards need at least one turn to advance"),
        ];
        checks.into_iter().try_for_each(|(holds, rule)| if holds { Ok(()) } else { Err(rule) })
    }

    /// The flags that differ from their defaults, without their dashes.
    pub fn flags(&self) -> Vec<(&'static str, String)> {
        let all = |it: &Self| {
            [
                ("width", u32::from(it.side)),
                ("snakes", it.snakes.into()),
                ("food-spawn-chance", it.food_spawn_chance.into()),
                ("minimum-food", it.minimum_food.into()),
                ("hazard-damage", it.hazard_damage.into()),
                ("shrink-every", it.shrink_every),
                ("timeout", it.timeout_ms),
            ]
        };
        let given = all(self).into_iter().filter(|flag| !all(&Self::default()).contains(flag));
        given.map(|(name, value)| (name, value.to_string())).collect()
    }

    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms.into())
    }

    /// What a move does under these settings.
    pub fn rules(&self) -> Rules {
        Rules {
            width: self.side,
            height: self.side,
            is_wrapped: self.game == Mode::Wrapped,
            is_constrictor: self.game == Mode::Constrictor,
            hazard_damage: self.hazard_damage.into(),
        }
    }

    /// Whether the hazards advance once this many turns have been played.
    pub(crate) fn shrinks_at(&self, turn: Turn) -> bool {
        self.game == Mode::Royale && turn.is_multiple_of(self.shrink_every)
    }

    /// The cells outside the safe rectangle, once these sides have moved in.
    pub(crate) fn hazards(&self, shrinks: &str) -> impl Iterator<Item = Point> + use<> {
        let [right, down, left, up] =
            Direction::ALL.map(|side| shrinks.matches(side.letter()).count() as i32);
        let side = i32::from(self.side);
        self.rules().cells().filter(move |cell| {
            !(left..side - right).contains(&cell.x.into())
                || !(down..side - up).contains(&cell.y.into())
        })
    }
}

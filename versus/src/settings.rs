//! The settings of a tournament.

use std::{ops::RangeInclusive, time::Duration};

use serde::{Deserialize, Serialize};
use snakelab_bench::Contest;
use snakelab_strategies::grid::Direction;

use crate::rules::{MAX_SEATS, MAX_SIDE, Moves, Point, Position, Rules, Turn};

/// A variant of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// The plain game.
    Standard,
    /// Hazards close in from the sides.
    Royale,
    /// There is no food, and snakes grow on every turn.
    Constrictor,
    /// The edges wrap around.
    Wrapped,
    /// Both of the last two.
    WrappedConstrictor,
    /// Each snake leaves a trail of hazards, which fades.
    SnailMode,
}

impl Mode {
    /// Every mode.
    pub const ALL: [Self; 6] = [
        Self::Standard,
        Self::Royale,
        Self::Constrictor,
        Self::Wrapped,
        Self::WrappedConstrictor,
        Self::SnailMode,
    ];

    /// Its name in flags, records and the API.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Royale => "royale",
            Self::Constrictor => "constrictor",
            Self::Wrapped => "wrapped",
            Self::WrappedConstrictor => "wrapped_constrictor",
            Self::SnailMode => "snail_mode",
        }
    }
}

/// How the games of a tournament are played. A lab stores this as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The mode.
    pub game: Mode,
    /// The columns of the board.
    #[serde(rename = "side")]
    pub width: u8,
    /// Its rows.
    pub height: u8,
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
            width: 11,
            height: 11,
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
    /// The sides of a board.
    pub const SIDES: RangeInclusive<u8> = 3..=MAX_SIDE;

    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let checks = [
            (
                [self.width, self.height].iter().all(|it| Self::SIDES.contains(it)),
                "a board has sides from 3 to 25",
            ),
            ((1..=MAX_SEATS).contains(&self.seats()), "a game has 1 to 8 snakes"),
            (
                self.start_cells().count() >= self.seats(),
                "the board is too small for so many snakes",
            ),
            (self.shrink_every > 0, "the hazards need at least one turn to advance"),
        ];
        checks.into_iter().try_for_each(|(holds, rule)| if holds { Ok(()) } else { Err(rule) })
    }

    /// The flags that differ from their defaults, without their dashes.
    pub fn flags(&self) -> Vec<(&'static str, String)> {
        let all = |it: &Self| {
            [
                ("width", u32::from(it.width)),
                ("height", it.height.into()),
                ("snakes", it.snakes.into()),
                ("food-spawn-chance", it.food_spawn_chance.into()),
                ("minimum-food", it.minimum_food.into()),
                ("hazard-damage", it.hazard_damage.into()),
                ("shrink-every", it.shrink_every),
                ("timeout", it.timeout_ms),
            ]
        };
        // One side alone gives a square.
        let is_square = self.width == self.height;
        let is_needed = |flag: &(&str, u32)| match flag.0 {
            "height" => !is_square,
            "width" if !is_square => true,
            _ => !all(&Self::default()).contains(flag),
        };
        let given = all(self).into_iter().filter(is_needed);
        given.map(|(name, value)| (name, value.to_string())).collect()
    }

    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms.into())
    }

    /// What a move does under these settings.
    pub fn rules(&self) -> Rules {
        Rules {
            width: self.width,
            height: self.height,
            is_wrapped: matches!(self.game, Mode::Wrapped | Mode::WrappedConstrictor),
            is_constrictor: matches!(self.game, Mode::Constrictor | Mode::WrappedConstrictor),
            hazard_damage: self.hazard_damage.into(),
        }
    }

    /// Whether snakes begin on eight cells near the edges. On other boards they begin on any [`Self::start_cells`].
    pub(crate) fn has_fixed_starts(&self) -> bool {
        self.width == self.height && self.width >= 7
    }

    /// The cells of one colour of a chessboard, on which any two heads can meet, but for the centre.
    pub(crate) fn start_cells(&self) -> impl Iterator<Item = Point> {
        self.rules().cells().filter(|&it| (it.x ^ it.y) & 1 == 0 && it != self.centre())
    }

    pub(crate) fn centre(&self) -> Point {
        let [x, y] =
            [self.width, self.height].map(|side| (side.saturating_sub(1) / 2).cast_signed());
        Point { x, y }
    }

    /// Plays a turn, with the hazards that follow from the moves alone.
    #[inline]
    pub(crate) fn play(&self, position: &mut Position, moves: &Moves) {
        if self.game == Mode::SnailMode {
            position.play_with_trails(moves)
        } else {
            position.play(moves)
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
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        self.rules().cells().filter(move |cell| {
            !(left..width - right).contains(&cell.x.into())
                || !(down..height - up).contains(&cell.y.into())
        })
    }
}

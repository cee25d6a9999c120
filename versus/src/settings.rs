//! The settings of a tournament, and who sits where in each game of a seed.

use std::{error::Error, ops::RangeInclusive, time::Duration};

use serde::{Deserialize, Serialize};
use snakelab_bench::{StoppingRule, internal::PlanSettings};
use snakelab_simulator::{BoardFile, strategies::grid::Direction};

use crate::{
    SetupError,
    rules::{MAX_SEATS, MAX_SIDE, Point, Rules, Turn},
};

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
    /// When to stop, if that is at a verdict.
    pub until_sure: Option<UntilSure>,
}

/// When two players have played enough.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UntilSure {
    /// The seeds before the first look.
    pub min_seeds: u64,
    /// A score this close to 50 % counts as even. It is in percentage points.
    pub margin: Option<f64>,
}

impl UntilSure {
    /// The seeds before the first look where none are given.
    pub const MIN_SEEDS: u64 = 20;

    /// The rule for leads from −1 to 1. These have no rare large loss to wait for, and games are
    /// slow, so it is at its most sensitive far earlier than that of `compare`.
    pub(crate) fn rule(&self) -> StoppingRule {
        let mut rule = StoppingRule::default();
        rule.min_games = self.min_seeds;
        rule.margin = self.margin.map(|points| points / 50.0);
        rule.tuned_for = 300.0;
        rule
    }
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
            until_sure: None,
        }
    }
}

impl Settings {
    /// The sides of a board, of which the odd ones are played.
    pub const SIDES: RangeInclusive<u8> = 7..=MAX_SIDE;

    pub(crate) fn check(&self) -> Result<(), SetupError> {
        let checks = [
            (
                Self::SIDES.contains(&self.side) && self.side % 2 == 1,
                "a board is a square with an odd side from 7 to 25",
            ),
            ((1..=MAX_SEATS).contains(&self.seats()), "a game has 1 to 8 snakes"),
            (self.shrink_every > 0, "the hazards need at least one turn to advance"),
        ];
        match checks.into_iter().find(|&(holds, _)| !holds) {
            Some((_, rule)) => Err(SetupError::Settings(rule)),
            None => Ok(()),
        }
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

    /// The seats in a game.
    pub fn seats(&self) -> usize {
        self.snakes.into()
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

    /// The player in each seat, for each game of a seed. Every group of players that fills the seats
    /// plays in each rotation. Fewer players than seats take several seats each.
    pub(crate) fn seatings(&self, players: usize) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new()];
        for _ in 0..self.seats().min(players) {
            let extend = |group: &Vec<usize>| {
                let later = group.last().map_or(0, |last| last + 1)..players;
                Vec::from_iter(later.map(|player| [&group[..], &[player]].concat()))
            };
            groups = groups.iter().flat_map(extend).collect();
        }
        let rotations = groups.iter().flat_map(|group| {
            let rotated = |first| group.iter().copied().cycle().skip(first).take(self.seats());
            (0..group.len()).map(move |first| rotated(first).collect())
        });
        rotations.collect()
    }
}

impl PlanSettings for Settings {
    const IS_VERSUS: bool = true;

    fn games_per_seed(&self, players: usize) -> u64 {
        let (players, seated) = (players as u64, self.seats().min(players) as u64);
        let groups = (0..seated)
            .fold(1_u64, |groups, taken| groups.saturating_mul(players - taken) / (taken + 1));
        groups.saturating_mul(seated)
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self == other
    }

    fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    fn from_json(json: &str, _: Option<BoardFile>) -> Result<Self, Box<dyn Error>> {
        let settings: Self = serde_json::from_str(json)?;
        Ok(settings.check().map(|()| settings)?)
    }

    fn board_file(&self) -> Option<&BoardFile> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_player_has_every_seat_equally_often() {
        for (snakes, players) in (1..=8).flat_map(|snakes| (1..=9).map(move |it| (snakes, it))) {
            let settings = Settings { snakes, ..Settings::default() };
            let seatings = settings.seatings(players);
            assert_eq!(seatings.len() as u64, settings.games_per_seed(players));
            for (seat, player) in (0..settings.seats()).zip((0..players).cycle()) {
                let times = seatings.iter().filter(|seating| seating[seat] == player).count();
                assert_eq!(times * players, seatings.len());
            }
        }
        let duels = Settings::default().seatings(3);
        assert_eq!(duels, [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]]);
    }
}

//! A game's id in the API.

use serde::{Deserialize, Serialize};
use snakelab_common::Seed;
use xxhash_rust::xxh3::xxh3_64;

use crate::rules::Seat;

/// An id whose first eight hexadecimal digits, its *tag*, follow from the seed alone. So a snake that
/// seeds its generator with them plays the same games in every run. The rest tells games apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId(u32, u32);

impl GameId {
    pub(crate) fn new(seed: Seed, unique: u32) -> Self {
        Self(xxh3_64(&seed.to_le_bytes()) as u32, unique)
    }

    pub(crate) fn tag(self) -> u32 {
        self.0
    }

    /// The tag of an id as the API has it, or 0 if it does not begin with one.
    pub(crate) fn tag_of(text: &str) -> u32 {
        text.get(..8).and_then(|digits| u32::from_str_radix(digits, 16).ok()).unwrap_or(0)
    }

    pub(crate) fn of_game(self) -> String {
        self.uuid(0)
    }

    pub(crate) fn of_snake(self, seat: Seat) -> String {
        self.uuid(seat + 1)
    }

    /// The official command's ids are UUIDs, so a snake may parse them as such.
    fn uuid(self, number: usize) -> String {
        format!("{:08x}-0000-4000-8000-{:08x}{number:04x}", self.0, self.1)
    }
}

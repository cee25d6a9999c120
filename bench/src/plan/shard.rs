//! A part of a run's seeds.

use std::{fmt, str::FromStr};

use snakelab_common::{names::excerpt, numbers};

/// Every N-th seed of a run, from the K-th. Written `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    of: u32,
}

/// Text that is not a shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not a shard; write K/N, with K from 1 to N and N up to {}", excerpt(.0), Shard::MAX)]
pub struct ShardError(String);

impl Shard {
    /// The most shards of one run.
    pub const MAX: u32 = 100_000;
    pub(super) const WHOLE: Self = Self { number: 1, of: 1 };

    /// The shard's number K, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// The number of shards N.
    pub fn of(self) -> u32 {
        self.of
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let shard = text.split_once('/').and_then(|(number, of)| {
            let parse = |text| numbers::whole(text).ok()?.try_into().ok();
            Some(Self { number: parse(number)?, of: parse(of)? })
        });
        let is_valid =
            |shard: &Self| (1..=shard.of).contains(&shard.number) && shard.of <= Self::MAX;
        shard.filter(is_valid).ok_or_else(|| ShardError(text.to_owned()))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.of)
    }
}

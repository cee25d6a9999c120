//! The seeds of a run.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};
use snakelab_common::{
    Seed,
    names::excerpt,
    numbers::{self, NumberError},
};

/// At least one seed, in rising order, each once.
///
/// ```
/// let seeds: snakelab_bench::Seeds = "51, 0-9, 5-11".parse()?;
/// assert_eq!((seeds.count(), seeds.to_string()), (13, "0-11,51".to_owned()));
/// # Ok::<(), snakelab_bench::SeedsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seeds(Vec<RangeInclusive<Seed>>);

/// Seeds that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SeedsError {
    #[error("`{}` is not a seed or a range of seeds such as 0-99", excerpt(.0))]
    NotASeed(String),
    #[error("the range {0}-{1} runs backwards; write {1}-{0}")]
    Backwards(Seed, Seed),
    #[error("a run plays from 1 to {} seeds", Seeds::MAX)]
    Count,
    #[error(transparent)]
    List(NumberError),
}

impl Seeds {
    /// The most seeds in one run.
    pub const MAX: u64 = 1_000_000_000;

    /// The seeds from 0 to `count` − 1.
    pub fn first(count: u64) -> Result<Self, SeedsError> {
        (1..=Self::MAX).contains(&count).then(|| Self(vec![0..=count - 1])).ok_or(SeedsError::Count)
    }

    /// As many as a run can have, from `first` on.
    pub(crate) fn starting_at(first: Seed) -> Self {
        Self(vec![first..=first + Self::MAX - 1])
    }

    /// The number of seeds.
    pub fn count(&self) -> u64 {
        let lengths = self.0.iter().map(|range| (range.end() - range.start()).saturating_add(1));
        lengths.fold(0, u64::saturating_add)
    }

    /// The number of seeds below `seed`.
    pub(crate) fn count_below(&self, seed: Seed) -> u64 {
        let earlier = self.0.iter().take_while(|range| *range.start() < seed);
        earlier.map(|range| (seed - 1).min(*range.end()) - range.start() + 1).sum()
    }

    /// The seed that has `index` others below it.
    pub(crate) fn nth(&self, mut index: u64) -> Option<Seed> {
        for range in &self.0 {
            match index.checked_sub(range.end() - range.start() + 1) {
                Some(rest) => index = rest,
                None => return Some(range.start() + index),
            }
        }
        None
    }

    /// Each seed.
    pub fn iter(&self) -> impl Iterator<Item = Seed> + Send + use<> {
        self.0.clone().into_iter().flatten()
    }

    /// The seeds that are also in `other`, if there are any.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let overlaps = self.0.iter().flat_map(|ours| {
            let first = other.0.partition_point(|theirs| theirs.end() < ours.start());
            let near = other.0[first..].iter().take_while(|theirs| theirs.start() <= ours.end());
            near.map(|theirs| *ours.start().max(theirs.start())..=*ours.end().min(theirs.end()))
        });
        Some(Self(overlaps.collect())).filter(|seeds| !seeds.0.is_empty())
    }

    /// The lowest `count` of them. If there are fewer, the seeds after the highest are added.
    pub fn resized(&self, count: u64) -> Self {
        if let Some(last) = self.nth(count.saturating_sub(1)) {
            return self.up_to(last);
        }
        let mut ranges = self.0.clone();
        if let Some(last) = ranges.last_mut() {
            *last = *last.start()..=last.end().saturating_add(count - self.count());
        }
        Self(ranges)
    }

    /// The range from the lowest to the highest.
    pub fn bounds(&self) -> RangeInclusive<Seed> {
        *self.0[0].start()..=*self.0[self.0.len() - 1].end()
    }

    /// The seeds up to `last`, which must not be below them all.
    pub fn up_to(&self, last: Seed) -> Self {
        self.intersection(&Self(vec![0..=last])).unwrap_or_else(|| self.clone())
    }

    /// All but the lowest `count`, if there are more.
    pub(crate) fn after(&self, count: u64) -> Option<Self> {
        self.intersection(&Self(vec![self.nth(count)?..=Seed::MAX]))
    }

    /// The seeds of a rising series, unless it is empty.
    pub fn from_rising(seeds: impl IntoIterator<Item = Seed>) -> Option<Self> {
        let mut ranges: Vec<RangeInclusive<Seed>> = Vec::new();
        for seed in seeds {
            match ranges.last_mut() {
                Some(last) if *last.end() + 1 == seed => *last = *last.start()..=seed,
                _ => ranges.push(seed..=seed),
            }
        }
        (!ranges.is_empty()).then_some(Self(ranges))
    }
}

impl FromStr for Seeds {
    type Err = SeedsError;

    fn from_str(text: &str) -> Result<Self, SeedsError> {
        let mut ranges = numbers::list(text).map_err(|error| match error {
            NumberError::NotANumber(text) | NumberError::TooLarge(text) => {
                SeedsError::NotASeed(text)
            }
            NumberError::Backwards(first, last) => SeedsError::Backwards(first, last),
            other => SeedsError::List(other),
        })?;
        ranges.sort_unstable_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end().saturating_add(1);
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Some(Self(ranges)).filter(|seeds| seeds.count() <= Self::MAX).ok_or(SeedsError::Count)
    }
}

impl TryFrom<String> for Seeds {
    type Error = SeedsError;

    fn try_from(text: String) -> Result<Self, SeedsError> {
        text.parse()
    }
}

impl From<Seeds> for String {
    fn from(seeds: Seeds) -> Self {
        seeds.to_string()
    }
}

impl fmt::Display for Seeds {
    /// The text parses back, so its commas are followed by spaces if one could mark thousands.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = Vec::from_iter(self.0.iter().map(|range| match (range.start(), range.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        }));
        let separator = if numbers::list(&items.join(",")).is_ok() { "," } else { ", " };
        formatter.write_str(&items.join(separator))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_and_unsorted_ranges_give_each_seed_once_in_order() {
        let seeds: Seeds = "7,2-4,3,5,0,3-3".parse().unwrap();
        assert_eq!(seeds.iter().collect::<Vec<_>>(), [0, 2, 3, 4, 5, 7]);
        assert_eq!(seeds.to_string(), "0,2-5,7");
    }

    #[test]
    fn seeds_are_shared_and_cut_short() {
        let [one, other]: [Seeds; 2] =
            ["0-5,9,20-30", "4-22,30-40"].map(|text| text.parse().unwrap());
        assert_eq!(one.intersection(&other).unwrap().to_string(), "4-5,9,20-22,30");
        assert_eq!(one.intersection(&"6-8".parse().unwrap()), None);
        assert_eq!(
            [one.resized(8), one.resized(20)].map(|it| it.to_string()),
            ["0-5,9,20", "0-5,9,20-32"]
        );
        assert_eq!(Seeds::from_rising(one.iter()), Some(one));
    }

    #[test]
    fn the_greatest_seed_can_be_played_but_not_all_seeds() {
        let greatest: Seeds = format!("{0},{0}", u64::MAX).parse().unwrap();
        assert_eq!(greatest.iter().collect::<Vec<_>>(), [u64::MAX]);
        assert_eq!(format!("0-{}", u64::MAX).parse::<Seeds>(), Err(SeedsError::Count));
        assert_eq!(Seeds::first(0), Err(SeedsError::Count));
    }
}

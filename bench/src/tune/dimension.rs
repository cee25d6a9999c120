//! A parameter as the search sees it: up to 256 values, each at a place from 0 to 255.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};
use snakelab_common::names::excerpt;

use super::domain::{Domain, Range};

const MAX_CHOICES: usize = 100;

/// One parameter of a search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Dimension {
    pub key: String,
    /// Whether the places are evenly spread over a scale. Otherwise they only number the values.
    pub is_range: bool,
    /// These rise.
    pub places: Vec<u8>,
    values: Vec<String>,
    /// The value that the result is measured against, which may be none of the others.
    pub start: String,
    /// The place that is nearest to that.
    pub start_place: u8,
}

impl Dimension {
    /// The start is by default the middle of a range, or the first of a choice.
    pub fn new(key: &str, domain: &Domain, start: Option<&str>) -> Result<Self, String> {
        let (values, start, start_place) = match domain {
            &Domain::Range(range) => {
                let start = start.map_or(Ok(range.middle()), |text| range.read(text))?;
                let place = (range.share_of(start) * f64::from(u8::MAX)).round() as u8;
                (grid(range, (place, start)), range.write(start), place)
            }
            Domain::Choice(values) if !(1..=MAX_CHOICES).contains(&values.len()) => {
                return Err(format!("a choice has from 1 to {MAX_CHOICES} values"));
            }
            Domain::Choice(values) => {
                if let Some(index) =
                    (0..values.len()).find(|&it| values[..it].contains(&values[it]))
                {
                    return Err(format!("`{}` is listed twice", excerpt(&values[index])));
                }
                let start = start.unwrap_or(&values[0]);
                let place = values.iter().position(|it| it == start).unwrap_or(0) as u8;
                ((0..).zip(values.iter().cloned()).collect(), start.to_owned(), place)
            }
        };
        let (places, values) = values.into_iter().unzip();
        let is_range = matches!(domain, Domain::Range(_));
        Ok(Self { key: key.to_owned(), is_range, places, values, start, start_place })
    }

    /// The value at a place, or else the nearest.
    pub fn value(&self, place: u8) -> &str {
        &self.values[self.nearest(place)]
    }

    /// The place at a share of all, from 0 to 1.
    pub fn place_at(&self, share: f64) -> u8 {
        let count = self.places.len();
        self.places[match self.is_range {
            true => self.nearest((share * f64::from(u8::MAX)).round() as u8),
            false => ((share * count as f64) as usize).min(count - 1),
        }]
    }

    /// The place near a share of a range whose value has the fewest digits. The ends stay as they are.
    pub fn round_place_near(&self, share: f64) -> u8 {
        let exact = self.place_at(share);
        let reach = if [0, u8::MAX].contains(&exact) { 0 } else { 6 };
        let near = self.places.iter().copied().filter(|it| it.abs_diff(exact) <= reach);
        let digits = |place| self.value(place).trim_matches(['0', '.', '-']).len();
        near.min_by_key(|&place| (digits(place), place.abs_diff(exact))).unwrap_or(exact)
    }

    /// The other places of a choice, or those of a range that are 1, 2, 4… values away.
    pub fn steps_from(&self, place: u8) -> impl Iterator<Item = u8> {
        let (from, last) = (self.nearest(place), self.places.len() - 1);
        let is_step = move |to: &usize| {
            !self.is_range || to.abs_diff(from).is_power_of_two() || [0, last].contains(to)
        };
        (0..=last).filter(is_step).map(|index| self.places[index])
    }

    /// A value as JSON: a number if all of them are written as numbers are, and otherwise text.
    pub fn typed(&self, value: &str) -> Value {
        let number = |text: &str| text.parse::<Number>().ok();
        let is_plain = |text: &String| number(text).is_some_and(|it| it.to_string() == *text);
        let are_numbers = self.is_range || self.values.iter().all(is_plain);
        number(value).filter(|_| are_numbers).map_or_else(|| value.into(), Value::Number)
    }

    /// Whether it is as [`Self::new`] makes them, which a stored one must be.
    pub fn is_sound(&self) -> bool {
        self.places.len() == self.values.len() && self.places.contains(&self.start_place)
    }

    fn nearest(&self, place: u8) -> usize {
        (0..self.places.len()).min_by_key(|&it| self.places[it].abs_diff(place)).unwrap_or(0)
    }
}

/// The roundest value at each place that has one, but for the start and the two ends.
fn grid(range: Range, start: (u8, f64)) -> BTreeMap<u8, String> {
    let share = |place: u8, shift: f64| (f64::from(place) + shift) / f64::from(u8::MAX);
    let inner = (1..u8::MAX).filter_map(|place| {
        let value = range.roundest(share(place, -0.5), share(place, 0.5))?;
        (value != start.1).then_some((place, value))
    });
    let all = inner.chain([start, (0, range.low), (u8::MAX, range.high)]);
    all.map(|(place, value)| (place, range.write(value))).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn dimension(text: &str, start: Option<&str>) -> Dimension {
        Dimension::new("key", &Domain::parse(text).unwrap(), start).unwrap()
    }

    #[test]
    fn a_range_starts_in_its_middle_and_has_round_values() {
        let starts = ["1..6", "0..200", "0.5..3.0", "0.001..10:log", "-1.0..1", "b,a"]
            .map(|text| dimension(text, None).start);
        assert_eq!(starts, ["3", "100", "1.75", "0.1", "0.0", "b"]);
        assert_eq!(dimension("1..6", None).values, ["1", "2", "3", "4", "5", "6"]);
        assert_eq!(dimension("0..1000", None).values[..4], ["0", "4", "8", "10"]);
        assert_eq!(dimension("0..1.0", None).values[..4], ["0.0", "0.004", "0.008", "0.01"]);
    }

    #[test]
    fn a_start_may_lie_outside_its_range() {
        let outside = dimension("10..20", Some("3"));
        assert_eq!((&*outside.start, outside.value(outside.start_place)), ("3", "10"));
    }

    proptest! {
        #[test]
        fn the_values_rise_from_end_to_end(
            low in 1..100_000_i64,
            span in prop_oneof![1..300_i64, 1..10_000_000_000_i64],
            exponent in prop_oneof![Just(""), Just(".0"), Just("e-7")],
            scale in prop_oneof![Just(""), Just(":log")],
        ) {
            let ends = [low, low + span].map(|end| format!("{end}{exponent}"));
            let dimension = dimension(&(ends.join("..") + scale), None);
            let values = Vec::from_iter(dimension.values.iter().map(|it| it.parse::<f64>().unwrap()));
            prop_assert!(values.is_sorted_by(|a, b| a < b), "{values:?}");
            prop_assert_eq!([values[0], values[values.len() - 1]], ends.map(|it| it.parse::<f64>().unwrap()));
            prop_assert!(dimension.is_sound());
            prop_assert_eq!(dimension.value(dimension.start_place), &dimension.start);
            if exponent.is_empty() && scale.is_empty() {
                prop_assert_eq!(values.len() as i64, (span + 1).min(256));
            }
        }
    }
}

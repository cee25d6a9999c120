//! The values of a parameter, as users give them.

use snakelab_common::{names::excerpt, numbers};

use crate::request::Param;

/// Whole numbers up to this are exact as floats.
const LARGEST: f64 = 1e15;

/// The values among which a parameter's best is sought.
#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    /// Numbers, of which close ones are expected to play alike.
    Range(Range),
    /// Values without an order.
    Choice(Vec<String>),
}

/// The numbers from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) is_whole: bool,
    /// With this, the scale is the logarithm of a value plus this.
    pub(super) log_offset: Option<f64>,
}

impl Domain {
    /// Reads `LOW..HIGH`, `LOW..HIGH:log`, or a list as `run` takes it.
    pub fn parse(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase().replace('…', "..").replace('−', "-");
        let (ends, scale) = lower.split_once(':').unwrap_or((&lower, ""));
        // Paths have two dots too.
        let dotted = ends.split_once("..").filter(|_| !text.contains(['/', '\\']));
        let dashed = ends.split_once(['-', '–']).filter(|_| Param::is_range(ends));
        let Some((low, high)) = dotted.or(dashed) else {
            return Param::list(text).map(Self::Choice);
        };
        let high = high.strip_prefix('=').unwrap_or(high);
        if high.starts_with('.') && !low.contains('.') {
            return Err("a range has two dots between its ends, as in 1..5 or 0..0.5".into());
        }
        let [(low, is_low_whole), (high, is_high_whole)] = [number(low)?, number(high)?];
        let log_offset = match scale.trim() {
            "" => None,
            "log" if low > 0.0 => Some(0.0),
            "log" => return Err("a range on a log scale must start above 0".into()),
            other => return Err(format!("the only scale is :log, not `:{}`", excerpt(other))),
        };
        if low > high {
            Err(format!("the range runs backwards; write {high}..{low}"))
        } else if high - low <= 1e-9 * high.abs() {
            Err("the range has only one value".into())
        } else {
            Ok(Self::Range(Range {
                low,
                high,
                is_whole: is_low_whole && is_high_whole,
                log_offset,
            }))
        }
    }
}

/// A number, and whether it is written as a whole one.
fn number(text: &str) -> Result<(f64, bool), String> {
    let text = text.trim();
    let (sign, digits) = text.strip_prefix('-').map_or((1.0, text), |digits| (-1.0, digits));
    let real = text.parse::<f64>().ok();
    let whole = numbers::whole(digits).ok().filter(|_| real.is_none() || !text.contains('.'));
    let number = whole.map(|it| sign * it as f64).or(real);
    match number.filter(|it| *it == 0.0 || (1.0 / LARGEST..=LARGEST).contains(&it.abs())) {
        Some(number) => Ok((number + 0.0, whole.is_some())),
        None if number.is_some() => Err(format!("`{}` is out of all bounds", excerpt(text))),
        None => Err(format!("`{}` is not a number such as 20, -3 or 0.5", excerpt(text))),
    }
}

impl Range {
    /// A value of its kind that a user has typed, which may lie outside it.
    pub(super) fn read(self, text: &str) -> Result<f64, String> {
        match number(text)?.0 {
            value if self.is_whole && value.fract() != 0.0 => Err(format!(
                "{value} is not whole, as the range is; give that a point, as in {:?}..{:?}",
                self.low, self.high
            )),
            value => Ok(value),
        }
    }

    /// A value as a program gets it.
    pub(super) fn write(self, value: f64) -> String {
        if self.is_whole || value.fract() != 0.0 {
            value.to_string()
        } else {
            format!("{value:.1}")
        }
    }

    /// How far along its scale a value is, from 0 to 1.
    pub(super) fn share_of(self, value: f64) -> f64 {
        let [low, high, value] =
            [self.low, self.high, value.clamp(self.low, self.high)].map(|it| self.scaled(it));
        (value - low) / (high - low)
    }

    /// The roundest value between two shares of its scale, if there is one.
    pub(super) fn roundest(self, from: f64, to: f64) -> Option<f64> {
        let [low, high] = [from, to].map(|share| self.value_at(share));
        let finest = (high - low).log10().floor() as i32;
        let finest = if self.is_whole { finest.max(0) } else { finest };
        // Parsing gives the float that prints shortest, which a product may not.
        let rounded = |exponent: i32| {
            let multiple = (low.midpoint(high) / 10_f64.powi(exponent)).round() + 0.0;
            format!("{multiple}e{exponent}").parse().ok()
        };
        [finest + 1, finest].into_iter().filter_map(rounded).find(|it| (low..high).contains(it))
    }

    /// The middle of its scale, rounded.
    pub(super) fn middle(self) -> f64 {
        self.roundest(0.4995, 0.5005).unwrap_or(self.value_at(0.5).floor())
    }

    fn scaled(self, value: f64) -> f64 {
        self.log_offset.map_or(value, |offset| (value + offset).ln())
    }

    fn value_at(self, share: f64) -> f64 {
        let (low, high) = (self.scaled(self.low), self.scaled(self.high));
        let scaled = low + share * (high - low);
        self.log_offset.map_or(scaled, |offset| scaled.exp() - offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range(text: &str) -> (f64, f64, bool, bool) {
        let Ok(Domain::Range(it)) = Domain::parse(text) else { panic!("{text} is no range") };
        (it.low, it.high, it.is_whole, it.log_offset.is_some())
    }

    #[test]
    fn a_range_is_read_as_people_type_it() {
        for text in ["1..2000", " 1 .. 2000 ", "1..=2000", "1…2k", "1-2000", "1..2,000", "+1..2e3"]
        {
            assert_eq!(range(text), (1.0, 2000.0, true, false), "{text}");
        }
        for text in ["-0.5..3", "−.5..3.0", "-5e-1..3"] {
            assert_eq!(range(text), (-0.5, 3.0, false, false), "{text}");
        }
        assert_eq!(range("0..1.0"), (0.0, 1.0, false, false));
        assert_eq!(range("1e-4..1:LOG"), (0.0001, 1.0, false, true));
        assert_eq!(range("-3..-1"), (-3.0, -1.0, true, false));
    }

    #[test]
    fn a_list_is_a_choice() {
        let choice =
            |values: &[&str]| Ok(Domain::Choice(values.iter().map(|&it| it.into()).collect()));
        assert_eq!(Domain::parse("Safe, greedy"), choice(&["Safe", "greedy"]));
        assert_eq!(Domain::parse("../a,../b"), choice(&["../a", "../b"]));
        assert_eq!(Domain::parse("1,3-4"), choice(&["1", "3", "4"]));
    }

    #[test]
    fn a_wrong_range_is_refused() {
        for text in [
            "5..1", "2..2", "1..", "..5", "1...5", "a..z", "0,5..3,0", "0..1:log", "1..9:lin",
            "1..inf", "nan..1", "0..1e99", "1..2..3", "1..3,5", "",
        ] {
            assert!(Domain::parse(text).is_err(), "{text}");
        }
    }
}

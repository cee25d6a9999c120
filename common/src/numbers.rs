//! Whole numbers, ranges and lists as people type them.

use std::{ops::RangeInclusive, time::Duration};

use crate::names::excerpt;

/// Text that is not a number, a range or a list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    /// The text is no whole number.
    #[error("`{}` is not a whole number such as 1000, 1,000 or 10k", excerpt(.0))]
    NotANumber(String),
    /// The number does not fit in 64 bits.
    #[error("`{}` is too large", excerpt(.0))]
    TooLarge(String),
    /// The range starts above its end.
    #[error("the range {0}-{1} runs backwards; write {1}-{0}")]
    Backwards(u64, u64),
    /// A comma in this part of a list may be a thousands separator.
    #[error(
        "`{}` has two readings; write `{}` if the comma marks thousands, or `{}` for a list",
        excerpt(.0),
        excerpt(&.0.replace(',', "")),
        excerpt(&.0.replace(',', ", "))
    )]
    Comma(String),
}

/// Reads one number.
///
/// ```
/// use snakelab_common::numbers::whole;
///
/// for text in ["1500", "1,500", "1_500", "1.5k", "15e2"] {
///     assert_eq!(whole(text), Ok(1500));
/// }
/// assert!(whole("1.500").is_err() && whole("1,5").is_err());
/// ```
pub fn whole(text: &str) -> Result<u64, NumberError> {
    let (digits, zeros) = digits_and_zeros(text.trim().trim_start_matches('+'))
        .ok_or_else(|| NumberError::NotANumber(text.to_owned()))?;
    let value = || digits.parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(zeros)?);
    value().ok_or_else(|| NumberError::TooLarge(text.to_owned()))
}

/// Reads a range such as `10-40`, which includes both ends, or one number.
pub fn range(text: &str) -> Result<RangeInclusive<u64>, NumberError> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let end = |end| match whole(end) {
        Err(NumberError::NotANumber(_)) => Err(NumberError::NotANumber(text.to_owned())),
        number => number,
    };
    let (first, last) = (end(first)?, end(last)?);
    if first <= last { Ok(first..=last) } else { Err(NumberError::Backwards(first, last)) }
}

/// Reads numbers and ranges with commas between them. A comma that may mark thousands is refused at
/// either end of a range, as in `0-9,999`, and before a zero, as in `10,000`. One that a space follows
/// always separates.
pub fn list(text: &str) -> Result<Vec<RangeInclusive<u64>>, NumberError> {
    let may_be_one_number = |left: &&str, right: &&str| {
        let before = left.rsplit(['-', '–', ' ']).next().unwrap_or_default();
        let after = right.split(['-', '–', ' ']).next().unwrap_or_default();
        let is_all_zeros = after.len() > 1 && after.bytes().all(|digit| digit == b'0');
        is_grouped(&[before, after]) || is_digits(before) && is_all_zeros
    };
    let is_ambiguous = |pair: &[&str]| {
        let joined = pair.concat();
        pair[1].starts_with('0') || joined.contains(['-', '–']) && range(&joined).is_ok()
    };
    let items: Vec<&str> = text.split(',').collect();
    match items.chunk_by(may_be_one_number).find(|part| part.windows(2).any(is_ambiguous)) {
        Some(part) => Err(NumberError::Comma(part.join(",").trim().to_owned())),
        None => items.into_iter().map(range).collect(),
    }
}

/// The significant digits of a number, and how many zeros follow them.
fn digits_and_zeros(text: &str) -> Option<(String, u32)> {
    let text = text.to_ascii_lowercase();
    let suffixed = [('k', 3), ('m', 6), ('g', 9)]
        .into_iter()
        .find_map(|(suffix, exponent)| Some((text.strip_suffix(suffix)?, exponent)));
    let (mantissa, exponent): (&str, u32) = match (suffixed, text.split_once('e')) {
        (Some(suffixed), _) => suffixed,
        (None, Some((mantissa, exponent))) => (mantissa, exponent.parse().ok()?),
        (None, None) => {
            let groups: Vec<&str> = text.split([',', '_']).collect();
            return (is_digits(&text) || is_grouped(&groups)).then(|| (groups.concat(), 0));
        }
    };
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [integer, fraction].concat();
    let zeros = exponent.checked_sub(fraction.len().try_into().ok()?)?;
    is_digits(&digits).then_some((digits, zeros))
}

/// Whether these are the groups of thousands of one number.
fn is_grouped(groups: &[&str]) -> bool {
    let [first, rest @ ..] = groups else { return false };
    groups.iter().all(|group| is_digits(group))
        && first.len() <= 3
        && !first.starts_with('0')
        && rest.iter().all(|group| group.len() == 3)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A parser for a whole number in `range`, which may be written as `1,000` or `10k`.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: Copy + Into<u64> + TryFrom<u64> + PartialOrd,
{
    move |text| {
        let number = whole(text).map_err(|error| error.to_string())?;
        let (min, max) = ((*range.start()).into(), (*range.end()).into());
        let allowed = T::try_from(number).ok().filter(|number| range.contains(number));
        allowed.ok_or_else(|| format!("it must be from {min} to {max}"))
    }
}

/// A parser for a time of at least `min` whole milliseconds: a bare number of them, or a time with its unit.
pub fn duration(min: u32) -> impl Fn(&str) -> Result<Duration, String> + Clone {
    move |text| {
        let has_unit =
            text.trim_end().ends_with(|it: char| it.is_alphabetic() && !"kKM".contains(it));
        let duration = if has_unit {
            humantime::parse_duration(text).ok()
        } else {
            whole(text).ok().map(Duration::from_millis)
        };
        let max = u32::MAX;
        let allowed = u128::from(min)..=max.into();
        duration
            .filter(|it| allowed.contains(&it.as_millis()) && it.subsec_nanos() % 1_000_000 == 0)
            .ok_or_else(|| {
                format!(
                    "give whole milliseconds from {min} to {max}, or a time such as 1.5s or 2min"
                )
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_exactly_or_refused() {
        for text in ["2000000", " +2,000,000 ", "2_000_000", "2M", "2000k", "2E6", "0.002G"] {
            assert_eq!(whole(text), Ok(2_000_000), "{text}");
        }
        for text in ["", "k", "1,00", "1000,000", ",100", "0,100", "1.000", "1.2345k", "1,500k"] {
            assert_eq!(whole(text), Err(NumberError::NotANumber(text.to_owned())));
        }
        for text in ["18446744073709551616", "19e18", "1e999"] {
            assert_eq!(whole(text), Err(NumberError::TooLarge(text.to_owned())));
        }
    }

    #[test]
    fn a_list_refuses_thousands_separators() {
        for text in [
            "0-9,999",
            "10,000",
            "1,000-2,000",
            "100-1,500",
            "1,500-2000",
            "0-1,234,567",
            "0-1000,000",
        ] {
            assert_eq!(list(text), Err(NumberError::Comma(text.to_owned())));
            assert_eq!(list(&format!("5, {text},7")), list(text));
        }
        assert_eq!(list("0-99, 512,1k–2k"), Ok(vec![0..=99, 512..=512, 1000..=2000]));
        assert_eq!(list("156,170,393"), Ok(vec![156..=156, 170..=170, 393..=393]));
        assert_eq!(list("5,100-199,300-399"), Ok(vec![5..=5, 100..=199, 300..=399]));
        assert_eq!(list("001,002, 3,0004"), Ok(vec![1..=1, 2..=2, 3..=3, 4..=4]));
    }
}

//! `--param`: a bot for each value.

use std::str::FromStr;

use snakelab_common::{
    MAX_PLAYERS,
    names::excerpt,
    numbers::{self, NumberError},
    parameters::ParameterError,
};

use crate::{Bot, RunError};

/// `KEY=VALUES`, which each command reads in its own way.
#[derive(Clone)]
pub struct Param {
    /// The key.
    pub key: String,
    /// What follows it.
    pub text: String,
}

impl FromStr for Param {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, text) = text.split_once('=').ok_or("write KEY=VALUE, as in depth=3")?;
        let key = key.trim();
        let is_of_a_key = |it: char| it.is_ascii_alphanumeric() || "_-".contains(it);
        if key.is_empty() || !key.chars().all(is_of_a_key) {
            return Err("a key is made of ASCII letters, digits, _ and -".into());
        }
        Ok(Self { key: key.to_owned(), text: text.to_owned() })
    }
}

impl Param {
    /// Reads its text, and names it in an error.
    pub fn read<T>(&self, read: fn(&str) -> Result<T, String>) -> Result<T, RunError> {
        let (key, text) = (excerpt(&self.key), excerpt(&self.text));
        read(&self.text)
            .map_err(|cause| RunError::refused(format!("--param {key}={text}: {cause}")))
    }

    /// The values of `A,B,…`.
    pub(crate) fn list(list: &str) -> Result<Vec<String>, String> {
        if let Err(comma @ NumberError::Comma(_)) = numbers::list(list) {
            return Err(comma.to_string());
        }
        let mut values = Vec::new();
        for item in list.split(',').map(str::trim) {
            if item.is_empty() || item.contains(char::is_control) {
                return Err("a value cannot be empty or hold a control character".into());
            } else if Self::is_range(item) {
                let range = numbers::range(item).map_err(|error| match error {
                    NumberError::NotANumber(_) => format!(
                        "`{}` looks like a range, but a range is of whole numbers from 0, as in 3-5; \
                         list other values, as in 0.5,1,1.5, or let `snakelab tune` search LOW..HIGH",
                        excerpt(item)
                    ),
                    other => other.to_string(),
                })?;
                values.extend(range.take(MAX_PLAYERS + 1).map(|value| value.to_string()));
            } else {
                values.push(item.to_owned());
            }
            if values.len() > MAX_PLAYERS {
                return Err(ParameterError::TooMany.to_string());
            }
        }
        Ok(values)
    }

    /// Whether a value is two numbers with a dash or dots between them, unlike `1e-3` or the date `2026-01`.
    pub(crate) fn is_range(item: &str) -> bool {
        let is_number = |end: &str| {
            let has_leading_zero = matches!(end.trim().as_bytes(), [b'0', b'0'..=b'9', ..]);
            let is_real = end.trim().parse().is_ok_and(f64::is_finite);
            !has_leading_zero && (is_real || numbers::whole(end).is_ok())
        };
        let mut signs = ["-", "–", "—", "−", "..", "..=", "…"]
            .into_iter()
            .flat_map(|sign| item.match_indices(sign));
        signs.any(|(at, sign)| is_number(&item[..at]) && is_number(&item[at + sign.len()..]))
    }

    /// Refuses a key for which none of these commands has a place.
    pub(crate) fn check_place(key: &str, commands: &[&str]) -> Result<(), RunError> {
        if commands.iter().any(|command| has_place(command, key)) {
            return Ok(());
        }
        Err(RunError::refused(format!(
            "no bot's command has {{{key}}}, where --param {key} would go, as in --bot \
             'mine=./bot {{{key}}}'. A strategy takes its parameters as -s NAME:{key}=VALUE"
        )))
    }
}

fn has_place(command: &str, key: &str) -> bool {
    places(command).any(|place| place.1 == key)
}

/// A named bot for each combination of the values of those parameters that its command has.
pub(super) fn sweep(
    name: &str,
    bot: &Bot,
    params: &[Param],
) -> Result<Vec<(String, Bot)>, RunError> {
    let used = params.iter().filter(|param| has_place(&bot.command, &param.key));
    let lists = used.map(|param| Ok((&param.key, param.read(Param::list)?)));
    let lists = lists.collect::<Result<Vec<_>, RunError>>()?;
    let mut combinations: Vec<Vec<(&str, &str)>> = vec![Vec::new()];
    for (key, values) in &lists {
        if combinations.len() * values.len() > MAX_PLAYERS {
            return Err(RunError::refused(ParameterError::TooMany));
        }
        let extended = combinations.iter().flat_map(|earlier| {
            values
                .iter()
                .map(move |value| [earlier, &[(key.as_str(), value.as_str())][..]].concat())
        });
        combinations = extended.collect();
    }
    let enter = |values: Vec<(&str, &str)>| {
        let suffix: String = values.iter().map(|(key, value)| format!(":{key}={value}")).collect();
        let mut bot = bot.clone();
        bot.command = substitute(&bot.command, &values)?;
        Ok((format!("{name}{suffix}"), bot))
    };
    combinations.into_iter().map(enter).collect()
}

/// The start and the key of each `{KEY}` in a command, apart from the shell's own `${KEY}`.
fn places(command: &str) -> impl DoubleEndedIterator<Item = (usize, &str)> {
    let starts = command.match_indices('{').filter(|&(start, _)| !command[..start].ends_with('$'));
    starts.filter_map(|(start, _)| Some((start, command[start + 1..].split_once('}')?.0)))
}

/// Puts each value in the places of its key. A value that is not plain goes through a variable, so
/// that the shell never parses it.
pub(crate) fn substitute(command: &str, values: &[(&str, &str)]) -> Result<String, RunError> {
    let (mut variables, mut result) = (String::new(), command.to_owned());
    for (start, key) in places(command).rev() {
        let Some(&(_, value)) = values.iter().find(|it| it.0 == key) else { continue };
        let is_plain = value.chars().all(|it| it.is_alphanumeric() || "+-._/:@".contains(it));
        let is_outside_quotes = cfg!(unix) && shlex::split(&command[..start]).is_some();
        let word = if is_plain {
            value.to_owned()
        } else if is_outside_quotes {
            variables +=
                &format!("snakelab_{start}={} ; ", shlex::try_quote(value).unwrap_or_default());
            format!("\"$snakelab_{start}\"")
        } else {
            return Err(RunError::refused(format!(
                "`{}` could be run as code where {{{key}}} stands. A value with anything but letters, \
                 digits and + - . _ / : @ goes only outside quotes, and not on Windows",
                excerpt(value)
            )));
        };
        result.replace_range(start..start + key.len() + "{}".len(), &word);
    }
    Ok(variables + &result)
}

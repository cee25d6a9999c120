//! The text that asks for a strategy: `NAME[:key=value…]`.

use snakelab_strategies::Arguments;
pub use snakelab_strategies::{Parameter, Values};

use crate::{
    MAX_PLAYERS,
    names::{self, UnknownName, excerpt},
    numbers::{self, NumberError},
};

/// Text that asks for no built-in player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ParameterError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("`{strategy}:{key}` has no value; write `{strategy}:{key}=VALUE`")]
    NoValue { strategy: &'static str, key: &'static str },
    #[error("`{key}` of {strategy} is set twice; to try several values write `{key}=A,B`")]
    SetTwice { strategy: &'static str, key: &'static str },
    #[error("`{key}` of {strategy} must be {expected}, not `{}`", excerpt(value))]
    BadValue { strategy: String, key: &'static str, expected: String, value: String },
    #[error("a run takes at most {} strategies, counting each value of a list", MAX_PLAYERS)]
    TooMany,
    #[error("`{key}` of {strategy}: {cause}")]
    BadList { strategy: String, key: &'static str, cause: NumberError },
}

/// The `NAME` of `NAME[:key=value…]`.
pub fn name_in(request: &str) -> &str {
    request.split(':').next().unwrap_or_default().trim()
}

/// The name and the arguments of each variant of `strategy` that `NAME[:key=value…]` asks for.
pub fn parse_arguments(
    strategy: &'static str,
    parameters: &'static [Parameter],
    request: &str,
) -> Result<Vec<(String, Arguments)>, ParameterError> {
    let kind = format!("parameter of {strategy}");
    let (mut variants, mut keys) =
        (vec![(strategy.to_owned(), Arguments::defaults(parameters))], Vec::new());
    for part in request.split(':').skip(1).map(str::trim) {
        let (typed, values) = part.split_once('=').unwrap_or((part, ""));
        let parameter = names::find(&kind, typed.trim(), parameters, |parameter| parameter.name)?;
        let key = parameter.name;
        if values.is_empty() {
            return Err(ParameterError::NoValue { strategy, key });
        }
        if keys.contains(&key) {
            return Err(ParameterError::SetTwice { strategy, key });
        }
        keys.push(key);
        let values = parse_values(strategy, parameter, values)?;
        if variants.len() * values.len() > MAX_PLAYERS {
            return Err(ParameterError::TooMany);
        }
        let varied = variants.iter().flat_map(|(name, arguments)| {
            values.iter().filter_map(move |&value| {
                let name = format!("{name}:{key}={}", format_value(parameter, value));
                Some((name, arguments.with(key, value)?))
            })
        });
        variants = varied.collect();
    }
    Ok(variants)
}

/// The values of a list such as `1,3-5` or `on,off`, each of which the parameter accepts.
pub fn parse_values(
    strategy: &str,
    parameter: &Parameter,
    list: &str,
) -> Result<Vec<u32>, ParameterError> {
    let key = parameter.name;
    let bad_value = |value: &str| ParameterError::BadValue {
        strategy: strategy.to_owned(),
        key,
        expected: match parameter.values {
            Values::Switch => "on or off".to_owned(),
            Values::Number { min, max } => format!("a whole number from {min} to {max}"),
        },
        value: value.trim().to_owned(),
    };
    if matches!(parameter.values, Values::Switch) {
        let switch = |text: &str| match text.trim().to_ascii_lowercase().as_str() {
            "on" | "true" | "yes" | "1" => Ok(1),
            "off" | "false" | "no" | "0" => Ok(0),
            _ => Err(bad_value(text)),
        };
        return list.split(',').map(switch).collect();
    }
    let ranges = numbers::list(list).map_err(|cause| match cause {
        NumberError::NotANumber(text) | NumberError::TooLarge(text) => bad_value(&text),
        cause => ParameterError::BadList { strategy: strategy.to_owned(), key, cause },
    })?;
    let accepted = |value: u64| {
        let accepted = u32::try_from(value).ok().filter(|&value| parameter.accepts(value));
        accepted.ok_or_else(|| bad_value(&value.to_string()))
    };
    // The caller refuses more values than a run takes, so the rest need not be listed.
    ranges.into_iter().flatten().take(MAX_PLAYERS + 1).map(accepted).collect()
}

/// A parameter's value as users write it.
pub fn format_value(parameter: &Parameter, value: u32) -> String {
    match (parameter.values, value) {
        (Values::Switch, 0) => "off".to_owned(),
        (Values::Switch, _) => "on".to_owned(),
        (Values::Number { .. }, _) => value.to_string(),
    }
}

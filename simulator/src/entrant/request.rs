//! The text that asks for a strategy: `NAME[:key=value…]`.

use snakelab_strategies::{Arguments, Parameter, Values};

use super::{Entrant, EntrantError, Kind};
use crate::{
    Catalog, names,
    numbers::{self, NumberError},
};

pub(crate) fn parse_all(
    catalog: &Catalog,
    requests: &[impl AsRef<str>],
) -> Result<Vec<Entrant>, EntrantError> {
    let mut entrants = Vec::new();
    for request in requests {
        entrants.extend(parse(catalog, request.as_ref())?);
        if entrants.len() > Entrant::MAX {
            return Err(EntrantError::TooMany);
        }
    }
    Entrant::line_up(entrants)
}

fn parse(catalog: &Catalog, request: &str) -> Result<Vec<Entrant>, EntrantError> {
    let name = request.split(':').next().unwrap_or_default().trim();
    let listing = names::find("strategy", name, catalog.listings(), |listing| listing.about.name)?;
    let variants = parse_arguments(listing.about.name, listing.about.parameters, request)?;
    let enter = |(name, arguments)| Entrant { name, kind: Kind::Strategy(*listing, arguments) };
    Ok(variants.into_iter().map(enter).collect())
}

/// The name and the arguments of each variant of `strategy` that `NAME[:key=value…]` asks for.
#[doc(hidden)]
pub fn parse_arguments(
    strategy: &'static str,
    parameters: &'static [Parameter],
    request: &str,
) -> Result<Vec<(String, Arguments)>, EntrantError> {
    let kind = format!("parameter of {strategy}");
    let (mut entrants, mut keys) =
        (vec![(strategy.to_owned(), Arguments::defaults(parameters))], Vec::new());
    for part in request.split(':').skip(1).map(str::trim) {
        let (typed, values) = part.split_once('=').unwrap_or((part, ""));
        let parameter = names::find(&kind, typed.trim(), parameters, |parameter| parameter.name)?;
        let key = parameter.name;
        if values.is_empty() {
            return Err(EntrantError::NoValue { strategy, key });
        }
        if keys.contains(&key) {
            return Err(EntrantError::SetTwice { strategy, key });
        }
        keys.push(key);
        let values = parse_values(strategy, parameter, values)?;
        if entrants.len() * values.len() > Entrant::MAX {
            return Err(EntrantError::TooMany);
        }
        let varied = entrants.iter().flat_map(|(name, arguments)| {
            values.iter().filter_map(move |&value| {
                let name = format!("{name}:{key}={}", format_value(parameter, value));
                Some((name, arguments.with(key, value)?))
            })
        });
        entrants = varied.collect();
    }
    Ok(entrants)
}

/// The values of a list such as `1,3-5` or `on,off`, each of which the parameter accepts.
fn parse_values(
    strategy: &'static str,
    parameter: &Parameter,
    list: &str,
) -> Result<Vec<u32>, EntrantError> {
    let key = parameter.name;
    let bad_value = |value: &str| EntrantError::BadValue {
        strategy,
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
        cause => EntrantError::BadList { strategy, key, cause },
    })?;
    let accepted = |value: u64| {
        let accepted = u32::try_from(value).ok().filter(|&value| parameter.accepts(value));
        accepted.ok_or_else(|| bad_value(&value.to_string()))
    };
    // The caller refuses more values than a run takes, so the rest need not be listed.
    ranges.into_iter().flatten().take(Entrant::MAX + 1).map(accepted).collect()
}

/// A parameter's value as users write it.
pub fn format_value(parameter: &Parameter, value: u32) -> String {
    match (parameter.values, value) {
        (Values::Switch, 0) => "off".to_owned(),
        (Values::Switch, _) => "on".to_owned(),
        (Values::Number { .. }, _) => value.to_string(),
    }
}

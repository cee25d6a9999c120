//! Python's keyword arguments arrive as the command's flags, so that both have one parser.

use std::error::Error;

use clap::{Args, Command, error::ContextKind};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::messages::in_python_terms;

pub fn parse<T: Args>(flags: &[String]) -> PyResult<T> {
    let command = T::augment_args(Command::new("snakelab").no_binary_name(true));
    let parsed = command.try_get_matches_from(flags).and_then(|it| T::from_arg_matches(&it));
    parsed.map_err(|error| PyValueError::new_err(in_python_terms(&message(&error))))
}

/// clap's own message ends in advice for a terminal.
fn message(error: &clap::Error) -> String {
    let flag = |kind| Some(error.get(kind)?.to_string().split(' ').next()?.to_owned());
    match (flag(ContextKind::InvalidArg), flag(ContextKind::PriorArg), error.source()) {
        (Some(flag), _, Some(cause)) => format!("{flag}: {cause}"),
        (Some(flag), Some(other), _) => format!("{flag} cannot be used with {other}"),
        (flag, ..) => format!("{}: {}", flag.unwrap_or_default(), error.kind()),
    }
}

//! The crates' errors and warnings as Python's.

use std::{
    ffi::CString,
    io, mem,
    sync::{Mutex, MutexGuard, PoisonError},
};

use clap::{Args, Command};
use pyo3::{
    exceptions::{PyOSError, PyRuntimeError, PyUserWarning, PyValueError},
    prelude::*,
};
use snakelab::{
    commands,
    exit::{Usage, is_wrong_input},
};
use snakelab_bench::{LabError, RunError};
use snakelab_simulator::{BoardFileError, EntrantError, names::printable};

/// The exception for an error. Wrong input is a `ValueError` that names its argument.
pub fn exception(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    let message = in_python_terms(&format!("{error:#}"));
    let of_run = error.downcast_ref();
    let is_about_players = error.is::<EntrantError>() || error.is::<Usage>() || of_run.is_some();
    if error.is::<BoardFileError>() {
        PyValueError::new_err(format!("boards: {message}"))
    } else if is_wrong_input(&error) && is_about_players {
        PyValueError::new_err(format!("players: {message}"))
    } else if is_wrong_input(&error) {
        PyValueError::new_err(message)
    } else if error.is::<LabError>()
        || error.is::<io::Error>()
        || matches!(of_run, Some(RunError::Lab(_)))
    {
        PyOSError::new_err(message)
    } else {
        PyRuntimeError::new_err(message)
    }
}

/// A message with each flag replaced by its keyword argument: `start_length` for `--start-length`.
/// A command line or a user's text, which stand between backticks, stay as they are.
pub fn in_python_terms(message: &str) -> String {
    let commands = [commands::run::Options::augment_args, commands::compare::Options::augment_args]
        .map(|add_flags| add_flags(Command::new("snakelab")));
    let flags = commands.iter().flat_map(Command::get_arguments).filter_map(|flag| flag.get_long());
    let flags = Vec::from_iter(flags);
    let parts = message.split('`').zip([false, true].into_iter().cycle());
    let parts = parts.map(|(part, is_quoted)| match is_quoted && !part.starts_with("--") {
        true => part.to_owned(),
        false => flags.iter().fold(part.replace("--no-save", "save=False"), |part, flag| {
            part.replace(&format!("--{flag}"), &flag.replace('-', "_"))
        }),
    });
    Vec::from_iter(parts).join("`")
}

/// Calls `work`, and then issues the warnings that the crates have logged, from any thread.
pub fn with_warnings<T>(py: Python<'_>, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    if log::set_logger(&WARNINGS).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    let result = work();
    let messages = mem::take(&mut *WARNINGS.lock());
    for message in messages {
        let message = CString::new(printable(&in_python_terms(&message)))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 2)?;
    }
    result
}

static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));

struct Warnings(Mutex<Vec<String>>);

impl Warnings {
    fn lock(&self) -> MutexGuard<'_, Vec<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl log::Log for Warnings {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("snakelab")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            self.lock().push(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

//! The crates' errors and warnings as Python's.

use std::{ffi::CString, fmt::Display, io, mem, sync::Mutex};

use pyo3::{
    exceptions::{PyOSError, PyRuntimeError, PyUserWarning, PyValueError},
    prelude::*,
};
use snakelab_bench::{LabError, RunError};
use snakelab_cli::exit::is_wrong_input;
use snakelab_simulator::{BoardFileError, names::printable};

pub fn invalid(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// The exception for an error. Wrong input is a `ValueError` that names its argument.
pub fn exception(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    let message = in_python_terms(&format!("{error:#}"));
    match error.downcast_ref() {
        _ if error.is::<BoardFileError>() => invalid(format!("boards: {message}")),
        Some(_) if is_wrong_input(&error) => invalid(format!("players: {message}")),
        None if is_wrong_input(&error) => invalid(message),
        Some(RunError::Lab(_)) => PyOSError::new_err(message),
        _ if error.is::<LabError>() || error.is::<io::Error>() => PyOSError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

/// A message with each flag as its keyword argument: `start_length` for `--start-length`. A command
/// line or a user's text, which stand between backticks, stay as they are.
pub fn in_python_terms(message: &str) -> String {
    let mut is_quoted = false;
    let words = message.split(' ').map(|word| {
        let flag = word.strip_prefix("--").filter(|_| !is_quoted);
        is_quoted ^= word.matches('`').count() % 2 == 1;
        flag.map_or(word.to_owned(), |it| it.replace("no-save", "save=False").replace('-', "_"))
    });
    Vec::from_iter(words).join(" ")
}

/// Calls `work`, and then issues the warnings that the crates have logged, from any thread.
pub fn with_warnings<T>(py: Python<'_>, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    if log::set_logger(&WARNINGS).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    let result = work();
    let messages = WARNINGS.0.lock().map(|mut messages| mem::take(&mut *messages));
    for message in messages.unwrap_or_default() {
        let message = CString::new(printable(&in_python_terms(&message)))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 2)?;
    }
    result
}

static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));

struct Warnings(Mutex<Vec<String>>);

impl log::Log for Warnings {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("snakelab")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata())
            && let Ok(mut messages) = self.0.lock()
        {
            messages.push(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

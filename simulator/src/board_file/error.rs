//! Why a board file cannot be used.

use crate::names::printable;

/// A board file that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", printable(file), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct BoardFileError {
    pub(super) file: String,
    pub(super) line: Option<usize>,
    pub(super) cause: String,
}

pub(super) struct LineError {
    pub line: usize,
    pub cause: String,
}

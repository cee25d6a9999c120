//! Why a lab cannot be used, in words that name the cure.

use std::{
    io,
    path::{Path, PathBuf},
};

use rusqlite::{ErrorCode, ffi};
use snakelab_common::names::printable;

use super::{Lab, RunId, format};

/// Why a lab cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum LabError {
    #[error("there are no saved runs in {}; see --lab", shown(folder))]
    Empty { folder: PathBuf },
    #[error("there is no run `{name}` in {}; {}", shown(folder), match nearest {
        Some(label) => format!("did you mean `{label}`?"),
        None => format!("see `snakelab history{}`", Lab::flag_for(folder)),
    })]
    NoSuchRun { name: String, folder: PathBuf, nearest: Option<String> },
    #[error(
        "a label must have 1 to 200 printable characters, and be neither a number nor `latest`"
    )]
    BadLabel,
    #[error("cannot create {}: {cause}; see --lab and --no-save", shown(folder))]
    NoFolder { folder: PathBuf, cause: io::Error },
    #[error(
        "{} is from a newer snakelab: its format is {version}, and this one reads up to {}. Upgrade, or use another --lab",
        shown(file),
        format::CURRENT
    )]
    Newer { file: PathBuf, version: i32 },
    #[error(
        "{} is damaged, or not a lab: {cause}. Restore it from a copy, or use another --lab",
        shown(file)
    )]
    Damaged { file: PathBuf, cause: String },
    #[error("cannot use {}: {cause}", shown(file))]
    Unusable { file: PathBuf, cause: String },
    #[error(
        "{} is not a lab: it is an SQLite database, but not snakelab's. Use another --lab",
        shown(file)
    )]
    NotALab { file: PathBuf },
    #[error(
        "run {run} of {} cannot be read: {}. That run is damaged, or needs a later snakelab",
        shown(folder),
        printable(cause)
    )]
    UnreadableRun { run: RunId, folder: PathBuf, cause: String },
    #[error(
        "run {run} is of `snakelab {}`, and this needs a run of `snakelab {needed}`",
        printable(kind)
    )]
    OtherKind { run: RunId, kind: String, needed: &'static str },
    #[error("another command is playing run {run}, or has just added to it")]
    InUse { run: RunId },
}

impl LabError {
    /// What was read of a run, or for one that is damaged nothing, and a warning in the log.
    pub fn passing_over<T>(read: Result<T, Self>) -> Result<Option<T>, Self> {
        match read {
            Err(error @ Self::UnreadableRun { .. }) => {
                log::warn!("{error}; it is passed over");
                Ok(None)
            }
            read => read.map(Some),
        }
    }
}

pub(super) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The error for what SQLite has reported about the database `file`.
pub(super) fn explain(file: PathBuf, error: &rusqlite::Error) -> LabError {
    const LOCK_ERRORS: [i32; 4] = [
        ffi::SQLITE_IOERR_LOCK,
        ffi::SQLITE_IOERR_RDLOCK,
        ffi::SQLITE_IOERR_UNLOCK,
        ffi::SQLITE_IOERR_CHECKRESERVEDLOCK,
    ];
    let is_lock_error =
        error.sqlite_error().is_some_and(|it| LOCK_ERRORS.contains(&it.extended_code.get()));
    let cause = match error.sqlite_error_code() {
        _ if is_lock_error => "its file system has no locks; use a --lab on a local disk",
        Some(ErrorCode::DiskFull) => "the disk is full. What was saved is intact",
        Some(ErrorCode::SystemIoFailure) => {
            "the disk reports an error, and may be full. What was saved is intact"
        }
        Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
            "it or its folder is read-only; see --lab and --no-save"
        }
        Some(ErrorCode::CannotOpen) => {
            "it or its folder is read-only or out of reach, or too many files are open; see --lab and --no-save"
        }
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            "another program keeps it locked, or its file system has no locks"
        }
        Some(ErrorCode::OutOfMemory) => "there is no memory left",
        _ => return LabError::Damaged { file, cause: printable(&error.to_string()) },
    };
    LabError::Unusable { file, cause: cause.to_owned() }
}

/// The error for a stored value that snakelab would not have written.
pub fn invalid(cause: impl ToString) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(cause.to_string().into())
}

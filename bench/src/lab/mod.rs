//! Saved runs, in one SQLite database to a folder. `docs/saved-runs.md` has the schema.
//!
//! The database keeps SQLite's rollback journal, which unlike its write-ahead log works in
//! read-only folders and on the network file systems of clusters. So that commands can share it,
//! every transaction is short: games are written and read in batches.

mod merge;
mod origin;
mod reading;
mod runs;
mod saving;

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};

pub use merge::MergeError;
pub use origin::Origin;
pub use runs::{Mean, RunId, SavedRun};
pub(crate) use saving::Saver;

const FILE: &str = "lab.sqlite";
/// `snak`, by which SQLite's header says whose file it is.
const APPLICATION_ID: i32 = 0x736e_616b;
const SCHEMA_VERSION: i32 = 1;
/// How long to wait for another command's transaction.
const PATIENCE: Duration = Duration::from_secs(120);

/// A folder of saved runs.
#[derive(Debug)]
pub struct Lab {
    folder: PathBuf,
    database: Connection,
}

/// Why a lab cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum LabError {
    #[error("there are no saved runs in {}; see --lab", folder.display())]
    Empty { folder: PathBuf },
    #[error("there is no run `{name}` in {}; {}", folder.display(), match nearest {
        Some(label) => format!("did you mean `{label}`?"),
        None => "see `snakelab history`".to_owned(),
    })]
    NoSuchRun { name: String, folder: PathBuf, nearest: Option<String> },
    #[error(
        "a label must have 1 to 200 printable characters, and be neither a number nor `latest`"
    )]
    BadLabel,
    #[error("cannot create {}: {cause}; see --lab and --no-save", folder.display())]
    NoFolder { folder: PathBuf, cause: io::Error },
    #[error("{} is from a newer snakelab: its format is {version}, and this one reads up to {SCHEMA_VERSION}. Upgrade, or use another --lab", file.display())]
    Newer { file: PathBuf, version: i32 },
    #[error("{} is damaged, or not snakelab's: {cause}. Restore it from a copy, or use another --lab", file.display())]
    Damaged { file: PathBuf, cause: String },
    #[error("cannot use {}: {cause}", file.display())]
    Unusable { file: PathBuf, cause: String },
}

impl Lab {
    /// Opens the lab in `folder`, and creates it if there is none.
    pub fn open_or_create(folder: &Path) -> Result<Self, LabError> {
        fs::create_dir_all(folder)
            .map_err(|cause| LabError::NoFolder { folder: folder.into(), cause })?;
        let lab = Self::connect(folder, OpenFlags::SQLITE_OPEN_CREATE)?;
        if lab.is_blank()? {
            lab.write(|database| {
                // Another command may have been quicker.
                if database.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0))?
                    == 0
                {
                    database.execute_batch(include_str!("schema.sql"))?;
                    database.pragma_update(None, "application_id", APPLICATION_ID)?;
                    database.pragma_update(None, "user_version", SCHEMA_VERSION)?;
                }
                Ok(())
            })?;
        }
        Ok(lab)
    }

    /// Opens the lab in `folder`.
    pub fn open(folder: &Path) -> Result<Self, LabError> {
        let lab =
            Self::is_in(folder).then(|| Self::connect(folder, OpenFlags::empty())).transpose()?;
        match lab {
            Some(lab) if !lab.is_blank()? => Ok(lab),
            _ => Err(LabError::Empty { folder: folder.into() }),
        }
    }

    /// Whether `folder` holds a lab.
    pub fn is_in(folder: &Path) -> bool {
        folder.join(FILE).exists()
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn connect(folder: &Path, flags: OpenFlags) -> Result<Self, LabError> {
        // SQLite falls back on reading where it may not write. The dot keeps a name such as
        // `file:x` from being taken for a URI.
        let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let database = Connection::open_with_flags(Path::new(".").join(folder).join(FILE), flags)
            .and_then(|database| database.busy_timeout(PATIENCE).map(|()| database));
        Ok(Self {
            folder: folder.into(),
            database: database.map_err(|error| explain(folder, error))?,
        })
    }

    /// Whether the database is still without a schema. One that is not ours to use is an error.
    fn is_blank(&self) -> Result<bool, LabError> {
        const HEADER: &str =
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
            FROM pragma_application_id, pragma_user_version";
        let file = self.folder.join(FILE);
        match self.read(|database| database.query_row(HEADER, [], |row| row.try_into()))? {
            (0, 0, 0) => Ok(true),
            (APPLICATION_ID, SCHEMA_VERSION, _) => Ok(false),
            (_, version, _) if version > SCHEMA_VERSION => Err(LabError::Newer { file, version }),
            _ => {
                Err(LabError::Damaged { file, cause: "it has another program's header".to_owned() })
            }
        }
    }

    fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, LabError> {
        query(&self.database).map_err(|error| explain(&self.folder, error))
    }

    /// Makes all of a change, or none.
    fn write<T>(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, LabError> {
        self.read(|database| {
            let transaction = Transaction::new_unchecked(database, TransactionBehavior::Immediate)?;
            let result = change(&transaction)?;
            transaction.commit().map(|()| result)
        })
    }
}

fn explain(folder: &Path, error: rusqlite::Error) -> LabError {
    let file = folder.join(FILE);
    let advice = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => {
            "the disk is full. What was saved is intact, and `snakelab resume` goes on from there"
        }
        Some(ErrorCode::SystemIoFailure) => {
            "the disk reports an error, and may be full. What was saved is intact, and `snakelab resume` goes on from there"
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            "it or its folder is read-only or out of reach; see --lab and --no-save"
        }
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            "another program keeps it locked"
        }
        _ => return LabError::Damaged { file, cause: error.to_string() },
    };
    LabError::Unusable { file, cause: advice.to_owned() }
}

/// The error for a stored value that snakelab would not have written.
fn invalid(cause: impl ToString) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(cause.to_string().into())
}

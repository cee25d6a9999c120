//! Saved runs, in one SQLite database to a folder. `docs/reference/labs.md` has the schema.
//!
//! The database keeps SQLite's rollback journal, which unlike its write-ahead log works in
//! read-only folders and on the network file systems of clusters. So that commands can share it,
//! games are written and read in batches, each in a short transaction. Only a merge takes a long one.

mod colours;
mod digest;
mod error;
mod format;
mod identity;
mod json_rows;
mod lock;
mod merge;
mod origin;
mod reading;
mod removal;
mod rows;
mod run_rows;
mod runs;
mod saving;
mod searches;
mod versions;

use std::{
    fs, io,
    path::{self, Path, PathBuf},
    thread,
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior, config::DbConfig};
use snakelab_common::LAB_FILE as FILE;

pub use digest::digest;
use error::explain;
pub use error::{LabError, invalid};
use format::Format;
pub(crate) use identity::Identity;
pub use json_rows::JsonRows;
pub use merge::MergeError;
pub use origin::Origin;
pub use rows::{Rows, StoredSettings};
pub use runs::{Caption, Mean, RunId, SavedRun};
pub(crate) use saving::{SaveQueue, Saver};
pub use searches::SavedSearch;
pub(crate) use versions::Contents;

/// A folder of saved runs.
///
/// A lab that another program has locked is waited for, up to two minutes. That wait, and a run
/// that is passed over, are warnings of the [`log`] crate.
#[derive(Debug)]
pub struct Lab {
    /// The folder as it was given, for messages.
    folder: PathBuf,
    /// The database's absolute path, which a change of the working folder leaves valid.
    file: PathBuf,
    database: Connection,
}

impl Lab {
    /// The folder that the command uses where none is given.
    pub const DEFAULT_FOLDER: &str = "snakelab-results";

    /// Opens the lab in `folder`, and creates it if there is none.
    pub fn open_or_create(folder: &Path) -> Result<Self, LabError> {
        let is_new = !folder.exists();
        // A lab may hold files that git is not to have, such as those of `--keep`.
        let ignore = |()| if is_new { fs::write(folder.join(".gitignore"), "*\n") } else { Ok(()) };
        fs::create_dir_all(folder)
            .and_then(ignore)
            .map_err(|cause| LabError::NoFolder { folder: folder.into(), cause })?;
        let lab = Self::connect(folder, &folder.join(FILE), OpenFlags::SQLITE_OPEN_CREATE)?;
        match lab.version()? {
            0 => lab.write(|_| Ok(()))?,
            version => lab.read(|database| format::read_as_current(database, version))?,
        }
        Ok(lab)
    }

    /// Opens the lab in `folder`. One of an older format is upgraded only when it is written to.
    pub fn open(folder: &Path) -> Result<Self, LabError> {
        let empty = || LabError::Empty { folder: folder.into() };
        if !Self::is_in(folder) {
            return Err(empty());
        }
        let lab = Self::connect(folder, &folder.join(FILE), OpenFlags::empty())?;
        match lab.version()? {
            0 => Err(empty()),
            version => {
                lab.read(|database| format::read_as_current(database, version)).map(|()| lab)
            }
        }
    }

    /// The same lab, through which nothing can be written.
    pub fn read_only(self) -> Result<Self, LabError> {
        self.read(|database| database.pragma_update(None, "query_only", true)).map(|()| self)
    }

    /// Opens the lab in `folder`, if there is one.
    pub fn open_if_there(folder: &Path) -> Result<Option<Self>, LabError> {
        match Self::open(folder) {
            Err(LabError::Empty { .. }) => Ok(None),
            lab => lab.map(Some),
        }
    }

    /// Whether `folder` holds a lab.
    pub fn is_in(folder: &Path) -> bool {
        folder.join(FILE).exists()
    }

    /// The folder that holds the lab.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What a command line needs in order to use the lab in `folder`: nothing for the default
    /// one, and otherwise a space and `--lab`, quoted for a shell.
    pub fn flag_for(folder: &Path) -> String {
        let name = folder.to_string_lossy();
        let separator = if name.starts_with('-') { '=' } else { ' ' };
        match shlex::try_quote(&name) {
            _ if folder == Path::new(Self::DEFAULT_FOLDER) => String::new(),
            quoted => format!(" --lab{separator}{}", quoted.unwrap_or_default()),
        }
    }

    /// A second connection, for another thread.
    pub(crate) fn reconnect(&self) -> Result<Self, LabError> {
        let lab = Self::connect(&self.folder, &self.file, OpenFlags::empty())?;
        let version = lab.version()?;
        lab.read(|database| format::read_as_current(database, version)).map(|()| lab)
    }

    fn connect(folder: &Path, file: &Path, flags: OpenFlags) -> Result<Self, LabError> {
        let file = path::absolute(file)
            .map_err(|cause| LabError::NoFolder { folder: folder.into(), cause })?;
        // SQLite falls back on reading where it may not write.
        let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let database = Connection::open_with_flags(&file, flags)
            .and_then(|mut database| {
                database.busy_handler(Some(wait_for_lock))?;
                // Otherwise SQLite plans a query anew for each value that is bound to it.
                database.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
                Ok(database)
            })
            .map_err(|error| explain(folder.join(FILE), &error))?;
        Ok(Self { folder: folder.into(), file, database })
    }

    /// The database's format, or 0 while it is blank. One that is not ours to use is an error.
    fn version(&self) -> Result<i32, LabError> {
        let file = self.folder.join(FILE);
        match self.read(Format::of)? {
            Format::Blank => Ok(0),
            Format::Lab(version @ ..=format::CURRENT) => Ok(version),
            Format::Lab(version) => Err(LabError::Newer { file, version }),
            Format::Foreign => Err(LabError::NotALab { file }),
        }
    }

    fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, LabError> {
        query(&self.database).map_err(|error| explain(self.folder.join(FILE), &error))
    }

    /// Makes many reads under one lock, which is quicker. They must not take long.
    pub fn snapshot<T>(&self, reads: impl FnOnce() -> Result<T, LabError>) -> Result<T, LabError> {
        let transaction = Transaction::new_unchecked(&self.database, TransactionBehavior::Deferred);
        let _lock = self.read(|_| transaction)?;
        reads()
    }

    /// Reads rows of one run. A wrong value among them is a fault of that run, not of the lab.
    pub fn read_run<T>(
        &self,
        run: RunId,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, LabError> {
        query(&self.database).map_err(|error| match error.sqlite_error() {
            Some(_) => explain(self.folder.join(FILE), &error),
            None => LabError::UnreadableRun {
                run,
                folder: self.folder.clone(),
                cause: error.to_string(),
            },
        })
    }

    /// Makes all of a change, or none.
    pub fn write<T>(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, LabError> {
        self.transaction(|| self.read(change))
    }

    /// Makes all the writes of `work`, or none. The first transaction upgrades an older format.
    fn transaction<T>(&self, work: impl FnOnce() -> Result<T, LabError>) -> Result<T, LabError> {
        if !self.database.is_autocommit() {
            return work();
        }
        let transaction =
            Transaction::new_unchecked(&self.database, TransactionBehavior::Immediate);
        let transaction = self.read(|_| transaction)?;
        let version = self.version()?;
        self.read(|database| format::upgrade(database, version))?;
        let result = work()?;
        self.read(|_| transaction.commit()).map(|()| result)
    }
}

/// SQLite calls this while the database is locked, and tries again if it returns true.
fn wait_for_lock(attempts: i32) -> bool {
    const INTERVAL: Duration = Duration::from_millis(20);
    const WARN_AFTER: Duration = Duration::from_secs(2);
    const TIMEOUT: Duration = Duration::from_secs(120);
    // SQLite takes a file system without locks for a busy one. It has just tried, so errno tells.
    if is_lack_of_locks(&io::Error::last_os_error()) {
        log::warn!("the file system of {FILE} has no locks; use a --lab on a local disk");
        return false;
    }
    let waited = INTERVAL * attempts.unsigned_abs();
    if waited == WARN_AFTER {
        log::warn!(
            "waiting up to {} seconds for {FILE}, which another program has locked; an open cursor \
             in a notebook or a database browser is enough",
            TIMEOUT.as_secs()
        );
    }
    thread::sleep(INTERVAL);
    waited < TIMEOUT
}

#[cfg(unix)]
fn is_lack_of_locks(error: &io::Error) -> bool {
    error.raw_os_error() == Some(libc::ENOLCK)
}

#[cfg(not(unix))]
fn is_lack_of_locks(_: &io::Error) -> bool {
    false
}

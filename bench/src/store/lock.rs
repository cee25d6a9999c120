//! The lock that lets one command at a time change a run.

use std::{
    fs::{self, File, TryLockError},
    path::PathBuf,
};

use super::{Lab, LabError, RunId};

/// A run is locked until this is dropped, or this process ends in any way.
pub(crate) struct RunLock(File);

impl Drop for RunLock {
    /// Closing is not enough, since a child that another thread is starting has the file open too.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

impl Lab {
    /// Keeps other commands from adding games to a run. Where no lock can be had, SQLite has the
    /// better message.
    pub(crate) fn lock(&self, run: RunId) -> Result<Option<RunLock>, LabError> {
        let path = self.lock_file(run);
        let file = fs::create_dir_all(path.with_file_name("")).and_then(|()| File::create(path));
        match file.as_ref().map(File::try_lock) {
            Ok(Err(TryLockError::WouldBlock)) => Err(LabError::InUse { run }),
            _ => Ok(file.ok().map(RunLock)),
        }
    }

    pub(super) fn lock_file(&self, run: RunId) -> PathBuf {
        self.file.with_file_name("locks").join(run.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_lock_is_free_although_a_child_has_its_file_open() {
        let folder = tempfile::TempDir::new().unwrap();
        let lab = Lab::open_or_create(folder.path()).unwrap();
        let lock = lab.lock(1).unwrap().unwrap();
        let _inherited = lock.0.try_clone().unwrap();
        assert!(matches!(lab.lock(1), Err(LabError::InUse { run: 1 })));
        drop(lock);
        assert!(lab.lock(1).unwrap().is_some());
    }
}

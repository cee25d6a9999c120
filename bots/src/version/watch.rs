//! Noticing that a file has been written.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use super::file_digest;

/// File times are coarse, so a file this new could change again and keep its metadata.
const SETTLING_TIME: Duration = Duration::from_secs(2);

/// A file that should have a certain content. It is read only while its metadata says too little.
pub(super) struct Watch {
    path: PathBuf,
    digest: i64,
    stamp: Option<Stamp>,
    is_settled: bool,
}

/// What has happened to a file since the last look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    None,
    /// It has its content, but may have had another meanwhile.
    Rewritten,
    Differs,
}

impl Watch {
    pub fn new(path: PathBuf, digest: i64) -> Self {
        Self { stamp: Stamp::of(&path), path, digest, is_settled: false }
    }

    pub fn look(&mut self) -> Change {
        let stamp = Stamp::of(&self.path);
        if self.is_settled && stamp == self.stamp {
            return Change::None;
        }
        let is_old = |it: Stamp| it.written.elapsed().is_ok_and(|age| age > SETTLING_TIME);
        let is_settled = stamp.is_some_and(is_old);
        if file_digest(&self.path) != self.digest {
            self.is_settled = false;
            return Change::Differs;
        }
        let change = if stamp == self.stamp { Change::None } else { Change::Rewritten };
        (self.stamp, self.is_settled) = (stamp, is_settled);
        change
    }
}

/// The metadata that changes with a file's content.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    written: SystemTime,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        // A copy can keep its source's time of modification, but not that of its inode.
        #[cfg(unix)]
        let written = {
            use std::os::unix::fs::MetadataExt;
            let (seconds, nanoseconds) = (metadata.ctime(), metadata.ctime_nsec());
            SystemTime::UNIX_EPOCH + Duration::new(seconds.unsigned_abs(), nanoseconds as u32)
        };
        #[cfg(not(unix))]
        let written = metadata.modified().ok()?;
        Some(Self { length: metadata.len(), written })
    }
}

//! A temporary folder that has a version's kept files, and links to everything else.
//!
//! It repeats the whole path of the working folder, so that `../weights` leads where it did.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io,
    path::{Component, Path, PathBuf},
    time::SystemTime,
};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::{
    VersionFile, file_digest, kind,
    layout::{Item, Layout},
    shown,
};

/// A copy. Dropping it moves what its bots have written there to the user's folders.
pub(super) struct FolderCopy {
    pub layout: Layout,
    root: TempDir,
    made: SystemTime,
}

impl FolderCopy {
    /// Makes a copy. Each of `outputs` gets a link even if it does not exist yet.
    pub fn new(layout: Layout, outputs: impl Iterator<Item = PathBuf>) -> io::Result<Self> {
        // The name is hidden, so that a bot that runs in the temporary folder does not keep the copy.
        let root = private_folder(".snakelab-")?;
        let copy = Self { layout, root, made: SystemTime::now() };
        let Layout { folder, items, .. } = &copy.layout;
        let parents = items.keys().flat_map(|path| path.ancestors().skip(1));
        let own = items.iter().filter(|it| matches!(it.1, Item::Folder)).map(|it| it.0.as_path());
        let folders = BTreeSet::from_iter(parents.chain(own).chain(folder.ancestors()));
        let mut links = BTreeSet::new();
        for &folder in &folders {
            fs::create_dir_all(copy.place_of(folder))?;
            if !folder.ancestors().any(|it| matches!(items.get(it), Some(Item::Cache))) {
                links.extend(
                    fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()),
                );
            }
        }
        let outputs = outputs.filter(|it| it.is_relative() && !kind::is_source(it));
        let outputs = outputs.filter(|it| it.file_name().is_some()).map(|it| folder.join(it));
        links.extend(outputs.filter(|it| it.parent().is_some_and(|it| folders.contains(it))));
        links.retain(|path| !folders.contains(path.as_path()) && !items.contains_key(path));
        for (path, item) in items {
            match item {
                Item::Kept(file) => write_kept(file, &copy.place_of(path))?,
                Item::OlderCode if copy_with_time(path, &copy.place_of(path)).is_ok() => {}
                Item::Linked => drop(links.insert(path.clone())),
                _ => {}
            }
        }
        for path in links {
            // A link of the user's that stays inside the folder must stay inside the copy.
            let target = path.starts_with(folder).then(|| fs::canonicalize(&path).ok()).flatten();
            let inner = target.filter(|target| *target != path && target.starts_with(folder));
            link(
                &inner.map_or_else(|| path.clone(), |it| copy.place_of(&it)),
                &copy.place_of(&path),
            )?;
        }
        Ok(copy)
    }

    /// The copy's working folder.
    pub fn folder(&self) -> PathBuf {
        self.place_of(&self.layout.folder)
    }

    fn place_of(&self, path: &Path) -> PathBuf {
        let parts = path.components().filter(|part| matches!(part, Component::Normal(_)));
        self.root.path().join(PathBuf::from_iter(parts))
    }

    /// Brings a file of the copy to the user's `path`, if a bot has written it. It goes beside a file
    /// that the user or another bot has written there meanwhile.
    fn give_back(&self, file: &Path, path: &Path) -> io::Result<()> {
        let may_replace = match self.layout.items.get(path) {
            Some(Item::Kept(kept)) if kept.code || file_digest(file) == kept.digest => {
                return Ok(());
            }
            Some(Item::Kept(kept)) => file_digest(path) == kept.digest,
            Some(Item::OlderCode | Item::Dropped) => return Ok(()),
            _ => fs::metadata(path).and_then(|it| it.modified()).is_ok_and(|time| time < self.made),
        };
        let mut target = path.to_owned();
        for number in 2.. {
            if may_replace || !target.exists() {
                break;
            }
            target = format!("{}.{number}", path.display()).into();
        }
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::copy(file, target).map(drop)
    }
}

impl Drop for FolderCopy {
    fn drop(&mut self) {
        let top = self.layout.folder.ancestors().last().unwrap_or(Path::new("/"));
        let walk = WalkDir::new(self.root.path()).into_iter();
        let mut has_failed = false;
        for entry in walk.filter_entry(|it| !kind::is_cache(it.path())).flatten() {
            let file = entry.path();
            let is_output =
                entry.metadata().is_ok_and(|it| it.is_file() && !kind::is_code(file, &it));
            let path = top.join(file.strip_prefix(self.root.path()).unwrap_or(file));
            if is_output && let Err(cause) = self.give_back(file, &path) {
                log::warn!(
                    "cannot write {}: {cause}. A bot has left it as {}",
                    shown(&path),
                    shown(file)
                );
                has_failed = true;
            }
        }
        self.root.disable_cleanup(has_failed);
    }
}

fn write_kept(file: &VersionFile, place: &Path) -> io::Result<()> {
    let content = file.content.as_deref().ok_or(io::ErrorKind::NotFound)?;
    fs::write(place, content)?;
    if file.executable {
        #[cfg(unix)]
        fs::set_permissions(place, owner_only())?;
        // A program may be older than its sources, so `make` is to build it anew.
        File::open(place)?.set_modified(SystemTime::UNIX_EPOCH)?;
    }
    Ok(())
}

fn copy_with_time(path: &Path, place: &Path) -> io::Result<()> {
    fs::copy(path, place)?;
    File::open(place)?.set_modified(fs::metadata(path)?.modified()?)
}

fn private_folder(prefix: &str) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(owner_only());
    builder.prefix(prefix).tempdir()
}

#[cfg(unix)]
fn owner_only() -> fs::Permissions {
    std::os::unix::fs::PermissionsExt::from_mode(0o700)
}

#[cfg(unix)]
fn link(target: &Path, place: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, place)
}

#[cfg(windows)]
fn link(target: &Path, place: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if target.is_dir() { symlink_dir(target, place) } else { symlink_file(target, place) }
}

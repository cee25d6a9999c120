//! What a copy of a version is to have in place of each file of the user's folder.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use memchr::memmem;
use walkdir::WalkDir;

use super::{Version, VersionFile, kind};

/// In a working folder with more entries, the later folders without code are linked whole.
const MAX_ENTRIES: usize = 50_000;

/// The paths that are not simply linked.
pub(super) struct Layout {
    pub folder: PathBuf,
    pub items: BTreeMap<PathBuf, Item>,
    /// The files other than code that are no part of the version, and are newer than it.
    newer_data: Vec<PathBuf>,
}

pub(super) enum Item {
    Kept(VersionFile),
    /// A file that is only watched.
    Linked,
    /// A folder of the copy's own, so that nothing is built into the user's.
    Folder,
    /// Code that is not kept and is older than the version. A compiler would write through a link.
    OlderCode,
    /// Code that is not kept and is newer than the version, so that it cannot be part of it.
    NewerCode,
    Cache,
    /// A kept file that the bot has written, in games that were dropped for that.
    Dropped,
}

impl Layout {
    pub fn new(version: &Version, folder: &Path) -> Self {
        let inside = version.files.iter().filter(|file| kind::is_below(&file.path));
        let item =
            |file: &VersionFile| if file.kept { Item::Kept(file.clone()) } else { Item::Linked };
        let mut items =
            BTreeMap::from_iter(inside.map(|file| (folder.join(&file.path), item(file))));
        let taken = version.taken.as_ref().map(|taken| taken.time);
        let (mut room, mut entries, mut newer_data) = (Version::MAX_BYTES, 0, Vec::new());
        let mut walk = WalkDir::new(folder).min_depth(1).into_iter();
        while let Some(entry) = walk.next() {
            let Ok((metadata, entry)) = entry.and_then(|it| Ok((it.metadata()?, it))) else {
                continue;
            };
            let (path, is_newer) = (entry.path(), metadata.modified().ok() > taken);
            entries += 1;
            let item = if metadata.is_dir() {
                let is_shared =
                    kind::is_hidden(entry.file_name().as_ref()) || kind::is_shared(path);
                let is_cache = kind::is_cache(path);
                if is_shared || is_cache {
                    walk.skip_current_dir();
                }
                let own = if is_cache { Item::Cache } else { Item::Folder };
                Some(own).filter(|_| !is_shared && (is_cache || entries <= MAX_ENTRIES))
            } else if !metadata.is_file() || items.contains_key(path) {
                None
            } else if !kind::is_code(path, &metadata) {
                newer_data.extend(is_newer.then(|| path.to_owned()));
                None
            } else if is_newer {
                Some(Item::NewerCode)
            } else {
                room.checked_sub(metadata.len()).map(|left| room = left).map(|()| Item::OlderCode)
            };
            if let Some(item) = item {
                items.entry(path.to_owned()).or_insert(item);
            }
        }
        Self { folder: folder.to_owned(), items, newer_data }
    }

    /// The code in the working folder that a copy lacks.
    pub fn newer_code(&self) -> impl Iterator<Item = &Path> {
        let newer = self.items.iter().filter(|(_, item)| matches!(item, Item::NewerCode));
        newer.filter_map(|(path, _)| path.strip_prefix(&self.folder).ok())
    }

    /// Files that are newer than the version, and that the bot may read, since its code has their names.
    pub fn newer_inputs<'a>(&'a self, version: &'a Version) -> impl Iterator<Item = &'a Path> {
        /// Each name costs a search through all the code.
        const MAX_NAMES: usize = 100;
        let code = version.files.iter().filter(|it| it.code).filter_map(|it| it.content.as_deref());
        let is_named = move |path: &&PathBuf| {
            let name = path.file_name().unwrap_or_default().as_encoded_bytes();
            name.contains(&b'.') && code.clone().any(|it| memmem::find(it, name).is_some())
        };
        let named = self.newer_data.iter().take(MAX_NAMES).filter(is_named);
        named.filter_map(|path| path.strip_prefix(&self.folder).ok())
    }
}

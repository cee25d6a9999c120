//! The folder in which builds are kept from one command to the next.

use std::{
    env,
    fs::{self, File},
    path::{self, Path, PathBuf},
};

use anyhow::Context;

/// The subfolders with the source of the built-in strategies, and with the stand-in for Arduino's core.
pub const SOURCES_FOLDER: &str = "snakelab-sources";
pub const STAND_IN_FOLDER: &str = "snakelab-stand-in";

/// `SNAKELAB_CACHE`, or else `snakelab` in the user's cache folder.
pub fn folder() -> anyhow::Result<PathBuf> {
    let chosen = env::var_os("SNAKELAB_CACHE").filter(|it| !it.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("snakelab")));
    Ok(path::absolute(folder.context("set SNAKELAB_CACHE to a folder for builds")?)?)
}

/// Creates a subfolder, and keeps other commands out of it until the returned file is dropped.
pub fn lock(name: &str) -> anyhow::Result<(PathBuf, File)> {
    let folder = folder()?.join(name);
    let file = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
    let file = file.with_context(|| {
        format!("cannot write in {}; SNAKELAB_CACHE can name another folder", folder.display())
    })?;
    file.lock()?;
    Ok((folder, file))
}

/// Writes a file unless it has this content already, since cargo rebuilds whatever was written.
pub fn update(path: &Path, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
    if fs::read(path).is_ok_and(|old| old == content.as_ref()) {
        return Ok(());
    }
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(path, content))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Writes the files of an embedded folder under `root`.
pub fn unpack(embedded: &include_dir::Dir<'_>, root: &Path) -> anyhow::Result<()> {
    embedded.files().try_for_each(|file| update(&root.join(file.path()), file.contents()))?;
    embedded.dirs().try_for_each(|folder| unpack(folder, root))
}

/// A name for files: the letters and digits of `name`, and a hash that tells `identity` from others.
pub fn file_stem(name: &str, identity: &str) -> String {
    const MAX_CHARACTERS: usize = 40;
    let plain = name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '_' });
    let plain: String = plain.take(MAX_CHARACTERS).collect();
    format!("{plain}_{:08x}", xxhash_rust::xxh3::xxh3_64(identity.as_bytes()) as u32)
}

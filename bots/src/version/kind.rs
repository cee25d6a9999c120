//! What a file or a folder is, by its name and its permissions.

use std::{
    fs::Metadata,
    path::{Component, Path},
};

use snakelab_common::LAB_FILE;

const SOURCES: &str = "bash c cc cjs clj cpp cr cs cxx dart erl ex exs fs go groovy h hh hpp hs hxx java jl js jsx kt \
    kts lua mjs ml nim php pl pm ps1 py pyx r rb rkt rs scala sh swift tcl ts tsx zig";
const BUILT: &str = "a class dll dylib exe jar o pyc pyd so wasm";

/// Whether a file is a script, or other source code.
pub(super) fn is_source(file: &Path) -> bool {
    has_extension(file, SOURCES)
}

pub(super) fn is_code(file: &Path, metadata: &Metadata) -> bool {
    is_source(file) || has_extension(file, BUILT) || is_executable(metadata)
}

#[cfg(unix)]
pub(super) fn is_executable(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o111 != 0
}

#[cfg(not(unix))]
pub(super) fn is_executable(_: &Metadata) -> bool {
    false
}

pub(super) fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
}

/// Whether a path is relative, and has no `..`.
pub(super) fn is_below(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_)))
}

/// Whether all versions of a bot share a folder, as one of installed packages or a lab.
pub(super) fn is_shared(folder: &Path) -> bool {
    folder.ends_with("node_modules")
        || ["pyvenv.cfg", LAB_FILE].iter().any(|it| folder.join(it).exists())
}

/// Whether a folder is a compiler's cache. Two versions that shared one would run each other's code.
pub(super) fn is_cache(folder: &Path) -> bool {
    folder.ends_with("__pycache__") || folder.join("CACHEDIR.TAG").exists()
}

fn has_extension(file: &Path, list: &str) -> bool {
    file.extension().is_some_and(|own| list.split(' ').any(|it| own.eq_ignore_ascii_case(it)))
}

//! The source of the firmware and of the built-in strategies. The program carries it, so that it
//! needs no checkout.

use std::path::PathBuf;

use anyhow::Context;
use include_dir::{Dir, include_dir};

use crate::cache;

pub(super) const CARGO_CONFIG: &str = include_str!("../../../firmware/.cargo/config.toml");
const ROOT_MANIFEST: &str = include_str!("../../../Cargo.toml");

static CRATES: [(&str, &str, Dir<'_>); 3] = [
    (
        "firmware",
        include_str!("../../../firmware/Cargo.toml"),
        include_dir!("$CARGO_MANIFEST_DIR/../firmware/src"),
    ),
    (
        "protocol",
        include_str!("../../../protocol/Cargo.toml"),
        include_dir!("$CARGO_MANIFEST_DIR/../protocol/src"),
    ),
    (
        "strategies",
        include_str!("../../../strategies/Cargo.toml"),
        include_dir!("$CARGO_MANIFEST_DIR/../strategies/src"),
    ),
];

/// Writes the crates into the cache, laid out as in the repository, and returns their folder.
pub(super) fn unpack() -> anyhow::Result<PathBuf> {
    let (root, _lock) = cache::lock(cache::SOURCES_FOLDER)?;
    // The crates inherit from the workspace's tables. The package above those is not here.
    let workspace = ROOT_MANIFEST.find("[workspace]").context("the manifest has no workspace")?;
    cache::update(&root.join("Cargo.toml"), &ROOT_MANIFEST[workspace..])?;
    cache::update(&root.join("firmware/Cargo.lock"), include_str!("../../../firmware/Cargo.lock"))?;
    for (name, manifest, source) in &CRATES {
        cache::update(&root.join(name).join("Cargo.toml"), manifest)?;
        cache::unpack(source, &root.join(name).join("src"))?;
    }
    Ok(root)
}

//! The project's automation, one module for each task.

#![allow(missing_docs, reason = "only its own command and tests use this library")]

pub mod bare;
pub mod bare_chip;
pub mod battlesnake;
pub mod end_to_end;
pub mod lint;
pub mod manual;
pub mod puzzles;
mod python;
pub mod referee;
pub mod reference;
pub mod release;
mod released_example;
pub mod speed;
pub mod uiapduino;
pub mod unicorn;

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use snakelab_chip::firmware::{self, Versions, toolchain};
use xshell::Shell;

/// The commit of the last release. Move it forward after each release.
const RELEASED_COMMIT: &str = "fdb9759";

/// The root folder of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the repository")
}

/// A shell in the repository.
pub fn shell() -> anyhow::Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
}

/// A built-in strategy for the chip and for the host. This installs what its build needs.
pub fn strategy(request: &str) -> anyhow::Result<Versions> {
    toolchain::install_rust_source()?;
    Ok(firmware::enter(&[request], None, None)?.remove(0))
}

/// Creates the folder `target/NAME` for a task's files, and locks it against other tasks until the
/// returned file is dropped.
fn lock_work_dir(name: &str) -> anyhow::Result<(PathBuf, File)> {
    let folder = root().join("target").join(name);
    fs::create_dir_all(&folder)?;
    let lock = File::create(folder.join("xtask.lock"))?;
    lock.lock()?;
    Ok((folder, lock))
}

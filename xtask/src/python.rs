//! A Python environment of the project's own, for the checks that need one.

use std::path::PathBuf;

use anyhow::Context;
use xshell::{Shell, cmd};

use crate::{lock_work_dir, root};

/// The path of a Python interpreter that has `packages`. On first use, pip installs them into a
/// virtual environment under `target`.
pub fn with_packages(shell: &Shell, packages: &[&str]) -> anyhow::Result<PathBuf> {
    let (folder, _lock) = lock_work_dir("python")?;
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if cmd!(shell, "{python} -m pip --version").quiet().output().is_err() {
        cmd!(shell, "python3 -m venv {folder}")
            .run()
            .context("this check needs Python 3 with venv (on Debian: python3-venv)")?;
    }
    cmd!(shell, "{python} -m pip install --quiet {packages...}").run()?;
    Ok(python)
}

/// Runs the tests in a folder of the repository, which need `packages`, and leaves no file there.
pub fn test(shell: &Shell, packages: &[&str], folder: &str) -> anyhow::Result<()> {
    let python = with_packages(shell, &[packages, &["pytest"]].concat())?;
    let tests = root().join(folder);
    Ok(cmd!(shell, "{python} -B -m pytest --quiet -p no:cacheprovider {tests}").run()?)
}

//! End-to-end checks, which use the `snakelab` command from other programs and environments.

pub mod bots;
pub mod browser;
pub mod install;
pub mod optuna;
pub mod platforms;
pub mod python_package;
pub mod readme;
pub mod runners;
pub mod scipy;
pub mod slurm;

use std::{env, path::Path};

use serde_json::Value;
use xshell::{Cmd, Shell, cmd};

use crate::{root, shell};

/// Runs a check in an empty temporary folder, with a release build of `snakelab` on its `PATH`.
pub fn with_snakelab(check: impl FnOnce(&Shell) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let (shell, target) = (shell()?, root().join("target"));
    // With the Python package selected, libraries get the wheel's features, and are built once for both.
    let packages = ["--bins", "--package", "snakelab", "--package", "snakelab-python"];
    cmd!(shell, "cargo build --quiet --release --locked {packages...} --target-dir {target}")
        .run()?;
    in_empty_folder(target.join("release"), check)
}

/// Runs a check in an empty temporary folder. `programs`, which may lie within that, comes first on its `PATH`.
pub fn in_empty_folder(
    programs: impl AsRef<Path>,
    check: impl FnOnce(&Shell) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let shell = shell()?;
    let folder = shell.create_temp_dir()?;
    put_first_on_path(&shell, &folder.path().join(programs))?;
    shell.change_dir(folder.path());
    check(&shell)
}

pub(crate) fn put_first_on_path(shell: &Shell, folder: &Path) -> anyhow::Result<()> {
    let path = shell.var_os("PATH").unwrap_or_default();
    let paths = [folder.to_owned()].into_iter().chain(env::split_paths(&path));
    shell.set_var("PATH", env::join_paths(paths)?);
    Ok(())
}

/// What a command prints as JSON.
pub(crate) fn json(command: Cmd<'_>) -> anyhow::Result<Value> {
    Ok(serde_json::from_str(&command.read()?)?)
}

/// The value on each line.
pub(crate) fn json_lines(text: &str) -> serde_json::Result<Vec<Value>> {
    text.lines().map(serde_json::from_str).collect()
}

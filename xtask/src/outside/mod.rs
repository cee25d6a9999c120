//! Checks that have other people's programs use the `snakelab` command.

pub mod bots;
pub mod browser;
pub mod install;
pub mod optuna;
pub mod platforms;
pub mod readme;
pub mod runners;
pub mod scipy;
pub mod slurm;

use std::{env, path::PathBuf};

use xshell::{Shell, TempDir, cmd};

use crate::{root, shell};

/// A shell in an empty folder, with a release build of `snakelab` on its path.
pub(crate) fn workbench() -> anyhow::Result<(Shell, TempDir)> {
    let (shell, target) = (shell()?, root().join("target"));
    cmd!(shell, "cargo build --quiet --release --locked --target-dir {target}").run()?;
    workbench_with(target.join("release"))
}

/// A shell in an empty folder, with `programs` first on its path.
fn workbench_with(programs: PathBuf) -> anyhow::Result<(Shell, TempDir)> {
    let shell = shell()?;
    let (path, folder) = (env::var_os("PATH").unwrap_or_default(), shell.create_temp_dir()?);
    shell.set_var("PATH", env::join_paths([programs].into_iter().chain(env::split_paths(&path)))?);
    shell.change_dir(folder.path());
    Ok((shell, folder))
}

/// The scores of `--format jsonl`.
fn scores(records: &str) -> anyhow::Result<Vec<serde_json::Value>> {
    records
        .lines()
        .map(|line| Ok(serde_json::from_str::<serde_json::Value>(line)?["score"].take()))
        .collect()
}

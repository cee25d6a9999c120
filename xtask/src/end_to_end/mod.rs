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
pub mod tutorial;

use std::{env, path::PathBuf};

use xshell::{Shell, TempDir, cmd};

use crate::{root, shell};

/// A shell in an empty temporary folder, with a release build of `snakelab` on its `PATH`.
pub(crate) fn temp_shell() -> anyhow::Result<(Shell, TempDir)> {
    let shell = shell()?;
    let target = root().join("target");
    cmd!(shell, "cargo build --quiet --release --locked --target-dir {target}").run()?;
    temp_shell_with_path(target.join("release"))
}

/// A shell in an empty temporary folder, with `programs` first on its `PATH`.
fn temp_shell_with_path(programs: PathBuf) -> anyhow::Result<(Shell, TempDir)> {
    let shell = shell()?;
    let path = env::var_os("PATH").unwrap_or_default();
    let folder = shell.create_temp_dir()?;
    shell.set_var("PATH", env::join_paths([programs].into_iter().chain(env::split_paths(&path)))?);
    shell.change_dir(folder.path());
    Ok((shell, folder))
}

/// The score of each record in the output of `--format jsonl`.
fn scores(records: &str) -> anyhow::Result<Vec<serde_json::Value>> {
    records
        .lines()
        .map(|line| Ok(serde_json::from_str::<serde_json::Value>(line)?["score"].take()))
        .collect()
}

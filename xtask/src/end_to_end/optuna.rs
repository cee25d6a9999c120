//! The example that drives snakelab from Optuna.

use anyhow::ensure;
use xshell::{Shell, cmd};

use super::python_package::with_wheel;
use crate::root;

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    let (python, script) =
        (with_wheel(shell, &["optuna"])?, root().join("examples/optuna_study.py"));
    let output = cmd!(shell, "{python} {script}").read()?;
    println!("{output}");
    ensure!(output.contains("ns a move"), "the study has no best trial");
    Ok(())
}

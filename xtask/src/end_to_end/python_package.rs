//! Builds the Python package, and uses it outside the checkout.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

use super::{in_empty_folder, install::smoke_test};
use crate::{lock_work_dir, python, root};

const WHEEL: &str = "build --release --locked";
const MAIN_JOB: &str = r#"
import gymnasium, snakelab
gymnasium.make_vec("snakelab/Snake-v0", 8).reset(seed=0)
print(snakelab.run(["multi", lambda position: "u"], games=100))
"#;

/// Runs pytest on the wheel, and checks the stub of its native module against that module.
pub fn check(shell: &Shell) -> anyhow::Result<()> {
    let python = with_wheel(shell, &["mypy"])?;
    python::test(shell, &["pandas"], "python/tests")?;
    Ok(cmd!(shell, "{python} -m mypy.stubtest _snakelab").run()?)
}

/// Installs the wheel, the source package and a git URL, each into a new environment. The last
/// has only committed files.
pub fn check_install(shell: &Shell) -> anyhow::Result<()> {
    let (target, _lock) = lock_work_dir("install")?;
    let git = format!("git+file://{}#subdirectory=python", root().display());
    for source in [build(shell, WHEEL)?, build(shell, "sdist")?, git] {
        in_empty_folder("bin", |shell| {
            shell.set_var("CARGO_TARGET_DIR", &target);
            cmd!(shell, "python3 -m venv .").run()?;
            cmd!(shell, "pip install --quiet {source}").run()?;
            let printed = cmd!(shell, "python -c {MAIN_JOB}").read()?;
            ensure!(printed.contains("multi is better"), "no verdict");
            let page = shell.read_file(cmd!(shell, "snakelab report 1").read()?)?;
            ensure!(page.contains("lambda"), "the report lacks the function");
            smoke_test(shell)
        })?;
        println!("{source} installs, runs and reports");
    }
    Ok(())
}

/// Executes the example notebook.
pub fn check_notebook(shell: &Shell) -> anyhow::Result<()> {
    let python = with_wheel(shell, &["nbconvert", "ipykernel", "pandas"])?;
    // A notebook runs in its own folder, and saves its lab there.
    shell.copy_file(root().join("examples/notebook.ipynb"), ".")?;
    let notebook =
        cmd!(shell, "{python} -m nbconvert --execute --to notebook --stdout notebook.ipynb")
            .read()?;
    for output in ["<table>", "data:image/svg+xml", "<iframe"] {
        ensure!(notebook.contains(output), "the notebook shows no {output}");
    }
    Ok(())
}

/// An interpreter that has a new wheel and `packages`.
pub(crate) fn with_wheel(shell: &Shell, packages: &[&str]) -> anyhow::Result<PathBuf> {
    let wheel = build(shell, WHEEL)?;
    python::with_packages(shell, &[packages, &["gymnasium"]].concat())?;
    python::with_packages(shell, &["--force-reinstall", "--no-deps", &wheel])
}

/// Runs a command of maturin, and gives the path of the one package that it makes.
fn build(shell: &Shell, command: &str) -> anyhow::Result<String> {
    let python = python::with_packages(shell, &["maturin"])?;
    let words = Vec::from_iter(command.split(' '));
    let folder = shell.current_dir().join(words[0]);
    let _in_package = shell.push_dir(root().join("python"));
    cmd!(shell, "{python} -m maturin {words...} --out {folder}").run()?;
    Ok(shell.read_dir(folder)?.pop().context("maturin built nothing")?.display().to_string())
}

//! Builds the Python package, and uses it outside the checkout.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::Value;
use xshell::{Shell, TempDir, cmd};

use super::temp_shell_with_path;
use crate::{lock_work_dir, python, root, shell};

const MAIN_JOB: &str = r#"
import gymnasium, snakelab
gymnasium.make_vec("snakelab/Snake-v0", 8).reset(seed=0)
print(snakelab.run(["multi", lambda position: "u"], games=100))
"#;
/// The least mean that the example's agent must reach. `docs/python.md` has what it does reach.
const LEAST_FOODS: f64 = 20.0;

/// Runs pytest on the wheel, and checks the stub of its native module against that module.
pub fn check() -> anyhow::Result<()> {
    let (shell, _folder, python) = with_wheel(&["pytest", "pandas", "mypy"])?;
    let tests = root().join("python/tests");
    cmd!(shell, "{python} -B -m pytest --quiet -p no:cacheprovider {tests}").run()?;
    Ok(cmd!(shell, "{python} -m mypy.stubtest _snakelab").run()?)
}

/// Installs the wheel, the source package and a git URL, each into a new environment. The last
/// has only committed files.
pub fn check_install() -> anyhow::Result<()> {
    let (target, _lock) = lock_work_dir("install")?;
    let packages = shell()?.create_temp_dir()?;
    let sources = [
        build("build", &["--release", "--locked"], &packages.path().join("wheel"))?
            .display()
            .to_string(),
        build("sdist", &[], &packages.path().join("source"))?.display().to_string(),
        format!("git+file://{}#subdirectory=python", root().display()),
    ];
    for source in sources {
        let environment = shell()?.create_temp_dir()?;
        let environment = environment.path();
        let (shell, _folder) = temp_shell_with_path(environment.join("bin"))?;
        shell.set_var("CARGO_TARGET_DIR", &target);
        cmd!(shell, "python3 -m venv {environment}").run()?;
        cmd!(shell, "pip install --quiet {source}").run()?;
        ensure!(
            cmd!(shell, "python -c {MAIN_JOB}").read()?.contains("multi is better"),
            "no verdict"
        );
        ensure!(cmd!(shell, "snakelab run").read()?.contains("prison"), "no ranking");
        let page = shell.read_file(cmd!(shell, "snakelab report 1").read()?)?;
        ensure!(page.contains("lambda"), "the report lacks the function");
        println!("{source} installs, runs and reports");
    }
    Ok(())
}

/// Executes the example notebook, and trains the example's agent.
pub fn check_examples() -> anyhow::Result<()> {
    let (shell, _folder, python) =
        with_wheel(&["nbconvert", "ipykernel", "pandas", "sb3-contrib"])?;
    let examples = root().join("examples");
    // A notebook runs in its own folder, and saves its lab there.
    shell.copy_file(examples.join("notebook.ipynb"), ".")?;
    let notebook =
        cmd!(shell, "{python} -m nbconvert --execute --to notebook --stdout notebook.ipynb")
            .read()?;
    for output in ["<table>", "data:image/svg+xml", "<iframe"] {
        ensure!(notebook.contains(output), "the notebook shows no {output}");
    }

    cmd!(shell, "{python} {examples}/train.py").run()?;
    let summary = cmd!(shell, "{python} -m snakelab export --format json").read()?;
    let agent = &serde_json::from_str::<Value>(&summary)?["strategies"][0];
    let has_learnt = agent["name"] == "agent" && agent["mean"].as_f64() >= Some(LEAST_FOODS);
    ensure!(has_learnt, "the agent has learnt too little: {agent}");
    Ok(())
}

/// A shell in an empty folder, and an interpreter that has a new wheel and `packages`.
fn with_wheel(packages: &[&str]) -> anyhow::Result<(Shell, TempDir, PathBuf)> {
    let shell = shell()?;
    let folder = shell.create_temp_dir()?;
    shell.change_dir(folder.path());
    let wheel = build("build", &["--release", "--locked"], &folder.path().join("wheel"))?;
    let python = python::with_packages(&shell, &[packages, &["gymnasium"]].concat())?;
    cmd!(shell, "{python} -m pip install --quiet --force-reinstall --no-deps {wheel}").run()?;
    Ok((shell, folder, python))
}

/// Runs a command of maturin, and gives the one package that it leaves in a new `folder`.
fn build(command: &str, flags: &[&str], folder: &Path) -> anyhow::Result<PathBuf> {
    let shell = shell()?;
    shell.change_dir("python");
    let python = python::with_packages(&shell, &["maturin"])?;
    cmd!(shell, "{python} -m maturin {command} {flags...} --out {folder}").run()?;
    shell.read_dir(folder)?.pop().context("maturin built nothing")
}

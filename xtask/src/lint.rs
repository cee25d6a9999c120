//! Formatters and linters, with warnings denied.

use snakelab_chip::firmware::toolchain;
use xshell::{Shell, cmd};

use crate::{python, root, unicorn};

/// mypy also needs the libraries that the scripts import.
const PYTHON_PACKAGES: [&str; 7] =
    ["ruff", "mypy", "gymnasium", "optuna", "pandas-stubs", "scipy-stubs", unicorn::PACKAGE];

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    cmd!(shell, "cargo doc --workspace --no-deps --locked")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;

    toolchain::install_rust_source()?;
    let firmware = toolchain::firmware_shell()?;
    firmware.change_dir(root().join("firmware"));
    cmd!(firmware, "cargo fmt --check").run()?;
    cmd!(firmware, "cargo clippy --release --locked -- -D warnings").run()?;

    let python = python::with_packages(shell, &PYTHON_PACKAGES)?;
    let scripts =
        cmd!(shell, "git ls-files --cached --others --exclude-standard *.py *.pyi *.ipynb")
            .read()?;
    let scripts: &Vec<&str> = &scripts.lines().collect();
    cmd!(shell, "{python} -m ruff check --no-cache {scripts...}").run()?;
    cmd!(shell, "{python} -m ruff format --no-cache --check {scripts...}").run()?;
    let is_typed = |script: &&&str| !script.contains("/test") && !script.ends_with(".ipynb");
    let typed = scripts.iter().filter(is_typed);
    Ok(cmd!(shell, "{python} -m mypy {typed...}").run()?)
}

//! Installs `snakelab` and `snakelab-chip` as a new user would, and runs them outside the checkout.
//! Only committed files are installed.

use std::{collections::BTreeSet, path::Path};

use anyhow::ensure;
use snakelab_chip::firmware::toolchain;
use xshell::{Shell, cmd};

use super::{in_empty_folder, json};
use crate::{lock_work_dir, root};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    let (target, _lock) = lock_work_dir("install")?;
    let repository = root();
    shell.set_var("CARGO_TARGET_DIR", &target);
    cmd!(shell, "cargo install --quiet --locked --git file://{repository} snakelab --root git")
        .run()?;
    cmd!(shell, "git clone --quiet {repository} clone").run()?;
    install_from_packages(shell, &target)?;
    for source in ["git", "packages"] {
        in_empty_folder(shell.current_dir().join(source).join("bin"), smoke_test)?;
        println!("From {source}, snakelab runs, reports and plays a bot");
    }
    Ok(())
}

/// Installs `snakelab-chip`, and profiles a built-in strategy, a sketch and a crate with it.
pub fn check_chip(shell: &Shell) -> anyhow::Result<()> {
    toolchain::install_rust_source()?;
    let (target, _lock) = lock_work_dir("install")?;
    let repository = root();
    let url = format!("file://{}", repository.display());
    cmd!(
        shell,
        "cargo install --quiet --locked --git {url} snakelab-chip --root . --target-dir {target}"
    )
    .run()?;

    // The program uses its default cache. Where rust-src is conda-forge's, that must have it too.
    shell.set_var("SNAKELAB_CACHE", "");
    shell.set_var("XDG_CACHE_HOME", shell.current_dir());
    shell.create_dir("snakelab")?;
    cmd!(shell, "cp -r {repository}/target/chip/rust-src snakelab").run()?;
    cmd!(shell, "cp -r {repository}/examples/sketch {repository}/examples/own-strategy .").run()?;
    let manifest = shell.read_file("own-strategy/Cargo.toml")?;
    let commit = cmd!(shell, "git -C {repository} rev-parse HEAD").read()?;
    let by_git = format!("git = {url:?}, rev = {commit:?}");
    let paths = [r#"path = "../../strategies""#, r#"path = "../..""#];
    let manifest = paths.into_iter().fold(manifest, |text, path| text.replace(path, &by_git));
    shell.write_file("own-strategy/Cargo.toml", manifest)?;
    let sketch = &shell.read_dir("sketch")?[0];

    let players = [
        cmd!(shell, "snakelab-chip profile prison"),
        cmd!(shell, "snakelab-chip profile --sketch {sketch}"),
        cmd!(shell, "snakelab-chip profile --crate own-strategy hugger:pull=3"),
    ];
    for command in players {
        let flags = ["--emulator", "--games=3", "--format=json", "--flamegraph=flame.svg"];
        let profile = json(command.args(flags))?;
        let hottest = &profile["lines"][0];
        ensure!(profile["moves"].as_u64() > Some(100), "too few moves: {profile}");
        ensure!(profile["stack_bound_bytes"].is_u64(), "no bound on the stack: {profile}");
        ensure!(hottest["source"].as_str() > Some(""), "no source line: {profile}");
        ensure!(shell.read_file("flame.svg")?.contains("cycles"), "no flame graph");
        shell.remove_path("flame.svg")?;
        println!("{} plays; its hottest line is {}", profile["strategy"], hottest["source"]);
    }
    Ok(())
}

/// Packages `snakelab` with each crate of the workspace that it needs, and installs it from those.
fn install_from_packages(shell: &Shell, target: &Path) -> anyhow::Result<()> {
    let manifest = "--manifest-path=clone/Cargo.toml";
    let tree = cmd!(shell, "cargo tree {manifest} --edges normal --prefix none").read()?;
    let names = tree.lines().filter_map(|line| line.split(' ').next());
    let packages = BTreeSet::from_iter(names.filter(|name| name.starts_with("snakelab")));
    let flags = packages.iter().flat_map(|name| ["--package", name]);
    cmd!(shell, "cargo package --quiet --no-verify {manifest} {flags...}").run()?;
    for name in &packages {
        cmd!(shell, "tar xzf {target}/package/{name}-{VERSION}.crate").run()?;
    }
    shell.remove_path("clone")?;
    // The libraries are not on crates.io, so the unpacked packages are patched in.
    let libraries = packages.iter().filter(|&&name| name != "snakelab");
    let patches =
        libraries.map(|it| format!("--config=patch.crates-io.{it}.path='{it}-{VERSION}'"));
    let install = cmd!(shell, "cargo install --quiet --path snakelab-{VERSION} --root packages");
    Ok(install.args(patches).run()?)
}

/// Checks the `snakelab` that is on the shell's `PATH`.
pub(super) fn smoke_test(shell: &Shell) -> anyhow::Result<()> {
    shell.set_var("HOME", shell.current_dir());
    let ranking = cmd!(shell, "snakelab run").read()?;
    ensure!(ranking.contains("prison"), "the run printed no ranking");
    let page = shell.read_file(cmd!(shell, "snakelab report").read()?)?;
    ensure!(page.contains("<svg"), "the report has no chart");
    shell.copy_file(root().join("examples/bots/bot.py"), ".")?;
    let verdict =
        cmd!(shell, "snakelab compare --bot 'python3 bot.py' random --format json").read()?;
    ensure!(verdict.contains(r#""verdict":"a""#), "the bot did not beat random: {verdict}");
    Ok(())
}

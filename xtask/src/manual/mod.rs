//! Keeps the manual true.

mod commands;
mod guides;
mod links;
mod pictures;

use anyhow::ensure;
use snakelab_chip::firmware::toolchain;
use xshell::{Shell, cmd};

use crate::{
    end_to_end::{json, put_first_on_path, python_package::with_wheel, slurm},
    root,
};
use guides::Steps;
pub(crate) use guides::code_blocks;

/// The least mean that the agent of `examples/train.py` must reach. Its guide has what it does reach.
const LEAST_FOODS: f64 = 20.0;

/// Follows the guides whose names have one of the words of `only`, or all if there is none.
pub fn check(shell: &Shell, only: &[String]) -> anyhow::Result<()> {
    links::check(shell)?;
    add_python(shell, &[])?;
    add_programs(shell)?;
    commands::check(shell)?;
    guides::follow_each(shell, only, Steps::Quick)
}

/// Follows the guides with their slow steps, which need PyTorch and a Slurm cluster.
pub fn check_whole_guides(shell: &Shell) -> anyhow::Result<()> {
    add_python(shell, &["sb3-contrib"])?;
    add_programs(shell)?;
    let _daemons = slurm::start_cluster(shell)?;
    guides::follow_each(shell, &[], Steps::All)?;

    // That agent plays the second run of its guide.
    let summary =
        json(cmd!(shell, "snakelab export 2 --lab agent/snakelab-results --format json"))?;
    let agent = &summary["strategies"][0];
    let has_learnt = agent["name"] == "agent" && agent["mean"].as_f64() >= Some(LEAST_FOODS);
    ensure!(has_learnt, "the agent has learnt too little: {agent}");
    Ok(())
}

/// Makes the parts of the manual that nobody writes.
pub fn generate(shell: &Shell) -> anyhow::Result<()> {
    add_programs(shell)?;
    commands::write(shell)?;
    pictures::draw(shell)
}

/// Puts today's `snakelab` and `snakelab-chip` first on the shell's `PATH`. They get a folder of
/// their own, since the folders of their builds may hold older builds of each other.
fn add_programs(shell: &Shell) -> anyhow::Result<()> {
    toolchain::install_rust_source()?;
    let folder = shell.create_dir("bin")?;
    let _in_root = shell.push_dir(root());
    // These are the targets of `cargo test`, so its build serves.
    cmd!(shell, "cargo build --quiet --workspace --locked --bins --tests").run()?;
    let programs =
        ["target/release/snakelab", "target/debug/snakelab-chip"].map(|it| root().join(it));
    cmd!(shell, "ln -s {programs...} {folder}").run()?;
    put_first_on_path(shell, &folder)
}

/// Gives the shell a `python3` that has snakelab's package and these others.
fn add_python(shell: &Shell, packages: &[&str]) -> anyhow::Result<()> {
    put_first_on_path(shell, &with_wheel(shell, packages)?.with_file_name(""))
}

//! Keeps the manual true.

mod commands;
mod guides;
mod links;
mod pictures;

use std::{env, path::Path};

use snakelab_chip::firmware::toolchain;
use xshell::{Shell, cmd};

use crate::{
    end_to_end::{python_package::with_wheel, slurm},
    root,
};
use guides::Steps;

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
    guides::follow_each(shell, &[], Steps::All)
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

fn put_first_on_path(shell: &Shell, folder: &Path) -> anyhow::Result<()> {
    let path = shell.var_os("PATH").unwrap_or_default();
    let paths = [folder.to_owned()].into_iter().chain(env::split_paths(&path));
    shell.set_var("PATH", env::join_paths(paths)?);
    Ok(())
}

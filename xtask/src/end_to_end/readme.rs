//! The README's commands, word for word, in a fresh clone and an empty home folder.

use std::env;

use anyhow::ensure;
use xshell::{Shell, cmd};

use crate::{manual::code_blocks, root};

/// The shell's `PATH` must begin with `.cargo/bin` in its folder.
pub fn check(shell: &Shell) -> anyhow::Result<()> {
    let (home, repository) = (shell.current_dir(), root());
    // A new user is assumed to have the Rust toolchain and nothing else.
    let toolchains = env::home_dir().unwrap_or_default().join(".rustup");
    shell.set_var("RUSTUP_HOME", env::var_os("RUSTUP_HOME").unwrap_or(toolchains.into()));
    shell.set_var("CARGO_HOME", home.join(".cargo"));
    shell.set_var("HOME", home);
    cmd!(shell, "git clone --quiet {repository} clone").run()?;
    shell.change_dir("clone");

    let blocks = code_blocks(&shell.read_file("README.md")?);
    let commands =
        Vec::from_iter(blocks.iter().filter(|it| it.0 == "sh").flat_map(|it| it.1.lines()));
    ensure!(!commands.is_empty(), "the README has no command");
    commands.into_iter().try_for_each(|command| Ok(cmd!(shell, "sh -c {command}").run()?))
}

//! Checks other processors and operating systems, as far as one x86-64 Linux machine can.

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

use super::with_snakelab;

const TARGETS: [&str; 3] =
    ["aarch64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-gnu"];

/// One run for each board capacity.
const RUNS: [&str; 3] =
    ["--games 20 --width 8-16 --height 8-16", "--games 5", "--games 1 --width 70 --height 10"];

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    with_snakelab(without_avx2)?;
    let shell = shell.clone();
    // Nothing is linked, so `true` can stand in for each target's C compiler and archiver.
    shell.set_var("TARGET_CC", "true");
    shell.set_var("TARGET_AR", "true");
    for target in TARGETS {
        cmd!(shell, "rustup target add {target}").run()?;
        cmd!(shell, "cargo clippy --quiet --workspace --locked --target {target} -- -D warnings")
            .run()?;
    }
    Ok(())
}

/// Checks that on a processor without AVX2 the same binary chooses the portable kernels, and plays
/// the same games.
fn without_avx2(shell: &Shell) -> anyhow::Result<()> {
    let program = &cmd!(shell, "which snakelab").read()?;
    let emulated = || cmd!(shell, "qemu-x86_64 -cpu Nehalem {program}");
    let version = emulated().arg("--version").read().context("this needs Debian's qemu-user")?;
    ensure!(version.ends_with("kernels: portable"), "without AVX2 it says: {version}");
    for run in RUNS {
        let arguments = format!("run --no-save --format jsonl --replays {run}");
        let native = cmd!(shell, "{program}").args(arguments.split(' ')).read()?;
        ensure!(emulated().args(arguments.split(' ')).read()? == native, "{run}: games differ");
    }
    println!("Without AVX2 the portable kernels play the same games");
    Ok(())
}

//! Checks that the manual's Rust program, as the last release had it, still compiles.

use std::fs;

use xshell::{Shell, cmd};

use crate::{RELEASED_COMMIT, lock_work_dir, root};

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    // This folder is as deep as the example's own, so its paths lead to today's crates.
    let (folder, _lock) = lock_work_dir("released-example")?;
    let files = cmd!(shell, "git archive {RELEASED_COMMIT}:examples/own-strategy").output()?.stdout;
    cmd!(shell, "tar -xm -C {folder}").stdin(files).run()?;
    // One of its tests includes the guide, which is no part of the interface and has moved.
    let main = folder.join("src/main.rs");
    fs::write(&main, fs::read_to_string(&main)?.replace("writing-a-strategy", "guides/strategy"))?;
    let manifest = folder.join("Cargo.toml");
    fs::write(&manifest, fs::read_to_string(&manifest)? + "\n[workspace]\n")?;
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    Ok(cmd!(shell, "cargo check --quiet --all-targets --manifest-path {manifest}").run()?)
}

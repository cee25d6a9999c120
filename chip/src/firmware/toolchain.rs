//! Running cargo. Stable Rust has no prebuilt `core` for this chip, so cargo builds it from the
//! `rust-src` component.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use snakelab_cli::exit::note;
use xshell::{Cmd, Shell, cmd};

use crate::cache;

/// The path of the standard library's source, both in a toolchain and in conda-forge's package.
const LIBRARY: &str = "lib/rustlib/src/rust/library";
/// The firmware's `rust-version`, as in `firmware/Cargo.toml`.
const MIN_RUST_VERSION: [u32; 2] = [1, 92];
const NO_RUST: &str =
    "a strategy is built with Rust, which is missing; get it at https://rustup.rs";

/// A shell in the cache, so that the settings of the current folder choose no other toolchain.
pub(super) fn shell() -> anyhow::Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(cache::lock("")?.0);
    Ok(shell)
}

/// A shell in which `cargo` builds for the chip.
pub fn firmware_shell() -> anyhow::Result<Shell> {
    rust_version()?;
    let shell = shell()?;
    let source = rust_source()?;
    if source.starts_with(conda_prefix()?) {
        // This variable is the only way to point cargo at a library source outside the toolchain.
        shell.set_var("__CARGO_TESTS_ONLY_SRC_ROOT", source);
    }
    shell.set_var("RUSTC_BOOTSTRAP", "1");
    shell.set_var("CARGO_TARGET_DIR", cache::folder()?.join("firmware/target"));
    Ok(shell)
}

/// Runs cargo or rustc, and returns its output, or its diagnostics if it has failed.
pub(super) fn output(command: Cmd<'_>) -> anyhow::Result<Result<String, String>> {
    // Flags that were meant for the host would replace those of `firmware/.cargo/config.toml`.
    let command = ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "CARGO_BUILD_TARGET"]
        .into_iter()
        .fold(command, Cmd::env_remove);
    let command = command.env("CARGO_TERM_COLOR", "never").ignore_status();
    let output = command.output().context(NO_RUST)?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim_end().to_owned();
    Ok(if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) })
}

fn rustc(argument: &str) -> anyhow::Result<String> {
    let shell = shell()?;
    output(cmd!(shell, "rustc {argument}"))?.map_err(anyhow::Error::msg)
}

/// The compiler's version, such as `1.95.0`. One that is too old is an error.
pub fn rust_version() -> anyhow::Result<String> {
    let line = rustc("--version")?;
    let version = line.split_whitespace().nth(1).context("rustc gave no version")?;
    let numbers: Vec<u32> = version.split('.').filter_map(|part| part.parse().ok()).collect();
    let [major, minor] = MIN_RUST_VERSION;
    ensure!(
        numbers[..] >= MIN_RUST_VERSION[..],
        "Rust {version} is too old: the firmware needs {major}.{minor}; run `rustup update`"
    );
    Ok(version.to_owned())
}

/// Finds the standard library's source for the current compiler, or says how to get it.
pub fn rust_source() -> anyhow::Result<PathBuf> {
    let find = |base: PathBuf| Some(base.join(LIBRARY)).filter(|it| it.join("Cargo.lock").exists());
    if let Some(source) = find(rustc("--print=sysroot")?.into()).or(find(conda_prefix()?)) {
        return Ok(source);
    }
    let shell = shell()?;
    let [rustup, conda, ..] = installers(&shell)?;
    bail!(
        "the firmware needs Rust's rust-src component, which is missing. Get it with one of these, \
         or as your distribution's package rust-src:\n  {rustup}\n  {conda}"
    )
}

/// Installs the standard library's source if it is missing. Only the repository's own tasks and
/// tests do so; the program installs nothing.
pub fn install_rust_source() -> anyhow::Result<()> {
    let _lock = cache::lock("rust-src")?;
    let shell = shell()?;
    for installer in installers(&shell)? {
        if rust_source().is_ok() {
            return Ok(());
        }
        note(format_args!("Installing rust-src: {installer}"));
        if let Err(error) = installer.output() {
            note(error);
        }
    }
    rust_source().map(drop)
}

fn conda_prefix() -> anyhow::Result<PathBuf> {
    Ok(cache::folder()?.join("rust-src").join(rust_version()?))
}

fn installers(shell: &Shell) -> anyhow::Result<[Cmd<'_>; 4]> {
    let version = &rust_version()?;
    let prefix = &conda_prefix()?;
    let conda = |conda| {
        let channel = ["--override-channels", "-c", "conda-forge"];
        cmd!(shell, "{conda} create -y -p {prefix} {channel...} --no-deps rust-src={version}")
    };
    let rustup = cmd!(shell, "rustup component add rust-src");
    Ok([rustup, conda("micromamba"), conda("mamba"), conda("conda")])
}

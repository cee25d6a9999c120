//! The `snakelab` command: it parses, calls the crates and prints.

#[doc(hidden)]
pub mod commands;
#[doc(hidden)]
pub mod exit;
#[doc(hidden)]
pub mod options;
mod os;
mod output;
#[doc(hidden)]
pub mod players;
#[doc(hidden)]
pub mod progress;
#[doc(hidden)]
pub mod saved;
mod selection;
mod terminal;
#[doc(hidden)]
pub mod typos;
mod versus;

use std::{env, ffi::OsString, process::ExitCode, sync::OnceLock};

pub use snakelab_simulator::{Catalog, check_strategy, strategies};

static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

/// Runs the command that the process was started with, over the strategies of `catalog`.
pub fn main(catalog: &Catalog) -> ExitCode {
    main_with(catalog, env::args_os().collect()).into()
}

/// Like [`main`] for an interpreter, whose own arguments come before the command's. Call it once.
#[doc(hidden)]
pub fn main_with(catalog: &Catalog, arguments: Vec<OsString>) -> u8 {
    ARGUMENTS.get_or_init(|| arguments);
    os::limit_allocator_arenas();
    let cli = typos::parse::<commands::Cli>();
    exit::on_interrupt();
    exit::code(cli.execute(catalog))
}

/// The command line, beginning with the program.
fn arguments() -> &'static [OsString] {
    ARGUMENTS.get_or_init(|| env::args_os().collect())
}

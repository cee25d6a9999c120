//! The `snakelab` command: it parses, calls the crates and prints.

mod commands;
mod game;
mod output;
mod players;
mod terminal;
mod view;

use std::{env, ffi::OsString, process::ExitCode};

use snakelab_cli::exit;
pub use snakelab_simulator::{Catalog, check_strategy, strategies};

/// Runs the command that the process was started with, over the strategies of `catalog`.
pub fn main(catalog: &Catalog) -> ExitCode {
    main_with(catalog, env::args_os().collect()).into()
}

/// Like [`main`] for an interpreter, whose own arguments come before the command's. Call it once.
pub fn main_with(catalog: &Catalog, arguments: Vec<OsString>) -> u8 {
    let cli: commands::Cli = snakelab_cli::parse_from(arguments);
    exit::on_interrupt();
    exit::code(cli.execute(catalog))
}

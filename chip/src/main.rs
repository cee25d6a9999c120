//! The `snakelab-chip` program.

use std::process::ExitCode;

use clap::Parser;
use snakelab_cli::exit;

/// Snake strategies and Arduino sketches on the CH32V003
#[derive(Parser)]
#[command(name = "snakelab-chip", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: snakelab_chip::Command,
}

fn main() -> ExitCode {
    exit::status(snakelab_cli::parse::<Cli>().command.execute())
}

#[test]
fn each_command_has_examples_that_parse() {
    snakelab_cli::help::check_examples(&<Cli as clap::CommandFactory>::command()).unwrap();
}

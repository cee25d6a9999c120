//! The `snakelab` command: it parses, calls the crates and prints.

mod compare;
#[doc(hidden)]
pub mod exit;
mod judge;
mod lists;
mod merge;
#[doc(hidden)]
pub mod options;
mod output;
mod play;
mod players;
mod puzzle;
mod report;
mod run;
mod saved;
mod screen;
#[doc(hidden)]
pub mod typos;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};
pub use snakelab_simulator::{Catalog, strategies};

/// A simulation and benchmarking lab for snake strategies
#[derive(Parser)]
#[command(version, long_version = long_version(), max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play every chosen strategy on every seed (1,000 by default), print the ranking and save the run
    #[command(after_help = "Without -s or --bot, bfs, pfs, multi, prison and area play.")]
    Run(run::Options),
    /// Play pairs of games until it is clear which of two players is better (10,000 at most by default)
    Compare(compare::Options),
    /// Show one game (of multi by default)
    Play(play::Options),
    /// List the saved runs
    History(lists::History),
    /// Write the report of saved runs again
    Report(report::Options),
    /// Print the records or the summary of a saved run
    Export(saved::Export),
    /// Play the games that a saved run lacks
    Resume(saved::Resume),
    /// Join the shards of a run
    Merge(merge::Options),
    /// Referee one game of one player for another test runner
    Judge(judge::Options),
    /// List the strategies, their parameters, the rules they suit and which fit the chip
    Strategies(lists::Strategies),
    /// Solve a search puzzle: Abbott's Revenge, diagonal moves, or a Sokoban level from its solution
    #[command(subcommand)]
    Puzzle(puzzle::Tool),
    /// Print a script with which a shell completes commands and flags
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process was started with, over the strategies of `catalog`.
pub fn main(catalog: &Catalog) -> ExitCode {
    let command = typos::parse::<Cli>().command;
    exit::on_interrupt();
    exit::status(match command {
        Command::Run(options) => run::execute(&options, catalog),
        Command::Compare(options) => compare::execute(&options, catalog),
        Command::History(options) => options.execute(),
        Command::Report(options) => report::execute(&options),
        Command::Export(options) => options.execute(),
        Command::Resume(options) => options.execute(catalog),
        Command::Merge(options) => merge::execute(&options),
        Command::Judge(options) => judge::execute(&options, catalog),
        Command::Play(options) => play::execute(&options, catalog),
        Command::Strategies(options) => options.execute(catalog),
        Command::Puzzle(tool) => puzzle::execute(&tool),
        Command::Completions { shell } => completions(shell),
    })
}

fn long_version() -> &'static str {
    format!("{}\nkernels: {}", env!("CARGO_PKG_VERSION"), strategies::kernel_name()).leak()
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "snakelab", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

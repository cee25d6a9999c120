//! One file for each command. Each parses its flags, calls the crates and prints.

mod check;
mod complete;
mod completions;
mod explain;
mod export;
mod history;
mod judge;
mod merge;
mod play;
mod plot;
mod puzzle;
mod regret;
mod remove;
mod replay;
mod report;
mod resume;
mod run;
mod serve;
mod single;
mod strategies;
mod tune;
mod view;

use clap::{Parser, Subcommand};
use run::Flavour;
use snakelab_simulator::{Catalog, strategies::kernel_name};

/// A simulation and benchmarking lab for snake strategies
#[derive(Parser)]
#[command(version, long_version = long_version(), max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play every chosen strategy on every seed (1,000 by default), print the ranking and save the run
    #[command(after_help = "Where no player is named, bfs, pfs, multi, prison and area play.")]
    Run(run::Options),
    /// Play pairs of games until it is clear which of two players is better (10,000 at most by default)
    #[command(mut_args(run::help_for_compare))]
    Compare(run::Options),
    /// Play Battlesnakes against each other, in every rotation of the seats on each seed (100 by default)
    #[command(
        after_help = "Where no player is named, random, flood and minimax play.",
        mut_args(run::help_for_versus)
    )]
    Versus(run::Options),
    /// Search for a player's best parameters, and compare them with the start on fresh seeds
    #[command(after_help = tune::EXAMPLES, mut_args(tune::help))]
    Tune(tune::Options),
    /// Offer a built-in Battlesnake over its HTTP API
    Serve(serve::Options),
    /// Print a match as the official log, or one of its turns as the API's request
    Replay(replay::Options),
    /// Show one game (of multi by default), or one match
    Play(play::Options),
    /// Say why games were lost: the losing move and a way out, and where a slow snake's moves went
    Explain(explain::Options),
    /// Ask players for one move in each of some positions, and fail with status 3 unless all are right
    #[command(mut_args(check::help))]
    Check(check::Options),
    /// List the saved runs
    History(history::Options),
    /// Show a saved player against the best of any run on each seed, its worst seeds and its times
    Regret(regret::Options),
    /// Write the report of saved runs again
    Report(report::Options),
    /// Open the runs of a lab and every one of their games in the browser
    View(view::Options),
    /// Draw one chart of saved runs for a paper, a slide or a post, or give its numbers
    Plot(plot::Options),
    /// Print the records or the summary of a saved run
    Export(export::Options),
    /// Play the games that a saved run or search lacks
    Resume(resume::Options),
    /// Join the shards of a run
    Merge(merge::Options),
    /// Delete runs with their reports, and the versions of bots that no other run needs
    Remove(remove::Options),
    /// Referee one game of one player for another test runner
    Judge(single::SingleOptions),
    /// List the strategies, their parameters, the rules they suit and which fit the chip, and the built-in Battlesnakes
    Strategies(strategies::Options),
    /// Solve a search puzzle: Abbott's Revenge, diagonal moves, or a Sokoban level from its solution
    #[command(subcommand)]
    Puzzle(puzzle::Tool),
    /// Print a script with which a shell completes commands and flags
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

impl Cli {
    pub fn execute(&self, catalog: &Catalog) -> anyhow::Result<()> {
        match &self.command {
            Command::Run(options) => run::execute(options, Flavour::Run, catalog),
            Command::Compare(options) => run::execute(options, Flavour::Compare, catalog),
            Command::Versus(options) => run::execute(options, Flavour::Versus, catalog),
            Command::Tune(options) => tune::execute(options, catalog),
            Command::Serve(options) => serve::execute(options),
            Command::Replay(options) => replay::execute(options),
            Command::Play(options) => play::execute(options, catalog),
            Command::Explain(options) => explain::execute(options),
            Command::Check(options) => check::execute(options, catalog),
            Command::History(options) => history::execute(options),
            Command::Regret(options) => regret::execute(options),
            Command::Report(options) => report::execute(options, catalog),
            Command::View(options) => view::execute(options, catalog),
            Command::Plot(options) => plot::execute(options, catalog),
            Command::Export(options) => export::execute(options, catalog),
            Command::Resume(options) => resume::execute(options, catalog),
            Command::Merge(options) => merge::execute(options, catalog),
            Command::Remove(options) => remove::execute(options),
            Command::Judge(options) => judge::execute(options, catalog),
            Command::Strategies(options) => strategies::execute(options, catalog),
            Command::Puzzle(tool) => puzzle::execute(tool),
            Command::Completions { shell } => completions::execute::<Self>(*shell),
        }
    }
}

fn long_version() -> &'static str {
    format!("{}\nkernels: {}", env!("CARGO_PKG_VERSION"), kernel_name()).leak()
}

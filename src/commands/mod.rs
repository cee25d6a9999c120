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
use snakelab_cli::help::{Help, Job};
use snakelab_simulator::{Catalog, strategies::kernel_name};

const JOBS: &[Job] = &[
    ("Find out who is better", &["run", "compare", "versus", "tune", "strategies"]),
    ("Find the mistake", &["explain", "regret", "play", "check", "replay"]),
    ("Show the results", &["view", "report", "plot", "export"]),
    ("Look after saved runs", &["history", "resume", "merge", "remove"]),
    ("Work with other programs", &["serve", "judge", "completions"]),
    ("Solve puzzles", &["puzzle"]),
];

/// A simulation and benchmarking lab for snake strategies
#[derive(Parser)]
#[command(version, long_version = long_version(), max_term_width = 100, jobs = JOBS)]
#[command(after_help = "`snakelab COMMAND --help` starts with examples.")]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Rank players on the same seeded boards, and save the run
    #[command(examples = [
        "snakelab run -s multi:depth=1,2,4 --open",
        "snakelab run --bot 'mine=python3 bot.py' -s prison --games 200 --label v1",
        "snakelab run --rules classic -s cycle --games 20 --format csv",
    ])]
    #[command(after_help = "By default bfs, pfs, multi, prison and area play 1,000 seeds.")]
    Run(run::Options),
    /// Play until it is clear which of two players is better
    #[command(examples = [
        "snakelab compare multi:depth=2 multi",
        "snakelab compare --bot 'mine=./bot' v1/mine --require not-worse",
    ])]
    #[command(after_help = "By default it stops after 10,000 seeds.")]
    #[command(mut_args(run::help_for_compare))]
    Compare(run::Options),
    /// Rank Battlesnakes by their matches, from every seat
    #[command(examples = [
        "snakelab versus --bot 'mine=python3 main.py' -s flood --label v1",
        "snakelab versus --url mine=http://localhost:8000 --against minimax --snakes 4",
    ])]
    #[command(after_help = "By default random, flood and minimax play 100 seeds.")]
    #[command(mut_args(run::help_for_versus))]
    Versus(run::Options),
    /// Search for a player's best parameters, and confirm them on fresh seeds
    #[command(examples = [
        "snakelab tune beam --param shape=0..200 --param route=0..100 --budget 5000",
        "snakelab tune --bot 'mine=./bot {depth} {room}' --param depth=1..6 --param room=0.5..3.0",
        "snakelab tune --game standard minimax:nodes=200 --against flood",
    ])]
    #[command(mut_args(tune::help))]
    Tune(tune::Options),
    /// Offer a built-in Battlesnake over its HTTP API
    #[command(examples = ["snakelab serve -s minimax --port 8000"])]
    Serve(serve::Options),
    /// Print a match as the official log, or one turn as a request
    #[command(examples = [
        "snakelab replay v1 --seed 3 --rotation 1",
        "snakelab replay v1 --seed 3 --turn 12 --you mine",
    ])]
    Replay(replay::Options),
    /// Show one game on the terminal, as a page or as a GIF
    #[command(examples = [
        "snakelab play -s prison --seed 7",
        "snakelab play v1/mine v2/mine --seed 7 --html game.html --open",
        "snakelab play --hand",
    ])]
    #[command(after_help = "By default multi plays.")]
    Play(play::Options),
    /// Find the move that lost a game, and where a slow snake's moves went
    #[command(examples = [
        "snakelab explain v1/mine",
        "snakelab explain v1/mine --seed 7",
        "snakelab explain v1/mine --format board > lost.txt",
    ])]
    Explain(explain::Options),
    /// Test players on positions, and end with status 3 if a move is wrong
    #[command(examples = [
        "snakelab check lost.txt --bot 'mine=./bot'",
        "snakelab check lost.jsonl --url http://localhost:8000",
    ])]
    #[command(mut_args(check::help))]
    Check(check::Options),
    /// List the saved runs
    #[command(examples = ["snakelab history", "snakelab history -s mine"])]
    History(history::Options),
    /// List the seeds on which a player is furthest behind the best of any run
    #[command(examples = ["snakelab regret v1/mine"])]
    Regret(regret::Options),
    /// Write one page that compares saved runs
    #[command(examples = [
        "snakelab report --open",
        "snakelab report v1/mine v2/mine --output blog",
    ])]
    Report(report::Options),
    /// Open the runs and all their games in the browser
    #[command(examples = ["snakelab view", "snakelab view v1/mine v2/mine --seed 7"])]
    View(view::Options),
    /// Draw one chart for a paper or a slide, or give its numbers
    #[command(examples = [
        "snakelab plot",
        "snakelab plot ranking v1 v2 --output ranking.pdf --size 85x70mm",
        "snakelab plot by-walls --output by-walls.csv",
    ])]
    Plot(plot::Options),
    /// Print the records or the summary of a saved run
    #[command(examples = ["snakelab export v1 --format csv", "snakelab export v1/mine --replays"])]
    Export(export::Options),
    /// Play the games that a stopped run lacks
    #[command(examples = ["snakelab resume", "snakelab resume v1 --threads 4"])]
    Resume(resume::Options),
    /// Join the shards of a run
    #[command(examples = ["snakelab merge node1 node2 --lab merged"])]
    Merge(merge::Options),
    /// Delete runs, with their reports and the versions that only they need
    #[command(examples = ["snakelab remove 3 v1 --yes"])]
    Remove(remove::Options),
    /// Referee one game for another test runner
    #[command(examples = ["snakelab judge --seed 7 --bot ./bot"])]
    Judge(single::SingleOptions),
    /// List the built-in players and their parameters
    #[command(examples = ["snakelab strategies", "snakelab strategies --game standard"])]
    Strategies(strategies::Options),
    /// Solve Abbott's Revenge, diagonal moves, or a Sokoban level from its solution
    #[command(examples = [
        "snakelab puzzle abbott mazes.txt",
        "snakelab puzzle lurd2xsb solutions.sok",
    ])]
    #[command(subcommand)]
    Puzzle(puzzle::Tool),
    /// Print a script with which a shell completes commands and flags
    #[command(examples = ["snakelab completions bash > snakelab.bash"])]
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

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn each_command_has_one_job() {
        let cli = Cli::command();
        let mut commands = Vec::from_iter(cli.get_subcommands().map(clap::Command::get_name));
        let mut listed = Vec::from_iter(JOBS.iter().flat_map(|it| it.1).copied());
        commands.sort_unstable();
        listed.sort_unstable();
        assert_eq!(commands, listed);
    }

    #[test]
    fn each_command_has_examples_that_parse() {
        snakelab_cli::help::check_examples(&Cli::command()).unwrap();
    }
}

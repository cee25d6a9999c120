//! `cargo xtask`

use std::{
    path::{PathBuf, absolute},
    process::ExitCode,
};

use clap::Parser;
use snakelab_chip::firmware::toolchain;
use snakelab_cli::exit;
use xtask::{
    bare, battlesnake,
    end_to_end::{self, in_empty_folder, with_snakelab},
    lint, manual, puzzles, referee, reference, release, speed, uiapduino, unicorn,
};

/// The commands of snakelab-chip, and the checks beyond `cargo test`
#[derive(Parser)]
#[command(bin_name = "cargo xtask", max_term_width = 100)]
enum Task {
    #[command(flatten)]
    Chip(snakelab_chip::Command),
    /// Run rustfmt, clippy, rustdoc, ruff and mypy on all code
    Lint,
    /// Check that the strategies link with neither std nor an allocator
    Bare,
    /// Check the scores of long runs against independent figures
    Reference,
    /// Have an independent referee replay the games of every strategy under every rule set
    Referee {
        /// A Python script that reads records with replays from standard input, and takes --strict
        script: PathBuf,
    },
    /// Check the puzzle tools against the answers in a folder of cases
    Puzzles {
        /// Holds folders that hold abbott/, diagonal/ and sokoban/
        dir: PathBuf,
    },
    /// Check versus against the official engine's cases, and have an independent referee replay its games
    Battlesnake {
        /// Holds steps.jsonl, starts.jsonl and cli-game.jsonl
        dir: PathBuf,
        /// A Python script that reads records with replays from standard input
        script: PathBuf,
    },
    /// Check the emulator's core against the unicorn engine
    Unicorn,
    /// Check the statistics against SciPy's, and how often compare and versus name a false winner
    Scipy,
    /// Play the example bots in Python and C++
    Bots,
    /// Build the Python package, and run its tests
    Python,
    /// Check the manual's links and its list of commands, and follow its guides
    Manual {
        /// Only the guides whose names have one of these words [default: all]
        only: Vec<String>,
    },
    /// Try the pages in headless Chromium and Firefox
    Browser,
    /// Build sketches with GCC, the ready-made one too, and play levels with them on the emulator
    Uiapduino,
    /// Run the slowest checks
    ReleaseCheck {
        /// Only these [default: all]
        only: Vec<release::Part>,
    },
    /// Time every feature beside the last release, and list the worst first
    Speed {
        /// Only the cases whose names have one of these words [default: all]
        only: Vec<String>,
    },
    /// Make the pictures of the manual and its list of commands again
    Docs,
}

fn main() -> ExitCode {
    exit::status(run(snakelab_cli::parse()))
}

fn run(task: Task) -> anyhow::Result<()> {
    let shell = xtask::shell()?;
    match task {
        Task::Chip(command) => {
            if command.builds_firmware() {
                toolchain::install_rust_source()?;
            }
            command.execute()
        }
        Task::Lint => lint::check(&shell),
        Task::Bare => bare::check(&shell),
        Task::Reference => with_snakelab(reference::check),
        Task::Referee { script } => with_snakelab(|it| referee::check(it, &absolute(script)?)),
        Task::Puzzles { dir } => with_snakelab(|it| puzzles::check(it, &absolute(dir)?)),
        Task::Battlesnake { dir, script } => {
            with_snakelab(|it| battlesnake::check(it, &absolute(dir)?, &absolute(script)?))
        }
        Task::Unicorn => unicorn::check(&shell),
        Task::Scipy => with_snakelab(end_to_end::scipy::check),
        Task::Bots => with_snakelab(end_to_end::bots::check),
        Task::Python => in_empty_folder("bin", end_to_end::python_package::check),
        Task::Manual { only } => with_snakelab(|it| manual::check(it, &only)),
        Task::Browser => with_snakelab(end_to_end::browser::check),
        Task::Uiapduino => uiapduino::check(),
        Task::ReleaseCheck { only } => release::check(&shell, &only),
        Task::Speed { only } => speed::measure(&shell, &only),
        Task::Docs => with_snakelab(manual::generate),
    }
}

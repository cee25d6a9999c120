//! The slowest checks, to run before a release.

use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::{
    end_to_end::{
        in_empty_folder, install, optuna, platforms, python_package, readme, runners, slurm,
        with_snakelab,
    },
    manual, released_example, uiapduino,
};

#[derive(Clone, Copy, ValueEnum)]
pub enum Part {
    /// The example strategy of the last release still compiles
    ReleasedExample,
    /// The README's commands work in an empty home folder
    Readme,
    /// It installs from git and from its packages, and works outside the checkout
    Install,
    /// snakelab-chip installs from git, and profiles a strategy, a sketch and a crate outside it
    InstallChip,
    /// The Python package installs from its wheel, its source package and git
    InstallPython,
    /// The example notebook runs
    Notebook,
    /// Every guide does what it shows, with the steps that CI leaves out
    Guides,
    /// It runs without AVX2, and compiles for aarch64, macOS and Windows
    Platforms,
    /// pahcer and psytester drive `snakelab judge`
    Runners,
    /// The example drives snakelab from Optuna
    Optuna,
    /// A job array on a real Slurm
    Slurm,
    /// Long games on the emulator
    Chip,
    /// Fresh sketches and the ready-made one play whole levels; needs arduino-builder and libstdc++-arm-none-eabi-dev
    Sketch,
}

/// A tick of the Snake page, in cycles.
const TICK: u32 = 4_800_000;

/// Long games on the emulator, with the cycles that a move may take. Each also fails on a move unlike
/// the host's, and on a stack that passes its bound or reaches the data.
const PROFILES: [(&str, u32); 6] = [
    ("bfs pfs multi prison area random --seeds 1000-1999 --food 1-16", TICK),
    ("bfs pfs multi prison area --seeds 1000-1199 --food 1-16", TICK / 2),
    ("bfs pfs multi prison area random --seeds 1000-1099 --rules trail", TICK / 2),
    ("planner --seeds 1000-1019 --rules trail", TICK / 2),
    ("multi prison zigzag --seeds 1000-1001 --rules classic", TICK / 2),
    ("zigzag --seeds 1000-1999 --rules classic --width 6 --height 4-9", TICK / 2),
];

pub fn check(shell: &Shell, only: &[Part]) -> anyhow::Result<()> {
    let parts = if only.is_empty() { Part::value_variants() } else { only };
    parts.iter().try_for_each(|part| match part {
        Part::ReleasedExample => released_example::check(shell),
        Part::Readme => in_empty_folder(".cargo/bin", readme::check),
        Part::Install => in_empty_folder("bin", install::check),
        Part::InstallChip => in_empty_folder("bin", install::check_chip),
        Part::InstallPython => in_empty_folder("bin", python_package::check_install),
        Part::Notebook => in_empty_folder("bin", python_package::check_notebook),
        Part::Guides => with_snakelab(manual::check_whole_guides),
        Part::Platforms => platforms::check(shell),
        Part::Runners => with_snakelab(runners::check),
        Part::Optuna => with_snakelab(optuna::check),
        Part::Slurm => with_snakelab(slurm::check),
        Part::Chip => long_games(shell),
        Part::Sketch => uiapduino::rebuilt(),
    })
}

fn long_games(shell: &Shell) -> anyhow::Result<()> {
    for (profile, cycles) in PROFILES {
        let cycles = cycles.to_string();
        let flags = profile.split(' ');
        // Cargo finds the program, since an earlier part may have replaced this one's file.
        cmd!(shell, "cargo xtask profile {flags...} --emulator --no-save --max-cycles {cycles}")
            .run()?;
    }
    Ok(())
}

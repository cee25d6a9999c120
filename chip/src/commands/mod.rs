//! One file for each command. Each parses its flags, calls the library and prints.

mod build;
mod doctor;
mod flash;
mod profile;
mod sketch;
mod strategies;

use clap::Subcommand;
use snakelab_cli::{exit, help::Help};

use crate::probe::{
    target::{ProbeOptions, TargetOptions},
    timing,
};

#[derive(Subcommand)]
pub enum Command {
    /// Play strategies or a sketch on the chip, and report scores, sizes and cycles
    #[command(examples = [
        "snakelab-chip profile --sketch MySolver --games 50 --flamegraph flame.svg",
        "snakelab-chip profile prison multi --emulator",
        "snakelab-chip profile --crate my-crate hugger --emulator",
    ])]
    #[command(after_help = "By default it plays 20 seeds.")]
    Profile(Box<profile::Options>),
    /// Build the firmware for strategies, and show its sizes
    #[command(examples = ["snakelab-chip build prison multi"])]
    Build(strategies::Strategies),
    /// Build the firmware for a strategy, flash it and verify it
    #[command(examples = ["snakelab-chip flash prison"])]
    Flash(flash::Options),
    /// Write a folder for the Arduino IDE, with which a UIAPduino plays its Snake page
    #[command(examples = ["snakelab-chip sketch planner:first=3000 --out sketches"])]
    Sketch(sketch::Options),
    /// Compare the emulator's timing model with a board. This replaces the board's program
    #[command(examples = ["snakelab-chip timing"])]
    Timing(TargetOptions),
    /// Check the toolchains, the probe and its permissions
    #[command(examples = ["snakelab-chip doctor"])]
    Doctor(ProbeOptions),
}

impl Command {
    pub fn execute(self) -> anyhow::Result<()> {
        exit::on_interrupt();
        match self {
            Self::Profile(options) => profile::execute(*options),
            Self::Build(strategies) => build::execute(&strategies),
            Self::Flash(options) => flash::execute(&options),
            Self::Sketch(options) => sketch::execute(&options),
            Self::Timing(target) => timing::compare(&target),
            Self::Doctor(options) => doctor::execute(&options),
        }
    }

    /// Whether it compiles a strategy for the chip.
    pub fn builds_firmware(&self) -> bool {
        match self {
            Self::Profile(options) => !options.strategies.is_empty(),
            Self::Build(_) | Self::Flash(_) | Self::Sketch(_) => true,
            Self::Timing(_) | Self::Doctor(_) => false,
        }
    }
}

//! One file for each command. Each parses its flags, calls the library and prints.

mod build;
mod doctor;
mod flash;
mod profile;
mod sketch;
mod strategies;

use clap::Subcommand;
use snakelab_cli::exit;

use crate::probe::{
    target::{ProbeOptions, TargetOptions},
    timing,
};

#[derive(Subcommand)]
pub enum Command {
    /// Play games (20 by default) on the chip with strategies or a sketch, and report scores, sizes
    /// and cycles
    Profile(Box<profile::Options>),
    /// Build the firmware for strategies, and show its sizes
    Build(strategies::Strategies),
    /// Build the firmware for a strategy, flash it and verify it
    Flash(flash::Options),
    /// Write a folder for the Arduino IDE, with which a UIAPduino plays its Snake page
    Sketch(sketch::Options),
    /// Run the published timing measurements on a board, and compare them with the emulator's
    /// model. This replaces the board's program
    Timing(TargetOptions),
    /// Check the toolchains, the probe and its permissions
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

//! `snakelab-chip sketch`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::Args;
use snakelab_simulator::{Level, Span};

use super::strategies::Strategies;
use crate::arduino::{export, page};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    strategies: Strategies,
    /// The folder in which to make the sketch's own, such as DIR/snake_planner
    #[arg(long, value_name = "DIR", default_value = "target/sketches")]
    out: PathBuf,
}

pub fn execute(options: &Options) -> anyhow::Result<()> {
    let levels = page::levels(Span::new(1, Level::MAX.into()))?;
    let choice = options.strategies.only(Some(&levels), "a sketch")?;
    Ok(writeln!(io::stdout(), "{}", export::write(&choice, &options.out)?.display())?)
}

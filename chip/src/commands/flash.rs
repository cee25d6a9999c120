//! `snakelab-chip flash`

use std::io::{self, Write};

use clap::Args;

use super::{build::sizes, strategies::Strategies};
use crate::{probe::target::TargetOptions, stack};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    strategies: Strategies,
    #[command(flatten)]
    target: TargetOptions,
}

pub fn execute(options: &Options) -> anyhow::Result<()> {
    let choice = options.strategies.only(None, "the chip")?;
    let mut target = options.target.open()?;
    let image = choice.build()?;
    stack::check_firmware(choice.name(), &image)?;
    target.flash(&image.flash)?;
    target.session.core(0)?.reset()?;
    let chip = if options.target.emulator { "an emulated chip" } else { "the chip" };
    let sizes = sizes(choice.name(), &image);
    Ok(writeln!(io::stdout(), "{sizes}\nFlashed to {chip}, and verified.")?)
}

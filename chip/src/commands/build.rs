//! `snakelab-chip build`

use std::io::{self, Write};

use clap::Args;
use snakelab_reports::grouped;
use snakelab_solo::profile::{FLASH_BYTES, RAM_BYTES};

use super::strategies::Strategies;
use crate::{image::Image, stack};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    strategies: Strategies,
}

pub fn execute(options: &Options) -> anyhow::Result<()> {
    for strategy in options.strategies.enter(None)? {
        let (name, image) = (strategy.chip.name(), strategy.chip.build()?);
        writeln!(io::stdout(), "{}", sizes(name, &image))?;
        stack::check_firmware(name, &image)?;
    }
    Ok(())
}

pub fn sizes(name: &str, image: &Image) -> String {
    let [flash, all_flash, data, all_ram, stack] = [
        image.flash.len() as u32,
        FLASH_BYTES,
        image.ram_bytes(),
        RAM_BYTES,
        image.stack.len() as u32,
    ]
    .map(|bytes| grouped(bytes.into()));
    format!(
        "{name}: {flash} of {all_flash} bytes of flash; {data} of {all_ram} bytes of RAM for data, {stack} left for the stack\n  {}",
        image.path.display()
    )
}

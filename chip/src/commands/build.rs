//! `snakelab-chip build`

use std::io::{self, Write};

use snakelab_reports::grouped;
use snakelab_solo::profile::{FLASH_BYTES, RAM_BYTES};

use super::strategies::Strategies;
use crate::{image::Image, stack};

pub fn execute(strategies: &Strategies) -> anyhow::Result<()> {
    for strategy in strategies.enter(None)? {
        let (name, image) = (strategy.chip.name(), strategy.chip.build()?);
        writeln!(io::stdout(), "{}", sizes(name, &image))?;
        stack::check_firmware(name, &image)?;
    }
    Ok(())
}

pub fn sizes(name: &str, image: &Image) -> String {
    let [flash, stack] = [image.flash.len(), image.stack.len()].map(|bytes| grouped(bytes as u64));
    let [all_flash, data, all_ram] =
        [FLASH_BYTES, image.ram_bytes(), RAM_BYTES].map(|bytes| grouped(bytes.into()));
    format!(
        "{name}: {flash} of {all_flash} bytes of flash; {data} of {all_ram} bytes of RAM for data, {stack} left for the stack\n  {}",
        image.path.display()
    )
}

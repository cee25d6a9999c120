//! Building the firmware, or a sketch's assembly, for one strategy.

use std::fs::{self, File};

use anyhow::anyhow;
use serde::Deserialize;
use snakelab_cli::exit::{note, usage};
use snakelab_reports::grouped;
use snakelab_simulator::strategies::CHIP_STATE_BYTES;
use snakelab_solo::profile::{FLASH_BYTES, RAM_BYTES};
use xshell::{Shell, cmd};

use super::{Library, sources, toolchain};
use crate::{cache, image::Image};

const OUTPUT: &str = "firmware/target/riscv32e-unknown-none-elf/release";
const ADVICE: &str = "The chip has no `std` and no allocator. The library must be `#![no_std]`, and a \
    dependency that needs `std`, such as snakelab, must be optional. The strategy's type, and the modules \
    around it, must be `pub`.";

/// What the build needs to know of a strategy. `examples/host.rs` prints it for a user's.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Description {
    pub name: String,
    pub type_path: String,
    pub values: Vec<u32>,
    pub is_host_only: bool,
    pub state_bytes: usize,
}

/// A strategy with the values of its parameters, for which a firmware can be built.
#[derive(Clone, Debug)]
pub struct Choice {
    library: Library,
    strategy: Description,
}

impl Choice {
    /// Refuses a strategy that is for the host only.
    pub(super) fn new(library: &Library, strategy: Description) -> anyhow::Result<Self> {
        let name = &strategy.name;
        if strategy.is_host_only {
            return Err(usage(format_args!(
                "{name} is for the host only: it allocates memory, or its code is left out of the flash"
            )));
        }
        if strategy.state_bytes >= CHIP_STATE_BYTES {
            return Err(usage(format_args!(
                "{name} is for the host only: its state takes {} bytes on 16×16, and the chip has room for {}",
                grouped(strategy.state_bytes as u64),
                grouped(CHIP_STATE_BYTES as u64),
            )));
        }
        Ok(Self { library: library.clone(), strategy })
    }

    pub fn name(&self) -> &str {
        &self.strategy.name
    }

    /// Builds the firmware, whose file stays in the cache.
    pub fn build(&self) -> anyhow::Result<Image> {
        let (shell, _lock) = self.generate("firmware", "features = [\"debugger\"]")?;
        let output = cache::folder()?.join(OUTPUT);
        if !output.exists() {
            note("The first build also compiles Rust's core library for the chip.");
        }
        // With a program of its own, a strategy is built again only when its source has changed.
        let program = self.library.file_stem(self.name());
        let source = shell.current_dir().join(format!("src/bin/{program}.rs"));
        cache::update(&source, format!("#![no_main]\n{}", self.source("firmware")))?;
        let cargo = cmd!(shell, "cargo build --quiet --release --bin {program}");
        toolchain::output(cargo)?.map_err(|log| anyhow!(self.explain(&log)))?;
        Image::read(&output.join(program))
    }

    /// Compiles the strategy as a library for a sketch, and returns rustc's assembly.
    pub fn assembly(&self) -> anyhow::Result<String> {
        let (shell, _lock) = self.generate("sketch", "[lib]\ncrate-type = [\"staticlib\"]")?;
        // Cargo does not track the assembly file. Rewriting the source forces a rebuild, which
        // emits it again.
        shell.write_file("src/lib.rs", self.source("sketch"))?;
        let output = shell.current_dir().join("sketch.s");
        let cargo = cmd!(shell, "cargo rustc --quiet --profile sketch -- --emit asm={output}");
        toolchain::output(cargo)?.map_err(|log| anyhow!(self.explain(&log)))?;
        Ok(fs::read_to_string(output)?)
    }

    /// Writes a crate around the strategy, and returns a shell in it. `more` follows the manifest's
    /// table for the firmware library.
    fn generate(&self, name: &str, more: &str) -> anyhow::Result<(Shell, File)> {
        let shell = toolchain::firmware_shell()?;
        let (parent, lock) = cache::lock("firmware")?;
        let library = &self.library;
        let tables = [
            library.dependency(None),
            library.snakelab_dependency("strategies"),
            library.snakelab_dependency("firmware") + more,
        ];
        cache::update(&parent.join(".cargo/config.toml"), sources::CARGO_CONFIG)?;
        shell.change_dir(library.generate(&parent, name, &tables.join("\n"))?);
        Ok((shell, lock))
    }

    fn source(&self, entry_macro: &str) -> String {
        let Description { type_path, values, .. } = &self.strategy;
        format!("#![no_std]\nsnakelab_firmware::{entry_macro}!({type_path}, &{values:?});\n")
    }

    /// The message for a failed build.
    fn explain(&self, log: &str) -> String {
        let name = self.name();
        if let Some(excess) = excess(log) {
            return format!("{name} is too big for the chip: {excess}");
        }
        // Without `std` every line of a crate is an error, so only the first is shown.
        let first = log.find("error").map_or(log, |start| &log[start..]);
        let first = first.split("\n\n").next().unwrap_or(first);
        format!("cannot build {name} for the chip:\n{first}\n\n{ADVICE}")
    }
}

/// Says what does not fit, by parsing linker errors such as `will not fit in region 'RAM':
/// overflowed by 12 bytes`.
fn excess(log: &str) -> Option<String> {
    let regions = [("CODE", "flash", FLASH_BYTES), ("RAM", "RAM before any stack", RAM_BYTES)];
    let excesses = regions.into_iter().filter_map(|(region, what, size)| {
        let phrase = format!("region '{region}': overflowed by ");
        let numbers = log.split(&phrase).skip(1).filter_map(|rest| rest.split(' ').next());
        let over: u64 = numbers.filter_map(|number| number.parse().ok()).max()?;
        let needed = grouped(u64::from(size) + over);
        let size = grouped(size.into());
        Some(format!("it needs {needed} bytes of {what}, and there are {size}"))
    });
    excesses.reduce(|one, other| format!("{one}; {other}"))
}

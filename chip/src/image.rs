//! A linked program for the chip: its bytes, its layout in RAM, and its symbols.

use std::{
    collections::HashMap,
    fs,
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use object::{
    LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolKind,
    elf::PT_LOAD,
    read::elf::{ElfFile32, ProgramHeader},
};
use snakelab_emulator::RAM_START;
use snakelab_protocol::Mailbox;

use crate::symbols::{Symbols, symbol_name};

#[derive(Debug)]
pub struct Image {
    pub path: PathBuf,
    /// The content of the flash, from its start.
    pub flash: Vec<u8>,
    /// The RAM that static data and mailbox leave for the stack.
    pub stack: Range<u32>,
    /// The parts of the RAM whose first values are at the end of the flash.
    pub data: Vec<Range<u32>>,
    pub symbols: Symbols,
    /// The addresses of each function's code.
    pub functions: Vec<Range<u32>>,
    /// The name and the addresses of each variable and constant.
    pub variables: Vec<(String, Range<u32>)>,
    addresses: HashMap<String, u32>,
}

impl Image {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let elf = ElfFile32::<LittleEndian>::parse(&*bytes)?;
        let addresses = elf
            .symbols()
            .filter_map(|symbol| Some((symbol.name().ok()?.to_owned(), symbol.address() as u32)))
            .collect();
        let of_kind = |kind| {
            elf.symbols().filter(move |symbol| symbol.kind() == kind).map(|symbol| {
                let (name, start) = (symbol.name().unwrap_or_default(), symbol.address() as u32);
                (symbol_name(name), start..start + symbol.size() as u32)
            })
        };
        let functions = of_kind(SymbolKind::Text).map(|(_, addresses)| addresses).collect();
        let variables = of_kind(SymbolKind::Data).collect();
        let flash = flash_content(&elf)?;
        let loaded = elf.sections().filter(|section| section.file_range().is_some());
        let in_ram = loaded.filter(|section| section.address() >= RAM_START.into());
        let data =
            in_ram.map(|it| it.address() as u32..(it.address() + it.size()) as u32).collect();
        let symbols = Symbols::read(path, flash.len())?;
        let path = path.to_owned();
        let mut image =
            Self { path, flash, stack: 0..0, data, symbols, functions, variables, addresses };
        image.stack = image.address_of("_stack_end")?..image.address_of("_stack_start")?;
        Ok(image)
    }

    pub fn address_of(&self, symbol: &str) -> anyhow::Result<u32> {
        self.addresses.get(symbol).copied().with_context(|| format!("no {symbol} in the image"))
    }

    /// The addresses between two symbols, if it has both.
    pub fn between(&self, start: &str, end: &str) -> Range<u32> {
        let [start, end] = [start, end].map(|symbol| self.addresses.get(symbol).copied());
        start.zip(end).map_or(0..0, |(start, end)| start..end)
    }

    /// The address of a firmware's mailbox.
    pub fn mailbox(&self) -> anyhow::Result<u32> {
        self.address_of("MAILBOX")
    }

    /// Refuses a firmware whose mailbox is not that of this program.
    pub fn check_mailbox_version(&self) -> anyhow::Result<()> {
        let version = self.address_of("MAILBOX_VERSION").unwrap_or(0);
        ensure!(
            version == Mailbox::VERSION,
            "the firmware's mailbox has version {version}, and snakelab-chip's has {}. Take the crate's \
             snakelab and snakelab-chip from the same commit",
            Mailbox::VERSION
        );
        Ok(())
    }

    /// The address of the breakpoint at which a firmware halts after a batch.
    pub fn waiting(&self) -> anyhow::Result<u32> {
        self.address_of("WAITING_FOR_HOST")
    }

    /// The word of the flash at `address`. One that reaches past the program ends in zeros.
    pub fn word(&self, address: u32) -> Option<u32> {
        let bytes = self.flash.get(address as usize..).filter(|bytes| !bytes.is_empty())?;
        Some(bytes.iter().take(4).rfold(0, |word, &byte| word << 8 | u32::from(byte)))
    }

    /// The size of the mailbox. A sketch has none.
    pub fn mailbox_bytes(&self) -> u32 {
        self.mailbox().map_or(0, |_| Mailbox::BYTES as u32)
    }

    /// The size of the static data, without the mailbox.
    pub fn ram_bytes(&self) -> u32 {
        self.stack.start - RAM_START - self.mailbox_bytes()
    }
}

/// The segments of a linked program, at the addresses from which they are loaded.
fn flash_content(elf: &ElfFile32<'_, LittleEndian>) -> anyhow::Result<Vec<u8>> {
    let mut flash = Vec::new();
    for header in elf.elf_program_headers() {
        let data =
            header.data(LittleEndian, elf.data()).map_err(|()| anyhow!("a damaged image"))?;
        if header.p_type(LittleEndian) == PT_LOAD && !data.is_empty() {
            let start = header.p_paddr(LittleEndian) as usize;
            flash.resize(flash.len().max(start + data.len()), 0xff);
            flash[start..][..data.len()].copy_from_slice(data);
        }
    }
    Ok(flash)
}

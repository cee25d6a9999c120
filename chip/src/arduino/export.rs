//! Exports a strategy as an Arduino sketch, with which a UIAPduino plays its Snake web page.

use std::{
    fs,
    path::{Path, PathBuf},
};

use snakelab_cli::exit::usage;
use snakelab_solo::profile::RAM_BYTES;

use super::assembly;
use crate::{cache, firmware::Choice, image::Image, stack};

/// The data of the board's core, for which `arduino/stand-in/link.ld` leaves room too.
const CORE_DATA_BYTES: u32 = 152;
/// For the built-in strategies, a sketch's bound on the stack is at most 32 above its firmware's.
const MORE_STACK_BYTES: u32 = 48;

/// Writes the sketch's folder in `parent`, and returns its path.
pub fn write(choice: &Choice, parent: &Path) -> anyhow::Result<PathBuf> {
    check_stack(choice.name(), &choice.build()?)?;
    let code = assembly::for_gcc(&choice.assembly()?, choice.name());

    // The IDE requires a sketch and its folder to have the same name, without punctuation.
    let name =
        format!("snake_{}", choice.name().replace(|it: char| !it.is_ascii_alphanumeric(), "_"));
    let folder = parent.join(&name);
    let sketch =
        include_str!("../../arduino/template/sketch.ino").replace("STRATEGY", choice.name());
    let settings = include_str!("../../arduino/template/sketch.yaml");
    let files = [
        (&format!("{name}.ino")[..], &sketch[..]),
        ("strategy.S", &code),
        ("sketch.yaml", settings),
    ];
    for (file, text) in files {
        let path = folder.join(file);
        let is_ours =
            |old: &[u8]| old == text.as_bytes() || old.starts_with(assembly::START.as_bytes());
        if fs::read(&path).is_ok_and(|old| !is_ours(&old)) {
            return Err(usage(format!(
                "{} is not as this command writes it, and would be lost; move it, or give another --out",
                path.display()
            )));
        }
    }
    files.iter().try_for_each(|(file, text)| cache::update(&folder.join(file), text))?;
    Ok(folder)
}

/// The IDE reports a sketch that is too big, but not one whose stack is. Linking the sketch would
/// need GCC, so its figures are taken from the strategy's firmware, which has the same data.
fn check_stack(name: &str, firmware: &Image) -> anyhow::Result<()> {
    let bound = stack::bound(firmware);
    let need = bound.bytes().unwrap_or(0) + MORE_STACK_BYTES;
    let room = RAM_BYTES.saturating_sub(firmware.ram_bytes() + CORE_DATA_BYTES);
    stack::check_fit(&format!("{name} as a sketch"), need, bound.addition(true), room)
}

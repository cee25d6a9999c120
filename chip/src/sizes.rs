//! What takes the flash and the RAM of an image.

use std::{cmp::Reverse, collections::BTreeMap};

use snakelab_emulator::RAM_START;
use snakelab_solo::profile::Size;

use crate::image::Image;

const UNNAMED: &str = "[strings, tables and padding]";
const RESERVED: &str = "[USB and the core]";

/// Each function and variable, the largest first. Code counts for the function whose source it
/// comes from, since link-time optimisation inlines most of a program into one. Every byte is in one row.
pub fn of(image: &Image) -> Vec<Size> {
    let reserved =
        [image.between("_core_code", "_core_code_end"), image.between("_core_data", "_stack_end")];
    let name = |address: u32| -> &str {
        let variable = image.variables.iter().find(|(_, range)| range.contains(&address));
        let is_code = image.functions.iter().any(|function| function.contains(&address));
        match (variable, image.symbols.owner(address)) {
            _ if reserved.iter().any(|range| range.contains(&address)) => RESERVED,
            (Some((name, _)), _) => name,
            (None, Some(frame)) if is_code || frame.line.is_some() => &frame.function,
            _ => UNNAMED,
        }
    };
    let data = image.data.iter().cloned().flatten();
    let code = 0..(image.flash.len() - data.clone().count()) as u32;
    let mut bytes = BTreeMap::<&str, [u32; 2]>::new();
    code.chain(data).for_each(|address| bytes.entry(name(address)).or_default()[0] += 1);
    (RAM_START..image.stack.start).for_each(|it| bytes.entry(name(it)).or_default()[1] += 1);
    let mut sizes = Vec::from_iter(bytes.into_iter().map(|(name, [flash_bytes, ram_bytes])| {
        Size { name: name.to_owned(), flash_bytes, ram_bytes }
    }));
    sizes.sort_by_key(|size| Reverse(size.flash_bytes + size.ram_bytes));
    sizes
}

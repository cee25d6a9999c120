//! The function and the source line at each address of a program.

use std::{fmt, path::Path, sync::Arc};

use addr2line::{Loader, demangle_auto};
use anyhow::anyhow;
use snakelab_emulator::FLASH_BYTES;

use crate::cache::{SOURCES_FOLDER, STAND_IN_FOLDER};

/// Small helpers are charged to the function that uses them: those of Rust's, C's and C++'s libraries,
/// of other people's crates, of the grid, of a kernel's `Block`, and of the stand-in.
const HELPER_PATHS: [&str; 8] = [
    "/rust/library/",
    "/libgcc/",
    "/newlib/",
    "/include/c++/",
    "/registry/",
    "strategies/src/grid/",
    "strategies/src/kernel/block.rs",
    STAND_IN_FOLDER,
];

/// A function, inlined or not, and the line that it has reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub function: Arc<str>,
    pub line: Option<SourceLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceLine {
    pub file: Arc<str>,
    pub number: u32,
}

/// The frames at each even address of the flash, the outermost first.
#[derive(Debug)]
pub struct Symbols(Vec<Vec<Frame>>);

impl Symbols {
    /// Reads the debug information of an ELF file whose program has `bytes` bytes.
    pub fn read(path: &Path, bytes: usize) -> anyhow::Result<Self> {
        let loader = Loader::new(path).map_err(|error| anyhow!("{error}"))?;
        Ok(Self((0..bytes as u64).step_by(2).map(|address| frames(&loader, address)).collect()))
    }

    /// The function at `address`, and then those that are inlined into it there.
    pub fn frames(&self, address: u32) -> &[Frame] {
        let in_flash = (address < snakelab_emulator::RAM_START).then_some(address as usize);
        in_flash.and_then(|it| self.0.get(it % FLASH_BYTES / 2)).map_or(&[], Vec::as_slice)
    }

    /// The frame to which `address` is charged: the innermost that is not an inlined helper.
    pub fn owner(&self, address: u32) -> Option<&Frame> {
        let frames = self.frames(address);
        frames.iter().rfind(|frame| !frame.is_helper()).or(frames.first())
    }

    /// The innermost frame of a call stack that is not a helper, so that its user knows the line.
    pub fn caller(&self, stack: &[u32]) -> Option<&Frame> {
        stack.iter().flat_map(|&address| self.frames(address)).rfind(|frame| !frame.is_helper())
    }

    /// The function and line at the end of a call stack, for a message.
    pub fn describe(&self, stack: &[u32]) -> String {
        let last = stack.last().copied().unwrap_or_default();
        match (self.owner(last), self.caller(stack)) {
            (Some(owner), Some(caller)) if owner == caller => owner.to_string(),
            (Some(owner), Some(caller)) => format!("{}, called by {caller}", owner.function),
            (Some(owner), None) => owner.to_string(),
            (None, Some(caller)) => format!("no function, at {last:#x}, called by {caller}"),
            (None, None) => format!("no function, at {last:#x}"),
        }
    }
}

impl Frame {
    fn is_helper(&self) -> bool {
        let is_helper = |line: &SourceLine| HELPER_PATHS.iter().any(|it| line.file.contains(it));
        self.line.as_ref().is_none_or(is_helper)
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.line {
            Some(line) => write!(formatter, "{} ({}:{})", self.function, line.path(), line.number),
            None => formatter.write_str(&self.function),
        }
    }
}

impl SourceLine {
    /// The file's path, which for built-in code is that in snakelab's repository.
    pub fn path(&self) -> &str {
        let unpacked = format!("/{SOURCES_FOLDER}/");
        self.file.rsplit_once(&unpacked).map_or(&self.file, |(_, path)| path)
    }
}

fn frames(loader: &Loader, address: u64) -> Vec<Frame> {
    let mut frames = Vec::new();
    let mut found = loader.find_frames(address).ok();
    while let Some(Ok(Some(frame))) = found.as_mut().map(|frames| frames.next()) {
        let Some(Ok(name)) = frame.function.as_ref().map(|name| name.demangle()) else { continue };
        // The compiler gives no line to an instruction that it has made of several.
        let line = frame.location.and_then(|place| {
            let file = place.file?.replace('\\', "/").into();
            Some(SourceLine { file, number: place.line.unwrap_or(0) })
        });
        frames.push(Frame { function: short_name(&name).into(), line });
    }
    if let Some(symbol) = loader.find_symbol(address).filter(|_| frames.is_empty()) {
        frames.push(Frame { function: symbol_name(symbol).into(), line: None });
    }
    frames.reverse();
    frames
}

/// A symbol as its source names it, without the suffix of a copy that the compiler has made. A
/// function's static variable has the function's name before its own.
pub fn symbol_name(symbol: &str) -> String {
    let symbol = symbol.split_once(".lto_priv").map_or(symbol, |(name, _)| name);
    let name = demangle_auto(symbol.into(), None);
    let name = name.split(" [clone").next().unwrap_or_default();
    match name.rsplit_once(")::").filter(|(_, variable)| !variable.contains('(')) {
        Some((function, variable)) => format!("{}::{variable}", short_name(function)),
        None => short_name(name),
    }
}

/// A function's path without generic arguments, traits, parameters and the strategies' crate:
/// `<a::B<C> as d::E>::f::{{closure}}` becomes `a::B::f`.
pub fn short_name(name: &str) -> String {
    let mut short = String::new();
    let mut depth = 0;
    // libgcc gives some routines a second name.
    let name = name.trim_start_matches("__hidden_");
    let mut rest = name.strip_prefix('<').unwrap_or(name);
    while let Some(character) = rest.chars().next() {
        match character {
            '(' if depth == 0 && !short.is_empty() && !short.ends_with("::") => break,
            '<' if !short.ends_with("operator") && !short.ends_with("operator<") => depth += 1,
            ' ' if depth == 0 && rest.starts_with(" as ") => depth += 1,
            '>' => depth = 0.max(depth - 1),
            _ if depth == 0 => short.push(character),
            _ => {}
        }
        rest = &rest[character.len_utf8()..];
    }
    let parts = short.split("::").filter(|part| {
        !part.is_empty() && !part.starts_with('{') && *part != "snakelab_strategies"
    });
    parts.collect::<Vec<_>>().join("::")
}

#[cfg(test)]
mod tests {
    use super::{short_name, symbol_name};

    #[test]
    fn names_lose_generic_arguments_traits_and_closures() {
        assert_eq!(short_name("<a::B<C<D>> as d::E<F>>::f::{{closure}}"), "a::B::f");
        assert_eq!(
            short_name("snakelab_strategies::search::Waves<C>::trace"),
            "search::Waves::trace"
        );
        assert_eq!(short_name("memcpy"), "memcpy");
        assert_eq!(short_name("Queue<int>::push(int, char*) const"), "Queue::push");
        assert_eq!(symbol_name("_ZZ5thinkiE4seen"), "think::seen");
        assert_eq!(symbol_name("_ZL5board.lto_priv.0"), "board");
    }
}

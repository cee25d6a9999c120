//! Where the cycles go: by function, by source line, and as a flame graph.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    fs,
};

use inferno::flamegraph::{self, Options, TextTruncateDirection};
use snakelab_emulator::Profiler;
use snakelab_simulator::text;
use snakelab_solo::profile::{Function, Line};

use crate::{
    image::Image,
    remarks,
    symbols::{SourceLine, Symbols},
};

const LINES_KEPT: usize = 20;
const UNKNOWN: &str = "unknown code";

/// The cycles under each call stack. Every cycle is counted; none is sampled at random.
#[derive(Clone, Debug, Default)]
pub struct Samples(pub HashMap<Vec<u32>, u64>);

impl Samples {
    pub fn of(profiler: &Profiler) -> Self {
        let mut samples = Self::default();
        samples.add(profiler.stacks());
        samples
    }

    pub fn add(&mut self, stacks: impl IntoIterator<Item = (Vec<u32>, u64)>) {
        for (stack, cycles) in stacks {
            *self.0.entry(stack).or_default() += cycles;
        }
    }

    /// The cycles of each function's own code, the most first.
    pub fn functions(&self, image: &Image) -> Vec<Function> {
        let totals = self.totals(|stack| {
            let address = *stack.last()?;
            let name = image.symbols.owner(address).map_or(UNKNOWN, |frame| &frame.function);
            Some((name, remarks::at(image, address)))
        });
        let functions = totals.into_iter().map(|((name, remark), cycles)| Function {
            name: name.to_owned(),
            cycles,
            remark: remark.map(str::to_owned),
        });
        functions.collect()
    }

    /// The lines with most cycles. A line also has those of the helpers that it calls.
    pub fn lines(&self, symbols: &Symbols) -> Vec<Line> {
        let totals = self.totals(|stack| {
            let frame = symbols.caller(stack)?;
            Some((frame.line.as_ref().filter(|line| line.number > 0)?, &frame.function))
        });
        let lines = totals.into_iter().take(LINES_KEPT).map(|((line, function), cycles)| Line {
            file: line.path().to_owned(),
            line: line.number,
            function: function.to_string(),
            source: source_text(line).unwrap_or_default(),
            cycles,
        });
        lines.collect()
    }

    /// The stacks as lines such as `main;solve;flood 1234`, the input of flame graph tools.
    /// `root`, if given, becomes the first frame of each.
    pub fn folded(&self, symbols: &Symbols, root: Option<&str>) -> Vec<String> {
        let totals = self.totals(|stack| {
            let frames = stack.iter().flat_map(|&address| symbols.frames(address));
            let mut names: Vec<&str> = frames.map(|frame| &*frame.function).collect();
            // A closure has the name of its function.
            names.dedup();
            names.iter_mut().for_each(|name| *name = without_modules(name));
            names.extend(names.is_empty().then_some(UNKNOWN));
            let names = root.into_iter().chain(names).map(|name| name.replace(';', ","));
            Some(Vec::from_iter(names).join(";"))
        });
        totals.into_iter().map(|(stack, cycles)| format!("{stack} {cycles}")).collect()
    }

    /// Adds up the cycles by a key, the most first.
    fn totals<K: Ord>(&self, key: impl Fn(&[u32]) -> Option<K>) -> Vec<(K, u64)> {
        let mut totals = BTreeMap::<K, u64>::new();
        for (stack, cycles) in &self.0 {
            if let Some(key) = key(stack) {
                *totals.entry(key).or_default() += cycles;
            }
        }
        let mut totals = Vec::from_iter(totals);
        totals.sort_by_key(|&(_, cycles)| Reverse(cycles));
        totals
    }
}

/// Draws [folded](Samples::folded) stacks as an SVG flame graph.
pub fn flame_graph(title: &str, folded: &[String]) -> anyhow::Result<Vec<u8>> {
    let mut options = Options::default();
    options.title = title.to_owned();
    options.count_name = "cycles".to_owned();
    // A function keeps its colour from one graph to the next.
    options.deterministic = true;
    options.text_truncate_direction = TextTruncateDirection::Right;
    let mut svg = Vec::new();
    flamegraph::from_lines(&mut options, folded.iter().map(String::as_str), &mut svg)?;
    Ok(svg)
}

/// A narrow box shows only the start of a name, so `search::Waves::trace` becomes `Waves::trace`.
fn without_modules(name: &str) -> &str {
    let is_module = |&(first, _): &(&str, &str)| first.starts_with(char::is_lowercase);
    name.split_once("::").filter(is_module).map_or(name, |(_, rest)| without_modules(rest))
}

fn source_text(line: &SourceLine) -> Option<String> {
    let bytes = fs::read(&*line.file).ok()?;
    Some(text::decode(&bytes).lines().nth(line.number as usize - 1)?.trim().to_owned())
}

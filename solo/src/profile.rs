//! What a strategy costs on the chip. These types are also the output of `snakelab-chip
//! profile --format json`; the fields are in `docs/reference/chip.md`.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
};

use rusqlite::params;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use snakelab_bench::{
    Interval, Lab, LabError, PlayerSpec, RunId,
    store::{digest, invalid},
};
use snakelab_simulator::{Level, Record, Seed, text};

use crate::RunGroup;

/// The size of the chip's flash.
pub const FLASH_BYTES: u32 = 16 << 10;
/// The size of the chip's RAM.
pub const RAM_BYTES: u32 = 2 << 10;
/// The cycles of a millisecond at 48 MHz.
pub const CYCLES_A_MILLISECOND: u32 = 48_000;
/// The time between two moves on the UIAPduino page.
pub const TICK_MILLISECONDS: u32 = 100;

/// Where a figure was taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// Cycles are modelled.
    #[default]
    Emulator,
    /// Cycles are measured on a chip.
    Hardware,
}

/// The games of one strategy or sketch on the chip.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// The strategy, with the parameters that were given.
    pub strategy: String,
    /// Where it ran.
    pub target: Target,
    /// The names of the rule sets played.
    #[serde(default)]
    pub rules: Vec<String>,
    /// `eaten`, if an option made that the score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scored: Option<String>,
    /// The image's file.
    pub elf: String,
    /// The flash that code and constants take.
    pub flash_bytes: u32,
    /// The RAM that static data takes, without the mailbox.
    pub ram_bytes: u32,
    /// The deepest stack.
    pub stack_bytes: u32,
    /// The most that a sketch has had from `malloc`.
    #[serde(default)]
    pub heap_bytes: u32,
    /// The mailbox, which only profiling needs.
    pub mailbox_bytes: u32,
    /// The legal moves of all games.
    pub moves: u64,
    /// The decisions that differed from the host's.
    pub mismatches: u64,
    /// The cycles that the strategy's decisions took.
    pub cycles: Cycles,
    /// Each game.
    pub games: Vec<GameScore>,
    /// The position before the move that took [`Cycles::max`].
    pub worst_move: Option<Moment>,
    /// The first decision that differed from the host's.
    pub first_mismatch: Option<Mismatch>,
    /// On the emulator, where the cycles of all decisions went, the function with most cycles first.
    #[serde(default)]
    pub functions: Vec<Function>,
    /// On the emulator, the source lines with most cycles.
    #[serde(default)]
    pub lines: Vec<Line>,
    /// [`Self::functions`] for the worst move alone.
    #[serde(default)]
    pub worst_move_functions: Vec<Function>,
    /// [`Self::lines`] for the worst move alone.
    #[serde(default)]
    pub worst_move_lines: Vec<Line>,
    /// The most stack that any input can take, if that can be shown.
    pub stack_bound_bytes: Option<u32>,
    /// How that bound comes about, or why there is none.
    pub stack_bound: Option<StackBound>,
    /// The cycles of each game.
    #[serde(default)]
    pub game_cycles: Vec<GameCycles>,
    /// The games whose level was cleared, if all have one.
    pub cleared: Option<u64>,
    /// Whether it is an Arduino sketch, which has no version for the host.
    #[serde(default)]
    pub is_sketch: bool,
    /// The ticks of the Snake page at which a sketch had not answered.
    #[serde(default)]
    pub late: u64,
    /// The messages that the page overwrote before a sketch had read them.
    #[serde(default)]
    pub lost: u64,
    /// How it stands against a budget of cycles, if one was given.
    pub budget: Option<Budget>,
    /// For a climb, the last level that it has cleared, or 0.
    pub highest_level: Option<u8>,
    /// What takes the flash and the RAM, the largest first.
    #[serde(default)]
    pub sizes: Vec<Size>,
    /// The saved run that holds its games.
    pub run: Option<RunId>,
}

impl Profile {
    /// The profiles of a run's players, if the run was played on the chip.
    pub fn of_run(lab: &Lab, run: RunId) -> Result<Vec<Self>, LabError> {
        lab.read_run(run, |database| {
            let mut query = database.prepare_cached(
                "SELECT profile, digest FROM chip_profiles WHERE run = ? ORDER BY entry",
            )?;
            let profiles = query.query_map([run], |row| {
                let (text, stored): (String, i32) = row.try_into()?;
                if stored != digest([text.as_str().into()]) {
                    return Err(invalid("a chip profile does not match its digest"));
                }
                Ok(Self { run: Some(run), ..serde_json::from_str(&text).map_err(invalid)? })
            });
            profiles?.collect()
        })
    }

    /// The profiles of a group's players, under the names of its summary.
    pub fn of_group(group: &RunGroup<'_>) -> Result<Vec<Self>, LabError> {
        let profiles = group.players().iter().map(|player| Self::of_saved(group.lab, player));
        profiles.filter_map(Result::transpose).collect()
    }

    /// The profile of a saved player, if it first played on the chip and that run is still there.
    pub fn of_saved(lab: &Lab, player: &PlayerSpec) -> Result<Option<Self>, LabError> {
        let Some(saved) = &player.saved else { return Ok(None) };
        let profiles = match Self::of_run(lab, saved.first_run) {
            Err(_) if !lab.ids(None)?.contains(&saved.first_run) => return Ok(None),
            profiles => profiles?,
        };
        let profile = profiles.into_iter().find(|profile| profile.strategy == saved.name);
        Ok(profile.map(|profile| Self { strategy: player.name.clone(), ..profile }))
    }

    /// Saves it with the player of a run that has this index. The notes are saved with the games instead.
    pub fn save(&self, lab: &Lab, run: RunId, player: usize) -> Result<(), LabError> {
        let mut profile = self.clone();
        profile.games.iter_mut().for_each(|game| game.notes.clear());
        lab.write(|database| {
            let text = serde_json::to_string(&profile).map_err(invalid)?;
            let row = params![run, player as i64, text, digest([text.as_str().into()])];
            database.execute("INSERT INTO chip_profiles VALUES (?, ?, ?, ?)", row).map(drop)
        })
    }

    /// Reads a JSON file of at most 16 MiB that holds one profile, a list of them, or one to a line.
    pub fn read_all(path: &Path) -> io::Result<Vec<Self>> {
        const MAX_MEBIBYTES: u64 = 16;
        let invalid = |cause: String| io::Error::new(io::ErrorKind::InvalidData, cause);
        let mut bytes = Vec::new();
        File::open(path)?.take((MAX_MEBIBYTES << 20) + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_MEBIBYTES << 20 {
            return Err(invalid(format!("a profile may have at most {MAX_MEBIBYTES} MiB")));
        }
        let mut profiles = Vec::new();
        for value in serde_json::Deserializer::from_str(&text::decode(&bytes)).into_iter::<Value>()
        {
            let value = value.map_err(|error| invalid(format!("it is not JSON: {error}")))?;
            let list = if value.is_array() { value } else { Value::Array(vec![value]) };
            let list = serde_json::from_value::<Vec<Self>>(list);
            profiles
                .extend(list.map_err(|error| invalid(format!("it is not a profile: {error}")))?);
        }
        if profiles.is_empty() {
            return Err(invalid("it holds no profile".to_owned()));
        }
        Ok(profiles)
    }

    /// All the RAM that it used.
    pub fn total_ram_bytes(&self) -> u32 {
        let parts = [self.ram_bytes, self.heap_bytes, self.stack_bytes, self.mailbox_bytes];
        parts.into_iter().fold(0, u32::saturating_add)
    }

    /// The RAM that no input can use, which is negative if the stack may run into the data.
    pub fn guaranteed_free_bytes(&self) -> Option<i64> {
        let used = [self.ram_bytes, self.heap_bytes, self.mailbox_bytes, self.stack_bound_bytes?];
        Some(i64::from(RAM_BYTES) - used.into_iter().map(i64::from).sum::<i64>())
    }

    /// The mean score of its games.
    pub fn mean_score(&self) -> f64 {
        self.games.iter().map(|game| f64::from(game.score)).sum::<f64>()
            / self.games.len().max(1) as f64
    }
}

/// The cycles of decisions. A figure is `None` where there was no such decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cycles {
    /// The slowest first move of a game, which includes preparing the player.
    pub first_max: Option<u32>,
    /// The median cycles of a move, without each game's first.
    pub median: Option<u32>,
    /// The 99th percentile of a move's cycles, without each game's first.
    pub p99: Option<u32>,
    /// The slowest move after a game's first.
    pub max: Option<u32>,
    /// The sum over all moves, the first ones included.
    #[serde(default)]
    pub total: u64,
}

impl Cycles {
    /// Sums up the cycles of first moves and of later ones. Quantiles are by nearest rank.
    pub fn of(first: &[u32], mut later: Vec<u32>) -> Self {
        later.sort_unstable();
        let percentile = |percent: usize| {
            (later.len() * percent).div_ceil(100).checked_sub(1).map(|index| later[index])
        };
        let first_max = first.iter().copied().max();
        let total = first.iter().chain(&later).copied().map(u64::from).sum();
        Self { first_max, median: percentile(50), p99: percentile(99), max: percentile(100), total }
    }
}

/// The cycles of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameCycles {
    /// The game's seed.
    pub seed: Seed,
    /// The cycles of its moves.
    #[serde(flatten)]
    pub cycles: Cycles,
    /// The moves that were timed. A profile of an earlier release has 0.
    #[serde(default)]
    pub timed_moves: u32,
    /// Its share of [`Profile::late`].
    pub late: u32,
}

/// The stack that a program's call graph allows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StackBound {
    /// The chain of calls that takes most stack, the outermost first.
    pub chain: Vec<StackFrame>,
    /// The recursion or the indirect call that prevents a bound, if there is one.
    pub obstacle: Option<String>,
    /// What a trap adds, wherever it happens.
    pub trap_bytes: u32,
    /// What the USB interrupt of a UIAPduino adds.
    pub usb_bytes: u32,
}

impl StackBound {
    /// The bound, without a trap or USB.
    pub fn bytes(&self) -> Option<u32> {
        self.obstacle.is_none().then(|| self.chain.iter().map(|frame| frame.bytes).sum())
    }

    /// What can come on top of the stack of a sketch or of a strategy, and its bytes.
    pub fn addition(&self, is_sketch: bool) -> (&'static str, u32) {
        if is_sketch { ("USB's interrupt", self.usb_bytes) } else { ("a trap", self.trap_bytes) }
    }
}

/// A function in a chain of calls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StackFrame {
    /// The function's path.
    pub name: String,
    /// The stack that it takes itself.
    pub bytes: u32,
    /// Its largest variable, if that is large, with the inlined function that has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub largest: Option<String>,
}

impl fmt::Display for StackFrame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "  {:>10}  {}", self.bytes, self.name)?;
        self.largest.iter().try_for_each(|largest| write!(formatter, ", with {largest}"))
    }
}

/// The memory that a function or a variable takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    /// Its name. One in brackets stands for several things.
    pub name: String,
    /// Its code, wherever that is inlined, or its first value.
    pub flash_bytes: u32,
    /// Its static data.
    pub ram_bytes: u32,
}

/// A strategy's standing against a budget of cycles for one move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// The budget.
    pub cycles: u32,
    /// Whether [`Cycles::max`] is within it.
    pub is_within: bool,
    /// Whether it has the best mean among those that are.
    pub is_best: bool,
    /// Whether a paired test shows that the best is better.
    pub is_clearly_behind: bool,
    /// The games that the host played to judge it.
    pub host_games: u64,
    /// Its mean score in those.
    pub mean: f64,
    /// The 95 % interval of that mean.
    pub interval: Option<Interval>,
}

/// A game's result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameScore {
    /// Its seed.
    pub seed: Seed,
    /// Its score.
    pub score: u32,
    /// Its level, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// What a sketch has printed: the moves played so far, and a line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<(u32, String)>,
}

impl GameScore {
    /// The result of a record.
    pub fn of(record: &Record) -> Self {
        let notes = record.notes().iter().map(|note| (note.moves, note.text.clone())).collect();
        Self {
            seed: record.seed,
            score: record.score,
            level: record.level.map(Level::number),
            notes,
        }
    }
}

/// A position of a game, with its seed and its move number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    /// The game's seed.
    pub seed: Seed,
    /// The moves made so far.
    pub moves: u32,
    /// The rows, as in a board file, with `o` for the body.
    pub board: Vec<String>,
}

/// A position in which chip and host chose differently.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mismatch {
    /// The position.
    #[serde(flatten)]
    pub moment: Moment,
    /// The letter of the host's move.
    pub host: char,
    /// The letter of the chip's move.
    pub chip: char,
}

/// The cycles spent in a function's own code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Function {
    /// The function's path.
    pub name: String,
    /// Its cycles, without those of the functions that it calls.
    pub cycles: u64,
    /// Why its cost on a UIAPduino differs, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
}

/// The cycles spent on a line of source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// The path of its file.
    pub file: String,
    /// Its number there, from 1.
    pub line: u32,
    /// The function that it is part of.
    pub function: String,
    /// Its text, if the file could be read.
    pub source: String,
    /// Its cycles, with those of the small helpers that it calls.
    pub cycles: u64,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_by_nearest_rank_and_leave_out_first_moves() {
        let cycles = Cycles::of(&[7, 900], (1..=201).rev().collect());
        let Cycles { first_max, median, p99, max, total } = cycles;
        assert_eq!(total, 907 + 201 * 101);
        assert_eq!([first_max, median, p99, max], [900, 101, 199, 201].map(Some));
        assert_eq!(Cycles::of(&[], vec![]), Cycles::default());
    }
}

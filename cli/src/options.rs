//! Flags that several commands share.

use std::{
    num::NonZeroUsize,
    path::{self, Path, PathBuf},
};

use clap::Args;
use snakelab_bench::{Caption, Lab, LabError, Seeds, Threads, request::WantedSeeds};
use snakelab_simulator::{
    Arena, BoardFile, Food, RuleOptions, Settings, Span, names,
    numbers::within,
    strategies::grid::{Rules, Scoring, Tail},
};

use crate::exit;

/// The flags that choose the boards.
#[derive(Args, Default, PartialEq)]
#[command(
    next_help_heading = "Boards (N is a number, or a range such as 10-40 from which each seed draws)"
)]
pub struct BoardOptions {
    /// marathon, classic or trail [default: marathon]
    #[arg(long, value_parser = names::rules)]
    rules: Option<Rules>,
    /// Columns, 2 to 128 [default: marathon 10-40, classic 30, trail 16, a match 11]
    #[arg(short = 'W', long, value_name = "N", allow_negative_numbers = true)]
    width: Option<Span>,
    /// Rows, 2 to 128 [default: as for --width]
    #[arg(short = 'H', long, value_name = "N", allow_negative_numbers = true)]
    height: Option<Span>,
    /// Percent of cells that become walls in marathon, up to 90 [default: 0-20]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = Span::from_percent)]
    walls: Option<Span>,
    /// Foods on the board, or with % a share of the open cells [default: marathon 1-4% and at least 3, classic 1]
    #[arg(long, value_name = "N[%]", allow_negative_numbers = true)]
    food: Option<Food>,
    /// The most moves [default: marathon 4 × open cells, classic open cells squared]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    limit: Option<Span>,
    /// The level of trail, 1 to 20 [default: 1-20]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    level: Option<Span>,
    /// Do not replace eaten food in marathon
    #[arg(long)]
    no_refill: bool,
    /// Start as a straight line of this many cells; not in trail [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    start_length: Option<Span>,
    /// Whether a snake of length 3 or more may enter the cell that its tail leaves; not in trail [default: marathon enter, classic fatal]
    #[arg(long, value_name = "enter|fatal", value_parser = RuleOptions::parse_tail)]
    tail: Option<Tail>,
    /// Starve after this many moves in a row without food
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    hunger: Option<Span>,
    /// Score classic by the foods eaten, and not by the moves to fill the board
    #[arg(long, value_name = "eaten", value_parser = RuleOptions::parse_score)]
    score: Option<Scoring>,
    /// Play the boards of a file, drawn in rows of . # @ * (open, wall, head, food) and > v < ^ (body): seed i plays board i modulo their number
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
}

impl BoardOptions {
    /// Sets the width and height of seeded boards, unless a flag says otherwise.
    pub fn default_to_side(&mut self, side: u8) {
        if self.boards.is_none() {
            self.width.get_or_insert(Span::only(side.into()));
            self.height.get_or_insert(Span::only(side.into()));
        }
    }

    /// Sets the rules, unless a flag says otherwise.
    pub fn default_to_rules(&mut self, rules: Rules) {
        self.rules.get_or_insert(rules);
    }

    /// The settings that were given, and the file of boards.
    pub fn given(&self) -> (Settings, Option<&Path>) {
        let Self {
            rules,
            width,
            height,
            walls,
            food,
            limit,
            level,
            no_refill,
            start_length,
            tail,
            hunger,
            score,
            ref boards,
        } = *self;
        let settings = Settings {
            rules,
            width,
            height,
            walls,
            food,
            limit,
            level,
            no_refill,
            start_length,
            tail,
            hunger,
            score,
        };
        (settings, boards.as_deref())
    }

    /// The boards that they ask for.
    pub fn arena(&self) -> anyhow::Result<Arena> {
        Ok(match self.given() {
            (settings, Some(path)) => Arena::from_file(BoardFile::read(path)?, settings)?,
            (settings, None) => Arena::seeded(settings)?,
        })
    }
}

/// The flags that choose the seeds.
#[derive(Args)]
pub struct SeedOptions {
    /// Play seeds 0 to N-1; with --boards the default is each board once
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=Seeds::MAX))]
    games: Option<u64>,
    /// Play these seeds, such as 0-99 or 3,7,20-29
    #[arg(long, conflicts_with = "games", allow_negative_numbers = true)]
    seeds: Option<Seeds>,
}

impl SeedOptions {
    /// The seeds that they ask for.
    pub fn wanted(&self) -> WantedSeeds {
        let first = || self.games.map_or(WantedSeeds::Usual, WantedSeeds::First);
        self.seeds.clone().map_or_else(first, WantedSeeds::Listed)
    }
}

/// The flag that says where the lab is.
#[derive(Args)]
pub struct LabOptions {
    /// The folder where runs are kept
    #[arg(long, value_name = "DIR", default_value = Lab::DEFAULT_FOLDER)]
    pub lab: PathBuf,
}

impl LabOptions {
    /// Opens the lab, which must be there.
    pub fn open(&self) -> Result<Lab, LabError> {
        Lab::open(&self.lab)
    }
}

/// The flags that say where a new run is kept.
#[derive(Args)]
pub struct SaveOptions {
    /// A name by which to find the run again
    #[arg(long, conflicts_with = "no_save", allow_hyphen_values = true, value_parser = Caption::parse_label)]
    pub label: Option<String>,
    /// A line about the run, for `history` and the report
    #[arg(long, value_name = "TEXT", conflicts_with = "no_save", allow_hyphen_values = true, value_parser = Caption::parse_note)]
    note: Option<String>,
    /// The lab.
    #[command(flatten)]
    pub lab: LabOptions,
    /// Write no file
    #[arg(long, conflicts_with = "open")]
    pub no_save: bool,
    /// What is done with the report.
    #[command(flatten)]
    pub open: OpenOptions,
}

impl SaveOptions {
    /// The label and the note.
    pub fn caption(&self) -> Caption {
        Caption { label: self.label.clone(), note: self.note.clone() }
    }
}

/// The flag for the number of threads.
#[derive(Args)]
pub struct ThreadOptions {
    /// The number of threads, up to 1024; it changes no result [default: one for each core, or 1 if a Battlesnake server plays]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=1024_u16))]
    threads: Option<u16>,
}

impl ThreadOptions {
    /// The threads of a command that has its process to itself.
    pub fn threads(&self) -> Threads {
        let count = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        Threads { count, ..whole_process() }
    }
}

/// A thread for each core, for a command that has its process to itself.
pub fn whole_process() -> Threads {
    Threads { count: None, interrupt: Some(exit::interrupt_flag()), kills_strays: true }
}

/// The flag that opens a page.
#[derive(Args)]
pub struct OpenOptions {
    /// Open the page that is written in the browser
    #[arg(long)]
    pub open: bool,
}

impl OpenOptions {
    /// Opens a file that has been written.
    pub fn open_if_asked(&self, page: &Path) {
        if self.open {
            open_browser(path::absolute(page).unwrap_or(page.into()).as_os_str());
        }
    }
}

/// A browser that cannot be opened is only a warning, since the page is there all the same.
pub fn open_browser(page: &std::ffi::OsStr) {
    if open::that_detached(page).is_err() {
        log::warn!("cannot start a browser; open {} yourself", page.display());
    }
}

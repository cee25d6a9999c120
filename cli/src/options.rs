//! Flags that several commands share.

use std::{
    cell::OnceCell,
    num::NonZeroUsize,
    ops::RangeInclusive,
    path::{self, Path, PathBuf},
    time::Duration,
};

use clap::{Args, ValueEnum};
use snakelab_bench::{Crew, Lab, LabError, Metric, Seeds, Shard, export::Lines};
use snakelab_simulator::{
    Arena, BoardFile, Detail, Food, RuleOptions, Settings, Span, names, numbers,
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
    /// Columns, 2 to 128 [default: marathon 10-40, classic 30, trail 16]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    width: Option<Span>,
    /// Rows, 2 to 128 [default: as for --width]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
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

    /// Refuses flags that ask for other boards than those of a saved run. Giving none is fine.
    pub fn check_against(&self, saved: &Arena) -> anyhow::Result<()> {
        if *self == Self::default() || self.arena()?.is_same_as(saved) {
            return Ok(());
        }
        Err(exit::usage(
            "the saved run was played on other boards; leave the board flags out, and its own are used",
        ))
    }

    pub fn arena(&self) -> anyhow::Result<Arena> {
        let mut settings = Settings::default();
        settings.rules = self.rules;
        settings.width = self.width;
        settings.height = self.height;
        settings.walls = self.walls;
        settings.food = self.food;
        settings.limit = self.limit;
        settings.level = self.level;
        settings.no_refill = self.no_refill;
        settings.start_length = self.start_length;
        settings.tail = self.tail;
        settings.hunger = self.hunger;
        settings.score = self.score;
        Ok(match &self.boards {
            Some(path) => Arena::from_file(BoardFile::read(path)?, settings)?,
            None => Arena::seeded(settings)?,
        })
    }
}

/// The flags that choose the seeds.
#[derive(Args)]
pub struct SeedOptions {
    /// Play seeds 0 to N-1; with --boards the default is each board once
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(1..=Seeds::MAX))]
    games: Option<u64>,
    /// Play these seeds, such as 0-99 or 3,7,20-29
    #[arg(long, conflicts_with = "games", allow_negative_numbers = true)]
    seeds: Option<Seeds>,
}

impl SeedOptions {
    /// The seeds that were asked for among those that are `available`; `--games` takes the lowest.
    pub fn among(&self, available: &Seeds) -> Option<Seeds> {
        match &self.seeds {
            Some(seeds) => seeds.shared_with(available),
            None => {
                Some(self.games.map_or_else(|| available.clone(), |games| available.lowest(games)))
            }
        }
    }

    /// How many seeds were asked for, if any were.
    pub(crate) fn count(&self) -> Option<u64> {
        self.games.or(self.seeds.as_ref().map(Seeds::count))
    }

    pub fn seeds(&self, arena: &Arena, default_games: u64) -> anyhow::Result<Seeds> {
        let each_board = arena.file_len().map(|boards| boards as u64);
        self.or_first(each_board.unwrap_or(default_games))
    }

    /// The seeds that were asked for, or else this many from 0.
    pub(crate) fn or_first(&self, default_games: u64) -> anyhow::Result<Seeds> {
        let games = self.games.unwrap_or(default_games);
        Ok(self.seeds.clone().map_or_else(|| Seeds::first(games), Ok)?)
    }
}

#[derive(Args)]
pub struct LabOptions {
    /// The folder where runs are kept
    #[arg(long, value_name = "DIR", default_value = Lab::DEFAULT_FOLDER)]
    pub lab: PathBuf,
    #[arg(skip)]
    opened: OnceCell<Lab>,
}

impl LabOptions {
    pub fn open(&self) -> Result<Lab, LabError> {
        Lab::open(&self.lab)
    }

    /// The lab, which is opened at the first call, unless the folder holds none.
    pub(crate) fn if_there_is_one(&self) -> Result<Option<&Lab>, LabError> {
        if self.opened.get().is_none() {
            match self.open() {
                Err(LabError::Empty { .. }) => {}
                lab => drop(self.opened.set(lab?)),
            }
        }
        Ok(self.opened.get())
    }
}

/// The flags that say which part of a new run is played, and where it is kept.
#[derive(Args)]
pub struct SaveOptions {
    /// Play only every N-th seed, from the K-th; `snakelab merge` joins the parts
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// A name by which to find the run again
    #[arg(long, conflicts_with = "no_save", allow_hyphen_values = true)]
    pub label: Option<String>,
    #[command(flatten)]
    pub lab: LabOptions,
    /// Write no file
    #[arg(long, conflicts_with = "open")]
    pub no_save: bool,
    #[command(flatten)]
    pub open: OpenOptions,
}

#[derive(Args)]
pub struct ThreadOptions {
    /// The number of threads, up to 1024; it changes no result [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(1..=1024_u16))]
    threads: Option<u16>,
}

impl ThreadOptions {
    pub fn count(&self) -> Option<NonZeroUsize> {
        self.threads.and_then(|threads| NonZeroUsize::new(threads.into()))
    }

    /// The threads of a command that has its process to itself.
    pub fn crew(&self) -> Crew {
        let mut crew = Crew::default();
        crew.threads = self.count();
        crew.interrupt = Some(exit::interrupt_flag());
        crew.kills_strays = true;
        crew
    }
}

#[derive(Args)]
pub struct OpenOptions {
    /// Open the page that is written in the browser
    #[arg(long)]
    pub open: bool,
}

impl OpenOptions {
    /// A browser that cannot be opened is only a warning, since the page is there all the same.
    pub fn open_if_asked(&self, page: &Path) {
        let open = || open::that_detached(path::absolute(page)?);
        if self.open && open().is_err() {
            log::warn!("cannot open a browser for {}", page.display());
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Jsonl,
    Csv,
}

impl Format {
    /// The exporter's format, for the formats that print one record a line.
    pub fn lines(self) -> Option<Lines> {
        match self {
            Self::Table | Self::Json => None,
            Self::Jsonl => Some(Lines::Json),
            Self::Csv => Some(Lines::Csv),
        }
    }
}

/// The detail of records with or without `--replays`.
pub fn detail(replays: bool) -> Detail {
    if replays { Detail::Replay } else { Detail::Outcome }
}

//! Flags that several commands share.

use std::{num::NonZeroUsize, path::PathBuf};

use clap::{Args, ValueEnum, value_parser};
use snakelab_bench::{Crew, Lab, LabError, Metric, Seeds, export::Lines};
use snakelab_simulator::{
    Arena, BoardFile, Detail, Food, Settings, Span, names, strategies::grid::Rules,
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
    /// Rows, likewise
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
    /// Play the boards of a file, drawn in rows of . # @ * (open, wall, head, food): seed i plays board i modulo their number
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
}

impl BoardOptions {
    /// Makes boards that are drawn from seeds this wide and high, unless a flag says otherwise.
    pub fn default_to_side(&mut self, side: u8) {
        if self.boards.is_none() {
            self.width.get_or_insert(Span::only(side.into()));
            self.height.get_or_insert(Span::only(side.into()));
        }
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
        Ok(match &self.boards {
            Some(path) => {
                let file = BoardFile::read(path)?;
                file.warning().inspect(|warning| exit::note(format_args!("warning: {warning}")));
                Arena::from_file(file, settings)?
            }
            None => Arena::seeded(settings)?,
        })
    }
}

/// The flags that choose the seeds.
#[derive(Args)]
pub struct SeedOptions {
    /// Play seeds 0 to N-1; with --boards the default is each board once
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..=Seeds::MAX))]
    games: Option<u64>,
    /// Play these seeds, such as 0-99,512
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

    pub fn seeds(&self, arena: &Arena, default_games: u64) -> anyhow::Result<Seeds> {
        let each_board = arena.file_len().map(|boards| boards as u64);
        let games = self.games.or(each_board).unwrap_or(default_games);
        Ok(self.seeds.clone().map_or_else(|| Seeds::first(games), Ok)?)
    }
}

#[derive(Args)]
pub struct LabOptions {
    /// The folder where runs are kept
    #[arg(long, value_name = "DIR", default_value = "snakelab-results")]
    pub lab: PathBuf,
}

impl LabOptions {
    pub fn open(&self) -> Result<Lab, LabError> {
        Lab::open(&self.lab)
    }
}

#[derive(Args)]
pub struct ThreadOptions {
    /// The number of threads, up to 1024; it changes no result [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadOptions {
    pub fn crew(&self) -> Crew {
        let mut crew = Crew::default();
        crew.threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        crew.interrupt = Some(exit::interrupt_flag());
        crew.kills_strays = true;
        crew
    }
}

pub fn metric(name: &str) -> Result<Metric, names::UnknownName> {
    names::find("metric", name, Metric::ALL, Metric::name)
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Jsonl,
    Csv,
}

impl Format {
    /// The format as one with a record a line, if it is one.
    pub fn lines(self) -> Option<Lines> {
        match self {
            Self::Table | Self::Json => None,
            Self::Jsonl => Some(Lines::Json),
            Self::Csv => Some(Lines::Csv),
        }
    }
}

/// What `--replays` asks for.
pub fn detail(replays: bool) -> Detail {
    if replays { Detail::Replay } else { Detail::Outcome }
}

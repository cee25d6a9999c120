//! `snakelab puzzle`

use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::PathBuf,
};

use anyhow::anyhow;
use clap::{Args, Subcommand};
use snakelab_puzzles::{
    InputError, abbott,
    diagonal::{Budget, Puzzle},
    sokoban,
};
use snakelab_simulator::{names::printable, text};

use snakelab_cli::{exit::usage, help::Help};
use snakelab_simulator::numbers::within;

const MIB: u64 = 1 << 20;
const MILLION: u64 = 1_000_000;
/// The largest input.
const MAX_BYTES: u64 = 32 * MIB;
/// The part of `--memory` that the program takes before it searches.
const BASE_MEMORY_BYTES: u64 = 6 * MIB;

#[derive(Subcommand)]
pub enum Tool {
    /// Find a shortest route through each maze of Abbott's Revenge (UVa 816)
    #[command(examples = ["snakelab puzzle abbott mazes.txt"])]
    Abbott(Input),
    /// Find the fewest turns in which pieces that move diagonally reach their targets
    #[command(examples = ["snakelab puzzle diagonal --show board.txt"])]
    Diagonal(DiagonalOptions),
    /// Rebuild Sokoban levels from their solutions
    #[command(examples = ["snakelab puzzle lurd2xsb solutions.sok"])]
    Lurd2xsb(LevelOptions),
}

#[derive(Args)]
pub struct DiagonalOptions {
    #[command(flatten)]
    input: Input,
    /// Set `move step`, `turn round` and `goal any`, whatever the file says
    #[arg(long)]
    paciencia: bool,
    /// Print the moves too
    #[arg(long)]
    show: bool,
    /// The memory past which the search goes on by iterative deepening: MiB, or as in 500K or 2G
    #[arg(long, value_name = "SIZE", default_value = "256", allow_negative_numbers = true, value_parser = bytes)]
    memory: u64,
    /// The steps of work, in millions, after which the search gives up
    #[arg(long, value_name = "N", default_value_t = Budget::default().effort / MILLION, allow_negative_numbers = true, value_parser = within(1..=u64::MAX))]
    effort: u64,
}

#[derive(Args)]
pub struct LevelOptions {
    #[command(flatten)]
    input: Input,
    /// Make the rest of each level's rectangle wall too
    #[arg(long)]
    fill: bool,
}

#[derive(Args)]
pub struct Input {
    /// The file to read, in a format of docs/reference/puzzles.md; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn execute(tool: &Tool) -> anyhow::Result<()> {
    let output = &mut BufWriter::new(io::stdout().lock());
    match tool {
        Tool::Abbott(input) => {
            let mazes = input.parse(abbott::parse)?;
            mazes.iter().try_for_each(|maze| output.write_all(maze.answer().as_bytes()))?;
        }
        Tool::Diagonal(options) => diagonal(options, output)?,
        Tool::Lurd2xsb(options) => lurd2xsb(options, output)?,
    }
    Ok(output.flush()?)
}

fn diagonal(options: &DiagonalOptions, output: &mut impl Write) -> anyhow::Result<()> {
    let mut puzzle: Puzzle = options.input.parse(str::parse)?;
    if options.paciencia {
        puzzle.rules = puzzle.rules.paciencia();
    }
    let budget = Budget {
        memory: options.memory.saturating_sub(BASE_MEMORY_BYTES).try_into().unwrap_or(usize::MAX),
        effort: options.effort.saturating_mul(MILLION),
    };
    let advise = |limit| anyhow!("{limit}; more --memory and --effort may settle it");
    let Some(plan) = puzzle.solve(budget).map_err(advise)? else {
        return Ok(writeln!(output, "-1")?);
    };
    writeln!(output, "{}", plan.turns())?;
    if options.show {
        plan.moves().iter().try_for_each(|one| writeln!(output, "{one}"))?;
    }
    Ok(())
}

fn lurd2xsb(options: &LevelOptions, output: &mut impl Write) -> anyhow::Result<()> {
    for (index, mut level) in options.input.parse(sokoban::rebuild)?.into_iter().enumerate() {
        if options.fill {
            level.fill();
        }
        write!(output, "{}{level}", if index > 0 { "\n" } else { "" })?;
    }
    Ok(())
}

fn bytes(size: &str) -> Result<u64, parse_size::Error> {
    parse_size::Config::new().with_binary().with_default_factor(MIB).parse_size(size)
}

impl Input {
    fn parse<T>(&self, parse: fn(&str) -> Result<T, InputError>) -> anyhow::Result<T> {
        let bytes =
            self.read().map_err(|error| self.error(None, &format!("cannot be read: {error}")))?;
        if bytes.len() as u64 > MAX_BYTES {
            let cause = format!("a puzzle file may have at most {} MiB", MAX_BYTES / MIB);
            return Err(self.error(None, &cause));
        }
        parse(&text::decode(&bytes)).map_err(|error| self.error(error.line(), error.cause()))
    }

    /// The content, or enough of it to show that it is too long.
    fn read(&self) -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> =
            if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(&self.file)?) };
        let mut bytes = Vec::new();
        source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn is_stdin(&self) -> bool {
        self.file.as_os_str() == "-"
    }

    fn error(&self, line: Option<usize>, cause: &str) -> anyhow::Error {
        let name = if self.is_stdin() {
            "<stdin>".into()
        } else {
            printable(&self.file.to_string_lossy())
        };
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        usage(format_args!("{name}{line}: {cause}"))
    }
}

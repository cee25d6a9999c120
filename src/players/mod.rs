//! The arguments that name players: strategies, bots, and the games of saved runs.

mod bots;
mod param;
pub mod sides;
pub(crate) mod snakes;

use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
};

use clap::{ArgMatches, Args, Command, FromArgMatches};
use snakelab_bench::{RunError, Side};
use snakelab_simulator::{Board, Detail, Entrant, Orphanage, Record, strategies::grid::Rules};

use crate::{exit, progress::Complaints};
use bots::BotOptions;
pub use bots::DebugOptions;

#[derive(Args)]
struct Flags {
    /// A strategy, a bot's command, or RUN/NAME for the games of a saved run. RUN alone will do if
    /// it has one player
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,
    /// One of `snakelab strategies`, or RUN/NAME. Each use enters a player, and so does each value
    /// of a list or a range, as in multi:depth=1,3-5
    #[arg(short, long, value_name = "NAME[:KEY=VALUE]")]
    strategy: Vec<String>,
    /// A program that plays through the protocol of docs/bots.md, as a shell command
    #[arg(long, value_name = "[LABEL=]COMMAND")]
    bot: Vec<String>,
    #[command(flatten)]
    bots: BotOptions,
}

/// A player as it was asked for.
#[derive(Clone)]
pub enum Request {
    Strategy(String),
    Bot(String),
    /// An argument without a flag.
    Plain(String),
    /// A player that the program around the command supplies.
    Supplied(Box<Entrant>),
}

impl Request {
    pub fn text(&self) -> &str {
        match self {
            Self::Strategy(text) | Self::Bot(text) | Self::Plain(text) => text,
            Self::Supplied(entrant) => entrant.name(),
        }
    }
}

/// Players in the order of the command line, which clap's own fields would lose.
pub struct Players {
    pub requests: Vec<Request>,
    bots: BotOptions,
}

/// Plays a single game or reads a saved one. A bot's standard error is passed through, and its
/// input is written to `input_file`. If it loses by its own fault, a message says what went wrong.
pub fn play_one(
    side: &Side<'_>,
    board: &Board,
    detail: Detail,
    input_file: Option<&Path>,
) -> anyhow::Result<Record> {
    if input_file.is_some() && !matches!(side, Side::Live(entrant) if entrant.bot().is_some()) {
        return Err(exit::usage("--save-input needs a bot that plays now; name it with --bot"));
    }
    if let Some(file) = input_file.filter(|file| !is_replaceable_input(file)) {
        return Err(exit::usage(format!(
            "{} is not a bot's saved input, and would be lost; move it, or name another file",
            file.display()
        )));
    }
    match side {
        Side::Live(entrant) => play_live(&bots::for_one_game(entrant, input_file), board, detail),
        Side::Saved { lab, run, entry } => match lab.game(run, board.seed, *entry, detail)? {
            Some(game) => Ok(game.record),
            None => Err(exit::usage(RunError::NotSaved { name: side.name(), seed: board.seed })),
        },
        _ => Err(exit::usage(format!("{} cannot play a single game", side.name()))),
    }
}

/// Whether a file has nothing to lose, or starts as the first message of a game does.
fn is_replaceable_input(file: &Path) -> bool {
    let is_input = |text: &[u8]| {
        let rest = Rules::ALL.iter().find_map(|rules| text.strip_prefix(rules.name().as_bytes()));
        text.is_empty() || matches!(rest, Some([b' ', b'0'..=b'9', ..]))
    };
    !file.is_file() || fs::read(file).is_ok_and(|text| is_input(&text))
}

fn play_live(entrant: &Entrant, board: &Board, detail: Detail) -> anyhow::Result<Record> {
    let _orphanage = entrant.bot().map(|_| Orphanage::open());
    // A strategy cannot be stopped, so Ctrl-C must end the process without waiting for it.
    let never = AtomicBool::new(false);
    let stop = if entrant.bot().is_some() { exit::interrupt_flag() } else { &never };
    let played = entrant.try_play(stop, board, detail);
    if stop.load(Ordering::Relaxed) {
        return Err(RunError::Interrupted.into());
    }
    let name = entrant.name().to_owned();
    let record = played.map_err(|cause| RunError::Unplayed { name, seed: board.seed, cause })?;
    if let Some(message) = Complaints::default().message_for(entrant.name(), &record) {
        exit::note(message);
    }
    Ok(record)
}

/// Makes a value of the text of an argument.
pub(crate) type Reader<T> = fn(String) -> T;

/// The values of several arguments, each made by its reader, in the order of the command line.
pub(crate) fn in_typed_order<T>(matches: &ArgMatches, kinds: &[(&str, Reader<T>)]) -> Vec<T> {
    let mut placed = Vec::new();
    for &(id, kind) in kinds {
        if let Ok(Some(texts)) = matches.try_get_many::<String>(id) {
            placed
                .extend(matches.indices_of(id).into_iter().flatten().zip(texts.cloned().map(kind)));
        }
    }
    placed.sort_by_key(|&(place, _)| place);
    placed.into_iter().map(|(_, value)| value).collect()
}

impl FromArgMatches for Players {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let kinds: [(_, Reader<_>); _] =
            [("strategy", Request::Strategy), ("bot", Request::Bot), ("players", Request::Plain)];
        let bots = Flags::from_arg_matches(matches)?.bots;
        Ok(Self { requests: in_typed_order(matches, &kinds), bots })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|players| *self = players)
    }
}

impl Args for Players {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}

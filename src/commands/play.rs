//! `snakelab play`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::{Args, ValueEnum};
use snakelab_bench::{
    Side,
    export::{Exporter, Lines},
};
use snakelab_reports::{animation, counted, game_page, scoreboard, write_animation, write_page};
use snakelab_simulator::{
    Arena, Board, Catalog, Detail, Entrant, Game, Record, Seed, names::excerpt, numbers,
    strategies::grid::Large,
};

use crate::{
    exit::{note, usage},
    options::{BoardOptions, LabOptions, OpenOptions, number},
    players::{DebugOptions, Players, Request, play_one, sides},
    selection::entry_of,
    terminal,
};

const DEFAULT_STRATEGY: &str = "multi";
/// The default moves a second.
const WATCHING_SPEED: u32 = 40;
const HAND_SPEED: u32 = 7;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Jsonl,
    Csv,
    Board,
}

/// A place in a game.
#[derive(Clone, Copy)]
enum Moment {
    After(u64),
    BeforeEnd(u64),
}

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    players: Players,
    #[command(flatten)]
    debug: DebugOptions,
    /// The seed of the game [default: 0, or the first of a saved run]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(0..=Seed::MAX))]
    seed: Option<Seed>,
    /// Show the stored games of a saved run. -s names its strategies; the default is its best, and
    /// with --html its best two. With --bot, that bot plays anew on the run's board
    #[arg(long, value_name = "RUN", num_args = 0..=1, default_missing_value = "latest")]
    run: Option<String>,
    /// Write a page that shows one game, or two side by side
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write one game as an animation
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    #[command(flatten)]
    open: OpenOptions,
    /// Play the game yourself with the arrow keys, and then see what the strategies score there
    #[arg(long, conflicts_with_all = ["run", "html", "gif", "at", "format", "replays", "save_input"])]
    hand: bool,
    /// Go to the position after this many moves, or with a minus sign this many before the end
    #[arg(long, value_name = "MOVE", allow_negative_numbers = true, conflicts_with = "gif", value_parser = Moment::parse)]
    at: Option<Moment>,
    /// Moves a second on a terminal [default: 40, or by hand 7]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(1..=u32::MAX))]
    speed: Option<u32>,
    /// table shows the game, board writes a position as a board file, and the others give its record
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    /// Add the board and every move to the record
    #[arg(long)]
    replays: bool,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    boards: BoardOptions,
}

/// Named games on one board of an arena.
type Games = (Arena, Vec<(String, Record)>);

pub fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let file = options.html.as_ref().or(options.gif.as_ref());
    if options.open.open && file.is_none() {
        return Err(usage("--open needs a file to open; add --html FILE"));
    }
    if options.at.is_some() && ![Format::Table, Format::Board].contains(&options.format) {
        return Err(usage("a record is of a whole game; use --at with --format board"));
    }
    if options.hand {
        return options.play_by_hand(catalog);
    }
    let has_bot = options.players.requests.iter().any(|it| matches!(it, Request::Bot(_)));
    let (arena, games) = match &options.run {
        Some(run) if !has_bot && options.debug.save_input.is_none() => options.saved_games(run)?,
        _ => options.named_games(catalog)?,
    };
    if let Some(path) = &options.gif {
        write_animation(path, &animation(&games[0].1)?)?;
    }
    if let Some(path) = &options.html {
        let at = options.at.map(|moment| moment.moves_into(&games[0].1)).transpose()?;
        write_page(path, &game_page(games.clone(), at.unwrap_or(0))?)?;
    }
    for path in [&options.gif, &options.html].into_iter().flatten() {
        note(format_args!("Wrote {}", path.display()));
    }
    file.inspect(|file| options.open.open_if_asked(file));

    let lines = if options.format == Format::Csv { Lines::Csv } else { Lines::Json };
    let has_notes = games.iter().any(|(_, record)| !record.notes().is_empty());
    let mut exporter = Exporter::new(io::stdout(), lines, &arena).with_notes(has_notes);
    let speed = options.speed.unwrap_or(WATCHING_SPEED);
    for (name, mut record) in games {
        let at = || options.at.map(|moment| moment.moves_into(&record)).transpose();
        match options.format {
            Format::Table if file.is_some() => terminal::print_outcome(&name, &record)?,
            Format::Table => terminal::watch(&name, &record, speed, at()?)?,
            Format::Board => {
                write!(
                    io::stdout(),
                    "{}",
                    position_file(&arena, &name, &record, at()?.unwrap_or(0))
                )?;
            }
            _ => {
                record.replay.take_if(|_| !options.replays);
                exporter.write(&name, &record)?;
            }
        }
    }
    Ok(())
}

/// The position after some moves of a game, as a board file.
pub fn position_file(arena: &Arena, player: &str, record: &Record, moves: u32) -> String {
    let mut game = Game::<Large>::owned(arena.board(record.seed), Detail::Outcome);
    for &step in record.replay.iter().flat_map(|replay| &replay.path).take(moves as usize) {
        game.play(step);
    }
    let board = record.name.as_deref().map_or(format!("seed {}", record.seed), excerpt);
    let name = format!("{}, {board}, move {moves}", excerpt(player));
    game.to_board_file(&name)
}

impl Moment {
    fn parse(text: &str) -> Result<Self, numbers::NumberError> {
        match text.trim().strip_prefix('-') {
            Some(moves) => numbers::whole(moves).map(Self::BeforeEnd),
            None => numbers::whole(text).map(Self::After),
        }
    }

    fn moves_into(self, record: &Record) -> anyhow::Result<u32> {
        let (Self::After(moves) | Self::BeforeEnd(moves)) = self;
        let moves =
            u32::try_from(moves).ok().filter(|&moves| moves <= record.moves).ok_or_else(|| {
                usage(format!(
                    "--at is beyond the game, which has {}",
                    counted(record.moves.into(), "move")
                ))
            })?;
        Ok(if let Self::After(_) = self { moves } else { record.moves - moves })
    }
}

impl Options {
    fn play_by_hand(&self, catalog: &Catalog) -> anyhow::Result<()> {
        let mut rivals = self.players.sides(&self.lab, catalog)?;
        let (arena, board) = self.board_for(&rivals)?;
        if rivals.is_empty() {
            let specialist = catalog.specialist_for(&arena).map(Entrant::new);
            rivals
                .extend(catalog.defaults_for(&arena).into_iter().chain(specialist).map(Side::Live));
        }
        let game = terminal::play_by_hand(&board, self.speed.unwrap_or(HAND_SPEED))?;
        let names = sides::names(&rivals)?;
        let mut records = Vec::new();
        for (name, rival) in names.iter().zip(&rivals) {
            records.push((name.as_str(), play_one(rival, &board, Detail::Outcome, None)?));
        }
        let table = scoreboard(&game.so_far(), game.end().is_none(), &records);
        Ok(writeln!(io::stdout(), "{table}")?)
    }

    fn named_games(&self, catalog: &Catalog) -> anyhow::Result<Games> {
        let mut players = self.players.sides(&self.lab, catalog)?;
        if players.is_empty() {
            players.extend(catalog.enter(&[DEFAULT_STRATEGY])?.into_iter().map(Side::Live));
        }
        self.check_count(players.len())?;
        let input_file = self.debug.save_input.as_deref();
        if input_file.is_some() && players.len() > 1 {
            return Err(usage("--save-input is for one bot, so name no second player"));
        }
        let (arena, board) = self.board_for(&players)?;
        let mut games = Vec::new();
        for (name, player) in sides::names(&players)?.into_iter().zip(&players) {
            games.push((name, play_one(player, &board, Detail::Replay, input_file)?));
        }
        Ok((arena, games))
    }

    /// The board of the game and its arena, which each of the players can play.
    fn board_for(&self, players: &[Side<'_>]) -> anyhow::Result<(Arena, Board)> {
        let (arena, saved_seeds) = match &self.run {
            Some(run) => {
                let plan = self.lab.open()?.find(run)?.plan;
                self.boards.check_against(&plan.arena)?;
                (plan.arena, Some(plan.seeds))
            }
            None => sides::arena(players, &self.boards)?,
        };
        players.iter().try_for_each(|player| player.check(&arena))?;
        let seed = self.seed.or_else(|| saved_seeds?.iter().next());
        let board = arena.board(seed.unwrap_or(0));
        Ok((arena, board))
    }

    fn saved_games(&self, name: &str) -> anyhow::Result<Games> {
        let lab = self.lab.open()?;
        let run = lab.find(name)?;
        self.boards.check_against(&run.plan.arena)?;
        let mut names: Vec<&str> = self.players.requests.iter().map(Request::text).collect();
        if names.is_empty() {
            // A run that is not finished has no standings.
            names.extend(run.standings.iter().map(|it| it.name.as_str()));
            names.extend(run.plan.entries.iter().map(|it| it.name.as_str()).skip(names.len()));
            names.truncate(if self.html.is_some() && self.gif.is_none() { 2 } else { 1 });
        }
        self.check_count(names.len())?;
        let (seed, mut games) = (self.seed.or(run.plan.seeds().next()).unwrap_or(0), Vec::new());
        for name in names {
            let game = lab.game(&run, seed, entry_of(&run, name)?, Detail::Replay)?;
            let game = game.ok_or_else(|| {
                usage(format!("run {} has no game of {name} on seed {seed}", run.id))
            })?;
            games.push((name.to_owned(), game.record));
        }
        Ok((run.plan.arena.clone(), games))
    }

    fn check_count(&self, players: usize) -> anyhow::Result<()> {
        match (players, &self.html, &self.gif) {
            (1, _, _) | (2, Some(_), None) => Ok(()),
            _ => Err(usage("play shows one strategy, or with --html FILE alone two side by side")),
        }
    }
}

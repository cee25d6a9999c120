//! `snakelab play`

mod solo;
mod versus;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::{Args, ValueEnum};
use snakelab_bench::{
    Contest, Detail, Lab, Plan, RunId, Source,
    export::Extras,
    request::{Request, Wanted},
};
use snakelab_cli::{
    exit::{note, usage},
    options::OpenOptions,
};
use snakelab_reports::{ReportError, counted, write_animation, write_page};
use snakelab_simulator::{
    Catalog,
    numbers::{self, within},
};

use super::single::{self, SingleOptions};
use crate::{
    game::{Game, for_kind},
    output,
};
pub use solo::position_file;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Jsonl,
    Csv,
    Board,
}

impl Format {
    /// The same format for records, unless it shows a game.
    pub fn of_records(self) -> Option<output::Format> {
        match self {
            Self::Table | Self::Board => None,
            Self::Json => Some(output::Format::Json),
            Self::Jsonl => Some(output::Format::Jsonl),
            Self::Csv => Some(output::Format::Csv),
        }
    }
}

/// A place in a game.
#[derive(Clone, Copy)]
enum Moment {
    After(u64),
    BeforeEnd(u64),
}

#[derive(Args)]
pub struct Options {
    /// Which of the seed's matches, from 0 in the order of the records [default: the first that has the players]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=u32::MAX))]
    rotation: Option<u32>,
    /// Show the stored games of a saved run. -s names its players; the default for solo games is its best, and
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
    /// Moves a second on a terminal [default: 40, by hand 7, and for a match 8]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=u32::MAX))]
    speed: Option<u32>,
    /// table shows the game, board writes a position as a board file, and the others give its record
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    /// Add the board and every move to the record
    #[arg(long)]
    replays: bool,
    #[command(flatten)]
    single: SingleOptions,
}

/// A kind of game of which `play` shows one.
trait Shown: Game {
    /// The players where none is named.
    const USUAL_PLAYERS: &[&str];
    /// The moves a second where none are given.
    const USUAL_SPEED: u32;
    /// The most games in a page.
    const SIDE_BY_SIDE: usize;

    fn moves(record: &Self::Record) -> u32;

    fn animation(plan: &Plan<Self>, record: &Self::Record) -> Result<Vec<u8>, ReportError>;

    /// A page that opens after this many moves.
    fn page(games: &Games<Self>, moves: u32) -> Result<String, ReportError>;

    /// A line that says how a game ended.
    fn outcome(plan: &Plan<Self>, record: &Self::Record) -> String;

    fn watch(
        plan: &Plan<Self>,
        record: &Self::Record,
        speed: u32,
        at: Option<u32>,
    ) -> anyhow::Result<()>;

    /// The position after some moves, as a board file.
    fn board_file(plan: &Plan<Self>, record: &Self::Record, moves: u32) -> anyhow::Result<String>;
}

/// Games on one seed, with the run that they come from if they are saved.
struct Games<G: Contest> {
    plan: Plan<G>,
    records: Vec<G::Record>,
    saved: Option<(Lab, RunId)>,
}

pub fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let SingleOptions { players, game, lab, .. } = &options.single;
    if options.open.open && options.file().is_none() {
        return Err(usage("--open needs a file to open; add --html FILE"));
    }
    if options.at.is_some() && options.format.of_records().is_some() {
        return Err(usage("a record is of a whole game; use --at with --format board"));
    }
    if options.hand {
        return solo::play_by_hand(options, catalog);
    }
    let kind = match &options.run {
        Some(run) => lab.open().and_then(|lab| lab.kind(lab.find_id(run)?))?,
        None => players.kind(game, lab, catalog),
    };
    for_kind!(kind, show(options, catalog))
}

fn show<G: Shown>(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let games @ Games { plan, records, .. } = &options.games::<G>(catalog)?;
    let at = options.at.map(|moment| moment.moves_into(G::moves(&records[0]))).transpose()?;
    if let Some(path) = &options.gif {
        write_animation(path, &G::animation(plan, &records[0])?)?;
    }
    if let Some(path) = &options.html {
        write_page(path, &G::page(games, at.unwrap_or(0))?)?;
    }
    for path in [&options.gif, &options.html].into_iter().flatten() {
        note(format_args!("Wrote {}", path.display()));
    }
    options.file().inspect(|file| options.open.open_if_asked(file));

    if let Some(mut items) = options.format.of_records().and_then(|it| it.for_one().items()) {
        let extras = Extras { replays: options.replays, timings: false };
        records.iter().try_for_each(G::export(plan, None, extras, &mut items)?)?;
        return Ok(items.finish().map(drop)?);
    }
    for record in records {
        if options.format == Format::Board {
            write!(io::stdout(), "{}", G::board_file(plan, record, at.unwrap_or(0))?)?;
        } else if options.file().is_some() {
            writeln!(io::stdout(), "{}", G::outcome(plan, record))?;
        } else {
            G::watch(plan, record, options.speed.unwrap_or(G::USUAL_SPEED), at)?;
        }
    }
    Ok(())
}

impl Moment {
    fn parse(text: &str) -> Result<Self, numbers::NumberError> {
        match text.trim().strip_prefix('-') {
            Some(moves) => numbers::whole(moves).map(Self::BeforeEnd),
            None => numbers::whole(text).map(Self::After),
        }
    }

    fn moves_into(self, length: u32) -> anyhow::Result<u32> {
        let (Self::After(moves) | Self::BeforeEnd(moves)) = self;
        let moves =
            u32::try_from(moves).ok().filter(|&moves| moves <= length).ok_or_else(|| {
                usage(format!(
                    "--at is beyond the game, which has {}",
                    counted(length.into(), "move")
                ))
            })?;
        Ok(if let Self::After(_) = self { moves } else { length - moves })
    }
}

impl Options {
    fn file(&self) -> Option<&PathBuf> {
        self.html.as_ref().or(self.gif.as_ref())
    }

    /// The most games that can be shown.
    fn room<G: Shown>(&self) -> usize {
        if self.html.is_some() && self.gif.is_none() { G::SIDE_BY_SIDE } else { 1 }
    }

    /// Reads the games from `--run`, unless a program is named that plays on that run's board.
    fn games<G: Shown>(&self, catalog: &Catalog) -> anyhow::Result<Games<G>> {
        let Self { single, .. } = self;
        let lab = self.run.as_ref().map(|_| single.lab.open()).transpose()?;
        let run =
            lab.as_ref().zip(self.run.as_ref()).map(|(lab, it)| lab.find::<G>(it)).transpose()?;
        let base = run.as_ref().map(|run| &run.plan);
        if let Some(base) = base
            && single.game.settings(Some(&base.contest))? != base.contest
        {
            return Err(usage(
                "the saved run was played on other boards or under other rules; leave those flags out",
            ));
        }
        let first_seed = base.and_then(|plan| plan.seeds().next());
        let mut request = single.request(first_seed);
        let is_program = |wanted: &Wanted| match wanted {
            Wanted::Plain(text) => {
                G::is_url(text) && base.is_some_and(|it| !it.names().contains(&text.as_str()))
            }
            flagged => matches!(flagged, Wanted::Bot(_) | Wanted::Url(_)),
        };
        let plays_anew = single.save_input.is_some()
            || !request.opponents.is_empty()
            || request.players.iter().any(is_program);
        if let Some((lab, run)) = lab.zip(run.as_ref()).filter(|_| !plays_anew) {
            let seed = single.seed.or(first_seed).unwrap_or(0);
            let named = request.players.iter().map(|wanted| run.player_called(wanted.text()));
            let mut players = named.collect::<Result<Vec<_>, _>>()?;
            if players.is_empty() && run.plan.contest.seats() == 1 {
                players = run.ranking().into_iter().take(self.room::<G>()).collect();
            }
            let records = self.seatings(&run.plan, &players)?.into_iter().map(|seating| {
                let lack = || usage(format!("run {} has no such game on seed {seed}", run.id));
                lab.game(run, (seed, seating), Detail::Replay)?.ok_or_else(lack)
            });
            let records = records.collect::<Result<_, _>>()?;
            return Ok(Games { plan: run.plan.clone(), records, saved: Some((lab, run.id)) });
        }
        if request.players.is_empty() {
            request.players.extend(G::USUAL_PLAYERS.iter().map(|&name| Wanted::Named(name.into())));
        }
        // A program that is named alone meets the run's built-in snakes.
        if let Some(base) = base.filter(|it| it.contest.seats() > 1)
            && (request.players.len(), request.opponents.len()) == (1, 0)
        {
            let rivals = base.rivals().map(|rival| &base.players[rival]);
            let rivals = rivals.filter(|it| it.source == Source::Builtin);
            request.opponents.extend(rivals.map(|it| Wanted::Named(it.own_name().into())));
        }
        // Players that are named together are to be seen in one game.
        if request.players.len() > 1 && request.opponents.is_empty() {
            request.opponents.push(Wanted::Named(Request::NO_OPPONENTS.into()));
        }
        let roster = G::roster(catalog);
        let settings =
            |saved: Option<&G>| single.game.settings(base.map(|it| &it.contest).or(saved));
        let (plan, lab) = request.plan(&roster, settings)?;
        let alone = Vec::from_iter((0..plan.players.len()).filter(|_| plan.contest.seats() == 1));
        let seatings = self.seatings(&plan, &alone)?;
        let mut run = single.start((plan.clone(), lab), &roster)?;
        run.detail = Detail::Replay;
        Ok(Games { plan, records: single::play(run, &seatings)?, saved: None })
    }

    /// The game of each of these players where they play alone, and otherwise one that has them all.
    fn seatings<G: Shown>(&self, plan: &Plan<G>, players: &[usize]) -> anyhow::Result<Vec<usize>> {
        let tables = match plan.contest.seats() {
            1 => players.chunks(1).collect(),
            _ => vec![players],
        };
        if tables.len() > self.room::<G>() {
            return Err(usage(
                "play shows one strategy, or with --html FILE alone two side by side",
            ));
        }
        let all = plan.seatings();
        let seating = |table: &[usize]| {
            let fits = |&index: &usize| {
                self.rotation.is_none_or(|it| it as usize == index)
                    && table.iter().all(|player| all[index].contains(player))
            };
            let count = counted(all.len() as u64, "game");
            let lack = || {
                usage(format!(
                    "of the {count} on a seed, from --rotation 0, none is the one asked for"
                ))
            };
            (0..all.len()).find(fits).ok_or_else(lack)
        };
        tables.into_iter().map(seating).collect()
    }
}

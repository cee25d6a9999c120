//! `snakelab replay`

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::Context;
use clap::Args;
use snakelab_bench::{Detail, Lab, RunId, export::write_json_line};
use snakelab_cli::{exit::usage, options::LabOptions};
use snakelab_reports::{match_page, write_page};
use snakelab_simulator::{Seed, names::excerpt, numbers::within};
use snakelab_versus::{
    Log, Plan, Playback, Record, SavedRun, SeatRecord,
    api::official_log,
    rules::{Seat, Turn},
};

use crate::game::LogOptions;

const DAMAGED: &str = "the game cannot be played back, so its run is damaged";

#[derive(Args)]
pub struct Options {
    /// The run's number or label, or a file with the official command's --output or the site's frames
    #[arg(default_value = "latest", value_name = "RUN|FILE")]
    run: String,
    /// The game's seed [default: the run's first]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=Seed::MAX))]
    seed: Option<Seed>,
    /// Which of that seed's games, from 0 in the order of the records
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true, value_parser = within(0..=u32::MAX))]
    rotation: u32,
    /// Print only the request of this turn, which can be posted to a snake's /move
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=Turn::MAX))]
    turn: Option<Turn>,
    /// The snake that the requests are for, by its seat from 0 or its name [default: the server that
    /// was named first, or else the player in the first seat]
    #[arg(long, value_name = "NAME|SEAT", allow_hyphen_values = true)]
    you: Option<String>,
    /// Write a page that plays the game, and print nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["turn", "you"])]
    html: Option<PathBuf>,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    log: LogOptions,
}

pub fn execute(options: &Options) -> anyhow::Result<()> {
    if let Some(Log { plan, record, .. }) = options.log.read(&options.run, &options.lab)? {
        if options.seed.is_some() || options.rotation > 0 {
            return Err(usage("a file has one game, so --seed and --rotation do not go with it"));
        }
        return print(options, &plan, None, &record);
    }
    let lab = options.lab.open()?;
    let run: SavedRun = lab.find(&options.run)?;
    let seed = options.seed.or(run.plan.seeds().next()).unwrap_or_default();
    let rotation = options.rotation;
    let record = lab.game(&run, (seed, rotation as usize), Detail::Replay)?.ok_or_else(|| {
        usage(format!("run {} has no game with seed {seed} and rotation {rotation}", run.id))
    })?;
    print(options, &run.plan, Some((&lab, run.id)), &record)
}

fn print(
    options: &Options,
    plan: &Plan,
    saved: Option<(&Lab, RunId)>,
    record: &Record,
) -> anyhow::Result<()> {
    if let Some(path) = &options.html {
        return Ok(write_page(path, &match_page(plan, saved, record, 0)?)?);
    }
    let you = seat(plan, record, options.you.as_deref(), options.turn.unwrap_or(0))?;
    let mut output = BufWriter::new(io::stdout());
    match options.turn {
        Some(turn) if turn > record.turns => {
            return Err(usage(format!("that game ends at turn {}", record.turns)));
        }
        Some(turn) => {
            let playback = Playback::at(plan, record, turn).context(DAMAGED)?;
            write_json_line(&mut output, &playback.request(you))?;
        }
        None => {
            let mut lines = official_log(plan, record, you).context(DAMAGED)?;
            lines.try_for_each(|line| write_json_line(&mut output, &line))?;
        }
    }
    Ok(output.flush()?)
}

/// The seat that `you` names. Of a player's seats it is the first that is asked to move on `turn`.
fn seat(plan: &Plan, record: &Record, you: Option<&str>, turn: Turn) -> anyhow::Result<Seat> {
    let name = |seat: &SeatRecord| plan.players[seat.player].name.as_str();
    let names = Vec::from_iter(record.seats.iter().map(name));
    if let Some(seat) = you.and_then(|it| it.parse().ok()).filter(|&seat: &Seat| seat < names.len())
    {
        return Ok(seat);
    }
    let servers = record.seats.iter().filter(|seat| seat.answers.is_some());
    let you = you.or(servers.min_by_key(|seat| seat.player).map(name)).unwrap_or(names[0]);
    let seats = (0..names.len()).filter(|&seat| names[seat] == you);
    let turns_since_its_last =
        |&seat: &Seat| turn.saturating_add(1).saturating_sub(record.seats[seat].turns());
    seats.min_by_key(turns_since_its_last).ok_or_else(|| {
        usage(format!(
            "that game has no snake `{}`; its seats have {}",
            excerpt(you),
            names.join(", ")
        ))
    })
}

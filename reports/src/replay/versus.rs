//! A match in the form that `templates/versus.js` reads. Every figure comes with it, so the page
//! moves no snake.

use itertools::Itertools;
use serde::Serialize;
use snakelab_bench::{GameKey, RunId};
use snakelab_versus::{
    Plan, Playback, Record, SavedRun, SeatRecord, Settings,
    explain::{Kind, Loss},
    rules::{Cause, Point, Position, Seat, Turn},
};

use super::viewer::{Entry, Json, Replayed, json};
use crate::{
    ReportError,
    chart::Palette,
    losses::{how_it_died, losing_sentences},
    tournament,
    versus::{outcome, seat_names},
};

#[derive(Serialize)]
struct Game {
    title: String,
    outcome: String,
    width: u8,
    height: u8,
    wraps: bool,
    /// The command that prints it, if there is one.
    command: Option<String>,
    turns: Turn,
    /// The seat that is chosen at first.
    you: Seat,
    snakes: Vec<Snake>,
    food: Vec<Stay>,
    hazards: Vec<Stay>,
}

/// A cell, with the first and the last turn on which it holds something.
#[derive(Serialize)]
struct Stay([i8; 2], Turn, Turn);

#[derive(Serialize)]
struct Snake {
    name: String,
    colour: String,
    /// On each turn: the x and the y of its head, the cells that it covers, its length and its health.
    frames: Vec<[i16; 5]>,
    death: Option<String>,
    why: Option<Why>,
    /// What it said on each turn, or why it said nothing, and how long that took.
    shouts: Vec<(Turn, String)>,
    misses: Vec<(Turn, String)>,
    milliseconds: Vec<u32>,
}

/// Why a snake died.
#[derive(Serialize)]
struct Why {
    kind: Kind,
    text: String,
    turn: Option<Turn>,
    /// The moves that were safe on that turn, as `rdlu`.
    safe: String,
}

impl Replayed for Settings {
    fn encode(run: &SavedRun, record: &Record, lab_flag: &str) -> Result<Json, ReportError> {
        encode(
            &run.plan,
            record,
            Some(&arguments(run.id, (record.seed, record.rotation), lab_flag)),
        )
    }

    fn entry(SavedRun { plan, .. }: &SavedRun, record: &Record) -> Entry {
        let winner =
            record.winner().map(|seat| plan.players[record.seats[seat].player].name.clone());
        Entry {
            what: winner.unwrap_or_default(),
            figure: record.turns,
            ending: deaths(plan, record).map(|it| describe_death(plan, record, &it)).join("; "),
            moves: record.turns,
        }
    }
}

/// What `snakelab replay` takes for a saved game.
pub(crate) fn arguments(run: RunId, (seed, rotation): GameKey, lab_flag: &str) -> String {
    format!("{run} --seed {seed} --rotation {rotation}{lab_flag}")
}

/// `arguments` are those with which `snakelab replay` finds the game, if it can.
pub(crate) fn encode(
    plan: &Plan,
    record: &Record,
    arguments: Option<&str>,
) -> Result<Json, ReportError> {
    let (names, seats) = (seat_names(plan, record), 0..record.seats.len());
    let snakes = seats.clone().zip(colours(plan, record));
    let mut snakes =
        Vec::from_iter(snakes.map(|(seat, colour)| Snake::new(plan, record, seat, &names, colour)));
    let (mut food, mut hazards) = (Vec::new(), Vec::new());
    let mut playback = Playback::new(plan, record).ok_or(ReportError::NoReplay)?;
    loop {
        let position = playback.position();
        for (seat, snake) in snakes.iter_mut().enumerate() {
            let is_there = position.turn() <= record.seats[seat].turns();
            snake.frames.extend(is_there.then(|| frame(position, seat)));
        }
        Stay::extend(&mut food, position.food(), position.turn());
        Stay::extend(&mut hazards, position.hazards().dedup(), position.turn());
        if playback.advance().is_none() {
            break;
        }
    }
    // The user's own snake matters most, and then one that lost.
    let interest = |&seat: &Seat| {
        let own = &record.seats[seat];
        (own.answers.is_some(), record.is_lost_by(own.player), own.survival())
    };
    let Settings { game, width, height, .. } = plan.contest;
    Ok(json(&Game {
        title: format!("{}, {width}×{height}", game.name()),
        outcome: outcome(plan, record),
        width,
        height,
        wraps: playback.position().rules().is_wrapped,
        command: arguments.map(|it| format!("snakelab replay {it}")),
        turns: record.turns,
        you: seats.rev().max_by_key(interest).unwrap_or(0),
        snakes,
        food,
        hazards,
    }))
}

/// A snake has the colour that it asks for, or else that of its player. If an earlier seat has one
/// like it, it takes one that is unlike all theirs.
fn colours(plan: &Plan, record: &Record) -> Vec<String> {
    const LEAST_DISTANCE: u32 = 100;
    let parse = |text: &str| {
        let digits = text.strip_prefix('#').filter(|it| it.len() == 6)?;
        Some(u32::from_str_radix(digits, 16).ok()?.to_be_bytes())
    };
    let distance = |one: &[u8; 4], other: &[u8; 4]| -> u32 {
        one.iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(*other))).sum()
    };
    let (palette, mut taken) = (Palette::of_plan(plan), Vec::new());
    for seat in &record.seats {
        let asked = seat.answers.as_ref().and_then(|it| parse(&it.customizations.color));
        let usual = parse(&palette.hex(&plan.players[seat.player].name));
        let spare = Palette::colours().map(|it| [0, it.0, it.1, it.2]);
        let mut choices = asked.into_iter().chain(usual).chain(spare);
        let free =
            choices.find(|it| taken.iter().all(|other| distance(it, other) >= LEAST_DISTANCE));
        taken.push(free.or(usual).unwrap_or_default());
    }
    taken.into_iter().map(|colour| format!("#{:06x}", u32::from_be_bytes(colour))).collect()
}

/// A death, as far as it is known without a search.
pub(super) struct Death {
    pub seat: Seat,
    pub cause: Cause,
    /// A snake that has missed a move has none, since that takes a search.
    pub kind: Option<Kind>,
}

/// A game's deaths, from the first.
pub(super) fn deaths(plan: &Plan, record: &Record) -> impl Iterator<Item = Death> {
    let seats = record.seats.iter().enumerate().sorted_by_key(|(_, own)| own.turns());
    seats.filter_map(|(seat, own)| {
        let (cause, kind) = (own.death?.cause, || Kind::of(plan, record, seat));
        Some(Death { seat, cause, kind: (own.missed() == 0).then(kind).flatten() })
    })
}

pub(super) fn describe_death(plan: &Plan, record: &Record, death: &Death) -> String {
    let own = &record.seats[death.seat];
    let (name, cause) = (&plan.players[own.player].name, tournament::cause(death.cause));
    let kind = death.kind.map_or("after a missed move", Kind::name);
    format!("{name}: {cause} ({kind}) on turn {}", own.turns())
}

fn frame(position: &Position, seat: Seat) -> [i16; 5] {
    let snake = position.snake(seat);
    let (Point { x, y }, cells) = (snake.head, position.body(seat).dedup().count());
    [x.into(), y.into(), cells as i16, snake.length.cast_signed(), snake.health.into()]
}

impl Stay {
    /// Notes the cells of a turn, each as part of its stay if it was there the turn before.
    fn extend(stays: &mut Vec<Self>, cells: impl Iterator<Item = Point>, turn: Turn) {
        for Point { x, y } in cells {
            match stays.iter_mut().rfind(|stay| stay.0 == [x, y] && stay.2 + 1 == turn) {
                Some(stay) => stay.2 = turn,
                None => stays.push(Self([x, y], turn, turn)),
            }
        }
    }
}

impl Snake {
    /// `names` has the label of each seat.
    fn new(plan: &Plan, record: &Record, seat: Seat, names: &[String], colour: String) -> Self {
        let own: &SeatRecord = &record.seats[seat];
        let answers = own.answers.clone().unwrap_or_default();
        let why = Loss::of(plan, record, seat).map(|loss| Why {
            kind: loss.kind,
            text: losing_sentences(own, &loss).join(" "),
            turn: loss.losing_turn.map(|it| it.0),
            safe: loss
                .losing_turn
                .iter()
                .flat_map(|it| it.1.safe.iter())
                .map(|it| it.letter())
                .collect(),
        });
        Self {
            name: plan.players[own.player].name.clone(),
            colour,
            frames: Vec::new(),
            death: how_it_died(own, names),
            why,
            shouts: answers.shouts,
            misses: answers.misses.iter().map(|(turn, miss)| (*turn, miss.to_string())).collect(),
            milliseconds: answers.microseconds.iter().map(|time| time / 1000).collect(),
        }
    }
}

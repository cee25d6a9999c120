//! A solo game in the form that `templates/game.js` reads. Cells are numbered in row order.

use base64::prelude::*;
use serde::Serialize;
use snakelab_simulator::{
    Course, Effort, Explanation, Note, Pace, Packed, Part, Playback, Record,
    strategies::{grid::Large, search::dead_ends},
};
use snakelab_solo::{Played, SavedRun, Solo};

use super::{
    cell_numbers,
    notes::MoveNotes,
    viewer::{Entry, Json, Replayed, json},
};
use crate::{ReportError, endings, explain, format, pace};

/// The most moves of a game that a page shows.
pub(crate) const MAX_MOVES: u32 = 2_000_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    title: String,
    width: u8,
    /// `#` is a wall, `:` a dead end and `.` any other cell.
    ground: String,
    /// The snake at the start, from its tail to its head.
    body: Vec<u16>,
    food: Vec<u16>,
    tail_moves: bool,
    /// The least length at which the head may enter the tail's cell.
    tail_entry_length: u16,
    moves: u32,
    outcome: String,
    /// The parts of a [`Packed`] replay, in base64.
    path: String,
    foods: String,
    crashed: bool,
    notes: Vec<MoveNotes>,
    why: Option<Why>,
    pace: Option<Legs>,
}

/// A game's explanation.
#[derive(Serialize)]
struct Why {
    text: String,
    /// The moves before the decisive one.
    moves: Option<u32>,
    /// The cells of the escape and of its loop, from the head.
    escape: Vec<u16>,
}

#[derive(Serialize)]
struct Legs {
    /// The name and the meaning of each part.
    parts: [[&'static str; 2]; Part::ALL.len()],
    /// The moves of each part on the way to each meal, and then of the wait after the last.
    legs: Vec<[i64; Part::ALL.len()]>,
}

impl Replayed for Solo {
    fn encode(run: &SavedRun, game: &Played, _: &str) -> Result<Json, ReportError> {
        encode(&run.plan.players[game.player].name, &game.record)
    }

    fn entry(_: &SavedRun, game: &Played) -> Entry {
        entry(&game.record, Course::of(&game.record).as_ref())
    }
}

pub(crate) fn encode(name: &str, record: &Record) -> Result<Json, ReportError> {
    if record.moves > MAX_MOVES {
        return Err(ReportError::TooLong(record.moves));
    }
    let (replay, game) =
        record.replay.as_ref().zip(Playback::<Large>::new(record)).ok_or(ReportError::NoReplay)?;
    let (start, size, packed) = (game.position(), record.size, Packed::new(replay));
    let dead_ends = dead_ends(start.open());
    let symbol = |cell| match (start.open().contains(cell), dead_ends.contains(cell)) {
        (false, _) => '#',
        (true, true) => ':',
        (true, false) => '.',
    };
    let (why, pace) = rayon::join(|| Why::new(record), || Legs::new(record));
    Ok(json(&Game {
        title: format::board(record),
        width: size.width,
        ground: size.cells().map(symbol).collect(),
        body: cell_numbers(start.body().cells(), size),
        food: cell_numbers(start.food().iter(), size),
        tail_moves: record.rules.tail_moves(),
        tail_entry_length: start.tail_rule().least_length(),
        moves: record.moves,
        outcome: format::outcome(name, record),
        path: BASE64_STANDARD.encode(packed.path),
        foods: BASE64_STANDARD.encode(packed.foods),
        crashed: record.end.is_crash(),
        notes: MoveNotes::all(record),
        why,
        pace,
    }))
}

/// About how many bytes a game takes in a page. Its notes count only if it has its replay.
pub(super) fn size(record: &Record) -> usize {
    /// A meal has its food and its leg.
    const MEAL_BYTES: usize = 16;
    /// JSON's keys and the cells of marks make notes this many times as large.
    const NOTE_FACTOR: usize = 3;
    usize::from(record.size.area())
        + record.moves as usize / 3
        + MEAL_BYTES * usize::from(record.eaten)
        + NOTE_FACTOR * Note::size_of(record.notes())
}

pub(super) fn entry(record: &Record, course: Option<&Course>) -> Entry {
    let name = record.name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
    Entry {
        what: format!("{}{name}", record.size),
        figure: record.score,
        ending: endings::title(course.map_or(record.end.name(), Course::label)).to_owned(),
        moves: record.moves,
    }
}

impl Why {
    fn new(record: &Record) -> Option<Self> {
        let explanation = Explanation::of(record, Effort::default())?;
        let moves = explain::decisive_moment(&explanation);
        let mut escape = Vec::new();
        if let Some(losing_move) = &explanation.losing_move {
            let mut game = Playback::<Large>::new(record)?;
            game.skip(moves?);
            escape = explain::escape_cells(losing_move, game.position().head());
        }
        let text = explain::diagnosis(record, &explanation);
        Some(Self { text, moves, escape: cell_numbers(escape, record.size) })
    }
}

impl Legs {
    fn new(record: &Record) -> Option<Self> {
        let Pace { meals, wait } = Pace::of(record)?;
        let legs = meals.iter().chain([&wait]).map(|leg| Part::ALL.map(|it| leg.moves.of(it)));
        let parts = Part::ALL.map(|part| [part.name(), pace::meaning(part)]);
        Some(Self { parts, legs: legs.collect() })
    }
}

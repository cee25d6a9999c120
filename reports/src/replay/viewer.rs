//! The data that a page embeds for its replay viewer, in the form that `templates/viewer.js` reads.
//! Cells are numbered in row order, and seeds are text, since JavaScript's numbers cannot hold them all.

use base64::prelude::*;
use serde::Serialize;
use snakelab_simulator::{
    Course, Effort, Explanation, Note, Packed, Playback, Record, Seed,
    strategies::{grid::Large, search::dead_ends},
};

use super::{cell_numbers, notes::MoveNotes, overlays};
use crate::{endings, explain, format};

/// The most moves of a game that a page shows.
pub(crate) const MAX_MOVES: u32 = 2_000_000;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Viewer {
    pub players: Vec<Player>,
    pub rounds: Vec<Round>,
    /// The games that its menu offers. It opens with the first.
    pub picks: Vec<Pick>,
    /// The moves after which it opens.
    pub opens_at: u32,
    /// 1 if more is better, and otherwise -1.
    pub direction: f64,
    /// The seed of each dot in the chart of seeds, and the two players of that chart.
    pub dots: Vec<String>,
    pub pair: Vec<usize>,
    /// What a command needs in order to find the lab. A page without a lab has no table of seeds.
    pub lab_flag: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Player {
    pub name: String,
    pub colour: String,
    /// `RUN/NAME`, quoted for a shell.
    pub reference: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Pick {
    pub title: String,
    #[serde(serialize_with = "as_text")]
    pub seed: Seed,
    pub players: Vec<usize>,
}

/// The games of one seed.
#[derive(Serialize)]
pub(super) struct Round {
    seed: String,
    title: String,
    size: String,
    #[serde(flatten)]
    board: Option<Board>,
    pub games: Vec<Game>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Board {
    width: u8,
    /// `#` is a wall, `:` a dead end and `.` any other cell.
    ground: String,
    /// The snake at the start, from its tail to its head.
    body: Vec<u16>,
    food: Vec<u16>,
    tail_moves: bool,
}

#[derive(Serialize)]
pub(super) struct Game {
    score: u32,
    moves: u32,
    ending: &'static str,
    #[serde(flatten)]
    replay: Option<Replay>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Replay {
    outcome: String,
    /// The parts of a [`Packed`] replay, in base64.
    path: String,
    foods: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    crashed: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<MoveNotes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    overlays: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<Why>,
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

/// What a page holds of a game besides its moves.
#[derive(Clone, Copy, Default)]
pub(super) struct Extras {
    pub has_overlays: bool,
    /// Whether to search for its losing move. A game without a crash is explained in any case.
    pub is_searched: bool,
}

impl Round {
    /// The round of these games, which have been encoded from `records`.
    pub fn new(records: &[Record], games: Vec<Game>) -> Self {
        let first = &records[0];
        let embedded = records.iter().zip(&games).find(|(_, game)| game.replay.is_some());
        Self {
            seed: first.seed.to_string(),
            title: format::board(first),
            size: first.size.to_string(),
            board: embedded.and_then(|(record, _)| Board::new(record)),
            games,
        }
    }
}

impl Board {
    fn new(record: &Record) -> Option<Self> {
        let game = Playback::<Large>::new(record)?;
        let (start, size) = (game.position(), record.size);
        let dead_ends = dead_ends(start.open());
        let symbol = |cell| match (start.open().contains(cell), dead_ends.contains(cell)) {
            (false, _) => '#',
            (true, true) => ':',
            (true, false) => '.',
        };
        Some(Self {
            width: size.width,
            ground: size.cells().map(symbol).collect(),
            body: cell_numbers(start.body().cells(), size),
            food: cell_numbers(start.food().iter(), size),
            tail_moves: record.rules.tail_moves(),
        })
    }
}

impl Game {
    /// A game as the table lists it, and with `extras` as the viewer plays it.
    pub fn new(
        name: &str,
        record: &Record,
        course: Option<&Course>,
        extras: Option<Extras>,
    ) -> Self {
        let replay = extras.zip(record.replay.as_ref()).map(|(extras, replay)| {
            let packed = Packed::new(replay);
            let has_stalls = course.is_some_and(|course| !course.stalls.is_empty());
            let is_explained = if record.end.is_crash() { extras.is_searched } else { has_stalls };
            Replay {
                outcome: format::outcome(name, record),
                path: BASE64_STANDARD.encode(packed.path),
                foods: BASE64_STANDARD.encode(packed.foods),
                crashed: record.end.is_crash(),
                notes: MoveNotes::all(record),
                overlays: extras.has_overlays.then(|| overlays::encode(record)).flatten(),
                why: is_explained.then(|| Why::new(record)).flatten(),
            }
        });
        let ending = endings::title(course.map_or(record.end.name(), Course::label));
        Self { score: record.score, moves: record.moves, ending, replay }
    }

    /// About how many bytes a game's moves, foods and notes take in a page.
    pub fn size(record: &Record) -> usize {
        const FIELDS: usize = 100;
        /// JSON's keys and the cells of marks make notes this many times as large.
        const NOTE_FACTOR: usize = 3;
        let packed = record.moves as usize / 4 + 2 * usize::from(record.eaten);
        FIELDS + packed * 4 / 3 + NOTE_FACTOR * Note::size_of(record.notes())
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

fn as_text<S: serde::Serializer>(seed: &Seed, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(seed)
}

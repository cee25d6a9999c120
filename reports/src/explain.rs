//! Explained games as text, and as data to serialise.

use std::ops::Range;

use serde::Serialize;
use snakelab_simulator::{
    Cause, Course, Explanation, LosingMove, Pace, Part, Playback, Record, Seed,
    strategies::grid::{Cell, Direction, Large},
};
use snakelab_solo::Causes;
use snakelab_versus::api::word;

use crate::{
    Table,
    endings::{meaning, occurring_labels, title},
    format::{self, MISSING, counted, grouped},
};

/// One game in the machine-readable output of `snakelab explain`.
#[derive(Clone, Debug, Serialize)]
pub struct Entry<'a> {
    strategy: &'a str,
    seed: Seed,
    cause: &'static str,
    losing_move: Option<u32>,
    escape: Option<String>,
    proved: Option<bool>,
    #[serde(rename = "loop")]
    loop_path: Option<String>,
    last_raid: bool,
    last_meal: Option<u32>,
    cut_move: Option<u32>,
    cut_cells: Option<u16>,
    score: u32,
    moves: u32,
    end: &'static str,
    pace: Option<PaceEntry>,
    /// The two parts of `pace.around`.
    around: Option<AroundEntry>,
}

#[derive(Clone, Debug, Serialize)]
struct PaceEntry {
    nearest: i64,
    farther: i64,
    around: i64,
    waiting: i64,
}

#[derive(Clone, Debug, Serialize)]
struct AroundEntry {
    body: i64,
    needless: i64,
}

impl<'a> Entry<'a> {
    /// The entry for a game of `strategy`.
    pub fn new(
        strategy: &'a str,
        record: &Record,
        explanation: &Explanation,
        pace: Option<&Pace>,
    ) -> Self {
        let parts = pace.map(|pace| Part::ALL.map(|part| pace.total().of(part)));
        let Explanation { course, losing_move, worst_cut, .. } = explanation;
        let losing_move = losing_move.as_ref();
        Self {
            strategy,
            seed: record.seed,
            cause: course.cause.name(),
            losing_move: losing_move.map(|it| it.number),
            escape: losing_move.map(|it| letters(&it.escape)),
            proved: losing_move.map(|it| it.is_proved),
            loop_path: losing_move.map(|it| letters(&it.loop_path)).filter(|it| !it.is_empty()),
            last_raid: course.is_last_raid,
            last_meal: course.meals.last().copied(),
            cut_move: worst_cut.map(|cut| cut.number),
            cut_cells: worst_cut.map(|cut| cut.cells),
            score: record.score,
            moves: record.moves,
            end: record.end.name(),
            pace: parts.map(|[nearest, farther, body, needless, waiting]| PaceEntry {
                nearest,
                farther,
                around: body + needless,
                waiting,
            }),
            around: parts.map(|[_, _, body, needless, _]| AroundEntry { body, needless }),
        }
    }
}

fn letters(steps: &[Direction]) -> String {
    steps.iter().map(|step| step.letter()).collect()
}

/// The table of each player's causes, with a line on each term in it.
pub fn causes_text(players: &[(&str, Causes)]) -> String {
    let labels = occurring_labels(players);
    let has_searches = players.iter().any(|(_, causes)| causes.searched > 0);
    let has_cuts = players.iter().any(|(_, causes)| causes.median_cut().is_some());
    let mut header = vec!["player", "games"];
    header.extend(labels.iter().map(|label| title(label)));
    header.extend(["moves to crash", "escape found", "proved"].iter().filter(|_| has_searches));
    header.extend(has_cuts.then_some("worst cut"));
    let rows = players.iter().map(|(name, causes)| {
        let median = |value: Option<f64>| value.map_or(MISSING.to_owned(), |it| format!("{it:.0}"));
        let share = |count: u64| match causes.searched {
            0 => MISSING.to_owned(),
            searched => format::percent(count as f64 / searched as f64),
        };
        let mut row = vec![(*name).to_owned(), grouped(causes.games)];
        row.extend(labels.iter().map(|label| grouped(causes.count(label))));
        if has_searches {
            let moves = median(causes.median_moves_to_crash());
            row.extend([moves, share(causes.escapes), share(causes.proofs)]);
        }
        row.extend(has_cuts.then(|| median(causes.median_cut())));
        row
    });
    let table = Table::new(&header, 1..header.len(), rows);
    let terms = header.iter().filter_map(|&term| Some(format!("{term}: {}\n", meaning(term)?)));
    format!("{table}\n\n{}", terms.collect::<String>())
}

/// Says in a sentence or two what went wrong in a game, if anything did.
pub(crate) fn diagnosis(record: &Record, explanation: &Explanation) -> String {
    let course = &explanation.course;
    let mut sentences = Vec::new();
    if course.is_last_raid {
        let left = record.limit.unwrap_or(0).saturating_sub(record.moves);
        sentences
            .push(format!("This was a last raid: only {} remained.", counted(left.into(), "move")));
    }
    if course.cause == Cause::Blunder {
        sentences.push("It still had a legal move.".to_owned());
    }
    if let Some(stall) = longest_stall(course) {
        let (length, start) = (counted(stall.len() as u64, "move"), grouped(stall.start.into()));
        sentences.push(format!("It went {length} without food, from move {start}."));
    }
    if let Some(cut) = explanation.worst_cut {
        let (number, cells) = (grouped(cut.number.into()), counted(cut.cells.into(), "cell"));
        sentences.push(format!("Move {number} cut off most: {cells}."));
    }
    match &explanation.losing_move {
        Some(losing_move) => sentences.push(losing_sentence(losing_move)),
        None if record.end.is_crash() && record.rules.tail_moves() => {
            sentences.push("No escape was found.".to_owned());
        }
        None => {}
    }
    sentences.join(" ")
}

fn longest_stall(course: &Course) -> Option<&Range<u32>> {
    course.stalls.iter().max_by_key(|stall| stall.len())
}

/// The cells of an escape and of its loop, beginning with the head's.
pub(crate) fn escape_cells(losing_move: &LosingMove, head: Cell) -> Vec<Cell> {
    let mut cells = vec![head];
    for &step in losing_move.escape.iter().chain(&losing_move.loop_path) {
        cells.push(cells[cells.len() - 1].step(step));
    }
    cells
}

fn losing_sentence(losing_move: &LosingMove) -> String {
    let number = grouped(losing_move.number.into());
    let played = word(losing_move.played);
    let cause = match losing_move.better_move().filter(|&better| better != losing_move.played) {
        Some(better) => format!("it went {played}, where {} would have escaped", word(better)),
        None => format!("it went {played}, and the food that landed then closed its way out"),
    };
    let certainty = match losing_move.is_proved {
        true => "No escape exists after it.",
        false => "The search found no escape after it, but was not complete.",
    };
    format!("The losing move was {number}: {cause}. {certainty}")
}

/// The moves after which a game's decisive position stands, if it has one.
pub fn decisive_moment(explanation: &Explanation) -> Option<u32> {
    let stall = longest_stall(&explanation.course);
    let number = explanation.losing_move.as_ref().map(|it| it.number);
    number
        .or(explanation.worst_cut.map(|it| it.number))
        .or(stall.map(|it| it.start))
        .map(|it| it - 1)
}

/// One game's explanation, with a drawing of its decisive position.
pub fn game_text(strategy: &str, record: &Record, explanation: &Explanation) -> String {
    let outcome = format::outcome(strategy, record);
    let mut text = format!("{outcome} ({})\n", explanation.course.cause.name());
    let sentences = diagnosis(record, explanation).replace(". ", ".\n");
    text.extend((!sentences.is_empty()).then(|| sentences + "\n"));
    let Some((mut game, moves)) = Playback::<Large>::new(record).zip(decisive_moment(explanation))
    else {
        return text;
    };
    game.skip(moves);
    let position = game.position();
    let mut rows: Vec<Vec<char>> =
        format!("{position:#}").lines().map(|row| row.chars().collect()).collect();
    let mut key = String::new();
    if let Some(losing_move @ LosingMove { escape, loop_path, .. }) = &explanation.losing_move {
        for cell in escape_cells(losing_move, position.head()) {
            let symbol = &mut rows[usize::from(cell.y())][usize::from(cell.x())];
            *symbol = if *symbol == '.' { '+' } else { *symbol };
        }
        key = match (&escape[..], &loop_path[..]) {
            (_, []) => format!("{} would have finished the game", letters(escape)),
            ([], _) => format!(
                "{} leads to its tail, a loop that it can follow for ever",
                letters(loop_path)
            ),
            _ => {
                format!("{}, and then the loop {} to its tail", letters(escape), letters(loop_path))
            }
        };
        key = format!("\nEscape, with + on its empty cells: {key}\n");
    }
    let drawing: String = rows.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect();
    format!(
        "{text}\nAfter {}; @ is the head, and the body points to it:\n\n{drawing}{key}",
        counted(moves.into(), "move")
    )
}

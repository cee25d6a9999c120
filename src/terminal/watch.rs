//! Watching a recorded game or match.

use std::io::{self, Write};

use snakelab_reports::{Scene, board, grouped, outcome, versus};
use snakelab_simulator::{
    Marks, Note, Playback, Record, names::printable, strategies::grid::Large,
};
use snakelab_versus::Plan;

use super::{
    picture::{picture, sample},
    screen::{Screen, View},
    viewer::Viewer,
};

/// The most rows below the board that notes take.
const MAX_NOTE_ROWS: usize = 3;

/// Replays a game at `speed` moves a second, or shows it paused after `at` moves. Without a terminal
/// it prints that position with its notes, or the first and the last with the game's notes.
pub fn watch(strategy: &str, record: &Record, speed: u32, at: Option<u32>) -> anyhow::Result<()> {
    let Some(start) = Playback::<Large>::new(record) else {
        return Ok(writeln!(io::stdout(), "{}", outcome(strategy, record))?);
    };
    let mut game = start.clone();
    game.skip(at.unwrap_or(0));
    match Screen::open(&board(record)) {
        Some(screen) => {
            let by_move = record.notes().chunk_by(|one, other| one.moves == other.moves);
            let note_rows = by_move.map(<[Note]>::len).max().unwrap_or(0).min(MAX_NOTE_ROWS);
            let note_moves = record.notes().iter().map(|note| note.moves).collect();
            Viewer::new(record.moves, note_moves, speed, at).run(screen, |moves| {
                if moves < game.position().moves() {
                    game = start.clone();
                }
                game.skip(moves - game.position().moves());
                Ok(view(&game, record, note_rows))
            })?;
        }
        None => {
            let output = &mut io::stdout();
            writeln!(output, "{}\n\n{}", board(record), game.position())?;
            let notes = if at.is_some() { game.latest_notes() } else { record.notes() };
            if !notes.is_empty() {
                writeln!(output, "{}\n", note_list(notes))?;
            }
            if at.is_none() {
                game.skip(record.moves);
                writeln!(output, "{}", game.position())?;
            }
        }
    }
    Ok(writeln!(io::stdout(), "{}", outcome(strategy, record))?)
}

/// Like [`watch`], for a match at `speed` turns a second. Its notes are the shouts and the misses.
pub fn watch_match(
    plan: &Plan,
    record: &snakelab_versus::Record,
    speed: u32,
    at: Option<u32>,
) -> anyhow::Result<()> {
    let (mode, width, height) = (plan.contest.game.name(), plan.contest.width, plan.contest.height);
    let title =
        format!("{mode}, seed {}, rotation {}, {width}×{height}", record.seed, record.rotation);
    let view_at = |turn: u32| {
        let (scene, lines) = versus::at_turn(plan, record, turn)?;
        let lines = lines.iter().enumerate().map(|(seat, line)| format!("{} {line}", sample(seat)));
        let status = format!("turn {} of {}", grouped(turn.into()), grouped(record.turns.into()));
        Ok(View { scene, marks: Marks::default(), lines: lines.collect(), status })
    };
    let output = &mut io::stdout();
    if let Some(screen) = Screen::open(&title) {
        let mut note_turns = Vec::new();
        for answers in record.seats.iter().filter_map(|seat| seat.answers.as_ref()) {
            note_turns.extend(answers.shouts.iter().map(|&(turn, _)| turn));
            note_turns.extend(answers.misses.iter().map(|&(turn, _)| turn));
        }
        Viewer::new(record.turns, note_turns, speed, at).run(screen, view_at)?;
    } else {
        writeln!(output, "{title}\n")?;
        for turn in at.map_or(vec![0, record.turns], |turn| vec![turn.min(record.turns)]) {
            let View { scene, marks, lines, status } = view_at(turn)?;
            let board = picture(&scene, &marks, u16::MAX, u16::MAX);
            writeln!(output, "{status}\n{}\n", [board, lines].concat().join("\n"))?;
        }
    }
    Ok(writeln!(output, "{}", versus::outcome(plan, record))?)
}

/// A line for each note. Of a long list, the middle is left out.
fn note_list(notes: &[Note]) -> String {
    const AT_EACH_END: usize = 15;
    let lines = |notes: &[Note]| Vec::from_iter(notes.iter().map(note_line)).join("\n");
    match notes.len().saturating_sub(2 * AT_EACH_END) {
        0 | 1 => lines(notes),
        left_out => format!(
            "{}\n… {} more; see --at MOVE, or --format jsonl --replays\n{}",
            lines(&notes[..AT_EACH_END]),
            grouped(left_out as u64),
            lines(&notes[AT_EACH_END + left_out..])
        ),
    }
}

fn note_line(note: &Note) -> String {
    format!("move {}: {}", grouped(note.moves.into()), printable(&note.text))
}

/// The position with the latest notes. These take `note_rows` at every move, so that the board keeps
/// its place, and any that lack a row of their own share the last.
fn view(game: &Playback<'_, Large>, record: &Record, note_rows: usize) -> View {
    /// No terminal has room for more than this in the last row.
    const MAX_SHARING: usize = 100;
    let mut notes = game.latest_notes().iter();
    let mut lines: Vec<_> = notes.by_ref().take(note_rows).map(note_line).collect();
    if let Some(last) = lines.last_mut() {
        last.extend(notes.take(MAX_SHARING).map(|note| format!(" | {}", printable(&note.text))));
    }
    lines.resize(note_rows, String::new());
    let position = game.position();
    let [moves, all] = [position.moves(), record.moves].map(|moves| grouped(moves.into()));
    let status = format!("move {moves} of {all}, length {}", position.length());
    View { scene: Scene::of(position, position.size()), marks: game.marks(), lines, status }
}

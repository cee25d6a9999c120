//! Finding the boards and the games among the titles, notes and comments of a file.
//!
//! A line is told by its own characters, and adjacent lines of one kind belong together.

use std::iter::{self, Take};

use crate::{
    InputError,
    input::{Line, Lines},
};

/// A key with one of these words in it makes a note, whatever its value.
const NOTE_KEYS: [&str; 5] = ["title", "name", "author", "comment", "note"];

pub(super) enum Section<'a> {
    Board(Paragraph<'a>),
    Game(Paragraph<'a>, Title),
}

/// What a game's key, or else the text above it, says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Title {
    None,
    Solution,
    /// A saved game, or the value of an unknown key.
    Other,
}

impl Title {
    fn of(text: &str) -> Self {
        let text = text.to_lowercase();
        let starts_with = |words: &[&str]| words.iter().any(|word| text.starts_with(word));
        if starts_with(&["solution", "best solution", "optimal solution"]) {
            Self::Solution
        } else if starts_with(&["savegame", "save game", "saved game", "snapshot"]) {
            Self::Other
        } else {
            Self::None
        }
    }

    /// The title that `key` gives to the moves after it, unless it makes them a note.
    fn of_key(key: &str, moves: &str) -> Option<Self> {
        let key = key.to_lowercase();
        match Self::of(&key) {
            _ if key == "moves" || key == "lurd" => Some(Self::Solution),
            // This comes before the title, since JSoko writes `solution name` below a solution.
            _ if NOTE_KEYS.iter().any(|word| key.contains(word)) => None,
            Self::None => has_push_after_step(moves).then_some(Self::Other),
            title => Some(title),
        }
    }
}

/// Adjacent lines. It keeps only their place in the text, so that it allocates nothing.
pub(super) struct Paragraph<'a> {
    pub first: Line<'a>,
    rest: Take<Lines<'a>>,
}

impl<'a> Paragraph<'a> {
    /// Takes from `lines`, which follow `first`, as many as belong to it.
    fn take(first: Line<'a>, lines: &mut Lines<'a>, belongs: fn(&str) -> bool) -> Self {
        let count = lines.clone().take_while(|&line| belongs(uncommented(line).text)).count();
        let rest = lines.clone().take(count);
        lines.take(count).for_each(drop);
        Self { first, rest }
    }

    /// The lines, without their comments.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        iter::once(self.first).chain(self.rest.clone().map(uncommented))
    }

    pub fn error(&self, cause: impl Into<String>) -> InputError {
        self.first.error(cause)
    }
}

/// The sections of a text, in order.
pub(super) fn read(text: &str) -> impl Iterator<Item = Result<Section<'_>, InputError>> {
    let mut lines = Lines::new(text);
    iter::from_fn(move || next_section(&mut lines).transpose())
}

fn next_section<'a>(lines: &mut Lines<'a>) -> Result<Option<Section<'a>>, InputError> {
    let mut title = Title::None;
    while let Some(line) = lines.next().map(uncommented) {
        let (key, value) = line.text.rsplit_once(':').unwrap_or(("", line.text));
        if is_moves(value)
            && let Some(title) =
                if key.is_empty() { Some(title) } else { Title::of_key(key, value) }
        {
            let first = Line { text: value.trim_start(), ..line };
            return Ok(Some(Section::Game(Paragraph::take(first, lines, is_moves), title)));
        } else if is_row(line.text) && line.text.contains(['#', 'W', '*', 'B']) {
            // A row with a wrong character stays in its board, which is then refused.
            let belongs = |text: &str| is_row(text) || text.starts_with('#') && text.ends_with('#');
            let rows = Paragraph::take(line, lines, belongs);
            // Rows without a player or a box are only decoration.
            if rows.lines().any(|row| row.text.contains(['@', '+', '$', 'p', 'P', 'b'])) {
                return Ok(Some(Section::Board(rows)));
            }
        } else if !line.text.is_empty() {
            check_note(Line { text: value, ..line })?;
            title = Title::of(line.text);
        }
    }
    Ok(None)
}

/// Refuses a note that looks like mistyped moves, since skipping it would cut a solution short.
fn check_note(note: Line) -> Result<(), InputError> {
    let letters = note.text.matches(char::is_alphabetic).count();
    let is_mistyped =
        has_push_after_step(note.text) && 2 * note.text.matches(is_move).count() >= letters;
    match note.text.chars().find(|&character| !is_notation(character)) {
        Some(stray) if is_mistyped => Err(note.error(format!(
            "`{}` is not one of l u r d L U R D; correct the moves, or start a note with `;`",
            stray.escape_debug()
        ))),
        _ => Ok(()),
    }
}

fn uncommented(line: Line) -> Line {
    line.before(";").before("::")
}

fn is_move(character: char) -> bool {
    matches!(character.to_ascii_lowercase(), 'l' | 'u' | 'r' | 'd')
}

fn is_notation(character: char) -> bool {
    is_move(character) || character.is_whitespace() || "0123456789()[]{}*".contains(character)
}

/// Whether a line is moves. Wrapping can leave closing brackets alone on the last line.
fn is_moves(text: &str) -> bool {
    text.chars().all(is_notation) && (text.contains(is_move) || text.starts_with(')'))
}

/// Whether a line of moves is also spelled like a name, as `Dull` is.
pub(super) fn is_name(moves: &str) -> bool {
    let rest = moves.strip_prefix(char::is_uppercase);
    rest.is_some_and(|rest| rest.len() > 1 && rest.chars().all(char::is_lowercase))
}

/// Nearly every solution has a push directly after a step, and hardly any word.
fn has_push_after_step(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| b"lurd".contains(&pair[0]) && b"LURD".contains(&pair[1]))
}

/// Whether a line can be part of a board. One that ends in a number, as `#12` does, is a title.
fn is_row(text: &str) -> bool {
    text.chars().all(|it| it.is_whitespace() || "#@+$*.WpPbB-_0123456789()|".contains(it))
        && text.ends_with(|last: char| !last.is_ascii_digit())
}

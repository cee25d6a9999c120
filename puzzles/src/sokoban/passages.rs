//! Finding the moves among the titles, notes, comments and boards of a saved file.

use std::iter;

use super::moves::Move;
use crate::{
    InputError,
    input::{Line, Lines},
};

/// Lines of moves, with nothing but blank lines between them.
pub(super) struct Passage<'a> {
    /// The text from the passage on.
    start: Lines<'a>,
    last_line: usize,
}

impl<'a> Passage<'a> {
    /// The lines that are not blank, without their comments.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> {
        let lines = self.start.clone().take_while(|line| line.number <= self.last_line);
        lines.filter(|line| !line.text.is_empty()).map(uncommented)
    }

    /// The parts between its blank lines.
    pub fn paragraphs(&self) -> impl Iterator<Item = Self> {
        let mut lines = self.start.clone();
        iter::from_fn(move || {
            let start = lines.clone();
            let own = lines.by_ref().take_while(|line| line.number <= self.last_line);
            let filled = own.skip_while(|line| line.text.is_empty());
            let last = filled.take_while(|line| !line.text.is_empty()).last()?;
            Some(Self { start, last_line: last.number })
        })
    }
}

/// The passages of a text.
pub(super) fn find(text: &str) -> impl Iterator<Item = Result<Passage<'_>, InputError>> {
    let mut lines = Lines::new(text);
    iter::from_fn(move || {
        // A bare number is a run length if moves follow at once, and otherwise a level's title.
        let (mut passage, mut numbers) = (None::<Passage>, None);
        while let (here, Some(line)) = (lines.clone(), lines.next()) {
            match Kind::of(line) {
                Kind::Moves => {
                    let start = numbers.take().unwrap_or(here);
                    passage.get_or_insert(Passage { start, last_line: 0 }).last_line = line.number;
                }
                Kind::Number => numbers = numbers.or(Some(here)),
                Kind::Damaged => return stray_mark(line).map(|cause| Err(line.error(cause))),
                Kind::Blank if numbers.is_none() => {}
                Kind::Blank | Kind::Other if passage.is_some() => break,
                Kind::Blank | Kind::Other => numbers = None,
            }
        }
        passage.map(Ok)
    })
}

/// The error for a text without a solution. It points at the line that is most like one.
pub(super) fn none_found(text: &str) -> InputError {
    const CAUSE: &str = "there is no solution, as only lines made wholly of moves count";
    let lines = Lines::new(text).map(uncommented);
    let likeliest = lines.max_by_key(|line| letters(line.text));
    let pointed =
        likeliest.and_then(|line| Some(line.error(format!("{CAUSE}: {}", stray_mark(line)?))));
    pointed.unwrap_or_else(|| InputError::lacking(CAUSE))
}

enum Kind {
    Blank,
    Number,
    Moves,
    /// So nearly all moves that to skip it as a note would cut a solution in two.
    Damaged,
    Other,
}

impl Kind {
    /// No word has as many letters of moves for each other mark.
    const LETTERS_PER_STRAY: usize = 10;
    /// Fewer will do where a push follows a step, as no word has a capital in its middle.
    const MIXED_LETTERS_PER_STRAY: usize = 4;

    fn of(line: Line) -> Self {
        let text = uncommented(line).text;
        let strays = text.chars().filter(|&mark| !is_notation(mark)).count();
        let is_mixed = text
            .as_bytes()
            .windows(2)
            .any(|pair| b"lurd".contains(&pair[0]) && b"LURD".contains(&pair[1]));
        let per_stray =
            if is_mixed { Self::MIXED_LETTERS_PER_STRAY } else { Self::LETTERS_PER_STRAY };
        match strays {
            _ if line.text.is_empty() => Self::Blank,
            _ if text.is_empty() => Self::Other,
            0 if text.chars().all(|mark| mark.is_ascii_digit()) => Self::Number,
            0 => Self::Moves,
            // `Key: value` is a note, whatever its value.
            _ if text.contains(':') => Self::Other,
            _ if letters(text) >= per_stray * strays => Self::Damaged,
            _ => Self::Other,
        }
    }
}

fn uncommented(line: Line) -> Line {
    line.before(";").before("::")
}

fn letters(text: &str) -> usize {
    text.chars().filter_map(Move::from_letter).count()
}

fn is_notation(mark: char) -> bool {
    Move::from_letter(mark).is_some()
        || matches!(mark, '0'..='9' | '(' | ')')
        || mark.is_whitespace()
}

/// Names the first mark of a line that has no place among moves.
fn stray_mark(line: Line) -> Option<String> {
    let mark = line.text.chars().find(|&mark| !is_notation(mark))?;
    Some(format!("`{}` is not one of l u r d L U R D", mark.escape_debug()))
}

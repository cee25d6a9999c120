//! What a player says about its moves, and the cells and paths that this marks.

use snakelab_strategies::grid::{Cell, Direction, Size};

/// A remark of a player, such as a bot's line that starts with `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The moves that had been played.
    pub moves: u32,
    /// Any text, which may hold control characters.
    pub text: String,
}

/// What notes draw on the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// The marked cells.
    pub cells: Vec<Cell>,
    /// The cells of each path, from the one at which it starts.
    pub paths: Vec<Vec<Cell>>,
}

impl Note {
    /// The most that a bot's notes may take in one game. Each counts [`Self::OVERHEAD_BYTES`] more
    /// than its text, so that empty notes have a limit too.
    pub const MAX_BYTES: usize = 1 << 20;
    /// What a note takes of [`Self::MAX_BYTES`] besides its text.
    pub const OVERHEAD_BYTES: usize = 8;

    /// A note that was written after this many moves.
    pub fn new(moves: u32, text: &str) -> Self {
        Self { moves, text: text.to_owned() }
    }

    /// What these notes take of [`Self::MAX_BYTES`].
    pub fn size_of(notes: &[Self]) -> usize {
        notes.iter().map(|note| note.text.len() + Self::OVERHEAD_BYTES).sum()
    }
}

impl Marks {
    /// The marks of the notes of one move. `(x,y)` marks a cell. `>rrd` draws a path from the head,
    /// or from the cell that stands right before it. What lies outside the board is left out.
    ///
    /// ```
    /// use snakelab_simulator::{Marks, Note, strategies::grid::{Cell, Size}};
    ///
    /// let note = Note::new(0, "food at (2, 1), by >rrd");
    /// let marks = Marks::of(&[note], Cell::new(0, 0), Size { width: 4, height: 4 });
    /// assert_eq!(marks.cells, [Cell::new(2, 1)]);
    /// assert_eq!(marks.paths[0].last(), Some(&Cell::new(2, 1)));
    /// ```
    pub fn of(notes: &[Note], head: Cell, size: Size) -> Self {
        let mut marks = Self::default();
        for text in notes.iter().map(|note| note.text.as_str()) {
            for (place, opener) in text.match_indices(['(', '>']) {
                let rest = &text[place + 1..];
                if opener == ">" {
                    let starts_a_word = text[..place].chars().next_back().is_none_or(is_separator);
                    marks.paths.extend(starts_a_word.then(|| path(head, rest, size)).flatten());
                } else if let Some((cell, rest)) = cell(rest).filter(|it| size.contains(it.0)) {
                    marks.cells.push(cell);
                    marks.paths.extend(rest.strip_prefix('>').and_then(|it| path(cell, it, size)));
                }
            }
        }
        marks
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;:[(".contains(character)
}

/// Reads `x,y)`, and gives the text that follows.
fn cell(text: &str) -> Option<(Cell, &str)> {
    let (x, text) = coordinate(text, ',')?;
    let (y, text) = coordinate(text, ')')?;
    Some((Cell::new(x, y), text))
}

fn coordinate(text: &str, closer: char) -> Option<(u8, &str)> {
    let (number, rest) = text.split_at(text.find(|it: char| it != ' ' && !it.is_ascii_digit())?);
    Some((number.trim().parse().ok()?, rest.strip_prefix(closer)?))
}

/// The path that the first word of `text` spells, as far as it stays on the board.
fn path(start: Cell, text: &str, size: Size) -> Option<Vec<Cell>> {
    let letters = text.chars().take_while(|letter| letter.is_alphanumeric());
    let steps = letters.map(|letter| Direction::from_letter(letter.to_ascii_lowercase()));
    let mut cells = vec![start];
    for step in steps.collect::<Option<Vec<_>>>()? {
        let next = cells[cells.len() - 1].step(step);
        if !size.contains(next) {
            break;
        }
        cells.push(next);
    }
    (cells.len() > 1).then_some(cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cells_and_paths_on_the_board_are_marks() {
        let places = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|it| (it.x(), it.y())));
        for (text, cells, paths) in [
            ("[(0,1), ( 2 , 2 )]", vec![(0, 1), (2, 2)], vec![]),
            ("(3,0) (0,300) (-1,0) (1,) (1 1) (1,1 (é,1)", vec![], vec![]),
            (">Rd.", vec![], vec![vec![(1, 1), (2, 1), (2, 2)]]),
            ("plan:>lllr", vec![], vec![vec![(1, 1), (0, 1)]]),
            ("(0,0)>d >u", vec![(0, 0)], vec![vec![(0, 0), (0, 1)], vec![(1, 1), (1, 0)]]),
            ("a->d x>r >rule > (9,9)>u <b>u</b>", vec![], vec![]),
        ] {
            let size = Size { width: 3, height: 3 };
            let marks = Marks::of(&[Note::new(0, text)], Cell::new(1, 1), size);
            assert_eq!(places(&marks.cells), cells, "{text}");
            assert_eq!(Vec::from_iter(marks.paths.iter().map(|it| places(it))), paths, "{text}");
        }
    }
}

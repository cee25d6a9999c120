//! Parses a board from a file, and replays moves on it.

use std::iter;

use rustc_hash::FxHashSet;

use super::{
    limits::Budget,
    moves::{Game, Move},
    run_length::expand,
    sections::Paragraph,
};
use crate::{InputError, input::Line};

pub(super) struct Board {
    width: usize,
    /// XSB symbols, row by row. Each row ends with a wall, so that no move wraps around.
    cells: Vec<u8>,
    player: usize,
    boxes_off_goal: usize,
    line_number: usize,
}

impl Board {
    pub fn parse(lines: &Paragraph, budget: &mut Budget) -> Result<Self, InputError> {
        lines.lines().try_for_each(check_row)?;
        let symbols = expand(lines.lines().flat_map(row_symbols), budget);
        let symbols = symbols.map_err(|cause| lines.error(cause))?;
        let rows = symbols.split_inclusive(|&symbol| symbol == b'|');
        let width = rows.clone().map(<[u8]>::len).max().unwrap_or(0);
        let size = width.saturating_mul(rows.clone().count());
        budget.spend(size - symbols.len()).map_err(|cause| lines.error(cause))?;
        let mut cells = Vec::with_capacity(size);
        for row in rows {
            cells.extend(&row[..row.len() - 1]);
            cells.extend(iter::repeat_n(b'#', width + 1 - row.len()));
        }
        let mut players = (0..size).filter(|&index| matches!(cells[index], b'@' | b'+'));
        let (Some(player), None) = (players.next(), players.next()) else {
            return Err(lines.error(
                "this board must have exactly one player, `@` or `+`; correct it, or remove its games",
            ));
        };
        let boxes_off_goal = cells.iter().filter(|&&cell| cell == b'$').count();
        Ok(Self { width, cells, player, boxes_off_goal, line_number: lines.first.number })
    }

    /// The moves of `game` if they solve the board, and otherwise why they do not. Moves that are
    /// all in one letter case do not say which are pushes, so the board corrects their case.
    pub fn solution(&self, Game { mut moves, is_reverse }: Game) -> Result<Vec<Move>, String> {
        let problem = match self.replay(&mut moves) {
            Ok(true) => return Ok(moves),
            // An unfinished reverse game ends far from the start, so its moves need not fit there.
            _ if is_reverse => "it does not bring the boxes and the player back".to_owned(),
            Ok(false) => "it is unfinished".to_owned(),
            Err(illegal_move) => illegal_move,
        };
        Err(format!(
            "this game does not solve the board of line {}: {problem}; correct it, or start a \
             title or a note with `;`",
            self.line_number
        ))
    }

    fn replay(&self, moves: &mut [Move]) -> Result<bool, String> {
        let marks_pushes = moves.windows(2).any(|pair| pair[0].is_push() != pair[1].is_push());
        let mut position = Position::start(self);
        for (index, lurd) in moves.iter_mut().enumerate() {
            let illegal = |reason| format!("{} {reason}", lurd.describe(index));
            let is_push = position.play(*lurd).map_err(illegal)?;
            match (marks_pushes, lurd.is_push(), is_push) {
                (true, true, false) => return Err(illegal("has no box to push")),
                (true, false, true) => return Err(illegal("steps into a box")),
                _ => *lurd = lurd.with_push(is_push),
            }
        }
        Ok(position.boxes_off_goal == 0 && moves.iter().any(|lurd| lurd.is_push()))
    }

    /// The next cell in a move's direction, unless it is a wall or off the board.
    fn neighbour(&self, cell: usize, lurd: Move) -> Option<usize> {
        let (right, down) = lurd.offset();
        let next = cell.checked_add_signed(down * self.width as isize + right)?;
        (*self.cells.get(next)? != b'#').then_some(next)
    }

    fn is_goal(&self, cell: usize) -> bool {
        matches!(self.cells[cell], b'.' | b'*' | b'+')
    }
}

/// The XSB symbol for a cell's character. Run lengths and `|` stay as they are.
fn symbol(character: char) -> Option<u8> {
    match character {
        '#' | 'W' => Some(b'#'),
        '@' | 'p' => Some(b'@'),
        '+' | 'P' => Some(b'+'),
        '$' | 'b' => Some(b'$'),
        '*' | 'B' => Some(b'*'),
        '.' | '0'..='9' | '(' | ')' | '|' => Some(character as u8),
        '-' | '_' => Some(b' '),
        _ => character.is_whitespace().then_some(b' '),
    }
}

fn check_row(line: Line) -> Result<(), InputError> {
    let Some(stray) = line.text.chars().find(|&it| symbol(it).is_none()) else { return Ok(()) };
    let stray = stray.escape_debug();
    Err(line.error(format!("a board holds only # @ + $ * . and floor, not `{stray}`")))
}

/// The symbols of a line, with `|` after each row.
fn row_symbols(line: Line<'_>) -> impl Iterator<Item = u8> {
    let cells = line.text.strip_suffix('|').unwrap_or(line.text).chars().filter_map(symbol);
    iter::repeat_n(b' ', leading_floor(line)).chain(cells).chain([b'|'])
}

/// How many floor cells a row starts with. Indentation counts as floor, except on a line that holds
/// several rows and writes its floor as `-` or `_`.
fn leading_floor(line: Line) -> usize {
    let has_several_rows = line.text.trim_end_matches('|').contains('|');
    if has_several_rows && line.text.contains(['-', '_']) { 0 } else { line.indent }
}

/// A game in progress. It keeps only the changes, so a short game on a large board is cheap.
struct Position<'a> {
    board: &'a Board,
    player: usize,
    /// The cells that have gained or lost a box.
    changed: FxHashSet<usize>,
    boxes_off_goal: usize,
}

impl<'a> Position<'a> {
    fn start(board: &'a Board) -> Self {
        let Board { player, boxes_off_goal, .. } = *board;
        Self { board, player, changed: FxHashSet::default(), boxes_off_goal }
    }

    /// Makes a move, and returns whether it pushed a box.
    fn play(&mut self, lurd: Move) -> Result<bool, &'static str> {
        self.player = self.board.neighbour(self.player, lurd).ok_or("runs into a wall")?;
        if !self.has_box(self.player) {
            return Ok(false);
        }
        let ahead = self.board.neighbour(self.player, lurd).filter(|&cell| !self.has_box(cell));
        let ahead = ahead.ok_or("pushes a box that is blocked")?;
        for cell in [self.player, ahead] {
            if !self.changed.remove(&cell) {
                self.changed.insert(cell);
            }
        }
        self.boxes_off_goal += usize::from(!self.board.is_goal(ahead));
        self.boxes_off_goal -= usize::from(!self.board.is_goal(self.player));
        Ok(true)
    }

    fn has_box(&self, cell: usize) -> bool {
        matches!(self.board.cells[cell], b'$' | b'*') != self.changed.contains(&cell)
    }
}

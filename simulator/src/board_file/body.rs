//! The snake's body in a grid, drawn in arrows.

use snakelab_strategies::grid::{
    Bitboard, Cell, Direction, Large, ParsePositionError, Position, Rules,
};

use super::{ARROWS, LineError};

/// The rows of a grid that has one head, each with its line.
pub(super) struct Rows<'a>(pub &'a [(usize, String)]);

impl Rows<'_> {
    /// The steps from the tail to the head.
    pub fn body(&self) -> Result<Vec<Direction>, LineError> {
        if !self.0.iter().any(|(_, row)| row.contains(ARROWS)) {
            return Ok(Vec::new());
        }
        let drawing = Vec::from_iter(self.0.iter().map(|(_, row)| row.as_str())).join("\n");
        match Position::<Large>::from_drawing(Rules::default(), &drawing) {
            Ok(position) => Ok(position.body().steps().collect()),
            Err(ParsePositionError::ForkedBody(cell)) => {
                Err(self.error(cell, "the body branches: more than one arrow points at this cell"))
            }
            Err(ParsePositionError::DetachedBody(cell)) => Err(self.find_break(cell)),
            Err(other) => Err(LineError { line: self.0[0].0, cause: other.to_string() }),
        }
    }

    /// Follows arrows that do not lead to the head, to where they go wrong.
    fn find_break(&self, start: Cell) -> LineError {
        let mut passed = Bitboard::<Large>::EMPTY;
        let mut cell = start;
        loop {
            passed.insert(cell);
            let arrow = ARROWS.iter().position(|&arrow| Some(arrow) == self.mark(cell));
            let next = cell.step(Direction::from_bits(arrow.unwrap_or_default() as u8));
            let target = match self.mark(next) {
                _ if passed.contains(next) => {
                    return self.error(cell, "the body loops, and never reaches the head `@`");
                }
                Some(mark) if ARROWS.contains(&mark) => {
                    cell = next;
                    continue;
                }
                Some('#') => "at a wall",
                Some('*') => "at food",
                Some(_) => "at a free cell",
                None => "off the board",
            };
            return self.error(cell, &format!(
                "the body is broken: this arrow points {target}, and not at the next cell towards the head `@`"
            ));
        }
    }

    fn mark(&self, cell: Cell) -> Option<char> {
        self.0.get(usize::from(cell.y()))?.1.chars().nth(cell.x().into())
    }

    fn error(&self, cell: Cell, cause: &str) -> LineError {
        let (line, _) = self.0[usize::from(cell.y())];
        LineError { line, cause: format!("column {}: {cause}", cell.x() + 1) }
    }
}

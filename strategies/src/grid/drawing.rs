//! Positions as text, with the body drawn in arrows.

use core::{
    error::Error,
    fmt::{self, Write},
    str::FromStr,
};

use super::{Bitboard, Capacity, Cell, Directions, Position, Rules, Size};

/// The arrow for each direction, in the order r, d, l, u.
const ARROWS: [char; 4] = ['>', 'v', '<', '^'];

/// For each direction, the cells of the body whose arrow points that way.
type Arrows<C> = [Bitboard<C>; 4];

/// Why a text is not a drawing of a [`Position`].
///
/// Rows and columns count from 0, as in [`Cell`], and leave out blank lines and indentation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParsePositionError {
    /// The board has more rows or columns than the [`Capacity`] holds.
    TooLarge {
        /// The longest side that the capacity holds.
        max_side: u8,
    },
    /// A row is not as wide as the first.
    UnevenRow {
        /// The row.
        row: u8,
        /// Its number of characters.
        width: usize,
        /// The number of characters in the first row.
        expected: u8,
    },
    /// A character is none of `. # @ * > v < ^`.
    UnknownCharacter {
        /// Where it is.
        cell: Cell,
        /// The character.
        character: char,
    },
    /// There is no `@`.
    NoHead,
    /// There is a second `@`, in this cell.
    SecondHead(Cell),
    /// More than one arrow points at this cell of the snake.
    ForkedBody(Cell),
    /// The arrows from this cell do not lead to the head.
    DetachedBody(Cell),
}

impl fmt::Display for ParsePositionError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge { max_side } => {
                write!(formatter, "the board is larger than the capacity, {max_side}×{max_side}")
            }
            Self::UnevenRow { row, width, expected } => {
                write!(formatter, "row {row} has a width of {width}, but row 0 has {expected}")
            }
            Self::UnknownCharacter { cell, character } => write!(
                formatter,
                "unknown character {character:?} at {cell:?}: use . # @ *, and > v < ^ for the body"
            ),
            Self::NoHead => formatter.write_str("the board has no head: draw it as @"),
            Self::SecondHead(cell) => write!(formatter, "there is a second head at {cell:?}"),
            Self::ForkedBody(cell) => {
                write!(formatter, "the body forks: more than one arrow points at {cell:?}")
            }
            Self::DetachedBody(cell) => write!(
                formatter,
                "the arrow at {cell:?} does not lead to the head: \
                 each must point at the next cell towards it"
            ),
        }
    }
}

impl Error for ParsePositionError {}

impl<C: Capacity> Position<C> {
    /// Reads a position from a drawing. [`str::parse`] does the same for [`Rules::Marathon`], and
    /// the format `{:#}` writes a drawing.
    ///
    /// | Character | Cell |
    /// |---|---|
    /// | `.` | Free |
    /// | `#` | A wall |
    /// | `*` | Food |
    /// | `@` | The head |
    /// | `>` `v` `<` `^` | The body, pointing at the next cell towards the head |
    ///
    /// Blank lines and the space around each row are ignored. The position has made no move and
    /// has no move limit.
    ///
    /// ```
    /// use snakelab_strategies::grid::{Crash, Direction, Position, Rules, Small, Step};
    ///
    /// let drawing = "
    ///     v<.
    ///     >@*";
    /// let mut marathon: Position<Small> = drawing.parse()?;
    /// let mut classic = Position::<Small>::from_drawing(Rules::Classic, drawing)?;
    ///
    /// // Only in marathon may the head enter the cell that the tail is leaving.
    /// assert_eq!(classic.play(Direction::Up), Err(Crash::Body));
    /// assert_eq!(marathon.play(Direction::Up), Ok(Step::Moved));
    /// assert_eq!(format!("{marathon:#}"), "v@.\n>^*\n");
    /// # Ok::<(), snakelab_strategies::grid::ParsePositionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the drawing is not a rectangle of those characters that fits the capacity and holds
    /// exactly one snake.
    pub fn from_drawing(rules: Rules, drawing: &str) -> Result<Self, ParsePositionError> {
        let size = measure::<C>(drawing)?;
        let mut position = Self::BLANK;
        position.clear(rules, size);
        let mut head = None;
        let mut arrows: Arrows<C> = [Bitboard::EMPTY; 4];
        for (cell, character) in size.cells().zip(rows(drawing).flat_map(str::chars)) {
            match character {
                '.' => {}
                '#' => _ = position.add_wall(cell),
                '*' => _ = position.add_food(cell),
                '@' if head.is_some() => return Err(ParsePositionError::SecondHead(cell)),
                '@' => head = Some(cell),
                _ => match ARROWS.iter().position(|&arrow| arrow == character) {
                    Some(direction) => arrows[direction].insert(cell),
                    None => return Err(ParsePositionError::UnknownCharacter { cell, character }),
                },
            }
        }
        position.start_at(head.ok_or(ParsePositionError::NoHead)?);
        position.attach_body(arrows)?;
        Ok(position)
    }

    /// Grows the snake backwards from its head along the arrows, all of which it must use.
    fn attach_body(&mut self, mut arrows: Arrows<C>) -> Result<(), ParsePositionError> {
        loop {
            let tail = self.tail();
            let inwards = Directions::matching(|step| {
                arrows[step as usize].contains(tail.step(step.opposite()))
            });
            if inwards.has_several() {
                return Err(ParsePositionError::ForkedBody(tail));
            }
            let Some(step) = inwards.first() else { break };
            self.extend_tail(step);
            arrows[step as usize].remove(self.tail());
        }
        match arrows.iter().filter_map(Bitboard::first).min() {
            Some(unused) => Err(ParsePositionError::DetachedBody(unused)),
            None => Ok(()),
        }
    }
}

fn rows(drawing: &str) -> impl Iterator<Item = &str> {
    drawing.lines().map(str::trim).filter(|row| !row.is_empty())
}

/// The size of a drawing, which must be a rectangle that fits the capacity.
fn measure<C: Capacity>(drawing: &str) -> Result<Size, ParsePositionError> {
    let side = |cells: usize| match u8::try_from(cells) {
        Ok(side) if side <= C::SIDE => Ok(side),
        _ => Err(ParsePositionError::TooLarge { max_side: C::SIDE }),
    };
    let widths = || rows(drawing).map(|row| row.chars().count());
    let size = Size { width: side(widths().next().unwrap_or(0))?, height: side(widths().count())? };
    match (0..size.height).zip(widths()).find(|&(_, width)| width != usize::from(size.width)) {
        Some((row, width)) => {
            Err(ParsePositionError::UnevenRow { row, width, expected: size.width })
        }
        None => Ok(size),
    }
}

/// Reads a [drawing](Position::from_drawing) as a position of [`Rules::Marathon`].
impl<C: Capacity> FromStr for Position<C> {
    type Err = ParsePositionError;

    fn from_str(drawing: &str) -> Result<Self, Self::Err> {
        Self::from_drawing(Rules::Marathon, drawing)
    }
}

/// Writes a line for each row. `{}` shows the body as `o`, and `{:#}` as the arrows that
/// [`Position::from_drawing`] reads.
impl<C: Capacity> fmt::Display for Position<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut arrows: Arrows<C> = [Bitboard::EMPTY; 4];
        if formatter.alternate() {
            for (cell, step) in self.body().cells().zip(self.body().steps()) {
                arrows[step as usize].insert(cell);
            }
        }
        for y in 0..self.size().height {
            for x in 0..self.size().width {
                let cell = Cell::new(x, y);
                formatter.write_char(match arrows.iter().position(|set| set.contains(cell)) {
                    Some(direction) => ARROWS[direction],
                    None => self.mark(cell),
                })?;
            }
            formatter.write_char('\n')?;
        }
        Ok(())
    }
}

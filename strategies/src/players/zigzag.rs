//! `zigzag`: fills the board slowly but surely, along a fixed Hamiltonian cycle.

use crate::{
    About, Arguments, Boards, Player, Strategy,
    grid::{Capacity, Cell, Direction, Position, RuleOption, Size},
};

/// Follows one fixed cycle through every cell.
pub struct Zigzag;

impl Strategy for Zigzag {
    const ABOUT: About = About::new("zigzag", "Follows one fixed cycle through every cell")
        .with_options(&[RuleOption::Tail, RuleOption::Hunger, RuleOption::Score])
        .only_boards(Boards::EmptyWithEvenSide);
    type Player<C: Capacity> = ZigzagPlayer;
}

/// The state of [`Zigzag`]: the straight part of the cycle that the head is on. Between corners, a
/// move costs one comparison.
pub struct ZigzagPlayer {
    direction: Direction,
    corner: Cell,
}

impl<C: Capacity> Player<C> for ZigzagPlayer {
    const IDLE: Self = Self { direction: Direction::Right, corner: Cell::new(0, 0) };

    fn prepare(&mut self, _: &Arguments, start: &Position<C>) {
        *self = Self::starting_at(start.head(), start.size());
    }

    #[inline]
    fn choose(&mut self, position: &Position<C>) -> Direction {
        if position.head() == self.corner {
            *self = Self::starting_at(self.corner, position.size());
        }
        self.direction
    }
}

impl ZigzagPlayer {
    // `inline` lets the compiler see this body from the game loop in another crate. Without it,
    // that loop takes a tenth more instructions.
    #[cold]
    #[inline]
    fn starting_at(cell: Cell, size: Size) -> Self {
        if size.height.is_multiple_of(2) {
            return Self::along_rows(cell, size);
        }
        let swapped = |cell: Cell| Cell::new(cell.y(), cell.x());
        let Self { direction, corner } =
            Self::along_rows(swapped(cell), Size { width: size.height, height: size.width });
        // Swapping the axes swaps r with d, and l with u.
        Self { direction: Direction::from_bits(direction as u8 ^ 1), corner: swapped(corner) }
    }

    /// The cycle runs right along even rows and left along odd ones, and returns up the first
    /// column. The height must be even.
    #[inline]
    fn along_rows(cell: Cell, size: Size) -> Self {
        let (x, y) = (cell.x(), cell.y());
        let (onwards, row_end) = match y % 2 {
            0 => (Direction::Right, size.width - 1),
            _ => (Direction::Left, u8::from(y + 1 < size.height)),
        };
        let (direction, corner) = match x {
            0 if y > 0 => (Direction::Up, Cell::new(0, 0)),
            _ if x == row_end => (Direction::Down, Cell::new(x, y + 1)),
            _ => (onwards, Cell::new(row_end, y)),
        };
        Self { direction, corner }
    }
}

//! Where the one-way streets run, on an empty board of any size.
//!
//! The streets cover the *core*: the board without its last row if the height is odd, and without
//! its last column if the width is. Each block beside such a row or column takes two of its cells, by
//! a *detour* in a street that has no fork. With two odd sides one cell is left over, the far corner.
//! It lies between the same two cells as the core's corner, so the two are *twins*: one place on the
//! streets, of which the snake takes either cell.

use crate::grid::{Cell, Direction, Size};

/// A square that is never visited, for streets that enter none.
const NO_SQUARE: u16 = 0;
const RIM: u16 = 1;
/// The square of the cells on detours, which no street enters.
const DETOURS: u16 = 2;
/// The number of squares that are not numbered after a cell.
pub(super) const SPECIAL_SQUARES: u16 = 3;

/// A cell's index in row order. The index after the last cell stands for anywhere off the board.
pub(super) type CellIndex = u16;

/// The two kinds of square. Each of a cell's two exits stays in its square of one kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SquareKind {
    Block,
    Corner,
}

impl SquareKind {
    pub const BOTH: [Self; 2] = [Self::Block, Self::Corner];

    /// This kind and then the other, as an order of preference.
    pub fn then_other(self) -> [Self; 2] {
        if self == Self::Block { Self::BOTH } else { [Self::Corner, Self::Block] }
    }
}

/// A move from one cell.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Street {
    pub to: CellIndex,
    /// The square that the move enters.
    pub square: u16,
    /// The cell that precedes `to` on the way round that square.
    pub before: CellIndex,
}

/// A cell with its two exits and its two squares.
pub(super) struct Junction {
    pub cell: Cell,
    /// This and `squares` are indexed by [`SquareKind`].
    pub exits: [Street; 2],
    pub squares: [u16; 2],
    pub neighbours: [CellIndex; 4],
}

/// The streets, in one of the eight ways in which they can be mirrored onto a board.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    board: Size,
    flips_x: bool,
    flips_y: bool,
    swaps_axes: bool,
}

impl Layout {
    pub const EMPTY: Self = Self {
        board: Size { width: 0, height: 0 },
        flips_x: false,
        flips_y: false,
        swaps_axes: false,
    };

    /// Every layout of a board, the unmirrored one first.
    pub fn all(board: Size) -> [Self; 8] {
        [0, 1, 2, 3, 4, 5, 6, 7].map(|bits| Self {
            board,
            flips_x: bits & 1 != 0,
            flips_y: bits & 2 != 0,
            swaps_axes: bits & 4 != 0,
        })
    }

    pub fn board(self) -> Size {
        self.board
    }

    /// The twin that is on the streets, and the one in the board's corner.
    pub fn twins(self) -> Option<[Cell; 2]> {
        let Size { width, height } = self.core();
        let has_twins = self.board.area() % 2 == 1;
        has_twins
            .then(|| [1, 0].map(|inset| self.to_board(Cell::new(width - inset, height - inset))))
    }

    /// The place of a cell of the board on the streets.
    pub fn index(self, cell: Cell) -> CellIndex {
        match self.twins() {
            _ if !self.board.contains(cell) => self.board.area(),
            Some([inner, corner]) if cell == corner => self.index(inner),
            _ => u16::from(cell.y()) * u16::from(self.board.width) + u16::from(cell.x()),
        }
    }

    pub fn junction(self, cell: Cell) -> Junction {
        let from = self.to_plan(cell);
        let neighbours = Direction::ALL.map(|way| self.index(cell.step(way)));
        if self.core().contains(from) {
            let exits = SquareKind::BOTH.map(|kind| self.street(from, kind));
            let squares = SquareKind::BOTH.map(|kind| self.square(from, kind));
            return Junction { cell, exits, squares, neighbours };
        }
        let direction = match (from.y() == self.core().height, from.x() % 2, from.y() % 2) {
            (true, 0, _) => Direction::Up,
            (false, _, 0) => Direction::Down,
            _ => Direction::Left,
        };
        let exits = [self.forced(Some(from.step(direction))), self.forced(None)];
        Junction { cell, exits, squares: [DETOURS; 2], neighbours }
    }

    // The methods below take cells of the unmirrored plan.

    fn plan(self) -> Size {
        let Size { width, height } = self.board;
        if self.swaps_axes { Size { width: height, height: width } } else { self.board }
    }

    fn core(self) -> Size {
        Size { width: self.plan().width & !1, height: self.plan().height & !1 }
    }

    fn to_board(self, cell: Cell) -> Cell {
        self.flipped(self.swapped(cell))
    }

    fn to_plan(self, cell: Cell) -> Cell {
        self.swapped(self.flipped(cell))
    }

    fn swapped(self, cell: Cell) -> Cell {
        if self.swaps_axes { Cell::new(cell.y(), cell.x()) } else { cell }
    }

    fn flipped(self, cell: Cell) -> Cell {
        let x = if self.flips_x { self.board.width - 1 - cell.x() } else { cell.x() };
        let y = if self.flips_y { self.board.height - 1 - cell.y() } else { cell.y() };
        Cell::new(x, y)
    }

    fn direction(cell: Cell, kind: SquareKind) -> Direction {
        let is_even_column = cell.x().is_multiple_of(2);
        let is_even_row = cell.y().is_multiple_of(2);
        match ((is_even_column == is_even_row) == (kind == SquareKind::Block), is_even_row) {
            (true, true) => Direction::Right,
            (true, false) => Direction::Left,
            (false, _) if is_even_column => Direction::Up,
            (false, _) => Direction::Down,
        }
    }

    /// A square is numbered after its top left cell.
    fn square(self, cell: Cell, kind: SquareKind) -> u16 {
        let x = cell.x();
        let y = cell.y();
        let Size { width, height } = self.core();
        let top_left = match kind {
            SquareKind::Block => Cell::new(x & !1, y & !1),
            SquareKind::Corner if x == 0 || y == 0 || x + 1 == width || y + 1 == height => {
                return RIM;
            }
            SquareKind::Corner => Cell::new((x - 1) | 1, (y - 1) | 1),
        };
        SPECIAL_SQUARES + self.index(self.to_board(top_left))
    }

    /// The next cell on the way round a square. The rim also has moves that stay in a block.
    fn next(self, cell: Cell, kind: SquareKind) -> Cell {
        let [own, other] = kind.then_other().map(|kind| cell.step(Self::direction(cell, kind)));
        if self.core().contains(own) { own } else { other }
    }

    fn street(self, from: Cell, kind: SquareKind) -> Street {
        let core = self.core();
        let direction = Self::direction(from, kind);
        let to = from.step(direction);
        // The streets circle the core clockwise, so its outside is on their left.
        let outside = from.step(direction.anticlockwise());
        if !core.contains(to) {
            return self.forced(None);
        } else if kind == SquareKind::Block
            && !core.contains(outside)
            && self.plan().contains(outside)
        {
            return self.forced(Some(outside));
        }
        let [_, entered] = kind.then_other();
        let neighbours = Direction::ALL.into_iter().map(|way| to.step(way));
        let before = neighbours
            .filter(|&cell| core.contains(cell) && cell != from)
            .find(|&cell| self.next(cell, entered) == to);
        let Some(before) = before else { return self.forced(Some(to)) };
        let [square, to, before] = [
            self.square(to, entered),
            self.index(self.to_board(to)),
            self.index(self.to_board(before)),
        ];
        Street { to, square, before }
    }

    /// A street that is always orderly. Without a cell it leads off the board, which is never free.
    fn forced(self, to: Option<Cell>) -> Street {
        let to = to.filter(|&to| self.plan().contains(to));
        let to = to.map_or(self.board.area(), |to| self.index(self.to_board(to)));
        Street { to, square: NO_SQUARE, before: to }
    }
}

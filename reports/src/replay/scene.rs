//! What each cell shows in a position of either game. Animations and the terminal draw from this.

use snakelab_simulator::strategies::grid::{Capacity, Cell, Direction, Position, Size};
use snakelab_versus::rules::{MAX_SEATS, Seat};

/// The red, green and blue of the snake in each seat. None is close to that of food or of a head.
pub const SEAT_COLOURS: [[u8; 3]; MAX_SEATS] = [
    [0x00, 0x9e, 0x73],
    [0xaa, 0x44, 0x99],
    [0x99, 0x99, 0x33],
    [0x55, 0x55, 0xdd],
    [0xcc, 0x33, 0x44],
    [0xff, 0xaa, 0xbb],
    [0x33, 0x66, 0x00],
    [0x88, 0x44, 0x22],
];

/// A board as it is drawn, with its first row at the top.
pub struct Scene {
    /// The size.
    pub size: Size,
    /// The cell to keep in view where only a part of the board fits.
    pub focus: Cell,
    tiles: Vec<Tile>,
}

/// One cell of a [`Scene`].
#[derive(Clone, Copy, Default)]
pub struct Tile {
    /// What is on it.
    pub content: Content,
    /// Whether a hazard lies under that.
    pub is_hazard: bool,
    /// The seat of the snake on it, in a match.
    pub seat: Option<Seat>,
    /// Whether that snake goes on in each of [`Direction::ALL`], which may be across a wrapped edge.
    pub joins: [bool; 4],
}

/// What is on a [`Tile`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Content {
    #[default]
    Nothing,
    Wall,
    Food,
    Body,
    Head,
    DeadHead,
}

impl Scene {
    /// A solo game's position in the top left corner of a canvas, whose other cells show as walls.
    pub fn of<C: Capacity>(position: &Position<C>, canvas: Size) -> Self {
        let mut scene = Self::empty(canvas, position.head());
        for wall in canvas.cells().filter(|&cell| !position.open().contains(cell)) {
            scene.tile_mut(wall).content = Content::Wall;
        }
        position.food().iter().for_each(|food| scene.tile_mut(food).content = Content::Food);
        scene.add_snake(None, position.body().cells(), position.body().steps(), Content::Head);
        scene
    }

    pub(crate) fn empty(size: Size, focus: Cell) -> Self {
        Self { size, focus, tiles: vec![Tile::default(); size.area().into()] }
    }

    /// Adds a snake's cells from its tail to its head, with the steps between them.
    pub(crate) fn add_snake(
        &mut self,
        seat: Option<Seat>,
        cells: impl Iterator<Item = Cell>,
        mut steps: impl Iterator<Item = Direction>,
        head: Content,
    ) {
        let mut behind = None;
        for cell in cells {
            let (tile, ahead) = (self.tile_mut(cell), steps.next());
            tile.content = if ahead.is_some() { Content::Body } else { head };
            tile.seat = seat;
            tile.joins = Direction::ALL.map(|way| [ahead, behind].contains(&Some(way)));
            behind = ahead.map(Direction::opposite);
        }
    }

    /// The tile of a cell on the board.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles[self.index(cell)]
    }

    pub(crate) fn tile_mut(&mut self, cell: Cell) -> &mut Tile {
        let index = self.index(cell);
        &mut self.tiles[index]
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y()) * usize::from(self.size.width) + usize::from(cell.x())
    }
}

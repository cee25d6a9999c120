//! One position as pixels.

use snakelab_simulator::strategies::grid::{Capacity, Cell, Position, Size};

/// The longer side of a picture is about this many pixels.
const SIDE: usize = 400;

/// Indices into [`COLOURS`].
#[derive(Clone, Copy)]
pub(super) enum Paint {
    Ground,
    Wall,
    Food,
    Body,
    Head,
    /// Transparent, so that the previous frame of a GIF shows through. This compresses far better
    /// than repeating its pixels.
    Unchanged,
}

pub(super) const COLOURS: [[u8; 3]; 6] = [
    [0xf6, 0xf6, 0xf2],
    [0x55, 0x55, 0x60],
    [0xd5, 0x5e, 0x00],
    [0x00, 0x9e, 0x73],
    [0x11, 0x11, 0x11],
    [0; 3],
];

/// A picture of a position.
#[derive(Clone, Debug)]
pub struct Picture {
    /// A [`Paint`] for each pixel, in row order.
    pub(super) pixels: Vec<u8>,
    width: usize,
    /// The side of a cell in pixels.
    scale: usize,
}

impl Picture {
    /// Draws a position in the top left corner of a canvas, whose other cells show as walls.
    ///
    /// # Panics
    ///
    /// If the canvas does not hold the board.
    pub fn of<C: Capacity>(position: &Position<C>, canvas: Size) -> Self {
        let scale = (SIDE / usize::from(canvas.width.max(canvas.height))).clamp(5, 32);
        let gap = scale.div_ceil(6);
        let pixels = vec![Paint::Ground as u8; usize::from(canvas.area()) * scale * scale];
        let mut picture = Self { pixels, width: usize::from(canvas.width) * scale, scale };
        for wall in canvas.cells().filter(|&cell| !position.open().contains(cell)) {
            picture.fill(wall, wall, 0, Paint::Wall);
        }
        for food in position.food().iter() {
            picture.fill(food, food, scale / 4, Paint::Food);
        }
        for (from, to) in position.body().cells().zip(position.body().cells().skip(1)) {
            picture.fill(from.min(to), from.max(to), gap, Paint::Body);
        }
        picture.fill(position.head(), position.head(), gap, Paint::Head);
        picture
    }

    /// Its width and its height in pixels.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.pixels.len() / self.width]
    }

    /// The red, green and blue of each pixel, in row order.
    pub fn rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|&paint| COLOURS[usize::from(paint)]).collect()
    }

    /// Fills the rectangle of cells from `first` to `last`, inset by `gap` pixels.
    fn fill(&mut self, first: Cell, last: Cell, gap: usize, paint: Paint) {
        let span = |from: u8, to: u8| {
            usize::from(from) * self.scale + gap..(usize::from(to) + 1) * self.scale - gap
        };
        let (columns, rows) = (span(first.x(), last.x()), span(first.y(), last.y()));
        for y in rows {
            self.pixels[y * self.width..][columns.clone()].fill(paint as u8);
        }
    }
}

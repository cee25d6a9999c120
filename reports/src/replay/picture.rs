//! One position as pixels.

use snakelab_simulator::strategies::grid::{Capacity, Cell, Direction, Position, Size};

use super::{Content, SEAT_COLOURS, Scene, Tile};

/// The longer side of a picture is about this many pixels.
const SIDE: usize = 400;

/// Indices into the [`palette`].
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
    Hazard,
    /// The other seats follow it.
    FirstSeat,
}

/// The first colours of the palette. A GIF of any release is known by them, so they must stay.
const COLOURS: [[u8; 3]; 6] = [
    [0xf6, 0xf6, 0xf2],
    [0x55, 0x55, 0x60],
    [0xd5, 0x5e, 0x00],
    [0x00, 0x9e, 0x73],
    [0x11, 0x11, 0x11],
    [0; 3],
];

const HAZARD_COLOUR: [u8; 3] = [0xcc, 0xcc, 0xd2];

pub(super) fn palette() -> Vec<[u8; 3]> {
    [&COLOURS[..], &[HAZARD_COLOUR], &SEAT_COLOURS].concat()
}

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
        Self::of_scene(&Scene::of(position, canvas))
    }

    pub(super) fn of_scene(scene: &Scene) -> Self {
        let size = scene.size;
        let scale = (SIDE / usize::from(size.width.max(size.height))).clamp(5, 32);
        let pixels = vec![Paint::Ground as u8; usize::from(size.area()) * scale * scale];
        let mut picture = Self { pixels, width: usize::from(size.width) * scale, scale };
        size.cells().for_each(|cell| picture.draw(cell, scene.tile(cell)));
        picture
    }

    /// Its width and its height in pixels.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.pixels.len() / self.width]
    }

    /// The red, green and blue of each pixel, in row order.
    pub fn rgb(&self) -> Vec<u8> {
        let palette = palette();
        self.pixels.iter().flat_map(|&paint| palette[usize::from(paint)]).collect()
    }

    fn draw(&mut self, cell: Cell, tile: Tile) {
        let gap = self.scale.div_ceil(6);
        if tile.is_hazard {
            self.fill(cell, [0; 4], Paint::Hazard as u8);
        }
        let body = tile.seat.map_or(Paint::Body as u8, |seat| Paint::FirstSeat as u8 + seat as u8);
        for joined in Direction::ALL.into_iter().filter(|&way| tile.joins[way as usize]) {
            self.fill(cell, Direction::ALL.map(|way| if way == joined { 0 } else { gap }), body);
        }
        if tile.seat.is_some() {
            self.fill(cell, [gap; 4], body);
        }
        let (gap, paint) = match tile.content {
            Content::Nothing | Content::Body => return,
            Content::Wall => (0, Paint::Wall as u8),
            Content::Food => (self.scale / 4, Paint::Food as u8),
            // In a match a head keeps a rim of its colour, which is all that shows of it at the start.
            Content::Head if tile.seat.is_some() => (2 * gap, Paint::Head as u8),
            Content::Head => (gap, Paint::Head as u8),
            Content::DeadHead => (2 * gap, Paint::Ground as u8),
        };
        self.fill(cell, [gap; 4], paint);
    }

    /// Fills a cell, but for a gap of some pixels at its side in each of [`Direction::ALL`].
    fn fill(&mut self, cell: Cell, [right, down, left, up]: [usize; 4], paint: u8) {
        let [x, y] = [cell.x(), cell.y()].map(|it| usize::from(it) * self.scale);
        for row in y + up..y + self.scale - down {
            self.pixels[row * self.width..][x + left..x + self.scale - right].fill(paint);
        }
    }
}

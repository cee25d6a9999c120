//! Replays in few bytes, for saved runs. The layout is part of `docs/reference/labs.md`, and must not change.

use snakelab_strategies::grid::{Cell, Direction, Size};

use crate::{Replay, board_file::ARROWS};

/// The byte that stands between the foods and the body. No coordinate is this large.
const BODY_MARKER: u8 = u8::MAX;

/// A [`Replay`] without its notes, in three parts. The first is the same for every player of a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Packed {
    /// A bit for each cell in row order, set for a wall; then x and y of the head, and of each food.
    /// A body follows as the byte 255, and x, y and the direction of each of its cells.
    pub start: Vec<u8>,
    /// Two bits for each move, with the fatal one last.
    pub path: Vec<u8>,
    /// x and y of each later food.
    pub foods: Vec<u8>,
}

impl Packed {
    /// Packs a replay. Bits fill a byte from its lowest.
    pub fn new(replay: &Replay) -> Self {
        let symbols = || replay.board.iter().flat_map(|row| row.bytes());
        let mut start = pack_bits::<1>(symbols().map(|symbol| u8::from(symbol == b'#')));
        let width = replay.board.first().map_or(1, String::len);
        for wanted in [b'@', b'*'] {
            let places = symbols().enumerate().filter(|&(_, symbol)| symbol == wanted);
            start.extend(
                places.flat_map(|(index, _)| [(index % width) as u8, (index / width) as u8]),
            );
        }
        let body = symbols().enumerate().filter_map(|(index, symbol)| {
            let direction = ARROWS.iter().position(|&arrow| arrow == char::from(symbol))?;
            Some([index % width, index / width, direction].map(|number| number as u8))
        });
        let mut body = body.flatten().peekable();
        start.extend(body.peek().map(|_| BODY_MARKER));
        start.extend(body);
        let path = pack_bits::<2>(replay.path.iter().chain(&replay.fatal).map(|&step| step as u8));
        Self {
            start,
            path,
            foods: replay.foods.iter().flat_map(|food| [food.x(), food.y()]).collect(),
        }
    }

    /// The replay of a game with this many legal moves, unless the bytes cannot be one.
    pub fn unpack(&self, size: Size, moves: u32, has_fatal: bool) -> Option<Replay> {
        let (walls, places) = self.start.split_at_checked(usize::from(size.area()).div_ceil(8))?;
        let mut symbols: Vec<u8> =
            unpack_bits::<1>(walls).map(|bit| b".#"[usize::from(bit)]).collect();
        let mut parts = places.splitn(2, |&byte| byte == BODY_MARKER);
        let places = cells(parts.next()?, size).filter(|places| !places.is_empty())?;
        let mut marks: Vec<_> = places.into_iter().map(|cell| (cell, '*')).collect();
        marks[0].1 = '@';
        let (body, []) = parts.next().unwrap_or_default().as_chunks() else { return None };
        for &[x, y, direction] in body {
            marks.push((cells(&[x, y], size)?[0], *ARROWS.get(usize::from(direction))?));
        }
        for (cell, mark) in marks {
            let symbol = &mut symbols
                [usize::from(cell.y()) * usize::from(size.width) + usize::from(cell.x())];
            *symbol = (*symbol == b'.').then_some(mark as u8)?;
        }
        let rows = symbols.chunks(size.width.into()).take(size.height.into());
        let board = rows.map(|row| String::from_utf8_lossy(row).into_owned()).collect();
        let steps = moves as usize + usize::from(has_fatal);
        let mut path: Vec<_> =
            unpack_bits::<2>(&self.path).map(Direction::from_bits).take(steps).collect();
        let fatal = if has_fatal { path.pop() } else { None };
        let foods = cells(&self.foods, size)?;
        let replay = Replay { board, path, fatal, foods, notes: Vec::new() };
        (self.path.len() == steps.div_ceil(4)).then_some(replay)
    }
}

fn pack_bits<const BITS: usize>(values: impl Iterator<Item = u8>) -> Vec<u8> {
    let (mut bytes, mut byte, mut shift) = (Vec::new(), 0, 0);
    values.for_each(|value| {
        byte |= value << shift;
        shift += BITS;
        if shift == 8 {
            bytes.push(byte);
            (byte, shift) = (0, 0);
        }
    });
    bytes.extend((shift > 0).then_some(byte));
    bytes
}

fn unpack_bits<const BITS: usize>(bytes: &[u8]) -> impl Iterator<Item = u8> {
    bytes
        .iter()
        .flat_map(|byte| (0..8).step_by(BITS).map(move |shift| byte >> shift & !(!0 << BITS)))
}

fn cells(bytes: &[u8], size: Size) -> Option<Vec<Cell>> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    pairs.iter().map(|&[x, y]| Some(Cell::new(x, y)).filter(|&cell| size.contains(cell))).collect()
}

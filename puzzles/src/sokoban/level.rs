//! A Sokoban level, and its reconstruction by undoing a solution move by move.

use std::{fmt, ops::RangeInclusive};

use super::{limits::Budget, moves::Move};

/// A Sokoban level. It is shown in XSB, each line trimmed on the right and ended by LF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    width: usize,
    tiles: Vec<Tile>,
    player: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tile {
    Untouched,
    Wall,
    Floor { goal: bool, has_box: bool },
}

impl Level {
    /// Rebuilds the level that `moves` solve, and charges `cells` for its rectangle.
    pub(super) fn from_solution(moves: &[Move], cells: &mut Budget) -> Result<Self, String> {
        if !moves.iter().any(|lurd| lurd.is_push()) {
            let cure = "capital letters mark pushes, unless a board is above";
            return Err(format!("this solution pushes no box: {cure}"));
        }
        let mut level = Self::untouched(moves, cells)?;
        for (index, &lurd) in moves.iter().enumerate().rev() {
            let impossible = |reason| format!("{} is impossible: {reason}", lurd.describe(index));
            level.undo(lurd).map_err(impossible)?;
        }
        level.enclose();
        Ok(level)
    }

    /// Turns the cells outside the level's walls into walls too, so that it fills its rectangle.
    pub fn fill(&mut self) {
        self.tiles.iter_mut().for_each(Tile::wall_if_untouched);
    }

    /// An empty level just large enough for the moves, in which only the player's final cell is
    /// known.
    fn untouched(moves: &[Move], cells: &mut Budget) -> Result<Self, String> {
        let widen = |span: &mut RangeInclusive<isize>, to: isize| {
            *span = to.min(*span.start())..=to.max(*span.end());
        };
        let (mut x, mut y) = (0, 0);
        let mut columns = 0..=0;
        let mut rows = 0..=0;
        for lurd in moves {
            let (right, down) = lurd.offset();
            let ahead = isize::from(lurd.is_push());
            (x, y) = (x + right, y + down);
            widen(&mut columns, x + ahead * right);
            widen(&mut rows, y + ahead * down);
        }
        let left = columns.start() - 1;
        let top = rows.start() - 1;
        let width = columns.count() + 2;
        let height = rows.count() + 2;
        let too_large = |cause| format!("this level is {width}×{height}, but {cause}");
        cells.spend(width.saturating_mul(height)).map_err(too_large)?;
        let player = y.abs_diff(top) * width + x.abs_diff(left);
        let mut tiles = vec![Tile::Untouched; width * height];
        tiles[player] = Tile::EMPTY;
        Ok(Self { width, tiles, player })
    }

    fn undo(&mut self, lurd: Move) -> Result<(), &'static str> {
        let (right, down) = lurd.offset();
        let offset = down * self.width as isize + right;
        let behind = self.player.wrapping_add_signed(-offset);
        let ahead = self.player.wrapping_add_signed(offset);
        match self.tiles[behind] {
            Tile::Floor { has_box: true, .. } if lurd.is_push() => {
                return Err("the push is undone onto a box");
            }
            Tile::Floor { has_box: true, .. } => return Err("undoing it steps back onto a box"),
            Tile::Floor { .. } => {}
            _ => self.tiles[behind] = Tile::EMPTY,
        }
        if lurd.is_push() {
            let goal = match self.tiles[ahead] {
                Tile::Floor { has_box: false, .. } => return Err("there is no box to pull"),
                Tile::Floor { goal, .. } => goal,
                // No later move touches this cell, so the box ends there.
                _ => true,
            };
            self.tiles[ahead] = Tile::Floor { goal, has_box: false };
            if let Tile::Floor { has_box, .. } = &mut self.tiles[self.player] {
                *has_box = true;
            }
        }
        self.player = behind;
        Ok(())
    }

    /// Puts walls on the untouched neighbours of the floor.
    fn enclose(&mut self) {
        for index in 0..self.tiles.len() {
            if let Tile::Floor { .. } = self.tiles[index] {
                for middle in [index - self.width, index, index + self.width] {
                    self.tiles[middle - 1..=middle + 1]
                        .iter_mut()
                        .for_each(Tile::wall_if_untouched);
                }
            }
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (row, first) in self.tiles.chunks(self.width).zip((0..).step_by(self.width)) {
            let symbols = row.iter().zip(first..).map(|(tile, at)| tile.symbol(at == self.player));
            writeln!(formatter, "{}", symbols.collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

impl Tile {
    const EMPTY: Self = Self::Floor { goal: false, has_box: false };

    fn wall_if_untouched(&mut self) {
        if *self == Self::Untouched {
            *self = Self::Wall;
        }
    }

    fn symbol(self, has_player: bool) -> char {
        match self {
            Self::Wall => '#',
            Self::Floor { goal: true, .. } if has_player => '+',
            Self::Floor { goal: false, .. } if has_player => '@',
            Self::Floor { goal: true, has_box: true } => '*',
            Self::Floor { goal: false, has_box: true } => '$',
            Self::Floor { goal: true, has_box: false } => '.',
            Self::Floor { goal: false, has_box: false } | Self::Untouched => ' ',
        }
    }
}

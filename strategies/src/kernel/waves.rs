//! Advancing sets of cells by exactly one step, for searches that measure distance.

use core::{marker::PhantomData, ops::Range};

use super::{Block, kernel};
use crate::grid::{Bitboard, Capacity, Row, Small};

/// The rows that a kernel must look at. Most searches are short, and never leave a few of them.
#[derive(Clone, Copy)]
pub(crate) struct Band<C> {
    top: usize,
    end: usize,
    /// That of the board.
    height: u8,
    capacity: PhantomData<C>,
}

impl<C: Capacity> Band<C> {
    /// A small board fits into one vector, and on the chip narrowing would cost more than it saves.
    const NARROWS: bool = C::SIDE > Small::SIDE;

    /// Every row of a board.
    #[inline(always)]
    pub fn all(height: u8) -> Self {
        Self { top: 0, end: height.into(), height, capacity: PhantomData }
    }

    /// At least those of its rows that are at most `steps` from row `y`.
    #[inline(always)]
    pub fn near(self, y: u8, steps: u16) -> Self {
        let (y, steps) = (usize::from(y), usize::from(steps));
        let near = Self { top: y.saturating_sub(steps), end: self.end.min(y + steps + 1), ..self };
        if Self::NARROWS { near } else { self }
    }

    /// These rows, and the next of the `board` above and below.
    #[inline(always)]
    pub(super) fn widened(self, board: Self) -> Self {
        let wider =
            Self { top: self.top.saturating_sub(1), end: board.end.min(self.end + 1), ..self };
        if Self::NARROWS { wider } else { board }
    }

    #[inline(always)]
    pub(super) fn blocks<B: Block<C::Row>>(self) -> Range<usize> {
        if B::IS_WHOLE {
            return 0..1;
        }
        let top = if Self::NARROWS { self.top } else { 0 };
        top / B::ROWS..self.end.min(C::SIDE.into()).div_ceil(B::ROWS)
    }
}

/// Adds to `area` the `passable` cells beside it, and says whether there were any. The result must
/// lie within `band`.
#[inline]
pub(crate) fn grow<C: Capacity>(
    area: &mut Bitboard<C>,
    passable: &Bitboard<C>,
    band: Band<C>,
) -> bool {
    kernel!(band.height, |area: &mut Bitboard<C>, passable: &Bitboard<C>, band: Band<C>| -> bool {
        grow_blocks::<C, B>(area, passable, band, |_, _| ())
    })
}

/// The loop of [`grow`]. It calls `visit` with each block of the area as it was before.
#[inline(always)]
pub(super) fn grow_blocks<C: Capacity, B: Block<C::Row>>(
    area: &mut Bitboard<C>,
    passable: &Bitboard<C>,
    band: Band<C>,
    mut visit: impl FnMut(usize, B),
) -> bool {
    let area = area.rows_mut();
    let mut above = B::empty();
    let mut gained = B::empty();
    for block in band.blocks::<B>() {
        let cells = B::load(area, block);
        visit(block, cells);
        let beside = neighbours(above, cells, below(area, block));
        let entered = beside.and(B::load(passable.rows(), block));
        cells.or(entered).store(area, block);
        // The next block must see this one as it was, or the area would grow by more than a step.
        above = cells;
        gained = gained.or(entered.without(cells));
    }
    !gained.is_empty()
}

/// Whether two sets share a cell, which must then lie within `band`.
#[inline]
pub(crate) fn overlap<C: Capacity>(one: &Bitboard<C>, other: &Bitboard<C>, band: Band<C>) -> bool {
    kernel!(band.height, |one: &Bitboard<C>, other: &Bitboard<C>, band: Band<C>| -> bool {
        let mut shared = B::empty();
        for block in band.blocks::<B>() {
            shared = shared.or(B::load(one.rows(), block).and(B::load(other.rows(), block)));
        }
        !shared.is_empty()
    })
}

/// The state of a breadth-first search between two of its steps.
#[derive(Clone)]
pub(crate) struct Wavefront<C: Capacity> {
    /// The cells that the last step reached.
    pub front: Bitboard<C>,
    /// The passable cells that no step has reached.
    pub unreached: Bitboard<C>,
    /// For each direction, the cells that a shortest path enters by it.
    pub entered: [Bitboard<C>; 4],
    /// The steps that have reached any cell.
    pub distance: u16,
    /// The row of the only source, or [`Self::SEVERAL_SOURCES`].
    source_y: u8,
    pub height: u8,
}

/// What the last step of a [`Wavefront`] reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reached {
    Nothing,
    Cells,
    Goal,
}

impl<C: Capacity> Wavefront<C> {
    pub const SEVERAL_SOURCES: u8 = u8::MAX;

    pub const EMPTY: Self = Self {
        front: Bitboard::EMPTY,
        unreached: Bitboard::EMPTY,
        entered: [Bitboard::EMPTY; 4],
        distance: 0,
        source_y: 0,
        height: 0,
    };

    /// Begins a search with an empty front, into which the caller must put the sources.
    #[inline(always)]
    pub fn reset(&mut self, passable: &Bitboard<C>, source_y: u8, height: u8) {
        (self.distance, self.source_y, self.height) = (0, source_y, height);
        let wave = self;
        kernel!(height, |wave: &mut Wavefront<C>, passable: &Bitboard<C>| -> () {
            wave.front.clear();
            for block in Band::<C>::all(wave.height).blocks::<B>() {
                B::load(passable.rows(), block).store(wave.unreached.rows_mut(), block);
                for plane in &mut wave.entered {
                    B::empty().store(plane.rows_mut(), block);
                }
            }
        })
    }

    /// Moves the front on until it reaches a goal or dies out, or by only one step.
    #[inline(always)]
    pub fn spread(&mut self, goals: &Bitboard<C>, is_single_step: bool) -> Reached {
        let wave = self;
        kernel!(wave.height, |wave: &mut Wavefront<C>,
                              goals: &Bitboard<C>,
                              is_single_step: bool|
         -> Reached {
            let board = Band::<C>::all(wave.height);
            let mut band = match wave.source_y {
                Wavefront::<C>::SEVERAL_SOURCES => board,
                y => board.near(y, wave.distance),
            };
            loop {
                band = band.widened(board);
                let reached = wave.step::<B>(goals, band);
                wave.distance += u16::from(reached != Reached::Nothing);
                if reached != Reached::Cells || is_single_step {
                    return reached;
                }
            }
        })
    }

    #[inline(always)]
    fn step<B: Block<C::Row>>(&mut self, goals: &Bitboard<C>, band: Band<C>) -> Reached {
        let front = self.front.rows_mut();
        let unreached = self.unreached.rows_mut();
        let mut above = B::empty();
        let mut reached = B::empty();
        let mut reached_goals = B::empty();
        for block in band.blocks::<B>() {
            let cells = B::load(front, block);
            let waiting = B::load(unreached, block);
            let below = below(front, block);
            // Most single rows are far from the front and can be skipped. For vectors, the test
            // would cost more than it saves.
            if B::ROWS == 1 && above.or(cells).or(below).is_empty() {
                continue;
            }
            let moved = steps(above, cells, below);
            let mut next = B::empty();
            for (direction, cells) in moved.iter().enumerate() {
                let new = cells.and(waiting);
                let plane = self.entered[direction].rows_mut();
                B::load(plane, block).or(new).store(plane, block);
                next = next.or(new);
            }
            next.store(front, block);
            waiting.without(next).store(unreached, block);
            reached_goals = reached_goals.or(next.and(B::load(goals.rows(), block)));
            above = cells;
            reached = reached.or(next);
        }
        match (reached_goals.is_empty(), reached.is_empty()) {
            (false, _) => Reached::Goal,
            (true, false) => Reached::Cells,
            (true, true) => Reached::Nothing,
        }
    }
}

/// The cells of a block that one step reaches, for each direction in the order r, d, l, u.
#[inline(always)]
fn steps<R: Row, B: Block<R>>(above: B, cells: B, below: B) -> [B; 4] {
    [cells.right(), cells.down(above), cells.left(), cells.up(below)]
}

/// The cells of a block that one step in any direction reaches.
#[inline(always)]
fn neighbours<R: Row, B: Block<R>>(above: B, cells: B, below: B) -> B {
    let [right, down, left, up] = steps(above, cells, below);
    right.or(down).or(left).or(up)
}

#[inline(always)]
fn below<R: Row, B: Block<R>>(rows: &[R], block: usize) -> B {
    if !B::IS_WHOLE && block + 1 < rows.len() / B::ROWS {
        B::load(rows, block + 1)
    } else {
        B::empty()
    }
}

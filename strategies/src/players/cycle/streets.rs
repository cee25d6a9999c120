//! An empty board as a grid of one-way streets, on which a snake need never be trapped.
//!
//! Rows lead right and left by turns, and columns up and down. The streets then circle two kinds of
//! 2×2 square: the *blocks* that tile the board, and the *corners* where four blocks meet. The rim
//! of the board counts as one large corner. Each cell is in one square of each kind, and has two
//! exits: one stays in its block and enters another corner, the other does the opposite.
//!
//! A move is *orderly* if the square that it enters holds none of the snake, or if it goes on round
//! that square from where the snake last left it. A snake of orderly moves walks round a tree of
//! blocks, and any such tree can be grown to span the board. So it lies on a cycle through every
//! cell, and has another orderly move until the board is full, however fast it grows.
//!
//! Any other move shuts off a *pocket*, until the tail has left the square. `layout.rs` says how the
//! streets cover a board with an odd side.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::layout::{CellIndex, Junction, Layout, SPECIAL_SQUARES, SquareKind, Street};
use crate::grid::Cell;

/// A number of moves since the start of the game.
pub(super) type Time = i32;
/// A time earlier than that of any part of any snake.
const NEVER: Time = -(1 << 20);

/// A move that has been tried, and what it overwrote.
struct TriedMove {
    street: Street,
    from: CellIndex,
    visited: Time,
    squares_visited: [Time; 2],
    pocket_time: Time,
}

/// The streets, and when the head was last in each cell and square. Moves can be tried and taken back.
pub(super) struct Streets {
    layout: Layout,
    junctions: Vec<Junction>,
    twins: Option<[Cell; 2]>,
    twins_index: Option<CellIndex>,
    visited: Vec<Time>,
    squares_visited: Vec<Time>,
    tried_moves: Vec<TriedMove>,
    head: CellIndex,
    now: Time,
    pocket_time: Time,
}

impl Streets {
    pub const EMPTY: Self = Self {
        layout: Layout::EMPTY,
        junctions: Vec::new(),
        twins: None,
        twins_index: None,
        visited: Vec::new(),
        squares_visited: Vec::new(),
        tried_moves: Vec::new(),
        head: 0,
        now: 0,
        pocket_time: NEVER,
    };

    /// The streets of a board, with a snake on these cells from its tail to its head.
    pub fn new(layout: Layout, body: impl Iterator<Item = Cell>) -> Self {
        let size = layout.board();
        let cells = usize::from(size.area());
        let mut body = body.map(|cell| layout.index(cell));
        let mut streets = Self {
            layout,
            junctions: size.cells().map(|cell| layout.junction(cell)).collect(),
            twins: layout.twins(),
            twins_index: layout.twins().map(|[inner, _]| layout.index(inner)),
            visited: size.cells().map(|_| NEVER).chain([Time::MAX]).collect(),
            squares_visited: alloc::vec![NEVER; cells + usize::from(SPECIAL_SQUARES)],
            tried_moves: Vec::with_capacity(4 * cells),
            head: body.next().unwrap_or_default(),
            ..Self::EMPTY
        };
        streets.stamp_head();
        for to in body {
            // A snake that covers both twins is on no cycle until its tail has left the first.
            streets.pocket_time = streets.pocket_time.max(streets.visited(to));
            streets.play(streets.step_to(to));
        }
        streets
    }

    /// The number of places on the streets.
    pub fn len(&self) -> usize {
        self.junctions.len() - usize::from(self.twins.is_some())
    }

    /// The number of cells of the board.
    pub fn cells(&self) -> usize {
        self.junctions.len()
    }

    /// The place of the twins, if the board has them.
    pub fn twins_index(&self) -> Option<CellIndex> {
        self.twins_index
    }

    /// The number of values of a [`CellIndex`].
    pub fn indices(&self) -> usize {
        self.visited.len()
    }

    /// The place on the streets of a cell of the board.
    pub fn index(&self, cell: Cell) -> CellIndex {
        self.layout.index(cell)
    }

    /// The corner of the board, if `cell` is its twin.
    #[inline]
    pub fn twin_of(&self, cell: Cell) -> Option<Cell> {
        self.twins.filter(|&[inner, _]| inner == cell).map(|[_, corner]| corner)
    }

    /// The move from the head to a neighbour. If no street leads there, it counts as shutting off a
    /// pocket until the tail has passed the head's present cell.
    pub fn step_to(&self, to: CellIndex) -> Street {
        let Junction { exits, squares: [block, _], .. } = self.junctions[usize::from(self.head)];
        let off_the_board = self.junctions.len() as CellIndex;
        let street = exits.into_iter().find(|street| street.to == to);
        street.unwrap_or(Street { to, square: block, before: off_the_board })
    }

    /// Follows the body or the wall on one side, by taking the exit that stays in a square of `kind`
    /// wherever that is allowed. Returns whether it reached `is_done` before it got stuck.
    #[inline]
    pub fn follow_side(
        &mut self,
        kind: SquareKind,
        may_take: impl Fn(&Self, Street) -> bool,
        is_done: impl Fn(&Self) -> bool,
    ) -> bool {
        while !is_done(self) {
            let [one, other] = kind.then_other().map(|it| self.exits(self.head)[it as usize]);
            let (takes_one, takes_other) = (may_take(self, one), may_take(self, other));
            if !(takes_one | takes_other) {
                return false;
            }
            self.try_move(select_unpredictable(takes_one, one, other));
        }
        true
    }

    pub fn head(&self) -> CellIndex {
        self.head
    }

    pub fn now(&self) -> Time {
        self.now
    }

    #[inline]
    pub fn cell(&self, index: CellIndex) -> Cell {
        self.junctions[usize::from(index)].cell
    }

    /// The exit that stays in the square of each kind. One may lead off the board, which is never free.
    #[inline]
    pub fn exits(&self, from: CellIndex) -> [Street; 2] {
        self.junctions[usize::from(from)].exits
    }

    /// The four cells beside a cell, whichever way the streets run.
    #[inline]
    pub fn neighbours(&self, index: CellIndex) -> [CellIndex; 4] {
        self.junctions[usize::from(index)].neighbours
    }

    /// The time at which the head was last in a cell.
    #[inline]
    pub fn visited(&self, index: CellIndex) -> Time {
        self.visited[usize::from(index)]
    }

    /// The time stamp of the body cell that keeps this move from being orderly. The pocket that the
    /// move makes opens once the tail has passed that cell.
    #[inline]
    pub fn pocket_time_of(&self, street: Street) -> Time {
        let latest = self.squares_visited[usize::from(street.square)];
        if self.visited(street.before) == latest { NEVER } else { latest }
    }

    /// The latest [`Self::pocket_time_of`] of all moves so far. No pocket is left once the tail has
    /// passed the body cell with this time stamp.
    pub fn pocket_time(&self) -> Time {
        self.pocket_time
    }

    /// Moves the head in a way that [`Self::undo_to`] can undo.
    #[inline(always)]
    pub fn try_move(&mut self, street: Street) {
        let squares = self.junctions[usize::from(street.to)].squares;
        self.tried_moves.push(TriedMove {
            street,
            from: self.head,
            visited: self.visited(street.to),
            squares_visited: squares.map(|square| self.squares_visited[usize::from(square)]),
            pocket_time: self.pocket_time,
        });
        self.pocket_time = self.pocket_time.max(self.pocket_time_of(street));
        self.head = street.to;
        self.now += 1;
        self.stamp_head();
    }

    /// The moves that are being tried.
    pub fn tried(&self) -> impl ExactSizeIterator<Item = Street> + DoubleEndedIterator {
        self.tried_moves.iter().map(|tried| tried.street)
    }

    /// Takes back all but the first `kept` of the moves that are being tried.
    pub fn undo_to(&mut self, kept: usize) {
        for tried in self.tried_moves.drain(kept..).rev() {
            let [block, corner] = self.junctions[usize::from(self.head)].squares.map(usize::from);
            [self.squares_visited[block], self.squares_visited[corner]] = tried.squares_visited;
            self.visited[usize::from(self.head)] = tried.visited;
            self.head = tried.from;
            self.now -= 1;
            self.pocket_time = tried.pocket_time;
        }
    }

    /// Makes a move that cannot be undone.
    pub fn play(&mut self, street: Street) {
        self.try_move(street);
        self.tried_moves.clear();
    }

    #[inline]
    fn stamp_head(&mut self) {
        self.visited[usize::from(self.head)] = self.now;
        for square in self.junctions[usize::from(self.head)].squares {
            self.squares_visited[usize::from(square)] = self.now;
        }
    }
}

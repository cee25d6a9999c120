//! The board between two turns.

mod play;

use std::{hint::select_unpredictable, iter};

use snakelab_strategies::grid::{Direction, Directions};

use super::{Bitboard, MAX_HEALTH, MAX_SEATS, MAX_SIDE, Point, Rules, Seat, Seats, Snake, Turn};

/// No snake that has eaten its way over the largest board is longer.
const MAX_LENGTH: usize = 1000;
/// The cells that a trail has room for at first, which is enough for most short games.
const TRAIL_CAPACITY: usize = 256;

/// The snakes, food and hazards of a game.
#[derive(Clone, Debug)]
pub struct Position {
    rules: Rules,
    seats: usize,
    state: Checkpoint,
    /// The cells that each snake's head has been on. Its body is the last of them.
    trails: [Vec<Point>; MAX_SEATS],
    /// The number of hazards on each cell. This is empty on a board without any.
    hazards: Vec<u16>,
}

/// All that a turn overwrites. Trails only grow, so this is enough to take turns back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkpoint {
    turn: Turn,
    living: Seats,
    snakes: [Snake; MAX_SEATS],
    /// The cells that a living snake will still be on after the next turn, whatever it plays.
    obstacles: Bitboard,
    food: Bitboard,
    food_count: u16,
}

/// A position that no game can reach.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PositionError {
    #[error("a board has sides from 2 to {MAX_SIDE}")]
    Size,
    #[error("a game has at most {MAX_SEATS} snakes")]
    TooManySnakes,
    #[error("({}, {}) is off the board", .0.x, .0.y)]
    OffBoard(Point),
    #[error("a living snake has a health from 1 to {MAX_HEALTH}, and 1 to {MAX_LENGTH} segments")]
    Snake,
    #[error("a body has a gap or crosses a body at ({}, {})", .0.x, .0.y)]
    Body(Point),
}

impl Position {
    /// An empty board.
    pub fn new(rules: Rules, turn: Turn) -> Result<Self, PositionError> {
        if [rules.width, rules.height].iter().any(|side| !(2..=MAX_SIDE).contains(side)) {
            return Err(PositionError::Size);
        }
        let state = Checkpoint {
            turn,
            living: Seats::default(),
            snakes: [Snake::NONE; MAX_SEATS],
            obstacles: Bitboard::EMPTY,
            food: Bitboard::EMPTY,
            food_count: 0,
        };
        Ok(Self { rules, seats: 0, state, trails: Default::default(), hazards: Vec::new() })
    }

    /// Gives the next seat to a living snake, whose body runs from its head to its tail.
    pub fn add_snake(&mut self, body: &[Point], health: u8) -> Result<(), PositionError> {
        if self.seats == MAX_SEATS {
            return Err(PositionError::TooManySnakes);
        }
        if !(1..=MAX_HEALTH).contains(&health) || !(1..=MAX_LENGTH).contains(&body.len()) {
            return Err(PositionError::Snake);
        }
        let tail = body[body.len() - 1];
        let stacked = body.iter().rev().take_while(|&&cell| cell == tail).count() - 1;
        let mut trail = Vec::with_capacity(TRAIL_CAPACITY);
        let mut last_move = Direction::Up;
        for &cell in body.iter().rev().skip(stacked) {
            self.checked_index(cell)?;
            if trail.contains(&cell) || self.living().any(|it| self.cells(it).contains(&cell)) {
                return Err(PositionError::Body(cell));
            }
            if let Some(&from) = trail.last() {
                let step = Direction::ALL.into_iter().find(|&it| self.rules.step(from, it) == cell);
                last_move = step.ok_or(PositionError::Body(cell))?;
            }
            trail.push(cell);
        }
        let seat = self.seats;
        trail.iter().for_each(|&cell| _ = self.state.obstacles.insert(self.rules.index(cell)));
        let (length, stacked) = (body.len() as u16, stacked as u16);
        self.state.snakes[seat] =
            Snake { head: body[0], length, health, last_move, stacked, ..Snake::NONE };
        self.trails[seat] = trail;
        self.seats += 1;
        self.state.living = Seats::first(self.seats);
        self.free_tail(seat);
        Ok(())
    }

    /// Puts food on a cell.
    pub fn add_food(&mut self, cell: Point) -> Result<(), PositionError> {
        let index = self.checked_index(cell)?;
        self.state.food_count += u16::from(self.state.food.insert(index));
        Ok(())
    }

    /// Replaces the hazards. A cell that is given several times does its damage as often.
    pub fn set_hazards(
        &mut self,
        cells: impl IntoIterator<Item = Point>,
    ) -> Result<(), PositionError> {
        self.hazards.clear();
        for cell in cells {
            let index = self.checked_index(cell)?;
            self.hazards.resize(self.rules.area(), 0);
            self.hazards[index] = self.hazards[index].saturating_add(1);
        }
        Ok(())
    }

    fn checked_index(&self, cell: Point) -> Result<usize, PositionError> {
        let rules = &self.rules;
        rules.contains(cell).then(|| rules.index(cell)).ok_or(PositionError::OffBoard(cell))
    }

    /// The rules that it is played by.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The turns that have been played.
    #[inline]
    pub fn turn(&self) -> Turn {
        self.state.turn
    }

    /// The seats of the snakes that are alive.
    #[inline]
    pub fn living(&self) -> Seats {
        self.state.living
    }

    /// Whether only the winner is left, or nobody. A solo game lasts until its snake dies.
    #[inline]
    pub fn is_over(&self) -> bool {
        if self.seats == 1 { self.living().is_empty() } else { !self.living().has_several() }
    }

    /// The snake in a seat. One that has died stays as it was then.
    #[inline]
    pub fn snake(&self, seat: Seat) -> &Snake {
        &self.state.snakes[seat]
    }

    /// A snake's segments, from its head to its tail.
    pub fn body(&self, seat: Seat) -> impl Iterator<Item = Point> {
        let cells = self.cells(seat);
        cells.iter().rev().copied().chain(iter::repeat_n(cells[0], self.snake(seat).stacked.into()))
    }

    /// The cells that a snake is on, from its tail to its head.
    #[inline]
    pub(crate) fn cells(&self, seat: Seat) -> &[Point] {
        &self.trails[seat][self.snake(seat).tail.into()..]
    }

    /// The cell of a snake that can first be entered with the `moves`-th move from now, unless it eats.
    #[inline]
    pub(crate) fn vacated(&self, seat: Seat, moves: usize) -> Option<Point> {
        self.cells(seat).get(moves.checked_sub(self.moves_to_first_vacancy(seat))?).copied()
    }

    /// The number of the first move that can enter a snake's tail, unless it eats.
    #[inline]
    pub(crate) fn moves_to_first_vacancy(&self, seat: Seat) -> usize {
        usize::from(self.snake(seat).stacked) + 1
    }

    /// The cells with food.
    pub fn food(&self) -> impl Iterator<Item = Point> {
        self.state.food.iter().map(|index| self.rules.cell(index))
    }

    /// The cells with hazards, each as often as it has one.
    pub fn hazards(&self) -> impl Iterator<Item = Point> {
        let cells = self.rules.cells().take_while(|_| !self.hazards.is_empty());
        cells.flat_map(|cell| iter::repeat_n(cell, self.hazards[self.rules.index(cell)].into()))
    }

    /// The number of hazards on a cell.
    pub(crate) fn hazards_at(&self, cell: Point) -> u16 {
        self.hazards.get(self.rules.index(cell)).copied().unwrap_or(0)
    }

    /// The most health that one turn can take.
    pub(crate) fn greatest_drain(&self) -> u32 {
        let stack = self.hazards.iter().copied().max().unwrap_or(0);
        1 + u32::from(stack) * self.rules.hazard_damage.max(0) as u32
    }

    pub(crate) fn has_stacked_hazards(&self) -> bool {
        self.hazards.iter().any(|&count| count > 1)
    }

    #[inline]
    pub(crate) fn obstacles(&self) -> &Bitboard {
        &self.state.obstacles
    }

    #[inline]
    pub(crate) fn food_cells(&self) -> &Bitboard {
        &self.state.food
    }

    #[inline]
    pub(crate) fn food_count(&self) -> u16 {
        self.state.food_count
    }

    /// The moves of a living snake that hit neither a wall nor a body.
    #[inline(always)]
    pub fn open_moves(&self, seat: Seat) -> Directions {
        self.open_moves_from(self.snake(seat).head)
    }

    /// The same for a head on any cell of the board.
    #[inline(always)]
    pub(crate) fn open_moves_from(&self, head: Point) -> Directions {
        let Rules { width, height, is_wrapped, .. } = self.rules;
        let (index, row) = (self.rules.index(head), usize::from(width));
        let [x, y] = [head.x, head.y].map(i8::cast_unsigned);
        // Whether a move is open is hard to predict, so this has no branch on it.
        let is_open = |is_at_edge: bool, next: usize, across: usize| {
            let is_clear =
                !self.state.obstacles.contains(select_unpredictable(is_at_edge, across, next));
            is_clear & (is_wrapped | !is_at_edge)
        };
        let open = [
            is_open(x + 1 == width, index + 1, index - usize::from(x)),
            is_open(y == 0, index.wrapping_sub(row), self.rules.area() - row + usize::from(x)),
            is_open(x == 0, index.wrapping_sub(1), index + row - 1),
            is_open(y + 1 == height, index + row, x.into()),
        ];
        Directions::matching(|direction| open[direction as usize])
    }

    #[inline]
    pub(crate) fn checkpoint(&self) -> Checkpoint {
        self.state
    }

    /// Takes back the turns since a checkpoint.
    #[inline]
    pub(crate) fn restore(&mut self, checkpoint: &Checkpoint) {
        self.state = *checkpoint;
        for seat in self.living() {
            self.trails[seat].truncate(self.state.snakes[seat].trail_length());
        }
    }
}

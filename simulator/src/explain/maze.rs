//! A position as the search for an escape sees it.
//!
//! A head that enters a cell which the body has left can follow the body's old path for ever, since
//! no food lies there. So an escape is a path that never crosses itself, until it can enter such a
//! cell, and the search need not vacate any: it only counts how far the tail has come.

use std::mem;

use snakelab_strategies::grid::{Capacity, Cell, Direction, Directions, Position, Tail};

/// A cell's number in row order, on a board with a border of walls.
pub(super) type Square = u16;

/// What is on a square. Below [`WALL`], it is the cell that the snake entered as its nth, counted
/// from where its tail was at first. So the least of several is the first to be vacated.
pub(super) type Content = u16;
const WALL: Content = MARK - 3;
const FREE: Content = MARK - 2;
const FOOD: Content = MARK - 1;
/// A vacant cell that has been given a number holds that with this bit.
const MARK: Content = 1 << 15;

/// The contents of the four squares beside one, in the order of [`Direction::ALL`].
#[derive(Clone, Copy)]
pub(super) struct Around([Content; 4]);

impl Around {
    /// The steps into vacant cells that have no number.
    pub fn vacant(self) -> Directions {
        Directions::matching(|step| self.0[step as usize] | 1 == FOOD)
    }

    /// The cell of the trail that is vacated first. Without any, this gives one that never is.
    pub fn earliest(self) -> u16 {
        self.0.into_iter().fold(WALL, u16::min)
    }

    /// The step into that cell.
    pub fn way_out(self) -> Direction {
        Directions::matching(|step| self.0[step as usize] == self.earliest()).first_or_right()
    }

    pub fn has(self, content: Content) -> bool {
        self.0.into_iter().fold(false, |has, own| has | (own == content))
    }

    /// The least of their numbers and `own`.
    pub fn least_number(self, own: u16) -> u16 {
        self.0.into_iter().fold(own, |least, content| least.min(content ^ MARK))
    }
}

pub(super) struct Maze {
    contents: Vec<Content>,
    /// The difference between the squares of two rows. It is odd, so that a square's parity is its
    /// colour on a chessboard.
    stride: u16,
    pub head: Square,
    /// The length of the trail, and how much of it the tail has left.
    trail: u16,
    vacated: u16,
    tail_rule: Tail,
    pub moves_left: u32,
    /// The foods after which the game would end, by a full board or because no more come.
    pub meals_left: u16,
}

/// What the positions of a game share.
pub(super) struct Ground {
    contents: Vec<Content>,
    stride: u16,
    refills: bool,
}

impl Ground {
    pub fn new<C: Capacity>(position: &Position<C>, refills: bool) -> Self {
        let size = position.size();
        let stride = (u16::from(size.width) + 1) | 1;
        let mut contents = vec![WALL; usize::from(stride) * (usize::from(size.height) + 2) + 2];
        position.open().iter().for_each(|cell| contents[usize::from(square(cell, stride))] = FREE);
        Self { contents, stride, refills }
    }
}

fn square(cell: Cell, stride: u16) -> Square {
    (u16::from(cell.y()) + 1) * stride + u16::from(cell.x()) + 1
}

impl Maze {
    pub fn new<C: Capacity>(ground: &Ground, position: &Position<C>) -> Self {
        let Ground { stride, refills, .. } = *ground;
        let mut contents = ground.contents.clone();
        let mut put = |cell, content| contents[usize::from(square(cell, stride))] = content;
        position.food().iter().for_each(|cell| put(cell, FOOD));
        position.body().cells().zip(0..).for_each(|(cell, nth)| put(cell, nth));
        Self {
            contents,
            stride,
            head: square(position.head(), stride),
            trail: position.length(),
            vacated: 0,
            tail_rule: position.tail_rule(),
            moves_left: position.moves_left(),
            meals_left: if refills { position.vacant().len() } else { position.food_count() },
        }
    }

    #[inline]
    pub fn around(&self, square: Square) -> Around {
        let (square, stride) = (usize::from(square), usize::from(self.stride));
        let near = &self.contents[square - stride..=square + stride];
        Around([near[stride + 1], near[2 * stride], near[stride - 1], near[0]])
    }

    /// Whether a cell is vacant, and has no number.
    pub fn is_vacant(&self, square: Square) -> bool {
        self.contents[usize::from(square)] | 1 == FOOD
    }

    pub fn step_between(&self, from: Square, to: Square) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&step| self.beside(from, step) == to)
    }

    /// Gives a vacant cell a number, and says whether it has food.
    pub fn mark(&mut self, square: Square, number: u16) -> bool {
        mem::replace(&mut self.contents[usize::from(square)], MARK | number) == FOOD
    }

    pub fn unmark(&mut self, square: Square, has_food: bool) {
        self.contents[usize::from(square)] = if has_food { FOOD } else { FREE };
    }

    /// Whether the game is over, or the head can follow the trail with its next move.
    pub fn can_escape_at_once(&self) -> bool {
        let wait = self.wait_for(self.around(self.head).earliest(), self.tail_entry().0);
        self.moves_left == 0 || self.meals_left == 0 || wait == 0
    }

    pub fn beside(&self, square: Square, direction: Direction) -> Square {
        let step = if direction as u8 & 1 == 0 { 1 } else { self.stride };
        square.wrapping_add(if direction as u8 & 2 == 0 { step } else { step.wrapping_neg() })
    }

    /// The head's place in the trail.
    pub fn head_nth(&self) -> u16 {
        self.trail - 1
    }

    pub fn length(&self) -> u16 {
        self.trail - self.vacated
    }

    /// The moves without food that must come before the head may enter the nth cell of the trail.
    /// That is one fewer if `may_enter_tail`.
    pub fn wait_for(&self, nth: u16, may_enter_tail: bool) -> u16 {
        (nth + u16::from(!may_enter_tail)).saturating_sub(self.vacated)
    }

    /// Whether the head may enter the tail's cell now, and whether it may once the snake is longer.
    pub fn tail_entry(&self) -> (bool, bool) {
        (self.length() >= self.tail_rule.least_length(), self.tail_rule == Tail::Enter)
    }

    /// Moves into a vacant cell, and gives what was there.
    pub fn advance(&mut self, direction: Direction) -> Content {
        self.head = self.beside(self.head, direction);
        let found = mem::replace(&mut self.contents[usize::from(self.head)], self.trail);
        self.trail += 1;
        self.moves_left -= 1;
        match found {
            FOOD => self.meals_left -= 1,
            _ => self.vacated += 1,
        }
        found
    }

    /// Takes back the last [`Self::advance`].
    pub fn retreat(&mut self, direction: Direction, found: Content) {
        self.contents[usize::from(self.head)] = found;
        self.head = self.beside(self.head, direction.opposite());
        self.trail -= 1;
        self.moves_left += 1;
        match found {
            FOOD => self.meals_left += 1,
            _ => self.vacated -= 1,
        }
    }
}

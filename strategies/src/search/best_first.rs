//! A best-first search that prefers paths with more food on them.

use crate::grid::{Array, Bitboard, Capacity, Cell, Count, Direction, Path, Table};

/// A best-first search that finds a path to each food, picking up other food on the way.
///
/// It settles each cell once: first the one with most food on the way to it, then the one with
/// fewest steps, then the one found first, with neighbours taken in the order r, d, l, u.
///
/// It needs no priority queue. A newly found food outranks every other cell, so the search is a
/// breadth-first search that starts anew at each food, and resumes the previous one when its queue
/// is empty. The queues lie one after another in a single array.
///
/// ```
/// use snakelab_strategies::{grid::*, search::BestFirst};
///
/// let position: Position<Small> = "
///     @...*
///     *....
/// ".parse()?;
/// let mut search = BestFirst::IDLE;
/// search.start(position.head(), position.vacant());
/// assert_eq!(search.next_food(position.food()), Some(Cell::new(0, 1)));
/// assert_eq!(search.next_food(position.food()), Some(Cell::new(4, 0)));
///
/// // The path to the far food takes two more steps than it must, to pass the near one.
/// let mut path = Path::EMPTY;
/// search.trace(Cell::new(4, 0), &mut path);
/// assert_eq!(path.steps().map(Direction::letter).collect::<String>(), "drrrru");
/// # Ok::<(), ParsePositionError>(())
/// ```
#[derive(Clone)]
pub struct BestFirst<C: Capacity> {
    unsettled: Bitboard<C>,
    /// The step by which each settled cell was entered.
    entered: Table<C>,
    /// Settled cells. Each queue starts with the source, or with the foods beside one cell.
    queues: C::Counts,
    /// The first entry of the last queue that may have an unsettled neighbour.
    cursor: u16,
    end: u16,
    source: Cell,
}

impl<C: Capacity> BestFirst<C> {
    /// Scratch space with no search in it.
    pub const IDLE: Self = Self {
        unsettled: Bitboard::EMPTY,
        entered: Table::ZEROS,
        queues: C::Counts::ZEROS,
        cursor: 0,
        end: 0,
        source: Cell::new(0, 0),
    };

    /// Begins a search from `source` over `passable` cells.
    pub fn start(&mut self, source: Cell, passable: &Bitboard<C>) {
        self.unsettled.clone_from(passable);
        self.cursor = 0;
        self.end = 0;
        self.source = source;
        self.settle(source, Direction::Right);
    }

    /// Continues the search to the next cell of `food`, which must be the same set on every call.
    pub fn next_food(&mut self, food: &Bitboard<C>) -> Option<Cell> {
        let beside_food = beside(food);
        while self.end > 0 {
            let newest = self.entry(self.end - 1);
            if let Some(found) = self.settle_food_beside(newest, food) {
                self.cursor = self.end - 1;
                return Some(found);
            }
            // Foods beside the same cell are equally good, and share a queue.
            if food.contains(newest)
                && let Some(found) = self.settle_food_beside(self.parent(newest), food)
            {
                return Some(found);
            }
            if !self.settle_up_to(&beside_food) {
                self.end = self.last_queue(food);
                self.cursor = self.last_queue(food);
            }
        }
        None
    }

    /// Writes the path from the source to a settled cell.
    pub fn trace(&self, cell: Cell, path: &mut Path<C>) {
        path.restart(cell);
        while path.start() != self.source {
            path.push_front(self.step_into(path.start()));
        }
    }

    #[inline]
    fn settle_food_beside(&mut self, cell: Cell, food: &Bitboard<C>) -> Option<Cell> {
        let way = food.beside(cell).iter().find(|&way| self.unsettled.contains(cell.step(way)))?;
        self.settle(cell.step(way), way);
        Some(cell.step(way))
    }

    /// Continues the last queue's search until it settles one of `goals`, and says whether it did.
    #[inline]
    fn settle_up_to(&mut self, goals: &Bitboard<C>) -> bool {
        while self.cursor < self.end {
            let cell = self.entry(self.cursor);
            for way in self.unsettled.beside(cell).iter() {
                self.settle(cell.step(way), way);
                if goals.contains(cell.step(way)) {
                    return true;
                }
            }
            self.cursor += 1;
        }
        false
    }

    #[inline]
    fn settle(&mut self, cell: Cell, entered: Direction) {
        self.unsettled.remove(cell);
        self.entered.set(cell, entered as u16);
        self.queues.as_mut()[usize::from(self.end)] = C::Count::narrow(C::number(cell));
        self.end += 1;
    }

    /// Where the last queue starts.
    fn last_queue(&self, food: &Bitboard<C>) -> u16 {
        let starts_queue = |&index: &u16| {
            let cell = self.entry(index);
            food.contains(cell) && self.parent(cell) == self.entry(index - 1)
        };
        (1..self.end).rfind(starts_queue).unwrap_or(0)
    }

    fn step_into(&self, cell: Cell) -> Direction {
        Direction::from_bits(self.entered.get(cell) as u8)
    }

    fn parent(&self, cell: Cell) -> Cell {
        cell.step(self.step_into(cell).opposite())
    }

    #[inline]
    fn entry(&self, index: u16) -> Cell {
        C::cell(self.queues.as_ref()[usize::from(index)].into())
    }
}

/// The cells that have a neighbour in `cells`.
#[inline]
fn beside<C: Capacity>(cells: &Bitboard<C>) -> Bitboard<C> {
    let mut beside = Bitboard::EMPTY;
    let (rows, cells) = (beside.rows_mut(), cells.rows());
    let last = cells.len() - 1;
    let sideways = |y: usize| cells[y] << 1 | cells[y] >> 1;
    rows[0] = sideways(0) | cells[1];
    for y in 1..last {
        rows[y] = sideways(y) | cells[y - 1] | cells[y + 1];
    }
    rows[last] = sideways(last) | cells[last - 1];
    beside
}

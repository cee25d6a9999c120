//! Areas that a single cell, their door, connects to the rest of the board.

use crate::grid::{Bitboard, Capacity, Cell, Direction, Path, Position, Table};

/// An area that can be entered and left only through one cell outside it, its door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prison {
    /// The only cell that connects the prison to the rest of the board.
    pub door: Cell,
    /// A cell of the prison beside the door. It identifies the prison, whereas a door can be
    /// shared.
    pub entrance: Cell,
    /// The number of its cells, with those of the prisons inside it.
    pub size: u16,
}

/// Every prison that can be reached from some cell, and how they nest.
///
/// The doors are the cut vertices of Hopcroft and Tarjan's depth-first search, which takes time
/// linear in the cells. Its stack is a [`Path`], so that a cell costs two bytes on the chip.
///
/// ```
/// use snakelab_strategies::{grid::*, search::Prisons};
///
/// let position: Position<Small> = "
///     ...#.*
///     >@....
///     ...#..
/// ".parse()?;
/// let mut prisons = Prisons::IDLE;
/// prisons.find_for(&position);
///
/// // Each cell of the passage is a door, so the food lies in three nested prisons.
/// let enclosing: Vec<_> = prisons.enclosing(Cell::new(5, 0)).map(|it| (it.door.x(), it.size)).collect();
/// assert_eq!(enclosing, [(4, 5), (3, 6), (2, 7)]);
/// assert_eq!(prisons.around(Cell::new(2, 1)), None);
/// # Ok::<(), ParsePositionError>(())
/// ```
#[derive(Clone)]
pub struct Prisons<C: Capacity> {
    /// The reached cells that are in a prison.
    inside: Bitboard<C>,
    /// During the search, the visited cells. Afterwards, those of them that are in no prison.
    outside: Bitboard<C>,
    entrances: Bitboard<C>,
    /// Each cell's preorder number. Once a prison is found, its entrance instead holds the step
    /// from its door.
    order: Table<C>,
    /// One table with several uses, to save RAM. While a cell is on the stack, this is its low
    /// link: the least preorder number that it or its descendants touch. After that, an entrance
    /// holds its prison's size. Any other cell holds the next cell in the list of those not yet
    /// assigned to a prison, and finally its prison's entrance.
    link: Table<C>,
}

impl<C: Capacity> Prisons<C> {
    /// Scratch space with no search in it.
    pub const IDLE: Self = Self {
        inside: Bitboard::EMPTY,
        outside: Bitboard::EMPTY,
        entrances: Bitboard::EMPTY,
        order: Table::ZEROS,
        link: Table::ZEROS,
    };

    /// Finds the prisons among the `passable` cells that can be reached from `source`.
    ///
    /// The source is not a door, and an area that holds one of `exits` is not a prison.
    pub fn find(&mut self, source: Cell, passable: &Bitboard<C>, exits: &Bitboard<C>) {
        let mut unvisited = passable.clone();
        unvisited.remove(source);
        self.inside.clear();
        self.outside.clear();
        self.entrances.clear();
        let mut stack = Path::<C>::at(source);
        self.visit(source, 0, exits);
        let mut visited = 1;
        let mut waiting = source;
        loop {
            let cell = stack.end();
            if let Some(way) = unvisited.beside(cell).first() {
                stack.push_back(way);
                unvisited.remove(cell.step(way));
                self.visit(cell.step(way), visited, exits);
                visited += 1;
                continue;
            }
            let Some(way) = stack.pop_back() else { break };
            let parent = stack.end();
            let low_link = self.link.get(cell);
            if parent != source && low_link >= self.order.get(parent) {
                let preorder = self.order.get(cell);
                waiting = self.assign_to_prison(waiting, preorder, cell);
                self.entrances.insert(cell);
                self.link.set(cell, visited - preorder);
                self.order.set(cell, way as u16);
            } else {
                self.link.set(parent, low_link.min(self.link.get(parent)));
                self.link.set(cell, C::number(waiting));
                waiting = cell;
            }
        }
        self.inside |= &self.entrances;
        self.outside -= &self.inside;
    }

    /// Finds the prisons that a snake's head can reach. Where the tail moves, an area that touches
    /// it is not a prison, since the tail will open a second way out.
    pub fn find_for(&mut self, position: &Position<C>) {
        let mut passable = position.vacant().clone();
        let mut exits = Bitboard::EMPTY;
        if position.rules().tail_moves() {
            passable.insert(position.tail());
            exits.insert(position.tail());
        }
        self.find(position.head(), &passable, &exits);
    }

    /// The cells that are inside any prison.
    pub fn inside(&self) -> &Bitboard<C> {
        &self.inside
    }

    /// The innermost prison that contains `cell`. For a door, that is the next prison outwards.
    pub fn around(&self, cell: Cell) -> Option<Prison> {
        self.inside.contains(cell).then(|| {
            let is_entrance = self.entrances.contains(cell);
            self.prison_at(if is_entrance { cell } else { C::cell(self.link.get(cell)) })
        })
    }

    /// The prisons that contain `cell`, from the innermost outwards.
    pub fn enclosing(&self, cell: Cell) -> impl Iterator<Item = Prison> {
        core::iter::successors(self.around(cell), |inner| self.around(inner.door))
    }

    /// Every prison, in the row order of the entrances.
    pub fn iter(&self) -> impl Iterator<Item = Prison> {
        self.entrances.iter().map(|entrance| self.prison_at(entrance))
    }

    /// The cells outside every prison: the source, and those that it reaches without entering one.
    pub fn outside(&self) -> &Bitboard<C> {
        &self.outside
    }

    fn prison_at(&self, entrance: Cell) -> Prison {
        let inwards = Direction::from_bits(self.order.get(entrance) as u8);
        Prison { door: entrance.step(inwards.opposite()), entrance, size: self.link.get(entrance) }
    }

    /// Numbers a new cell and sets its low link. Its visited neighbours are all on the stack, so
    /// `order` still holds their preorder numbers.
    #[inline]
    fn visit(&mut self, cell: Cell, preorder: u16, exits: &Bitboard<C>) {
        let known = self.outside.beside(cell);
        let low_link =
            known.iter().map(|way| self.order.get(cell.step(way))).fold(preorder, u16::min);
        self.outside.insert(cell);
        self.order.set(cell, preorder);
        self.link.set(cell, if exits.contains(cell) { 0 } else { low_link });
    }

    /// Assigns the waiting cells numbered `preorder` or later to the prison of `entrance`, and
    /// returns the head of the remaining list.
    #[inline]
    fn assign_to_prison(&mut self, mut waiting: Cell, preorder: u16, entrance: Cell) -> Cell {
        while self.order.get(waiting) >= preorder {
            let next = C::cell(self.link.get(waiting));
            self.link.set(waiting, C::number(entrance));
            self.inside.insert(waiting);
            waiting = next;
        }
        waiting
    }
}

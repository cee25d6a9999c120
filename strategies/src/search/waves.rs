//! Shortest paths, by a breadth-first search that advances its whole front at once.

use core::iter;

use crate::{
    grid::{Bitboard, Capacity, Cell, Direction, Directions, Path, Size},
    kernel::{Reached, Wavefront},
};

/// A breadth-first search that records every shortest path. Cells can become passable while it
/// runs, as they do behind a moving tail.
///
/// ```
/// use snakelab_strategies::{grid::*, search::Waves};
///
/// let position: Position<Small> = "
///     >@#*.
///     ....*
/// ".parse()?;
/// let mut waves = Waves::IDLE;
/// waves.start(position.head(), position.vacant(), position.size());
/// let nearest = waves.next_goal(position.food(), &mut std::iter::empty()).unwrap();
/// assert_eq!(nearest, Cell::new(3, 0));
///
/// let mut path = Path::EMPTY;
/// waves.trace(nearest, &mut path, |_, steps| steps.first_or_right());
/// assert_eq!(path.steps().map(Direction::letter).collect::<String>(), "drru");
/// # Ok::<(), ParsePositionError>(())
/// ```
#[derive(Clone)]
pub struct Waves<C: Capacity> {
    wave: Wavefront<C>,
}

impl<C: Capacity> Waves<C> {
    /// Scratch space with no search in it.
    pub const IDLE: Self = Self { wave: Wavefront::EMPTY };

    /// Begins a search from `source` over `passable` cells.
    #[inline]
    pub fn start(&mut self, source: Cell, passable: &Bitboard<C>, size: Size) {
        self.wave.reset(passable, source.y(), size.height);
        self.wave.front.insert(source);
        self.wave.unreached.remove(source);
    }

    /// Takes `cells` out of the search.
    #[inline]
    pub fn avoid(&mut self, cells: &Bitboard<C>) {
        self.wave.unreached -= cells;
    }

    /// Takes `cells` out of the search, except for those that are `kept`.
    #[inline]
    pub(crate) fn avoid_except(&mut self, cells: &Bitboard<C>, kept: &Bitboard<C>) {
        let height = usize::from(self.wave.height.min(C::SIDE));
        for (y, row) in self.wave.unreached.rows_mut()[..height].iter_mut().enumerate() {
            *row = *row & (kept.rows()[y] | !cells.rows()[y]);
        }
    }

    /// Spreads to the nearest of `goals` not yet found, the first in row order among equals. The
    /// search never passes through a goal.
    ///
    /// Before each step, the next of `openings`, if it is a cell, becomes passable. A path does not
    /// wait for it: it is entered only from cells that the step before has reached.
    #[inline]
    pub fn next_goal(
        &mut self,
        goals: &Bitboard<C>,
        openings: &mut impl Iterator<Item = Option<Cell>>,
    ) -> Option<Cell> {
        // The front may hold more goals, unless it is still the source.
        let mut is_at_goal = self.wave.distance > 0;
        loop {
            if is_at_goal && let Some(goal) = self.wave.front.first_shared(goals) {
                self.wave.front.remove(goal);
                return Some(goal);
            }
            let opening = openings.next();
            if let Some(Some(cell)) = opening {
                self.wave.unreached.insert(cell);
            }
            match self.wave.spread(goals, opening.is_some()) {
                Reached::Nothing => return None,
                reached => is_at_goal = reached == Reached::Goal,
            }
        }
    }

    /// Writes a shortest path from the source to `goal`, walking backwards. Where several steps
    /// lead into a cell, `pick` is given the cell and those steps.
    #[inline]
    pub fn trace(
        &self,
        goal: Cell,
        path: &mut Path<C>,
        mut pick: impl FnMut(Cell, Directions) -> Direction,
    ) {
        path.restart(goal);
        loop {
            let steps = self.steps_into(path.start());
            let Some(only) = steps.first() else { return };
            path.push_front(if steps.has_several() { pick(path.start(), steps) } else { only });
        }
    }

    /// Writes the shortest path over `passable` cells from `from` to any of `goals`, the first in
    /// the order r, d, l, u among equals, and says whether there is one. It replaces any search.
    ///
    /// ```
    /// use snakelab_strategies::{grid::*, search::Waves};
    ///
    /// let position: Position<Small> = "
    ///     >@..
    ///     ...*
    /// ".parse()?;
    /// let mut waves = Waves::IDLE;
    /// let mut path = Path::EMPTY;
    /// let food = position.food();
    /// assert!(waves.shortest_path(position.head(), food, position.vacant(), position.size(), &mut path));
    /// assert_eq!(path.steps().map(Direction::letter).collect::<String>(), "rrd");
    /// # Ok::<(), ParsePositionError>(())
    /// ```
    pub fn shortest_path(
        &mut self,
        from: Cell,
        goals: &Bitboard<C>,
        passable: &Bitboard<C>,
        size: Size,
        path: &mut Path<C>,
    ) -> bool {
        // Searching from the goals lets the path be read forwards, so that ties are broken at the
        // first step that differs.
        self.wave.reset(passable, Wavefront::<C>::SEVERAL_SOURCES, size.height);
        self.wave.front |= goals;
        self.wave.unreached -= goals;
        self.wave.unreached.insert(from);
        path.restart(from);
        if self.next_goal(&Bitboard::of(from), &mut iter::empty()).is_none() {
            return false;
        }
        for _ in 0..self.wave.distance {
            let inwards = self.steps_into(path.end());
            path.push_back(
                Directions::matching(|way| inwards.contains(way.opposite())).first_or_right(),
            );
        }
        true
    }

    #[inline]
    fn steps_into(&self, cell: Cell) -> Directions {
        Directions::matching(|way| self.wave.entered[way as usize].contains(cell))
    }
}

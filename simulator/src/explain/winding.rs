//! Makes a way to an exit longer and longer, until the tail has left that in time.
//!
//! A depth-first search seldom finds a path that must fill most of a room, since it undoes its
//! first choices last. A local search changes the path everywhere at once.

use rand::{RngExt, rngs::Xoshiro256PlusPlus};
use snakelab_strategies::grid::Direction;

use super::maze::{Maze, Square};

/// A path from the head that does not cross itself. Its cells are marked in the maze.
struct Winding<'a> {
    maze: &'a mut Maze,
    /// Each square from the head's, and whether it has food.
    cells: Vec<(Square, bool)>,
    fasting: u16,
}

/// An escape that leaves the room where `path` ends, if one is found within about `steps`.
pub(super) fn escape(
    maze: &mut Maze,
    path: &[Direction],
    mut steps: u64,
    random: &mut Xoshiro256PlusPlus,
) -> Option<Vec<Direction>> {
    let mut winding = Winding { cells: vec![(maze.head, false)], maze, fasting: 0 };
    for (index, &step) in path.iter().enumerate() {
        winding.insert(index + 1, winding.maze.beside(winding.cells[index].0, step));
    }
    let exit = winding.maze.around(winding.cells[path.len()].0);
    let wait = winding.maze.wait_for(exit.earliest(), winding.maze.tail_entry().0);
    while winding.fasting < wait && steps > 0 {
        let mut index = 0;
        while index + 1 < winding.cells.len() {
            winding.change_at(index, random.random());
            index += 1;
        }
        steps = steps.saturating_sub(index as u64 + 1);
    }
    let Winding { maze, cells, fasting } = winding;
    cells[1..].iter().for_each(|&(square, has_food)| maze.unmark(square, has_food));
    let steps = cells.windows(2).filter_map(|pair| maze.step_between(pair[0].0, pair[1].0));
    (fasting >= wait).then(|| steps.chain([exit.way_out()]).collect())
}

impl Winding<'_> {
    /// Adds a bend after a cell where there is room. Otherwise it may turn a corner inside out, or
    /// now and then take a bend out, so that vacant cells wander until two are side by side.
    fn change_at(&mut self, index: usize, chance: u8) {
        let at = |offset: usize| self.cells.get(index + offset).map(|cell| cell.0);
        let (one, next) = (self.cells[index].0, self.cells[index + 1].0);
        let sides = self.maze.around(one).vacant().intersection(self.maze.around(next).vacant());
        if let Some(side) = sides.first() {
            self.insert(index + 1, self.maze.beside(one, side));
            self.insert(index + 2, self.maze.beside(next, side));
        } else if chance < 16 && at(3).is_some_and(|it| self.maze.step_between(one, it).is_some()) {
            self.remove(index + 2);
            self.remove(index + 1);
        } else if let Some(corner) = at(2).map(|after| one + after - next)
            && chance >= 128
            && self.maze.is_vacant(corner)
        {
            let old = &mut self.cells[index + 1];
            self.maze.unmark(old.0, old.1);
            let has_food = self.maze.mark(corner, 0);
            self.fasting = self.fasting + u16::from(old.1) - u16::from(has_food);
            *old = (corner, has_food);
        }
    }

    fn insert(&mut self, index: usize, square: Square) {
        let has_food = self.maze.mark(square, 0);
        self.fasting += u16::from(!has_food);
        self.cells.insert(index, (square, has_food));
    }

    fn remove(&mut self, index: usize) {
        let (square, has_food) = self.cells.remove(index);
        self.fasting -= u16::from(!has_food);
        self.maze.unmark(square, has_food);
    }
}

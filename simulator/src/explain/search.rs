//! A depth-first search for an escape, which is complete unless it runs out of steps.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use snakelab_strategies::grid::{Capacity, Direction, Position};

use super::{
    maze::{Ground, Maze},
    room::{Outlook, Room},
    winding,
};

/// The steps of a position's first round. Most need no more.
const FIRST_STEPS: u64 = 8000;
/// How many exits the local search tries in a round.
const WOUND_EXITS: usize = 2;

/// What a search has shown of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Escape(Vec<Direction>),
    NoEscape,
    OutOfSteps,
}

/// Searches the positions of one game. What it has refuted in one serves for the others.
pub(super) struct Search {
    ground: Ground,
    room: Room,
    /// The least wait at which each key has no escape.
    refuted: HashMap<u64, u16>,
    random: Xoshiro256PlusPlus,
    /// Whether chance has a part in the order of the moves.
    shuffles: bool,
    /// The steps of all its searches. A step is the visit of one cell.
    pub steps: u64,
}

impl Search {
    /// A search on the board of `any` position.
    pub fn new<C: Capacity>(any: &Position<C>, refills: bool) -> Self {
        Self {
            ground: Ground::new(any, refills),
            room: Room::default(),
            refuted: HashMap::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(0),
            shuffles: false,
            steps: 0,
        }
    }

    /// Searches a position for about this many steps at most. A bad first move can hold it up for
    /// long, so it starts again in rounds that double, with a local search between them.
    pub fn run<C: Capacity>(&mut self, position: &Position<C>, steps: u64) -> Finding {
        let (maze, last_step) = (&mut Maze::new(&self.ground, position), self.steps + steps);
        let mut round = FIRST_STEPS;
        loop {
            self.shuffles = round > FIRST_STEPS;
            match self.explore(maze, last_step.min(self.steps + round)) {
                Finding::Escape(mut reversed) => {
                    reversed.reverse();
                    return Finding::Escape(reversed);
                }
                Finding::OutOfSteps if self.steps < last_step => {}
                finding => return finding,
            }
            if let Some(escape) = self.wind(maze, round / 4) {
                return Finding::Escape(escape);
            }
            round *= 2;
        }
    }

    /// Gives the local search so many steps for each of the most promising exits.
    fn wind(&mut self, maze: &mut Maze, steps: u64) -> Option<Vec<Direction>> {
        self.room.survey(maze);
        self.room.ways_out().take(WOUND_EXITS).find_map(|path| {
            self.steps += steps;
            winding::escape(maze, &path, steps, &mut self.random)
        })
    }

    /// An escape is given from its last move to its first.
    fn explore(&mut self, maze: &mut Maze, last_step: u64) -> Finding {
        let (moves, mut key) = (self.ordered_moves(maze), None);
        // With only one way on, the survey after that move shows as much as one here.
        if moves[1].is_some() || maze.can_escape_at_once() {
            let outlook = self.room.survey(maze);
            self.steps += self.room.visited() as u64;
            let is_new = |key, wait| self.refuted.get(&key).is_none_or(|&least| wait < least);
            key = match outlook {
                Outlook::Escape(path) => return Finding::Escape(path.into_iter().rev().collect()),
                Outlook::Open { key, wait } if is_new(key, wait) => Some((key, wait)),
                Outlook::Open { .. } | Outlook::Hopeless => return Finding::NoEscape,
            };
            if self.steps > last_step {
                return Finding::OutOfSteps;
            }
        }
        for step in moves.into_iter().flatten() {
            let found = maze.advance(step);
            let finding = self.explore(maze, last_step);
            maze.retreat(step, found);
            match finding {
                Finding::NoEscape => {}
                Finding::OutOfSteps => return finding,
                Finding::Escape(mut reversed) => {
                    reversed.push(step);
                    return Finding::Escape(reversed);
                }
            }
        }
        self.refuted.extend(key);
        Finding::NoEscape
    }

    /// The moves into vacant cells, by Warnsdorff's rule: the cell with the fewest ways on comes first,
    /// which keeps the path along the walls and the room in one piece.
    fn ordered_moves(&mut self, maze: &Maze) -> [Option<Direction>; 4] {
        let vacant = maze.around(maze.head).vacant();
        let noise: [u8; 4] = if self.shuffles { self.random.random() } else { [0; 4] };
        let mut ranked = Direction::ALL.map(|step| {
            let ways = || maze.around(maze.beside(maze.head, step)).vacant().len();
            let rank = || (4 * ways() + noise[step as usize] % 8) << 2 | step as u8;
            if vacant.contains(step) { rank() } else { u8::MAX }
        });
        ranked.sort_unstable();
        ranked.map(|rank| (rank != u8::MAX).then(|| Direction::from_bits(rank)))
    }
}

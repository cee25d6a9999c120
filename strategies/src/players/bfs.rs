//! `bfs`: the baseline, which goes straight to the nearest food.

use crate::{
    About, Arguments, Parameter, Player, Strategy,
    grid::{Bitboard, Capacity, Direction, Path, Position, RuleOption},
    search::Waves,
    tactics::greedy::{self, GreedyPlayer, PathFinder},
};

const PARAMETERS: [Parameter; 3] = greedy::parameters(false);

/// Follows the shortest path to the nearest food, around the body as it stands.
pub struct Bfs;

impl Strategy for Bfs {
    const ABOUT: About = About::new("bfs", "The shortest path to the nearest food: the baseline")
        .with_options(RuleOption::ALL)
        .with_parameters(&PARAMETERS)
        .by_default();
    type Player<C: Capacity> = BfsPlayer<C>;
}

/// The state of [`Bfs`].
pub struct BfsPlayer<C: Capacity>(GreedyPlayer<C, Nearest<C>>);

impl<C: Capacity> Player<C> for BfsPlayer<C> {
    const IDLE: Self = Self(GreedyPlayer::IDLE);

    fn prepare(&mut self, arguments: &Arguments, start: &Position<C>) {
        self.0.prepare(arguments, start);
    }

    #[inline]
    fn choose(&mut self, position: &Position<C>) -> Direction {
        self.0.choose(position)
    }
}

/// Finds foods by their shortest paths, the nearest first.
struct Nearest<C: Capacity> {
    waves: Waves<C>,
    unfound: Bitboard<C>,
}

impl<C: Capacity> PathFinder<C> for Nearest<C> {
    const IDLE: Self = Self { waves: Waves::IDLE, unfound: Bitboard::EMPTY };
    const TAKES_FIRST_PATH: bool = true;

    fn start(&mut self, position: &Position<C>) {
        self.unfound.clone_from(position.food());
    }

    fn next(&mut self, position: &Position<C>, path: &mut Path<C>) -> bool {
        let head = position.head();
        let size = position.size();
        let found = self.waves.shortest_path(head, &self.unfound, position.vacant(), size, path);
        self.unfound.remove(path.end());
        found
    }
}

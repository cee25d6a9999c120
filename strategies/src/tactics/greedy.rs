//! The player behind `bfs` and `pfs`: it finds a path to each food, picks one and follows it. The
//! two strategies differ only in their [`PathFinder`] and their defaults.

use core::cmp::Reverse;

use super::{max_area, next_step};
use crate::{
    Arguments, Parameter,
    grid::{Bitboard, Capacity, Direction, Path, Position},
    search::{dead_ends, reachable},
};

/// The parameters of a [`GreedyPlayer`], with the given default for both switches.
pub(crate) const fn parameters(is_on_by_default: bool) -> [Parameter; 3] {
    [
        Parameter::switch(
            "rank",
            is_on_by_default,
            "Rank the targets by the area and food that they leave",
        ),
        Parameter::switch(
            "roam",
            is_on_by_default,
            "With no target move as `area`, not by the first legal move",
        ),
        Parameter::number("targets", 64, 1..=16384, "The most foods to choose from"),
    ]
}

/// Finds one path to each food that can be reached around the body as it stands.
pub(crate) trait PathFinder<C: Capacity> {
    const IDLE: Self;
    /// Whether an unranked player takes the first path found. Otherwise it takes the path with most
    /// food, and among those the shortest.
    const TAKES_FIRST_PATH: bool;

    fn start(&mut self, position: &Position<C>);
    /// Writes the next path, and says whether there is one. No path is shorter than the first.
    fn next(&mut self, position: &Position<C>, path: &mut Path<C>) -> bool;
}

/// Plans one meal at a time, with no check that the snake survives it.
pub(crate) struct GreedyPlayer<C: Capacity, F> {
    finder: F,
    plan: Path<C>,
    candidate: Path<C>,
    future: Position<C>,
    dead_ends: Bitboard<C>,
    targets: u32,
    rank: bool,
    roam: bool,
}

/// What a target is worth. Greater is better, and the fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The cells that can be reached after the path, up to the snake's present length.
    area: u16,
    /// The food on the way and in that area.
    food: u16,
    steps: Reverse<u16>,
}

impl<C: Capacity, F: PathFinder<C>> GreedyPlayer<C, F> {
    pub const IDLE: Self = Self {
        finder: F::IDLE,
        plan: Path::EMPTY,
        candidate: Path::EMPTY,
        future: Position::BLANK,
        dead_ends: Bitboard::EMPTY,
        targets: 0,
        rank: false,
        roam: false,
    };

    pub fn prepare(&mut self, arguments: &Arguments, start: &Position<C>) {
        let [rank, roam, targets] = const { &parameters(false) };
        self.dead_ends = dead_ends(start.open());
        self.targets = arguments.get(targets);
        self.rank = arguments.is_on(rank);
        self.roam = arguments.is_on(roam);
    }

    #[inline]
    pub fn choose(&mut self, position: &Position<C>) -> Direction {
        next_step(&mut self.plan, position).unwrap_or_else(|| self.replan(position))
    }

    fn replan(&mut self, position: &Position<C>) -> Direction {
        self.plan.restart(position.head());
        if position.food_count() > 0 {
            self.finder.start(position);
            if self.rank { self.plan_best_ranked(position) } else { self.plan_unranked(position) }
        }
        self.plan.pop_front().unwrap_or_else(|| {
            if self.roam {
                max_area::step(position)
            } else {
                position.legal_moves().first_or_right()
            }
        })
    }

    fn plan_unranked(&mut self, position: &Position<C>) {
        let mut best = None;
        for _ in 0..if F::TAKES_FIRST_PATH { 1 } else { self.targets } {
            if !self.finder.next(position, &mut self.candidate) {
                break;
            }
            let food =
                self.candidate.cells().filter(|&cell| position.food().contains(cell)).count();
            let score = Some((food, Reverse(self.candidate.len())));
            if score > best && self.eats_in_time(position) {
                best = score;
                self.plan.clone_from(&self.candidate);
            }
        }
    }

    fn plan_best_ranked(&mut self, position: &Position<C>) {
        let only_dead_ends = position.food().is_subset(&self.dead_ends);
        let ideal =
            |steps| Some(Rank { area: position.length(), food: position.food_count(), steps });
        let mut best = None;
        let mut shortest = None;
        for _ in 0..self.targets {
            if !self.finder.next(position, &mut self.candidate) {
                break;
            }
            let steps = Reverse(self.candidate.len());
            let shortest = *shortest.get_or_insert(steps);
            let allowed = only_dead_ends || !self.dead_ends.contains(self.candidate.end());
            if allowed && ideal(steps) > best && self.eats_in_time(position) {
                let rank = self.rank_candidate(position);
                if rank > best {
                    best = rank;
                    self.plan.clone_from(&self.candidate);
                }
            }
            if best >= ideal(shortest) {
                break;
            }
        }
    }

    /// Whether the candidate reaches some food before the snake starves.
    fn eats_in_time(&self, position: &Position<C>) -> bool {
        let moves = position.moves_to_starve() as usize;
        usize::from(self.candidate.len()) <= moves
            || self.candidate.cells().take(moves + 1).any(|cell| position.food().contains(cell))
    }

    fn rank_candidate(&mut self, position: &Position<C>) -> Option<Rank> {
        let future = &mut self.future;
        future.clone_from(position);
        future.follow(&self.candidate).ok()?;
        let mut area = reachable(future.head(), &future.enterable(), future.size());
        let cells = area.len();
        area &= future.food();
        Some(Rank {
            area: cells.min(position.length()),
            food: position.food_count() - future.food_count() + area.len(),
            steps: Reverse(self.candidate.len()),
        })
    }
}

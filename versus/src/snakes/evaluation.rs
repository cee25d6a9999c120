//! How good a position is for a snake: the log-odds that it wins, as a network has learned them
//! from the features of both sides.

use std::cmp::Ordering;

use snakelab_strategies::grid::Direction;

use super::{
    grid::Grid,
    network::{Features, Network},
    territory::Territories,
};
use crate::rules::{Bitboard, Pair, Point, Position, Seat, Snake};

/// Log-odds, in parts of [`Network::ONE`].
pub(super) type Score = i32;

/// A network for each [`Situation`].
pub type Networks = [Network; Situation::COUNT];

/// The kinds of position that differ enough for a network each. The first that applies counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Situation {
    /// Snakes grow on every turn.
    Constrictor,
    /// Some cell takes health.
    Hazards,
    /// There are several rivals.
    Crowd,
    /// There is one.
    Duel,
}

impl Situation {
    /// The number of situations.
    pub const COUNT: usize = 4;
}

/// Counts of cells are scaled as if the board had this many.
const USUAL_AREA: i32 = 121;
/// No distance counts as longer.
const FAR: i32 = 22;

/// In a solo game, growing only takes room, and food counts only against starving. These are the
/// worth of a cell, a segment, and each point by which the health at the food would be unsafe.
const SOLO_CELL: Score = 10;
const SOLO_SEGMENT: Score = -100;
const SOLO_STARVING: Score = -15;
const SAFE_HEALTH: Score = 25;

pub(crate) struct Evaluator<const WORDS: usize> {
    grid: Grid<WORDS>,
    edge: Bitboard<WORDS>,
    /// The cells of one colour of a chessboard. A snake's moves alternate between the two.
    dark: Bitboard<WORDS>,
    hazards: Bitboard<WORDS>,
    hazard_count: i32,
    /// The usual area in 256ths of this one.
    scale: i32,
}

impl<const WORDS: usize> Evaluator<WORDS> {
    pub fn new(position: &Position) -> Self {
        let rules = position.rules();
        let cells = |test: &dyn Fn(&Point) -> bool| -> Bitboard<WORDS> {
            rules.cells().filter(test).map(|cell| rules.index(cell)).collect()
        };
        let hazards = cells(&|&cell| rules.hazard_damage > 0 && position.hazards_at(cell) > 0);
        Self {
            grid: Grid::new(rules),
            edge: cells(&|&cell| {
                Direction::ALL.iter().any(|&it| !rules.contains(rules.step(cell, it)))
            }),
            dark: cells(&|cell| (cell.x + cell.y) % 2 == 0),
            hazards,
            hazard_count: hazards.len() as i32,
            scale: 256 * USUAL_AREA / rules.area() as i32,
        }
    }

    /// The score of the living snake in a seat.
    pub(super) fn score(&self, networks: &Networks, position: &Position, seat: Seat) -> Score {
        match self.features(position, seat) {
            Some((situation, features)) => networks[situation as usize].value(&features),
            None => self.solo_score(position, seat),
        }
    }

    #[cold]
    fn solo_score(&self, position: &Position, seat: Seat) -> Score {
        let snake = position.snake(seat);
        let found = Territories::find(&self.grid, position, seat, Ordering::Greater);
        let far = Score::from(self.grid.rules.width + self.grid.rules.height);
        let spare = Score::from(snake.health) - found.food_distances[0].unwrap_or(far);
        // More room than this would only distract it from food.
        SOLO_CELL * (found.cells.side(0).len() as Score).min(4 * Score::from(snake.length))
            + SOLO_SEGMENT * Score::from(snake.length)
            + SOLO_STARVING * (SAFE_HEALTH - spare).max(0)
    }

    /// What the networks know of a position, unless the snake has no rival.
    #[inline]
    pub fn features(&self, position: &Position, seat: Seat) -> Option<(Situation, Features)> {
        self.grid.specialised(
            #[inline(always)]
            |grid| self.features_on(grid, position, seat),
        )
    }

    #[inline(always)]
    fn features_on(
        &self,
        grid: &Grid<WORDS>,
        position: &Position,
        seat: Seat,
    ) -> Option<(Situation, Features)> {
        let (rules, snake) = (&grid.rules, position.snake(seat));
        let rivals = position.living().without(seat).map(|it| position.snake(it));
        let distance = |rival: &Snake| i32::from(rules.distance(snake.head, rival.head));
        let lead = |rival: &Snake| i32::from(snake.length) - i32::from(rival.length);
        let mut nearest = rivals.clone().next()?;
        let (mut least_lead, mut count, mut dangers, mut pressure) = (i32::MAX, 0, 0, 0);
        for rival in rivals {
            least_lead = least_lead.min(lead(rival));
            count += 1;
            if (distance(rival), lead(rival)) < (distance(nearest), lead(nearest)) {
                nearest = rival;
            }
            dangers += i32::from(lead(rival) <= 0);
            pressure += i32::from(lead(rival) <= 0) * (8 - distance(rival)).max(0);
        }

        let found = Territories::find(grid, position, seat, lead(nearest).cmp(&0));
        let scaled = |cells: i32| (cells * self.scale) >> 8;
        let among = |kind: Bitboard<WORDS>| (found.cells & kind.splat()).lens();
        let [cells, near, squares] =
            [found.cells, found.near, grid.squares(found.cells)].map(Pair::lens);
        let edge = among(self.edge);
        let food = among(position.food_cells().narrowed());
        let bodies = among(position.obstacles().narrowed());
        // Only one of these two matters in any game.
        let marked = match (rules.is_constrictor, self.hazard_count) {
            (true, _) => among(self.dark),
            (false, 0) => [0; 2],
            (false, _) => among(self.hazards),
        };
        let side = |side: usize, snake: &Snake| {
            let off_centre = |at: i8, side: u8| (2 * i32::from(at) + 1 - i32::from(side)).abs();
            let [x, y] = [(snake.head.x, rules.width), (snake.head.y, rules.height)]
                .map(|(at, side)| off_centre(at, side));
            let is_in_hazard = self.hazards.contains(rules.index(snake.head));
            let unpaired = (2 * marked[side] - cells[side]).abs();
            [
                2 * scaled(cells[side]),
                8 * cells[side].min(16),
                8 * near[side].min(32),
                3 * scaled(squares[side]),
                4 * scaled(edge[side]),
                24 * food[side].min(6),
                8 * bodies[side].min(20),
                if rules.is_constrictor { 16 * unpaired.min(12) } else { 3 * scaled(marked[side]) },
                6 * found.food_distances[side].map_or(FAR, |it| it.min(FAR)),
                6 * found.depths[side].min(FAR),
                2 * i32::from(snake.health),
                if rules.is_wrapped { 0 } else { 8 * (x + y).min(FAR) },
                64 * i32::from(is_in_hazard),
            ]
        };
        let shared = [
            12 * least_lead.clamp(-12, 12),
            32 * lead(nearest).clamp(-2, 2),
            4 * scaled(snake.length.into()).min(USUAL_AREA),
            64 * count.min(4),
            48 * dangers.min(4),
            12 * pressure.min(16),
            12 * distance(nearest).min(FAR),
            16 * (found.border.len() as i32).min(8),
            64 * i32::from(rules.is_wrapped),
            if rules.is_constrictor {
                64 * (distance(nearest) % 2)
            } else {
                2 * scaled(self.hazard_count)
            },
        ];
        let mut features = [0; Network::INPUTS];
        let (ours, rest) = features.split_at_mut(13);
        let (theirs, rest) = rest.split_at_mut(13);
        ours.copy_from_slice(&side(0, snake).map(|it| it as i16));
        theirs.copy_from_slice(&side(1, nearest).map(|it| it as i16));
        rest.copy_from_slice(&shared.map(|it| it as i16));
        let situation = match () {
            _ if rules.is_constrictor => Situation::Constrictor,
            _ if self.hazard_count > 0 => Situation::Hazards,
            _ if count > 1 => Situation::Crowd,
            _ => Situation::Duel,
        };
        Some((situation, features))
    }
}

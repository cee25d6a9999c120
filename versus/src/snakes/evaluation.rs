//! How good a position is for a snake, mostly by the cells that it reaches before its rivals.

use std::cmp::Ordering;

use snakelab_strategies::{Arguments, Parameter, grid::Direction};
use wide::u64x2;

use super::grid::Grid;
use crate::rules::{Bitboard, MAX_HEALTH, Pair, Point, Position, Seat, Seats, Snake};

pub(super) type Score = i32;

pub(super) const EDGE: Parameter =
    Parameter::number("edge", 6, 0..=20, "What a cell at the edge lacks, where a cell is worth 10");
pub(super) const FOOD: Parameter =
    Parameter::number("food", 10, 0..=200, "The worth of a food that it reaches first");
pub(super) const DISTANCE: Parameter =
    Parameter::number("distance", 8, 0..=100, "The cost of each move to the nearest such food");
pub(super) const LENGTH: Parameter =
    Parameter::number("length", 20, 0..=500, "The worth of each segment that it is longer by");
pub(super) const LEAD: Parameter =
    Parameter::number("lead", 60, 0..=500, "What is added for each of the first three of those");

/// The worth of a cell that a side reaches first, and what is added for a hazard.
const CELL: Score = 10;
const HAZARD_CELL: Score = -7;
/// The worth of each point by which a snake's health would be below [`SAFE_HEALTH`] at that food.
const STARVING: Score = -15;
const SAFE_HEALTH: Score = 25;
/// The worth of two points of health. Among hazards it is higher, since most duels there end by its loss.
const HEALTH: Score = 1;
const HEALTH_AMONG_HAZARDS: Score = 12;
/// The segments of a lead that count more.
const FIRST_SEGMENTS: Score = 3;
/// The worth of each rival beyond the first.
const RIVAL: Score = -1000;
/// Against several rivals a paranoid search finds most food too risky, and would starve. So there a
/// segment is worth this much more, and the nearest food draws a snake the more, the less health it has.
const CROWD_SEGMENT: Score = 120;
const CROWD_HEALTH_PER_POINT: Score = 4;
/// The worth of a segment in a solo game, where growing only takes room and food counts only against starving.
const SOLO_SEGMENT: Score = -100;

/// The search of territories counts on tails that move for this many moves.
const TAIL_MOVES: usize = 16;

/// The values of the parameters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    edge: Score,
    food: Score,
    distance: Score,
    length: Score,
    lead: Score,
}

impl Weights {
    pub fn new(arguments: &Arguments) -> Self {
        let [edge, food, distance, length, lead] =
            [EDGE, FOOD, DISTANCE, LENGTH, LEAD].map(|it| arguments.get(&it) as Score);
        Self { edge, food, distance, length, lead }
    }
}

pub(super) struct Evaluator<const WORDS: usize> {
    weights: Weights,
    grid: Grid<WORDS>,
    edge: Bitboard<WORDS>,
    hazards: Bitboard<WORDS>,
    /// This holds for a whole search, so that its scores stay comparable when a rival dies.
    has_several_rivals: bool,
}

/// The cells that one side reaches first.
struct Territory<const WORDS: usize> {
    cells: Bitboard<WORDS>,
    /// Without food this is the distance across the board.
    food_distance: Score,
}

impl<const WORDS: usize> Evaluator<WORDS> {
    pub fn new(position: &Position, weights: Weights) -> Self {
        let rules = position.rules();
        let is_on_edge =
            |&cell: &Point| Direction::ALL.iter().any(|&it| !rules.contains(rules.step(cell, it)));
        let hazards = position.hazards().filter(|_| rules.hazard_damage > 0);
        Self {
            weights,
            grid: Grid::new(rules),
            edge: rules.cells().filter(is_on_edge).map(|cell| rules.index(cell)).collect(),
            hazards: hazards.map(|cell| rules.index(cell)).collect(),
            has_several_rivals: position.living().count() > 2,
        }
    }

    /// The score of the living snake in a seat. All its rivals count as one side.
    pub fn score(&self, position: &Position, seat: Seat) -> Score {
        let snake = position.snake(seat);
        let rivals = position.living().without(seat);
        let longest = rivals.map(|it| position.snake(it)).max_by_key(|rival| rival.length);
        let lead = longest.map_or(0, |rival| Score::from(snake.length) - Score::from(rival.length));
        let [ours, theirs] = self.grid.specialised(
            #[inline(always)]
            |grid| Self::territories(grid, position, seat, rivals, lead.cmp(&0)),
        );
        let health_worth = if self.hazards.is_empty() { HEALTH } else { HEALTH_AMONG_HAZARDS };
        let worth = |territory: &Territory<WORDS>, health: Score| {
            let count = |kind: Bitboard<WORDS>| {
                if kind.is_empty() { 0 } else { (territory.cells & kind).len() as Score }
            };
            let food_worth = self.weights.food * count(position.food_cells().narrowed())
                - self.weights.distance * territory.food_distance;
            CELL * territory.cells.len() as Score - self.weights.edge * count(self.edge)
                + HAZARD_CELL * count(self.hazards)
                + if rivals.is_empty() { 0 } else { food_worth }
                + STARVING * (SAFE_HEALTH + territory.food_distance - health).max(0)
                + health_worth * health / 2
        };
        let own = worth(&ours, snake.health.into());
        let Some(rival) = longest else { return own + SOLO_SEGMENT * Score::from(snake.length) };
        own - worth(&theirs, rival.health.into())
            + self.weights.length * lead
            + self.weights.lead * lead.clamp(-FIRST_SEGMENTS, FIRST_SEGMENTS)
            + RIVAL * (rivals.count() as Score - 1)
            + if self.has_several_rivals { appetite(position, snake) } else { 0 }
    }

    /// A search from all heads at once, in which tails move out of the way. The longer side gets the
    /// cells that both reach in the same move.
    #[inline(always)]
    fn territories(
        grid: &Grid<WORDS>,
        position: &Position,
        seat: Seat,
        rivals: Seats,
        length: Ordering,
    ) -> [Territory<WORDS>; 2] {
        let far = Score::from(grid.rules.width + grid.rules.height);
        let head = |seat| grid.cell(position.snake(seat).head);
        let heads = [head(seat), rivals.fold(Bitboard::EMPTY, |heads, rival| heads | head(rival))];
        let food: Pair<WORDS> = position.food_cells().narrowed().splat();
        let mut open = (grid.all & !position.obstacles().narrowed()).splat();
        let yields = |it: bool| if it { grid.all } else { Bitboard::EMPTY };
        let yields = Pair::new([yields(length.is_le()), yields(length.is_ge())]);
        let mut vacated = [Bitboard::<WORDS>::EMPTY; TAIL_MOVES + 1];
        for snake in position.living().filter(|_| !grid.rules.is_constrictor) {
            let cells = position.cells(snake).iter();
            let moments =
                vacated[..TAIL_MOVES].iter_mut().skip(position.moves_to_first_vacancy(snake));
            moments.zip(cells).for_each(|(set, &cell)| _ = set.insert(grid.rules.index(cell)));
        }
        let (mut frontier, mut cells) = (Pair::new(heads), Bitboard::EMPTY.splat());
        let (mut moves, mut moves_with_food) = (0, u64x2::ZERO);
        loop {
            let reached = grid.neighbours(frontier) & open;
            let either = reached | reached.swapped();
            if either.side(0).is_empty() {
                break;
            }
            moves += 1;
            frontier = reached & !(reached.swapped() & yields);
            cells = cells | frontier;
            moves_with_food += (cells & food).any();
            open = open & !either | vacated[(moves + 1).min(TAIL_MOVES)].splat();
        }
        let territory = |side: usize| Territory {
            cells: cells.side(side),
            food_distance: match moves_with_food.to_array()[side] as Score {
                0 => far,
                later => far.min(moves as Score + 1 - later),
            },
        };
        [territory(0), territory(1)]
    }
}

/// What length and food add to a score against several rivals.
fn appetite(position: &Position, snake: &Snake) -> Score {
    let distances = position.food().map(|food| position.rules().distance(snake.head, food));
    let nearest = Score::from(distances.min().unwrap_or(0));
    CROWD_SEGMENT * Score::from(snake.length)
        - nearest * Score::from(MAX_HEALTH - snake.health) / CROWD_HEALTH_PER_POINT
}

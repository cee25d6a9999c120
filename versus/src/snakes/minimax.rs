//! `minimax`: a paranoid alpha-beta search with iterative deepening.
//!
//! Moves are simultaneous, so the search takes the safe view: its snake moves first, and all rivals
//! reply knowing that move. A node is one turn that is played.
//!
//! Several rivals that hunt one snake in concert can nearly always harm it, and real ones do not.
//! Among them a deeper search would gain little, so there a line scores a weighted mean
//! of all its positions, in which later ones count less.

use std::time::Instant;

use snakelab_strategies::{
    Arguments, Parameter,
    grid::{Direction, Directions},
};

use super::{
    SALT,
    evaluation::{Evaluator, Networks, Score},
};
use crate::rules::{Cause, MAX_SEATS, Moves, Position, Seat, Seats};

const DRAW: Parameter =
    Parameter::number("draw", 400, 0..=5000, "What a draw costs, where 1024 is one of log-odds");
const GAMBLE: Parameter = Parameter::number(
    "gamble",
    5000,
    0..=20_000,
    "What a lost meeting of heads costs, if the rival had to guess the move",
);
const REACH: Parameter = Parameter::number(
    "reach",
    6,
    1..=12,
    "Of several rivals, it searches those that it could meet within this many turns",
);
const DISCOUNT: Parameter = Parameter::number(
    "discount",
    55,
    0..=90,
    "Among several rivals, each turn of a line counts this many percent less than the one before",
);
pub(super) const NODES: Parameter =
    Parameter::number("nodes", 2000, 10..=100_000_000, "The turns that are tried for each move")
        .untuned();
pub(super) const PARAMETERS: &[Parameter] = &[NODES, SALT, DRAW, GAMBLE, REACH, DISCOUNT];

/// A win at the root. One that takes longer scores a point less for each turn.
const WIN: Score = 1_000_000;
/// The most that a win or a loss counts in a weighted mean, which it would otherwise decide alone.
const DECISIVE: Score = 20_000;
/// The weights of a line's positions add up to this.
const WHOLE_WEIGHT: Score = 1 << 10;
const MAX_DEPTH: Depth = 100;
const NODES_PER_CLOCK_CHECK: u32 = 128;
/// The most entries in the table of best moves.
const MAX_TABLE_SIZE: u32 = 1 << 18;

/// The turns that are left to search.
type Depth = u32;

/// When a search must end.
pub(super) struct Budget {
    pub nodes: u32,
    pub deadline: Option<Instant>,
}

struct OutOfBudget;

/// The networks, and the values of the parameters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    networks: &'static Networks,
    draw: Score,
    gamble: Score,
    reach: Depth,
    discount: Score,
}

impl Style {
    pub fn new(networks: &'static Networks, arguments: &Arguments) -> Self {
        let [draw, gamble] = [DRAW, GAMBLE].map(|it| -(arguments.get(&it) as Score));
        let discount = arguments.get(&DISCOUNT) as Score;
        Self { networks, draw, gamble, reach: arguments.get(&REACH), discount }
    }

    /// The style of the games that the networks learn from. It does not follow the parameters'
    /// defaults, so that tuning those leaves the training repeatable.
    pub fn of_training(networks: &'static Networks) -> Self {
        Self { networks, draw: -250, gamble: -3000, reach: 3, discount: 0 }
    }
}

/// The window of alpha-beta: scores outside it need not be exact.
#[derive(Clone, Copy)]
struct Window {
    alpha: Score,
    beta: Score,
}

/// A point of the search tree, between the moves of two snakes.
#[derive(Clone, Copy)]
struct Node {
    /// The moves that have been chosen for this turn, and the rivals that have yet to choose.
    moves: Moves,
    waiting: Seats,
    /// Whether the snake had several moves in this turn.
    had_choice: bool,
    depth: Depth,
    /// The turns since the root.
    ply: Score,
    /// A hash of the moves since the root. Bodies record their paths, so lines seldom transpose.
    key: u64,
    mean: Mean,
}

/// The weighted mean of the positions of a line, as far as it has been played.
#[derive(Clone, Copy)]
struct Mean {
    sum: Score,
    /// The weight that is left for the later positions.
    rest: Score,
}

struct Search<const WORDS: usize> {
    position: Position,
    seat: Seat,
    evaluator: Evaluator<WORDS>,
    style: Style,
    budget: Budget,
    /// The best move that was found for a key. It only orders moves, so collisions do no harm.
    best_moves: Vec<Option<Direction>>,
    /// How often each move from each cell has been the best, for the snake and for its rivals.
    history: Vec<[[u32; 4]; 2]>,
    root_move: Direction,
}

/// The best move that the budget finds. `first` is tried first, and so wins among equals.
pub(super) fn best_move<const WORDS: usize>(
    position: &Position,
    seat: Seat,
    first: Direction,
    budget: Budget,
    style: Style,
) -> Direction {
    let table_size = budget.nodes.saturating_mul(2).min(MAX_TABLE_SIZE).next_power_of_two();
    let mut search = Search::<WORDS> {
        position: position.clone(),
        seat,
        evaluator: Evaluator::new(position),
        style,
        budget,
        best_moves: vec![None; table_size as usize],
        history: vec![Default::default(); position.rules().area()],
        root_move: first,
    };
    for depth in 1..=MAX_DEPTH {
        let waiting = position.living().without(seat);
        let (moves, mean) = ([first; MAX_SEATS], Mean { sum: 0, rest: WHOLE_WEIGHT });
        let root = Node { moves, waiting, had_choice: true, depth, ply: 0, key: 0, mean };
        match search.choose(seat, root, Window { alpha: -WIN, beta: WIN }) {
            Ok(score) if score.abs() < WIN / 2 => {}
            _ => break,
        }
    }
    search.root_move
}

impl<const WORDS: usize> Search<WORDS> {
    /// The score after the best move of `mover`, by principal variation search.
    fn choose(
        &mut self,
        mover: Seat,
        mut node: Node,
        mut window: Window,
    ) -> Result<Score, OutOfBudget> {
        let is_ours = mover == self.seat;
        let mut moves = self.position.open_moves(mover);
        if is_ours {
            node.had_choice = moves.has_several();
        }
        if !moves.has_several() {
            return self.reply(node.after(mover, moves.first_or_right()), window);
        } else if !is_ours && self.is_bystander(mover, node.depth) {
            return self.reply(node.after(mover, self.likely_move(mover, moves)), window);
        }
        let is_root = is_ours && node.ply == 0;
        let slot = (node.key >> 32) as usize & (self.best_moves.len() - 1);
        let cell = self.position.rules().index(self.position.snake(mover).head);
        let hint = if is_root { Some(self.root_move) } else { self.best_moves[slot] };
        let mut best: Option<(Score, Direction)> = None;
        while let Some(direction) =
            next_move(moves, hint, &self.history[cell][usize::from(is_ours)])
        {
            moves = moves.without(Directions::of(direction));
            let child = node.after(mover, direction);
            let Window { alpha, beta } = window;
            let narrow = if is_ours {
                Window { alpha, beta: alpha + 1 }
            } else {
                Window { alpha: beta - 1, beta }
            };
            let is_scouted = best.is_some() && node.depth > 1;
            let mut score = self.reply(child, if is_scouted { narrow } else { window })?;
            if is_scouted && alpha < score && score < beta {
                score = self.reply(child, window)?;
            }
            if best.is_none_or(|(best, _)| if is_ours { score > best } else { score < best }) {
                best = Some((score, direction));
                if is_root {
                    self.root_move = direction;
                }
            }
            match is_ours {
                true => window.alpha = alpha.max(score),
                false => window.beta = beta.min(score),
            }
            if window.alpha >= window.beta {
                break;
            }
        }
        let (score, direction) = best.expect("a snake has at least one move to try");
        self.best_moves[slot] = Some(direction);
        let count = &mut self.history[cell][usize::from(is_ours)][direction as usize];
        *count = count.saturating_add(node.depth + 1);
        Ok(score)
    }

    /// Lets the next rival choose, or plays the turn if all have.
    fn reply(&mut self, mut node: Node, window: Window) -> Result<Score, OutOfBudget> {
        if let Some(rival) = node.waiting.next() {
            return self.choose(rival, node, window);
        }
        self.spend_node()?;
        let had_rivals = self.position.living().has_several();
        let checkpoint = self.position.checkpoint();
        self.position.play(&node.moves);
        let waiting = self.position.living().without(self.seat);
        let mut node = Node { waiting, depth: node.depth - 1, ply: node.ply + 1, ..node };
        let cause = self.position.snake(self.seat).death.map(|death| death.cause);
        let score = match (cause.is_none(), had_rivals && waiting.is_empty()) {
            (true, true) => node.mean.ending_in(WIN - node.ply),
            (false, true) => node.mean.ending_in(self.style.draw),
            (false, false) if node.had_choice && cause == Some(Cause::HeadCollision) => {
                node.mean.ending_in(self.style.gamble) + node.ply
            }
            (false, false) => node.mean.ending_in(node.ply - WIN),
            _ if node.depth == 0 => node.mean.ending_in(self.evaluate()),
            _ => {
                if waiting.has_several() && self.style.discount > 0 {
                    node.mean.add(self.evaluate(), self.style.discount);
                }
                self.choose(self.seat, node, window)?
            }
        };
        self.position.restore(&checkpoint);
        Ok(score)
    }

    fn evaluate(&self) -> Score {
        self.evaluator.score(self.style.networks, &self.position, self.seat)
    }

    /// Whether a rival is one of several, and too far away for more than one of its moves to be tried.
    fn is_bystander(&self, rival: Seat, depth: Depth) -> bool {
        let [ours, theirs] = [self.seat, rival].map(|seat| self.position.snake(seat).head);
        let distance = Depth::from(self.position.rules().distance(ours, theirs));
        self.position.living().without(self.seat).has_several()
            && distance > 2 * depth.min(self.style.reach)
    }

    /// The one of `moves` that leads to food with a way on, or else to most ways on.
    fn likely_move(&self, seat: Seat, moves: Directions) -> Direction {
        let (position, rules) = (&self.position, self.position.rules());
        let merit = |direction: Direction| {
            let cell = rules.step(position.snake(seat).head, direction);
            let ways = position.open_moves_from(cell).len();
            let is_meal = ways > 0 && position.food_cells().contains(rules.index(cell));
            u8::from(is_meal) << 5 | ways << 2 | direction as u8
        };
        Direction::from_bits(moves.iter().map(merit).fold(0, u8::max))
    }

    fn spend_node(&mut self) -> Result<(), OutOfBudget> {
        let Budget { nodes, deadline } = &mut self.budget;
        *nodes = nodes.checked_sub(1).ok_or(OutOfBudget)?;
        let is_late =
            |deadline| nodes.is_multiple_of(NODES_PER_CLOCK_CHECK) && Instant::now() >= deadline;
        if deadline.is_some_and(is_late) { Err(OutOfBudget) } else { Ok(()) }
    }
}

impl Node {
    fn after(mut self, mover: Seat, direction: Direction) -> Self {
        /// 2⁶⁴ ÷ the golden ratio, as in Fibonacci hashing.
        const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        self.moves[mover] = direction;
        self.key = (self.key.rotate_left(23) ^ (direction as u64 + 1)).wrapping_mul(MULTIPLIER);
        self
    }
}

impl Mean {
    /// Gives a position's score this percentage of the weight that is left.
    fn add(&mut self, score: Score, percent: Score) {
        let weight = self.rest * percent / 100;
        self.sum += weight * score / WHOLE_WEIGHT;
        self.rest -= weight;
    }

    /// The score of the line if its last position has this one.
    fn ending_in(self, score: Score) -> Score {
        match self.rest {
            WHOLE_WEIGHT => score,
            rest => self.sum + rest * score.clamp(-DECISIVE, DECISIVE) / WHOLE_WEIGHT,
        }
    }
}

/// The most promising of `moves`: the hint, and otherwise the one that has been best most often.
#[inline]
fn next_move(moves: Directions, hint: Option<Direction>, history: &[u32; 4]) -> Option<Direction> {
    hint.filter(|&hint| moves.contains(hint))
        .or_else(|| moves.iter().max_by_key(|&it| history[it as usize]))
}

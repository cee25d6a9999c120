//! `ring`: opens as `beam`, and then keeps the snake on a cycle through the free cells.
//!
//! The cycle is the body and a *route* from the head back to it (`route.rs`). After each meal,
//! simulated annealing (`annealing.rs`) tries small changes to the route (`proposals.rs`) that bring
//! food forward without leaving cells out (`objective.rs`).

mod annealing;
mod objective;
mod proposals;
mod route;
#[cfg(test)]
mod tests;

use super::beam::{self, Beam, BeamPlayer, weight};
use crate::{
    About, Arguments, Parameter, Player, Strategy,
    grid::{Bitboard, Capacity, Direction, Path, Position, RuleOption, Rules, Step},
    search::{Prisons, Waves, Xorshift},
    tactics::{next_step, padded_grid::PaddedGrid, path_tester::survives},
};
use annealing::{Schedule, anneal};
use objective::{Cost, Counts, Objective, Weights};
use route::{Place, Route};

const EFFORT: Parameter =
    Parameter::number("effort", 160, 0..=100_000, "The changes tried for each move, on 400 cells")
        .untuned();
const START: Parameter =
    Parameter::number("start", 34, 0..=100, "The percentage of the board to fill before the cycle");
const COVER: Parameter = weight("cover", "Percent weight of the cells that the cycle leaves out");
const SHAPE: Parameter = weight("shape", "Percent weight of free cells beside the next steps");
const TAIL: Parameter = Parameter::number(
    "tail",
    30,
    0..=100,
    "The cells of the tail to count on, in percent of the free cells",
);
const SPLICE: Parameter =
    Parameter::switch("splice", true, "Move loops to other parts of the cycle");

/// A cycle pays once 4 × moves left × foods reaches this percentage of the vacant cells squared.
const PAYOFF: i64 = 18;
/// With denser food, `beam` also fills nearly all of the board, and leaves fewer cells over.
const MIN_CELLS_PER_FOOD: i64 = 6;
/// The last moves go to `beam`, which will also enter dead ends.
const FINALE: i64 = beam::FINALE.default as i64;
/// Without a meal, the snake plans again after this percentage of the distance between foods.
const STRIDE: i64 = 25;
/// A plan's effort is that for the moves since the last one, and for this many more.
const EXTRA_MOVES: i64 = 9;
/// The first plan gets the effort of this many moves.
const FIRST_MOVES: i64 = 100;
/// The temperature at which a plan starts, for √foods.
const TEMPERATURE: Cost = 280;
/// The tail stands still at each meal, so the route enters a cell of the body only after this
/// percentage of the moves until it opens, and a margin.
const TAIL_DELAY: u32 = 160;
const TAIL_MARGIN: u16 = 5;

/// A cycle through the free cells, improved by simulated annealing.
pub struct Ring;

impl Strategy for Ring {
    const ABOUT: About =
        About::new("ring", "Opens as `beam`, then anneals a cycle through the free cells")
            .with_options(&[RuleOption::StartLength])
            .with_parameters(&[EFFORT, START, COVER, SHAPE, TAIL, SPLICE, beam::ROOMS])
            .only_rules(&[Rules::Marathon])
            .host_only();
    type Player<C: Capacity> = RingPlayer<C>;
}

/// The state of [`Ring`] during a game.
pub struct RingPlayer<C: Capacity> {
    beam: BeamPlayer<C>,
    /// The route between two plans. It counts only while `is_on_route`.
    path: Path<C>,
    is_on_route: bool,
    /// The moves at the last plan, and at the next unless a meal comes first.
    last_plan: u32,
    next_plan: u32,
    /// What lies outside them is the part of the board that cycles through the head can reach.
    prisons: Prisons<C>,
    waves: Waves<C>,
    future: Position<C>,
    route: Route,
    objective: Objective,
    random: Xorshift,
    settings: Settings,
}

#[derive(Clone, Copy)]
struct Settings {
    effort: i64,
    start: i64,
    tail: i64,
    weights: Weights,
    may_splice: bool,
}

impl<C: Capacity> Player<C> for RingPlayer<C> {
    const IDLE: Self = Self {
        beam: BeamPlayer::IDLE,
        path: Path::EMPTY,
        is_on_route: false,
        last_plan: 0,
        next_plan: 0,
        prisons: Prisons::IDLE,
        waves: Waves::IDLE,
        future: Position::BLANK,
        route: Route::EMPTY,
        objective: Objective::EMPTY,
        random: Xorshift::new(0),
        settings: Settings {
            effort: 0,
            start: 0,
            tail: 0,
            weights: Weights { cover: 0, shape: 0 },
            may_splice: false,
        },
    };

    fn prepare(&mut self, arguments: &Arguments, start: &Position<C>) {
        let [effort, length, tail, cover, shape] =
            [EFFORT, START, TAIL, COVER, SHAPE].map(|it| arguments.get(&it).into());
        let (weights, may_splice) = (Weights { cover, shape }, arguments.is_on(&SPLICE));
        self.settings = Settings { effort, start: length, tail, weights, may_splice };
        let opening = Arguments::defaults(Beam::ABOUT.parameters)
            .with(beam::ROOMS.name, arguments.get(&beam::ROOMS));
        self.beam.prepare(&opening.expect("`beam` has this switch"), start);
        self.route = Route::new(PaddedGrid::new(start.size()));
        self.objective.reserve(start.open().len().into());
    }

    fn choose(&mut self, position: &Position<C>) -> Direction {
        self.route_step(position).unwrap_or_else(|| self.beam.choose(position))
    }
}

impl<C: Capacity> RingPlayer<C> {
    /// The next step of the route, or `None` if it is the beam search's turn.
    fn route_step(&mut self, position: &Position<C>) -> Option<Direction> {
        let has_eaten = position.fasted() == 0;
        if self.is_on_route {
            self.follow_tail(position);
            if has_eaten || position.moves() >= self.next_plan {
                self.is_on_route = self.plan(position, true) || self.begin(position);
            }
        } else if has_eaten {
            self.is_on_route = self.pays(position, position.food_count().into()) && {
                self.prisons.find(position.head(), position.open(), &Bitboard::EMPTY);
                let foods =
                    position.food().iter().filter(|&it| self.prisons.outside().contains(it));
                self.pays(position, foods.count() as i64) && self.begin(position)
            };
        }
        let step = self.is_on_route.then(|| next_step(&mut self.path, position)).flatten();
        self.is_on_route = step.is_some();
        step
    }

    /// Whether a cycle pays, by the snake's length, the moves left and the food.
    fn pays(&self, position: &Position<C>, foods: i64) -> bool {
        let (open, length) = (i64::from(position.open().len()), i64::from(position.length()));
        position.enterable_tail().is_some()
            && MIN_CELLS_PER_FOOD * i64::from(position.food_count()) <= open
            && 100 * length >= self.settings.start * open
            && 400 * i64::from(position.moves_left()) * foods >= PAYOFF * (open - length).pow(2)
    }

    /// Keeps the route's end on the body, when the tail has left it.
    fn follow_tail(&mut self, position: &Position<C>) {
        if (self.path.is_empty() || position.vacant().contains(self.path.end()))
            && let Some(step) = self.path.end().step_to(position.tail())
        {
            self.path.push_back(step);
        }
    }

    /// Plans afresh, from the shortest path to the tail.
    fn begin(&mut self, position: &Position<C>) -> bool {
        let (head, tail) = (position.head(), Bitboard::of(position.tail()));
        self.waves.shortest_path(head, &tail, position.vacant(), position.size(), &mut self.path)
            && self.plan(position, false)
    }

    /// Anneals the route, and says whether the snake may follow it until the next plan.
    fn plan(&mut self, position: &Position<C>, is_continued: bool) -> bool {
        let mut free = position.vacant().clone();
        free &= self.prisons.outside();
        let foods = || position.food().iter().filter(|&food| free.contains(food));
        let counts = Counts {
            open: position.open().len().into(),
            length: position.length().into(),
            free: free.len().into(),
            foods: foods().count() as i64,
            moves_left: position.moves_left().into(),
        };
        if counts.foods == 0 || counts.moves_left <= FINALE {
            return false;
        }
        self.route.reset(&free);
        let tail_cells = if is_continued { self.settings.tail * counts.free / 100 } else { 0 };
        if !(self.open_tail(position, tail_cells) && self.route.load(&self.path)) {
            return false;
        }
        self.objective.reset(&self.route, foods(), counts, self.settings.weights);
        let moves = if is_continued {
            i64::from(position.moves().saturating_sub(self.last_plan)) + EXTRA_MOVES
        } else {
            FIRST_MOVES
        };
        let schedule = Schedule {
            iterations: self.settings.effort * moves * counts.open.isqrt() / 20,
            temperature: TEMPERATURE * (10_000 * counts.foods).isqrt() / 100,
            may_splice: self.settings.may_splice,
        };
        anneal(&mut self.route, &self.objective, schedule, &mut self.random);
        self.route.store(&mut self.path);
        let stride = (counts.food_spacing() * STRIDE / 10_000).max(2) as u32;
        (self.last_plan, self.next_plan) = (position.moves(), position.moves() + stride);
        self.is_safe(position, stride)
    }

    /// Lets the route use the body's cells up to its own end, which it first moves along the body
    /// to `most` cells from the tail. Says whether that end is on the body.
    fn open_tail(&mut self, position: &Position<C>, most: i64) -> bool {
        let mut has_met_route = false;
        let body = position.body();
        for ((cell, step), opens) in body.cells().zip(body.steps()).zip(1..) {
            let earliest = (opens * TAIL_DELAY / 100) as Place + TAIL_MARGIN;
            self.route.open(cell, earliest);
            has_met_route |= cell == self.path.end();
            if has_met_route {
                let is_last = i64::from(opens) > most || opens + 1 >= body.len().into();
                if is_last || self.path.len() < earliest + 2 {
                    break;
                }
                self.path.push_back(step);
            }
        }
        has_met_route && self.path.start() == position.head()
    }

    /// Whether the head can still reach the tail after the next meal, or after `moves` moves.
    fn is_safe(&mut self, position: &Position<C>, moves: u32) -> bool {
        self.future.clone_from(position);
        let mut results = self.path.steps().take(moves as usize).map(|step| self.future.play(step));
        results.find(|&result| result != Ok(Step::Moved)).is_none_or(|last| last.is_ok())
            && survives(&self.future)
    }
}

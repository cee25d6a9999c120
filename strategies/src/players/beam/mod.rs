//! `beam`: a beam search that looks several meals ahead.
//!
//! Each level of the search extends the best lines of play (`search_node.rs`) by a path to one
//! more food (`food_paths.rs`), and scores the positions that result (`evaluation.rs`). Both steps
//! read distances from `distance_map.rs`, and the body's shape from `body_map.rs`.

mod body_map;
mod distance_map;
mod evaluation;
mod food_paths;
mod search_node;
#[cfg(test)]
mod tests;

use alloc::{boxed::Box, vec::Vec};

use crate::{
    About, Arguments, Parameter, Player, Strategy,
    grid::{Bitboard, Capacity, Cell, Direction, Path, Position, RuleOption, Rules},
    search::dead_ends,
    tactics::{max_area, next_step, padded_grid::PaddedGrid, path_tester::PathTester, rooms},
};
use evaluation::Weights;
use food_paths::FoodPaths;
use search_node::{Cost, FoodPath, Line, MAX_FOODS};

const WIDTH: Parameter =
    Parameter::number("width", 6, 1..=500, "The lines kept after each meal").untuned();
const DEPTH: Parameter =
    Parameter::number("depth", 4, 1..=MAX_FOODS as u32, "The meals in a line").untuned();
const FOODS: Parameter =
    Parameter::number("foods", 3, 1..=16, "The nearest foods that a line may go to next").untuned();
const ROUTE: Parameter = weight("route", "Percent weight of the way on through the other foods");
const ACCESS: Parameter = weight("access", "Percent weight of food that the body shuts off");
const GAP: Parameter = weight("gap", "Percent weight of the gap between head and tail");
const SHAPE: Parameter = weight("shape", "Percent weight of the edges that cut up the free space");
const COIL: Parameter = Parameter::switch("coil", true, "Coil up while there is no food to go for");
pub(super) const ROOMS: Parameter = Parameter { default: 1, ..rooms::ROOMS };
pub(super) const FINALE: Parameter =
    Parameter::number("finale", 50, 0..=1000, "The last moves, in which it may enter a dead end");

pub(super) const fn weight(name: &'static str, description: &'static str) -> Parameter {
    Parameter::number(name, 100, 0..=500, description)
}

/// Each level's costs count this percentage of the previous level's, since new food will often
/// change the plan.
const DISCOUNT_PERCENT: i32 = 79;
/// This percentage of a line's cost is taken from its parent, whose nearer future is more certain.
const PARENT_PERCENT: i32 = 28;
/// The penalty in the finale for a line that traps the snake: one that lives on may find new food.
const TRAPPED_COST: Cost = 300;
/// With fewer foods than this, following the tail scores better than coiling up.
const MIN_FOODS_TO_COIL: usize = 6;
/// A shorter snake has too little body to coil.
const MIN_LENGTH_TO_COIL: u16 = 4;

/// A beam search over real positions, from meal to meal.
pub struct Beam;

impl Strategy for Beam {
    const ABOUT: About =
        About::new("beam", "Looks several meals ahead, and minds the body's shape")
            .with_options(&[RuleOption::StartLength])
            .with_parameters(&[WIDTH, DEPTH, FOODS, ROUTE, ACCESS, GAP, SHAPE, COIL, FINALE, ROOMS])
            .only_rules(&[Rules::Marathon])
            .host_only();
    type Player<C: Capacity> = BeamPlayer<C>;
}

/// The state of [`Beam`] during a game: its plan, and the scratch space of its search.
pub struct BeamPlayer<C: Capacity> {
    plan: Path<C>,
    tester: PathTester<C>,
    grid: PaddedGrid,
    dead_ends: Bitboard<C>,
    /// The foods of this search, the nearest first.
    foods: Vec<Cell>,
    /// Preallocated lines. The first `width` are the beam, and the rest are candidates for it.
    /// They are boxed so that swapping two copies no position.
    lines: Vec<Box<Line<C>>>,
    /// The cost of each candidate, its last path, and its index in `lines`.
    ranking: Vec<(Cost, FoodPath, usize)>,
    paths: FoodPaths,
    positions: u64,
    settings: Settings,
}

#[derive(Clone, Copy)]
struct Settings {
    width: usize,
    depth: usize,
    foods: usize,
    weights: Weights,
    coil: bool,
    rooms: bool,
    finale: u32,
}

/// What the lines at one depth of the search have in common.
#[derive(Clone, Copy)]
struct Level {
    is_first: bool,
    is_finale: bool,
    /// How much this level's costs count, in percent.
    discount: i32,
    weights: Weights,
}

impl<C: Capacity> Player<C> for BeamPlayer<C> {
    const IDLE: Self = Self {
        plan: Path::EMPTY,
        tester: PathTester::IDLE,
        grid: PaddedGrid::EMPTY,
        dead_ends: Bitboard::EMPTY,
        foods: Vec::new(),
        lines: Vec::new(),
        ranking: Vec::new(),
        paths: FoodPaths::EMPTY,
        positions: 0,
        settings: Settings {
            width: 0,
            depth: 0,
            foods: 0,
            weights: Weights { route: 0, access: 0, gap: 0, shape: 0 },
            coil: false,
            rooms: false,
            finale: 0,
        },
    };

    fn prepare(&mut self, arguments: &Arguments, start: &Position<C>) {
        let [width, depth, foods] = [WIDTH, DEPTH, FOODS].map(|it| arguments.get(&it) as usize);
        let [route, access, gap, shape] =
            [ROUTE, ACCESS, GAP, SHAPE].map(|it| arguments.get(&it) as i32);
        let weights = Weights { route, access, gap, shape };
        let [coil, rooms] = [COIL, ROOMS].map(|it| arguments.is_on(&it));
        self.settings =
            Settings { width, depth, foods, weights, coil, rooms, finale: arguments.get(&FINALE) };
        self.tester.prepare(start);
        self.grid = PaddedGrid::new(start.size());
        self.dead_ends = dead_ends(start.open());
        // A level plays twice `width` paths. The first plays them all: up to four to each of twice
        // `foods` foods.
        let candidates = (2 * width).max(4 * 2 * foods);
        self.lines =
            (0..width + candidates).map(|_| Box::new(Line::new(start, &self.grid))).collect();
        self.ranking.reserve(candidates);
        self.foods.reserve(start.food_count().into());
        self.paths.reserve(4 * foods * (width + 2) * depth);
    }

    #[inline]
    fn choose(&mut self, position: &Position<C>) -> Direction {
        next_step(&mut self.plan, position).unwrap_or_else(|| self.replan(position))
    }
}

impl<C: Capacity> BeamPlayer<C> {
    /// The positions that its searches have played through so far.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    fn replan(&mut self, position: &Position<C>) -> Direction {
        self.plan.restart(position.head());
        if let Some(first_path) = self.search(position) {
            self.paths.steps(first_path).iter().for_each(|&step| self.plan.push_back(step));
        } else if let Some(step) = self.coil_step(position) {
            return step;
        } else if !(self.settings.rooms && self.tester.plan_turn_in_room(position, &mut self.plan))
        {
            self.tester.plan_stall(position, &mut self.plan);
        }
        next_step(&mut self.plan, position).unwrap_or_else(|| max_area::step(position))
    }

    /// Searches, and returns the first path of the cheapest line among those with most meals.
    fn search(&mut self, position: &Position<C>) -> Option<FoodPath> {
        let is_finale = position.moves_left() <= self.settings.finale;
        self.begin(position, is_finale);
        let weights = self.settings.weights.scaled_by_crowding(position);
        let mut level = Level { is_first: true, is_finale, discount: 100, weights };
        let mut kept = 1;
        for _ in 0..if is_finale { MAX_FOODS } else { self.settings.depth } {
            self.find_paths(kept, level);
            self.ranking.clear();
            self.play_paths(level);
            if level.is_first && !is_finale {
                self.replace_by_detours();
                self.play_paths(level);
            }
            if self.ranking.is_empty() {
                break;
            }
            kept = self.keep_best();
            level = Level {
                is_first: false,
                discount: level.discount * DISCOUNT_PERCENT / 100,
                ..level
            };
        }
        self.lines[0].first_path
    }

    /// Sets up the root line, and picks the foods that this search considers.
    fn begin(&mut self, position: &Position<C>, is_finale: bool) {
        let root = &mut self.lines[0];
        root.restart(&self.grid, position);
        let is_target = |&food: &Cell| is_finale || !self.dead_ends.contains(food);
        self.foods.clear();
        self.foods.extend(position.food().iter().filter(is_target));
        root.measure_distances(&self.grid, &self.foods);
        self.foods.sort_unstable_by_key(|&food| (root.distances.moves_to(food), food));
        self.foods.truncate(MAX_FOODS);
        root.list_foods_left(&self.foods);
        self.paths.clear();
    }

    /// Lists the paths that extend the first `kept` lines.
    fn find_paths(&mut self, kept: usize, level: Level) {
        // The first path is the one that will really be played, so it gets twice the choice of
        // foods.
        let most = self.settings.foods * if level.is_first { 2 } else { 1 };
        self.paths.list.clear();
        for line in self.lines[..kept].iter().map(Box::as_ref).enumerate() {
            self.paths.add_from(line, &self.grid, &self.foods, most);
        }
        // The first level plays every path, and its detours need them in the order of the foods.
        if !level.is_first {
            self.paths.list.sort_unstable();
        }
    }

    /// Replaces the paths, which have been played, by a longer one to each food whose shortest
    /// paths all trapped the snake.
    fn replace_by_detours(&mut self) {
        let position = &self.lines[0].position;
        let shortest = self.paths.list.len();
        for index in 0..shortest {
            let path = self.paths.list[index];
            let is_last = index + 1 == shortest || self.paths.list[index + 1].food != path.food;
            if is_last
                && self.ranking.iter().all(|(_, safe, _)| safe.food != path.food)
                && self.tester.try_detour(position, self.foods[path.food])
            {
                self.paths.add_detour(path, self.tester.path.steps());
            }
        }
        self.paths.list.drain(..shortest);
    }

    /// Plays the most promising paths, and scores as candidates those that the snake survives, or
    /// in the finale all of them.
    fn play_paths(&mut self, level: Level) {
        let width = self.settings.width;
        let (beam, candidates) = self.lines.split_at_mut(width);
        let most = if level.is_first { candidates.len() } else { 2 * width };
        for &path in &self.paths.list {
            let slot = self.ranking.len();
            if slot == most {
                break;
            }
            let parent = &beam[path.line];
            let line = &mut candidates[slot];
            let steps = self.paths.steps(path);
            self.positions += steps.len() as u64;
            let may_enter_room = self.settings.rooms && level.is_first && !level.is_finale;
            let is_safe = line.play_on(&self.grid, parent, steps)
                || may_enter_room && self.tester.has_room(&line.position);
            if !is_safe && !level.is_finale {
                continue;
            }
            line.eaten = parent.eaten | 1 << path.food;
            line.first_path = parent.first_path.or(Some(path));
            line.path_cost = parent.path_cost + level.discount * steps.len() as Cost;
            line.measure_distances(&self.grid, &self.foods);
            line.list_foods_left(&self.foods);
            let future_cost = match level.is_finale {
                true => TRAPPED_COST * Cost::from(!is_safe),
                false => {
                    level.weights.evaluate(line, &self.grid, &self.foods) * level.discount / 100
                }
            };
            let cost = line.path_cost + future_cost;
            let parent_percent = if level.is_first { 0 } else { PARENT_PERCENT };
            line.cost = cost + (parent.cost - cost) * parent_percent / 100;
            self.ranking.push((line.cost, path, width + slot));
        }
    }

    /// Moves the best candidates into the beam, and returns their number. Lines that have eaten the
    /// same foods and end in the same cell are duplicates, and only the best of them is kept.
    fn keep_best(&mut self) -> usize {
        self.ranking.sort_unstable();
        let mut kept = 0;
        let key = |line: &Line<C>| (line.eaten, line.position.head());
        for &(_, _, slot) in &self.ranking {
            let is_new = self.lines[..kept].iter().all(|line| key(line) != key(&self.lines[slot]));
            if is_new && kept < self.settings.width {
                self.lines.swap(kept, slot);
                kept += 1;
            }
        }
        kept
    }

    /// The safe step that leaves the body in the best shape. A snake with no food to go for must
    /// wait for its tail wherever the head goes, so coiling up costs no time.
    fn coil_step(&mut self, position: &Position<C>) -> Option<Direction> {
        if !self.settings.coil
            || self.foods.len() < MIN_FOODS_TO_COIL
            || position.length() < MIN_LENGTH_TO_COIL
        {
            return None;
        }
        // The search has found no line, and so has left its root in place.
        let [root, line, ..] = &mut self.lines[..] else { return None };
        let evaluate = |step| {
            self.positions += 1;
            line.play_on(&self.grid, root, &[step]).then(|| {
                line.measure_distances(&self.grid, &[]);
                (self.settings.weights.evaluate_body(line, &self.grid), step)
            })
        };
        position.legal_moves().iter().filter_map(evaluate).min().map(|(_, step)| step)
    }
}

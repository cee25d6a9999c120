//! Everything that is drawn from a seed. A change here changes the games that a seed gives.
//!
//! No draw depends on an earlier move, so games of one seed have the same food wherever the bodies allow.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use snakelab_bench::Contest;
use snakelab_common::Seed;
use snakelab_strategies::grid::Direction;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Point, Position};
use crate::Settings;

/// What a random stream is for.
#[derive(Clone, Copy)]
enum Purpose {
    Start = 0,
    /// Whether food is added on each turn.
    Spawns = 1,
    /// Where it lands. There is a stream for each turn.
    SpawnedFood = 2,
    /// Where food lands that makes up the minimum. There is a stream for each such food.
    MinimumFood = 3,
    Shrinks = 4,
}

/// Each food starts a stream, so this uses a generator that starts far more quickly than ChaCha.
struct Stream(Xoshiro256PlusPlus);

impl Stream {
    fn new(seed: Seed, purpose: Purpose, index: u32) -> Self {
        let key = (purpose as u64) << 32 | u64::from(index);
        Self(Xoshiro256PlusPlus::seed_from_u64(xxh3_64_with_seed(&key.to_le_bytes(), seed)))
    }

    #[inline]
    fn below(&mut self, count: usize) -> usize {
        below(self.0.next_u64(), count)
    }

    /// rand's own shuffle may change from one of its versions to the next.
    fn shuffled<const N: usize>(&mut self, mut points: [Point; N]) -> [Point; N] {
        (1..N).for_each(|last| points.swap(last, self.below(last + 1)));
        points
    }
}

/// A number below `count`, from 64 random bits.
#[inline]
pub(crate) fn below(bits: u64, count: usize) -> usize {
    ((u128::from(bits) * count as u128) >> 64) as usize
}

/// Where the snakes and the food begin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    /// The cell of each seat.
    pub heads: Vec<Point>,
    /// The cells with food.
    pub food: Vec<Point>,
}

impl Start {
    /// The start that a seed gives.
    pub fn new(settings: &Settings, seed: Seed) -> Self {
        let mut stream = Stream::new(seed, Purpose::Start, 0);
        if !settings.has_fixed_starts() {
            return Self::scattered(settings, stream);
        }
        let edge = settings.width.cast_signed() - 1;
        let (near, middle, far) = (1, edge / 2, edge - 1);
        let point = |(x, y)| Point { x, y };
        let corners =
            stream.shuffled([(near, near), (near, far), (far, near), (far, far)].map(point));
        let sides = stream
            .shuffled([(near, middle), (middle, near), (middle, far), (far, middle)].map(point));
        let groups = if stream.below(2) == 0 { [corners, sides] } else { [sides, corners] };
        let heads = groups.as_flattened()[..settings.seats()].to_vec();
        let mut food = Vec::with_capacity(heads.len() + 1);
        if settings.rules().is_constrictor {
            return Self { heads, food };
        }
        let is_crowded = heads.len() > 4 && settings.width < 11;
        for head in heads.iter().filter(|_| !is_crowded) {
            let is_outward = |head: i8, food: i8| (food - head) * (head - middle) > 0;
            let is_corner = |cell: &Point| cell.x % edge == 0 && cell.y % edge == 0;
            let mut choices = Vec::from(
                [(-1, -1), (-1, 1), (1, -1), (1, 1)]
                    .map(|(dx, dy)| point((head.x + dx, head.y + dy))),
            );
            choices.retain(|it| {
                (is_outward(head.x, it.x) || is_outward(head.y, it.y))
                    && !is_corner(it)
                    && !food.contains(it)
            });
            food.extend(choices.get(stream.below(choices.len())));
        }
        food.push(point((middle, middle)));
        Self { heads, food }
    }

    /// There is a food for each snake, on any cell that no head is on or beside.
    fn scattered(settings: &Settings, mut stream: Stream) -> Self {
        let mut draw = |count: usize, mut cells: Vec<Point>| {
            Vec::from_iter(
                (0..count.min(cells.len())).map(|_| cells.swap_remove(stream.below(cells.len()))),
            )
        };
        let (heads, rules) =
            (draw(settings.seats(), settings.start_cells().collect()), settings.rules());
        let is_clear =
            |cell: &Point| heads.iter().all(|it| it.x.abs_diff(cell.x) + it.y.abs_diff(cell.y) > 1);
        let foods = if rules.is_constrictor { 0 } else { heads.len() };
        Self { food: draw(foods, rules.cells().filter(is_clear).collect()), heads }
    }
}

/// The food and the hazards that a seed adds as its game goes on.
pub(crate) struct Chance {
    seed: Seed,
    settings: Settings,
    spawns: Stream,
    shrinks: Stream,
    minimum_foods_added: u32,
}

impl Chance {
    pub fn new(settings: &Settings, seed: Seed) -> Self {
        let [spawns, shrinks] =
            [Purpose::Spawns, Purpose::Shrinks].map(|it| Stream::new(seed, it, 0));
        Self { seed, settings: *settings, spawns, shrinks, minimum_foods_added: 0 }
    }

    /// Adds the food of the turn that has just been played, and hands each cell to `on_food`.
    #[inline]
    pub fn add_food(&mut self, position: &mut Position, mut on_food: impl FnMut(Point)) {
        // The official engine's chance is one percent lower than its setting.
        let is_spawned = self.spawns.below(100) + 1 < self.settings.food_spawn_chance.into();
        if position.rules().is_constrictor {
            return;
        }
        let lacking = self.settings.minimum_food.saturating_sub(position.food_count());
        if lacking == 0 && is_spawned {
            let stream = Stream::new(self.seed, Purpose::SpawnedFood, position.turn());
            place_food(position, stream).map(&mut on_food);
        }
        for _ in 0..lacking {
            let stream = Stream::new(self.seed, Purpose::MinimumFood, self.minimum_foods_added);
            let Some(cell) = place_food(position, stream) else { break };
            self.minimum_foods_added += 1;
            on_food(cell);
        }
    }

    /// The next side of the safe rectangle to move in.
    pub fn next_shrink(&mut self) -> Direction {
        Direction::ALL[self.shrinks.below(4)]
    }
}

/// Puts food on the first cell of `stream` that may take it, unless the board has no such cell.
fn place_food(position: &mut Position, mut stream: Stream) -> Option<Point> {
    let rules = *position.rules();
    let mut barred = *position.obstacles() | *position.food_cells();
    for seat in position.living() {
        barred.insert(rules.index(position.cells(seat)[0]));
        let beside = Direction::ALL.map(|direction| position.snake(seat).head.step(direction));
        for cell in beside.into_iter().filter(|&cell| rules.contains(cell)) {
            barred.insert(rules.index(cell));
        }
    }
    loop {
        let [x, y] = [rules.width, rules.height].map(|side| stream.below(side.into()) as i8);
        let cell = Point { x, y };
        if !barred.contains(rules.index(cell)) {
            return position.add_food(cell).ok().map(|()| cell);
        }
        if barred.len() as usize == rules.area() {
            return None;
        }
    }
}

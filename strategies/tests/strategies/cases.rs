//! Seeded random cases, and positions drawn as text.

use proptest::{prelude::*, test_runner::RngSeed};
use snakelab_strategies::grid::{Capacity, Cell, Position, Rules, Size};

use crate::reference::Cells;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Calls a generic function at every capacity that holds a size, with each kind of kernel.
macro_rules! at_every_capacity {
    ($size:expr, $check:ident $arguments:tt) => {{
        use snakelab_strategies::grid::{Capacity, Compact, Large, Medium, Narrowed, Portable, Small};
        if Small::holds($size) {
            $check::<Small> $arguments;
            $check::<Portable<Small>> $arguments;
        }
        if Compact::holds($size) {
            $check::<Compact> $arguments;
            $check::<Narrowed<Compact, 256>> $arguments;
            $check::<Portable<Compact>> $arguments;
        }
        if Medium::holds($size) {
            $check::<Medium> $arguments;
            $check::<Narrowed<Medium, 256>> $arguments;
            $check::<Portable<Medium>> $arguments;
        }
        $check::<Large> $arguments;
        $check::<Narrowed<Large, 256>> $arguments;
        $check::<Portable<Large>> $arguments;
    }};
}
pub(crate) use at_every_capacity;

/// A board with random obstacles, a source cell and some goals.
#[derive(Clone, Debug)]
pub struct RandomBoard {
    pub size: Size,
    /// The cells that are neither obstacles nor the source.
    pub passable: Cells,
    pub source: Cell,
    /// Some of the passable cells.
    pub goals: Cells,
}

/// Board sizes: mostly small, but some with a side at the limit of each capacity.
pub fn sizes() -> impl Strategy<Value = Size> {
    let long = || prop_oneof![17..=128_u8, Just(32), Just(33), Just(64), Just(65), Just(128)];
    let sides = prop_oneof![
        5 => (2..=16_u8, 2..=16_u8),
        1 => (Just(16), Just(16)),
        1 => (2..=24_u8, 2..=24_u8),
        1 => (long(), 2..=5_u8),
        1 => (2..=5_u8, long()),
    ];
    sides.prop_map(|(width, height)| Size { width, height })
}

pub fn boards(sizes: impl Strategy<Value = Size>) -> impl Strategy<Value = RandomBoard> {
    (sizes, 0..45_u32, 0..12_u32).prop_perturb(|(size, obstacles, goals), mut rng| {
        let source = Cell::new(rng.random_range(0..size.width), rng.random_range(0..size.height));
        let passable: Cells = size
            .cells()
            .filter(|&cell| cell != source && !rng.random_ratio(obstacles, 100))
            .collect();
        let goals = passable.iter().copied().filter(|_| rng.random_ratio(goals, 100)).collect();
        RandomBoard { size, passable, source, goals }
    })
}

impl RandomBoard {
    /// A snake at the source, with food on the goals where the rules have food.
    pub fn position<C: Capacity>(&self, rules: Rules) -> Position<C> {
        let open = self.passable.iter().copied().chain([self.source]).collect();
        let mut position = Position::new(rules, self.size, open, self.source);
        for &goal in self.goals.iter().filter(|_| rules != Rules::Trail) {
            position.add_food(goal);
        }
        position
    }
}

/// The `marathon` position of a drawing.
#[track_caller]
pub fn drawn<C: Capacity>(drawing: &str) -> Position<C> {
    drawing.parse().unwrap()
}

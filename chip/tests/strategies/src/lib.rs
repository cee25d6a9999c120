//! Strategies that serve as baselines, or that play as `area` on the host and fail on the chip.

#![no_std]

use core::{
    hint::black_box,
    sync::atomic::{AtomicU8, Ordering},
};

use snakelab_strategies::{
    About, Player, Strategy, Visitor,
    grid::{Capacity, Cell, Direction, Position},
    players::area,
};

pub fn visit_all(visitor: &mut impl Visitor) {
    visitor.visit::<Altered>();
    visitor.visit::<Hangs>();
    visitor.visit::<Panics>();
    visitor.visit::<DeepStack>();
    visitor.visit::<RarelyDeep>();
    visitor.visit::<HugeTable>();
    visitor.visit::<HugeStatic>();
    visitor.visit::<HugeState>();
    visitor.visit::<Queues>();
}

/// Defines a strategy without state from a function that chooses on the chip.
macro_rules! stateless_strategy {
    ($name:ident, $choose:ident) => {
        pub struct $name;

        impl Strategy for $name {
            const ABOUT: About = About::new(stringify!($choose), "");
            type Player<C: Capacity> = Self;
        }

        impl<C: Capacity> Player<C> for $name {
            const IDLE: Self = Self;

            fn choose(&mut self, position: &Position<C>) -> Direction {
                if cfg!(target_os = "none") { $choose(position) } else { area::step(position) }
            }
        }
    };
}

stateless_strategy!(Altered, altered);
stateless_strategy!(Hangs, hangs);
stateless_strategy!(Panics, panics);
stateless_strategy!(DeepStack, deep);
stateless_strategy!(RarelyDeep, rarely_deep);
stateless_strategy!(HugeTable, huge_table);
stateless_strategy!(HugeStatic, huge_static);

fn altered<C: Capacity>(position: &Position<C>) -> Direction {
    if position.moves() == 5 { area::step(position).clockwise() } else { area::step(position) }
}

fn hangs<C: Capacity>(position: &Position<C>) -> Direction {
    while black_box(position.moves()) == 5 {}
    area::step(position)
}

fn panics<C: Capacity>(position: &Position<C>) -> Direction {
    assert!(position.moves() < 5);
    area::step(position)
}

fn deep<C: Capacity>(position: &Position<C>) -> Direction {
    black_box(&mut [1_u8; 1750]);
    area::step(position)
}

fn rarely_deep<C: Capacity>(position: &Position<C>) -> Direction {
    #[inline(never)]
    fn dive() {
        black_box(&mut [1_u8; 1750]);
    }
    if black_box(false) {
        dive();
    }
    area::step(position)
}

fn huge_table<C: Capacity>(position: &Position<C>) -> Direction {
    static TABLE: [u8; 20_000] = [1; _];
    Direction::from_bits(black_box(&TABLE)[usize::from(position.length())])
}

fn huge_static<C: Capacity>(position: &Position<C>) -> Direction {
    static SCRATCH: [AtomicU8; 3000] = [const { AtomicU8::new(0) }; _];
    let byte = &black_box(&SCRATCH)[usize::from(position.length())];
    Direction::from_bits(byte.load(Ordering::Relaxed))
}

/// A strategy whose state is larger than the chip's RAM.
pub struct HugeState([u8; 3000]);

impl Strategy for HugeState {
    const ABOUT: About = About::new("huge_state", "");
    type Player<C: Capacity> = Self;
}

impl<C: Capacity> Player<C> for HugeState {
    const IDLE: Self = Self([0; _]);

    fn choose(&mut self, position: &Position<C>) -> Direction {
        Direction::from_bits(black_box(&mut self.0)[usize::from(position.length())])
    }
}

/// A baseline that plays `trail` as the original UIAPduino sketch does: one queue-based flood fill
/// over byte arrays for each free neighbour. The board has a border of blocked cells, so the inner
/// loop needs no edge checks.
pub struct Queues {
    blocked: [bool; Self::CELLS],
    seen: [bool; Self::CELLS],
    queue: [u16; 256],
}

impl Queues {
    const STRIDE: usize = 17;
    const CELLS: usize = 18 * Self::STRIDE;

    fn index(cell: Cell) -> usize {
        (usize::from(cell.y()) + 1) * Self::STRIDE + usize::from(cell.x())
    }

    fn flood(&mut self, from: usize) -> usize {
        self.seen = self.blocked;
        (self.seen[from], self.queue[0]) = (true, from as u16);
        let mut next = 0;
        let mut end = 1;
        while next < end {
            let cell = usize::from(self.queue[next]);
            for beside in [cell + 1, cell + Self::STRIDE, cell - 1, cell - Self::STRIDE] {
                if !self.seen[beside] {
                    (self.seen[beside], self.queue[end]) = (true, beside as u16);
                    end += 1;
                }
            }
            next += 1;
        }
        end
    }
}

impl Strategy for Queues {
    const ABOUT: About = About::new("queues", "");
    type Player<C: Capacity> = Self;
}

impl<C: Capacity> Player<C> for Queues {
    const IDLE: Self = Self { blocked: [false; _], seen: [false; _], queue: [0; _] };

    fn prepare(&mut self, _: &snakelab_strategies::Arguments, start: &Position<C>) {
        self.blocked.fill(true);
        start.vacant().iter().for_each(|cell| self.blocked[Self::index(cell)] = false);
    }

    fn choose(&mut self, position: &Position<C>) -> Direction {
        self.blocked[Self::index(position.head())] = true;
        let mut best = Direction::Right;
        let mut most = 0;
        for way in position.legal_moves().iter() {
            let size = self.flood(Self::index(position.head().step(way)));
            if size > most {
                (best, most) = (way, size);
            }
        }
        best
    }
}

//! `random`: makes any legal move, as a lower bound for comparisons.

use crate::{
    About, Arguments, Parameter, Player, Strategy,
    grid::{Capacity, Cell, Direction, Position, RuleOption},
};

const SALT: Parameter =
    Parameter::number("salt", 0, 0..=u32::MAX, "Picks another sequence of random moves").untuned();

/// Makes a legal move at random.
pub struct Random;

impl Strategy for Random {
    const ABOUT: About = About::new("random", "A legal move at random")
        .with_options(RuleOption::ALL)
        .with_parameters(&[SALT]);
    type Player<C: Capacity> = RandomPlayer;
}

/// The state of [`Random`]: a pseudo-random number generator.
///
/// It is a counter passed through a hash, which takes four bytes where ChaCha would fill a sixth of
/// the chip's RAM. It is seeded from the salt and the visible board, since a player never sees the
/// game's seed.
pub struct RandomPlayer(u32);

impl RandomPlayer {
    /// 2³² ÷ the golden ratio: an odd step that spreads the counter evenly.
    const STEP: u32 = 0x9e37_79b9;

    fn mix_in(&mut self, cell: Cell) {
        self.0 = self.next_u32() ^ u32::from_le_bytes([cell.x(), cell.y(), 0, 0]);
    }

    fn next_u32(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(Self::STEP);
        // This is the finaliser of MurmurHash3.
        let hash = (self.0 ^ self.0 >> 16).wrapping_mul(0x85eb_ca6b);
        let hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
        hash ^ hash >> 16
    }
}

impl<C: Capacity> Player<C> for RandomPlayer {
    const IDLE: Self = Self(0);

    fn prepare(&mut self, arguments: &Arguments, start: &Position<C>) {
        self.0 = arguments.get(&SALT);
        start.open().iter().for_each(|cell| self.mix_in(cell));
        self.mix_in(start.head());
        start.food().iter().for_each(|cell| self.mix_in(cell));
    }

    #[inline]
    fn choose(&mut self, position: &Position<C>) -> Direction {
        let legal = position.legal_moves();
        let pick = ((self.next_u32() >> 8) * u32::from(legal.len())) >> 24;
        legal.iter().nth(pick as usize).unwrap_or(Direction::Right)
    }
}

//! Everything that is drawn from a seed. A change here changes the board that a seed gives.

mod body;
mod empty;
mod food;
mod rocks;
mod walls;

use rand::{
    RngExt, SeedableRng,
    distr::{Distribution, Uniform},
};
use rand_chacha::ChaCha8Rng;
use snakelab_strategies::grid::{Cell, Size};

use crate::{Seed, Span};
pub(crate) use body::{draw_straight_body, straight_body};
pub(crate) use empty::EmptyLayouts;
pub(crate) use food::FoodSupply;
pub(crate) use rocks::rocky_layout;
pub(crate) use walls::walled_layout;

/// What a random stream is for. Each purpose has its own, so that none disturbs another.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// The numbers that settings leave to the seed.
    Settings = 0,
    Layout = 1,
    Food = 2,
    /// The numbers that rule options leave to the seed.
    Options = 3,
    Body = 4,
}

/// A stream of random draws.
pub(crate) struct RandomStream(ChaCha8Rng);

impl RandomStream {
    /// The `index`-th stream of a seed for a purpose.
    pub fn new(seed: Seed, purpose: Purpose, index: u32) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8] = purpose as u8;
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(index.into());
        Self(generator)
    }

    /// A number of the span, uniformly. It takes a draw even where the span leaves no choice.
    #[inline]
    pub fn within(&mut self, span: Span) -> u32 {
        // Unlike `random_range`, `Uniform` gives the same numbers under any of rand's features.
        let uniform = Uniform::new_inclusive(span.min(), span.max());
        uniform.expect("a span does not run backwards").sample(&mut self.0)
    }

    /// A number below `count`, which is not zero, uniformly.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.within(Span::new(0, count as u32 - 1)) as usize
    }

    /// Goes past `draws` calls of `below(COUNT)`.
    pub fn skip_below<const COUNT: u32>(&mut self, mut draws: usize) {
        let mut numbers = [0; 64];
        while draws > 0 {
            self.fill_below::<COUNT>(&mut numbers[..draws.min(64)]);
            draws = draws.saturating_sub(64);
        }
    }

    /// Fills `numbers` as calls of `below(COUNT)` would, but several times as quickly.
    #[inline]
    pub fn fill_below<const COUNT: u32>(&mut self, numbers: &mut [u32]) {
        // `Uniform` is Lemire's method, which takes a word for a draw unless it rejects that word.
        let is_rejected = |word: &u32| word.wrapping_mul(COUNT) < COUNT.wrapping_neg() % COUNT;
        self.0.fill(numbers);
        while numbers.iter().fold(false, |any, word| any | is_rejected(word)) {
            let first = numbers.iter().position(is_rejected).unwrap_or(0);
            numbers[first] = self.0.random();
            numbers[first..].rotate_left(1);
        }
        numbers.iter_mut().for_each(|it| *it = ((u64::from(*it) * u64::from(COUNT)) >> 32) as u32);
    }
}

/// The cell at an index in row order.
fn nth_cell(size: Size, index: usize) -> Cell {
    let width = usize::from(size.width);
    Cell::new((index % width) as u8, (index / width) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_draws_at_once_are_those_of_one_at_a_time() {
        /// A quarter of all words are rejected for this count.
        const COUNT: u32 = 3 << 30;
        for draws in 0..300 {
            let [mut filled, mut drawn] =
                [(); 2].map(|()| RandomStream::new(7, Purpose::Layout, draws));
            let mut numbers = vec![0; draws as usize];
            filled.fill_below::<COUNT>(&mut numbers);
            assert!(numbers.iter().all(|&it| it as usize == drawn.below(COUNT as usize)));
            assert_eq!(filled.0, drawn.0);
        }
    }
}

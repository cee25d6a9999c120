//! A small neural network in integers.

use wide::{bytemuck::cast, i16x8, i32x4, i32x8};

/// The numbers that describe a position. Each should vary by some tens, and lie within ±1,024.
pub type Features = [i16; Network::INPUTS];

/// One layer of rectified linear units, and their weighted sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// For each pair of inputs and each four units, the weights as a multiply-add takes them.
    weights: [[[i16; 8]; Self::UNITS / 4]; Self::INPUTS / 2],
    biases: [i32; Self::UNITS],
    outputs: [i16; Self::UNITS],
    bias: i32,
}

/// A unit's weight in the sum, its bias, and the weights of its inputs.
pub type Unit = (i16, i32, Features);

impl Network {
    /// The number of features.
    pub const INPUTS: usize = 36;
    /// The number of hidden units.
    pub const UNITS: usize = 32;
    /// What stands for 1 in a value, in its bias, and in the weight of a unit.
    pub const ONE: i32 = 1 << 10;
    /// What stands for 1 in a unit's bias and in the weights of its inputs.
    pub const UNIT_ONE: i32 = 1 << 16;

    /// The network with this bias of its value, and these units.
    pub const fn new(bias: i32, units: [Unit; Self::UNITS]) -> Self {
        let mut network = Self { weights: [[[0; _]; _]; _], biases: [0; _], outputs: [0; _], bias };
        let mut index = 0;
        while index < Self::UNITS * Self::INPUTS {
            let (unit, input) = (index / Self::INPUTS, index % Self::INPUTS);
            (network.outputs[unit], network.biases[unit]) = (units[unit].0, units[unit].1);
            network.weights[input / 2][unit / 4][unit % 4 * 2 + input % 2] = units[unit].2[input];
            index += 1;
        }
        network
    }

    /// The value of a position, in parts of [`Self::ONE`].
    #[inline]
    pub fn value(&self, features: &Features) -> i32 {
        let mut sums: [i32x4; Self::UNITS / 4] = cast(self.biases);
        for (&pair, weights) in features.as_chunks::<2>().0.iter().zip(&self.weights) {
            let pair: i16x8 = cast(i32x4::splat(cast(pair)));
            for (sum, &weights) in sums.iter_mut().zip(weights) {
                *sum += pair.dot(i16x8::from_array(weights));
            }
        }
        // A unit keeps eight bits of its fraction, so that it fits the next multiply-add.
        let sums: [i32x8; Self::UNITS / 8] = cast(sums);
        let mut total = i32x4::ZERO;
        for (sum, &outputs) in sums.into_iter().zip(self.outputs.as_chunks().0) {
            let units = i16x8::from_i32x8_saturate(sum >> 8_u32).max(i16x8::ZERO);
            total += units.dot(i16x8::from_array(outputs));
        }
        self.bias + (total.reduce_add() >> 8)
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn the_value_is_that_of_one_unit_after_another() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut number = |most: i16| random.random_range(-most..=most);
        for _ in 0..200 {
            let units: [Unit; Network::UNITS] = array::from_fn(|_| {
                (number(2000), 100 * i32::from(number(2000)), array::from_fn(|_| number(2000)))
            });
            let features: Features = array::from_fn(|_| number(500));
            let share = |(output, bias, weights): &Unit| {
                let terms = weights.iter().zip(features).map(|(&w, x)| i32::from(w) * i32::from(x));
                ((bias + terms.sum::<i32>()) >> 8).clamp(0, i16::MAX.into()) * i32::from(*output)
            };
            let expected = 7 + (units.iter().map(share).sum::<i32>() >> 8);
            assert_eq!(Network::new(7, units).value(&features), expected);
        }
    }
}

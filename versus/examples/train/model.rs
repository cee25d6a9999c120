//! A network in floating point, which learns by gradient descent and is then rounded.

use std::{array, fmt::Write};

use snakelab_versus::self_play::{Features, Network, Unit};

const INPUTS: usize = Network::INPUTS;
const UNITS: usize = Network::UNITS;
/// The size of a feature that counts as 1.
const SPREAD: f32 = 48.0;
/// The rows of parameters after those of the inputs.
const BIASES: usize = INPUTS;
const OUTPUTS: usize = INPUTS + 1;
/// Only the first of this row is used.
const BIAS: usize = INPUTS + 2;
const BATCH: usize = 128;
/// How quickly the two moments follow the gradient, and how strongly parameters are drawn to 0.
const MOMENT_RATES: [f32; 2] = [0.1, 0.01];
const DECAY: f32 = 0.003;

/// Each row has a number for each unit.
type Parameters = [[f32; UNITS]; INPUTS + 3];

pub struct Model {
    parameters: Parameters,
    /// What is taken off each feature first.
    centre: [f32; INPUTS],
    /// Adam's running means of the gradient and of its square.
    moments: [Parameters; 2],
}

impl Model {
    /// A model whose value is 0 everywhere. `uniform` draws numbers from −1 to 1.
    pub fn new(mut uniform: impl FnMut() -> f32) -> Self {
        let zeros = [[0.0; UNITS]; INPUTS + 3];
        let mut parameters = zeros;
        parameters[..INPUTS].as_flattened_mut().fill_with(|| uniform() / (INPUTS as f32).sqrt());
        Self { parameters, centre: [0.0; INPUTS], moments: [zeros; 2] }
    }

    /// The chance of a win.
    pub fn predict(&self, features: &Features) -> f32 {
        self.chance(&self.units(&self.inputs(features)))
    }

    /// Makes one pass of Adam over features and what they should predict.
    pub fn fit(&mut self, samples: &[(Features, f32)], rate: f32) {
        self.centre_on(samples);
        for batch in samples.chunks_exact(BATCH) {
            let mut gradient = [[0.0; UNITS]; INPUTS + 3];
            batch.iter().for_each(|sample| self.add_gradient(sample, &mut gradient));
            let [means, squares] = self.moments.each_mut().map(|it| it.as_flattened_mut());
            let parameters = self.parameters.as_flattened_mut().iter_mut();
            for (index, (parameter, &slope)) in parameters.zip(gradient.as_flattened()).enumerate()
            {
                // The tiny terms keep the moments of an unused feature from becoming subnormal and slow.
                means[index] += MOMENT_RATES[0] * (slope + 1e-20 - means[index]);
                squares[index] += MOMENT_RATES[1] * (slope * slope + 1e-8 - squares[index]);
                *parameter -= rate * (means[index] / squares[index].sqrt() + DECAY * *parameter);
            }
        }
    }

    /// Takes the samples' mean as the centre, without changing any value.
    fn centre_on(&mut self, samples: &[(Features, f32)]) {
        for input in (0..INPUTS).filter(|_| !samples.is_empty()) {
            let sum: i64 = samples.iter().map(|it| i64::from(it.0[input])).sum();
            let shift = sum as f32 / samples.len() as f32 - self.centre[input];
            self.centre[input] += shift;
            let weights = self.parameters[input];
            add_scaled(&mut self.parameters[BIASES], &weights, shift / SPREAD);
        }
    }

    /// Adds the gradient of a sample's cross-entropy.
    fn add_gradient(&self, (features, target): &(Features, f32), gradient: &mut Parameters) {
        let inputs = self.inputs(features);
        let units = self.units(&inputs);
        let error = self.chance(&units) - target;
        let outputs = &self.parameters[OUTPUTS];
        let slopes = array::from_fn(|unit| if units[unit] > 0.0 { outputs[unit] } else { 0.0 });
        for (row, input) in gradient.iter_mut().zip(inputs) {
            add_scaled(row, &slopes, error * input);
        }
        add_scaled(&mut gradient[BIASES], &slopes, error);
        add_scaled(&mut gradient[OUTPUTS], &units, error);
        gradient[BIAS][0] += error;
    }

    fn inputs(&self, features: &Features) -> [f32; INPUTS] {
        array::from_fn(|input| (f32::from(features[input]) - self.centre[input]) / SPREAD)
    }

    fn units(&self, inputs: &[f32; INPUTS]) -> [f32; UNITS] {
        let mut sums = self.parameters[BIASES];
        self.parameters.iter().zip(inputs).for_each(|(row, &it)| add_scaled(&mut sums, row, it));
        sums.map(|sum| sum.max(0.0))
    }

    fn chance(&self, units: &[f32; UNITS]) -> f32 {
        let terms = units.iter().zip(&self.parameters[OUTPUTS]).map(|(unit, weight)| unit * weight);
        1.0 / (1.0 + (-self.parameters[BIAS][0] - terms.sum::<f32>()).exp())
    }

    /// The arguments of [`Network::new`].
    fn rounded(&self) -> (i32, [Unit; UNITS]) {
        let [one, unit_one] = [Network::ONE, Network::UNIT_ONE].map(|it| it as f32);
        let unit = |unit: usize| {
            let weights: Features =
                array::from_fn(|it| (self.parameters[it][unit] / SPREAD * unit_one).round() as i16);
            let at_centre: f32 =
                weights.iter().zip(self.centre).map(|(&w, x)| f32::from(w) * x).sum();
            let bias = self.parameters[BIASES][unit] * unit_one - at_centre;
            ((self.parameters[OUTPUTS][unit] * one).round() as i16, bias.round() as i32, weights)
        };
        ((self.parameters[BIAS][0] * one).round() as i32, array::from_fn(unit))
    }

    pub fn network(&self) -> Network {
        let (bias, units) = self.rounded();
        Network::new(bias, units)
    }

    /// The network as an expression of Rust.
    pub fn source(&self) -> String {
        let (bias, units) = self.rounded();
        let lines = units.iter().fold(String::new(), |mut lines, unit| {
            _ = writeln!(lines, "        {},", format!("{unit:?}").replace(' ', ""));
            lines
        });
        format!("Network::new({bias}, [\n{lines}    ])")
    }
}

fn add_scaled(sums: &mut [f32; UNITS], row: &[f32; UNITS], factor: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, it)| *sum += it * factor);
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn it_learns_what_no_line_can_and_keeps_that_when_rounded() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut model = Model::new(|| random.random_range(-1.0..1.0));
        let samples = Vec::from_iter((0..20_000).map(|_| {
            let features: Features = array::from_fn(|_| random.random_range(0..200));
            (features, f32::from((features[3] - features[20]).abs() > 60))
        }));
        let (taught, unseen) = samples.split_at(19_000);
        (0..5).for_each(|_| model.fit(taught, 0.01));
        let is_right = |it: &&(Features, f32)| model.predict(&it.0).round() == it.1;
        assert!(unseen.iter().filter(is_right).count() > 950);
        let network = model.network();
        for (features, _) in unseen {
            let log_odds = network.value(features) as f32 / Network::ONE as f32;
            assert!((1.0 / (1.0 + (-log_odds).exp()) - model.predict(features)).abs() < 0.02);
        }
    }
}

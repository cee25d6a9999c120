//! How alike two settings' scores are taken to be, and how that is learned.
//!
//! The covariance is `variance × exp(−Σ weight × distance)`, with a weight for each parameter and a
//! distance from 0 to 1: Matérn's for a range, and 1 for any two values of a choice. Small weights
//! make the parameters' effects add up, and large ones make them depend on each other.

use std::array;

use super::Dimension;

const PLACES: usize = u8::MAX as usize + 1;
/// A value for each gap between two places of a parameter.
type Table = [f64; PLACES];

/// A normal prior, and the present estimate, of a logarithm.
#[derive(Clone, Copy)]
struct Estimate {
    log: f64,
    usual: f64,
    spread: f64,
    /// Its next change, whose sign is that of the last slope.
    step: f64,
}

impl Estimate {
    fn new(usual: f64, spread: f64) -> Self {
        Self { log: usual.ln(), usual: usual.ln(), spread, step: 0.0 }
    }

    /// A step of Rprop, which needs only the sign of the slope of the likelihood.
    fn climb(&mut self, slope: f64) {
        let slope = slope - (self.log - self.usual) / self.spread.powi(2);
        let growth = if slope * self.step < 0.0 { 0.5 } else { 1.3 };
        self.step = (self.step.abs() * growth).clamp(0.1, 1.0).copysign(slope);
        self.log = (self.log + self.step).clamp(self.usual - 9.0, self.usual + 9.0);
    }
}

/// A parameter's factor in the covariance.
struct Factor {
    weight: Estimate,
    /// The share of its range over which scores stay alike. A choice has none.
    length: Option<Estimate>,
    table: Table,
}

impl Factor {
    /// The logarithm of the factor at a gap, and the slope of that by the logarithm of the length.
    fn log(&self, gap: usize) -> (f64, f64) {
        let weight = self.weight.log.exp();
        let Some(length) = self.length else { return (if gap == 0 { 0.0 } else { -weight }, 0.0) };
        let r = 5_f64.sqrt() * gap as f64 / f64::from(u8::MAX) / length.log.exp();
        let likeness = (1.0 + r + r * r / 3.0) * (-r).exp();
        (weight * (likeness - 1.0), weight * r * r * (1.0 + r) / 3.0 * (-r).exp())
    }

    fn tabulate(&mut self) {
        self.table = array::from_fn(|gap| self.log(gap).0.exp());
    }
}

/// The covariance of scores that have been scaled to a spread of 1.
pub(super) struct Kernel {
    variance: Estimate,
    noise: Estimate,
    factors: Vec<Factor>,
}

impl Kernel {
    pub fn new(dimensions: &[Dimension]) -> Self {
        let factors = dimensions.iter().map(|dimension| {
            let weight = if dimension.is_range { 1.0 } else { 0.3 } / dimensions.len() as f64;
            let mut factor = Factor {
                weight: Estimate::new(weight, 1.5),
                length: dimension.is_range.then(|| Estimate::new(0.35, 0.8)),
                table: [1.0; PLACES],
            };
            factor.tabulate();
            factor
        });
        let (variance, noise) = (Estimate::new(15.0, 1.5), Estimate::new(0.5, 2.0));
        Self { variance, noise, factors: factors.collect() }
    }

    /// The variance of a score about its setting's true one.
    pub fn noise(&self) -> f64 {
        self.noise.log.exp()
    }

    /// A function that gives the covariance of two settings' true scores.
    pub fn covariance(&self) -> impl Fn(&[u8], &[u8]) -> f64 {
        let variance = self.variance.log.exp();
        move |one, other| {
            let places = self.factors.iter().zip(one.iter().zip(other));
            places.fold(variance, |all, (it, (a, b))| all * it.table[usize::from(a.abs_diff(*b))])
        }
    }

    /// Takes one step towards the likeliest kernel. `pairs` has the slope of the likelihood by the
    /// logarithm of each two settings' covariance, and `noise` that by the logarithm of the noise.
    pub fn climb<'a>(
        &mut self,
        pairs: impl Iterator<Item = (&'a [u8], &'a [u8], f64)>,
        noise: f64,
    ) {
        let (mut total, mut by_gap) = (0.0, vec![[0.0; PLACES]; self.factors.len()]);
        for (one, other, slope) in pairs {
            total += slope;
            for (table, (a, b)) in by_gap.iter_mut().zip(one.iter().zip(other)) {
                table[usize::from(a.abs_diff(*b))] += slope;
            }
        }
        self.variance.climb(total);
        self.noise.climb(noise);
        for (factor, slopes) in self.factors.iter_mut().zip(by_gap) {
            let (weight, length) = slopes.iter().enumerate().fold((0.0, 0.0), |sums, (gap, it)| {
                let (log, by_length) = factor.log(gap);
                (sums.0 + it * log, sums.1 + it * by_length)
            });
            factor.weight.climb(weight);
            factor.length.iter_mut().for_each(|it| it.climb(length));
            factor.tabulate();
        }
    }
}

//! Student's t, the sign test, Holm's correction and quantiles.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use statrs::distribution::{Continuous, ContinuousCDF, Normal, StudentsT};

/// The chance of a false verdict that intervals and tests allow.
pub const ALPHA: f64 = 0.05;

/// The normal quantile for a statistical power of 80 %.
pub(crate) const POWER_Z: f64 = 0.841_621_233_572_914;

/// A 95 % confidence interval: its lower and its upper end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval(pub f64, pub f64);

impl Interval {
    /// The interval for the negated value. Subtracting from zero never gives the −0 that negating does.
    pub fn negated(self) -> Self {
        Self(0.0 - self.1, 0.0 - self.0)
    }

    /// The interval, widened to reach zero if it does not.
    pub fn with_zero(self) -> Self {
        Self(self.0.min(0.0), self.1.max(0.0))
    }
}

/// The mean and spread of a series, in constant space.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    count: u64,
    /// The sum is exact for whole scores, which a running mean is not.
    sum: f64,
    /// The running mean and the sum of squared deviations of Welford's method. The second is
    /// exactly zero if and only if all values are equal.
    running_mean: f64,
    squares: f64,
}

#[allow(missing_docs, reason = "the names say it")]
impl Sample {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        let deviation = value - self.running_mean;
        self.running_mean += deviation / self.count as f64;
        self.squares += deviation * (value - self.running_mean);
    }

    pub fn sum(&self) -> f64 {
        self.sum
    }

    pub fn sum_of_squares(&self) -> f64 {
        self.squares + self.sum * self.running_mean
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count as f64
    }

    /// The sample standard deviation, which takes two values.
    pub fn deviation(&self) -> Option<f64> {
        (self.count > 1).then(|| (self.squares / (self.count - 1) as f64).sqrt())
    }

    /// Student's interval for the mean.
    pub fn interval(&self) -> Option<Interval> {
        self.interval_of(self.critical_value()?)
    }

    /// The half width of Student's interval, in standard errors.
    pub fn critical_value(&self) -> Option<f64> {
        self.critical_value_at(ALPHA)
    }

    /// The same for an interval that misses with a chance of `level`, which is at most [`ALPHA`].
    pub fn critical_value_at(&self, level: f64) -> Option<f64> {
        Some(critical_value(&self.student()?, level))
    }

    /// The interval that reaches this many standard errors to each side of the mean.
    pub fn interval_of(&self, standard_errors: f64) -> Option<Interval> {
        let margin = self.standard_error()? * standard_errors;
        Some(Interval(self.mean() - margin, self.mean() + margin))
    }

    /// The two-sided p-value for a true mean of zero.
    pub fn p_value(&self) -> Option<f64> {
        if self.squares == 0.0 {
            // Without spread there is no t. The sign test remains, unless all values are zero.
            return (self.sum != 0.0).then(|| 0.5_f64.powf(self.count as f64 - 1.0));
        }
        Some(2.0 * self.student()?.sf((self.mean() / self.standard_error()?).abs()))
    }

    /// About how many values would show a true mean like this one at `level`, four times in five.
    pub fn count_to_decide(&self, level: f64) -> Option<u64> {
        let z = Normal::standard().inverse_cdf(1.0 - level / 2.0);
        let noise = (self.deviation()? / self.mean()).powi(2);
        // The last term allows for Student's t; without spread, it is the sign test that must pass.
        let count = if noise == 0.0 {
            1.0 - level.log2()
        } else {
            (z + POWER_Z).powi(2) * noise + z * z / 2.0
        };
        self.round_up_count(count)
    }

    /// An estimate of a count beyond the present one, rounded up to two digits. There is none for a
    /// mean of zero.
    pub fn round_up_count(&self, count: f64) -> Option<u64> {
        let count = Some(count.ceil()).filter(|count| *count < 1e15)? as u64;
        let count = count.max(self.count + 1);
        Some(count.next_multiple_of(10_u64.pow(count.ilog10().saturating_sub(1))))
    }

    pub fn standard_error(&self) -> Option<f64> {
        Some(self.deviation()? / (self.count as f64).sqrt())
    }

    fn student(&self) -> Option<StudentsT> {
        StudentsT::new(0.0, 1.0, self.count as f64 - 1.0).ok()
    }
}

/// How often each value occurs in a series that has no negative one.
#[derive(Clone, Debug, Default)]
pub struct Histogram {
    /// The keys are the bits of the values, which sort as non-negative floats do.
    counts: BTreeMap<u64, u64>,
    total: u64,
}

#[allow(missing_docs, reason = "the names say it")]
impl Histogram {
    pub fn add(&mut self, value: f64) {
        *self.counts.entry(value.to_bits()).or_default() += 1;
        self.total += 1;
    }

    /// Each value with its count, from the least.
    pub fn iter(&self) -> impl Iterator<Item = (f64, u64)> {
        self.counts.iter().map(|(&bits, &count)| (f64::from_bits(bits), count))
    }

    pub fn median(&self) -> Option<f64> {
        (self.total > 0).then(|| self.quantile(0.5))
    }

    /// Interpolates between the two nearest values, as NumPy and R do by default.
    pub fn quantile(&self, share: f64) -> f64 {
        let place = share * (self.total.saturating_sub(1)) as f64;
        let [low, high] = [place.floor(), place.ceil()].map(|index| {
            let mut passed = 0;
            let reaches = |&(_, count): &(f64, u64)| {
                passed += count;
                passed > index as u64
            };
            self.iter().find(reaches).map_or(0.0, |(value, _)| value)
        });
        low + (high - low) * place.fract()
    }
}

/// The t that is exceeded with a chance of half of `level`.
///
/// statrs's own `inverse_cdf` loses digits from 100,000 degrees of freedom on, and at a billion
/// does not return. Newton's method rises to the root from any start below it, as the tail is convex.
fn critical_value(student: &StudentsT, level: f64) -> f64 {
    let mut t = 1.9;
    for _ in 0..32 {
        let step = (student.sf(t) - level / 2.0) / student.pdf(t);
        t += step;
        if step < 1e-10 {
            break;
        }
    }
    t
}

/// Holm's step-down correction: the i-th smallest of m p-values, from 0, is multiplied by m − i and
/// raised to the one before. A test without a p-value still counts towards m.
pub(super) fn holm(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut rising: Vec<_> =
        p_values.iter().enumerate().filter_map(|(test, &p)| Some((test, p?))).collect();
    rising.sort_by(|(_, one), (_, other)| one.total_cmp(other));
    let (mut adjusted, mut floor) = (vec![None; p_values.len()], 0.0_f64);
    for (smaller, (test, p)) in rising.into_iter().enumerate() {
        floor = floor.max(p * (p_values.len() - smaller) as f64).min(1.0);
        adjusted[test] = Some(floor);
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(values: &[f64]) -> Sample {
        let mut sample = Sample::default();
        values.iter().for_each(|&value| sample.add(value));
        sample
    }

    #[track_caller]
    fn assert_close(value: f64, expected: f64, tolerance: f64) {
        assert!((value / expected - 1.0).abs() < tolerance, "{value} is not {expected}");
    }

    /// The expected values are from `scipy.stats.ttest_1samp`.
    #[test]
    fn intervals_and_p_values_are_students() {
        let cases: [(&[f64], _, _, _); _] = [
            (
                &[3.0, 1.0, 4.0, 1.0, 5.0, 9.0, 2.0, 6.0],
                1.5773000431592457,
                6.172699956840754,
                0.005270757241602,
            ),
            (&[1.0, 2.0], -4.853102368087347, 7.853102368087347, 0.20483276469913345),
            (&[-1.5, 0.25, 0.75], -3.101560870654943, 2.76822753732161, 0.8297486938482502),
        ];
        for (values, low, high, p) in cases {
            let (sample, interval) = (sample(values), sample(values).interval().unwrap());
            assert_close(interval.0, low, 1e-10);
            assert_close(interval.1, high, 1e-10);
            assert_close(sample.p_value().unwrap(), p, 1e-10);
        }
    }

    /// The expected values are from `scipy.stats.t`.
    #[test]
    fn large_samples_keep_six_digits() {
        let cases = [
            (1000, 1.9623414611334493, 0.012578727584509217),
            (10_000, 1.960201263621357, 0.012435221140020176),
            (100_000, 1.9599877077718442, 0.012420919208444996),
            (1_000_000, 1.9599663568164791, 0.012419489502322098),
            (10_000_000, 1.9599642217672286, 0.012419346536580063),
            (1_000_000_000, 1.9599639869123249, 0.01241933081040249),
        ];
        for (count, quantile, p) in cases {
            // A mean of 2.5 with a standard error of 1.
            let n = count as f64;
            let sample = Sample { count, sum: 2.5 * n, running_mean: 2.5, squares: n * (n - 1.0) };
            assert_close(sample.interval().unwrap().1 - 2.5, quantile, 1e-6);
            assert_close(sample.p_value().unwrap(), p, 1e-6);
        }
    }

    #[test]
    fn equal_values_get_the_sign_test_or_nothing() {
        assert_eq!(sample(&[0.1; 6]).p_value(), Some(2.0 / 64.0));
        assert_eq!(sample(&[-3.0]).p_value(), Some(1.0));
        assert_eq!(sample(&[0.0; 6]).p_value(), None);
        assert_eq!(sample(&[2.0; 3]).interval(), Some(Interval(2.0, 2.0)));
        assert_eq!(sample(&[2.0]).interval(), None);
    }

    #[test]
    fn quantiles_interpolate() {
        let mut values = Histogram::default();
        [9.0, 1.0, 1.0, 4.0].into_iter().for_each(|value| values.add(value));
        assert_eq!(
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| values.quantile(share)),
            [1.0, 1.0, 2.5, 5.25, 9.0]
        );
    }

    /// By the noncentral t distribution, a mean of a tenth of the spread takes 787 values.
    #[test]
    fn the_games_to_decide_are_those_of_a_power_analysis() {
        let spread = 0.5_f64.sqrt();
        assert_eq!(sample(&[0.1 - spread, 0.1 + spread]).count_to_decide(0.05), Some(790));
        assert_eq!(sample(&[2.0; 3]).count_to_decide(0.05), Some(6));
        assert_eq!(
            [[0.0, 0.0], [-1.0, 1.0]].map(|it| sample(&it).count_to_decide(0.05)),
            [None; 2]
        );
    }

    #[test]
    fn holm_scales_by_rank_and_never_reorders() {
        let p_values = [Some(0.125), Some(0.03125), None, Some(0.109375), Some(0.75)];
        assert_eq!(holm(&p_values), [Some(0.4375), Some(0.15625), None, Some(0.4375), Some(1.0)]);
    }
}

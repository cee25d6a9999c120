//! A Gaussian process over the settings that have been played.
//!
//! Boards differ far more than settings do, so only the differences within a round count.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

use super::{Dimension, Round, Setting, kernel::Kernel};

/// The variance of what a round's boards add to all its scores, which is as good as unknown.
const ROUND_VARIANCE: f64 = 1e3;
/// A step of the kernel costs several fits, and matters less as the scores become many. So a round
/// gets this many steps, divided by the number of scores.
const STEPS_TIMES_SCORES: f64 = 150.0;
const MAX_STEPS: f64 = 6.0;

/// Shrinks large differences, so that a cliff does not drown the small ones near the top.
#[derive(Clone, Copy)]
pub(super) struct Compression {
    /// The difference up to which it changes little.
    knee: f64,
    /// The widest difference in any round.
    widest: f64,
}

impl Compression {
    /// The knee is twice the usual spread in the better half of a recent round.
    fn of(rounds: &[Round]) -> Self {
        let spread = |round: &Round, from| round.quantile(1.0) - round.quantile(from);
        let recent = &rounds[rounds.len() / 2..];
        let usual = recent.iter().map(|it| spread(it, 0.5)).sum::<f64>() / recent.len() as f64;
        let widest = rounds.iter().map(|it| spread(it, 0.0)).fold(0.0, f64::max);
        let knee = [usual, widest].into_iter().find(|&it| it > 1e-9 * widest);
        Self { knee: 2.0 * knee.unwrap_or(1.0), widest }
    }

    fn apply(self, difference: f64) -> f64 {
        (difference / self.knee).asinh()
    }

    /// This grows exponentially, so it is held to what has been seen.
    pub fn undo(self, difference: f64) -> f64 {
        (self.knee * difference.sinh()).clamp(-self.widest, self.widest)
    }
}

/// What the rounds so far say of every setting. Its scores are compressed.
pub(super) struct Model {
    kernel: Kernel,
    /// The steps of the kernel that are due.
    steps: f64,
    /// Each setting that has been played, with the number of its round.
    played: Vec<(Setting, usize)>,
    pub compression: Compression,
    /// The spread of the scores, which is 1 to the kernel.
    unit: f64,
    /// The Cholesky factor of the scores' covariance.
    factor: DMatrix<f64>,
    /// The inverse of that covariance, times the scores.
    weights: DVector<f64>,
}

impl Model {
    /// The model of no rounds.
    pub fn new(dimensions: &[Dimension]) -> Self {
        Self {
            kernel: Kernel::new(dimensions),
            steps: 0.0,
            played: Vec::new(),
            compression: Compression { knee: 1.0, widest: 0.0 },
            unit: 1.0,
            factor: DMatrix::zeros(0, 0),
            weights: DVector::zeros(0),
        }
    }

    /// Fits all rounds so far, from the kernel of the last fit.
    pub fn fit(&mut self, rounds: &[Round]) {
        self.compression = Compression::of(rounds);
        self.played.clear();
        let mut scores = Vec::new();
        for (number, round) in rounds.iter().enumerate() {
            let good = round.quantile(0.75);
            self.played.extend(round.settings.iter().map(|it| (it.clone(), number)));
            scores.extend(round.scores.iter().map(|it| self.compression.apply(it - good)));
        }
        let mut scores = DVector::from_vec(scores);
        self.unit = Some(scores.variance().sqrt()).filter(|&it| it > 0.0).unwrap_or(1.0);
        scores /= self.unit;

        self.steps += (STEPS_TIMES_SCORES / scores.len() as f64).min(MAX_STEPS);
        loop {
            let signal = self.covariances(&Vec::from_iter(self.played.iter().map(|it| &it.0)));
            let cholesky = self.with_noise(&signal);
            self.weights = cholesky.solve(&scores);
            if self.steps < 1.0 {
                return self.factor = cholesky.unpack();
            }
            self.steps -= 1.0;
            self.improve_kernel(&signal, &cholesky.inverse());
        }
    }

    /// The expected score of a setting, up to a constant.
    pub fn mean(&self, setting: &[u8]) -> f64 {
        let covariance = self.kernel.covariance();
        let terms = self.played.iter().zip(&self.weights);
        self.unit * terms.map(|(it, weight)| weight * covariance(setting, &it.0)).sum::<f64>()
    }

    /// The variance of a round's score about its setting's true one.
    pub fn noise(&self) -> f64 {
        self.kernel.noise() * self.unit.powi(2)
    }

    /// How far each setting is expected to be ahead of the first, and the covariance of those leads.
    pub fn leads(&self, settings: &[Setting]) -> (DVector<f64>, DMatrix<f64>) {
        let covariance = self.kernel.covariance();
        let mut across = DMatrix::from_fn(self.played.len(), settings.len(), |old, new| {
            covariance(&self.played[old].0, &settings[new])
        });
        let means = across.tr_mul(&self.weights) * self.unit;
        self.factor.solve_lower_triangular_unchecked_mut(&mut across);
        let errors = self.covariances(&Vec::from_iter(settings)) - across.transpose() * across;
        let of_leads = DMatrix::from_fn(settings.len(), settings.len(), |a, b| {
            errors[(a, b)] - errors[(a, 0)] - errors[(0, b)] + errors[(0, 0)]
        });
        (means.add_scalar(-means[0]), of_leads * self.unit.powi(2))
    }

    fn covariances(&self, settings: &[&Setting]) -> DMatrix<f64> {
        let covariance = self.kernel.covariance();
        let mut all = DMatrix::from_fn(settings.len(), settings.len(), |a, b| {
            if a >= b { covariance(settings[a], settings[b]) } else { 0.0 }
        });
        all.fill_upper_triangle_with_lower_triangle();
        all
    }

    /// The covariance of the scores, from that of the true ones.
    fn with_noise(&self, signal: &DMatrix<f64>) -> Cholesky<f64, Dyn> {
        let noise = self.kernel.noise();
        let covariance = signal.map_with_location(|a, b, signal| {
            let shared = if self.played[a].1 == self.played[b].1 { ROUND_VARIANCE } else { 0.0 };
            signal + shared + if a == b { noise } else { 0.0 }
        });
        Cholesky::new(covariance).expect("the least noise is far above the errors of rounding")
    }

    /// The slope of the log likelihood by the covariance is half of `weights × weightsᵀ − inverse`.
    fn improve_kernel(&mut self, signal: &DMatrix<f64>, inverse: &DMatrix<f64>) {
        let Self { kernel, played, weights, .. } = self;
        let slope = |a: usize, b: usize| (weights[a] * weights[b] - inverse[(a, b)]) / 2.0;
        let count = played.len();
        let pairs = (0..count).flat_map(|b| (b..count).map(move |a| (a, b))).map(|(a, b)| {
            let entries = if a == b { 1.0 } else { 2.0 };
            (&played[a].0[..], &played[b].0[..], entries * slope(a, b) * signal[(a, b)])
        });
        let noise = kernel.noise() * (0..count).map(|it| slope(it, it)).sum::<f64>();
        kernel.climb(pairs, noise);
    }
}

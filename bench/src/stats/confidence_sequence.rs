//! An interval that holds however often it is looked at.
//!
//! It is the asymptotic confidence sequence of Waudby-Smith, Arbour, Sinha, Kennedy and Ramdas
//! ("Time-uniform central limit theory and asymptotic confidence sequences", 2024): Robbins's normal
//! mixture, with the sample's own variance.

use super::{Differences, Sample};

#[derive(Clone, Copy, Debug)]
pub(super) struct ConfidenceSequence {
    /// The number of games at which the interval is narrowest against Student's. A late one makes the
    /// early looks strict, when a rare large loss may not yet have shown in the variance.
    pub tuned_for: f64,
}

impl ConfidenceSequence {
    /// The p-value that allows for all looks.
    pub fn test(&self, differences: &Differences) -> Option<f64> {
        // When a rare large loss has occurred less often than usual, the mean is too high and the
        // variance too low. So a lead must still be significant with its worst game counted twice.
        let p_value = |it: &Differences| it.p_value(|sample| self.p_value(sample));
        Some(p_value(differences)?.max(p_value(&differences.with_worst_repeated())?))
    }

    /// ρ² of the paper: the variance of the mixture over effects.
    fn mixture(&self) -> f64 {
        let level = -2.0 * super::ALPHA.ln();
        (level + (level + 1.0).ln()) / self.tuned_for
    }

    /// The half width of the interval that misses with a chance of `level`, in standard errors.
    pub fn boundary(&self, games: f64, level: f64) -> f64 {
        let spread = games * self.mixture() + 1.0;
        (2.0 * spread / (spread - 1.0) * (spread.sqrt() / level).ln()).sqrt()
    }

    /// The least level at which the interval would leave out zero. Without spread it is the sign test's.
    pub fn p_value(&self, differences: &Sample) -> Option<f64> {
        let Some(error) = differences.standard_error().filter(|&error| error > 0.0) else {
            return differences.p_value();
        };
        let (z, spread) =
            (differences.mean() / error, differences.count() as f64 * self.mixture() + 1.0);
        Some((spread.sqrt() * (-z * z * (spread - 1.0) / (2.0 * spread)).exp()).min(1.0))
    }
}

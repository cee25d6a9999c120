//! An interval that holds however often it is looked at.
//!
//! It is the asymptotic confidence sequence of Waudby-Smith, Arbour, Sinha, Kennedy and Ramdas
//! ("Time-uniform central limit theory and asymptotic confidence sequences", 2024): Robbins's normal
//! mixture, with the sample's own variance.

use super::{
    Differences, Evidence,
    sample::{ALPHA, POWER_Z, Sample},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct ConfidenceSequence {
    /// The number of games at which the interval is narrowest against Student's. A late one makes the
    /// early looks strict, when a rare large loss may not yet have shown in the variance.
    pub tuned_for: f64,
}

impl ConfidenceSequence {
    /// The p-value and the interval that allow for all looks.
    pub fn test(&self, differences: &Differences) -> Evidence {
        // When a rare large loss has occurred less often than usual, the mean is too high and the
        // variance too low. So a lead must still be significant with its worst game counted twice.
        let p_value = |it: &Differences| it.p_value(|sample| self.p_value(sample));
        let p = p_value(differences).zip(p_value(&differences.with_worst_repeated()));
        let boundary = self.boundary(differences.sample().count() as f64);
        differences.evidence(p.map(|(once, twice)| once.max(twice)), Some(boundary))
    }

    /// ρ² of the paper: the variance of the mixture over effects.
    fn mixture(&self) -> f64 {
        let level = -2.0 * ALPHA.ln();
        (level + (level + 1.0).ln()) / self.tuned_for
    }

    /// The half width, in standard errors.
    pub fn boundary(&self, games: f64) -> f64 {
        let spread = games * self.mixture() + 1.0;
        (2.0 * spread / (spread - 1.0) * (spread.sqrt() / ALPHA).ln()).sqrt()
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

    /// About how many games would decide four times in five, if the difference is what it seems.
    pub fn count_to_decide(&self, differences: &Differences) -> Option<u64> {
        let sample = differences.sample();
        let noise = (sample.deviation()? / sample.mean()).powi(2);
        // The boundary depends on the count so weakly that four fixed-point iterations converge.
        let games = (0..4).fold(self.tuned_for, |games, _| {
            (self.boundary(games.max(1.0)) + POWER_Z).powi(2) * noise
        });
        let least = differences.count_to_win_enough(ALPHA)?;
        Some(sample.round_up_count(games)?.max(least))
    }
}

//! An interval that holds however often it is looked at.
//!
//! It is the asymptotic confidence sequence of Waudby-Smith, Arbour, Sinha, Kennedy and Ramdas
//! ("Time-uniform central limit theory and asymptotic confidence sequences", 2024): Robbins's normal
//! mixture, with the sample's own variance.

use super::{
    Differences, Evidence,
    sample::{ALPHA, POWER_Z, Sample},
};
use crate::{Interval, Verdict};

/// When to look at the differences so far, and what to make of them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StoppingRule {
    /// The games before the first look.
    pub min_games: u64,
    /// A difference that is too small to matter, in the metric's units.
    pub margin: Option<f64>,
    /// The number of games at which the interval is narrowest against Student's. A late one makes the
    /// early looks strict, when a rare large loss may not yet have shown in the variance.
    #[doc(hidden)]
    pub tuned_for: f64,
}

impl Default for StoppingRule {
    fn default() -> Self {
        Self { min_games: 200, margin: None, tuned_for: 10_000.0 }
    }
}

impl StoppingRule {
    /// The number of games at the next look, which comes after a twentieth more, or 20 at least.
    pub(crate) fn next_look(games: u64) -> u64 {
        games + (games / 20).max(20)
    }

    pub(crate) fn is_within_margin(&self, Interval(low, high): Interval) -> bool {
        self.margin.is_some_and(|margin| -margin <= low && high <= margin)
    }

    /// The p-value and the interval that allow for all looks.
    #[doc(hidden)]
    pub fn test(&self, differences: &Differences) -> Evidence {
        // When a rare large loss has occurred less often than usual, the mean is too high and the
        // variance too low. So a lead must still be significant with its worst game counted twice.
        let p_value = |it: &Differences| it.p_value(|sample| self.p_value(sample));
        let p = p_value(differences).zip(p_value(&differences.with_worst_repeated()));
        let boundary = self.boundary(differences.sample().count() as f64);
        differences.evidence(p.map(|(once, twice)| once.max(twice)), Some(boundary))
    }

    /// The verdict, if the comparison is to stop after these games. `lead` is the mean difference
    /// with its sign set so that `a` is ahead where it is positive.
    #[doc(hidden)]
    pub fn judge(&self, evidence: Evidence, games: u64, lead: f64) -> Option<Verdict> {
        let interval = evidence.ci95.filter(|_| games >= self.min_games)?;
        match evidence.p {
            Some(p) if p < ALPHA => Some(Verdict::winner(lead)),
            _ if self.is_within_margin(interval) => Some(Verdict::Equivalent),
            Some(_) => None,
            // Every game was a tie, so the players are likely identical, and more would not decide.
            None => Some(Verdict::Undecided),
        }
    }

    /// ρ² of the paper: the variance of the mixture over effects.
    fn mixture(&self) -> f64 {
        let level = -2.0 * ALPHA.ln();
        (level + (level + 1.0).ln()) / self.tuned_for
    }

    /// The half width, in standard errors.
    #[doc(hidden)]
    pub fn boundary(&self, games: f64) -> f64 {
        let spread = games * self.mixture() + 1.0;
        (2.0 * spread / (spread - 1.0) * (spread.sqrt() / ALPHA).ln()).sqrt()
    }

    /// The least level at which the interval would leave out zero. Without spread it is the sign test's.
    fn p_value(&self, differences: &Sample) -> Option<f64> {
        let Some(error) = differences.standard_error().filter(|&error| error > 0.0) else {
            return differences.p_value();
        };
        let (z, spread) =
            (differences.mean() / error, differences.count() as f64 * self.mixture() + 1.0);
        Some((spread.sqrt() * (-z * z * (spread - 1.0) / (2.0 * spread)).exp()).min(1.0))
    }

    /// About how many games would decide four times in five, if the difference is what it seems.
    #[doc(hidden)]
    pub fn count_to_decide(&self, differences: &Differences) -> Option<u64> {
        let sample = differences.sample();
        let noise = (sample.deviation()? / sample.mean()).powi(2);
        // The boundary depends on the count so weakly that four fixed-point iterations converge.
        let games = (0..4).fold(self.tuned_for, |games, _| {
            (self.boundary(games.max(1.0)) + POWER_Z).powi(2) * noise
        });
        let least = differences.count_to_win_enough(ALPHA)?.max(self.min_games);
        Some(sample.round_up_count(games)?.max(least))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// The verdict and the games of a comparison of up to 10,000 games, for each of 2,000 seeds.
    fn comparisons(
        rule: StoppingRule,
        draw: impl Fn(&mut ChaCha8Rng) -> f64,
    ) -> Vec<(Verdict, u64)> {
        let compare = |seed| {
            let (mut random, mut all) = (ChaCha8Rng::seed_from_u64(seed), Differences::default());
            let mut look = rule.min_games;
            while look <= 10_000 {
                (all.sample().count()..look).for_each(|_| all.add(draw(&mut random)));
                if let Some(verdict) = rule.judge(rule.test(&all), look, all.sample().mean()) {
                    return (verdict, look);
                }
                look = StoppingRule::next_look(look);
            }
            (Verdict::Undecided, all.sample().count())
        };
        (0..2000).map(compare).collect()
    }

    fn winners(outcomes: &[(Verdict, u64)]) -> usize {
        let count = outcomes
            .iter()
            .filter(|(verdict, _)| matches!(verdict, Verdict::A | Verdict::B))
            .count();
        println!("{count} winners in {}", outcomes.len());
        count
    }

    /// Mean 0 and variance 1.
    fn noise(random: &mut ChaCha8Rng) -> f64 {
        (random.random::<f64>() + random.random::<f64>() - 1.0) * 6_f64.sqrt()
    }

    #[test]
    fn with_no_difference_at_most_one_in_twenty_names_a_winner() {
        assert!(winners(&comparisons(StoppingRule::default(), noise)) <= 100);
    }

    #[test]
    fn a_large_loss_in_one_game_of_fifty_does_not_fool_it() {
        for blur in [0.0, 1.0] {
            let draw = |random: &mut ChaCha8Rng| {
                blur * noise(random) + if random.random_ratio(1, 50) { -49.0 } else { 1.0 }
            };
            let outcomes = comparisons(StoppingRule::default(), draw);
            assert!(winners(&outcomes) <= 100 && winners(&outcomes[..400]) <= 28);
            // It is the first 200 games that protect it.
            let hasty = StoppingRule { min_games: 20, ..StoppingRule::default() };
            assert!(blur > 0.0 || winners(&comparisons(hasty, draw)) > 1000);
        }
    }

    #[test]
    fn what_1000_fixed_games_find_is_settled_in_a_median_of_under_2000() {
        let effect = (1.96 + POWER_Z) / 1000_f64.sqrt();
        let mut outcomes = comparisons(StoppingRule::default(), |random| effect + noise(random));
        assert!(outcomes.iter().all(|&(verdict, _)| verdict == Verdict::A));
        outcomes.sort_by_key(|&(_, games)| games);
        println!("median {}", outcomes[1000].1);
        assert!(outcomes[1000].1 <= 2000);
    }

    #[test]
    fn a_margin_shows_equivalence_but_seldom_for_a_difference_as_large() {
        let rule = StoppingRule { margin: Some(0.1), ..StoppingRule::default() };
        let equivalent = |effect: f64| {
            let outcomes = comparisons(rule, |random| effect + noise(random));
            outcomes.iter().filter(|&&(verdict, _)| verdict == Verdict::Equivalent).count()
        };
        assert!(equivalent(0.0) > 1900 && equivalent(0.1) <= 100);
    }

    #[test]
    fn the_p_value_is_the_level_at_which_the_interval_touches_zero() {
        let (mut sample, mut shifted) = (Sample::default(), Sample::default());
        (0..500).for_each(|value| sample.add(value.into()));
        let Interval(low, _) = sample.interval_of(StoppingRule::default().boundary(500.0)).unwrap();
        (0..500).for_each(|value| shifted.add(f64::from(value) - low));
        assert!((StoppingRule::default().p_value(&shifted).unwrap() - ALPHA).abs() < 1e-9);
    }
}

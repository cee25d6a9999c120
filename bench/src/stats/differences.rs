//! The test of two players' differences, in which a better result is never less sure.
//!
//! Student's t alone lacks that property, since a wider win can add more to the spread than to the
//! mean. So a result is judged as the surest of those that are no better on any seed, which is the
//! one with its widest wins capped. A lead that rests on few seeds is also held to the sign-flip test.

use super::sample::{ALPHA, Sample};
use crate::Interval;

/// How many of each side's widest wins are kept. Capping one more gains nothing until the lead is
/// √48 standard errors, where p is below 10⁻¹¹ and every boundary of a sequential test is passed.
const KEPT: usize = 48;
/// On up to this many seeds, capping would let t name false winners too often.
const MAX_FOR_EXACT_TEST: u64 = 12;

/// One player's results less another's, seed by seed, in constant space.
#[derive(Clone, Debug, Default)]
pub struct Differences {
    all: Sample,
    /// The numbers of positive and of negative values.
    counts: [u64; 2],
    /// The positive and the negative values that are furthest from zero, the furthest first.
    widest: [Vec<f64>; 2],
    /// The values that are not in `widest`.
    others: Sample,
}

/// What a test says of a mean difference. The interval leaves out zero exactly if p is below 5 %.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    /// The two-sided p-value for no difference.
    pub p: Option<f64>,
    /// The interval for the mean.
    pub ci95: Option<Interval>,
}

impl Differences {
    /// Adds the difference on one seed.
    pub fn add(&mut self, value: f64) {
        self.all.add(value);
        if value == 0.0 {
            return self.others.add(value);
        }
        let side = usize::from(value < 0.0);
        self.counts[side] += 1;
        let widest = &mut self.widest[side];
        if widest.get(KEPT - 1).is_some_and(|last| last.abs() >= value.abs()) {
            return self.others.add(value);
        }
        if widest.len() == KEPT {
            self.others.add(widest.remove(KEPT - 1));
        }
        // A run can have half a million pairs, so no list may have room for more than it keeps.
        widest.reserve_exact(KEPT - widest.len());
        widest.insert(widest.partition_point(|known| known.abs() >= value.abs()), value);
    }

    /// Their mean and spread.
    pub fn sample(&self) -> &Sample {
        &self.all
    }

    /// The numbers of positive and of negative values.
    pub fn counts(&self) -> [u64; 2] {
        self.counts
    }

    /// The test of a number of seeds that was fixed beforehand. `critical_value` is the sample's,
    /// which is slow to find and so shared by the pairs of a run.
    pub fn fixed_test(&self, critical_value: Option<f64>) -> Evidence {
        let p = self.p_value(Sample::p_value).map(|p| p.max(self.exact_p_value().unwrap_or(0.0)));
        self.evidence(p, critical_value)
    }

    /// About how many seeds a fixed test at `level` needs, if the difference is what it seems.
    pub fn count_to_decide(&self, level: f64) -> Option<u64> {
        Some(self.all.count_to_decide(level)?.max(self.count_to_win_enough(level)?))
    }

    /// The seeds after which the leader would have won enough of them for a p below `level`.
    fn count_to_win_enough(&self, level: f64) -> Option<u64> {
        let share_won = self.counts[self.leader()] as f64 / self.all.count() as f64;
        self.all.round_up_count((1.0 - level.log2()).ceil() / share_won)
    }

    /// The p-value that `test` gives the capped values. It is at least the chance that one of two
    /// equal players wins each of as many seeds as the leader has won.
    pub(super) fn p_value(&self, test: impl Fn(&Sample) -> Option<f64>) -> Option<f64> {
        let least = 0.5_f64.powf(self.counts[self.leader()] as f64 - 1.0);
        Some(test(&self.capped())?.max(least).min(1.0))
    }

    /// `p` with the interval of `critical_value` standard errors. Where the two disagree, the end
    /// that is nearer to zero gives way.
    pub(super) fn evidence(&self, p: Option<f64>, critical_value: Option<f64>) -> Evidence {
        let interval = |critical_value| {
            let whole @ Interval(low, high) = self.all.interval_of(critical_value)?;
            if !p.is_some_and(|p| p < ALPHA) {
                return Some(whole.with_zero());
            }
            let capped = self.capped().interval_of(critical_value)?;
            Some(match self.leader() {
                0 if low <= 0.0 => Interval(capped.0, high),
                1 if high >= 0.0 => Interval(low, capped.1),
                _ => whole,
            })
        };
        Evidence { p, ci95: critical_value.and_then(interval) }
    }

    /// These differences with the leader's widest loss once more, or with a tie if it has no loss.
    pub(super) fn with_worst_repeated(&self) -> Self {
        let mut repeated = self.clone();
        repeated.add(self.widest[1 - self.leader()].first().copied().unwrap_or(0.0));
        repeated
    }

    /// The side of `counts` and `widest` that the mean is on.
    fn leader(&self) -> usize {
        usize::from(self.all.mean() < 0.0)
    }

    /// The values with the leader's wins capped where t is greatest. A value raises t as long as it
    /// is within Σd² ÷ Σd of the others, and adding that very value leaves the bound as it is.
    fn capped(&self) -> Sample {
        let sign = self.all.mean().signum();
        let mut capped = self.others;
        self.widest[1 - self.leader()].iter().for_each(|&loss| capped.add(loss));
        let mut is_changed = false;
        for win in self.widest[self.leader()].iter().rev().map(|win| win.abs()) {
            let lead = sign * capped.sum();
            let cap = if lead > 0.0 { capped.sum_of_squares() / lead } else { f64::INFINITY };
            is_changed |= cap < win;
            capped.add(sign * win.min(cap));
        }
        let is_beyond_doubt = self.all.sum().powi(2) > KEPT as f64 * self.all.sum_of_squares();
        if is_changed && !is_beyond_doubt { capped } else { self.all }
    }

    /// Fisher's sign-flip test, if there are few seeds: twice the share of the sets of seeds on
    /// which the leader is not ahead.
    fn exact_p_value(&self) -> Option<f64> {
        /// Shares that cancel may leave this much.
        const ROUNDING: f64 = 1e-12;
        (self.all.count() <= MAX_FOR_EXACT_TEST).then(|| {
            let mut sums = vec![0.0];
            for value in self.widest.iter().flatten() {
                let lead = value * self.all.mean().signum();
                (0..sums.len()).for_each(|set| sums.push(sums[set] + lead));
            }
            let not_ahead = sums.iter().filter(|&&sum| sum <= ROUNDING).count();
            (2.0 * not_ahead as f64 / sums.len() as f64).min(1.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::{
        Better, StoppingRule,
        stats::{PairedTest, Scale},
    };

    fn differences(values: &[f64]) -> Differences {
        let mut differences = Differences::default();
        values.iter().for_each(|&value| differences.add(value));
        differences
    }

    fn fixed_test(values: &[f64]) -> Evidence {
        let differences = differences(values);
        differences.fixed_test(differences.sample().critical_value())
    }

    fn look(values: &[f64], is_last: bool) -> Evidence {
        let seeds = values.len() as u64;
        let max_seeds = Some(seeds + u64::from(!is_last));
        let rule = StoppingRule { min_seeds: Some(1), margin: None, max_seeds };
        PairedTest::new(rule, Scale::Open, Better::Higher)
            .ended_after(seeds)
            .evidence(&differences(values))
    }

    /// How sure it is that the first player is better, from −1 to 1.
    fn sureness(values: &[f64], evidence: Evidence) -> f64 {
        (1.0 - evidence.p.unwrap_or(1.0)) * values.iter().sum::<f64>().signum()
    }

    /// Differences, and others that are at least as good for the first player on every seed.
    fn worse_and_better() -> impl Strategy<Value = (Vec<f64>, Vec<f64>)> {
        let gain = || prop_oneof![8 => Just(0), 2 => 0..3, 1 => 0..100_000];
        let seeds = (prop_oneof![1..16_usize, 16..300_usize], -3..4, 0..6);
        let seeds = seeds.prop_flat_map(move |(count, lead, spread)| {
            let usual = lead - spread..=lead + spread;
            prop::collection::vec((prop_oneof![40 => usual, 1 => -999..999], gain()), count)
        });
        seeds.prop_map(|seeds| {
            seeds.into_iter().map(|(it, gain)| (f64::from(it), f64::from(it + gain))).unzip()
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(3000))]

        #[test]
        fn a_better_result_is_never_less_sure((worse, better) in worse_and_better()) {
            let [before, after] = [&worse, &better].map(|it| sureness(it, fixed_test(it)));
            prop_assert!(after >= before - 1e-10, "{before} became {after}");
        }

        #[test]
        fn a_better_result_is_never_less_sure_at_a_look((worse, better) in worse_and_better()) {
            for is_last in [false, true] {
                let [before, after] = [&worse, &better].map(|values| {
                    let sureness = sureness(values, look(values, is_last));
                    if sureness.abs() > 1.0 - ALPHA { sureness.signum() } else { sureness }
                });
                prop_assert!(after >= before - 1e-10, "{before} became {after}");
            }
        }

        #[test]
        fn the_interval_leaves_out_zero_exactly_if_p_is_small((worse, better) in worse_and_better()) {
            for values in [worse, better].into_iter().filter(|values| values.len() > 1) {
                let differences = differences(&values);
                for it in [fixed_test(&values), look(&values, false), look(&values, true)] {
                    let Interval(low, high) = it.ci95.unwrap();
                    prop_assert_eq!(low > 0.0 || high < 0.0, it.p.is_some_and(|p| p < ALPHA));
                    prop_assert!((low..=high).contains(&differences.sample().mean()));
                }
            }
        }
    }

    #[test]
    fn one_huge_win_does_not_undo_twenty_small_ones() {
        let mut values = [1.0; 21];
        values[0] = 1000.0;
        assert!(differences(&values).sample().p_value().unwrap() > 0.3);
        assert_eq!(fixed_test(&values).p, Some(0.5_f64.powi(20)));
    }

    #[test]
    fn five_seeds_decide_nothing_and_the_advice_is_six() {
        let values = [10.0, 11.0, 10.0, 12.0, 10.0];
        assert_eq!(fixed_test(&values).p, Some(1.0 / 16.0));
        assert_eq!(differences(&values).count_to_decide(ALPHA), Some(6));
        assert_eq!(differences(&[1.0, 1.0, 1.0, 0.0]).count_to_decide(ALPHA), Some(8));
    }

    #[test]
    fn equal_players_get_a_winner_about_one_time_in_twenty() {
        const TRIALS: usize = 20_000;
        let mut random = ChaCha8Rng::seed_from_u64(0);
        for (seeds, tails) in [6, 8, 10, 13, 20, 50].into_iter().flat_map(|it| [(it, 1), (it, 5)]) {
            let mut draw = || (random.random::<f64>() + random.random::<f64>() - 1.0).powi(tails);
            let mut p =
                || differences(&Vec::from_iter((0..seeds).map(|_| draw()))).fixed_test(None).p;
            let winners = (0..TRIALS).filter(|_| p().unwrap() < ALPHA).count();
            println!(
                "{winners} winners in {TRIALS} runs of {seeds} seeds, with tails of power {tails}"
            );
            // The test is least exact just above the seeds of the sign-flip test, with tails this heavy.
            let most = if tails > 1 && (13..50).contains(&seeds) { 1500 } else { 1150 };
            assert!(winners <= most, "{winners} on {seeds} seeds");
        }
    }
}

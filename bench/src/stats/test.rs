//! The test that says which of two players is better: Student's for a fixed number of seeds, or
//! else a confidence sequence.

use std::borrow::Borrow;

use serde::{Deserialize, Serialize};

use super::{
    ALPHA, Better, Differences, Evidence, Interval, PairTotals, Sample, Verdict,
    confidence_sequence::ConfidenceSequence, sample::holm,
};

/// The part of [`ALPHA`] that a comparison saves for a fixed test at its last seed.
const LAST_LOOK_LEVEL: f64 = 0.01;
/// The p-value that a lead must keep there with its worst game counted twice.
const GUARD_LEVEL: f64 = 0.025;

/// How far the first player of a comparison is ahead so far.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    /// The mean difference.
    pub mean: f64,
    /// The interval for it, which allows for all looks.
    pub ci95: Interval,
}

/// When two players have played enough. The default plays every seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoppingRule {
    /// The seeds before the first look, if the run is to stop at a verdict.
    pub min_seeds: Option<u64>,
    /// A difference that is too small to matter.
    pub margin: Option<f64>,
    /// The seeds that were planned, after which there is a last look. Runs of format 3 had none.
    #[serde(default)]
    pub max_seeds: Option<u64>,
}

impl StoppingRule {
    /// The margin that a user has typed.
    pub fn parse_margin(text: &str) -> Result<f64, &'static str> {
        let margin = text.parse().ok().filter(|margin| (0.0..f64::INFINITY).contains(margin));
        margin.ok_or("give a number from 0 up")
    }

    /// Whether the run is to stop at a verdict.
    pub fn is_sequential(&self) -> bool {
        self.min_seeds.is_some()
    }
}

/// The values that the difference on one seed can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Any. A rare large loss may take long to show, so the test is patient.
    Open,
    /// From −1 to 1, as for wins and losses. The test is at its most sensitive far earlier.
    Bounded,
}

impl Scale {
    /// The seeds before the first look where none are given, and the fewest that are allowed.
    pub fn first_look(self) -> (u64, u64) {
        if self == Self::Open { (200, 2) } else { (20, 10) }
    }

    fn sequence(self) -> ConfidenceSequence {
        ConfidenceSequence { tuned_for: if self == Self::Open { 8000.0 } else { 300.0 } }
    }
}

/// What the test says of one pair among those of a run. [`Pair`](super::Pair) explains the fields.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "`Pair` has the same fields")]
pub struct Judgement {
    pub p: Option<f64>,
    pub p_adjusted: Option<f64>,
    pub ci95: Option<Interval>,
    pub verdict: Verdict,
    pub seeds_to_decide: Option<u64>,
}

/// The test of a run.
#[derive(Clone, Copy, Debug)]
pub struct PairedTest {
    rule: StoppingRule,
    scale: Scale,
    better: Better,
    next_look: Option<u64>,
    is_at_last_seed: bool,
}

impl PairedTest {
    /// The test of differences on a scale. The rule's margin is in their units.
    pub fn new(rule: StoppingRule, scale: Scale, better: Better) -> Self {
        Self { rule, scale, better, next_look: rule.min_seeds, is_at_last_seed: false }
    }

    /// The test of a run that has ended after this many seeds.
    pub fn ended_after(self, seeds: u64) -> Self {
        let StoppingRule { min_seeds, max_seeds, .. } = self.rule;
        Self { is_at_last_seed: max_seeds == Some(seeds) && max_seeds >= min_seeds, ..self }
    }

    /// The mean of the differences so far, with its interval.
    pub fn lead(&self, differences: &Differences) -> Option<Lead> {
        Some(Lead { mean: differences.sample().mean(), ci95: self.evidence(differences).ci95? })
    }

    /// Whether a run can stop after this many seeds. The differences are wanted only for a look.
    pub fn stops<D: Borrow<Differences>>(
        &mut self,
        seeds: u64,
        differences: impl FnOnce() -> D,
    ) -> bool {
        if self.next_look != Some(seeds) {
            return false;
        }
        let wait = if self.scale == Scale::Open { (seeds / 20).max(20) } else { 1 };
        self.next_look = Some(seeds + wait);
        self.stopping_verdict(differences().borrow()).is_some()
    }

    /// The half width of an interval, in standard errors.
    pub fn critical_value(&self, sample: &Sample) -> Option<f64> {
        if !self.rule.is_sequential() {
            return sample.critical_value();
        }
        let boundary = self.scale.sequence().boundary(sample.count() as f64, self.level_of_looks());
        let last =
            self.is_at_last_seed.then(|| sample.critical_value_at(LAST_LOOK_LEVEL)).flatten();
        Some(last.map_or(boundary, |last| last.min(boundary)))
    }

    /// The p-value and the interval of a mean difference.
    pub fn evidence(&self, differences: &Differences) -> Evidence {
        self.evidence_with(differences, self.critical_value(differences.sample()))
    }

    /// Judges `count` pairs that have played the same seeds, with Holm's correction for their number.
    /// Each pair is asked for twice, so that they need not all be in memory, and comes back with its judgement.
    pub fn judge<T: Borrow<PairTotals>>(
        &self,
        count: usize,
        pair: impl Fn(usize) -> T,
    ) -> impl Iterator<Item = (T, Judgement)> {
        // Every pair has as many seeds, so the slow search for Student's t is made once.
        let first = (count > 0).then(|| pair(0));
        let critical_value =
            first.and_then(|it| self.critical_value(it.borrow().differences.sample()));
        let test = |index| self.evidence_with(&pair(index).borrow().differences, critical_value);
        let tests = Vec::from_iter((0..count).map(test));
        let adjusted = holm(&Vec::from_iter(tests.iter().map(|evidence| evidence.p)));
        let is_decided = |p: Option<f64>| p.is_some_and(|p| p < ALPHA);
        // The seeds to decide aim at the significance level that Holm's method sets for the next pair.
        let level = ALPHA / adjusted.iter().filter(|&&p| !is_decided(p)).count() as f64;
        tests.into_iter().zip(adjusted).enumerate().map(move |(index, (evidence, p_adjusted))| {
            let (totals, Evidence { p, ci95 }) = (pair(index), evidence);
            let differences = &totals.borrow().differences;
            let verdict = match self.rule.is_sequential() {
                true => self.stopping_verdict(differences),
                false => {
                    self.verdict(Evidence { p: p_adjusted, ci95 }, differences.sample().mean())
                }
            };
            let verdict = verdict.unwrap_or(Verdict::Undecided);
            let is_open = verdict == Verdict::Undecided;
            let seeds_to_decide =
                is_open.then(|| self.seeds_to_decide(differences, level)).flatten();
            (totals, Judgement { p, p_adjusted, ci95, verdict, seeds_to_decide })
        })
    }

    /// However alike bounded differences came out, a share of others may have gone unseen, and those
    /// may all be lost or all be won. The interval allows for that, and p is at least the level at which it does.
    fn evidence_with(&self, differences: &Differences, critical_value: Option<f64>) -> Evidence {
        let evidence @ Evidence { p, ci95 } = match self.rule.is_sequential() {
            true => differences.evidence(self.sequential_p_value(differences), critical_value),
            false => differences.fixed_test(critical_value),
        };
        if self.scale == Scale::Open {
            return evidence;
        }
        let (count, mean) = (differences.sample().count() as f64, differences.sample().mean());
        let unseen = 1.0 - (ALPHA / 2.0).powf(1.0 / count);
        let [least, most] = [-1.0, 1.0].map(|lead| mean + unseen * (lead - mean));
        Evidence {
            p: p.map(|p| p.max(2.0 * (1.0 + mean.abs()).powf(-count)).min(1.0)),
            ci95: ci95.map(|it| Interval(it.0.clamp(-1.0, least), it.1.clamp(most, 1.0))),
        }
    }

    /// The looks and the last seed each have their part of [`ALPHA`], and either can decide.
    fn sequential_p_value(&self, differences: &Differences) -> Option<f64> {
        let mut p = self.scale.sequence().test(differences)? / self.level_of_looks();
        if self.is_at_last_seed {
            let fixed = |it: &Differences| it.fixed_test(None).p;
            let guard = match self.scale {
                Scale::Open => fixed(&differences.with_worst_repeated())? / GUARD_LEVEL,
                Scale::Bounded => 0.0,
            };
            p = p.min(guard.max(fixed(differences)? / LAST_LOOK_LEVEL));
        }
        Some((p * ALPHA).min(1.0))
    }

    fn level_of_looks(&self) -> f64 {
        if self.rule.max_seeds.is_some() { ALPHA - LAST_LOOK_LEVEL } else { ALPHA }
    }

    fn verdict(&self, Evidence { p, ci95 }: Evidence, mean: f64) -> Option<Verdict> {
        if p.is_some_and(|p| p < ALPHA) {
            return Some(Verdict::winner(self.better.oriented(mean)));
        }
        let (margin, Interval(low, high)) = self.rule.margin.zip(ci95)?;
        (-margin <= low && high <= margin).then_some(Verdict::Equivalent)
    }

    /// The verdict, if a run that plays until it is sure is to stop at these differences.
    fn stopping_verdict(&self, differences: &Differences) -> Option<Verdict> {
        /// Two players that have tied on each of this many seeds are taken to be the same.
        const TIES_TO_GIVE_UP: u64 = 100;
        let (sample, evidence) = (differences.sample(), self.evidence(differences));
        evidence.ci95.filter(|_| Some(sample.count()) >= self.rule.min_seeds)?;
        // Bounded ties alone show a margin in the end, so only a run without one gives up on them.
        let gives_up = self.scale == Scale::Open
            || sample.count() >= TIES_TO_GIVE_UP && self.rule.margin.is_none_or(|it| it == 0.0);
        let is_hopeless = evidence.p.is_none() && gives_up;
        self.verdict(evidence, sample.mean()).or(is_hopeless.then_some(Verdict::Undecided))
    }

    fn seeds_to_decide(&self, differences: &Differences, level: f64) -> Option<u64> {
        match self.rule.min_seeds {
            Some(least) => Some(differences.count_to_decide(LAST_LOOK_LEVEL)?.max(least)),
            None => differences.count_to_decide(level),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::stats::sample::POWER_Z;

    const USUAL: StoppingRule =
        StoppingRule { min_seeds: Some(200), margin: None, max_seeds: Some(10_000) };

    /// The verdict and the games of a comparison for each of 2,000 seeds.
    fn comparisons(
        rule: StoppingRule,
        draw: impl Fn(&mut ChaCha8Rng) -> f64,
    ) -> Vec<(Verdict, u64)> {
        let compare = |seed| {
            let (mut random, mut all) = (ChaCha8Rng::seed_from_u64(seed), Differences::default());
            let mut test = PairedTest::new(rule, Scale::Open, Better::Higher);
            let last = rule.max_seeds.unwrap();
            for count in 1..=last {
                all.add(draw(&mut random));
                if count < last && test.stops(count, || &all) {
                    return (test.stopping_verdict(&all).unwrap(), count);
                }
            }
            (test.ended_after(last).stopping_verdict(&all).unwrap_or(Verdict::Undecided), last)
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
        for max_seeds in [200, 1000, 10_000].map(Some) {
            assert!(winners(&comparisons(StoppingRule { max_seeds, ..USUAL }, noise)) <= 100);
        }
    }

    #[test]
    fn a_large_loss_in_one_game_of_fifty_does_not_fool_it() {
        for blur in [0.0, 1.0] {
            let draw = |random: &mut ChaCha8Rng| {
                blur * noise(random) + if random.random_ratio(1, 50) { -49.0 } else { 1.0 }
            };
            let outcomes = comparisons(USUAL, draw);
            assert!(winners(&outcomes) <= 100 && winners(&outcomes[..400]) <= 28);
            for max_seeds in [200, 300, 400, 500, 1000].map(Some) {
                assert!(winners(&comparisons(StoppingRule { max_seeds, ..USUAL }, draw)) <= 100);
            }
            // It is the first 200 games that protect it.
            let hasty = StoppingRule { min_seeds: Some(20), ..USUAL };
            assert!(blur > 0.0 || winners(&comparisons(hasty, draw)) > 1000);
        }
    }

    #[test]
    fn what_1000_fixed_games_find_is_settled_in_a_median_of_1547_at_most() {
        let effect = (1.96 + POWER_Z) / 1000_f64.sqrt();
        let mut outcomes = comparisons(USUAL, |random| effect + noise(random));
        assert!(outcomes.iter().all(|&(verdict, _)| verdict == Verdict::A));
        outcomes.sort_by_key(|&(_, games)| games);
        println!("median {}", outcomes[1000].1);
        assert!(outcomes[1000].1 <= 1547);
    }

    #[test]
    fn the_last_seed_decides_what_a_fixed_test_finds_at_one_in_a_hundred() {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        for (scale, seeds) in [(Scale::Open, 200), (Scale::Open, 1000), (Scale::Bounded, 40)] {
            let rule = StoppingRule { min_seeds: Some(20), max_seeds: Some(seeds), ..USUAL };
            let [sequential, fixed] = [rule, StoppingRule::default()]
                .map(|rule| PairedTest::new(rule, scale, Better::Higher).ended_after(seeds));
            let mut found = 0;
            for _ in 0..2000 {
                let mut all = Differences::default();
                (0..seeds).for_each(|_| {
                    all.add((noise(&mut random) + 2.6 / (seeds as f64).sqrt()) / 3.0)
                });
                let Evidence { p, ci95 } = sequential.evidence(&all);
                assert_eq!(p.unwrap() < ALPHA, ci95.unwrap().0 > 0.0);
                if fixed.evidence(&all).p.unwrap() <= 0.01 {
                    assert_eq!(sequential.stopping_verdict(&all), Some(Verdict::A), "{scale:?}");
                    found += 1;
                }
            }
            assert!(found > 500, "{found}");
        }
    }

    #[test]
    fn a_margin_shows_equivalence_but_seldom_for_a_difference_as_large() {
        let rule = StoppingRule { margin: Some(0.1), ..USUAL };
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
        let Interval(low, _) =
            sample.interval_of(Scale::Open.sequence().boundary(500.0, ALPHA)).unwrap();
        (0..500).for_each(|value| shifted.add(f64::from(value) - low));
        assert!((Scale::Open.sequence().p_value(&shifted).unwrap() - ALPHA).abs() < 1e-9);
    }
}

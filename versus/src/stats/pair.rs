//! The meetings of two players, and the test that says which is better.

use std::{cmp::Ordering, mem};

use snakelab_bench::{
    Interval, StoppingRule, Verdict,
    internal::{ALPHA, Differences, Evidence, Sample, holm},
};

use crate::{Pair, SeatRecord};

/// Two players that have tied on each of this many seeds are taken to be the same.
const TIES_TO_GIVE_UP: u64 = 100;

/// The meetings of a first and a second player. A *lead* is 1 for a win of the first, and −1 for a loss.
#[derive(Clone, Default)]
pub(super) struct Meetings {
    /// The first player's wins, draws and losses.
    pub results: [u64; 3],
    /// The mean lead of each seed: as it was, and if the first or the second player had won each
    /// meeting in which it missed a move.
    leads: [Differences; 3],
    /// The sums of those leads in the seed that is being added, and the number of its meetings.
    seed_sums: [f64; 3],
    seed_count: f64,
}

impl Meetings {
    /// Adds a meeting, and returns the first player's points.
    pub fn add(&mut self, first: &SeatRecord, second: &SeatRecord) -> f64 {
        let (result, lead) = match first.survival().cmp(&second.survival()) {
            Ordering::Greater => (0, 1.0),
            Ordering::Equal => (1, 0.0),
            Ordering::Less => (2, -1.0),
        };
        self.results[result] += 1;
        self.seed_sums[0] += lead;
        self.seed_sums[1] += if first.missed() > 0 { 1.0 } else { lead };
        self.seed_sums[2] += if second.missed() > 0 { -1.0 } else { lead };
        self.seed_count += 1.0;
        score(lead)
    }

    pub fn end_seed(&mut self) {
        let count = mem::take(&mut self.seed_count);
        if count == 0.0 {
            return;
        }
        for (leads, sum) in self.leads.iter_mut().zip(mem::take(&mut self.seed_sums)) {
            leads.add(sum / count);
        }
    }

    pub fn leads(&self) -> &Differences {
        &self.leads[0]
    }

    /// The first player's points.
    pub fn points(&self) -> f64 {
        self.results[0] as f64 + self.results[1] as f64 / 2.0
    }
}

fn score(lead: f64) -> f64 {
    lead.midpoint(1.0)
}

/// The test of a run: Student's for a fixed number of seeds, or else a confidence sequence.
#[derive(Clone, Copy)]
pub(super) struct Test(pub Option<StoppingRule>);

impl Test {
    /// The half width of an interval, in standard errors.
    pub fn critical_value(self, sample: &Sample) -> Option<f64> {
        match self.0 {
            Some(rule) => Some(rule.boundary(sample.count() as f64)),
            None => sample.critical_value(),
        }
    }

    /// The p-value and the interval of a mean lead.
    ///
    /// However alike the seeds came out, a share of others may have gone unseen, and those may all be
    /// lost or all be won. The interval allows for that, and p is at least the level at which it does.
    fn evidence(self, leads: &Differences) -> Evidence {
        let sample = leads.sample();
        let Evidence { p, ci95 } = match self.0 {
            Some(rule) => rule.test(leads),
            None => leads.fixed_test(sample.critical_value()),
        };
        let (count, mean) = (sample.count() as f64, sample.mean());
        let unseen = 1.0 - (ALPHA / 2.0).powf(1.0 / count);
        let [least, most] = [-1.0, 1.0].map(|lead| mean + unseen * (lead - mean));
        Evidence {
            p: p.map(|p| p.max(2.0 * (1.0 + mean.abs()).powf(-count)).min(1.0)),
            ci95: ci95.map(|it| Interval(it.0.clamp(-1.0, least), it.1.clamp(most, 1.0))),
        }
    }

    /// The interval for the score that a sample of leads has.
    pub fn score_interval(self, leads: &Differences) -> Option<Interval> {
        self.evidence(leads).ci95.map(|Interval(low, high)| Interval(score(low), score(high)))
    }

    /// The verdict, if a run that plays until it is sure is to stop at these leads.
    pub fn stopping_verdict(self, leads: &Differences) -> Option<Verdict> {
        let (rule, sample) = (self.0?, leads.sample());
        // Ties alone show a margin in the end, so only a run without one gives up on them.
        let gives_up = sample.count() >= TIES_TO_GIVE_UP && rule.margin.is_none_or(|it| it == 0.0);
        let verdict = rule.judge(self.evidence(leads), sample.count(), sample.mean());
        verdict.filter(|&verdict| verdict != Verdict::Undecided || gives_up)
    }

    /// The p-value, the corrected p-value and the verdict of each sample of leads.
    fn judge(self, samples: &[&Differences]) -> Vec<(Option<f64>, Option<f64>, Verdict)> {
        let p_values = Vec::from_iter(samples.iter().map(|leads| self.evidence(leads).p));
        let tests = samples.iter().zip(&p_values).zip(holm(&p_values));
        let judge = |((leads, &p), adjusted): ((&&Differences, _), Option<f64>)| {
            let winner = Verdict::winner(leads.sample().mean());
            let verdict = match self.0 {
                Some(_) => self.stopping_verdict(leads),
                None => adjusted.filter(|&p| p < ALPHA).map(|_| winner),
            };
            (p, adjusted, verdict.unwrap_or(Verdict::Undecided))
        };
        tests.map(judge).collect()
    }

    /// The result of each pair, from the names and the meetings of its players.
    pub fn pairs(self, all: &[([&str; 2], &Meetings)]) -> Vec<Pair> {
        let [tests, bounds @ ..] = [0, 1, 2]
            .map(|kind| self.judge(&Vec::from_iter(all.iter().map(|(_, it)| &it.leads[kind]))));
        let pair = |(index, ([a, b], meetings)): (usize, &([&str; 2], &Meetings))| {
            let (p, p_adjusted, verdict) = tests[index];
            let [leads, best, worst] = &meetings.leads;
            let [best, worst] = [best, worst].map(|it| it.sample().mean());
            let [wins, draws, losses] = meetings.results;
            let to_decide = match self.0 {
                Some(rule) => rule.count_to_decide(leads),
                None => leads.count_to_decide(ALPHA / all.len() as f64),
            };
            Pair {
                a: (*a).to_owned(),
                b: (*b).to_owned(),
                wins,
                draws,
                losses,
                score: meetings.points() / (wins + draws + losses) as f64,
                ci95: self.score_interval(leads),
                p,
                p_adjusted,
                verdict,
                seeds_to_decide: to_decide.filter(|_| verdict == Verdict::Undecided),
                misses_could_decide: best != worst
                    && (best * worst <= 0.0 || bounds.iter().any(|it| it[index].2 != verdict)),
            }
        };
        all.iter().enumerate().map(pair).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::UntilSure;

    /// The result of seeds with `games` games each, from the first player's half points on each.
    fn pair(test: Test, games: u32, half_points: &[u32]) -> Pair {
        let seat =
            |turns: u32| SeatRecord { path: "u".repeat(turns as usize), ..Default::default() };
        let mut meetings = Meetings::default();
        for &halves in half_points {
            for game in 0..games {
                meetings.add(&seat(halves.saturating_sub(2 * game).min(2)), &seat(1));
            }
            meetings.end_seed();
        }
        test.pairs(&[(["a", "b"], &meetings)]).remove(0)
    }

    fn until_sure(min_seeds: u64, margin: Option<f64>) -> Test {
        Test(Some(UntilSure { min_seeds, margin }.rule()))
    }

    /// The games of a seed, and the first player's half points in a worse and a better result.
    fn worse_and_better() -> impl Strategy<Value = (u32, (Vec<u32>, Vec<u32>))> {
        let sizes = (prop_oneof![Just(2_u32), Just(8)], prop_oneof![2..14_usize, 14..200_usize]);
        sizes.prop_flat_map(|(games, seeds)| {
            let any = move || 0..=2 * games;
            let results = (any(), 1..30_u32).prop_flat_map(move |(usual, weight)| {
                let worse = prop_oneof![weight => Just(usual), 3 => any()];
                prop::collection::vec((worse, prop_oneof![9 => Just(0), 1 => any()]), seeds)
            });
            let both =
                |seeds: Vec<(u32, u32)>| seeds.iter().map(|&(it, to)| (it, it.max(to))).unzip();
            (Just(games), results.prop_map(both))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn a_better_result_is_never_less_sure((games, (worse, better)) in worse_and_better()) {
            for test in [Test(None), until_sure(2, None)] {
                let [before, after] = [&worse, &better].map(|points| {
                    let pair = pair(test, games, points);
                    let Interval(low, high) = pair.ci95.unwrap();
                    assert_eq!(low > 0.5, pair.verdict == Verdict::A, "{pair:?}");
                    assert_eq!(high < 0.5, pair.verdict == Verdict::B, "{pair:?}");
                    match pair.verdict {
                        Verdict::Undecided => (1.0 - pair.p.unwrap_or(1.0)) * (pair.score - 0.5).signum(),
                        _ if test.0.is_some() => (pair.score - 0.5).signum(),
                        _ => (1.0 - pair.p.unwrap()) * (pair.score - 0.5).signum(),
                    }
                });
                prop_assert!(after >= before - 1e-10, "{before} became {after}");
            }
        }
    }

    #[test]
    fn nine_to_one_on_five_seeds_is_less_sure_than_ten_to_nothing() {
        let [nine, ten] = [[4, 4, 4, 4, 2], [4; 5]].map(|points| pair(Test(None), 2, &points));
        assert_eq!([nine.wins, nine.losses, ten.wins], [9, 1, 10]);
        assert_eq!([nine.p, ten.p], [Some(0.125), Some(0.0625)]);
        assert!(nine.ci95.unwrap().0 < ten.ci95.unwrap().0);
        assert_eq!(pair(Test(None), 2, &[4; 6]).verdict, Verdict::A);
    }

    #[test]
    fn ties_are_equivalent_only_once_their_interval_is_within_the_margin() {
        let after = |seeds| pair(until_sure(20, Some(1.0)), 2, &vec![2; seeds]);
        assert_eq!([after(20).verdict, after(182).verdict], [Verdict::Undecided; 2]);
        assert!(after(182).ci95.unwrap().0 < 0.49 && after(183).ci95.unwrap().0 > 0.49);
        assert_eq!(after(183).verdict, Verdict::Equivalent);
    }
}

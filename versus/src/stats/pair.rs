//! The meetings of two players, and what snakelab's test makes of them.

use std::{array, cmp::Ordering, mem};

use snakelab_bench::{
    Better, Interval, Seed,
    stats::{PairTotals, PairedTest},
};

use crate::{Pair, SeatRecord};

/// The leads of a first player over a second: as they were, and if the first or the second had won
/// each meeting in which it missed a move. A win leads by 1, and a loss by −1.
type Leads = [f64; 3];

/// The sum of some meetings' leads, and their number.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum(Leads, f64);

impl Sum {
    pub fn plus(self, other: Self) -> Self {
        Self(array::from_fn(|kind| self.0[kind] + other.0[kind]), self.1 + other.1)
    }

    /// The first player's points.
    pub fn points(self) -> f64 {
        self.0[0].midpoint(self.1)
    }

    /// Its share of all points.
    pub fn score(self) -> f64 {
        self.points() / self.1
    }

    fn means(self) -> Leads {
        self.0.map(|sum| sum / self.1)
    }
}

/// The meetings of a first and a second player.
#[derive(Clone, Default)]
pub(super) struct Meetings {
    /// The first player's wins, draws and losses.
    results: [u64; 3],
    /// Each kind of lead, as a mean for each seed.
    pub leads: [PairTotals; 3],
    /// The meetings of the seed that is being added.
    pub of_seed: Sum,
    /// Whether the two have met only their opponents, so that a lead is a difference of scores.
    is_indirect: bool,
}

impl Meetings {
    pub fn add(&mut self, first: &SeatRecord, second: &SeatRecord) {
        let lead = self.count(first.survival().cmp(&second.survival()));
        let best = if first.missed() > 0 { 1.0 } else { lead };
        let worst = if second.missed() > 0 { -1.0 } else { lead };
        self.of_seed = self.of_seed.plus(Sum([lead, best, worst], 1.0));
    }

    /// Compares two players by their meetings with the same opponents on a seed.
    pub fn add_indirect(&mut self, first: Sum, second: Sum) {
        let ([lead, best, worst], [other, other_best, other_worst]) =
            (first.means(), second.means());
        self.count(first.points().total_cmp(&second.points()));
        let differences = [lead - other, best - other_worst, worst - other_best];
        (self.of_seed, self.is_indirect) = (Sum(differences.map(|it| it / 2.0), 1.0), true);
    }

    /// Counts a result, and gives its lead.
    fn count(&mut self, result: Ordering) -> f64 {
        self.results[(1 - result as i8) as usize] += 1;
        (result as i8).into()
    }

    pub fn end_seed(&mut self, seed: Seed) {
        let sum = mem::take(&mut self.of_seed);
        if sum.1 > 0.0 {
            for (leads, mean) in self.leads.iter_mut().zip(sum.means()) {
                leads.add(seed, mean, Better::Higher);
            }
        }
    }

    /// The first player's points in their meetings.
    pub fn points(&self) -> f64 {
        if self.is_indirect { 0.0 } else { self.results[0] as f64 + self.results[1] as f64 / 2.0 }
    }
}

/// The interval for a score, from that for a lead.
pub(super) fn as_score(Interval(low, high): Interval) -> Interval {
    Interval(low.midpoint(1.0), high.midpoint(1.0))
}

/// The result of each pair, from the names and the meetings of its players.
pub(super) fn judge(test: &PairedTest, all: &[([&str; 2], &Meetings)]) -> Vec<Pair> {
    let [judged, bounds @ ..] = [0, 1, 2].map(|kind| {
        Vec::from_iter(test.judge(all.len(), |index| &all[index].1.leads[kind]).map(|it| it.1))
    });
    let pair = |(index, &([a, b], meetings)): (usize, &([&str; 2], &Meetings))| {
        let (judgement, [wins, draws, losses]) = (judged[index], meetings.results);
        let [mean, best, worst] =
            meetings.leads.each_ref().map(|it| it.differences.sample().mean());
        let verdict = judgement.verdict;
        let PairTotals { a_lost_most, b_lost_most, .. } = meetings.leads[0].clone();
        Pair {
            a: a.to_owned(),
            b: b.to_owned(),
            wins,
            draws,
            losses,
            score: (wins as f64 + draws as f64 / 2.0) / (wins + draws + losses) as f64,
            mean_diff: meetings.is_indirect.then_some(mean),
            ci95: if meetings.is_indirect { judgement.ci95 } else { judgement.ci95.map(as_score) },
            p: judgement.p,
            p_adjusted: judgement.p_adjusted,
            verdict,
            seeds_to_decide: judgement.seeds_to_decide,
            misses_could_decide: best != worst
                && (best * worst <= 0.0 || bounds.iter().any(|it| it[index].verdict != verdict)),
            lost_most: [a_lost_most, b_lost_most],
        }
    };
    all.iter().enumerate().map(pair).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use snakelab_bench::{StoppingRule, Verdict, stats::Scale};

    use super::*;

    /// The result of seeds with `games` games each, from the first player's half points on each.
    fn pair(rule: StoppingRule, games: u32, half_points: &[u32]) -> Pair {
        let seat =
            |turns: u32| SeatRecord { path: "u".repeat(turns as usize), ..Default::default() };
        let mut meetings = Meetings::default();
        for &halves in half_points {
            for game in 0..games {
                meetings.add(&seat(halves.saturating_sub(2 * game).min(2)), &seat(1));
            }
            meetings.end_seed(0);
        }
        judge(&PairedTest::new(rule, Scale::Bounded, Better::Higher), &[(["a", "b"], &meetings)])
            .remove(0)
    }

    fn until_sure(min_seeds: u64, margin: Option<f64>) -> StoppingRule {
        StoppingRule {
            min_seeds: Some(min_seeds),
            margin: margin.map(|points| points / 50.0),
            max_seeds: None,
        }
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
            for test in [StoppingRule::default(), until_sure(2, None)] {
                let [before, after] = [&worse, &better].map(|points| {
                    let pair = pair(test, games, points);
                    let Interval(low, high) = pair.ci95.unwrap();
                    assert_eq!(low > 0.5, pair.verdict == Verdict::A, "{pair:?}");
                    assert_eq!(high < 0.5, pair.verdict == Verdict::B, "{pair:?}");
                    match pair.verdict {
                        Verdict::Undecided => (1.0 - pair.p.unwrap_or(1.0)) * (pair.score - 0.5).signum(),
                        _ if test.is_sequential() => (pair.score - 0.5).signum(),
                        _ => (1.0 - pair.p.unwrap()) * (pair.score - 0.5).signum(),
                    }
                });
                prop_assert!(after >= before - 1e-10, "{before} became {after}");
            }
        }
    }

    #[test]
    fn nine_to_one_on_five_seeds_is_less_sure_than_ten_to_nothing() {
        let [nine, ten] =
            [[4, 4, 4, 4, 2], [4; 5]].map(|points| pair(StoppingRule::default(), 2, &points));
        assert_eq!([nine.wins, nine.losses, ten.wins], [9, 1, 10]);
        assert_eq!([nine.p, ten.p], [Some(0.125), Some(0.0625)]);
        assert!(nine.ci95.unwrap().0 < ten.ci95.unwrap().0);
        assert_eq!(pair(StoppingRule::default(), 2, &[4; 6]).verdict, Verdict::A);
    }

    #[test]
    fn ties_are_equivalent_only_once_their_interval_is_within_the_margin() {
        let after = |seeds| pair(until_sure(20, Some(1.0)), 2, &vec![2; seeds]);
        assert_eq!([after(20).verdict, after(182).verdict], [Verdict::Undecided; 2]);
        assert!(after(182).ci95.unwrap().0 < 0.49 && after(183).ci95.unwrap().0 > 0.49);
        assert_eq!(after(183).verdict, Verdict::Equivalent);
    }
}

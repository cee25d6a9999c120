//! The meetings of two players, and the test that says which is better.

use std::{cmp::Ordering, mem};

use snakelab_bench::{
    Interval, StoppingRule, Verdict,
    internal::{ALPHA, Sample, holm},
};

use crate::{Pair, SeatRecord};

/// The meetings of a first and a second player. A *lead* is 1 for a win of the first, and −1 for a loss.
#[derive(Clone, Default)]
pub(super) struct Meetings {
    /// The first player's wins, draws and losses.
    pub results: [u64; 3],
    /// The mean lead of each seed: as it was, and if the first or the second player had won each
    /// meeting in which it missed a move.
    leads: [Sample; 3],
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

    pub fn leads(&self) -> &Sample {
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

    /// The interval for the score that a sample of leads has.
    pub fn score_interval(self, leads: &Sample) -> Option<Interval> {
        let Interval(low, high) = leads.interval_of(self.critical_value(leads)?)?;
        if low < high {
            return Some(Interval(score(low).max(0.0), score(high).min(1.0)));
        }
        // Seeds that all came out alike have no spread, but a share of others may have gone unseen.
        let alike = (ALPHA / 2.0).powf(1.0 / leads.count() as f64);
        Some(Interval(alike * score(low), alike * score(low) + 1.0 - alike))
    }

    /// The p-value, the corrected p-value and the verdict of each sample of leads.
    fn judge(self, samples: &[&Sample]) -> Vec<(Option<f64>, Option<f64>, Verdict)> {
        let p_value = |leads: &&Sample| self.0.map_or(leads.p_value(), |rule| rule.p_value(leads));
        let p_values = Vec::from_iter(samples.iter().map(p_value));
        let tests = samples.iter().zip(&p_values).zip(holm(&p_values));
        let judge = |((leads, &p), adjusted): ((&&Sample, _), Option<f64>)| {
            let verdict = match self.0 {
                Some(rule) => rule.judge(leads, leads.mean()),
                None => adjusted.filter(|&p| p < ALPHA).map(|_| Verdict::winner(leads.mean())),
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
                misses_could_decide: best.mean() != worst.mean()
                    && (best.mean() * worst.mean() <= 0.0
                        || bounds.iter().any(|it| it[index].2 != verdict)),
            }
        };
        all.iter().enumerate().map(pair).collect()
    }
}

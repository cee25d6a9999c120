//! Splits one player's lead over another by what the other was doing when it was gained.

use std::{array, collections::BTreeMap};

use snakelab_bench::{Interval, Metric, stats::Differences};
use snakelab_simulator::{Arena, Cause, Course, End, Record, strategies::grid::Scoring};

/// What one snake was doing while the other gained on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It was playing too, or had finished its game.
    Playing,
    /// It was in a long wait without food.
    Stalled,
    /// It had eaten its last food before it starved.
    Starved,
    /// It had crashed with no legal move left.
    Trapped,
    /// It had crashed although it had a legal move.
    Blundered,
    /// It had crashed in a last raid.
    Raided,
    /// It was a bot that had failed.
    Failed,
}

impl Phase {
    /// Every phase, in the order of the variants.
    pub const ALL: &[Self] = &[
        Self::Playing,
        Self::Stalled,
        Self::Starved,
        Self::Trapped,
        Self::Blundered,
        Self::Raided,
        Self::Failed,
    ];

    /// The phase of a game at the move with this number, which may lie beyond its end.
    pub(super) fn at(number: u32, (record, course): Game<'_>) -> Self {
        let stall = course.stalls.get(course.stalls.partition_point(|stall| stall.end <= number));
        match course.cause {
            Cause::Starved if number > course.meals.last().copied().unwrap_or(0) => Self::Starved,
            _ if stall.is_some_and(|stall| stall.contains(&number)) => Self::Stalled,
            _ if number <= record.moves => Self::Playing,
            _ if course.is_last_raid => Self::Raided,
            Cause::Stalled => Self::Stalled,
            Cause::Trapped => Self::Trapped,
            Cause::Blunder => Self::Blundered,
            Cause::Failed(_) => Self::Failed,
            _ => Self::Playing,
        }
    }
}

pub(super) type Game<'a> = (&'a Record, &'a Course);
/// A value for each [`Phase`].
type Parts = [f64; Phase::ALL.len()];

/// A mean with its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Its 95 % interval.
    pub ci95: Option<Interval>,
}

/// A lead in a run's metric, which is positive where the first player is better, and its parts.
#[derive(Clone, Debug, PartialEq)]
pub struct Split {
    /// The mean lead.
    pub lead: Estimate,
    /// For each phase, what the first player gained while the second was in it, less the reverse.
    /// The means sum to the lead.
    pub parts: Vec<(Phase, Estimate)>,
}

impl Split {
    /// Splits the lead over pairs of games. As in a summary, the repeats of a board are averaged.
    pub(crate) fn of<'a>(
        pairs: impl Iterator<Item = [Game<'a>; 2]>,
        arena: &Arena,
        metric: Metric,
    ) -> Option<Self> {
        let mut boards = Vec::new();
        let mut repeats = BTreeMap::<usize, Vec<Parts>>::new();
        for [a, b] in pairs {
            let parts = parts(a, b).map(|score| metric.of(score, a.0.open));
            match arena.fixed_board(a.0.seed) {
                Some(board) => repeats.entry(board).or_default().push(parts),
                None => boards.push(parts),
            }
        }
        boards.extend(repeats.values().map(|all| {
            array::from_fn(|phase| all.iter().map(|it| it[phase]).sum::<f64>() / all.len() as f64)
        }));
        let estimate = |value: &dyn Fn(&Parts) -> f64| {
            let mut all = Differences::default();
            boards.iter().for_each(|parts| all.add(value(parts)));
            let sample = all.sample();
            Estimate { mean: sample.mean(), ci95: all.fixed_test(sample.critical_value()).ci95 }
        };
        (!boards.is_empty()).then(|| Self {
            lead: estimate(&|parts| parts.iter().sum()),
            parts: Phase::ALL
                .iter()
                .map(|&it| (it, estimate(&|parts| parts[it as usize])))
                .collect(),
        })
    }

    /// The part of one phase.
    pub fn part(&self, phase: Phase) -> Estimate {
        self.parts[phase as usize].1
    }

    /// The phase in which the first player gained most.
    pub fn largest(&self) -> Phase {
        let parts = self.parts.iter().rev();
        parts
            .max_by(|one, other| one.1.mean.total_cmp(&other.1.mean))
            .map_or(Phase::Playing, |it| it.0)
    }
}

/// The parts of `a`'s lead in score on one seed.
fn parts(a: Game<'_>, b: Game<'_>) -> Parts {
    let mut parts = Parts::default();
    for ((record, course), rival, sign) in [(a, b, 1.0), (b, a, -1.0)] {
        let after_its_end = Phase::at(u32::MAX, rival) as usize;
        match record.options.scoring(record.rules) {
            // Without refill, food that one snake eats sooner is no gain: the other may eat as much later.
            Scoring::FoodsEaten if record.refill != Some(false) => {
                course
                    .meals
                    .iter()
                    .for_each(|&meal| parts[Phase::at(meal, rival) as usize] += sign);
            }
            Scoring::MovesToFill if record.end == End::Full => {
                parts[after_its_end] +=
                    sign * f64::from(rival.0.score.saturating_sub(record.score));
            }
            Scoring::MovesToFill => {}
            _ => {
                parts[after_its_end] += sign * f64::from(record.score.saturating_sub(rival.0.score))
            }
        }
    }
    parts
}

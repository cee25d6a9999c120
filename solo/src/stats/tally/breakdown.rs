//! Games added up by the kind of board.

use std::collections::BTreeMap;

use snakelab_bench::{
    Interval, Metric,
    stats::{Differences, Sample},
};
use snakelab_simulator::Record;

use super::repeats::BoardResults;
use crate::{Factor, Group, GroupStanding};

/// For each factor and band of its values, the sums of each player.
#[derive(Default)]
pub(super) struct Breakdown(BTreeMap<(Factor, Band), Vec<Sums>>);

/// The least and the greatest value of a band.
type Band = (u32, u32);

#[derive(Clone, Default)]
struct Sums {
    metric: Sample,
    share: Sample,
    cleared: Sample,
    /// The metric less that of the first player.
    lead: Differences,
    /// The metric less that of each earlier player, unless there are too many.
    differences: Vec<Differences>,
}

impl Breakdown {
    /// Adds a board, on which each player's metric is among `values`.
    pub fn add(&mut self, results: &BoardResults, values: &[f64]) {
        let players = results.players.len();
        for key in Factor::ALL.iter().filter_map(|&by| Some((by, band(by, &results.first)?))) {
            let sums = self.0.entry(key).or_insert_with(|| vec![Sums::default(); players]);
            for (player, sums) in sums.iter_mut().enumerate() {
                let value = values[player];
                sums.metric.add(value);
                sums.share.add(results.value(player, Metric::Share));
                sums.lead.add(value - values[0]);
                if players <= Group::MAX_PAIRED {
                    sums.differences.resize(player, Differences::default());
                    sums.differences
                        .iter_mut()
                        .zip(values)
                        .for_each(|(it, other)| it.add(value - other));
                }
                if let Some(cleared) = results.players[player].cleared() {
                    sums.cleared.add(cleared);
                }
            }
        }
    }

    pub fn groups(&self, names: &[&str]) -> Vec<Group> {
        let standing = |(&name, sums): (&&str, &Sums)| GroupStanding {
            name: name.to_owned(),
            mean: sums.metric.mean(),
            ci95: sums.metric.interval(),
            share: sums.share.mean(),
            cleared: (sums.cleared.count() > 0).then(|| sums.cleared.mean()),
            diff_ci95: sums.lead.fixed_test(sums.metric.critical_value()).ci95,
        };
        let groups = self.0.iter().map(|(&(by, (from, to)), sums)| Group {
            by,
            from,
            to,
            games: sums[0].metric.count(),
            strategies: names.iter().zip(sums).map(standing).collect(),
            differences: intervals_of_differences(sums),
        });
        groups.collect()
    }
}

fn intervals_of_differences(sums: &[Sums]) -> Vec<Vec<Option<Interval>>> {
    // All have as many games, so the slow search for Student's t is made once.
    let critical_value = sums[0].metric.critical_value();
    let interval = |differences: &Differences| differences.fixed_test(critical_value).ci95;
    sums.iter().map(|sums| sums.differences.iter().map(interval).collect()).collect()
}

/// The bands are fixed, so that those of different runs compare.
fn band(factor: Factor, record: &Record) -> Option<Band> {
    let (cells, open) = (u32::from(record.size.area()), u32::from(record.open));
    let percent = |part: u32, whole: u32| (100 * part + whole / 2) / whole.max(1);
    let steps_of =
        |width: u32, value: u32| (value / width * width, value / width * width + width - 1);
    Some(match factor {
        Factor::Size => match (cells / 100).checked_ilog2() {
            Some(doublings) => (100 << doublings, (200 << doublings) - 1),
            None => (4, 99),
        },
        Factor::Walls if record.level.is_none() => {
            steps_of(5, percent(cells.saturating_sub(open), cells))
        }
        Factor::Food if record.rules.has_food() => {
            let food = percent(record.food.into(), open);
            steps_of(if food < 5 { 1 } else { 5 }, food)
        }
        Factor::Level => steps_of(1, record.level?.number().into()),
        Factor::Walls | Factor::Food => return None,
    })
}

//! The tables of the ranking and of its pairs.

use itertools::Itertools;
use snakelab_simulator::{
    Catalog, Course,
    strategies::grid::{Rules, Scoring},
};
use snakelab_solo::{Plan, Standing, Summary};

use crate::{
    Table,
    format::{self, MISSING, percent},
    summary::neighbours,
    table::Column,
};

/// With more strategies than this, only neighbours in the ranking are listed as pairs.
pub(crate) const MAX_FOR_ALL_PAIRS: usize = 6;

/// Suggests the strategy that is designed for a plan's boards, unless the plan already includes it.
/// The default strategies are designed for the default rules, so those need no advice.
pub fn strategy_advice(plan: &Plan, catalog: &Catalog) -> Option<String> {
    let &[rules] = plan.contest.arena.rules() else { return None };
    if rules == Rules::default() {
        return None;
    }
    let Some(listing) = catalog.specialist_for(&plan.contest.arena) else {
        return Some(
            "No strategy is made for these boards; `snakelab strategies` says what each needs."
                .into(),
        );
    };
    let name = listing.about.name;
    let is_entered =
        plan.players.iter().any(|entry| entry.name.split([':', '#']).next() == Some(name));
    (!is_entered).then(|| format!("{name} is made for these boards; enter it with -s {name}."))
}

pub(crate) fn standings(summary: &Summary) -> Table {
    let number = |value| format::number(summary.metric, value);
    let decimal = |value: Option<f64>| value.map_or(MISSING.to_owned(), |it| format!("{it:.1}"));
    let fills = summary.scoring == Some(Scoring::MovesToFill);
    let any = |share: fn(&Standing) -> f64| summary.strategies.iter().any(|it| share(it) > 0.0);
    let has_levels = summary.strategies.iter().any(|standing| standing.cleared.is_some());
    let crashed = if any(|it| it.failed) { "snake crashed" } else { "crashed" };
    let columns: [Column<'_, Standing>; _] = [
        ("#", &|it| Some(it.rank.to_string())),
        ("strategy", &|it| Some(it.name.clone())),
        ("filled", &|it| fills.then(|| percent(it.filled))),
        ("mean", &|it| Some(number(it.mean))),
        ("95 % interval", &|it| Some(format::interval(it.ci95, number))),
        ("median", &|it| Some(number(it.median))),
        ("share", &|it| Some(format!("{:.3}", it.share))),
        ("relative", &|it| Some(format!("{:.3}", it.relative))),
        ("cleared", &|it| has_levels.then(|| percent(it.cleared.unwrap_or(0.0)))),
        (crashed, &|it| (!has_levels).then(|| percent(it.crashed - it.last_raids))),
        (Course::LAST_RAID, &|it| any(|it| it.last_raids).then(|| percent(it.last_raids))),
        ("starved", &|it| any(|it| it.starved).then(|| percent(it.starved))),
        ("ns/move", &|it| Some(decimal(it.ns_per_move))),
        ("bot failed", &|it| any(|it| it.failed).then(|| percent(it.failed))),
        ("moves to fill", &|it| fills.then(|| decimal(it.moves_to_fill))),
        ("eaten", &|it| fills.then(|| decimal(Some(it.eaten)))),
    ];
    Table::of_columns(&columns, 1, &summary.ranking())
}

/// The table of paired differences: all pairs, or only adjacent ones if there are many strategies.
pub(crate) fn pairs(summary: &Summary) -> Table {
    let ranking = summary.ranking();
    let pairs = if ranking.len() > MAX_FOR_ALL_PAIRS {
        neighbours(summary)
    } else {
        let all = ranking.iter().array_combinations();
        all.filter_map(|[a, b]| summary.pair(&a.name, &b.name)).collect()
    };
    let number = |value| format::signed(summary.metric, value);
    let rows = pairs.into_iter().map(|pair| {
        let p = format::p_value(pair.p_adjusted);
        let verdict = format::pair_verdict(&pair);
        let interval = format::interval(pair.ci95, number);
        let tally = format!("{}/{}/{}", pair.wins, pair.ties, pair.losses);
        vec![pair.a, pair.b, number(pair.mean_diff), interval, tally, p, verdict]
    });
    let header = ["a", "b", "a - b", "95 % interval", "won/tied/lost", "p", "verdict"];
    Table::new(&header, 2..6, rows)
}

//! The tables of the ranking and of its pairs.

use snakelab_simulator::{
    Catalog, Course,
    strategies::grid::{Rules, Scoring},
};
use snakelab_solo::{Plan, Standing, Summary};

use crate::{
    Table,
    format::{self, MISSING, percent},
    screen::{Screen, against_best},
    table::Column,
};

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
        plan.players.iter().any(|entry| entry.own_name().split(':').next() == Some(name));
    (!is_entered).then(|| format!("{name} is made for these boards, and is the player to beat."))
}

/// The table of the ranking, with names of at most this many columns.
pub(crate) fn standings(summary: &Summary, name_columns: usize) -> Table {
    let (labels, ranking) = (format::labels(summary, name_columns), summary.ranking());
    let names = Vec::from_iter(ranking.iter().map(|it| it.name.as_str()));
    let against_best =
        against_best(&names, |[best, other]| Some(summary.pair(best, other)?.verdict));
    let number = |value| format::number(summary.metric, value);
    let decimal = |value: Option<f64>| value.map_or(MISSING.to_owned(), |it| format!("{it:.1}"));
    let fills = summary.scoring == Some(Scoring::MovesToFill);
    let any = |share: fn(&Standing) -> f64| summary.strategies.iter().any(|it| share(it) > 0.0);
    let has_levels = summary.strategies.iter().any(|standing| standing.cleared.is_some());
    let crashed = if any(|it| it.failed) { "snake crashed" } else { "crashed" };
    let columns: [Column<'_, Standing>; _] = [
        ("#", &|it| Some(it.rank.to_string())),
        ("strategy", &|it| Some(labels.of(&it.name))),
        ("filled", &|it| fills.then(|| percent(it.filled))),
        ("mean", &|it| Some(number(it.mean))),
        ("95 % interval", &|it| Some(format::interval(it.ci95, number))),
        ("verdict", &|it| against_best(&it.name)),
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
    Table::of_columns(&columns, 1, &ranking)
        .with_data(&Vec::from_iter(ranking.iter().map(|it| &it.data)))
}

/// The table of the paired differences that a screen shows. Each has the new player first, or else the better.
pub(crate) fn pairs(summary: &Summary, screen: &Screen, name_columns: usize) -> Table {
    let labels = format::labels(summary, name_columns);
    let ranking = Vec::from_iter(summary.ranking().iter().map(|it| it.name.as_str()));
    let new = summary.focus.as_ref().map(|[new, _]| new.as_str());
    let pairs = screen.pairs(&ranking, new).into_iter();
    let pairs = pairs
        .filter_map(|[a, b]| if new == Some(b) { summary.pair(b, a) } else { summary.pair(a, b) });
    let number = |value| format::signed(summary.metric, value);
    let rows = pairs.map(|pair| {
        let p = format::p_value(pair.p_adjusted);
        let verdict = format::pair_verdict(&pair, &labels);
        let interval = format::interval(pair.ci95, number);
        let tally = format!("{}/{}/{}", pair.wins, pair.ties, pair.losses);
        vec![
            labels.of(&pair.a),
            labels.of(&pair.b),
            number(pair.mean_diff),
            interval,
            tally,
            p,
            verdict,
        ]
    });
    let header = ["a", "b", "a - b", "95 % interval", "won/tied/lost", "p (Holm)", "verdict"];
    Table::new(&header, 2..6, rows)
}

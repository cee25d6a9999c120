//! The ranking, for a terminal.

use snakelab_simulator::{
    Catalog, Course,
    strategies::grid::{Rules, Scoring},
};
use snakelab_solo::{Plan, Standing, Summary};

use crate::{
    Table,
    format::{self, MISSING, penalty},
    positions::positions,
    summary::neighbours,
};

/// With more strategies than this, only neighbours in the ranking are listed as pairs.
const MAX_FOR_ALL_PAIRS: usize = 6;

/// The strategies from best to worst, and then their paired differences.
pub fn ranking_table(summary: &Summary) -> String {
    let games = format::games(summary);
    let unit = format::unit(summary);
    let direction = format::direction(summary.better);
    let mut text = format!("{games}\nMean of {unit}; {direction}\n\n{}\n", standings(summary));
    text.extend(penalty(summary).map(|penalty| format!("\n{penalty}\n")));
    text.extend(positions(summary));
    let which = match summary.strategies.len() {
        0 | 1 => return text,
        2..=MAX_FOR_ALL_PAIRS => "Paired by seed",
        _ => "Neighbours paired by seed (--format json has all pairs)",
    };
    format!("{text}\n{which}, with p corrected by Holm's method\n\n{}\n", pairs(summary))
}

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
    type Cell<'a> = &'a dyn Fn(&Standing) -> String;
    let number = |value| format::number(summary.metric, value);
    let decimal = |value: Option<f64>| value.map_or(MISSING.to_owned(), |it| format!("{it:.1}"));
    let fills = summary.scoring == Some(Scoring::MovesToFill);
    let has_levels = summary.strategies.iter().any(|standing| standing.cleared.is_some());
    let has_failures = summary.strategies.iter().any(|standing| standing.failed > 0.0);
    let has_starved = summary.strategies.iter().any(|standing| standing.starved > 0.0);
    let has_raids = summary.strategies.iter().any(|standing| standing.last_raids > 0.0);
    let crashed = if has_failures { "snake crashed" } else { "crashed" };
    let all_columns: [(&str, bool, Cell<'_>); _] = [
        ("#", true, &|it| it.rank.to_string()),
        ("strategy", true, &|it| it.name.clone()),
        ("filled", fills, &|it| format::percent(it.filled)),
        ("mean", true, &|it| number(it.mean)),
        ("95 % interval", true, &|it| format::interval(it.ci95, number)),
        ("median", true, &|it| number(it.median)),
        ("share", true, &|it| format!("{:.3}", it.share)),
        ("relative", true, &|it| format!("{:.3}", it.relative)),
        ("cleared", has_levels, &|it| format::percent(it.cleared.unwrap_or(0.0))),
        (crashed, !has_levels, &|it| format::percent(it.crashed - it.last_raids)),
        (Course::LAST_RAID, has_raids, &|it| format::percent(it.last_raids)),
        ("starved", has_starved, &|it| format::percent(it.starved)),
        ("ns/move", true, &|it| decimal(it.ns_per_move)),
        ("bot failed", has_failures, &|it| format::percent(it.failed)),
        ("moves to fill", fills, &|it| decimal(it.moves_to_fill)),
        ("eaten", fills, &|it| decimal(Some(it.eaten))),
    ];
    let (header, cells): (Vec<_>, Vec<_>) =
        all_columns.into_iter().filter(|it| it.1).map(|(title, _, cell)| (title, cell)).unzip();
    let rows = summary.ranking().into_iter().map(|it| cells.iter().map(|cell| cell(it)).collect());
    Table::new(&header, (0..header.len()).filter(|&column| column != 1), rows)
}

/// The table of paired differences: all pairs, or only adjacent ones if there are many strategies.
pub(crate) fn pairs(summary: &Summary) -> Table {
    let ranking = summary.ranking();
    let pairs = if ranking.len() > MAX_FOR_ALL_PAIRS {
        neighbours(summary)
    } else {
        let all = (0..ranking.len()).flat_map(|a| (a + 1..ranking.len()).map(move |b| (a, b)));
        all.filter_map(|(a, b)| summary.pair(&ranking[a].name, &ranking[b].name)).collect()
    };
    let number = |value| format::signed(summary.metric, value);
    let rows = pairs.into_iter().map(|pair| {
        let p = format::p_value(pair.p_adjusted);
        let verdict = format::verdict(&pair);
        let interval = format::interval(pair.ci95, number);
        let tally = format!("{}/{}/{}", pair.wins, pair.ties, pair.losses);
        vec![pair.a, pair.b, number(pair.mean_diff), interval, tally, p, verdict]
    });
    Table::new(
        &["a", "b", "a - b", "95 % interval", "won/tied/lost", "p", "verdict"],
        [2, 3, 4, 5],
        rows,
    )
}

//! The ranking, for a terminal.

use snakelab_bench::{Pair, Standing, Summary};
use snakelab_simulator::{End, strategies::grid::Rules};

use crate::{
    Table,
    words::{self, MISSING},
};

/// With more strategies than this, only neighbours in the ranking are listed as pairs.
const MOST_FOR_ALL_PAIRS: usize = 6;

/// The strategies from best to worst, and then their paired differences.
pub fn ranking_table(summary: &Summary) -> String {
    let (games, unit, direction) =
        (words::games(summary), words::unit(summary), words::direction(summary.better));
    let mut text = format!("{games}\nMean of {unit}; {direction}\n\n{}\n", standings(summary));
    let has_filled = |standing: &Standing| standing.ends.contains_key(End::Full.name());
    if summary.rules == [Rules::Classic.name()] && !summary.strategies.iter().any(has_filled) {
        text +=
            "\nNo game filled its board, so each scores its limit. Try -s cycle or -s zigzag.\n";
    }
    let which = match summary.strategies.len() {
        0 | 1 => return text,
        2..=MOST_FOR_ALL_PAIRS => "Paired by seed",
        _ => "Neighbours paired by seed (--format json has all pairs)",
    };
    format!("{text}\n{which}, with p corrected by Holm's method\n\n{}\n", pairs(summary))
}

/// Each strategy, from the best, against the next.
pub(crate) fn neighbours(summary: &Summary) -> Vec<Pair> {
    summary
        .ranking()
        .windows(2)
        .filter_map(|two| summary.pair(&two[0].name, &two[1].name))
        .collect()
}

pub(crate) fn standings(summary: &Summary) -> Table {
    let number = |value| words::number(summary.metric, value);
    let percent = |share: f64| format!("{:.1} %", 100.0 * share);
    let has_levels = summary.strategies.iter().any(|standing| standing.cleared.is_some());
    let has_failures = summary.strategies.iter().any(|standing| standing.failed > 0.0);
    let rows = summary.ranking().into_iter().map(|standing| {
        let mut row = vec![
            standing.rank.to_string(),
            standing.name.clone(),
            number(standing.mean),
            words::interval(standing.ci95, number),
            number(standing.median),
            format!("{:.3}", standing.share),
            format!("{:.3}", standing.relative),
            percent(standing.cleared.unwrap_or(standing.crashed)),
            standing.ns_per_move.map_or(MISSING.to_owned(), |time| format!("{time:.1}")),
        ];
        row.extend(has_failures.then(|| percent(standing.failed)));
        row
    });
    let ending = if has_levels { "cleared" } else { "crashed" };
    let mut header = vec![
        "#",
        "strategy",
        "mean",
        "95 % interval",
        "median",
        "share",
        "relative",
        ending,
        "ns/move",
    ];
    header.extend(has_failures.then_some("bot failed"));
    Table::new(&header, (0..header.len()).filter(|&column| column != 1), rows)
}

/// All pairs in the order of the ranking, or of many strategies only the neighbours.
pub(crate) fn pairs(summary: &Summary) -> Table {
    let ranking = summary.ranking();
    let pairs = if ranking.len() > MOST_FOR_ALL_PAIRS {
        neighbours(summary)
    } else {
        let all = (0..ranking.len()).flat_map(|a| (a + 1..ranking.len()).map(move |b| (a, b)));
        all.filter_map(|(a, b)| summary.pair(&ranking[a].name, &ranking[b].name)).collect()
    };
    let number = |value| words::signed(summary.metric, value);
    let rows = pairs.into_iter().map(|pair| {
        let p = words::p_value(pair.p_adjusted);
        let (verdict, interval) = (words::verdict(&pair), words::interval(pair.ci95, number));
        let tally = format!("{}/{}/{}", pair.wins, pair.ties, pair.losses);
        vec![pair.a, pair.b, number(pair.mean_diff), interval, tally, p, verdict]
    });
    Table::new(
        &["a", "b", "a - b", "95 % interval", "won/tied/lost", "p", "verdict"],
        [2, 3, 4, 5],
        rows,
    )
}

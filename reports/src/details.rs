//! Text reports beyond the ranking: quantiles, endings, means by kind of board, and the seeds with
//! the largest differences.

use snakelab_bench::{Gap, Interval, Pair, Verdict};
use snakelab_simulator::End;
use snakelab_solo::{Group, Summary};

use crate::{
    Table,
    format::{self, NAME_COLUMNS, counted, grouped, penalty},
};

/// The verdict of a comparison, with its difference and its tally.
pub(crate) fn verdict_text(summary: &Summary) -> String {
    let Some(pair) = summary.pairs.first() else { return String::new() };
    let Pair { wins, ties, losses, .. } = pair;
    let labels = format::labels(summary, NAME_COLUMNS);
    let [a, b] = [&pair.a, &pair.b].map(|name| labels.of(name));
    let number = |value| format::signed(summary.metric, value);
    let verdict = match summary.has_too_few_games() {
        true => "too few games for a verdict".to_owned(),
        false => format::pair_verdict(pair, &labels),
    };
    let test = match summary.first_look {
        Some(_) => "allowing for the repeated looks",
        None => "for a fixed sample",
    };
    let has_looked = summary.first_look.is_some() && !summary.has_too_few_games();
    let is_stuck = has_looked && pair.verdict == Verdict::Undecided && pair.is_all_ties();
    let remark = if is_stuck { "\nTo look further, raise --min-games and --games." } else { "" };
    format!(
        "{verdict}{remark}\n{a} - {b}: {} {} (95 %: {}, {test})\n\
         {a} won {}, tied {} and lost {}{}",
        number(pair.mean_diff),
        format::unit(summary),
        format::interval(pair.ci95, number),
        counted(*wins, "game"),
        grouped(*ties),
        grouped(*losses),
        penalty(summary).map(|penalty| format!("\n{penalty}")).unwrap_or_default(),
    )
}

pub(crate) fn quantiles(summary: &Summary) -> Table {
    let rows = summary.ranking().into_iter().map(|standing| {
        let it = standing.quantiles;
        let values = [it.min, it.p5, it.p25, standing.median, it.p75, it.p95, it.max];
        let numbers = values.map(|value| format::number(summary.metric, value));
        [standing.name.clone()].into_iter().chain(numbers).collect()
    });
    let header = ["quantiles", "min", "5 %", "25 %", "median", "75 %", "95 %", "max"];
    Table::new(&header, 1..header.len(), rows)
}

pub(crate) fn endings(summary: &Summary) -> Table {
    let occurs = |end: &&str| summary.strategies.iter().any(|it| it.ends.contains_key(end));
    let ends = Vec::from_iter(End::ALL.iter().map(|end| end.name()).filter(occurs));
    let rows = summary.ranking().into_iter().map(|standing| {
        let counts = ends.iter().map(|end| grouped(standing.ends.get(end).copied().unwrap_or(0)));
        [standing.name.clone()].into_iter().chain(counts).collect()
    });
    // The ending `crash` means that a bot's process died. Its title says so, or a reader would
    // take it for the snake hitting something.
    let titles = ends.iter().map(|&end| if end == End::BotExit.name() { "bot crash" } else { end });
    let header = Vec::from_iter(["games that ended by"].into_iter().chain(titles));
    Table::new(&header, 1..=ends.len(), rows)
}

/// The table of means on each kind of board, and for two strategies their difference.
pub(crate) fn groups(summary: &Summary) -> Table {
    let mut header = vec!["boards", "games"];
    header.extend(summary.strategies.iter().map(|standing| standing.name.as_str()));
    let is_pair = summary.strategies.len() == 2;
    header.extend(is_pair.then_some("first - second, 95 %"));
    let rows = summary.breakdown.iter().map(|group: &Group| {
        let mut row = vec![format::group(group), grouped(group.games)];
        row.extend(group.strategies.iter().map(|it| format::number(summary.metric, it.mean)));
        if let [_, second] = &group.strategies[..] {
            let lead = second.diff_ci95.map(Interval::negated);
            row.push(format::interval(lead, |value| format::signed(summary.metric, value)));
        }
        row
    });
    Table::new(&header, 1..header.len(), rows)
}

pub(crate) fn largest_losses(summary: &Summary, pair: &Pair, count: usize) -> String {
    let Pair { a, b, a_lost_most, b_lost_most, .. } = pair;
    let seed =
        |gap: &Gap| format!("{} (by {})", gap.seed, format::number(summary.metric, gap.diff.abs()));
    let line =
        |names, gaps: &[Gap]| format::lost_most(names, gaps.iter().take(count).map(seed).collect());
    let lines = [line([a, b], a_lost_most), line([b, a], b_lost_most)];
    let lines: String = lines.into_iter().flatten().collect();
    if lines.is_empty() { lines } else { format!("\n{lines}") }
}

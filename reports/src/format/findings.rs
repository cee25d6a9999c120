//! The sentences in which a report states its findings.

use snakelab_bench::{Interval, Pair, Verdict};
use snakelab_solo::{Group, Standing, Summary};

use super::{
    NAME_COLUMNS, comparison, counted, group, grouped, interval, is_zero, labels, number, p_value,
    penalty, percent, signed, unit,
};
use crate::summary::{focus_pair, has_penalties, neighbours, sizeable_groups, top_pair};

/// The most strategies that one sentence lists.
const MAX_NAMED: usize = 6;

pub(crate) fn headline(summary: &Summary) -> String {
    let ranking = summary.ranking();
    let labels = labels(summary, NAME_COLUMNS);
    match (neighbours(summary).first(), ranking.first()) {
        (_, Some(best)) if ranking.iter().all(|it| it.failed == 1.0) => match ranking.len() {
            1 => format!("{} failed in every game", labels.of(&best.name)),
            _ => "Every bot failed in every game".to_owned(),
        },
        (Some(top), _) if top.verdict == Verdict::A => {
            format!("{} ranks first", labels.of(&top.a))
        }
        (Some(top), _) if top.is_all_ties() => "The best two tie on every seed".to_owned(),
        (Some(_), _) => "These games do not separate the best two".to_owned(),
        (None, only) => only.map(|standing| labels.of(&standing.name)).unwrap_or_default(),
    }
}

/// Says in a line how the new player stands to its rival, or else the best to the next.
pub(crate) fn answer(summary: &Summary) -> String {
    let (labels, unit) = (labels(summary, NAME_COLUMNS), unit(summary));
    let figures = |mean, ci95: Option<Interval>, shown: &dyn Fn(f64) -> String| {
        let range = ci95.map(|_| format!(" (95 %: {})", interval(ci95, shown)));
        format!("{} {unit}{}", shown(mean), range.unwrap_or_default())
    };
    let ranking = summary.ranking();
    let next = ranking.get(1).and_then(|next| summary.pair(&ranking[0].name, &next.name));
    let pair = match focus_pair(summary).or(next) {
        _ if ranking.iter().all(|it| it.failed == 1.0) => return headline(summary),
        Some(pair) => pair,
        None => {
            let Standing { name, mean, ci95, .. } = ranking[0];
            let mean = figures(*mean, *ci95, &|value| number(summary.metric, value));
            return format!("{} has a mean of {mean}", labels.of(name));
        }
    };
    let [a, b] = [&pair.a, &pair.b].map(|name| labels.of(name));
    let verdict = match pair.verdict {
        _ if pair.is_all_ties() => return format!("{a} and {b} tie on every seed"),
        Verdict::A if summary.focus.is_none() && ranking.len() > 2 => {
            format!("{a} ranks first, ahead of {b}")
        }
        verdict => comparison(verdict, [&a, &b]),
    };
    format!(
        "{verdict}: {}",
        figures(pair.mean_diff, pair.ci95, &|value| signed(summary.metric, value))
    )
}

/// Says how far the best strategy leads the next that differs from it, and whether that is significant.
pub(crate) fn lead(summary: &Summary) -> String {
    let ranking = summary.ranking();
    let Some(best) = ranking.first() else { return String::new() };
    let mut sentences = Vec::from_iter(fill_rates(summary));
    sentences.extend(penalty(summary).map(str::to_owned));
    let ties_with_best = |other: &&&Standing| {
        summary.pair(&best.name, &other.name).is_some_and(|it| it.is_all_ties())
    };
    let tied =
        Vec::from_iter(ranking[1..].iter().filter(ties_with_best).map(|it| it.name.as_str()));
    let others = match tied[..] {
        [] => None,
        [other] => Some(other.to_owned()),
        _ => Some(format!("{} others", tied.len())),
    };
    let name = &best.name;
    sentences.extend(others.map(|it| format!("{name} and {it} score the same on every seed.")));
    match top_pair(summary) {
        Some(pair) => sentences.push(lead_of(summary, &pair)),
        None if ranking.len() == 1 => {
            let shown = |value| number(summary.metric, value);
            let range =
                best.ci95.map(|_| format!(" (95 % interval {})", interval(best.ci95, shown)));
            let (mean, range) = (shown(best.mean), range.unwrap_or_default());
            sentences.push(format!("The mean of {name} is {mean} {}{range}.", unit(summary)));
        }
        None => {}
    }
    let outcome =
        if has_penalties(summary) { "score their move limit" } else { "keep their score so far" };
    sentences.extend(ranking.iter().filter(|it| it.failed > 0.0).take(MAX_NAMED).map(|it| {
        let (bot, share) = (&it.name, percent(it.failed));
        format!("The bot {bot} fails in {share} of its games, which {outcome}.")
    }));
    sentences.join(" ")
}

/// Says how often the best strategies filled their boards, if any did.
fn fill_rates(summary: &Summary) -> Option<String> {
    let ranking = summary.ranking();
    let rates =
        ranking.iter().take(MAX_NAMED).map(|it| format!("{} {}", it.name, percent(it.filled)));
    let has_any = has_penalties(summary) && ranking.iter().any(|it| it.filled > 0.0);
    has_any.then(|| format!("Boards filled: {}.", Vec::from_iter(rates).join(", ")))
}

fn lead_of(summary: &Summary, top: &Pair) -> String {
    let shown = |value| number(summary.metric, value);
    let unit = unit(summary);
    let lead = |difference| summary.better.oriented(difference);
    let range = top.ci95.map(|Interval(one, other)| {
        Interval(lead(one).min(lead(other)), lead(one).max(lead(other)))
    });
    let p = p_value(top.p_adjusted);
    let figures =
        range.map(|_| format!(" (95 % interval {}; corrected p {p})", interval(range, shown)));
    let figures = figures.unwrap_or_default();
    let certainty = match (top.verdict, top.games_to_decide) {
        (Verdict::A, _) => "That is more than luck.".to_owned(),
        (_, Some(games)) => {
            format!("That may be luck; about {} games might decide.", grouped(games))
        }
        (_, None) => "These games cannot tell them apart.".to_owned(),
    };
    let Pair { a, b, .. } = top;
    let by = shown(lead(top.mean_diff));
    let has_repeats = summary.strategies[0].played > top.games;
    let games = counted(top.games, if has_repeats { "board" } else { "seed" });
    if is_zero(top.mean_diff) {
        return format!("Over {games}, {a} and {b} have the same mean. {certainty}");
    }
    format!("Over {games}, {a} leads {b} by {by} {unit}{figures}. {certainty}")
}

/// Says on how many kinds of board the first of a pair leads the second, and where most and least.
pub(crate) fn breakdown_findings(summary: &Summary, pair: &Pair) -> String {
    let lead = |kind: &Group| {
        let mean = |name: &str| {
            kind.strategies.iter().find(|it| it.name == name).map_or(0.0, |it| it.mean)
        };
        let lead = summary.better.oriented(mean(&pair.a) - mean(&pair.b));
        if is_zero(lead) { 0.0 } else { lead }
    };
    let mut kinds = Vec::from_iter(sizeable_groups(summary).filter(|kind| kind.games < pair.games));
    kinds.sort_by(|one, other| lead(other).total_cmp(&lead(one)));
    let [best, .., worst] = kinds[..] else {
        return "These boards are all of one kind.".to_owned();
    };
    let ahead = kinds.iter().filter(|kind| lead(kind) > 0.0).count();
    let level = match kinds.iter().filter(|kind| lead(kind) == 0.0).count() {
        0 => String::new(),
        level => format!(", and level on {level}"),
    };
    let place = |kind: &Group| {
        let (lead, seeds) = (signed(summary.metric, lead(kind)), counted(kind.games, "seed"));
        format!("{} (a lead of {lead} on {seeds})", group(kind))
    };
    format!(
        "{} is ahead of {} on {ahead} of {} kinds of board{level}. It does best at {}, and worst at {}. \
         Among so many groups, the extremes are partly luck.",
        pair.a,
        pair.b,
        kinds.len(),
        place(best),
        place(worst)
    )
}

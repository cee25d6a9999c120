//! The sentences in which a report states its findings.

use snakelab_bench::{
    Group, Interval, Pair, SavedRun, Standing, Study, Summary, Verdict, internal::PlanSettings,
};
use snakelab_simulator::Entrant;

use super::{
    NAME_COLUMNS, commit, counted, date_and_time, group, grouped, interval, is_zero, labels,
    number, p_value, penalty, percent, unit,
};
use crate::summary::{has_penalties, neighbours, sizeable_groups, top_pair};

/// The most strategies or kinds of board that one sentence lists.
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
    match tied[..] {
        [] => {}
        [other] => {
            sentences.push(format!("{} and {other} score the same on every seed.", best.name))
        }
        _ => sentences.push(format!(
            "{} and {} others score the same on every seed.",
            best.name,
            tied.len()
        )),
    }
    match top_pair(summary) {
        Some(pair) => sentences.push(lead_of(summary, &pair)),
        None if ranking.len() == 1 => {
            let mean = number(summary.metric, best.mean);
            let range =
                best.ci95.map(|it| interval(Some(it), |value| number(summary.metric, value)));
            let range = range.map(|it| format!(" (95 % interval {it})")).unwrap_or_default();
            sentences.push(format!(
                "The mean of {} is {mean} {}{range}.",
                best.name,
                unit(summary)
            ));
        }
        None => {}
    }
    let outcome =
        if has_penalties(summary) { "score their move limit" } else { "keep their score so far" };
    sentences.extend(ranking.iter().filter(|it| it.failed > 0.0).take(MAX_NAMED).map(|it| {
        format!(
            "The bot {} fails in {} of its games, which {outcome}.",
            it.name,
            percent(it.failed)
        )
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
    let figures = match range {
        Some(_) => format!(
            " (95 % interval {}; corrected p {})",
            interval(range, shown),
            p_value(top.p_adjusted)
        ),
        None => String::new(),
    };
    let certainty = match (top.verdict, top.games_to_decide) {
        (Verdict::A, _) => "That is more than luck.".to_owned(),
        (_, Some(games)) => {
            format!("That may be luck; about {} games might decide.", grouped(games))
        }
        (_, None) => "These games cannot tell them apart.".to_owned(),
    };
    let a = &top.a;
    let b = &top.b;
    let by = shown(lead(top.mean_diff));
    let has_repeats = summary.strategies[0].played > top.games;
    let games = counted(top.games, if has_repeats { "board" } else { "seed" });
    if is_zero(top.mean_diff) {
        return format!("Over {games}, {a} and {b} have the same mean. {certainty}");
    }
    format!("Over {games}, {a} leads {b} by {by} {unit}{figures}. {certainty}")
}

/// Says on how many kinds of board the first of a pair leads the second, and where it does not.
pub(crate) fn breakdown_findings(summary: &Summary, pair: &Pair) -> String {
    let lead = |kind: &Group| {
        let mean = |name: &str| {
            kind.strategies.iter().find(|it| it.name == name).map_or(0.0, |it| it.mean)
        };
        let lead = summary.better.oriented(mean(&pair.a) - mean(&pair.b));
        if is_zero(lead) { 0.0 } else { lead }
    };
    let kinds = Vec::from_iter(sizeable_groups(summary).filter(|kind| kind.games < pair.games));
    if kinds.is_empty() {
        return "These boards are all of one kind.".to_owned();
    }
    let ahead = kinds.iter().filter(|kind| lead(kind) > 0.0).count();
    let behind = kinds.iter().filter(|kind| lead(kind) < 0.0);
    let behind: Vec<_> =
        behind.map(|kind| format!("{} ({})", group(kind), counted(kind.games, "seed"))).collect();
    let level = match kinds.len() - ahead - behind.len() {
        0 => String::new(),
        level => format!(", and level on {level}"),
    };
    let Pair { a, b, .. } = pair;
    let text = format!("{a} is ahead of {b} on {ahead} of {} kinds of board{level}.", kinds.len());
    match behind.len() {
        1..=MAX_NAMED => format!(
            "{text} It is behind at {}; among so many groups that can be luck.",
            behind.join(", ")
        ),
        _ => text,
    }
}

/// Says why a study's runs are not compared with those of the page's first study, which of their
/// seeds count, and which of their entries are one player.
pub(crate) fn why_apart(study: &Study<'_>, first: &Study<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    let (run, other) = (&study.runs[0], &first.runs[0]);
    if run.id != other.id {
        let reason = if !run.plan.arena.is_same_as(&other.plan.arena) {
            "it was played on other boards or under other rules"
        } else if run.plan.metric != other.plan.metric {
            "it has another metric"
        } else if run.plan.shard != other.plan.shard {
            "it is another shard"
        } else if first.summary.strategies.len() + run.plan.entries.len() > Entrant::MAX {
            "a chapter has no room for so many players"
        } else {
            "it has none of the seeds that the first chapter covers"
        };
        lines.push(format!(
            "Run {} is not compared with run {}, because {reason}.",
            run.id, other.id
        ));
    }
    if study.runs.iter().any(|it| it.plan.seeds != run.plan.seeds) {
        lines.push(
            "These runs played different seeds. Only those that all of them share count here."
                .to_owned(),
        );
    }
    lines.extend(study.repeated_players().map(|(name, others)| {
        format!(
            "{name} also stands for {}, with the same result on every seed.",
            others.join(" and ")
        )
    }));
    lines
}

/// Says which run this is, and which version, commit and flags produced it.
pub(crate) fn provenance(run: &SavedRun) -> String {
    provenance_with(run, &run.plan.arena.settings().flags())
}

/// Like [`provenance`], for a run of either kind that was given these flags.
pub(crate) fn provenance_with(
    run: &SavedRun<impl PlanSettings>,
    flags: &[(&str, String)],
) -> String {
    let mut text = format!("Run {}", run.id);
    text.extend(run.label.as_ref().map(|label| format!(" “{label}”")));
    text += &format!(
        ", begun {} UTC with snakelab {}",
        date_and_time(&run.created),
        run.origin.version
    );
    text.extend(commit(&run.origin).map(|commit| format!(" at commit {commit}")));
    text.extend(
        flags.iter().map(|(name, value)| format!(", --{name} {value}").trim_end().to_owned()),
    );
    text.extend(run.plan.arena.board_file().map(|file| format!(", --boards {}", file.name())));
    if run.is_complete() { text } else { text + "; not finished" }
}

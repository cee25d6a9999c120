//! The section that says why the others lose.

use itertools::Itertools;
use snakelab_bench::Pair;
use snakelab_solo::{Causes, Estimate, GameSample, Split, Summary};

use super::Section;
use crate::{
    Table,
    chart::{Charts, MAX_LINES, MAX_ROWS},
    endings::{meaning, occurring_labels, occurring_phases, phase, shares_text, why_behind},
    format::{self, counted, penalty},
    pace,
    summary::is_contest,
};

/// The sample's players are in the order of their ranks. Each of the first is set against the best,
/// and the two of `pair` against each other.
pub(super) fn section(charts: &Charts<'_>, sample: &GameSample, pair: Option<&Pair>) -> Section {
    let summary = charts.summary;
    let question = if pair.is_some() && summary.strategies.iter().any(|it| it.rank > 1) {
        "Why do the others lose?"
    } else if is_contest(summary) {
        "How do their games end?"
    } else {
        "How do its games end?"
    };
    if sample.replayed() == 0 {
        let answer = "These games are too long to go through here; the command “snakelab explain” does that.";
        return Section { question, answers: vec![answer.to_owned()], ..Section::default() };
    }
    let names: Vec<&str> = sample.names.iter().map(String::as_str).collect();
    let players = || names.iter().copied().enumerate();
    let causes = Vec::from_iter(players().map(|(player, name)| (name, sample.causes(player))));
    let curves =
        Vec::from_iter(players().take(MAX_LINES).map(|(it, name)| (name, sample.curves(it))));

    let seeds = Some(sample.replayed() as u64).filter(|&it| it < summary.strategies[0].played);
    let mut answers = Vec::new();
    let (mut splits, mut paces) = (Vec::new(), None);
    for [ahead, behind] in contests(&names, pair) {
        let both = [names[ahead], names[behind]];
        let (name, own_causes) = &causes[behind];
        let differing = summary.pair(both[0], both[1]).filter(|pair| !pair.is_all_ties());
        match differing.zip(sample.split(ahead, behind)) {
            Some((pair, split)) => {
                answers.push(why_behind(summary, &pair, &split, own_causes, seeds));
                answers.extend(own_causes.median_cut().map(|_| shares_text(name, own_causes)));
                if splits.is_empty() {
                    paces = sample.pace_gap(behind, ahead).map(|gap| (gap, [both[1], both[0]]));
                    answers.extend(paces.as_ref().map(|(gap, names)| pace::finding(gap, *names)));
                }
                splits.push((both, split));
            }
            None => answers.push(shares_text(name, own_causes)),
        }
    }
    answers.insert(
        if splits.is_empty() { 0 } else { answers.len() },
        shares_text(names[0], &causes[0].1),
    );

    let sample_note =
        seeds.map(|it| format!(" From the first {}.", counted(it, "seed"))).unwrap_or_default();
    let all_charts = [
        charts.splits(&splits, &sample_note),
        Some(charts.endings(&causes[..causes.len().min(MAX_ROWS)], &sample_note)),
        charts.eaten(&curves, &sample_note),
        charts.pace(&curves, &sample_note),
        charts.survival(&curves, &sample_note),
    ];
    let parts = (!splits.is_empty())
        .then(|| ("The parts of each lead, with 95 % intervals", table(summary, &splits)));
    let mut remarks = remarks(summary, &causes, &sample_note);
    if let Some((gap, _)) = &paces {
        remarks.push(format!(
            "The parts of pace are {}. {}",
            pace::terms().join("; "),
            pace::scope(gap)
        ));
    }
    let paces = paces.map(|(gap, names)| ("Where the moves went", pace::gap_table(&gap, names)));
    Section {
        question,
        answers,
        remarks,
        charts: all_charts.into_iter().flatten().collect(),
        collapsed_tables: parts.into_iter().chain(paces).collect(),
        ..Section::default()
    }
}

/// The indices of the players that are set against each other, the better of each two first.
fn contests(names: &[&str], pair: Option<&Pair>) -> Vec<[usize; 2]> {
    let mut contests: Vec<_> = (1..names.len().min(MAX_LINES)).map(|other| [0, other]).collect();
    let index = |name: &str| names.iter().position(|&it| it == name);
    if let Some((a, b)) = pair.and_then(|pair| index(&pair.a).zip(index(&pair.b))) {
        let chosen = [a.min(b), a.max(b)];
        contests.retain(|&contest| contest != chosen);
        contests.insert(0, chosen);
    }
    contests
}

fn remarks(summary: &Summary, causes: &[(&str, Causes)], sample_note: &str) -> Vec<String> {
    let occurring = occurring_labels(causes).into_iter();
    let terms = occurring.filter_map(|label| Some(format!("{label}: {}.", meaning(label)?)));
    let sample =
        (!sample_note.is_empty()).then(|| format!("This section is a sample.{sample_note}"));
    sample.into_iter().chain(penalty(summary).map(str::to_owned)).chain(terms).collect()
}

fn table(summary: &Summary, splits: &[([&str; 2], Split)]) -> Table {
    let phases = occurring_phases(splits);
    let signed = |value| format::signed(summary.metric, value);
    let cell =
        |it: Estimate| format!("{} ({})", signed(it.mean), format::interval(it.ci95, signed));
    let rows = splits.iter().map(|(names, split)| {
        let parts = phases.iter().map(|&phase| cell(split.part(phase)));
        [names.join(format::over(split.lead.mean)), cell(split.lead)]
            .into_iter()
            .chain(parts)
            .collect()
    });
    let header =
        Vec::from_iter(["pair", "lead"].into_iter().chain(phases.iter().map(|&it| phase(it))));
    Table::new(&header, 1..header.len(), rows)
}

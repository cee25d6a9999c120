//! The chapter of one group: which is best, where, why, and the games themselves.

use snakelab_bench::Pair;
use snakelab_solo::{Factor, GameSample, RunGroup, SavedRun, Summary};

use super::{Brief, Chapter, Purpose, Section, brief, why};
use crate::{
    Chart, ReportError,
    chart::{Charts, MAX_ROWS, Palette},
    details, format, ranking,
    replay::{telling, viewer::Viewer},
    screen::Screen,
    summary::{focus_pair, is_contest, neighbours, top_pair},
};

/// The chapter of `group`, which is one of the page's `groups`. `pair` names the two strategies to
/// look at closely.
pub(super) fn of_group(
    group: &RunGroup<'_>,
    groups: &[RunGroup<'_>],
    pair: Option<[&str; 2]>,
    palette: &Palette,
    purpose: Purpose,
) -> Result<Chapter, ReportError> {
    let summary = &group.summary;
    let charts = Charts { summary, palette };
    let pair = close_pair(summary, pair);
    let differing = pair.as_ref().filter(|pair| !pair.is_all_ties());

    let is_shown = |(place, name): &(usize, &str)| {
        *place < MAX_ROWS || pair.as_ref().is_some_and(|pair| pair.a == *name || pair.b == *name)
    };
    let names = summary.ranking().into_iter().map(|standing| standing.name.as_str());
    let names: Vec<&str> = names.enumerate().filter(is_shown).map(|(_, name)| name).collect();
    let sample = GameSample::new(group, &names)?;
    let why = why::section(&charts, &sample, differing);
    let viewer = purpose
        .room(groups.len())
        .map(|room| telling::of_solo_games(group, &sample, pair.as_ref(), palette, room));
    let viewer = viewer.transpose()?;
    let seeds = Vec::from_iter(differing.map(|pair| charts.seeds(pair)));
    let games = Section::of_games(viewer.as_ref(), seeds, purpose);

    let ranking = ranking_section(&charts, differing);
    let breakdown = breakdown_section(&charts, differing, &group.comparable_runs()?);
    Chapter {
        heading: format::headline(summary),
        notice: brief::notice(group),
        brief: Brief::of_solo_games(group, pair.as_ref(), why.answers.first(), purpose),
        facts: [vec![format::games(summary)], format::runs_of(group, &groups[0])].concat(),
        sections: [ranking, why, breakdown, games].map(Section::shortened).into(),
        viewer: viewer.as_ref().map(Viewer::to_json),
        runs: None,
    }
    .with_search(group, palette)
}

/// The charts that need neither replays nor other runs.
pub(crate) fn charts_of_summary(
    summary: &Summary,
    pair: Option<[&str; 2]>,
    label_room: f64,
) -> Vec<Chart> {
    let palette = &Palette::of(Palette::order_of(summary)).with_label_room(label_room);
    let charts = Charts { summary, palette };
    let pair = close_pair(summary, pair).filter(|pair| !pair.is_all_ties());
    let sections =
        [ranking_section(&charts, pair.as_ref()), breakdown_section(&charts, pair.as_ref(), &[])];
    let seeds = pair.map(|pair| charts.seeds(&pair));
    sections.into_iter().flat_map(Section::into_charts).chain(seeds).collect()
}

/// The pair to look at closely.
fn close_pair(summary: &Summary, asked: Option<[&str; 2]>) -> Option<Pair> {
    let pair = asked.and_then(|[a, b]| summary.pair(a, b)).or_else(|| focus_pair(summary));
    pair.or_else(|| top_pair(summary)).or_else(|| neighbours(summary).into_iter().next())
}

fn ranking_section(charts: &Charts<'_>, pair: Option<&Pair>) -> Section {
    let summary = charts.summary;
    let mut drawn = Vec::from_iter(charts.filled());
    drawn.push(charts.ranking());
    drawn.extend(charts.leads().into_iter().chain(charts.sweeps()));
    drawn.extend(pair.map(|pair| charts.differences(pair)));
    drawn.extend(charts.distributions());
    let mut collapsed_tables = vec![("Quantiles", details::quantiles(summary))];
    if is_contest(summary) {
        collapsed_tables.insert(
            0,
            (
                "Pairs, with p corrected by Holm's method",
                ranking::pairs(summary, &Screen::new(summary.strategies.len(), true), usize::MAX),
            ),
        );
    }
    let data = summary.strategies.iter().any(|it| !it.data.is_empty()).then_some(format::DATA);
    let has_raids = summary.strategies.iter().any(|it| it.last_raids > 0.0);
    let raids = "A last raid is a crash so near the move limit that little food was left to lose; crashed does not count it.";
    let terms = "share is the score ÷ the open cells. relative is the score against the best in this table on the \
                 same seed, where 1 is the best. ns/move is the wall time of a move in nanoseconds.";
    Section {
        question: if is_contest(summary) {
            "Which is best, and how sure is that?"
        } else {
            "How well does it play?"
        },
        answers: vec![format::lead(summary)],
        table: Some(ranking::standings(summary, usize::MAX)),
        remarks: [terms]
            .into_iter()
            .chain(has_raids.then_some(raids))
            .chain(data)
            .map(str::to_owned)
            .collect(),
        charts: drawn,
        collapsed_tables,
        ..Section::default()
    }
}

fn breakdown_section(
    charts: &Charts<'_>,
    pair: Option<&Pair>,
    comparable_runs: &[SavedRun],
) -> Section {
    let summary = charts.summary;
    let by_factor = Factor::ALL.iter().map(|&factor| charts.by_factor(factor, pair));
    let speed = is_contest(summary).then(|| charts.speed()).flatten();
    let others = [charts.cleared(), speed, charts.progress(comparable_runs)];
    Section {
        question: if pair.is_some() { "Where does each win?" } else { "How do the boards matter?" },
        answers: pair.map(|pair| format::breakdown_findings(summary, pair)).into_iter().collect(),
        charts: by_factor.chain(others).flatten().collect(),
        collapsed_tables: vec![("Means by the kind of board", details::groups(summary))],
        ..Section::default()
    }
}

//! The pages of a tournament.

use askama::Template;
use snakelab_bench::{Lab, RunId};
use snakelab_versus::{Plan, Record, RunGroup, rules::Turn};

use super::{Chapter, Report, Section, collect_charts, viewer_page};
use crate::{
    ReportError,
    chart::{self, Palette},
    format,
    replay::{MAX_EMBEDDED_BYTES, versus::Viewer},
    versus::{exits, games, headline, missed_moves_warning, same_opponents, several_seats, tables},
};

const SCRIPT: &str = include_str!("../../templates/versus.js");

#[derive(Template)]
#[template(path = "versus.html")]
struct MatchViewer {
    data: String,
}

/// A chapter for each group. Its viewer has the games that `pair` lost, if the group has those two.
pub(crate) fn report(
    groups: &[RunGroup<'_>],
    pair: Option<[&str; 2]>,
) -> Result<Report, ReportError> {
    let mut palette = Palette::default();
    palette.add(groups.iter().flat_map(RunGroup::names));
    let chapters = groups.iter().map(|group| chapter(group, groups, pair, &palette));
    Report::of_chapters(chapters.collect::<Result<_, _>>()?, SCRIPT)
}

fn chapter(
    group: &RunGroup<'_>,
    groups: &[RunGroup<'_>],
    pair: Option<[&str; 2]>,
    palette: &Palette,
) -> Result<Chapter, ReportError> {
    let summary = &group.summary;
    let terms = "A snake gets a point for each rival that it outlasts in a game, and half a point where \
                 neither outlasts the other; score is its share of those points. The games of a seed count as one sample.";
    let elo = "Elo is measured from the snake that has 0. It is left out for one that won or lost every meeting \
               with the rated snakes, and where these games are too few for it to show a verdict.";
    let remarks = [
        summary.pairs.first().map(|_| terms),
        summary.players.iter().find_map(|player| player.elo).map(|_| elo),
        several_seats(summary),
    ];
    let mut sections = vec![Section {
        question: "Which is best, and how sure is that?",
        answers: missed_moves_warning(summary)
            .map(|it| format!("Warning: {it}."))
            .into_iter()
            .chain(exits(summary))
            .collect(),
        table: Some(tables::standings(summary)),
        remarks: remarks.into_iter().flatten().map(str::to_owned).collect(),
        charts: collect_charts([chart::versus::scores(summary, palette)])?,
        ..Section::default()
    }];
    let deaths = collect_charts([chart::versus::deaths(summary)])?;
    let holm = "p is corrected for the number of pairs, by Holm's method.";
    let default_move = "A snake that misses a move repeats its last one, which need not kill it.";
    for (question, table, remark, charts) in [
        (
            "Who beats whom?",
            tables::pairs(summary, &summary.pairs),
            same_opponents(summary).or((summary.pairs.len() > 1).then_some(holm)),
            Vec::new(),
        ),
        (
            "How do they fare against each opponent?",
            tables::pairs(summary, &summary.meetings),
            Some(holm),
            Vec::new(),
        ),
        ("What do they die of?", tables::causes(summary), None, deaths),
        ("Do they answer in time?", tables::answers(summary), Some(default_move), Vec::new()),
    ] {
        let remarks = remark.map(str::to_owned).into_iter().collect();
        sections.extend(table.is_some().then(|| Section {
            question,
            table,
            remarks,
            charts,
            ..Section::default()
        }));
    }
    let room = MAX_EMBEDDED_BYTES / groups.len();
    let (viewer, contents) = Viewer::of_lost_games(group, pair, palette, room)?;
    sections.push(Section {
        question: "What happened in a game?",
        remarks: vec![contents],
        viewer: Some(MatchViewer { data: viewer.json() }.render()?),
        ..Section::default()
    });
    let facts = [vec![games(summary)], format::runs_of(group, &groups[0])].concat();
    Ok(Chapter { heading: headline(summary), facts, sections })
}

/// A page with only the viewer, which opens at a turn of one game. `saved` is the run that it comes from, if any.
pub fn game_page(
    plan: &Plan,
    saved: Option<(&Lab, RunId)>,
    record: &Record,
    turn: Turn,
) -> Result<String, ReportError> {
    let mut palette = Palette::default();
    palette.add(plan.names());
    let data = Viewer::of_game(plan, saved, record, &palette, turn).json();
    let seed = record.seed;
    let heading =
        saved.map_or(format!("Seed {seed}"), |(_, run)| format!("Run {run}, seed {seed}"));
    viewer_page(heading, MatchViewer { data }.render()?, SCRIPT)
}

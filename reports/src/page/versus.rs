//! The pages of a tournament.

use snakelab_bench::Lab;
use snakelab_versus::{Plan, Record, SavedRun, Summary};

use super::{Chapter, Report, Section, collect_charts, viewer_page};
use crate::{
    ReportError,
    chart::{self, Palette},
    format,
    replay::versus::Viewer,
    versus::{exits, games, headline, missed_moves_warning, several_seats, tables},
};

/// The report of a saved run.
pub fn report(lab: &Lab, run: &SavedRun, summary: &Summary) -> Result<Report, ReportError> {
    let palette = palette(&run.plan);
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
        charts: collect_charts([chart::versus::scores(summary, &palette)])?,
        ..Section::default()
    }];
    let deaths = collect_charts([chart::versus::deaths(summary)])?;
    let holm = "p is corrected for the number of pairs, by Holm's method.";
    let default_move = "A snake that misses a move repeats its last one, which need not kill it.";
    for (question, table, remark, charts) in [
        (
            "Who beats whom?",
            tables::pairs(summary),
            (summary.pairs.len() > 1).then_some(holm),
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
    let (viewer, contents) = Viewer::of_lost_games(lab, run, summary, &palette)?;
    sections.push(Section {
        question: "What happened in a game?",
        remarks: vec![contents],
        viewer: Some(viewer.json()),
        ..Section::default()
    });
    let facts = vec![games(summary), format::provenance_with(run, &run.plan.arena.flags())];
    Report::of_chapters(vec![Chapter { heading: headline(summary), facts, sections }], true)
}

/// A page with only the viewer, for one game of a saved run.
pub fn game_page(lab: &Lab, run: &SavedRun, record: &Record) -> Result<String, ReportError> {
    let viewer = Viewer::of_game(lab, run, record, &palette(&run.plan));
    viewer_page(format!("Run {}, seed {}", run.id, record.seed), Some(viewer.json()), true)
}

fn palette(plan: &Plan) -> Palette {
    let mut palette = Palette::default();
    palette.add(plan.entries.iter().map(|entry| entry.name.as_str()));
    palette
}

//! The pages of a tournament.

use snakelab_bench::{Lab, RunId};
use snakelab_versus::{Plan, Record, RunGroup, rules::Turn};

use super::{Chapter, Game, Purpose, Report, Section, viewer_page};
use crate::{
    ReportError,
    chart::{self, Palette},
    format::{self, NAME_COLUMNS},
    losses::meaning,
    replay::{MAX_EMBEDDED_BYTES, versus},
    tournament::{
        answer, exits, games, headline, missed_moves_warning, occurring_kinds, same_opponents,
        several_seats, tables,
    },
};

/// A chapter for each group. Its viewer has the games that `pair` lost, if the group has those two.
pub(crate) fn report(
    groups: &[RunGroup<'_>],
    pair: Option<[&str; 2]>,
    purpose: Purpose,
) -> Result<Report, ReportError> {
    let palette = Palette::of_saved(groups, groups.iter().flat_map(RunGroup::names));
    let palette = palette.with_label_room(purpose.label_room());
    let chapters = groups.iter().map(|group| chapter(group, groups, pair, &palette, purpose));
    Report::of_chapters(chapters.collect::<Result<_, _>>()?, Game::Versus)
}

fn chapter(
    group: &RunGroup<'_>,
    groups: &[RunGroup<'_>],
    pair: Option<[&str; 2]>,
    palette: &Palette,
    purpose: Purpose,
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
        summary.players.iter().any(|player| !player.data.is_empty()).then_some(format::DATA),
    ];
    let focus = (summary.focus.is_some() && summary.pairs.len() > 1).then(|| answer(summary) + ".");
    let warning = missed_moves_warning(summary).map(|it| format!("Warning: {it}."));
    let mut sections = vec![Section {
        question: "Which is best, and how sure is that?",
        answers: focus.into_iter().chain(warning).chain(exits(summary)).collect(),
        table: Some(tables::standings(summary, NAME_COLUMNS)),
        remarks: remarks.into_iter().flatten().map(str::to_owned).collect(),
        charts: chart::versus::scores(summary, palette).into_iter().collect(),
        ..Section::default()
    }];
    let holm = "p is corrected for the number of pairs, by Holm's method.";
    let on_pairs = same_opponents(summary).or((summary.pairs.len() > 1).then_some(holm));
    let default_move = "A snake that misses a move repeats its last one, which need not kill it.";
    let meetings = tables::pairs(summary, &summary.meetings, NAME_COLUMNS);
    let kinds =
        occurring_kinds(summary).into_iter().map(|it| format!("{}: {}. ", it.name(), meaning(it)));
    let kinds = String::from_iter(kinds) + "“snakelab explain” finds the losing turn of each.";
    for (question, table, remark, chart) in [
        ("Who beats whom?", tables::pairs(summary, &summary.pairs, NAME_COLUMNS), on_pairs, None),
        ("How do they fare against each opponent?", meetings, Some(holm), None),
        ("Why do they lose?", tables::kinds(summary, NAME_COLUMNS), Some(&kinds), None),
        (
            "What do they die of?",
            tables::causes(summary, NAME_COLUMNS),
            None,
            chart::versus::deaths(summary, palette),
        ),
        (
            "Do they answer in time?",
            tables::answers(summary, NAME_COLUMNS),
            Some(default_move),
            None,
        ),
    ] {
        let (remarks, charts) = (Vec::from_iter(remark.map(str::to_owned)), Vec::from_iter(chart));
        sections.push(Section { question, table, remarks, charts, ..Section::default() });
    }
    sections.retain(|section| section.table.is_some());
    if purpose == Purpose::Page {
        let room = MAX_EMBEDDED_BYTES / groups.len();
        sections.push(Section::of_games(versus::viewer_of_group(group, pair, palette, room)?));
    }
    let facts = [vec![games(summary)], format::runs_of(group, &groups[0])].concat();
    Chapter { heading: headline(summary), facts, sections }.with_search(group, palette)
}

/// A page with only the viewer, which opens at a turn of one game. `saved` is the run that it comes from, if any.
pub fn match_page(
    plan: &Plan,
    saved: Option<(&Lab, RunId)>,
    record: &Record,
    turn: Turn,
) -> Result<String, ReportError> {
    let data = versus::viewer_of_game(plan, saved, record, &Palette::of_plan(plan), turn);
    let seed = record.seed;
    let heading =
        saved.map_or(format!("Seed {seed}"), |(_, run)| format!("Run {run}, seed {seed}"));
    viewer_page(heading, data, Game::Versus)
}

//! The pages of a tournament.

use snakelab_bench::{Lab, RunId};
use snakelab_versus::{Plan, Record, RunGroup, Standing, Summary, rules::Turn};

use super::{Brief, Chapter, Game, Purpose, Report, Section, brief, viewer_page};
use crate::{
    ReportError,
    chart::{self, Palette},
    format::{self, NAME_COLUMNS},
    losses::meaning,
    replay::{telling, versus, viewer::Viewer},
    tournament::{exits, games, headline, occurring_kinds, same_opponents, several_seats, tables},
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
    Report::of_chapters(chapters.collect::<Result<_, _>>()?, Game::Versus, purpose)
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
    let mut sections = vec![Section {
        question: "Which is best, and how sure is that?",
        answers: exits(summary).collect(),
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
    let own = own_players(summary, pair);
    let viewer = purpose.room(groups.len()).map(|room| telling::of_matches(group, &own, room));
    let viewer = viewer.transpose()?;
    sections.push(Section::of_games(viewer.as_ref(), Vec::new(), purpose));
    Chapter {
        heading: headline(summary),
        notice: brief::notice(group),
        brief: Brief::of_matches(group, own[0], purpose),
        facts: [vec![games(summary)], format::runs_of(group, &groups[0])].concat(),
        sections,
        viewer: viewer.as_ref().map(Viewer::to_json),
        runs: None,
    }
    .with_search(group, palette)
}

/// The players whose losses matter: `pair`, or else the new one, or else the user's, or else the runner-up.
fn own_players<'a>(summary: &'a Summary, pair: Option<[&str; 2]>) -> Vec<&'a str> {
    let is_own = |it: &&Standing| match (pair, &summary.focus) {
        (Some(pair), _) => pair.contains(&it.name.as_str()),
        (None, Some([new, _])) => it.name == *new,
        (None, None) => it.mean_ms.is_some(),
    };
    let mut own = Vec::from_iter(summary.players.iter().filter(is_own));
    own.extend(summary.players.iter().take(2).next_back().filter(|_| own.is_empty()));
    own.into_iter().map(|player| player.name.as_str()).collect()
}

/// A page with only the viewer, which opens at a turn of one game. `saved` is the run that it comes from, if any.
pub fn match_page(
    plan: &Plan,
    saved: Option<(&Lab, RunId)>,
    record: &Record,
    turn: Turn,
) -> Result<String, ReportError> {
    let Record { seed, rotation, .. } = *record;
    let heading =
        saved.map_or(format!("Seed {seed}"), |(_, run)| format!("Run {run}, seed {seed}"));
    let arguments = saved
        .map(|(lab, run)| versus::arguments(run, (seed, rotation), &Lab::flag_for(lab.folder())));
    let game = (String::new(), None, versus::encode(plan, record, arguments.as_deref())?);
    viewer_page(heading, &Viewer::of_games(seed, vec![game], turn), Game::Versus, None)
}

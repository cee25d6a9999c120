//! HTML pages. Each is a single self-contained file, rendered from `templates/page.html`.

mod chapter;
mod files;
mod notebook;
pub(crate) mod versus;
mod why;

use askama::Template;
use snakelab_simulator::Record;
use snakelab_solo::{RunGroup, profile::Profile};

use crate::{
    Chart, ReportError, Table,
    chart::{ChartResult, Palette},
    chip,
    replay::{MAX_MOVES, viewer_of_games},
};
pub use notebook::summary_html;

/// A page about saved runs, and the charts that are in it.
#[derive(Clone, Debug)]
pub struct Report {
    /// The page's HTML.
    pub html: String,
    /// The page's charts, each with a unique name.
    pub charts: Vec<Chart>,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    title: &'a str,
    chapters: &'a [Chapter],
    /// The code of its viewers, beyond what those of all games share.
    script: &'a str,
}

#[derive(Template)]
#[template(path = "viewer.html")]
struct SoloViewer<'a> {
    data: &'a str,
}

const SOLO_SCRIPT: &str = concat!(
    include_str!("../../templates/game.js"),
    include_str!("../../templates/board.js"),
    include_str!("../../templates/seeds.js"),
    include_str!("../../templates/viewer.js"),
);

#[derive(Default)]
struct Chapter {
    heading: String,
    facts: Vec<String>,
    sections: Vec<Section>,
}

#[derive(Default)]
struct Section {
    question: &'static str,
    /// The paragraphs of the answer.
    answers: Vec<String>,
    table: Option<Table>,
    /// Lines in small print below the table.
    remarks: Vec<String>,
    charts: Vec<Chart>,
    /// Collapsed tables, each with its heading.
    collapsed_tables: Vec<(&'static str, Table)>,
    /// The HTML of the replay viewer, if the section has one.
    viewer: Option<String>,
}

impl Report {
    /// A chapter for each group, and one for the chip if there are profiles, here or saved with the
    /// runs. `pair` names the two
    /// strategies to look at closely; by default, or where a group lacks them, they are its best two.
    pub fn new(
        groups: &[RunGroup<'_>],
        pair: Option<[&str; 2]>,
        profiles: &[Profile],
    ) -> Result<Self, ReportError> {
        let saved = groups.iter().map(Profile::of_group).collect::<Result<Vec<_>, _>>()?;
        let saved = saved.concat();
        let is_saved = |given: &Profile| {
            saved
                .iter()
                .any(|it| (it.run, &it.elf, it.cycles) == (given.run, &given.elf, given.cycles))
        };
        let given = profiles.iter().filter(|profile| !is_saved(profile));
        let profiles = &Vec::from_iter(saved.iter().chain(given).cloned());
        let mut palette = Palette::default();
        groups.iter().for_each(|group| palette.add_strategies_of(&group.summary));
        palette.add(profiles.iter().map(|profile| profile.strategy.as_str()));
        let chapters = groups.iter().map(|group| chapter::of_group(group, groups, pair, &palette));
        let mut chapters = chapters.collect::<Result<Vec<_>, _>>()?;
        if !profiles.is_empty() {
            chapters.push(chip_chapter(profiles, &palette)?);
        }
        Self::of_chapters(chapters, SOLO_SCRIPT)
    }

    fn of_chapters(chapters: Vec<Chapter>, script: &str) -> Result<Self, ReportError> {
        let title = chapters.first().map_or("", |chapter| &chapter.heading);
        let html = Page { title, chapters: &chapters, script }.render()?;
        let mut charts = Vec::new();
        for (index, chapter) in chapters.into_iter().enumerate() {
            let own = chapter.sections.into_iter().flat_map(|section| section.charts);
            charts.extend(
                own.map(|chart| Chart { name: chart_file_stem(&chart.name, index), ..chart }),
            );
        }
        Ok(Self { html, charts })
    }
}

/// The file stem of a chart. From the second chapter on it ends in the chapter's number, except for
/// the chip's chart, which occurs only once.
fn chart_file_stem(name: &str, chapter: usize) -> String {
    if chapter == 0 || name == chip::CHART_NAME {
        name.to_owned()
    } else {
        format!("{name}-{}", chapter + 1)
    }
}

/// An HTML page with only the replay viewer, for named games that were played on one board.
/// It opens after this many moves.
pub fn game_page(games: Vec<(String, Record)>, moves: u32) -> Result<String, ReportError> {
    let mut palette = Palette::default();
    palette.add(games.iter().map(|(name, _)| name.as_str()));
    let title = Vec::from_iter(games.iter().map(|(name, _)| name.as_str())).join(" and ");
    if let Some(longest) =
        games.iter().map(|(_, record)| record.moves).max().filter(|&it| it > MAX_MOVES)
    {
        return Err(ReportError::TooLong(longest));
    }
    let data = &viewer_of_games(games, &palette, moves);
    viewer_page(title, SoloViewer { data }.render()?, SOLO_SCRIPT)
}

fn viewer_page(heading: String, viewer: String, script: &str) -> Result<String, ReportError> {
    let section = Section { viewer: Some(viewer), ..Section::default() };
    let chapter = Chapter { heading, sections: vec![section], ..Chapter::default() };
    Ok(Report::of_chapters(vec![chapter], script)?.html)
}

fn chip_chapter(profiles: &[Profile], palette: &Palette) -> Result<Chapter, ReportError> {
    let section = Section {
        answers: vec![chip::TABLE_NOTE.replace('\n', " ")],
        table: Some(chip::table(profiles)),
        charts: vec![chip::chart(profiles, palette)?],
        ..Section::default()
    };
    Ok(Chapter {
        heading: "On the CH32V003".to_owned(),
        facts: chip::captions(profiles),
        sections: vec![section],
    })
}

fn collect_charts(
    charts: impl IntoIterator<Item = Option<ChartResult>>,
) -> Result<Vec<Chart>, ReportError> {
    charts.into_iter().flatten().collect()
}

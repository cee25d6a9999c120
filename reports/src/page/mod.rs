//! HTML pages. Each is a single self-contained file, rendered from `templates/page.html`.

mod chapter;
mod files;
mod notebook;
mod search;
pub(crate) mod versus;
mod why;

use askama::Template;
use itertools::Itertools;
use snakelab_simulator::Record;
use snakelab_solo::{RunGroup, profile::Profile};

use crate::{
    Chart, ReportError, Table,
    chart::Palette,
    chip::{self, chart::CHART_NAME},
    replay::{MAX_MOVES, viewer_of_games},
};
pub(crate) use chapter::charts_of_summary;
pub use files::remove_report;
pub use notebook::{search_html, summary_html};

/// A page about saved runs, and the charts that are in it.
#[derive(Clone, Debug)]
pub struct Report {
    /// The page's HTML.
    pub html: String,
    /// The page's charts, each with a unique name.
    pub charts: Vec<Chart>,
}

/// What a report is made for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// The whole page.
    Page,
    /// Only its charts, so that the viewer's games are left out.
    Charts {
        /// How much longer than on the page their labels may be.
        label_room: f64,
    },
}

impl Purpose {
    fn label_room(self) -> f64 {
        if let Self::Charts { label_room } = self { label_room } else { 1.0 }
    }
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    title: &'a str,
    chapters: &'a [Chapter],
    game: Game,
}

/// The kind of game, which decides a page's viewer.
#[derive(PartialEq)]
enum Game {
    Solo,
    Versus,
}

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
    /// The JSON of the replay viewer, if the section has one.
    viewer: Option<String>,
}

impl Section {
    /// A chapter's last section: its viewer, and a line on the games that this holds.
    fn of_games((viewer, contents): (String, String)) -> Self {
        let question = "What happened in a game?";
        Self { question, remarks: vec![contents], viewer: Some(viewer), ..Self::default() }
    }
}

impl Report {
    /// A chapter for each group, and one for the chip if there are profiles, here or saved with the
    /// runs. `pair` names the two strategies to look at closely; by default, or where a group lacks
    /// them, they are its new player and its rival, or else its best two.
    pub fn new(
        groups: &[RunGroup<'_>],
        pair: Option<[&str; 2]>,
        profiles: &[Profile],
    ) -> Result<Self, ReportError> {
        Self::of_solo_games(groups, pair, profiles, Purpose::Page)
    }

    pub(crate) fn of_solo_games(
        groups: &[RunGroup<'_>],
        pair: Option<[&str; 2]>,
        profiles: &[Profile],
        purpose: Purpose,
    ) -> Result<Self, ReportError> {
        let saved = groups.iter().map(Profile::of_group).collect::<Result<Vec<_>, _>>()?;
        let paired = Vec::from_iter(saved.iter().filter_map(|group| paired_cycles(group, pair)));
        let saved = saved.concat();
        let key = |it: &Profile| (it.run, it.elf.clone(), it.cycles);
        let given =
            profiles.iter().filter(|profile| !saved.iter().map(key).contains(&key(profile)));
        let profiles = &Vec::from_iter(saved.iter().chain(given).cloned());
        let players = groups.iter().flat_map(|group| Palette::order_of(&group.summary));
        let palette = Palette::of_saved(
            groups,
            players.chain(profiles.iter().map(|it| it.strategy.as_str())),
        );
        let palette = palette.with_label_room(purpose.label_room());
        let chapters =
            groups.iter().map(|group| chapter::of_group(group, groups, pair, &palette, purpose));
        let mut chapters = chapters.collect::<Result<Vec<_>, _>>()?;
        chapters.extend((!profiles.is_empty()).then(|| chip_chapter(profiles, paired, &palette)));
        Self::of_chapters(chapters, Game::Solo)
    }

    fn of_chapters(chapters: Vec<Chapter>, game: Game) -> Result<Self, ReportError> {
        let title = chapters.first().map_or("", |chapter| &chapter.heading);
        let html = Page { title, chapters: &chapters, game }.render()?;
        let mut charts = Vec::new();
        for (index, chapter) in chapters.into_iter().enumerate() {
            for mut chart in chapter.sections.into_iter().flat_map(|section| section.charts) {
                chart.name = chart_file_stem(&chart.name, index);
                charts.push(chart);
            }
        }
        Ok(Self { html, charts })
    }
}

/// The file stem of a chart. From the second chapter on it ends in the chapter's number, except for
/// the chip's chart, which occurs only once.
fn chart_file_stem(name: &str, chapter: usize) -> String {
    if chapter == 0 || name == CHART_NAME {
        name.to_owned()
    } else {
        format!("{name}-{}", chapter + 1)
    }
}

/// An HTML page with only the replay viewer, for named games that were played on one board.
/// It opens after this many moves.
pub fn game_page(games: Vec<(String, Record)>, moves: u32) -> Result<String, ReportError> {
    let names = || games.iter().map(|(name, _)| name.as_str());
    let (palette, title) = (Palette::of(names()), names().join(" and "));
    match games.iter().map(|(_, record)| record.moves).max() {
        Some(longest) if longest > MAX_MOVES => Err(ReportError::TooLong(longest)),
        _ => viewer_page(title, viewer_of_games(games, &palette, moves), Game::Solo),
    }
}

fn viewer_page(heading: String, viewer: String, game: Game) -> Result<String, ReportError> {
    let section = Section { viewer: Some(viewer), ..Section::default() };
    let chapter = Chapter { heading, sections: vec![section], ..Chapter::default() };
    Ok(Report::of_chapters(vec![chapter], game)?.html)
}

fn chip_chapter(profiles: &[Profile], paired: Vec<Section>, palette: &Palette) -> Chapter {
    let section = Section {
        answers: vec![chip::TABLE_NOTE.replace('\n', " ")],
        table: Some(chip::table(profiles)),
        charts: vec![chip::chart::chart(profiles, palette)],
        ..Section::default()
    };
    let sections = [section].into_iter().chain(paired).collect();
    let heading = "On the CH32V003".to_owned();
    Chapter { heading, facts: chip::captions(profiles), sections }
}

/// The cycles of the two players that were asked for, or else of the last two of a group.
fn paired_cycles(profiles: &[Profile], pair: Option<[&str; 2]>) -> Option<Section> {
    let find = |name| profiles.iter().find(|profile| profile.strategy == name);
    let asked = pair.and_then(|[a, b]| Some([find(a)?, find(b)?]));
    let two = asked.or_else(|| Some(profiles.last_chunk()?.each_ref()))?;
    let (caption, table) = chip::pair::paired_cycles(two)?;
    let question = "Which takes fewer cycles?";
    Some(Section { question, answers: vec![caption], table: Some(table), ..Section::default() })
}

//! HTML pages. Each is a single self-contained file, rendered from `templates/page.html`.

mod brief;
mod chapter;
mod files;
mod notebook;
mod search;
pub(crate) mod served;
pub(crate) mod versus;
mod why;

use askama::Template;
use itertools::Itertools;
use rayon::prelude::*;
use snakelab_simulator::Record;
use snakelab_solo::{RunGroup, profile::Profile};

use crate::{
    Chart, ReportError, Table,
    chart::Palette,
    chip::{self, chart::CHART_NAME},
    format::counted,
    replay::{solo, telling::MAX_HELD_BYTES, viewer::Viewer},
};
use brief::Brief;
pub(crate) use chapter::charts_of_summary;
pub use files::remove_report;
pub use notebook::{search_html, summary_html};
use served::{Revision, RunList};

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
    /// A file, which holds the telling games.
    Page,
    /// A page of `snakelab view`, which asks its server for each game.
    Served(Revision),
    /// Only its charts, so that the viewer is left out.
    Charts {
        /// How much longer than on the page their labels may be.
        label_room: f64,
    },
}

impl Purpose {
    fn label_room(self) -> f64 {
        if let Self::Charts { label_room } = self { label_room } else { 1.0 }
    }

    /// The bytes for the games that each of so many chapters holds, if it has a viewer.
    fn room(self, chapters: usize) -> Option<usize> {
        match self {
            Self::Page => Some(MAX_HELD_BYTES / chapters),
            Self::Served(_) => Some(0),
            Self::Charts { .. } => None,
        }
    }

    fn revision(self) -> Option<Revision> {
        if let Self::Served(revision) = self { Some(revision) } else { None }
    }
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    chapters: &'a [Chapter],
    game: Game,
    /// Only a page of `snakelab view` has one.
    revision: Option<Revision>,
}

impl Page<'_> {
    fn title(&self) -> &str {
        self.chapters.first().map_or("", |chapter| &chapter.heading)
    }
}

/// The kind of game, which decides a page's viewer.
#[derive(PartialEq)]
enum Game {
    Solo,
    Versus,
}

impl Game {
    fn frame_name(&self) -> &'static str {
        if *self == Self::Solo { "move" } else { "turn" }
    }
}

#[derive(Default)]
struct Chapter {
    heading: String,
    /// What must be known before all else, such as that the run is not finished.
    notice: Option<String>,
    brief: Brief,
    facts: Vec<String>,
    /// The table of `snakelab view`'s first page.
    runs: Option<RunList>,
    sections: Vec<Section>,
    /// The JSON of its viewer.
    viewer: Option<String>,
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
    collapsed_charts: Vec<Chart>,
    /// Collapsed tables, each with its heading.
    collapsed_tables: Vec<(&'static str, Table)>,
}

impl Section {
    /// A chapter's last section, which its viewer follows.
    fn of_games(viewer: Option<&Viewer>, charts: Vec<Chart>, purpose: Purpose) -> Self {
        let held = viewer.filter(|_| purpose == Purpose::Page).map(|it| {
            let games = counted(it.games.len() as u64, "telling game");
            format!("This file holds {games}, which the menu offers. For any other it gives the command.")
        });
        let question = "What happened in a game?";
        Self { question, remarks: Vec::from_iter(held), charts, ..Self::default() }
    }

    /// The same with all but the first two charts collapsed.
    fn shortened(mut self) -> Self {
        self.collapsed_charts = self.charts.split_off(self.charts.len().min(2));
        self
    }

    fn into_charts(self) -> impl Iterator<Item = Chart> {
        self.charts.into_iter().chain(self.collapsed_charts)
    }

    fn collapsed_titles(&self) -> String {
        self.collapsed_charts.iter().map(|chart| &chart.title).join(" · ")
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
        Self::of_chapters(chapters, Game::Solo, purpose)
    }

    fn of_chapters(
        chapters: Vec<Chapter>,
        game: Game,
        purpose: Purpose,
    ) -> Result<Self, ReportError> {
        let html = Page { chapters: &chapters, game, revision: purpose.revision() }.render()?;
        let mut charts = Vec::new();
        for (index, chapter) in chapters.into_iter().enumerate() {
            for mut chart in chapter.sections.into_iter().flat_map(Section::into_charts) {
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
    let encode = |(name, record): &(String, Record)| {
        Ok((name.clone(), Some(palette.hex(name)), solo::encode(name, record)?))
    };
    let encoded = games.par_iter().map(encode).collect::<Result<_, ReportError>>()?;
    let seed = games.first().map_or(0, |(_, record)| record.seed);
    viewer_page(title, &Viewer::of_games(seed, encoded, moves), Game::Solo, None)
}

fn viewer_page(
    heading: String,
    viewer: &Viewer,
    game: Game,
    revision: Option<Revision>,
) -> Result<String, ReportError> {
    let chapter = Chapter { heading, viewer: Some(viewer.to_json()), ..Chapter::default() };
    Ok(Page { chapters: &[chapter], game, revision }.render()?)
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
    Chapter { heading, facts: chip::captions(profiles), sections, ..Chapter::default() }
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

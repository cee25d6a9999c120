//! The parts that all charts share: title, note, legend, and the style of text.

use std::{fmt::Debug, io, sync::Arc};

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
use textwrap::core::display_width;

use super::{
    numbers::Numbers,
    palette::{FAINT_INK, INK, PAPER},
};

// Sizes in pixels. A chart is narrow enough to be read on a phone, and scales up.
pub(super) const WIDTH: i32 = 480;
pub(super) const MARGIN: i32 = 14;
pub(super) const LINE_HEIGHT: i32 = 17;
const TITLE_LINE_HEIGHT: i32 = 21;
const BOTTOM_MARGIN: i32 = 6;
/// The mean width of a character in the widest fonts that a browser may pick.
const CHARACTER_WIDTH: f64 = 7.4;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type PaintResult = Result<(), DrawingAreaErrorKind<io::Error>>;
pub(super) type Legend = [(String, RGBColor)];

/// A finished chart.
#[derive(Clone, Debug)]
pub struct Chart {
    /// A name for its file.
    pub name: String,
    /// What it shows.
    pub title: String,
    /// The picture, as a report has it.
    pub svg: String,
    pub(super) figure: Figure,
    pub(super) body: Arc<dyn Body>,
}

/// What a chart has below its heading.
pub(super) trait Body: Debug + Send + Sync {
    /// Its height in a report.
    fn height(&self) -> i32;

    /// The height below which its parts would overlap.
    fn least_height(&self) -> i32;

    fn paint(&self, area: &Area<'_>) -> PaintResult;

    /// What it draws. The legend has the names of its colours.
    fn numbers(&self, legend: &Legend) -> Numbers;
}

/// A chart's heading and legend, which are drawn above its body.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    name: String,
    pub(super) title: String,
    pub(super) note: String,
    pub(super) legend: Vec<(String, RGBColor)>,
}

/// A figure's parts at some width, each with the y of its middle.
struct Heading {
    title: Vec<(String, i32)>,
    note: Vec<(String, i32)>,
    /// The left end of each entry of the legend.
    legend: Vec<(i32, i32)>,
    height: i32,
}

impl Figure {
    pub fn new(name: &str, title: &str, note: &str) -> Self {
        Self { name: name.into(), title: title.into(), note: note.into(), legend: Vec::new() }
    }

    /// Says in the note that only the best `count` of `all` are shown, if there are more.
    pub(super) fn of_the_best(mut self, count: usize, all: usize, plural: &str) -> Self {
        self.note.extend((all > count).then(|| format!(" The best {count} of {all} {plural}.")));
        self
    }

    pub(super) fn with_legend(self, keys: impl IntoIterator<Item = (String, RGBColor)>) -> Self {
        Self { legend: keys.into_iter().collect(), ..self }
    }

    pub(super) fn draw(self, body: impl Body + 'static) -> Chart {
        let svg = self.svg(&body, (WIDTH, self.height_with(WIDTH, body.height())));
        let (name, title) = (self.name.clone(), self.title.clone());
        Chart { name, title, svg, figure: self, body: Arc::new(body) }
    }

    /// The height of the whole chart at a width.
    pub(super) fn height_with(&self, width: i32, body_height: i32) -> i32 {
        self.heading(width).height + body_height + BOTTOM_MARGIN
    }

    pub(super) fn svg(&self, body: &dyn Body, (width, height): (i32, i32)) -> String {
        let heading = self.heading(width);
        let mut svg = String::new();
        let page =
            SVGBackend::with_string(&mut svg, (width as u32, height as u32)).into_drawing_area();
        let paint_all = || {
            page.fill(&PAPER)?;
            for (line, y) in &heading.title {
                let bold = ("sans-serif", 20, FontStyle::Bold).into_font().color(&INK);
                page.draw_text(line, &bold.pos(Pos::new(HPos::Left, VPos::Center)), (MARGIN, *y))?;
            }
            for (line, y) in &heading.note {
                page.draw_text(line, &text(HPos::Left).color(&FAINT_INK), (MARGIN, *y))?;
            }
            for ((label, colour), &(x, y)) in self.legend.iter().zip(&heading.legend) {
                page.draw(&Rectangle::new([(x, y - 5), (x + 10, y + 5)], colour.filled()))?;
                page.draw_text(label, &text(HPos::Left), (x + 15, y))?;
            }
            body.paint(&page.margin(heading.height, BOTTOM_MARGIN, 0, 0))?;
            page.present()
        };
        paint_all().expect("SVG is written to a string, which cannot fail");
        drop(page);
        svg
    }

    /// Entries of the legend run left to right and wrap at the margin.
    fn heading(&self, width: i32) -> Heading {
        let mut top = MARGIN;
        let mut lines = |text: &str, usual_columns: i32, line_height| {
            let lines = textwrap::wrap(text, (usual_columns * width / WIDTH) as usize).into_iter();
            Vec::from_iter(lines.filter(|line| !line.is_empty()).map(|line| {
                top += line_height;
                (line.into_owned(), top - line_height + 8)
            }))
        };
        let title = lines(&self.title, 46, TITLE_LINE_HEIGHT);
        let note = lines(&self.note, 64, LINE_HEIGHT);
        let (mut x, mut y) = (MARGIN, top + 4);
        let legend = Vec::from_iter(self.legend.iter().map(|(label, _)| {
            let room = 15 + text_width(label);
            if x > MARGIN && x + room > width - MARGIN {
                (x, y) = (MARGIN, y + LINE_HEIGHT);
            }
            x += room + 14;
            (x - room - 14, y + 9)
        }));
        let height = y + if legend.is_empty() { 0 } else { LINE_HEIGHT + 4 };
        Heading { title, note, legend, height }
    }
}

/// The style of labels: centred vertically, and anchored horizontally at `side`.
pub(super) fn text(side: HPos) -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(&INK).pos(Pos::new(side, VPos::Center))
}

pub(super) fn text_width(text: &str) -> i32 {
    // Cyrillic and Greek letters are wider than Latin ones, of which many are slim.
    let wider =
        text.chars().filter(|it| !it.is_ascii() && (it.is_lowercase() || it.is_uppercase()));
    (CHARACTER_WIDTH * (display_width(text) as f64 + 0.2 * wider.count() as f64)).ceil() as i32
}

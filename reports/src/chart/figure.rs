//! The parts that all charts share: title, note, legend, and the style of text.

use std::io;

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
use textwrap::core::display_width;

use super::palette::{FAINT_INK, INK, PAPER};

// Sizes in pixels. A chart is narrow enough to be read on a phone, and scales up.
pub(super) const WIDTH: i32 = 480;
pub(super) const MARGIN: i32 = 14;
pub(super) const LINE_HEIGHT: i32 = 17;
const BOTTOM_MARGIN: i32 = 6;
/// The mean width of a character in the widest fonts that a browser may pick.
const CHARACTER_WIDTH: f64 = 7.4;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type PaintResult = Result<(), DrawingAreaErrorKind<io::Error>>;

/// A finished chart.
#[derive(Clone, Debug)]
pub struct Chart {
    /// A name for its file.
    pub name: String,
    /// What it shows.
    pub title: String,
    /// The picture.
    pub svg: String,
}

/// A chart's heading and legend, which are drawn above its plot area.
pub(crate) struct Figure {
    name: String,
    title: String,
    note: String,
    legend: Vec<(String, RGBColor)>,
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

    /// Draws the heading and legend, then calls `paint` to fill an area `height` pixels high below
    /// them.
    pub(super) fn draw(self, height: i32, paint: impl FnOnce(&Area<'_>) -> PaintResult) -> Chart {
        let title = textwrap::wrap(&self.title, 46);
        let note = textwrap::wrap(&self.note, 64);
        let note_top = MARGIN + 21 * title.len() as i32;
        let legend = self.legend_offsets();
        let legend_top = note_top + LINE_HEIGHT * note.len() as i32 + 4;
        let top = legend_top + legend.last().map_or(0, |&(_, y)| y + LINE_HEIGHT + 4);
        let mut svg = String::new();
        let page = SVGBackend::with_string(
            &mut svg,
            (WIDTH as u32, (top + height + BOTTOM_MARGIN) as u32),
        )
        .into_drawing_area();
        let paint_all = || {
            page.fill(&PAPER)?;
            for (line, y) in title.iter().zip((MARGIN + 8..).step_by(21)) {
                let bold = ("sans-serif", 20, FontStyle::Bold).into_font().color(&INK);
                page.draw_text(line, &bold.pos(Pos::new(HPos::Left, VPos::Center)), (MARGIN, y))?;
            }
            for (line, y) in note.iter().zip((note_top + 8..).step_by(LINE_HEIGHT as usize)) {
                page.draw_text(line, &text(HPos::Left).color(&FAINT_INK), (MARGIN, y))?;
            }
            for ((label, colour), &(x, y)) in self.legend.iter().zip(&legend) {
                let y = legend_top + y + 9;
                page.draw(&Rectangle::new([(x, y - 5), (x + 10, y + 5)], colour.filled()))?;
                page.draw_text(label, &text(HPos::Left), (x + 15, y))?;
            }
            paint(&page.margin(top, BOTTOM_MARGIN, 0, 0))?;
            page.present()
        };
        paint_all().expect("SVG is written to a string, which cannot fail");
        drop(page);
        Chart { name: self.name, title: self.title, svg }
    }

    /// The offset of each legend entry in pixels. Entries run left to right and wrap at the margin.
    fn legend_offsets(&self) -> Vec<(i32, i32)> {
        let (mut x, mut y) = (MARGIN, 0);
        let places = self.legend.iter().map(|(label, _)| {
            let width = 15 + text_width(label);
            if x > MARGIN && x + width > WIDTH - MARGIN {
                (x, y) = (MARGIN, y + LINE_HEIGHT);
            }
            x += width + 14;
            (x - width - 14, y)
        });
        places.collect()
    }
}

/// The style of labels: centred vertically, and anchored horizontally at `side`.
pub(super) fn text(side: HPos) -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(&INK).pos(Pos::new(side, VPos::Center))
}

pub(super) fn text_width(text: &str) -> i32 {
    (CHARACTER_WIDTH * display_width(text) as f64).ceil() as i32
}

//! The parts that all charts share: title, note, legend, and the style of text and axes.

use std::{io, ops::Range};

use plotters::{
    coord::{Shift, types::RangedCoordf64},
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
use textwrap::core::display_width;

use super::{
    Chart, ChartResult,
    palette::{FAINT_INK, GRID, INK, PAPER},
};
use crate::{ReportError, format};

// Sizes in pixels. A chart is narrow enough to be read on a phone, and scales up.
pub(super) const WIDTH: i32 = 480;
pub(super) const MARGIN: i32 = 14;
pub(super) const LINE_HEIGHT: i32 = 17;
pub(super) const X_AXIS_HEIGHT: i32 = 42;
const BOTTOM_MARGIN: i32 = 6;
/// The mean width of a character in the widest fonts that a browser may pick.
const CHARACTER_WIDTH: f64 = 7.4;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Axes<'a, 'b> =
    ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
pub(super) type PaintResult = Result<(), DrawingAreaErrorKind<io::Error>>;

/// A chart's heading and legend, which are drawn above its plot area.
pub(crate) struct Figure {
    name: String,
    title: String,
    note: String,
    pub(super) legend: Vec<(String, RGBColor)>,
}

impl Figure {
    pub fn new(name: &str, title: &str, note: &str) -> Self {
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            note: note.to_owned(),
            legend: Vec::new(),
        }
    }

    /// A figure of at most `count` of `all` strategies. Its note says if others are left out.
    pub(super) fn of_the_best(
        name: &str,
        title: &str,
        note: &str,
        count: usize,
        all: usize,
    ) -> Self {
        let cut = (all > count).then(|| format!(" The best {count} of {all} strategies."));
        Self::new(name, title, &format!("{note}{}", cut.unwrap_or_default()))
    }

    /// Draws the heading and legend, then calls `paint` to fill an area `height` pixels high below
    /// them.
    pub(super) fn draw(
        self,
        height: i32,
        paint: impl FnOnce(&Area<'_>) -> PaintResult,
    ) -> ChartResult {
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
        paint_all().map_err(ReportError::drawing)?;
        drop(page);
        Ok(Chart { name: self.name, title: self.title, svg })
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

/// The axis range that covers `values` with a little padding. It is never empty.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let span =
        values.into_iter().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (low, high) = span.unwrap_or_default();
    let padding = if low == high { 1.0 } else { 0.04 * (high - low) };
    // An axis that starts at zero stays there.
    (if low == 0.0 { 0.0 } else { low - padding })..high + padding
}

/// Formats a tick label compactly, as in `2.5M`, `40k` and `1,500`.
pub(super) fn tick(value: f64) -> String {
    let value = (value * 1e6).round() / 1e6 + 0.0;
    let sign = if value < 0.0 { "-" } else { "" };
    match value.abs() {
        size if size >= 1e6 && size % 1e4 == 0.0 => format!("{}M", value / 1e6),
        size if size >= 1e4 && size % 1e2 == 0.0 => format!("{}k", value / 1e3),
        size if size >= 1e3 && size.fract() == 0.0 => {
            format!("{sign}{}", format::grouped(size as u64))
        }
        _ => value.to_string(),
    }
}

/// Draws the grid and the axes in the style that all charts share. A `y` of `None` hides the y
/// axis.
pub(super) fn draw_axes(
    axes: &mut Axes<'_, '_>,
    x: &super::Axis,
    y: Option<&super::Axis>,
) -> PaintResult {
    let x_tick = |&value: &f64| x.tick(value);
    let y_tick = |&value: &f64| y.map(|y| y.tick(value)).unwrap_or_default();
    let x_ticks = x.max_ticks(axes.x_range());
    let mut mesh = axes.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(GRID).axis_style(FAINT_INK);
    mesh.label_style(("sans-serif", 15).into_font().color(&FAINT_INK));
    mesh.axis_desc_style(("sans-serif", 16).into_font().color(&INK));
    mesh.x_labels(x_ticks).x_label_formatter(&x_tick).x_desc(&x.label);
    match y {
        Some(y) => mesh.y_labels(7).y_label_formatter(&y_tick).y_desc(&y.label),
        None => mesh.disable_y_mesh(),
    };
    mesh.draw()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_tick_has_no_rounding_noise() {
        let ticks =
            [20_735.6, 20_735.0, 20_700.0, -1500.0, 2_500_000.0, 1_234_500.0, 0.1 + 0.2, -0.0];
        assert_eq!(
            ticks.map(super::tick),
            ["20735.6", "20,735", "20.7k", "-1,500", "2.5M", "1234.5k", "0.3", "0"]
        );
    }
}

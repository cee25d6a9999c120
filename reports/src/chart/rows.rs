//! The chart layout with one horizontal row of bars for each strategy or pair.

use plotters::{prelude::*, style::text_anchor::HPos};
use snakelab_bench::Interval;

use super::{
    Axis, Chart, Figure,
    axis::{X_AXIS_HEIGHT, draw_axes, extent},
    figure::{Area, Body, Legend, MARGIN, PaintResult, text},
    numbers::{Numbers, name_of},
    palette::INK,
};
use crate::format::percent;

const ROW_HEIGHT: i32 = 46;
const LEAST_ROW_HEIGHT: i32 = 38;
/// The top and bottom of a row's bars, as fractions of the row's height. The label goes above.
const BAR_SPAN: (f64, f64) = (0.5, 0.9);

#[derive(Debug)]
pub(super) struct Row {
    pub label: String,
    pub note: String,
    pub blocks: Vec<Block>,
    /// The confidence interval, which is drawn as a whisker.
    pub interval: Option<Interval>,
}

/// A bar, or a part of one.
#[derive(Debug)]
pub(super) struct Block {
    pub from: f64,
    pub to: f64,
    /// For a bin of a histogram, its games.
    pub count: Option<f64>,
    pub colour: RGBColor,
}

impl Row {
    pub fn new(label: String, note: String, blocks: Vec<Block>) -> Self {
        Self { label, note, blocks, interval: None }
    }

    /// A row with one bar from zero.
    pub fn bar(label: String, note: String, to: f64, colour: RGBColor) -> Self {
        Self::new(label, note, vec![Block { from: 0.0, to, count: None, colour }])
    }
}

/// A stacked bar for each player, with its share from 0 to 1 of each of `endings`. Its note names
/// the commonest.
pub(super) fn endings(
    figure: Figure,
    axis: &str,
    endings: Vec<(String, RGBColor)>,
    players: impl Iterator<Item = (String, Vec<f64>)>,
) -> Chart {
    let rows = Vec::from_iter(players.map(|(label, shares)| {
        let parts = || shares.iter().zip(&endings).filter(|&(&share, _)| share > 0.0);
        let commonest = parts().rev().max_by(|one, other| one.0.total_cmp(other.0));
        let note = commonest.map(|(&share, (title, _))| format!("{title} {}", percent(share)));
        let mut to = 0.0;
        let blocks = parts().map(|(share, &(_, colour))| {
            let from = to;
            to += 100.0 * share;
            Block { from, to, count: None, colour }
        });
        Row::new(label, note.unwrap_or("never died".to_owned()), blocks.collect())
    }));
    draw(figure.with_legend(endings), axis, rows)
}

pub(super) fn draw(figure: Figure, axis: &str, rows: impl IntoIterator<Item = Row>) -> Chart {
    figure.draw(Rows { axis: Axis::linear(axis), rows: Vec::from_iter(rows) })
}

#[derive(Debug)]
struct Rows {
    axis: Axis,
    rows: Vec<Row>,
}

impl Body for Rows {
    fn height(&self) -> i32 {
        ROW_HEIGHT * self.rows.len() as i32 + X_AXIS_HEIGHT
    }

    fn least_height(&self) -> i32 {
        LEAST_ROW_HEIGHT * self.rows.len() as i32 + X_AXIS_HEIGHT
    }

    fn numbers(&self, legend: &Legend) -> Numbers {
        let mut numbers = Numbers::default();
        for Row { label, blocks, interval, .. } in &self.rows {
            for &Block { from, to, count, colour } in blocks {
                match count {
                    Some(count) => numbers.add_bin(label, (from, to, count)),
                    None => numbers.add_bar(label, name_of(colour, legend), to - from, *interval),
                }
            }
        }
        numbers
    }

    fn paint(&self, area: &Area<'_>) -> PaintResult {
        let Self { axis, rows } = self;
        let blocks = rows.iter().flat_map(|row| &row.blocks).flat_map(|it| [it.from, it.to]);
        let whiskers = rows.iter().filter_map(|row| row.interval).flat_map(|it| [it.0, it.1]);
        let mut axes = ChartBuilder::on(area)
            .margin_left(MARGIN)
            .margin_right(MARGIN + 6)
            .x_label_area_size(X_AXIS_HEIGHT)
            .build_cartesian_2d(extent(blocks.chain(whiskers)), rows.len() as f64..0.0)?;
        draw_axes(&mut axes, axis, None)?;
        let (width, height) = area.dim_in_pixel();
        let row_height = f64::from(height as i32 - X_AXIS_HEIGHT) / rows.len() as f64;
        for (index, row) in rows.iter().enumerate() {
            let plot = axes.plotting_area();
            let top = index as f64 + BAR_SPAN.0;
            let floor = index as f64 + BAR_SPAN.1;
            let most = row.blocks.iter().filter_map(|block| block.count).fold(0.0, f64::max);
            for &Block { from, to, count, colour } in &row.blocks {
                // Bins have a minimum height, so that one with a single game is still visible.
                let height = count.map_or(1.0, |count| (count / most).max(0.07));
                plot.draw(&Rectangle::new(
                    [(from, floor - height * (floor - top)), (to, floor)],
                    colour.filled(),
                ))?;
            }
            if let Some(Interval(one, other)) = row.interval {
                let y = top.midpoint(floor);
                let cap = |x| [(x, y - 0.12), (x, y + 0.12)];
                for line in [[(one, y), (other, y)], cap(one), cap(other)] {
                    plot.draw(&PathElement::new(line, INK.stroke_width(2)))?;
                }
            }
            let y = (row_height * top) as i32 - 9;
            area.draw_text(&row.label, &text(HPos::Left), (MARGIN + 3, y))?;
            area.draw_text(&row.note, &text(HPos::Right), (width as i32 - MARGIN - 8, y))?;
        }
        Ok(())
    }
}

/// Sorts weighted values into about forty bins between `low` and `high`, and returns the ends and
/// the count of each bin that is not empty. Integers get bins of integer width, since bins that
/// cover differing numbers of integers would look jagged.
pub(super) fn histogram(
    values: impl Iterator<Item = (f64, u64)>,
    (low, high): (f64, f64),
    are_integers: bool,
) -> Vec<(f64, f64, f64)> {
    const BARS: f64 = 40.0;
    let (start, width) = match (high - low) / BARS {
        width if are_integers => (low - 0.5, width.floor() + 1.0),
        0.0 => (low - 0.005, 0.01),
        width => (low, width * 1.0001),
    };
    let mut counts = [0; BARS as usize + 1];
    values.for_each(|(value, count)| {
        counts[(((value - start) / width) as usize).min(BARS as usize)] += count
    });
    let bars = (0..).map(|index| start + f64::from(index) * width).zip(counts);
    bars.filter(|&(_, count)| count > 0)
        .map(|(from, count)| (from, from + width, count as f64))
        .collect()
}

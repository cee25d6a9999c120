//! Charts as SVG, whose labels are text, so that drawing needs no font.
//!
//! [`rows`] and [`plot`] are the two layouts; [`standings`], [`trends`], [`sweep`], [`pair`], [`why`],
//! [`search`] and [`versus`] fill them. [`export`] draws one again as a file of its own.

mod axis;
mod export;
mod figure;
mod numbers;
mod pair;
mod palette;
mod plot;
mod raster;
mod rows;
pub(crate) mod search;
mod size;
mod standings;
mod sweep;
mod trends;
pub(crate) mod versus;
mod why;

use itertools::Itertools;
use snakelab_solo::{Standing, Summary};

pub(crate) use axis::Axis;
pub use export::{FileKind, Style};
pub use figure::Chart;
pub(crate) use figure::Figure;
pub(crate) use palette::{GREY, INK, Palette};
pub(crate) use plot::{Plot, Series};
pub(crate) use raster::Rasteriser;
pub use size::Size;

use crate::format::{self, Labels};

/// The most strategies in a chart of rows, and in one of lines.
pub(crate) const MAX_ROWS: usize = 24;
pub(crate) const MAX_LINES: usize = Palette::DISTINCT;
/// The most columns of a name in a legend or beside a dot.
const NAME_COLUMNS: usize = 26;

/// Draws the charts of one summary.
pub(crate) struct Charts<'a> {
    pub summary: &'a Summary,
    pub palette: &'a Palette,
}

impl Charts<'_> {
    /// The label of the value axis: the metric's unit, and which direction is better.
    fn value_axis(&self) -> String {
        format!("{} ({})", format::unit(self.summary), format::direction(self.summary.better))
    }

    /// The label of an axis of differences.
    fn lead_axis(&self) -> String {
        format!("lead in {}", format::unit(self.summary))
    }

    /// The best `count` strategies in order of rank, each with its index in the summary.
    fn best(&self, count: usize) -> Vec<(usize, &Standing)> {
        let all = self.summary.strategies.iter().enumerate();
        all.sorted_by_key(|(_, standing)| standing.rank).take(count).collect()
    }

    /// The place of a strategy in the summary.
    fn index(&self, name: &str) -> usize {
        self.summary.strategies.iter().position(|it| it.name == name).unwrap_or(0)
    }

    fn labels(&self, columns: usize) -> Labels<'_> {
        format::labels(self.summary, self.palette.columns(columns))
    }

    /// A figure whose legend has the strategies that get a line.
    fn figure_of_lines(&self, name: &str, title: &str, note: &str) -> Figure {
        let labels = self.labels(NAME_COLUMNS);
        let key = |(_, it): (_, &Standing)| (labels.of(&it.name), self.palette.colour(&it.name));
        let legend = self.best(MAX_LINES).into_iter().map(key);
        self.figure(name, title, note, MAX_LINES).with_legend(legend)
    }

    /// A figure for a chart of at most `count` strategies.
    fn figure(&self, name: &str, title: &str, note: &str, count: usize) -> Figure {
        Figure::new(name, title, note).of_the_best(
            count,
            self.summary.strategies.len(),
            "strategies",
        )
    }
}

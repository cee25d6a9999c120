//! A chart's axes: their scales, ticks and grid.

use std::ops::Range;

use itertools::Itertools;
use plotters::{coord::types::RangedCoordf64, prelude::*};
use serde_json::{Value, json};

use super::{
    figure::{PaintResult, text_width},
    palette::{FAINT_INK, GRID, INK},
};
use crate::format;

pub(super) const X_AXIS_HEIGHT: i32 = 42;
pub(super) const Y_AXIS_WIDTH: i32 = 62;

pub(super) type Axes<'a, 'b> =
    ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

#[derive(Debug)]
pub(crate) struct Axis {
    pub(super) label: String,
    scale: Scale,
}

#[derive(Debug)]
enum Scale {
    Linear {
        from_zero: bool,
    },
    /// A base-10 logarithmic scale: the coordinate of a value is its logarithm.
    Logarithmic,
    /// Evenly spaced categories: coordinate n has the nth of these values, with its label.
    Categorical(Vec<(Value, String)>),
}

impl Axis {
    pub fn linear(label: &str) -> Self {
        Self { label: label.to_owned(), scale: Scale::Linear { from_zero: false } }
    }

    pub fn from_zero(label: &str) -> Self {
        Self { label: label.to_owned(), scale: Scale::Linear { from_zero: true } }
    }

    pub fn logarithmic(label: &str) -> Self {
        Self { label: label.to_owned(), scale: Scale::Logarithmic }
    }

    pub fn categorical(label: &str, categories: impl IntoIterator<Item = f64>) -> Self {
        let categories = categories.into_iter().map(|value| ((value as u64).into(), tick(value)));
        Self { label: label.to_owned(), scale: Scale::Categorical(categories.collect()) }
    }

    pub fn of_names(label: &str, categories: impl Iterator<Item = String>) -> Self {
        let categories =
            categories.map(|name| (name.parse().map_or(json!(name), Value::Number), name));
        Self { label: label.to_owned(), scale: Scale::Categorical(categories.collect()) }
    }

    pub(super) fn place(&self, value: f64) -> f64 {
        if matches!(self.scale, Scale::Logarithmic) { value.max(1.0).log10() } else { value }
    }

    /// What a point's coordinate stands for.
    pub(super) fn value(&self, coordinate: f64) -> Value {
        match &self.scale {
            Scale::Categorical(categories) => categories[coordinate.round() as usize].0.clone(),
            _ => coordinate.into(),
        }
    }

    pub(super) fn span(&self, values: impl Iterator<Item = f64>) -> Range<f64> {
        match &self.scale {
            Scale::Linear { from_zero } => extent(values.chain(from_zero.then_some(0.0))),
            Scale::Categorical(categories) => -0.5..categories.len() as f64 - 0.5,
            Scale::Logarithmic => {
                let Range { start, end } = extent(values.map(|value| self.place(value)));
                start.floor().max(0.0)..end.ceil() + 0.1
            }
        }
    }

    fn max_ticks(&self, span: Range<f64>, width: i32) -> usize {
        match &self.scale {
            Scale::Linear { .. } => 8,
            Scale::Logarithmic => (span.end - span.start) as usize + 1,
            Scale::Categorical(categories) => {
                let widest = categories.iter().map(|it| text_width(&it.1)).max().unwrap_or(0);
                categories.len().min((width / (widest + 6)) as usize).max(2)
            }
        }
    }

    fn tick(&self, place: f64) -> String {
        let is_whole = (place - place.round()).abs() < 1e-6 && place > -0.1;
        match &self.scale {
            Scale::Linear { .. } => tick(place),
            Scale::Logarithmic if is_whole => tick(10_f64.powf(place.round())),
            Scale::Categorical(categories) if is_whole => {
                categories.get(place.round() as usize).map(|it| it.1.clone()).unwrap_or_default()
            }
            _ => String::new(),
        }
    }
}

/// The axis range that covers `values` with a little padding. It is never empty.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let (low, high) = values.into_iter().minmax().into_option().unwrap_or_default();
    let padding = if low == high { 1.0 } else { 0.04 * (high - low) };
    // An axis that starts at zero stays there.
    (if low == 0.0 { 0.0 } else { low - padding })..high + padding
}

/// Formats a tick label compactly, as in `2.5M`, `40k` and `1,500`.
fn tick(value: f64) -> String {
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
pub(super) fn draw_axes(axes: &mut Axes<'_, '_>, x: &Axis, y: Option<&Axis>) -> PaintResult {
    let x_tick = |&value: &f64| x.tick(value);
    let y_tick = |&value: &f64| y.map(|y| y.tick(value)).unwrap_or_default();
    let x_ticks = x.max_ticks(axes.x_range(), axes.plotting_area().dim_in_pixel().0 as i32);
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

//! The chart layout with an x and a y axis, for lines, scatter plots and histograms.

use std::ops::Range;

use plotters::{prelude::*, style::text_anchor::HPos};
use snakelab_bench::{Interval, Seed};

use super::{
    Axis, Chart, Figure,
    axis::{Axes, X_AXIS_HEIGHT, Y_AXIS_WIDTH, draw_axes},
    figure::{Area, Body, LINE_HEIGHT, Legend, MARGIN, PaintResult, text, text_width},
    numbers::{Numbers, name_of},
    palette::{FAINT_INK, GREY},
};

const HEIGHT: i32 = 300;
const LEAST_HEIGHT: i32 = 190;
const RIGHT_MARGIN: i32 = MARGIN + 8;
const DOT_RADIUS: i32 = 4;

type Point = (f64, f64);
/// A mean with its interval.
pub(crate) type Dot = (Point, Option<Interval>);

/// A set of marks that are drawn in one colour.
#[derive(Debug)]
pub(crate) enum Series {
    Line(RGBColor, Vec<Point>),
    Dots(RGBColor, Vec<Dot>),
    /// A line that helps to read the others, and is no data.
    Guide(RGBColor, Vec<Point>),
    /// A scatter plot with a small translucent dot for each seed.
    Scatter(RGBColor, Vec<(Seed, Point)>),
    /// Histogram bars, each as its left x, right x and height.
    Bars(RGBColor, Vec<(f64, f64, f64)>),
    Label(String, Point),
    /// A line across the plot at zero, for differences.
    Zero,
}

impl Series {
    /// Dots, and a line through them.
    pub fn joined(colour: RGBColor, dots: Vec<Dot>) -> [Self; 2] {
        [
            Self::Guide(colour, dots.iter().map(|&(point, _)| point).collect()),
            Self::Dots(colour, dots),
        ]
    }

    fn points(&self) -> Vec<Point> {
        match self {
            Self::Line(_, points) | Self::Guide(_, points) => points.clone(),
            Self::Scatter(_, dots) => dots.iter().map(|&(_, point)| point).collect(),
            Self::Dots(_, dots) => dots.iter().map(|&(point, _)| point).collect(),
            Self::Bars(_, bars) => {
                bars.iter().flat_map(|&(from, to, top)| [(from, 0.0), (to, top)]).collect()
            }
            Self::Label(_, point) => vec![*point],
            Self::Zero => vec![(0.0, 0.0)],
        }
    }

    /// The ends of the series' confidence intervals. They are clamped to `limits`, so that one very
    /// wide interval cannot stretch the axis until the means are indistinguishable.
    fn whiskers(&self, limits: &Range<f64>) -> Vec<f64> {
        let Self::Dots(_, dots) = self else { return Vec::new() };
        let ends = dots
            .iter()
            .filter_map(|&(_, interval)| interval)
            .flat_map(|Interval(low, high)| [low, high]);
        ends.map(|end| end.clamp(limits.start, limits.end)).collect()
    }
}

pub(crate) struct Plot {
    pub figure: Figure,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

impl Plot {
    pub fn draw(self) -> Chart {
        let Self { figure, x, y, series } = self;
        figure.draw(Marks { x, y, series })
    }
}

#[derive(Debug)]
struct Marks {
    x: Axis,
    y: Axis,
    series: Vec<Series>,
}

impl Marks {
    /// A dot is named by the label at its place, or else by its colour.
    fn name<'a>(&'a self, colour: RGBColor, dot: Point, legend: &'a Legend) -> &'a str {
        let label = self.series.iter().find_map(|series| match series {
            Series::Label(label, point) if *point == dot => Some(label.as_str()),
            _ => None,
        });
        label.unwrap_or_else(|| name_of(colour, legend))
    }
}

impl Body for Marks {
    fn height(&self) -> i32 {
        HEIGHT
    }

    fn least_height(&self) -> i32 {
        LEAST_HEIGHT.max(text_width(&self.y.label) + X_AXIS_HEIGHT / 2)
    }

    fn numbers(&self, legend: &Legend) -> Numbers {
        let mut numbers = Numbers::default();
        for series in &self.series {
            match series {
                Series::Line(colour, points) => points.iter().for_each(|&(x, y)| {
                    numbers.add_point(name_of(*colour, legend), self.x.value(x), y, None)
                }),
                Series::Dots(colour, dots) => dots.iter().for_each(|&(dot, interval)| {
                    let name = self.name(*colour, dot, legend);
                    numbers.add_point(name, self.x.value(dot.0), dot.1, interval)
                }),
                Series::Scatter(_, dots) => {
                    dots.iter().for_each(|&(seed, point)| numbers.add_seed(seed, point))
                }
                Series::Bars(colour, bins) => {
                    bins.iter().for_each(|&bin| numbers.add_bin(name_of(*colour, legend), bin))
                }
                Series::Guide(..) | Series::Label(..) | Series::Zero => {}
            }
        }
        numbers
    }

    fn paint(&self, area: &Area<'_>) -> PaintResult {
        let Self { x, y, series } = self;
        let points: Vec<Point> = series.iter().flat_map(Series::points).collect();
        let heights = || points.iter().map(|point| point.1);
        let limits = match series.iter().any(|it| matches!(it, Series::Zero)) {
            true => f64::MIN..f64::MAX,
            false => 0.0..2.0 * heights().fold(0.0, f64::max),
        };
        let y_span =
            y.span(heights().chain(series.iter().flat_map(|series| series.whiskers(&limits))));
        let mut axes = ChartBuilder::on(area)
            .margin_top(8)
            .margin_left(MARGIN - 4)
            .margin_right(RIGHT_MARGIN)
            .x_label_area_size(X_AXIS_HEIGHT)
            .y_label_area_size(Y_AXIS_WIDTH)
            .build_cartesian_2d(x.span(points.iter().map(|point| point.0)), y_span)?;
        draw_axes(&mut axes, x, Some(y))?;
        let place = |(across, up): Point| (x.place(across), up);
        let dots =
            series.iter().filter(|it| matches!(it, Series::Dots(..))).flat_map(Series::points);
        let dots = dots.map(|dot| axes.backend_coord(&place(dot)));
        let mut occupied: Vec<_> = dots.map(|(x, y)| (x - DOT_RADIUS..x + DOT_RADIUS, y)).collect();
        let mut lines = Occupied::new();
        for line in series.iter().filter(|it| matches!(it, Series::Line(..) | Series::Guide(..))) {
            let corners = line.points().into_iter().map(|it| axes.backend_coord(&place(it)));
            lines.extend(Vec::from_iter(corners).windows(2).flat_map(bounding_rows));
        }
        series.iter().try_for_each(|series| paint(&axes, series, place, &lines, &mut occupied))
    }
}

/// The pixels that dots, lines and labels already cover: for each, its x range and its middle y.
type Occupied = Vec<(Range<i32>, i32)>;

/// The rectangle around a line segment, as rows between which no label fits.
fn bounding_rows(ends: &[(i32, i32)]) -> Occupied {
    let ((x0, y0), (x1, y1)) = (ends[0], ends[1]);
    let rows = (y0.min(y1)..=y0.max(y1)).step_by(LINE_HEIGHT as usize / 2);
    rows.map(|y| (x0.min(x1) - 1..x0.max(x1) + 2, y)).collect()
}

fn paint(
    axes: &Axes<'_, '_>,
    series: &Series,
    place: impl Fn(Point) -> Point,
    lines: &Occupied,
    occupied: &mut Occupied,
) -> PaintResult {
    let plot = axes.plotting_area();
    match series {
        Series::Line(colour, points) | Series::Guide(colour, points) => {
            let mut points: Vec<_> = points.iter().copied().map(place).collect();
            points.dedup_by_key(|point| axes.backend_coord(point));
            plot.draw(&PathElement::new(points, colour.stroke_width(2)))
        }
        Series::Dots(colour, dots) => dots.iter().try_for_each(|&(point, interval)| {
            if let Some(Interval(low, high)) = interval {
                plot.draw(&PathElement::new(
                    [(point.0, low), (point.0, high)].map(&place),
                    colour,
                ))?;
            }
            plot.draw(&Circle::new(place(point), DOT_RADIUS, colour.filled()))
        }),
        Series::Scatter(colour, points) => {
            let (radius, opacity) = if points.len() > 100 { (2, 0.6) } else { (3, 0.8) };
            let style = colour.mix(opacity).filled();
            points.iter().try_for_each(|&(_, at)| plot.draw(&Circle::new(place(at), radius, style)))
        }
        Series::Bars(colour, bars) => bars.iter().try_for_each(|&(from, to, top)| {
            plot.draw(&Rectangle::new([(from, 0.0), (to, top)], colour.filled()))
        }),
        Series::Zero => {
            let across = axes.x_range();
            plot.draw(&PathElement::new([(across.start, 0.0), (across.end, 0.0)], FAINT_INK))
        }
        Series::Label(label, point) => {
            let pixels = plot.get_pixel_range();
            let dot = axes.backend_coord(&place(*point));
            let mut avoiding =
                |lines| place_label(dot, text_width(label), &pixels, lines, occupied);
            // A label across a line is better than a dot without a name.
            let Some(offset) = avoiding(&lines[..]).or_else(|| avoiding(&[])) else {
                return Ok(());
            };
            let side = if offset.0 < 0 { HPos::Right } else { HPos::Left };
            let anchor = || EmptyElement::at(place(*point));
            if offset.1.abs() > DOT_RADIUS {
                plot.draw(&(anchor() + PathElement::new([(0, 0), offset], GREY.mix(0.5))))?;
            }
            plot.draw(&(anchor() + Text::new(label.clone(), offset, text(side))))
        }
    }
}

/// Finds a free position for a label beside its dot, shifted up or down as little as possible.
/// Returns the offset from the dot, or `None` if the label fits nowhere.
fn place_label(
    (x, y): (i32, i32),
    width: i32,
    (across, rows): &(Range<i32>, Range<i32>),
    lines: &[(Range<i32>, i32)],
    occupied: &mut Occupied,
) -> Option<(i32, i32)> {
    let gap = DOT_RADIUS + 4;
    let shifts_down = (0..rows.end - rows.start)
        .flat_map(|shift| [shift, -shift])
        .filter(|down| (rows.start..rows.end - 6).contains(&(y + down)));
    for down in shifts_down {
        for (side, columns) in [(gap, x + gap..x + gap + width), (-gap, x - gap - width..x - gap)] {
            let is_in_the_way = |(others, row): &(Range<i32>, i32)| {
                others.start < columns.end
                    && columns.start < others.end
                    && (y + down - row).abs() < LINE_HEIGHT - 3
            };
            if columns.start > across.start + 4
                && columns.end < across.end + RIGHT_MARGIN
                && !occupied.iter().chain(lines).any(is_in_the_way)
            {
                occupied.push((columns, y + down));
                return Some((side, down));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_crosses_a_line_where_it_has_no_other_place() {
        let series = vec![
            Series::Line(GREY, vec![(95.0, 0.0), (95.0, 100.0)]),
            Series::Label("a dot at the right edge".to_owned(), (100.0, 50.0)),
        ];
        let (x, y) = (Axis::from_zero("x"), Axis::from_zero("y"));
        let chart = Plot { figure: Figure::new("", "", ""), x, y, series }.draw();
        assert!(chart.svg.contains("a dot at the right edge"));
    }
}

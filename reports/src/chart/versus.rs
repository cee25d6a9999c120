//! The charts of a tournament.

use plotters::style::RGBColor;
use snakelab_bench::Interval;
use snakelab_versus::{Standing, Summary, rules::Cause};

use super::{
    Chart, Figure, MAX_ROWS, Palette,
    palette::rgb,
    rows::{self, Row},
};
use crate::{
    format::percent,
    tournament::{cause, games, headline, labels, occurring_causes},
};

/// The best players, each with its label.
fn shown(summary: &Summary, columns: usize) -> impl Iterator<Item = (&Standing, String)> {
    let labels = labels(summary, columns);
    summary.players.iter().take(MAX_ROWS).map(move |player| (player, labels.of(&player.name)))
}

fn figure(summary: &Summary, name: &str, title: &str, note: &str) -> Figure {
    Figure::new(name, title, note).of_the_best(MAX_ROWS, summary.players.len(), "strategies")
}

pub(crate) fn scores(summary: &Summary, palette: &Palette) -> Option<Chart> {
    let rows = shown(summary, palette.columns(38)).map(|(player, label)| {
        let (score, colour) = (player.score?, palette.colour(&player.name));
        let interval = player.ci95.map(|Interval(low, high)| Interval(100.0 * low, 100.0 * high));
        Some(Row { interval, ..Row::bar(label, percent(score), 100.0 * score, colour) })
    });
    let rows: Vec<Row> = rows.collect::<Option<_>>()?;
    let note = format!("Scores with their 95 % intervals; {}.", games(summary));
    let figure = figure(summary, "ranking", &headline(summary), &note);
    Some(rows::draw(figure, "% of the points against the others (more is better)", rows))
}

pub(crate) fn deaths(summary: &Summary, palette: &Palette) -> Option<Chart> {
    let causes = occurring_causes(summary);
    let players = shown(summary, palette.columns(24)).map(|(player, label)| {
        let share = |it| *player.causes.get(it).unwrap_or(&0) as f64 / player.seats as f64;
        (label, causes.iter().map(share).collect())
    });
    let legend = causes.iter().map(|&it| (cause(it).to_owned(), colour(it))).collect();
    let note = "Each row names its commonest cause.";
    let figure = figure(summary, "deaths", "How the snakes died", note);
    (!causes.is_empty()).then(|| rows::endings(figure, "% of its snakes", legend, players))
}

/// No snake has one of these colours, and they differ in lightness.
fn colour(cause: Cause) -> RGBColor {
    rgb(match cause {
        Cause::HeadCollision => 0xbb5566,
        Cause::SnakeCollision => 0xddaa33,
        Cause::SnakeSelfCollision => 0x6a6a8c,
        Cause::WallCollision => 0xbbccee,
        Cause::OutOfHealth => 0x2a8a8a,
        Cause::Hazard => 0xa5c878,
    })
}

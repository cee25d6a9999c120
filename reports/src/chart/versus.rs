//! The charts of a tournament.

use plotters::style::RGBColor;
use snakelab_bench::Interval;
use snakelab_versus::{Standing, Summary, rules::Cause};

use super::{
    ChartResult, Figure, MAX_ROWS, Palette,
    palette::rgb,
    rows::{self, Row, bar, stack},
};
use crate::{
    format::percent,
    versus::{cause, games, headline, labels, occurring_causes},
};

/// The best players, each with its label.
fn shown(summary: &Summary, columns: usize) -> impl Iterator<Item = (&Standing, String)> {
    let labels = labels(summary, columns);
    summary.players.iter().take(MAX_ROWS).map(move |player| (player, labels.of(&player.name)))
}

fn figure(summary: &Summary, name: &str, title: &str, note: &str) -> Figure {
    Figure::of_the_best(name, title, note, MAX_ROWS, summary.players.len())
}

pub(crate) fn scores(summary: &Summary, palette: &Palette) -> Option<ChartResult> {
    let rows = shown(summary, 38).map(|(player, label)| {
        Some(Row {
            label,
            note: percent(player.score?),
            blocks: bar(100.0 * player.score?, palette.colour(&player.name)),
            interval: player.ci95.map(|Interval(low, high)| Interval(100.0 * low, 100.0 * high)),
        })
    });
    let rows: Vec<Row> = rows.collect::<Option<_>>()?;
    let note = format!("Scores with their 95 % intervals; {}.", games(summary));
    let figure = figure(summary, "ranking", &headline(summary), &note);
    Some(rows::draw(figure, "% of the points against the others (more is better)", &rows))
}

pub(crate) fn deaths(summary: &Summary) -> Option<ChartResult> {
    let rows = shown(summary, 24).map(|(player, label)| {
        let share = |count: u64| count as f64 / player.seats as f64;
        let commonest = player.causes.iter().rev().max_by_key(|&(_, count)| count);
        Row {
            label,
            note: commonest.map_or("never died".to_owned(), |(&it, &count)| {
                format!("{} {}", cause(it), percent(share(count)))
            }),
            blocks: stack(player.causes.iter().map(|(&it, &count)| (share(count), colour(it)))),
            interval: None,
        }
    });
    let mut figure =
        figure(summary, "deaths", "How the snakes died", "Each row names its commonest cause.");
    figure.legend = occurring_causes(summary)
        .into_iter()
        .map(|it| (cause(it).to_owned(), colour(it)))
        .collect();
    (!figure.legend.is_empty())
        .then(|| rows::draw(figure, "% of its snakes", &Vec::from_iter(rows)))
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

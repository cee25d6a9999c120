//! The charts of a search: which parameters matter, and the effect of each.

use itertools::Itertools;
use snakelab_bench::tune::{Effect, Findings};

use super::{
    Axis, Chart, Figure, MAX_ROWS, Palette, Plot, Series,
    palette::BLUE,
    rows::{self, Row},
    sweep::axis_of_values,
};
use crate::{
    format::shortened,
    search::{importance, value},
};

const KEY_COLUMNS: usize = 30;
const VALUE_COLUMNS: usize = 20;

/// The importances, and then the effects from the most important. Scores are in this unit.
pub(crate) fn charts(findings: &Findings, unit: &str, palette: &Palette) -> Vec<Chart> {
    let ranked = findings.effects().filter(|(_, effect)| effect.curve.len() > 1);
    let ranked = Vec::from_iter(ranked.sorted_by(|a, b| b.1.importance.total_cmp(&a.1.importance)));
    let label = |key| shortened(key, palette.columns(KEY_COLUMNS));
    let rows = ranked.iter().take(MAX_ROWS).map(|(key, effect)| {
        Row::bar(label(key), importance(effect.importance), 100.0 * effect.importance, BLUE)
    });
    let note = "What each is shown to lose at its worst value, as a share of the sum over all.";
    let figure = Figure::new("importance", "Which parameters matter", note);
    let figure = figure.of_the_best(MAX_ROWS, ranked.len(), "parameters");
    let has_contrast = ranked.len() > 1 && ranked[0].1.importance > 0.0;
    let importances = has_contrast.then(|| rows::draw(figure, "importance in %", rows));
    let effects =
        ranked.iter().map(|(key, it)| effect(findings, (key, &label(key)), it, unit, palette));
    importances.into_iter().chain(effects).collect()
}

fn effect(
    findings: &Findings,
    (key, label): (&str, &str),
    effect: &Effect,
    unit: &str,
    palette: &Palette,
) -> Chart {
    let points = (0..).map(f64::from).zip(&effect.curve);
    let dots = Vec::from_iter(points.map(|(place, it)| ((place, it.gain), Some(it.ci95))));
    let marks = match effect.is_range {
        true => Series::joined(BLUE, dots).into(),
        false => vec![Series::Dots(BLUE, dots)],
    };
    let [best, start] = [&findings.best, &findings.start]
        .map(|all| shortened(&all.get(key).map(value).unwrap_or_default(), VALUE_COLUMNS));
    let note = &format!(
        "The best is {best}. Gains are estimated against the start, {start}, or the nearest value, \
         with the other parameters at their best, and have 95 % intervals."
    );
    Plot {
        figure: Figure::new(&format!("effect-{key}"), &format!("The effect of {label}"), note),
        x: axis_of_values(
            label,
            &Vec::from_iter(effect.curve.iter().map(|it| value(&it.value))),
            palette,
        ),
        y: Axis::linear(&format!("gain in {unit}")),
        series: [Series::Zero].into_iter().chain(marks).collect(),
    }
    .draw()
}

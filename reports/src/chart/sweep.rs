//! A chart for each swept parameter, that is, one whose value is all that sets some players apart.

use std::collections::BTreeMap;

use itertools::Itertools;
use snakelab_bench::{Better, Interval};
use snakelab_simulator::{Catalog, parameters::format_value};
use snakelab_solo::Standing;

use super::{Axis, Chart, Charts, Figure, MAX_LINES, NAME_COLUMNS, Palette, Plot, Series};
use crate::format::Labels;

/// The labels of the values share this many columns, and each gets at least a few.
const AXIS_COLUMNS: usize = 44;
const MIN_TICK_COLUMNS: usize = 6;

/// Players that differ only in one parameter, each with its value, under the rest of their name.
type Lines<'a> = BTreeMap<String, Vec<(String, &'a Standing)>>;

impl Charts<'_> {
    pub fn sweeps(&self) -> Vec<Chart> {
        let players = &self.summary.strategies;
        let mut sweeps = BTreeMap::<&str, Lines<'_>>::new();
        // A name that ends in `#2` repeats one that has its dot already.
        for standing in players.iter().filter(|standing| !standing.name.contains('#')) {
            let parts: Vec<&str> = standing.name.split(':').collect();
            for (place, part) in parts.iter().enumerate().skip(1) {
                let Some((key, value)) = part.split_once('=') else { continue };
                let rest = [&parts[..place], &parts[place + 1..]].concat().join(":");
                let line = sweeps.entry(key).or_default().entry(rest).or_default();
                line.push((value.to_owned(), standing));
            }
        }
        sweeps.retain(|key, lines| {
            for (rest, line) in lines.iter_mut() {
                let unset = players.iter().find(|standing| standing.name == *rest);
                let unset = unset.map(|standing| (default_value(rest, key), standing));
                line.extend(unset.filter(|(value, _)| line.iter().all(|it| it.0 != *value)));
            }
            lines.retain(|_, line| line.len() > 1);
            // The key becomes part of a file name, so the arbitrary text of a bot's label is ruled out.
            !lines.is_empty()
                && key.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it))
        });
        sweeps.into_iter().filter_map(|(key, lines)| self.sweep(key, lines)).collect()
    }

    fn sweep(&self, key: &str, lines: Lines<'_>) -> Option<Chart> {
        let values = ordered_values(&lines);
        let all_lines = lines.len();
        let mut lines = Vec::from_iter(lines);
        lines.sort_by_key(|(_, line)| line.iter().map(|(_, standing)| standing.rank).min());
        lines.truncate(MAX_LINES);
        let (_, best) = lines[0].1.iter().min_by_key(|(_, standing)| standing.rank)?;

        let mut series = vec![Series::Zero];
        for ((index, (_, line)), colour) in (0..).zip(&lines).zip(Palette::colours()) {
            // The lines are set a little apart, so that their whiskers do not hide each other.
            let shift = 0.06 * (f64::from(index) - (lines.len() - 1) as f64 / 2.0);
            let dots = (0..).zip(&values).filter_map(|(place, value)| {
                let (_, standing) = line.iter().find(|it| it.0 == *value)?;
                let (lead, interval) = self.lead_over(standing, best);
                Some(((f64::from(place) + shift, lead), interval))
            });
            series.extend(Series::joined(colour, dots.collect()));
        }

        let note = format!(
            "Each against the best here, {}, paired by seed, with 95 % intervals.",
            self.labels(48).of(&best.name),
        );
        let labels =
            Labels::new(lines.iter().map(|it| it.0.as_str()), self.palette.columns(NAME_COLUMNS));
        let names = lines.iter().map(|it| labels.of(&it.0)).filter(|_| lines.len() > 1);
        let figure = Figure::new(&format!("sweep-{key}"), &format!("The effect of {key}"), &note)
            .of_the_best(MAX_LINES, all_lines, "lines")
            .with_legend(names.zip(Palette::colours()));
        let x = axis_of_values(key, &values, self.palette);
        let y = Axis::linear(&self.lead_axis());
        Some(Plot { figure, x, y, series }.draw())
    }

    fn lead_over(&self, standing: &Standing, other: &Standing) -> (f64, Option<Interval>) {
        let [ahead, behind] = match self.summary.better {
            Better::Higher => [standing, other],
            Better::Lower => [other, standing],
        };
        let pair =
            (ahead.name != behind.name).then(|| self.summary.pair(&ahead.name, &behind.name));
        pair.flatten().map_or((0.0, None), |pair| (pair.mean_diff, pair.ci95))
    }
}

/// An axis on which a parameter's values are evenly spaced.
pub(super) fn axis_of_values(key: &str, values: &[String], palette: &Palette) -> Axis {
    let columns = (palette.columns(AXIS_COLUMNS) / values.len()).max(MIN_TICK_COLUMNS);
    let labels = Labels::new(values.iter().map(String::as_str), columns);
    Axis::of_names(key, values.iter().map(|value| labels.of(value)))
}

/// The value that a player has where its name does not give the parameter.
fn default_value(name: &str, key: &str) -> String {
    let catalog = Catalog::builtin();
    let listing =
        catalog.listings().iter().find(|it| Some(it.about.name) == name.split(':').next());
    let parameter = listing.and_then(|it| it.about.parameters.iter().find(|it| it.name == key));
    parameter.map_or("default".to_owned(), |parameter| format_value(parameter, parameter.default))
}

/// Each value once. Numbers are put in order, and words stay as they were given.
fn ordered_values(lines: &Lines<'_>) -> Vec<String> {
    let number = |value: &String| value.parse().unwrap_or(f64::INFINITY);
    let values = lines.values().flatten().map(|(value, _)| value.clone()).unique();
    values.sorted_by(|one, other| number(one).total_cmp(&number(other))).collect()
}

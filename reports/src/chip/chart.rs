//! The chart of score against cycles, with its frontier.

use itertools::Itertools;
use snakelab_bench::Better;
use snakelab_simulator::{RuleOptions, names, strategies::grid::Scoring};
use snakelab_solo::profile::Profile;

use super::captions;
use crate::{
    chart::{Axis, Chart, Figure, GREY, INK, Palette, Plot, Series},
    format::{self, counted, grouped},
};

pub(crate) const CHART_NAME: &str = "chip";

/// Charts each profile's mean score against the cycles of its slowest move, and with a budget, the
/// frontier of the two.
pub fn profile_chart(profiles: &[Profile]) -> Chart {
    chart(profiles, &Palette::of(profiles.iter().map(|profile| profile.strategy.as_str())))
}

pub(crate) fn chart(profiles: &[Profile], palette: &Palette) -> Chart {
    let first = profiles.first().and_then(scoring);
    let scoring = first.filter(|_| profiles.iter().all(|profile| scoring(profile) == first));
    let is_lower_better = scoring.is_some_and(Scoring::is_lower_better);
    let better = if is_lower_better { Better::Lower } else { Better::Higher };
    let dots: Vec<_> = profiles.iter().map(dot).collect();
    let mut note = captions(profiles).join(". ") + ".";
    let mut series = Vec::new();
    let budget = profiles.first().and_then(|profile| profile.budget.as_ref());
    if let Some(budget) = budget {
        let cycles = f64::from(budget.cycles);
        let top = dots.iter().map(|&(_, _, score)| score).fold(0.0, f64::max);
        series.push(Series::Guide(GREY, frontier(&dots, better)));
        series.push(Series::Guide(INK, vec![(cycles, 0.0), (cycles, top)]));
        let label = format!("budget: {}", grouped(budget.cycles.into()));
        series.push(Series::Label(label, (cycles, 0.0)));
        note += &format!(
            " Scores are of {} on the host. The steps are the best score within each number of cycles.",
            counted(budget.host_games, "game")
        );
    }
    series.extend(palette.labelled_dots(&dots));
    let score = format!("{} ({})", format::score_unit(scoring), format::direction(better));
    Plot {
        figure: Figure::new(CHART_NAME, "Score against the worst move on a CH32V003", &note),
        x: Axis::logarithmic("cycles of the worst move after the first (fewer is better)"),
        y: Axis::from_zero(&score),
        series,
    }
    .draw()
}

/// How a profile's games are scored, if they all have one known rule set.
fn scoring(profile: &Profile) -> Option<Scoring> {
    match (&profile.scored, &profile.rules[..]) {
        (Some(name), _) => RuleOptions::parse_score(name).ok(),
        (None, [name]) => Some(names::rules(name).ok()?.scoring()),
        (None, _) => None,
    }
}

/// A profile's name, the cycles of its worst move, and its mean score.
fn dot(profile: &Profile) -> (&str, f64, f64) {
    let worst = profile.cycles.max.or(profile.cycles.first_max).unwrap_or(0);
    let score = profile.budget.as_ref().map_or(profile.mean_score(), |budget| budget.mean);
    (&profile.strategy, worst.into(), score)
}

/// The corners of a line that steps to each dot that beats all quicker ones.
fn frontier(dots: &[(&str, f64, f64)], better: Better) -> Vec<(f64, f64)> {
    let mut corners: Vec<(f64, f64)> = Vec::new();
    for &(_, cycles, score) in dots.iter().sorted_by(|one, other| one.1.total_cmp(&other.1)) {
        let best = corners.last().map_or(score, |&(_, best)| best);
        corners.push((cycles, best));
        corners.extend((better.oriented(score - best) > 0.0).then_some((cycles, score)));
    }
    corners
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_frontier_passes_over_a_dot_that_is_slower_and_worse() {
        let dots = [("c", 30.0, 9.0), ("a", 10.0, 5.0), ("b", 20.0, 4.0)];
        let steps = [(10.0, 5.0), (20.0, 5.0), (30.0, 5.0), (30.0, 9.0)];
        assert_eq!(frontier(&dots, Better::Higher), steps);
        let steps = [(10.0, 5.0), (20.0, 5.0), (20.0, 4.0), (30.0, 4.0)];
        assert_eq!(frontier(&dots, Better::Lower), steps);
    }
}

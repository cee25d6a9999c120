//! Charts of a score against something else: the board, time, the run.

use snakelab_bench::{Better, Interval, Pair};
use snakelab_solo::{Factor, Group, GroupStanding, SavedRun};

use super::{
    Axis, Chart, Charts, Figure, MAX_LINES, NAME_COLUMNS, Palette, Plot, Series,
    palette::{BLUE, GREY},
    plot::Dot,
};
use crate::{format::Labels, summary::sizeable_groups};

const LABELLED_DOTS: usize = 12;

impl Charts<'_> {
    /// The lead within a pair by one property of the boards, or without a pair the mean scores. It
    /// is `None` if the boards do not differ in that property.
    pub fn by_factor(&self, factor: Factor, pair: Option<&Pair>) -> Option<Chart> {
        let (name, property, axis) = match factor {
            Factor::Size => ("by-size", "board size", "cells on the board, from"),
            Factor::Walls => ("by-walls", "walls", "walls in % of the cells, from"),
            Factor::Food => ("by-food", "food", "food in % of the open cells"),
            _ => ("by-level", "level", "level"),
        };
        let groups = Vec::from_iter(sizeable_groups(self.summary).filter(|it| it.by == factor));
        let Some((pair, dots)) = pair.and_then(|pair| Some((pair, self.leads_in(&groups, pair)?)))
        else {
            let title = format!("Score by {property}");
            let figure = self.figure_of_lines(name, &title, "Means with their 95 % intervals.");
            return self
                .by_group(figure, factor, axis, &self.value_axis(), |it| Some((it.mean, it.ci95)));
        };
        let [a, b] = self.pair_names(pair);
        let note = format!("Paired by seed, with 95 % intervals. Above zero {a} did better.");
        let plot = Plot {
            figure: Figure::new(name, &format!("{a} against {b}: by {property}"), &note),
            x: Axis::categorical(axis, groups.iter().map(|group| group.from.into())),
            y: Axis::linear(&self.lead_axis()),
            series: [Series::Zero].into_iter().chain(Series::joined(BLUE, dots)).collect(),
        };
        (groups.len() > 1).then(|| plot.draw())
    }

    fn leads_in(&self, groups: &[&Group], pair: &Pair) -> Option<Vec<Dot>> {
        let (mut ahead, mut behind) = (self.index(&pair.a), self.index(&pair.b));
        if self.summary.better == Better::Lower {
            (ahead, behind) = (behind, ahead);
        }
        let dot = |(place, group): (u32, &&Group)| {
            group.difference(ahead, behind).map(|lead| ((place.into(), lead.mean), lead.ci95))
        };
        (0..).zip(groups).map(dot).collect()
    }

    pub fn cleared(&self) -> Option<Chart> {
        self.summary.strategies.first()?.cleared?;
        let note = "A level is cleared at 159 + level moves.";
        let figure = self.figure_of_lines("cleared", "Levels cleared", note);
        let axis = "% of boards cleared (more is better)";
        self.by_group(figure, Factor::Level, "level", axis, |it| Some((100.0 * it.cleared?, None)))
    }

    pub fn speed(&self) -> Option<Chart> {
        let best = self.best(LABELLED_DOTS).into_iter();
        let dots: Vec<_> =
            best.filter_map(|(_, it)| Some((it.name.as_str(), it.ns_per_move?, it.mean))).collect();
        let note = "Wall time on one thread, with the simulator's part.";
        let plot = Plot {
            figure: self.figure("speed", "Score against time", note, LABELLED_DOTS),
            x: Axis::logarithmic("nanoseconds a move (fewer is better)"),
            y: Axis::from_zero(&self.value_axis()),
            series: self.palette.labelled_dots(&dots),
        };
        (!dots.is_empty()).then(|| plot.draw())
    }

    /// The best mean of each of `runs` in turn, or if the last has a bot, that of each run's best
    /// bot. The runs must have the same boards and seeds.
    pub fn progress(&self, runs: &[SavedRun]) -> Option<Chart> {
        let follows_bots = runs.last()?.own_player(None).is_some();
        let followed = runs.iter().filter_map(|run| {
            let bot = run.own_player(None).and_then(|entry| run.standing(entry));
            Some((run.id as f64, if follows_bots { bot } else { run.standings.first() }?))
        });
        let (ids, means): (Vec<_>, Vec<_>) = followed.unzip();
        let best: Vec<_> = (0..).map(f64::from).zip(means).collect();
        let mut series =
            vec![Series::Guide(GREY, best.iter().map(|&(place, it)| (place, it.mean)).collect())];
        series.extend(best.iter().map(|&(place, it)| {
            Series::Dots(self.palette.colour(&it.name), vec![((place, it.mean), it.ci95)])
        }));
        let oriented = |mean: f64| self.summary.better.oriented(mean);
        let &(place, record) = best
            .iter()
            .max_by(|one, other| oriented(one.1.mean).total_cmp(&oriented(other.1.mean)))?;
        let labels = Labels::new(
            best.iter().map(|(_, it)| it.name.as_str()),
            self.palette.columns(NAME_COLUMNS),
        );
        series.push(Series::Label(labels.of(&record.name), (place, record.mean)));
        let whose = if follows_bots { "mean of the best bot" } else { "best mean" };
        let note = &format!(
            "The {whose} of each run on the same boards and seeds, with its 95 % interval."
        );
        let plot = Plot {
            figure: Figure::new("progress", "Progress over saved runs", note),
            x: Axis::categorical("run", ids),
            y: Axis::linear(&self.value_axis()),
            series,
        };
        (best.len() > 1).then(|| plot.draw())
    }

    fn by_group(
        &self,
        figure: Figure,
        factor: Factor,
        x: &str,
        y: &str,
        value: impl Fn(&GroupStanding) -> Option<(f64, Option<Interval>)>,
    ) -> Option<Chart> {
        let groups: Vec<_> =
            sizeable_groups(self.summary).filter(|group| group.by == factor).collect();
        let series = self.best(MAX_LINES).into_iter().rev().flat_map(|(index, standing)| {
            let dots = (0..).zip(&groups).filter_map(|(place, group)| {
                let (mean, interval) = value(&group.strategies[index])?;
                Some(((f64::from(place), mean), interval))
            });
            Series::joined(self.palette.colour(&standing.name), dots.collect())
        });
        let x = Axis::categorical(x, groups.iter().map(|group| group.from.into()));
        let y = Axis::from_zero(y);
        let has_scores = self.summary.strategies.iter().any(|standing| standing.mean > 0.0);
        (groups.len() > 1 && has_scores)
            .then(|| Plot { figure, x, y, series: series.collect() }.draw())
    }
}

impl Palette {
    /// A labelled dot for each `(name, x, y)`.
    pub fn labelled_dots(&self, dots: &[(&str, f64, f64)]) -> Vec<Series> {
        let labels = Labels::new(dots.iter().map(|&(name, ..)| name), self.columns(NAME_COLUMNS));
        let series = dots.iter().flat_map(|&(name, x, y)| {
            [
                Series::Dots(self.colour(name), vec![((x, y), None)]),
                Series::Label(labels.of(name), (x, y)),
            ]
        });
        series.collect()
    }
}

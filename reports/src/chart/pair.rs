//! Charts that compare two strategies seed by seed.

use snakelab_bench::{Better, Metric, Pair};

use super::{
    Axis, Chart, Charts, Figure, Plot, Series,
    palette::{BLUE, GREY},
    rows,
};
use crate::format::{self, grouped};

const NAME_COLUMNS: usize = 20;

impl Charts<'_> {
    /// A histogram of the per-seed differences, coloured by the winner.
    pub fn differences(&self, pair: &Pair) -> Chart {
        let summary = self.summary;
        let games = self.games_of(pair);
        let leads = || games.iter().map(|&(b, a)| summary.better.oriented(a - b));
        let widest = leads().map(f64::abs).fold(0.0, f64::max);
        // Each side is counted outwards from zero, so that no bar holds both wins and losses.
        let side = |name: &str, sign: f64| {
            let sizes = leads().map(|lead| (sign * lead, 1)).filter(|&(size, _)| size > 0.0);
            let are_integers = summary.metric == Metric::Score;
            let bars =
                rows::histogram(sizes, (f64::from(are_integers), 2.0 * widest), are_integers);
            let bars = bars.into_iter().map(|(from, to, count)| (sign * from, sign * to, count));
            Series::Bars(self.palette.colour(name), bars.collect())
        };
        let [a, b] = self.pair_names(pair);
        let [wins, ties, losses] = [pair.wins, pair.ties, pair.losses].map(grouped);
        let note = format!(
            "{a} won {wins}, tied {ties} and lost {losses}. Ties are not drawn.{}",
            self.sample_note(pair)
        );
        let title = format!("{a} against {b}: the margins");
        let key = |label, name| (format!("{label} did better"), self.palette.colour(name));
        let legend = [key(a, &pair.a), key(b, &pair.b)];
        Plot {
            figure: Figure::new("differences", &title, &note).with_legend(legend),
            x: Axis::from_zero(&self.lead_axis()),
            y: Axis::from_zero("seeds"),
            series: vec![side(&pair.a, 1.0), side(&pair.b, -1.0)],
        }
        .draw()
    }

    /// A scatter plot of one strategy's result against the other's, with a dot for each seed.
    pub fn seeds(&self, pair: &Pair) -> Chart {
        let summary = self.summary;
        let games = self.games_of(pair);
        let top = games.iter().map(|&(b, a)| a.max(b)).fold(0.0, f64::max);
        let [a, b] = self.pair_names(pair);
        let above = if summary.better == Better::Higher { &a } else { &b };
        let note = format!(
            "A dot for each seed, in {}. Above the line {above} did better.{}",
            format::unit(summary),
            self.sample_note(pair)
        );
        let seeds = summary.chart_data.sample.iter().map(|&(seed, _)| seed);
        // The page finds a dot's seed by its place among the chart's circles.
        Plot {
            figure: Figure::new("seeds", &format!("{a} against {b}: each seed"), &note),
            x: Axis::from_zero(&b),
            y: Axis::from_zero(&a),
            series: vec![
                Series::Guide(GREY, vec![(0.0, 0.0), (top, top)]),
                Series::Scatter(BLUE, seeds.zip(games).collect()),
            ],
        }
        .draw()
    }

    /// The metric of `b` and of `a`, for each seed of the sample.
    fn games_of(&self, pair: &Pair) -> Vec<(f64, f64)> {
        let (a, b) = (self.index(&pair.a), self.index(&pair.b));
        self.summary.chart_data.sample.iter().map(|(_, round)| (round[b], round[a])).collect()
    }

    fn sample_note(&self, pair: &Pair) -> String {
        let shown = self.summary.chart_data.sample.len() as u64;
        if shown < pair.games {
            format!(" The first {} seeds are shown.", grouped(shown))
        } else {
            String::new()
        }
    }

    pub(super) fn pair_names(&self, pair: &Pair) -> [String; 2] {
        let labels = self.labels(NAME_COLUMNS);
        [&pair.a, &pair.b].map(|name| labels.of(name))
    }
}

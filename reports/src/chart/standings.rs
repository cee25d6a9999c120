//! Charts with a row for each strategy: boards filled, means, leads and distributions.

use snakelab_bench::{Interval, Metric, Verdict};

use super::{
    Chart, Charts, MAX_ROWS,
    rows::{self, Block, Row},
};
use crate::{
    format::{self, PENALTY},
    summary::{has_penalties, neighbours, top_pair},
};

const LABEL_COLUMNS: usize = 38;

impl Charts<'_> {
    /// The share of boards filled, where a game that does not fill its board gets a penalty.
    pub fn filled(&self) -> Option<Chart> {
        let labels = self.labels(LABEL_COLUMNS);
        let rows = self.best(MAX_ROWS).into_iter().map(|(_, it)| {
            let colour = self.palette.colour(&it.name);
            Row::bar(labels.of(&it.name), format::percent(it.filled), 100.0 * it.filled, colour)
        });
        let figure = self.figure("filled", "Boards filled", PENALTY, MAX_ROWS);
        let has_any = self.summary.strategies.iter().any(|standing| standing.filled > 0.0);
        (has_penalties(self.summary) && has_any).then(|| rows::draw(figure, "% of games", rows))
    }

    pub fn ranking(&self) -> Chart {
        let summary = self.summary;
        let labels = self.labels(LABEL_COLUMNS);
        let rows = self.best(MAX_ROWS).into_iter().map(|(_, it)| {
            let (note, colour) =
                (format::number(summary.metric, it.mean), self.palette.colour(&it.name));
            Row { interval: it.ci95, ..Row::bar(labels.of(&it.name), note, it.mean, colour) }
        });
        let mut note = format!("Means with their 95 % intervals; {}.", format::games(summary));
        note.extend(has_penalties(summary).then(|| format!(" {PENALTY}")));
        let figure = self.figure("ranking", &format::headline(summary), &note, MAX_ROWS);
        rows::draw(figure, &self.value_axis(), rows)
    }

    pub fn leads(&self) -> Option<Chart> {
        let summary = self.summary;
        let lead = |difference| summary.better.oriented(difference);
        let labels = self.labels(16);
        let rows = neighbours(summary).into_iter().take(MAX_ROWS - 1).map(|pair| {
            let mean = lead(pair.mean_diff);
            let size = format::signed(summary.metric, mean);
            let label = [&pair.a, &pair.b].map(|it| labels.of(it)).join(format::over(mean));
            let note = match pair.verdict {
                _ if pair.is_all_ties() => "always tied".to_owned(),
                _ if format::is_zero(mean) => "same mean".to_owned(),
                Verdict::Undecided => size + ", undecided",
                _ => size,
            };
            let interval = pair.ci95.map(|Interval(low, high)| Interval(lead(low), lead(high)));
            Row { interval, ..Row::bar(label, note, mean, self.palette.colour(&pair.a)) }
        });
        let note = "Paired by seed, with 95 % intervals. These show what the intervals of the means cannot.";
        let figure = self.figure("leads", "Each strategy's lead over the next", note, MAX_ROWS);
        top_pair(summary).map(|_| rows::draw(figure, &self.lead_axis(), rows))
    }

    pub fn distributions(&self) -> Option<Chart> {
        let summary = self.summary;
        let best = self.best(MAX_ROWS);
        let low = best.iter().map(|(_, it)| it.quantiles.min).fold(f64::INFINITY, f64::min);
        let high = best.iter().map(|(_, it)| it.quantiles.max).fold(low, f64::max);
        let labels = self.labels(LABEL_COLUMNS);
        let rows = best.iter().map(|&(index, standing)| {
            let values = summary.chart_data.distributions[index].iter().copied();
            let bars = rows::histogram(values, (low, high), summary.metric == Metric::Score);
            let colour = self.palette.colour(&standing.name);
            let blocks = bars.into_iter().map(|(from, to, count)| Block {
                from,
                to,
                count: Some(count),
                colour,
            });
            let note = format!("median {}", format::number(summary.metric, standing.median));
            Row::new(labels.of(&standing.name), note, blocks.collect())
        });
        let note = "The taller a bar, the more games; each row has its own scale.";
        let figure = self.figure("distributions", "How the scores are spread", note, MAX_ROWS);
        (low < high).then(|| rows::draw(figure, &self.value_axis(), rows))
    }
}

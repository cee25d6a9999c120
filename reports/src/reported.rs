//! What the commands print and write for each kind of game.

use serde::Serialize;
use snakelab_bench::RunGroup;
use snakelab_solo::Solo;
use snakelab_versus::Settings;

use crate::{
    Described, Report, ReportError, details,
    format::{self, NAME_COLUMNS, grouped},
    page,
    positions::positions,
    ranking::{self, MAX_FOR_ALL_PAIRS},
    summary::neighbours,
    tournament::{self, exits, games, headline, same_opponents, several_seats, tables},
};

/// A kind of game whose results have tables and a report.
pub trait Reported: Described {
    /// The ranking and the pairs.
    fn text(summary: &Self::Summary) -> String;

    /// What `--details` adds to that.
    fn details(summary: &Self::Summary) -> String;

    /// The verdict on two players.
    fn comparison_text(summary: &Self::Summary) -> String {
        Self::text(summary)
    }

    /// The same for programs.
    fn comparison(summary: &Self::Summary) -> impl Serialize;

    /// What a user must know in order not to misread the results, in whatever format they are.
    fn warning(summary: &Self::Summary) -> Option<String>;

    /// A chapter for each group. `pair` names two players to look at closely.
    fn report(
        groups: &[RunGroup<'_, Self>],
        pair: Option<[&str; 2]>,
    ) -> Result<Report, ReportError>;
}

impl Reported for Solo {
    fn text(summary: &Self::Summary) -> String {
        let (games, unit) = (format::games(summary), format::unit(summary));
        let (direction, table) = (format::direction(summary.better), ranking::standings(summary));
        let mut text = format!("{games}\nMean of {unit}; {direction}\n\n{table}\n");
        text.extend(format::penalty(summary).map(|penalty| format!("\n{penalty}\n")));
        text.extend(positions(summary));
        let which = match summary.strategies.len() {
            0 | 1 => return text,
            2..=MAX_FOR_ALL_PAIRS => "Paired by seed",
            _ => "Neighbours paired by seed (--format json has all pairs)",
        };
        let pairs = ranking::pairs(summary);
        format!("{text}\n{which}, with p corrected by Holm's method\n\n{pairs}\n")
    }

    fn details(summary: &Self::Summary) -> String {
        let tables = [details::quantiles, details::endings, details::groups];
        let mut text = tables.map(|table| format!("\n{}\n", table(summary))).concat();
        text.extend(neighbours(summary).iter().map(|pair| details::largest_losses(summary, pair)));
        text
    }

    fn comparison_text(summary: &Self::Summary) -> String {
        let Some(pair) = summary.pairs.first() else { return String::new() };
        format!(
            "{}\n\n{}\n{}\n\n{}\n{}",
            details::verdict_text(summary),
            format::games(summary),
            ranking::standings(summary),
            details::groups(summary),
            details::largest_losses(summary, pair),
        )
    }

    fn comparison(summary: &Self::Summary) -> impl Serialize {
        summary.comparison()
    }

    fn warning(summary: &Self::Summary) -> Option<String> {
        too_few_games(summary.strategies[0].games, summary.first_look)
    }

    fn report(
        groups: &[RunGroup<'_, Self>],
        pair: Option<[&str; 2]>,
    ) -> Result<Report, ReportError> {
        Report::new(groups, pair, &[])
    }
}

impl Reported for Settings {
    fn text(summary: &Self::Summary) -> String {
        let mut parts = vec![format!("{}\n{}", headline(summary), games(summary))];
        parts.push(tables::standings(summary).to_string());
        let remark = same_opponents(summary).map(|it| format!("\n{}", textwrap::fill(it, 100)));
        let pairs = tables::pairs(summary, &summary.pairs);
        parts.extend(pairs.map(|table| format!("{table}{}", remark.unwrap_or_default())));
        let meetings = tables::pairs(summary, &summary.meetings);
        let others = [meetings, tables::causes(summary), tables::answers(summary)];
        parts.extend(others.iter().flatten().map(ToString::to_string));
        parts.extend(exits(summary).chain(several_seats(summary).map(str::to_owned)));
        parts.join("\n\n") + "\n"
    }

    fn details(summary: &Self::Summary) -> String {
        let labels = tournament::labels(summary, NAME_COLUMNS);
        let mut text = format!("\n{}\n\n", tables::turns(summary));
        for pair in &summary.pairs {
            let [a, b] = &[&pair.a, &pair.b].map(|name| labels.of(name));
            for (names, gaps) in [[&**a, b], [b, a]].into_iter().zip(&pair.lost_most) {
                let seeds = gaps.iter().map(|gap| gap.seed.to_string());
                text.extend(format::lost_most(names, seeds.collect()));
            }
        }
        text
    }

    fn comparison(summary: &Self::Summary) -> impl Serialize {
        summary.comparison()
    }

    fn warning(summary: &Self::Summary) -> Option<String> {
        let too_few = too_few_games(summary.samples, summary.first_look);
        too_few.or_else(|| tournament::missed_moves_warning(summary))
    }

    fn report(
        groups: &[RunGroup<'_, Self>],
        pair: Option<[&str; 2]>,
    ) -> Result<Report, ReportError> {
        page::versus::report(groups, pair)
    }
}

/// Says why a comparison has no verdict, if its seeds have run out before its first look.
fn too_few_games(seeds: u64, first_look: Option<u64>) -> Option<String> {
    Some(format!(
        "there is no verdict: the seeds ran out at {}, and the first look is at {}. Give more seeds or \
         lower --min-games; `snakelab run` tests any fixed number of games",
        grouped(seeds),
        grouped(first_look.filter(|&it| seeds < it)?)
    ))
}

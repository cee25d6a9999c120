//! What the commands print and write for each kind of game.

use serde::Serialize;
use snakelab_bench::RunGroup;
use snakelab_solo::Solo;
use snakelab_versus::Settings;

use crate::{Described, Report, ReportError, details, page, ranking, versus};

/// A kind of game whose results have tables and a report.
pub trait Reported: Described {
    /// The ranking and the pairs.
    fn text(summary: &Self::Summary) -> String;

    /// What `--details` adds to that.
    fn details(summary: &Self::Summary) -> String;

    /// The verdict on two players.
    fn comparison_text(summary: &Self::Summary) -> String;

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
        ranking::ranking_table(summary)
    }

    fn details(summary: &Self::Summary) -> String {
        details::details_text(summary)
    }

    fn comparison_text(summary: &Self::Summary) -> String {
        details::comparison_text(summary)
    }

    fn comparison(summary: &Self::Summary) -> impl Serialize {
        summary.comparison()
    }

    fn warning(summary: &Self::Summary) -> Option<String> {
        details::too_few_games(summary.strategies[0].games, summary.first_look)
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
        versus::text(summary)
    }

    fn details(summary: &Self::Summary) -> String {
        versus::details(summary)
    }

    fn comparison_text(summary: &Self::Summary) -> String {
        versus::text(summary)
    }

    fn comparison(summary: &Self::Summary) -> impl Serialize {
        summary.comparison()
    }

    fn warning(summary: &Self::Summary) -> Option<String> {
        let too_few = details::too_few_games(summary.samples, summary.first_look);
        too_few.or_else(|| versus::missed_moves_warning(summary))
    }

    fn report(
        groups: &[RunGroup<'_, Self>],
        pair: Option<[&str; 2]>,
    ) -> Result<Report, ReportError> {
        page::versus::report(groups, pair)
    }
}

//! What the commands print and write for each kind of game.

use serde::Serialize;
use snakelab_bench::{Gap, RunGroup};
use snakelab_simulator::Course;
use snakelab_solo::Solo;
use snakelab_versus::Settings;

use crate::{
    Confirmation, Described, Purpose, Replayed, Report, ReportError, Table, details,
    format::{self, NAME_COLUMNS, grouped},
    page,
    positions::positions,
    ranking,
    screen::{Screen, optional_columns, wrapped},
    summary::{is_contest, neighbours},
    tournament::{self, exits, games, same_opponents, several_seats, tables},
};

/// A kind of game whose results have tables and a report.
pub trait Reported: Described + Replayed {
    /// Says in a line how the new player stands to its rival, or else who is best.
    fn answer(summary: &Self::Summary) -> String;

    /// The answer, the ranking and the pairs. With up to six players this fits a terminal, unless it
    /// `has_details`.
    fn text(summary: &Self::Summary, has_details: bool) -> String;

    /// The same for a comparison of two players.
    fn comparison_text(summary: &Self::Summary, has_details: bool) -> String {
        Self::text(summary, has_details)
    }

    /// Its verdict for programs.
    fn comparison(summary: &Self::Summary) -> impl Serialize;

    /// The same, where `a` must be the player of this name, who is the first of its plan.
    fn comparison_from(summary: &Self::Summary, _first: &str) -> impl Serialize {
        Self::comparison(summary)
    }

    /// What it says of a search, whose best setting has this name.
    fn confirmation(summary: &Self::Summary, best: &str) -> Confirmation;

    /// What a user must know in order not to misread the results, in whatever format they are.
    fn warning(summary: &Self::Summary) -> Option<String>;

    /// A chapter for each group. `pair` names two players to look at closely.
    fn report(
        groups: &[RunGroup<'_, Self>],
        pair: Option<[&str; 2]>,
        purpose: Purpose,
    ) -> Result<Report, ReportError>;
}

impl Reported for Solo {
    fn answer(summary: &Self::Summary) -> String {
        format::answer(summary)
    }

    fn text(summary: &Self::Summary, has_details: bool) -> String {
        let mut screen = Screen::new(summary.strategies.len(), has_details);
        screen.add(wrapped(format::answer(summary)));
        add_standings(&mut screen, summary);
        screen.offer(format::penalty(summary));
        screen.add(positions(summary).unwrap_or_default());
        if is_contest(summary) {
            let optional = ["won/tied/lost", "p (Holm)"];
            screen
                .add(screen.fitted(&optional, |columns| ranking::pairs(summary, &screen, columns)));
        }
        if has_details {
            add_details(&mut screen, summary);
            neighbours(summary)
                .iter()
                .for_each(|it| screen.add(details::largest_losses(summary, it, Gap::KEPT)));
        }
        screen.finish()
    }

    fn comparison_text(summary: &Self::Summary, has_details: bool) -> String {
        let mut screen = Screen::new(summary.strategies.len(), has_details);
        screen.add(wrapped(details::verdict_text(summary)));
        add_standings(&mut screen, summary);
        if has_details {
            add_details(&mut screen, summary);
        }
        let count = if has_details { Gap::KEPT } else { 3 };
        screen.offer(
            summary.pairs.first().map(|it| wrapped(details::largest_losses(summary, it, count))),
        );
        screen.finish()
    }

    fn comparison(summary: &Self::Summary) -> impl Serialize {
        summary.comparison()
    }

    fn confirmation(summary: &Self::Summary, _: &str) -> Confirmation {
        Confirmation::of_solo(summary)
    }

    fn warning(summary: &Self::Summary) -> Option<String> {
        too_few_games(summary.strategies[0].games, summary.first_look)
    }

    fn report(
        groups: &[RunGroup<'_, Self>],
        pair: Option<[&str; 2]>,
        purpose: Purpose,
    ) -> Result<Report, ReportError> {
        Report::of_solo_games(groups, pair, &[], purpose)
    }
}

fn add_standings(screen: &mut Screen, summary: &snakelab_solo::Summary) {
    let data = Vec::from_iter(summary.strategies.iter().map(|it| &it.data));
    let first = ["median", "eaten", "relative", "share", "ns/move"];
    let optional =
        optional_columns(&first, &data, &["moves to fill", Course::LAST_RAID, "starved"]);
    let table = screen.fitted(&optional, |columns| ranking::standings(summary, columns));
    let (unit, direction) = (format::unit(summary), format::direction(summary.better));
    screen.add(format!(
        "{}\n{table}",
        wrapped(format!("{}; {unit}, {direction}", format::games(summary)))
    ));
}

fn add_details(screen: &mut Screen, summary: &snakelab_solo::Summary) {
    for table in [details::quantiles, details::endings, details::groups] {
        screen.add(table(summary));
    }
}

impl Reported for Settings {
    fn answer(summary: &Self::Summary) -> String {
        tournament::answer(summary)
    }

    fn text(summary: &Self::Summary, has_details: bool) -> String {
        let mut screen =
            Screen::new(summary.players.len().max(summary.opponents.len()), has_details);
        screen.add(wrapped(tournament::answer(summary)));
        let data = Vec::from_iter(summary.players.iter().map(|it| &it.data));
        let first = ["its interval", "mean turns", "draws", "Elo"];
        let optional = optional_columns(&first, &data, &["losses", "wins"]);
        let standings = screen.fitted(&optional, |columns| tables::standings(summary, columns));
        screen.add(format!("{}\n{standings}", wrapped(games(summary))));

        let ranking = Vec::from_iter(summary.players.iter().map(|it| it.name.as_str()));
        let shown = screen.pairs(&ranking, summary.focus.as_ref().map(|[new, _]| new.as_str()));
        let mut pairs =
            Vec::from_iter(shown.into_iter().filter_map(|it| summary.pair(it).cloned()));
        if ranking.len() == 1 || has_details {
            pairs.clone_from(&summary.pairs);
        }
        let fitted =
            |screen: &Screen, optional: &[&str], table: &dyn Fn(usize) -> Option<Table>| {
                table(NAME_COLUMNS)
                    .map(|_| screen.fitted(optional, |it| table(it).expect("it has rows")))
            };
        let tallies = ["drawn", "won", "lost", "p"];
        let table = fitted(&screen, &tallies, &|columns| tables::pairs(summary, &pairs, columns));
        table.into_iter().for_each(|table| screen.add(table));
        screen.offer(Some(wrapped(Vec::from_iter(exits(summary)).join("\n"))));
        let times = ["moves", "losses after a miss", "mean ms"];
        screen.offer(fitted(&screen, &[], &|columns| tables::kinds(summary, columns)));
        screen.offer(fitted(&screen, &times, &|columns| tables::answers(summary, columns)));
        screen.offer(fitted(&screen, &[], &|columns| tables::causes(summary, columns)));
        screen
            .offer(fitted(&screen, &tallies, &|it| tables::pairs(summary, &summary.meetings, it)));
        screen.offer(same_opponents(summary).map(wrapped));
        screen.offer(several_seats(summary).map(wrapped));
        if has_details {
            screen.add(tables::turns(summary));
            screen.add(tournament::largest_losses(summary));
        }
        screen.finish()
    }

    fn comparison(summary: &Self::Summary) -> impl Serialize {
        summary.comparison()
    }

    fn comparison_from(summary: &Self::Summary, first: &str) -> impl Serialize {
        summary.comparison().with_first(first)
    }

    fn confirmation(summary: &Self::Summary, best: &str) -> Confirmation {
        Confirmation::of_matches(summary, best)
    }

    fn warning(summary: &Self::Summary) -> Option<String> {
        let too_few = too_few_games(summary.samples, summary.first_look);
        too_few.or_else(|| tournament::missed_moves_warning(summary))
    }

    fn report(
        groups: &[RunGroup<'_, Self>],
        pair: Option<[&str; 2]>,
        purpose: Purpose,
    ) -> Result<Report, ReportError> {
        page::versus::report(groups, pair, purpose)
    }
}

/// Says why a comparison has no verdict, if its seeds have run out before its first look.
fn too_few_games(seeds: u64, first_look: Option<u64>) -> Option<String> {
    Some(format!(
        "no verdict: the seeds ran out at {}, and the first look is at {}; see --games and --min-games",
        grouped(seeds),
        grouped(first_look.filter(|&it| seeds < it)?)
    ))
}

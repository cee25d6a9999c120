//! The tables of a tournament.

use snakelab_bench::Verdict;
use snakelab_versus::{Pair, Standing, Summary};

use super::{cause, labels, occurring_causes};
use crate::{
    Table,
    format::{self, Labels, MISSING, NAME_COLUMNS, grouped, percent},
};

fn points(share: f64) -> String {
    format!("{:.1}", 100.0 * share)
}

fn elo(rating: f64) -> String {
    format!("{:.0}", rating.round() + 0.0)
}

pub(crate) fn standings(summary: &Summary) -> Table {
    type Column = (bool, &'static str, fn(&Standing) -> String);
    let has_results = summary.snakes > 1;
    let has_rivals = !summary.pairs.is_empty();
    let has_ratings = summary.players.iter().any(|player| player.elo.is_some());
    let columns: [Column; _] = [
        (has_results, "wins", |it| grouped(it.wins)),
        (has_results, "draws", |it| grouped(it.draws)),
        (has_results, "losses", |it| grouped(it.losses)),
        (has_rivals, "score", |it| it.score.map_or(MISSING.to_owned(), percent)),
        (has_rivals, "95 % interval", |it| format::interval(it.ci95, points)),
        (has_ratings, "Elo", |it| it.elo.map_or(MISSING.to_owned(), elo)),
        (has_ratings, "95 % interval", |it| format::interval(it.elo_ci95, elo)),
        (true, "mean turns", |it| format!("{:.1}", it.mean_turns)),
    ];
    let columns = Vec::from_iter(columns.into_iter().filter(|&(is_shown, ..)| is_shown));
    let header = Vec::from_iter(["snake"].into_iter().chain(columns.iter().map(|it| it.1)));
    let labels = labels(summary, NAME_COLUMNS);
    let rows = summary.players.iter().map(|player| {
        let cells = columns.iter().map(|(.., cell)| cell(player));
        [labels.of(&player.name)].into_iter().chain(cells).collect()
    });
    Table::new(&header, 1..header.len(), rows)
}

pub(crate) fn pairs(summary: &Summary, pairs: &[Pair]) -> Option<Table> {
    let labels = labels(summary, NAME_COLUMNS);
    let rows = pairs.iter().map(|pair| {
        vec![
            labels.of(&pair.a),
            labels.of(&pair.b),
            grouped(pair.wins),
            grouped(pair.draws),
            grouped(pair.losses),
            pair.mean_diff.map_or(percent(pair.score), points),
            format::interval(pair.ci95, points),
            format::p_value(pair.p_adjusted),
            verdict(pair, &labels),
        ]
    });
    let [other, measure] =
        pairs.first()?.mean_diff.map_or(["against", "score"], |_| ["beside", "lead"]);
    let header = ["snake", other, "won", "drawn", "lost", measure, "95 % interval", "p", "verdict"];
    Some(Table::new(&header, 2..8, rows))
}

pub(crate) fn turns(summary: &Summary) -> Table {
    let labels = labels(summary, NAME_COLUMNS);
    let rows = summary.everyone().map(|player| {
        let cells = player.turn_quantiles.map(|turns| format!("{turns:.0}"));
        [labels.of(&player.name)].into_iter().chain(cells).collect()
    });
    Table::new(&["turns of", "min", "25 %", "median", "75 %", "max"], 1..6, rows)
}

fn verdict(pair: &Pair, labels: &Labels<'_>) -> String {
    let verdict = match (pair.verdict, pair.seeds_to_decide) {
        (Verdict::A, _) => format!("{} is better", labels.of(&pair.a)),
        (Verdict::B, _) => format!("{} is better", labels.of(&pair.b)),
        (Verdict::Equivalent, _) => "equivalent".to_owned(),
        (_, Some(seeds)) => format!("undecided; about {} seeds might decide", grouped(seeds)),
        (_, None) => "undecided".to_owned(),
    };
    if pair.misses_could_decide { verdict + "; missed moves could matter" } else { verdict }
}

pub(crate) fn causes(summary: &Summary) -> Option<Table> {
    let labels = labels(summary, NAME_COLUMNS);
    let causes = occurring_causes(summary);
    let header =
        Vec::from_iter(["deaths of"].into_iter().chain(causes.iter().map(|&it| cause(it))));
    let rows = summary.everyone().map(|player| {
        let counts =
            causes.iter().map(|cause| grouped(player.causes.get(cause).copied().unwrap_or(0)));
        [labels.of(&player.name)].into_iter().chain(counts).collect()
    });
    (!causes.is_empty()).then(|| Table::new(&header, 1..header.len(), rows))
}

/// The times and the missed moves of the players that are servers, if there are any.
pub(crate) fn answers(summary: &Summary) -> Option<Table> {
    let labels = labels(summary, NAME_COLUMNS);
    let rows = summary.everyone().filter_map(|player| {
        let reasons =
            player.misses.iter().map(|(miss, &count)| format!("{miss} {}", grouped(count)));
        Some(vec![
            labels.of(&player.name),
            format!("{:.1}", player.mean_ms?),
            format!("{:.1}", player.worst_ms?),
            grouped(player.moves),
            grouped(player.missed),
            grouped(player.losses_with_misses),
            Vec::from_iter(reasons).join(", "),
        ])
    });
    let rows = Vec::from_iter(rows);
    let header = [
        "answers of",
        "mean ms",
        "worst ms",
        "moves",
        "missed",
        "losses after a miss",
        "why missed",
    ];
    (!rows.is_empty()).then(|| Table::new(&header, 1..6, rows))
}

//! The tables of a tournament.

use itertools::Itertools;
use snakelab_versus::{Pair, Standing, Summary};

use super::{cause, labels, occurring_causes, occurring_kinds};
use crate::{
    Table,
    format::{self, Labels, MISSING, NAME_COLUMNS, grouped, percent},
    screen::against_best,
    table::Column,
};

pub(super) fn points(share: f64) -> String {
    format!("{:.1}", 100.0 * share)
}

fn elo(rating: f64) -> String {
    format!("{:.0}", rating.round() + 0.0)
}

pub(crate) fn standings(summary: &Summary, name_columns: usize) -> Table {
    let labels = labels(summary, name_columns);
    let names = Vec::from_iter(summary.players.iter().map(|it| it.name.as_str()));
    let against_best = against_best(&names, |pair| Some(summary.pair(pair)?.verdict));
    let has_misses = summary.players.iter().any(|player| player.missed > 0);
    let has_results = summary.snakes > 1;
    let has_rivals = !summary.pairs.is_empty();
    let has_ratings = summary.players.iter().any(|player| player.elo.is_some());
    let columns: [Column<'_, Standing>; _] = [
        ("snake", &|it| Some(labels.of(&it.name))),
        ("wins", &|it| has_results.then(|| grouped(it.wins))),
        ("draws", &|it| has_results.then(|| grouped(it.draws))),
        ("losses", &|it| has_results.then(|| grouped(it.losses))),
        ("score", &|it| has_rivals.then(|| it.score.map_or(MISSING.to_owned(), percent))),
        ("95 % interval", &|it| has_rivals.then(|| format::interval(it.ci95, points))),
        ("verdict", &|it| against_best(&it.name)),
        ("Elo", &|it| it.elo.map(elo)),
        ("its interval", &|it| has_ratings.then(|| format::interval(it.elo_ci95, elo))),
        ("mean turns", &|it| Some(format!("{:.1}", it.mean_turns))),
        ("missed", &|it| has_misses.then(|| grouped(it.missed))),
    ];
    let data = Vec::from_iter(summary.players.iter().map(|it| &it.data));
    Table::of_columns(&columns, 0, &Vec::from_iter(&summary.players)).with_data(&data)
}

pub(crate) fn pairs(summary: &Summary, pairs: &[Pair], name_columns: usize) -> Option<Table> {
    let labels = labels(summary, name_columns);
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
    let seeds = pair.seeds_to_decide.map(|seeds| format!("{} seeds", grouped(seeds)));
    let verdict = format::verdict(pair.verdict, [&labels.of(&pair.a), &labels.of(&pair.b)], seeds);
    if pair.misses_could_decide { verdict + "; misses could matter" } else { verdict }
}

pub(crate) fn causes(summary: &Summary, name_columns: usize) -> Option<Table> {
    let labels = labels(summary, name_columns);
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

/// The deaths by their kinds, which say more than their causes.
pub(crate) fn kinds(summary: &Summary, name_columns: usize) -> Option<Table> {
    let (labels, kinds) = (labels(summary, name_columns), occurring_kinds(summary));
    let header =
        Vec::from_iter(["kinds of death"].into_iter().chain(kinds.iter().map(|it| it.name())));
    let rows = summary.everyone().map(|player| {
        let counts = kinds.iter().map(|kind| grouped(player.kinds.get(kind).copied().unwrap_or(0)));
        [labels.of(&player.name)].into_iter().chain(counts).collect()
    });
    (!kinds.is_empty()).then(|| Table::new(&header, 1..header.len(), rows))
}

/// The times and the missed moves of the players that are servers, if there are any.
pub(crate) fn answers(summary: &Summary, name_columns: usize) -> Option<Table> {
    let labels = labels(summary, name_columns);
    let rows = summary.everyone().filter_map(|player| {
        let mut reasons =
            player.misses.iter().map(|(miss, &count)| format!("{miss} {}", grouped(count)));
        Some(vec![
            labels.of(&player.name),
            format!("{:.1}", player.mean_ms?),
            format!("{:.1}", player.worst_ms?),
            grouped(player.moves),
            grouped(player.missed),
            grouped(player.losses_with_misses),
            reasons.join(", "),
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

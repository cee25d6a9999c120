//! Formatting of numbers, names and captions.

mod findings;
mod labels;
mod runs;

use snakelab_bench::{Better, Interval, Metric, Origin, Pair, Verdict};
use snakelab_simulator::{End, Record, names::excerpt, strategies::grid::Scoring};
use snakelab_solo::{Factor, Group, Summary};

pub(crate) use findings::{answer, breakdown_findings, headline, lead};
pub(crate) use labels::{Labels, shortened};
pub use runs::Described;
pub(crate) use runs::{reference, runs_of};

use crate::summary::has_penalties;

/// The columns of a name in a heading, or in a table that has several names in a row.
pub(crate) const NAME_COLUMNS: usize = 40;
pub(crate) const DATA: &str = "A column in brackets is the mean of what a bot wrote as [DATA].";
pub(crate) const PENALTY: &str =
    "A game that does not fill its board scores its move limit as a penalty.";

/// The labels of a summary's strategies.
pub(crate) fn labels(summary: &Summary, columns: usize) -> Labels<'_> {
    Labels::new(summary.strategies.iter().map(|it| it.name.as_str()), columns)
}

/// Formats a number with commas between the thousands, as in `1,234,567`.
pub fn grouped(number: u64) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// Formats a count with its noun in the singular or plural: `1 game`, `1,000 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Describes a summary's games: the rules, the number of games and the seeds.
pub(crate) fn games(summary: &Summary) -> String {
    let (games, played) =
        summary.strategies.first().map_or((0, 0), |first| (first.games, first.played));
    let mut text =
        format!("{}, {} a strategy", summary.rules.join(" and "), counted(played, "game"));
    text += &format!(" ({})", seeds(&summary.seeds, summary.shard.as_deref()));
    if games < played {
        text += &format!("; repeats of a board are averaged, which leaves {games}");
    }
    text
}

/// Names a run's seeds, as in `shard 1/2 of seeds 0-99`.
pub(crate) fn seeds(seeds: &str, shard: Option<&str>) -> String {
    let shard = shard.map(|shard| format!("shard {shard} of ")).unwrap_or_default();
    let plural = if seeds.contains(['-', ',']) { "s" } else { "" };
    format!("{shard}seed{plural} {}", excerpt(seeds))
}

/// What a score counts. Boards that are scored in different ways have no common unit.
pub(crate) fn score_unit(scoring: Option<Scoring>) -> &'static str {
    scoring.map_or("score", Scoring::unit)
}

/// The unit of a summary's metric, such as `foods eaten`.
pub(crate) fn unit(summary: &Summary) -> String {
    let score =
        if has_penalties(summary) { "moves with penalty" } else { score_unit(summary.scoring) };
    match summary.metric {
        Metric::Score => score.to_owned(),
        Metric::Share => format!("{score} ÷ open cells"),
    }
}

/// Says what a game that did not fill its board scores, if there is one.
pub(crate) fn penalty(summary: &Summary) -> Option<&'static str> {
    has_penalties(summary).then(|| match summary.strategies.iter().all(|it| it.filled == 0.0) {
        true => "No game filled its board, so each scores its move limit as a penalty.",
        false => PENALTY,
    })
}

/// Says whether higher or lower values are better.
pub(crate) fn direction(better: Better) -> &'static str {
    match better {
        Better::Higher => "more is better",
        Better::Lower => "fewer is better",
    }
}

/// The decimals that suit a metric.
pub(crate) fn decimals(metric: Metric) -> usize {
    match metric {
        Metric::Score => 1,
        Metric::Share => 4,
    }
}

/// Whether a figure is zero but for the rounding of its sums.
pub(crate) fn is_zero(value: f64) -> bool {
    value.abs() < 1e-10
}

/// The `usual` decimals, or more where these would show a value as zero that is not.
fn enough_decimals(usual: usize, value: f64) -> usize {
    let shows = |&decimals: &usize| value.abs() * 10_f64.powi(decimals as i32) > 0.5 + 1e-9;
    (usual..10).find(shows).unwrap_or(usual)
}

/// Formats a value of a metric.
pub(crate) fn number(metric: Metric, value: f64) -> String {
    let value = if is_zero(value) { 0.0 } else { value };
    format!("{value:.*}", enough_decimals(decimals(metric), value))
}

/// Formats a difference in a metric, with its sign if it has one.
pub(crate) fn signed(metric: Metric, value: f64) -> String {
    format!("{}{}", if value > 0.0 && !is_zero(value) { "+" } else { "" }, number(metric, value))
}

/// Formats a number of any size, such as a bot's own figure, with three or more digits.
pub fn figure(value: &f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        100.0..1e9 => format!("{value:.0}"),
        size @ 1e-3..100.0 => format!("{value:.*}", (2.0 - size.log10().floor()) as usize),
        _ => format!("{value:.2e}"),
    }
}

/// Says how a first player compares with a second, or that this is open.
pub(crate) fn comparison(verdict: Verdict, [a, b]: [&str; 2]) -> String {
    match verdict {
        Verdict::A => format!("{a} is better than {b}"),
        Verdict::B => format!("{a} is worse than {b}"),
        Verdict::Equivalent => format!("{a} and {b} are even, within the margin"),
        Verdict::Undecided => format!("Undecided between {a} and {b}"),
    }
}

/// The word between two players, of which the first has this lead.
pub(crate) fn over(lead: f64) -> &'static str {
    if lead < 0.0 || is_zero(lead) { " against " } else { " over " }
}

/// Formats a fraction from 0 to 1 as a percentage. Only none is shown as 0, and only all as 100.
pub(crate) fn percent(share: f64) -> String {
    let points = 100.0 * share.max(0.0);
    format!("{points:.*} %", enough_decimals(1, points.min(100.0 - points)))
}

pub(crate) fn p_value(p: Option<f64>) -> String {
    match p {
        Some(p) if p < 0.001 => "<0.001".to_owned(),
        Some(p) => format!("{p:.3}"),
        None => MISSING.to_owned(),
    }
}

/// Says which of two players is better, or how many games or seeds might decide it.
pub(crate) fn verdict(verdict: Verdict, [a, b]: [&str; 2], to_decide: Option<String>) -> String {
    match (verdict, to_decide) {
        (Verdict::A, _) => format!("{a} is better"),
        (Verdict::B, _) => format!("{b} is better"),
        (Verdict::Equivalent, _) => "equivalent".to_owned(),
        (_, Some(samples)) => format!("undecided; try {samples}"),
        (_, None) => "undecided".to_owned(),
    }
}

/// The [`verdict`] on a pair of the solo game.
pub(crate) fn pair_verdict(pair: &Pair, labels: &Labels<'_>) -> String {
    let games = pair.games_to_decide.map(|games| format!("{} games", grouped(games)));
    match pair.verdict {
        Verdict::Equivalent => "equivalent: the difference is within the margin".to_owned(),
        Verdict::Undecided if pair.is_all_ties() => "undecided; they tie on every seed".to_owned(),
        other => verdict(other, [&labels.of(&pair.a), &labels.of(&pair.b)], games),
    }
}

/// A line with the seeds on which one player lost most to another, if there are any.
pub(crate) fn lost_most([loser, winner]: [&str; 2], seeds: Vec<String>) -> Option<String> {
    let list = seeds.join(", ");
    (!list.is_empty()).then(|| format!("{loser} lost most to {winner} on seeds {list}\n"))
}

/// A label for a group's boards, such as `5-9 % walls`.
pub(crate) fn group(Group { by, from, to, .. }: &Group) -> String {
    let band = if from == to { from.to_string() } else { format!("{from}-{to}") };
    match by {
        Factor::Size => format!("{band} cells"),
        Factor::Walls => format!("{band} % walls"),
        Factor::Food => format!("{band} % food"),
        _ => format!("level {band}"),
    }
}

/// Shortens a time such as `2026-01-31T09:30:00Z` to `2026-01-31 09:30`.
pub(crate) fn date_and_time(time: &str) -> String {
    time.chars().take("2026-01-31T09:30".len()).collect::<String>().replace('T', " ")
}

/// A run's abbreviated commit, with `-dirty` if there were uncommitted changes.
pub(crate) fn commit(origin: &Origin) -> Option<String> {
    let short: String = origin.commit.as_ref()?.chars().take(7).collect();
    Some(if origin.dirty == Some(true) { short + "-dirty" } else { short })
}

/// An interval, with each end written by `number`.
pub(crate) fn interval(interval: Option<Interval>, number: impl Fn(f64) -> String) -> String {
    interval.map_or(MISSING.to_owned(), |Interval(low, high)| {
        format!("{} to {}", number(low), number(high))
    })
}

/// The placeholder for a value that cannot be computed.
pub(crate) const MISSING: &str = "-";

/// Describes a game's board in one line: its rules, seed, name, size and options.
pub fn board(record: &Record) -> String {
    let name = record.name.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
    let fields = record.options.fields().into_iter();
    let options: String = fields.map(|(name, value)| format!(", {name}={value}")).collect();
    format!("{}, seed {}{name}, {}{options}", record.rules, record.seed, record.size)
}

/// What a player did to end a game in this way.
pub(crate) fn ending(end: End) -> &'static str {
    match end {
        End::Full => "filled the board",
        End::Eaten => "left no food",
        End::Limit => "reached the move limit",
        End::Wall => "hit a wall",
        End::Body => "hit itself",
        End::Timeout => "used up its time",
        End::BotExit => "ended before its game did",
        End::Protocol => "broke the protocol",
        End::Starved => "starved",
    }
}

/// Describes in one sentence how a game ended, and its score.
pub fn outcome(strategy: &str, record: &Record) -> String {
    let ending = ending(record.end);
    let level = match (record.level, record.cleared()) {
        (Some(level), Some(true)) => format!(", level {} cleared", level.number()),
        (Some(level), Some(false)) => format!(", level {} not cleared", level.number()),
        _ => String::new(),
    };
    let is_penalty =
        record.options.scoring(record.rules) == Scoring::MovesToFill && record.end != End::Full;
    let penalty = if is_penalty { ", the move limit as a penalty" } else { "" };
    format!(
        "{strategy} {ending} after {}: score {}{penalty}{level}",
        counted(record.moves.into(), "move"),
        record.score
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_shows_no_figure_as_nothing_or_as_all() {
        let differences = [0.0, -0.0, 1e-17, 0.04, -0.004, 0.05, 0.26];
        assert_eq!(
            differences.map(|it| signed(Metric::Score, it)),
            ["0.0", "0.0", "0.0", "+0.04", "-0.004", "+0.05", "+0.3"]
        );
        assert_eq!(
            [0.0, 0.0001, 0.25, 0.9999, 1.0].map(percent),
            ["0.0 %", "0.01 %", "25.0 %", "99.99 %", "100.0 %"]
        );
    }

    #[test]
    fn thousands_are_set_apart() {
        let texts = [0, 1, 999, 1000, 123_456, 1_234_567].map(|count| counted(count, "game"));
        assert_eq!(
            texts,
            ["0 games", "1 game", "999 games", "1,000 games", "123,456 games", "1,234,567 games"]
        );
    }
}

//! The sentences about the results of `snakelab versus`.

pub(crate) mod tables;

use itertools::Itertools;
use snakelab_bench::Verdict;
use snakelab_simulator::names::printable;
use snakelab_versus::{Pair, Summary, explain::Kind, rules::Cause};

use crate::format::{self, Labels, NAME_COLUMNS, counted, grouped};

/// Says what the table of pairs counts, if their players have not met.
pub(crate) fn same_opponents(summary: &Summary) -> Option<&'static str> {
    summary.pairs.first()?.mean_diff.map(|_| {
        "These players faced the same opponents on the same seeds and seats. Won, drawn and lost count \
         the seeds on which the first scored more, the same and less; lead is in percentage points."
    })
}

pub(crate) fn labels(summary: &Summary, columns: usize) -> Labels<'_> {
    Labels::new(summary.everyone().map(|player| player.name.as_str()), columns)
}

/// Says what each table counts, where that differs because a player has several snakes in a game.
pub(crate) fn several_seats(summary: &Summary) -> Option<&'static str> {
    summary.players.iter().any(|player| player.seats > player.games).then_some(
        "A player has several snakes in a game. Wins, draws and losses count games; won, drawn and \
         lost count the meetings of two snakes; and deaths count snakes.",
    )
}

/// A sentence for each way in which a bot's process has ended in mid-run.
pub(crate) fn exits(summary: &Summary) -> impl Iterator<Item = String> {
    summary.everyone().flat_map(|player| {
        player.exits.iter().map(|(how, &count)| {
            let times = if count == 1 { "once".to_owned() } else { counted(count, "time") };
            format!(
                "{} {} {times}, and was started again.",
                labels(summary, NAME_COLUMNS).of(&player.name),
                printable(how)
            )
        })
    })
}

/// The warning that missed moves may have decided a result, if they may have.
pub(crate) fn missed_moves_warning(summary: &Summary) -> Option<String> {
    let mut doubtful = summary.pairs.iter().filter(|pair| pair.misses_could_decide);
    let Pair { a, b, .. } = doubtful.next()?;
    let labels = labels(summary, NAME_COLUMNS);
    let others = match doubtful.count() as u64 {
        0 => String::new(),
        count => format!(", and of {}", counted(count, "other pair")),
    };
    Some(format!(
        "missed moves could have decided the result of {} against {}{others}. If they were late, try a longer --timeout or fewer --threads",
        labels.of(a),
        labels.of(b)
    ))
}

/// Says in a line how the new player stands to its rival, or else who is best.
pub(crate) fn answer(summary: &Summary) -> String {
    let focus = summary
        .focus
        .as_ref()
        .and_then(|[new, rival]| Some((new, rival, summary.pair([new, rival])?)));
    let Some((new, rival, pair)) = focus else { return headline(summary) };
    let labels = labels(summary, NAME_COLUMNS);
    let verdict = if pair.a == *new { pair.verdict } else { pair.verdict.swapped() };
    format::comparison(verdict, [&labels.of(new), &labels.of(rival)])
}

/// The figures behind the answer, for the new player and its rival or else for the best two.
pub(crate) fn evidence(summary: &Summary) -> Option<String> {
    let focus = summary.focus.as_ref().and_then(|[new, rival]| summary.pair([new, rival]));
    let pair = focus.or(summary.pairs.first())?;
    let labels = labels(summary, NAME_COLUMNS);
    let [a, b] = [&pair.a, &pair.b].map(|name| labels.of(name));
    let range =
        pair.ci95.map(|_| format!(" (95 %: {})", format::interval(pair.ci95, tables::points)));
    let range = range.unwrap_or_default();
    let figures = match pair.mean_diff {
        Some(lead) => {
            format!("{a} leads {b} by {} percentage points{range}.", tables::points(lead))
        }
        None => {
            format!("Against {b}, {a} takes {} of the points{range}.", format::percent(pair.score))
        }
    };
    let answer = Some(answer(summary)).filter(|it| *it != headline(summary));
    Some(answer.map(|it| it + ". ").unwrap_or_default() + &figures)
}

/// For each pair, the seeds on which either lost most to the other.
pub(crate) fn largest_losses(summary: &Summary) -> String {
    let (labels, mut text) = (labels(summary, NAME_COLUMNS), String::new());
    for pair in &summary.pairs {
        let [a, b] = &[&pair.a, &pair.b].map(|name| labels.of(name));
        for (names, gaps) in [[&**a, b], [b, a]].into_iter().zip(&pair.lost_most) {
            text.extend(format::lost_most(
                names,
                gaps.iter().map(|it| it.seed.to_string()).collect(),
            ));
        }
    }
    text
}

pub(crate) fn headline(summary: &Summary) -> String {
    let best = &summary.players[0];
    let labels = labels(summary, NAME_COLUMNS);
    let name = labels.of(&best.name);
    let Some(top) = summary.pairs.first() else {
        return format!("{name} lasts {:.1} turns on average", best.mean_turns);
    };
    let mut own_pairs = summary.pairs.iter().filter(|pair| pair.a == best.name);
    match top.verdict {
        verdict if summary.pairs.len() == 1 || verdict == Verdict::Equivalent => {
            format::comparison(verdict, [&name, &labels.of(&top.b)])
        }
        _ if summary.players.len() == 1 && summary.pairs.len() > 1 => {
            let wins = summary.pairs.iter().filter(|pair| pair.verdict == Verdict::A).count();
            let (score, all) =
                (format::percent(best.score.unwrap_or(0.0)), summary.pairs.len() as u64);
            format!(
                "{name} scores {score}, and is shown to be better than {wins} of {}",
                counted(all, "opponent")
            )
        }
        _ => match own_pairs.find(|pair| pair.verdict != Verdict::A) {
            None => format!("{name} is better than each of the others"),
            Some(pair) if pair.verdict == Verdict::B => {
                format!("Nobody has more points than {name}, but {} beats it", labels.of(&pair.b))
            }
            Some(pair) => format!("Undecided between {name} and {}", labels.of(&pair.b)),
        },
    }
}

/// Describes a summary's games: the mode, the board and the seeds.
pub(crate) fn games(summary: &Summary) -> String {
    let Summary { game, width, height, snakes, games, samples, .. } = summary;
    let seeds = format::seeds(&summary.seeds, summary.shard.as_deref());
    let labels = labels(summary, NAME_COLUMNS);
    let opponents = summary.opponents.iter().map(|it| labels.of(&it.name)).join(", ");
    let stopping = summary
        .first_look
        .map(|first| format!(", tested after each seed from {} on", grouped(first)));
    format!(
        "{} on {width}×{height} with {}{}: {} on {} ({seeds}){}",
        game.name(),
        counted((*snakes).into(), "snake"),
        if opponents.is_empty() { opponents } else { format!(", against {opponents}") },
        counted(*games, "game"),
        counted(*samples, "seed"),
        stopping.unwrap_or_default()
    )
}

pub(crate) fn cause(cause: Cause) -> &'static str {
    match cause {
        Cause::HeadCollision => "head to head",
        Cause::SnakeCollision => "another's body",
        Cause::SnakeSelfCollision => "own body",
        Cause::WallCollision => "wall",
        Cause::OutOfHealth => "starved",
        Cause::Hazard => "hazard",
    }
}

/// The causes of which any snake has died.
pub(crate) fn occurring_causes(summary: &Summary) -> Vec<Cause> {
    summary.everyone().flat_map(|player| player.causes.keys().copied()).sorted().dedup().collect()
}

/// The kinds of loss that any snake has had.
pub(crate) fn occurring_kinds(summary: &Summary) -> Vec<Kind> {
    summary.everyone().flat_map(|player| player.kinds.keys().copied()).sorted().dedup().collect()
}

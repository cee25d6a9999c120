//! The words for how games end and when a lead is gained, and the sentences that say why a player is behind.

use itertools::Itertools;
use snakelab_bench::{Pair, Verdict};
use snakelab_simulator::{Cause, Course, End, strategies::grid::Scoring};
use snakelab_solo::{Causes, Estimate, Phase, Split, Summary};

use crate::format::{counted, interval, is_zero, number, percent, unit};

/// The labels of endings, from the best to the worst.
const LABELS: [&str; 9] = [
    Cause::Finished.name(),
    Course::LAST_RAID,
    Cause::Stalled.name(),
    Cause::Starved.name(),
    Cause::Trapped.name(),
    Cause::Blunder.name(),
    End::Timeout.name(),
    End::BotExit.name(),
    End::Protocol.name(),
];

/// The labels that any of these players' games has.
pub(crate) fn occurring_labels(players: &[(&str, Causes)]) -> Vec<&'static str> {
    let occurs = |label: &&str| players.iter().any(|(_, causes)| causes.count(label) > 0);
    LABELS.into_iter().filter(occurs).collect()
}

/// The phases in which any of these leads has a part.
pub(crate) fn occurring_phases(splits: &[([&str; 2], Split)]) -> Vec<Phase> {
    let occurs = |phase: &Phase| splits.iter().any(|(_, split)| split.part(*phase).mean != 0.0);
    Phase::ALL.iter().copied().filter(occurs).collect()
}

/// A label as a column or a legend has it. The bare `crash` would be taken for the snake's.
pub(crate) fn title(label: &str) -> &str {
    match label {
        "timeout" => "bot timed out",
        "crash" => "bot ended early",
        "protocol" => "bot wrote nonsense",
        other => other,
    }
}

pub(crate) fn meaning(term: &str) -> Option<&'static str> {
    Some(match term {
        Course::LAST_RAID => "a crash so near the move limit that little food was left to lose",
        "stalled" => "alive at the limit, but long without food",
        "trapped" => "a crash with no legal move left",
        "blunder" => "a crash although a legal move was left",
        "moves to crash" => "the median from the losing move to the crash",
        "worst cut" => "the median of the cells that a game's worst move cut off",
        _ => return None,
    })
}

/// When a part of a lead was gained, for a column or a legend.
pub(crate) fn phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Stalled => "while one stalled",
        Phase::Starved => "as one starved",
        Phase::Trapped => "after one was trapped",
        Phase::Blundered => "after a blunder",
        Phase::Raided => "after a last raid",
        Phase::Failed => "after a bot failed",
        _ => "while both played",
    }
}

/// Names the largest cause of the lead of `pair.a` over `pair.b`, whose games ended by `causes`.
/// `sample` is the number of seeds that these come from, if that is not all.
pub(crate) fn why_behind(
    summary: &Summary,
    pair: &Pair,
    split: &Split,
    causes: &Causes,
    sample: Option<u64>,
) -> String {
    let Pair { a: winner, b: loser, .. } = pair;
    let shown = |value| number(summary.metric, value);
    let seeds =
        sample.map(|it| format!(" on the first {}", counted(it, "seed"))).unwrap_or_default();
    let gap = split.lead.mean;
    if gap < 0.0 || is_zero(gap) {
        return format!("{loser} is not behind {winner}{seeds}. {}", shares_text(loser, causes));
    }
    let largest = split.largest();
    let Estimate { mean, ci95, .. } = split.part(largest);
    let range = ci95.map(|_| format!(" ({})", interval(ci95, shown))).unwrap_or_default();
    let (way, when) = way_of_losing(largest, summary.scoring);
    let how_much = if 2.0 * mean > gap { "mostly" } else { "in several ways, above all" };
    let mut text = format!(
        "{loser} loses to {winner} {how_much} {way}. The gap{seeds} is {} {}, and it loses {}{range} {when}.",
        shown(gap),
        unit(summary),
        shown(mean),
    );
    if summary.scoring == Some(Scoring::MovesToFill) && largest != Phase::Playing {
        text += " That is the penalty for not filling the board.";
    }
    if mean > gap && shown(mean) != shown(gap) {
        text += " It gains elsewhere.";
    }
    let raids = causes.count(Course::LAST_RAID);
    if largest != Phase::Raided && raids > causes.count("trapped") + causes.count("blunder") {
        let cost = split.part(Phase::Raided).mean;
        let cost = if cost < 0.0 || is_zero(cost) { "nothing".to_owned() } else { shown(cost) };
        text += &format!(" Most of its crashes are last raids, which add {cost} to the gap.");
    }
    if pair.verdict != Verdict::A {
        text += " That gap may be luck.";
    }
    text
}

/// How a player loses in a phase, and when that is.
fn way_of_losing(phase: Phase, scoring: Option<Scoring>) -> (&'static str, &'static str) {
    match (phase, scoring) {
        (Phase::Stalled, _) => ("by stalling", "during its long waits without food"),
        (Phase::Starved, _) => ("by starving", "after its last meal"),
        (Phase::Trapped, _) => ("by dying early", "after it is trapped"),
        (Phase::Blundered, _) => {
            ("by dying early", "after a blunder, a crash with a legal move left")
        }
        (Phase::Raided, _) => ("by its last raids", "after it crashes in the last moves"),
        (Phase::Failed, _) => {
            ("because the bot fails", "after it times out, exits or breaks the protocol")
        }
        (_, Some(Scoring::MovesToFill)) => {
            ("by filling the board more slowly", "with both snakes playing")
        }
        (_, Some(Scoring::FoodsEaten)) => ("by eating more slowly", "while both snakes play"),
        (_, Some(Scoring::MovesSurvived)) => {
            ("by finishing sooner", "after its game is played out")
        }
        _ => ("by scoring less without a mishap", "in games that it plays out"),
    }
}

/// Says how a player's games ended.
pub(crate) fn shares_text(name: &str, causes: &Causes) -> String {
    let labels = LABELS.into_iter().filter(|label| causes.count(label) > 0);
    let labels = labels.sorted_by_key(|label| u64::MAX - causes.count(label));
    let share = |label: &str| percent(causes.count(label) as f64 / causes.games as f64);
    let shares = labels.map(|label| format!("{} {}", title(label), share(label))).join(", ");
    let cells = causes.median_cut().map(|cells| counted(cells.round() as u64, "cell"));
    let cut = cells.map(|cells| format!(" The worst move of a game cuts off a median of {cells}."));
    format!("The games of {name} end like this: {shares}.{}", cut.unwrap_or_default())
}

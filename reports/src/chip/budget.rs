//! Which strategy is best within a budget of cycles.

use snakelab_solo::profile::{Budget, Profile};

use super::number;
use crate::{
    Table,
    format::{counted, grouped, interval},
};

/// A table of the strategies by their worst move, and the verdict, if a budget was given.
pub(super) fn budget_text(profiles: &[Profile]) -> Option<String> {
    let mut judged: Vec<(&Profile, &Budget)> =
        profiles.iter().filter_map(|it| Some((it, it.budget.as_ref()?))).collect();
    judged.sort_by_key(|(profile, _)| profile.cycles.max);
    let &(first, &Budget { cycles, host_games, .. }) = judged.first()?;
    let rows = judged.iter().map(|(profile, budget)| {
        let standing = match budget {
            Budget { is_within: false, .. } => "over the budget",
            Budget { is_best: true, .. } => "best",
            Budget { is_clearly_behind: true, .. } => "worse",
            _ => "not shown to be worse",
        };
        let mean = |score: f64| format!("{score:.1}");
        let name = profile.strategy.clone();
        let spread = interval(budget.interval, mean);
        vec![name, number(profile.cycles.max), mean(budget.mean), spread, standing.to_owned()]
    });
    let table = Table::new(&["strategy", "worst", "score", "95 % interval", ""], 1..4, rows);
    let limit = grouped(cycles.into());
    let verdict = match judged.iter().find(|(_, budget)| budget.is_best) {
        Some((best, _)) => format!("The best within {limit} cycles is {}.", best.strategy),
        None => format!("None is within {limit} cycles; the quickest is {}.", first.strategy),
    };
    Some(format!(
        "\n{table}\n\n{verdict}\nScores are of {} on the host. Worst moves are of {} on the chip, and more games can find slower ones.\n",
        counted(host_games, "game"),
        grouped(first.games.len() as u64),
    ))
}

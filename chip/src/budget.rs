//! Finds the best strategy within a budget of cycles. The few games that the chip has time for show
//! the cycles, and many on the host show the score.

use snakelab_bench::{Seeds, Verdict};
use snakelab_simulator::Entrant;
use snakelab_solo::{
    profile::{Budget, Profile},
    run_of,
};

use crate::games::Games;

/// Plays `entrants`, which are the host's versions of `profiles`, and gives each profile its standing.
pub fn judge(
    profiles: &mut [Profile],
    entrants: Vec<Entrant>,
    cycles: u32,
    games: &Games,
    host_games: u64,
) -> anyhow::Result<()> {
    let run = run_of(games.arena.clone(), entrants, Seeds::first(host_games)?, games.threads)?;
    let summary = run.play(|_, _| Ok(()))?;
    let is_within = |profile: &Profile| profile.cycles.max.is_none_or(|worst| worst <= cycles);
    let within = summary.strategies.iter().zip(&*profiles).filter(|(_, it)| is_within(it));
    // Of equals, the quickest is best.
    let best = within.min_by_key(|(standing, profile)| (standing.rank, profile.cycles.max));
    let best = best.map(|(standing, _)| standing.name.as_str());
    for (standing, profile) in summary.strategies.iter().zip(profiles) {
        let pair = best.and_then(|best| summary.pair(best, &standing.name));
        profile.budget = Some(Budget {
            cycles,
            is_within: is_within(profile),
            is_best: best == Some(&standing.name),
            is_clearly_behind: pair.is_some_and(|pair| pair.verdict == Verdict::A),
            host_games: standing.games,
            mean: standing.mean,
            interval: standing.ci95,
        });
    }
    Ok(())
}

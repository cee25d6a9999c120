//! Playing pairs of games until it is clear which of two players is better.

use std::sync::Arc;

use snakelab_simulator::{Arena, Detail, Entrant, EntrantError, Record, Seed};

use super::{
    games::{Games, Worker},
    probation::Strictness,
    side::{Side, Source},
    versions::{BotFile, VersionWatch},
};
use crate::{
    Better, Crew, Metric, Plan, Played, RunError, Seeds, Standing, StoppingRule, Summary, Verdict,
    stats::Tally,
};

impl Side<'_> {
    /// The side's game on `seed`. For a live side that is the next of `games`.
    fn game(&self, seed: Seed, games: &mut Games) -> Result<Played, RunError> {
        match self {
            Self::Live(_) => games.next()?.ok_or(RunError::NoGames),
            Self::Saved { lab, run, entry } => lab
                .game(run, seed, *entry, Detail::Outcome)?
                .ok_or_else(|| RunError::NotSaved { name: self.entry().name, seed }),
        }
    }
}

/// Two players, and the seeds that they may need.
#[derive(Clone, Debug)]
pub struct Comparison<'a> {
    plan: Plan,
    sides: [Side<'a>; 2],
}

impl<'a> Comparison<'a> {
    /// Checks that a live side can play the arena's boards, and that a saved side has played them.
    pub fn new(
        arena: Arena,
        sides: [Side<'a>; 2],
        seeds: Seeds,
        metric: Metric,
    ) -> Result<Self, EntrantError> {
        sides.iter().try_for_each(|side| side.check(&arena))?;
        let mut entries: Vec<_> = sides.iter().map(Side::entry).collect();
        Entrant::make_names_unique(entries.iter_mut().map(|entry| &mut entry.name))?;
        Ok(Self { plan: Plan { arena, entries, seeds, shard: None, metric }, sides })
    }

    /// The players, and all the seeds that they may need.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Plays in the order of the seeds until `rule` stops it or they run out. The summary's one pair
    /// has the interval, p-value and verdict that allow for the repeated looks.
    ///
    /// Two saved sides are a fixed sample. All of their seeds count, however few, and they get the
    /// test of a [`Run`](crate::Run). Of `rule`, only the margin applies to them.
    pub fn play(
        &self,
        rule: StoppingRule,
        crew: Crew,
        mut on_game: impl FnMut(&str, &Record) -> std::io::Result<()>,
    ) -> Result<Summary, RunError> {
        let plan = &self.plan;
        let better = Better::in_arena(&plan.arena);
        let judge = |tally: &Tally<'_>| {
            let differences = tally.first_differences();
            let lead = better.oriented(differences.sample().mean());
            rule.judge(rule.test(&differences), tally.games(), lead)
        };
        let mut games = self.start_live_sides(crew)?;
        let mut tally = Tally::new(plan);
        let is_fixed = self.sides.iter().all(|side| matches!(side, Side::Saved { .. }));
        let mut next_look = rule.min_games;
        let mut last_seed = 0;
        for seed in plan.seeds() {
            for (entry, side) in self.sides.iter().enumerate() {
                let game = Played { entry, ..side.game(seed, &mut games)? };
                on_game(&plan.entries[entry].name, &game.record)?;
                tally.add(game);
            }
            last_seed = seed;
            if !is_fixed && tally.games() == next_look {
                next_look = StoppingRule::next_look(next_look);
                if judge(&tally).is_some() {
                    break;
                }
            }
        }
        drop(games);

        let differences = tally.first_differences();
        let verdict = judge(&tally);
        let mut summary = tally.summary().ok_or(RunError::NoGames)?;
        summary.seeds = plan.seeds.up_to(last_seed).to_string();
        summary.first_look = (!is_fixed).then_some(rule.min_games);
        let never_played = |standing: &Standing| standing.moves == 0 && standing.failed > 0.0;
        let pair = &mut summary.pairs[0];
        if !is_fixed {
            let evidence = rule.test(&differences);
            pair.ci95 = evidence.ci95;
            pair.p = evidence.p;
            pair.p_adjusted = pair.p;
            pair.verdict = verdict.unwrap_or(Verdict::Undecided);
            pair.games_to_decide = rule.count_to_decide(&differences);
        } else if pair.verdict == Verdict::Undecided
            && pair.ci95.is_some_and(|it| rule.is_within_margin(it))
        {
            pair.verdict = Verdict::Equivalent;
        }
        pair.games_to_decide.take_if(|_| pair.verdict != Verdict::Undecided);
        // Two bots that fail before every first move score alike, which says nothing of their play.
        if pair.verdict == Verdict::Equivalent && summary.strategies.iter().all(never_played) {
            pair.verdict = Verdict::Undecided;
        }
        Ok(summary)
    }

    fn start_live_sides(&self, crew: Crew) -> Result<Games, RunError> {
        let live = self.sides.iter().filter_map(|side| match side {
            Side::Live(entrant) => Some(Source::Live(entrant.clone())),
            Side::Saved { .. } => None,
        });
        let sources: Vec<Source> = live.collect();
        let count = sources.len();
        // Two saved sides leave nothing to play, however many seeds there are.
        let seeds = self.plan.seeds().take_while(move |_| count > 0);
        let keys = seeds.flat_map(move |seed| (0..count).map(move |side| (seed, side)));
        let versions = Arc::new(VersionWatch::new(BotFile::all(sources.iter().map(Source::bot))));
        let arena = self.plan.arena.clone();
        Worker { arena, sources, detail: Detail::Outcome, crew, versions, save_queue: None }
            .start(keys, Strictness::NewRun)
    }
}

//! Saved runs on the same boards, taken as one.

use snakelab_simulator::{Detail, Entrant, Record, Seed};

use super::SavedPlayer;
use crate::{
    Entry, Lab, LabError, Plan, Played, RunError, RunId, SavedRun, Summary, profile::Profile,
    run::EntryKey, stats::Tally,
};

/// One saved run, or several whose strategies can be paired by seed, with their statistics.
#[doc(alias = "RunGroup")]
#[derive(Debug)]
#[non_exhaustive]
pub struct Study<'a> {
    lab: &'a Lab,
    /// The runs, in the order given.
    pub runs: Vec<SavedRun>,
    /// The statistics. For several runs they cover the seeds that all have played, and names are `RUN/NAME`.
    pub summary: Summary,
    /// The run and the entry of each strategy of the summary.
    players: Vec<EntryKey>,
    /// The entries that are left out, because they are a strategy of the summary once more.
    repeats: Vec<Repeat>,
}

#[derive(Debug)]
struct Repeat {
    key: EntryKey,
    name: String,
    same_as: EntryKey,
}

/// A run, and the indices of those of its entries that are studied.
type Selection = (SavedRun, Vec<usize>);

impl<'a> Study<'a> {
    /// The study of one run, whose summary the caller has already.
    pub fn of_run(lab: &'a Lab, run: SavedRun, summary: Summary) -> Self {
        let players = (0..run.plan.entries.len()).map(|entry| (run.id, entry)).collect();
        Self { lab, runs: vec![run], summary, players, repeats: Vec::new() }
    }

    /// Reads runs, and puts together those that have the same boards and metric, and share seeds.
    /// A saved player or a listed strategy that is in several of them with the same results counts once.
    pub fn all(lab: &'a Lab, runs: Vec<SavedRun>) -> Result<Vec<Self>, RunError> {
        let whole = |run: SavedRun| {
            let entries = (0..run.plan.entries.len()).collect();
            (run, entries)
        };
        Self::of_entries(lab, runs.into_iter().map(whole).collect())
    }

    /// Like [`Self::all`], with only the entries of each run that have these indices.
    ///
    /// # Panics
    ///
    /// If a run has no such entry.
    pub fn of_entries(
        lab: &'a Lab,
        runs: Vec<(SavedRun, Vec<usize>)>,
    ) -> Result<Vec<Self>, RunError> {
        let mut groups: Vec<Vec<Selection>> = Vec::new();
        for (run, entries) in runs {
            let plan = &run.plan;
            let fits = |group: &&mut Vec<Selection>| {
                let shared = group.iter().try_fold(plan.seeds.clone(), |seeds, (other, _)| {
                    let is_alike = other.plan.arena.is_same_as(&plan.arena)
                        && other.plan.metric == plan.metric;
                    seeds
                        .shared_with(&other.plan.seeds)
                        .filter(|_| is_alike && other.plan.shard == plan.shard)
                });
                shared.is_some() && selected(group).count() + entries.len() <= Entrant::MAX
            };
            match groups.iter_mut().find(fits) {
                Some(group) => group.push((run, entries)),
                None => groups.push(vec![(run, entries)]),
            }
        }
        groups.into_iter().map(|group| Self::of_group(lab, group)).collect()
    }

    fn of_group(lab: &'a Lab, group: Vec<Selection>) -> Result<Self, RunError> {
        let mut plan = shared_plan(lab, &group)?;
        let entry_for = |player: &SavedPlayer<'_>| match group.len() {
            1 => player.plan_entry().clone(),
            _ => Entry::saved(player.run, player.entry),
        };
        let key = |player: &SavedPlayer<'_>| (player.run.id, player.entry);
        let mut players =
            Vec::from_iter(selected(&group).map(|(run, entry)| SavedPlayer { lab, run, entry }));
        // Those that played come before their copies, so that they give their names.
        let mut originals_first = players.clone();
        originals_first.sort_by_key(|player| player.plan_entry().is_copy());
        let (mut distinct, mut repeats) = (Vec::new(), Vec::new());
        for player in originals_first {
            match player.find_among(&distinct, &plan.seeds)?.map(|same| key(&same)) {
                Some(same_as) => repeats.push(Repeat {
                    key: key(&player),
                    name: entry_for(&player).name,
                    same_as,
                }),
                None => distinct.push(player),
            }
        }
        players.retain(|player| repeats.iter().all(|repeat| repeat.key != key(player)));
        plan.entries = players.iter().map(entry_for).collect();
        let summary = match &group[..] {
            [(run, _)] if players.iter().map(|it| it.entry).eq(0..run.plan.entries.len()) => {
                lab.summarise(run, Detail::Outcome, |_, _| Ok(()))?
            }
            _ => summarise(&plan, &players)?,
        };
        let players = players.iter().map(key).collect();
        let runs = group.into_iter().map(|(run, _)| run).collect();
        Ok(Self { lab, runs, summary, players, repeats })
    }

    /// The name that the summary has for an entry of a run, if it has that entry.
    pub fn name_of(&self, run: RunId, entry: usize) -> Option<&str> {
        let repeat = self.repeats.iter().find(|repeat| repeat.key == (run, entry));
        let key = repeat.map_or((run, entry), |repeat| repeat.same_as);
        let index = self.players.iter().position(|&player| player == key)?;
        Some(&self.summary.strategies.get(index)?.name)
    }

    /// Each strategy of the summary that stands for other entries too, with their names.
    pub fn repeated_players(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        self.players.iter().zip(&self.summary.strategies).filter_map(|(&key, standing)| {
            let repeats = self.repeats.iter().filter(|repeat| repeat.same_as == key);
            let names = Vec::from_iter(repeats.map(|repeat| repeat.name.as_str()));
            (!names.is_empty()).then_some((standing.name.as_str(), names))
        })
    }

    /// `RUN/NAME` for a strategy of the summary, as commands take it.
    pub fn reference(&self, name: &str) -> Option<String> {
        self.player(name).map(|(run, entry)| Entry::saved(run, entry).name)
    }

    /// The lab that holds the runs.
    pub fn lab(&self) -> &'a Lab {
        self.lab
    }

    fn player(&self, name: &str) -> Option<(&SavedRun, usize)> {
        let index = self.summary.strategies.iter().position(|standing| standing.name == name)?;
        let &(id, entry) = self.players.get(index)?;
        Some((self.runs.iter().find(|run| run.id == id)?, entry))
    }

    /// The game of a strategy of the summary, with its replay.
    pub fn replay(&self, name: &str, seed: Seed) -> Result<Option<Record>, LabError> {
        self.game(name, seed, Detail::Replay)
    }

    /// The game of a strategy of the summary.
    pub fn game(&self, name: &str, seed: Seed, detail: Detail) -> Result<Option<Record>, LabError> {
        let Some((run, entry)) = self.player(name) else { return Ok(None) };
        Ok(self.lab.game(run, seed, entry, detail)?.map(|game| game.record))
    }

    /// The chip profiles that were saved with the runs, under the names of the summary.
    pub fn profiles(&self) -> Result<Vec<Profile>, LabError> {
        let mut profiles = Vec::new();
        for run in &self.runs {
            for mut profile in self.lab.profiles(run)? {
                if self.runs.len() > 1 {
                    profile.strategy = format!("{}/{}", run.id, profile.strategy);
                }
                if self.summary.strategies.iter().any(|it| it.name == profile.strategy) {
                    profiles.push(profile);
                }
            }
        }
        Ok(profiles)
    }

    /// The lab's complete runs with the same boards, seeds and metric as this study's last run, from
    /// the oldest up to that one.
    #[doc(alias = "comparable_runs")]
    pub fn kindred_runs(&self) -> Result<Vec<SavedRun>, LabError> {
        /// How far back to look, so that a report takes no longer as a lab grows.
        const RECENT: usize = 100;
        let last = self.runs.iter().max_by_key(|run| run.id).unwrap_or(&self.runs[0]);
        let mut ids = self.lab.ids(None)?;
        ids.retain(|&id| id <= last.id);
        let mut comparable = Vec::new();
        for &id in &ids[ids.len().saturating_sub(RECENT)..] {
            // A damaged run is reported where it is asked for, and spoils no other run's report.
            let Ok(run) = self.lab.run(id) else { continue };
            let Plan { arena, seeds, shard, metric, .. } = &last.plan;
            let is_alike =
                (&run.plan.seeds, &run.plan.shard, &run.plan.metric) == (seeds, shard, metric);
            if is_alike && run.plan.arena.is_same_as(arena) && !run.standings.is_empty() {
                comparable.push(run);
            }
        }
        Ok(comparable)
    }
}

fn selected(group: &[Selection]) -> impl Iterator<Item = (&SavedRun, usize)> {
    group.iter().flat_map(|(run, entries)| entries.iter().map(move |&entry| (run, entry)))
}

/// The first run's plan, with the seeds that all runs have played.
fn shared_plan(lab: &Lab, group: &[Selection]) -> Result<Plan, RunError> {
    let mut plan = group[0].0.plan.clone();
    for (run, entries) in group {
        let played = lab.seeds_played(run, *entries.first().ok_or(RunError::NoGames)?)?;
        plan.seeds =
            played.and_then(|played| played.shared_with(&plan.seeds)).ok_or(RunError::NoGames)?;
    }
    plan.shard = None;
    Ok(plan)
}

fn summarise(plan: &Plan, players: &[SavedPlayer<'_>]) -> Result<Summary, RunError> {
    let mut tally = Tally::new(plan);
    for seed in plan.seeds() {
        for (entry, player) in players.iter().enumerate() {
            if let Some(game) = player.game(seed)? {
                tally.add(Played { entry, ..game });
            }
        }
    }
    tally.summary().ok_or(RunError::NoGames)
}

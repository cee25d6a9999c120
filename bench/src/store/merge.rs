//! Joining the shards of a run.

use std::{collections::BTreeMap, fs};

use snakelab_simulator::{Arena, Detail};

use super::{Lab, LabError, SavedRun, error::shown, packed_game::PackedGame, saving::Batch};
use crate::{Plan, RunId, Seeds, run::PlanSettings};

/// Why shards cannot be joined.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MergeError {
    #[error("there is no shard to merge; make them with `snakelab run --shard K/N`")]
    NoShards,
    #[error("{run} is not a shard")]
    NotAShard { run: String },
    #[error("{one} and {other} are not shards of one run: they differ in {what}")]
    Mismatch { one: String, other: String, what: &'static str },
    #[error("missing shards: {numbers} (the run has {of})")]
    Missing { numbers: Seeds, of: u32 },
    #[error("{run} has only {played} of its {games} games")]
    Unfinished { run: String, played: u64, games: u64 },
    #[error(transparent)]
    Lab(#[from] LabError),
}

/// A run, with the lab that holds it.
pub(super) type Source<'a, A = Arena> = (&'a Lab, SavedRun<A>);

impl Lab {
    /// The shards that belong with its latest one.
    pub fn latest_shards(&self) -> Result<Vec<SavedRun>, LabError> {
        self.latest_shards_of_kind()
    }

    /// Like [`Self::latest_shards`], for either kind of run.
    #[doc(hidden)]
    pub fn latest_shards_of_kind<A: PlanSettings>(&self) -> Result<Vec<SavedRun<A>>, LabError> {
        let mut shards: Vec<SavedRun<A>> = Vec::new();
        for run in self.runs_of_kind(None)?.rev() {
            let run = run?;
            let belongs = |latest: &SavedRun<A>| {
                latest.label == run.label && difference(latest, &run, true).is_none()
            };
            if run.plan.shard.is_some() && shards.first().is_none_or(belongs) {
                shards.push(run);
            }
        }
        shards.reverse();
        Ok(shards)
    }

    /// Saves the whole run that `shards` are the parts of. Of a shard that is given twice, the later
    /// complete copy counts. Shards of different builds are refused unless `any_build`. A merge that
    /// fails or is killed saves nothing.
    pub fn merge(
        &self,
        shards: &[Source<'_>],
        label: Option<&str>,
        any_build: bool,
    ) -> Result<SavedRun, MergeError> {
        self.merge_with(shards, label, any_build, |source, shard, whole| {
            let mut batch = Batch::new(whole);
            source.for_each_game(shard, Detail::Replay, |game| {
                batch.push(self, PackedGame::new(&game))
            })?;
            batch.write(self)
        })
    }

    /// Does the part of a merge that both kinds of run share. `copy` adds the games of a shard to
    /// the whole run.
    pub(super) fn merge_with<A: PlanSettings>(
        &self,
        shards: &[Source<'_, A>],
        label: Option<&str>,
        any_build: bool,
        copy: impl Fn(&Self, &SavedRun<A>, RunId) -> Result<(), LabError>,
    ) -> Result<SavedRun<A>, MergeError> {
        let chosen = choose(shards, any_build)?;
        let (_, first) = chosen[0];
        let plan = Plan { shard: None, ..first.plan.clone() };
        let label = label.or(first.label.as_deref());
        Ok(self.transaction(|| {
            let whole = self.begin_with(&plan, label, &first.origin, &first.bot_files)?;
            for &(lab, ref shard) in chosen {
                // Another connection to this very file would wait for this transaction.
                let source = if self.is_same_file_as(lab) { self } else { lab };
                copy(source, shard, whole.id)?;
            }
            self.run_of_kind(whole.id)
        })?)
    }

    fn is_same_file_as(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|lab| fs::canonicalize(&lab.file).ok());
        ours.is_some() && ours == theirs
    }
}

/// One complete run for each shard, in order.
fn choose<'a, A: PlanSettings>(
    shards: &'a [Source<'a, A>],
    any_build: bool,
) -> Result<Vec<&'a Source<'a, A>>, MergeError> {
    let first = shards.first().ok_or(MergeError::NoShards)?;
    let (mut chosen, mut of) = (BTreeMap::<u32, &Source<'_, A>>::new(), 0);
    for source @ (_, run) in shards {
        let shard =
            run.plan.shard.ok_or_else(|| MergeError::NotAShard { run: describe(source) })?;
        if let Some(what) = difference(&first.1, run, any_build) {
            return Err(MergeError::Mismatch {
                one: describe(first),
                other: describe(source),
                what,
            });
        }
        of = shard.of();
        if run.is_complete() || !chosen.contains_key(&shard.number()) {
            chosen.insert(shard.number(), source);
        }
    }
    // The shards beyond the last seed have no games, so they need not be there.
    let with_games = first.1.plan.seeds.count().min(of.into()) as u32;
    let missing = (1..=with_games).filter(|number| !chosen.contains_key(number));
    if let Some(numbers) = Seeds::from_rising(missing.map(u64::from)) {
        return Err(MergeError::Missing { numbers, of });
    }
    match chosen.values().find(|(_, run)| !run.is_complete()) {
        Some(source @ (lab, run)) => Err(MergeError::Unfinished {
            run: format!(
                "{}, which `snakelab resume {}{}` would finish,",
                describe(source),
                run.id,
                Lab::flag_for(&lab.folder)
            ),
            played: run.played,
            games: run.plan.games(),
        }),
        None => Ok(chosen.into_values().collect()),
    }
}

fn difference<A: PlanSettings>(
    one: &SavedRun<A>,
    other: &SavedRun<A>,
    any_build: bool,
) -> Option<&'static str> {
    // Paths may differ from one machine to the next, as those from `~` do.
    let digests =
        |run: &SavedRun<A>| Vec::from_iter(run.bot_files.iter().map(|it| (it.entry, it.digest)));
    match one.plan.difference(&other.plan) {
        Some(what) if what != Plan::OTHER_SHARD => Some(what),
        _ if any_build => None,
        _ if digests(one) != digests(other) => {
            Some("the build of a bot: a file that its command names (--force allows that)")
        }
        _ if one.origin.build != other.origin.build => {
            Some("the build that played them (--force allows that)")
        }
        _ => None,
    }
}

fn describe<A>((lab, run): &Source<'_, A>) -> String {
    let shard = run.plan.shard.map(|shard| format!(" (shard {shard})")).unwrap_or_default();
    format!("run {} of {}{shard}", run.id, shown(&lab.folder))
}

//! Joining the shards of a run.

use std::collections::BTreeMap;

use snakelab_simulator::Detail;

use super::{Lab, LabError, SavedRun};
use crate::{Entry, Plan, Seeds};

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
    #[error("{run} has only {played} of its {games} games; finish it with `snakelab resume`")]
    Unfinished { run: String, played: u64, games: u64 },
    #[error(transparent)]
    Lab(#[from] LabError),
}

/// A run, with the lab that holds it.
type Source<'a> = (&'a Lab, SavedRun);

impl Lab {
    /// The shards that belong with its latest one.
    pub fn latest_shards(&self) -> Result<Vec<SavedRun>, LabError> {
        let mut shards: Vec<SavedRun> = Vec::new();
        for id in self.ids(None)?.into_iter().rev() {
            let run = self.run(id)?;
            let belongs = |latest: &SavedRun| {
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
    /// complete copy counts. Shards of different builds are refused unless `any_build`.
    pub fn merge(
        &self,
        shards: &[Source<'_>],
        label: Option<&str>,
        any_build: bool,
    ) -> Result<SavedRun, MergeError> {
        let chosen = choose(shards, any_build)?;
        let (_, first) = chosen[0];
        let plan = Plan { shard: None, ..first.plan.clone() };
        let whole = self.begin(&plan, label.or(first.label.as_deref()), &first.origin)?;
        let mut saver = self.saver(&whole);
        for (lab, shard) in chosen {
            lab.for_each_game(shard, Detail::Replay, |mut game| {
                saver.add(&mut game, false);
                saver.commit_if_due()
            })?;
        }
        saver.commit()?;
        Ok(self.run(whole.id)?)
    }
}

/// One complete run for each shard, in order.
fn choose<'a>(
    shards: &'a [Source<'a>],
    any_build: bool,
) -> Result<Vec<&'a Source<'a>>, MergeError> {
    let first = shards.first().ok_or(MergeError::NoShards)?;
    let (mut chosen, mut of) = (BTreeMap::<u32, &Source<'_>>::new(), 0);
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
    let missing = (1..=of).filter(|number| !chosen.contains_key(number));
    if let Some(numbers) = Seeds::from_rising(missing.map(u64::from)) {
        return Err(MergeError::Missing { numbers, of });
    }
    match chosen.values().find(|(_, run)| !run.is_complete()) {
        Some(source @ (_, run)) => Err(MergeError::Unfinished {
            run: describe(source),
            played: run.played,
            games: run.plan.games(),
        }),
        None => Ok(chosen.into_values().collect()),
    }
}

fn difference(one: &SavedRun, other: &SavedRun, any_build: bool) -> Option<&'static str> {
    let (a, b) = (&one.plan, &other.plan);
    // A bot's folder may differ from one machine to the next.
    let player = |Entry { name, bot }: &Entry| {
        (name.clone(), bot.clone().map(|bot| (bot.command, bot.time_limit)))
    };
    let checks = [
        (a.arena.is_same_as(&b.arena), "their boards or rules"),
        (a.entries.iter().map(player).eq(b.entries.iter().map(player)), "their strategies"),
        (a.seeds == b.seeds, "their seeds"),
        (
            a.shard.map(|shard| shard.of()) == b.shard.map(|shard| shard.of()),
            "the number of shards",
        ),
        (a.metric == b.metric, "their metric"),
        (
            any_build || one.origin.build == other.origin.build,
            "the build that played them (--force allows that)",
        ),
    ];
    checks.into_iter().find(|&(agree, _)| !agree).map(|(_, what)| what)
}

fn describe((lab, run): &Source<'_>) -> String {
    let shard = run.plan.shard.map(|shard| format!(" (shard {shard})")).unwrap_or_default();
    format!("run {} of {}{shard}", run.id, lab.folder.display())
}

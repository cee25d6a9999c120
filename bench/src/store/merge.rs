//! Joining the shards of a run.

use std::{collections::BTreeMap, fs};

use snakelab_common::names::excerpt;

use super::{Caption, Lab, LabError, Rows, RunId, SavedRun, error::shown, saving::Batch};
use crate::{Contest, Detail, Plan, Seeds, Source};

/// Why shards cannot be joined.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MergeError {
    #[error("there is no shard to merge; make them with `snakelab run --shard K/N`")]
    NoShards,
    #[error("{run} is not a shard")]
    NotAShard { run: String },
    #[error("{one} and {other} are not shards of one run: they differ in {what}")]
    Mismatch { one: String, other: String, what: String },
    #[error("missing shards: {numbers} (of {of}); add their labs, or play them with --shard")]
    Missing { numbers: Seeds, of: u32 },
    #[error(
        "{run} has only {played} of its {games} games; `snakelab resume {resume}` plays the rest"
    )]
    Unfinished { run: String, played: u64, games: u64, resume: String },
    #[error(transparent)]
    Lab(#[from] LabError),
}

/// A run, with the lab that holds it.
type Part<'a, C> = (&'a Lab, SavedRun<C>);

impl Lab {
    /// The number of its latest run that is a shard.
    pub fn latest_shard(&self) -> Result<Option<RunId>, LabError> {
        let query = "SELECT max(id) FROM runs WHERE shard NOT NULL";
        self.read(|database| database.query_row(query, [], |row| row.get(0)))
    }

    /// The shards that belong with its latest one of this game.
    pub fn latest_shards<C: Contest>(&self) -> Result<Vec<SavedRun<C>>, LabError> {
        let mut shards: Vec<SavedRun<C>> = Vec::new();
        for run in self.runs(None)?.rev() {
            let run = run?;
            let belongs = |latest: &SavedRun<C>| {
                latest.label == run.label && plan_difference(latest, &run).is_none()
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
    pub fn merge<C: Contest>(
        &self,
        shards: &[Part<'_, C>],
        label: Option<&str>,
        any_build: bool,
    ) -> Result<SavedRun<C>, MergeError> {
        let chosen = choose(shards, any_build)?;
        let (first_lab, first) = chosen[0];
        let mut plan = Plan { shard: None, ..first.plan.clone() };
        if !self.is_same_file_as(first_lab) {
            // The runs that its saved players came from have stayed in the other lab.
            for player in &mut plan.players {
                let is_copy = player.saved.take().is_some();
                if is_copy && player.source == Source::Builtin && !player.is_opponent {
                    player.source = Source::Saved;
                }
            }
        }
        let label = label.map(str::to_owned).or(first.label.clone());
        let caption = Caption { label, note: first.note.clone() };
        let versions = first_lab.versions_with_content(first.id, &plan.players)?;
        Ok(self.transaction(|| {
            let whole = self.begin(&plan, &caption, &first.origin, &versions)?;
            let mut batch = Batch::<C>::new(whole.id);
            for &(lab, ref shard) in chosen {
                // Another connection to this very file would wait for this transaction.
                let source = if self.is_same_file_as(lab) { self } else { lab };
                source.for_each_game(shard, Detail::Replay, |key, mut record| {
                    batch.push(self, C::Rows::pack(&plan, key, &mut record, Detail::Replay))
                })?;
            }
            batch.write(self)?;
            self.run(whole.id)
        })?)
    }

    fn is_same_file_as(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|lab| fs::canonicalize(&lab.file).ok());
        ours.is_some() && ours == theirs
    }
}

/// One complete run for each shard, in order.
fn choose<'a, C: Contest>(
    shards: &'a [Part<'a, C>],
    any_build: bool,
) -> Result<Vec<&'a Part<'a, C>>, MergeError> {
    let first = shards.first().ok_or(MergeError::NoShards)?;
    let (mut chosen, mut of) = (BTreeMap::<u32, &Part<'_, C>>::new(), 0);
    for source @ (_, run) in shards {
        let shard =
            run.plan.shard.ok_or_else(|| MergeError::NotAShard { run: describe(source) })?;
        if let Some(what) = difference(first, source, any_build)? {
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
            run: describe(source),
            resume: format!("{}{}", run.id, Lab::flag_for(&lab.folder)),
            played: run.played,
            games: run.plan.games(),
        }),
        None => Ok(chosen.into_values().collect()),
    }
}

fn plan_difference<C: Contest>(one: &SavedRun<C>, other: &SavedRun<C>) -> Option<&'static str> {
    one.plan.difference(&other.plan).filter(|&what| what != Plan::<C>::OTHER_SHARD)
}

fn difference<C: Contest>(
    (one_lab, one): &Part<'_, C>,
    (other_lab, other): &Part<'_, C>,
    any_build: bool,
) -> Result<Option<String>, LabError> {
    if let what @ Some(_) = plan_difference(one, other).map(str::to_owned) {
        return Ok(what);
    } else if any_build {
        return Ok(None);
    }
    let bots = one_lab.identities(one)?.into_iter().zip(other_lab.identities(other)?);
    let mut differences = bots.filter_map(|(ours, theirs)| {
        let file = ours.version.difference(&theirs.version).map(shown);
        let is_other = ours.player.announces_otherwise(&theirs.player);
        let what = file.or(is_other.then(|| "its announced version".into()))?;
        Some(format!("the build of `{}`: {what}", excerpt(&ours.player.name)))
    });
    let build =
        (one.origin.build != other.origin.build).then(|| "the build that played them".into());
    Ok(differences
        .next()
        .or(build)
        .map(|what| what + "; play one of them again, or merge them anyway with --force"))
}

fn describe<C>((lab, run): &Part<'_, C>) -> String {
    let shard = run.plan.shard.map(|shard| format!(" (shard {shard})")).unwrap_or_default();
    format!("run {} of {}{shard}", run.id, shown(&lab.folder))
}

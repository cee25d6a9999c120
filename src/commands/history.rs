//! `snakelab history`

use std::collections::BTreeMap;

use clap::Args;
use snakelab_bench::{Lab, LabError, RunId, SavedRun};
use snakelab_cli::{
    exit::{note, usage},
    options::LabOptions,
};
use snakelab_reports::history::{self, Entry};
use snakelab_simulator::names::excerpt;

use crate::{
    game::{Game, for_kind},
    output::Format,
};

#[derive(Args)]
pub struct Options {
    /// Only the run with this number, or those with this label
    run: Option<String>,
    /// Follow the player with this name, and list only its runs [default: each run's best bot]
    #[arg(short, long, value_name = "NAME")]
    strategy: Option<String>,
    /// json gives one list; jsonl and csv a line for each run
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    lab: LabOptions,
}

pub fn execute(options: &Options) -> anyhow::Result<()> {
    let entries = match options.lab.open() {
        Err(empty @ LabError::Empty { .. }) if options.run.is_none() => {
            note(empty);
            Vec::new()
        }
        lab => entries(&lab?, options)?,
    };
    Ok(options.format.print(&entries, || history::text(&entries))?)
}

fn entries(lab: &Lab, options: &Options) -> anyhow::Result<Vec<Entry>> {
    let ids = match (options.run.as_deref(), lab.ids(options.run.as_deref())?) {
        (Some(name), ids) if ids.is_empty() => vec![lab.find_id(name)?],
        (_, ids) => ids,
    };
    let mut by_kind: BTreeMap<String, Vec<RunId>> = BTreeMap::new();
    for id in ids {
        if let Some(kind) = LabError::passing_over(lab.kind(id))? {
            by_kind.entry(kind).or_default().push(id);
        }
    }
    let mut entries = BTreeMap::new();
    for (kind, ids) in by_kind {
        entries.extend(for_kind!(kind, entries_of(lab, &ids, options.strategy.as_deref()))?);
    }
    if let Some(name) = options.strategy.as_ref().filter(|_| entries.is_empty()) {
        return Err(usage(format!("no run has a player called `{}`", excerpt(name))));
    }
    Ok(entries.into_values().collect())
}

/// The entries of these runs, or with a name, of those that have such a player.
fn entries_of<G: Game>(
    lab: &Lab,
    ids: &[RunId],
    name: Option<&str>,
) -> anyhow::Result<Vec<(RunId, Entry)>> {
    let runs = ids.iter().filter_map(|&id| LabError::passing_over(lab.run(id)).transpose());
    let mut runs: Vec<SavedRun<G>> = runs.collect::<Result<_, _>>()?;
    runs.retain(|run| name.is_none() || run.own_player(name).is_some());
    let followed = Vec::from_iter(runs.iter().filter_map(|run| Some((run, run.own_player(name)?))));
    let mut relative = G::relative_scores(lab, &followed)?.into_iter();
    let entries = runs.iter().map(|run| {
        let player = run.own_player(name);
        (run.id, Entry::new(run, player, player.and_then(|_| relative.next()?)))
    });
    Ok(entries.collect())
}

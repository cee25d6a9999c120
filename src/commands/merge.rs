//! `snakelab merge`

use std::path::Path;

use clap::Args;
use snakelab_bench::{Lab, SavedRun, internal::PlanSettings};
use snakelab_simulator::{Arena, Catalog};
use snakelab_versus::Settings;

use crate::{
    exit::{note, usage},
    options::{LabOptions, OpenOptions},
    output::OutputOptions,
    saved,
    versus::{self, Printer},
};

#[derive(Args)]
pub struct Options {
    /// Each a run's number, a label (all its shards), or the folder of another lab (its latest shard
    /// and those that belong with it) [default: the folder --lab]
    #[arg(value_name = "SHARDS")]
    sources: Vec<String>,
    /// A name for the whole run [default: that of its shards]
    #[arg(long, allow_hyphen_values = true)]
    label: Option<String>,
    /// Join shards that different builds have played
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    open: OpenOptions,
}

pub fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let (folders, names): (Vec<_>, Vec<_>) = options.sources.iter().partition(|it| is_folder(it));
    if let Some(lab) = options.lab.if_there_is_one()?
        && let Some(both) =
            folders.iter().find(|name| lab.find_id(name).and_then(|id| lab.is_versus(id)).is_ok())
    {
        return Err(usage(format!(
            "`{both}` is both a lab's folder and a run; write `./{both}` for the folder, or rename that \
             folder to merge the run"
        )));
    }
    let others =
        folders.iter().map(|folder| Lab::open(Path::new(folder))).collect::<Result<Vec<_>, _>>()?;
    let lab =
        if others.is_empty() { options.lab.open() } else { Lab::open_or_create(&options.lab.lab) }?;
    let sources = Vec::from_iter(others.iter().chain(options.sources.is_empty().then_some(&lab)));
    let label = options.label.as_deref();
    let is_versus = match names.first() {
        Some(name) => lab.is_versus(lab.find_id(name)?)?,
        None => is_latest_shard_versus(sources[0])?,
    };
    if is_versus {
        let shards = gather::<Settings>(&sources, &lab, &names)?;
        let printer = Printer::new(&options.output, &shards[0].1.plan)?;
        let whole = lab.merge_versus(&shards, label, options.force)?;
        note_merge(&shards);
        return versus::complete(&lab, &whole, None, printer, &options.open);
    }
    let shards = gather::<Arena>(&sources, &lab, &names)?;
    let plan = &shards[0].1.plan;
    let output = options.output.open(plan)?.with_advice(plan, catalog);
    let whole = lab.merge(&shards, label, options.force)?;
    note_merge(&shards);
    saved::conclude(&lab, &whole, output, &options.open)
}

fn is_latest_shard_versus(lab: &Lab) -> anyhow::Result<bool> {
    let Some(versus) = lab.latest_shards_of_kind::<Settings>()?.pop() else { return Ok(false) };
    Ok(lab.latest_shards()?.last().is_none_or(|run| run.id < versus.id))
}

/// The latest shards of each of `sources`, and those that `names` find in `lab`. Each gives at least one.
fn gather<'a, A: PlanSettings>(
    sources: &[&'a Lab],
    lab: &'a Lab,
    names: &[&String],
) -> anyhow::Result<Vec<(&'a Lab, SavedRun<A>)>> {
    let mut shards = Vec::new();
    for &source in sources {
        let runs = source.latest_shards_of_kind()?;
        if runs.is_empty() {
            let folder = source.folder().display();
            let command = if A::IS_VERSUS { "versus" } else { "run" };
            return Err(usage(format!(
                "{folder} holds no shard; make them with `snakelab {command} --shard K/N`"
            )));
        }
        shards.extend(runs.into_iter().map(|run| (source, run)));
    }
    for name in names {
        shards.extend(named(lab, name)?.into_iter().map(|run| (lab, run)));
    }
    Ok(shards)
}

fn note_merge<A>(shards: &[(&Lab, SavedRun<A>)]) {
    let of = shards[0].1.plan.shard.map_or(0, |shard| shard.of());
    let repeats =
        if shards.len() > of as usize { "; those that were given twice count once" } else { "" };
    note(format_args!("Merged {of} shards{repeats}"));
}

/// The shards whose label is `name`. If there are none, this is the one run that `name` finds.
fn named<A: PlanSettings>(lab: &Lab, name: &str) -> anyhow::Result<Vec<SavedRun<A>>> {
    let mut runs = lab.runs_of_kind(Some(name))?.collect::<Result<Vec<_>, _>>()?;
    runs.retain(|run| run.plan.shard.is_some());
    Ok(if runs.is_empty() { vec![lab.run_of_kind(lab.find_id(name)?)?] } else { runs })
}

/// A label may be the name of some folder by chance, so a bare word must hold a lab.
fn is_folder(source: &str) -> bool {
    Lab::is_in(Path::new(source))
        || source.ends_with(std::path::is_separator)
        || Path::new(source).is_dir() && source.contains(std::path::is_separator)
}

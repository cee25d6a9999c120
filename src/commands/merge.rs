//! `snakelab merge`

use std::path::Path;

use clap::Args;
use snakelab_bench::{Contest, Lab, SavedRun};
use snakelab_cli::{
    exit::{note, usage},
    options::{LabOptions, OpenOptions},
};
use snakelab_simulator::Catalog;

use super::complete::{self, Printer};
use crate::{
    game::{Game, for_kind},
    output::OutputOptions,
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
    if let Some(lab) = Lab::open_if_there(&options.lab.lab)?
        && let Some(both) =
            folders.iter().find(|name| lab.find_id(name).and_then(|id| lab.kind(id)).is_ok())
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
    let (first, id) = match names.first() {
        Some(name) => (&lab, lab.find_id(name)?),
        None => (sources[0], sources[0].latest_shard()?.ok_or_else(|| no_shard(sources[0]))?),
    };
    for_kind!(first.kind(id)?, merge(options, &lab, &sources, &names, catalog))
}

/// Merges the latest shards of each of `sources`, and those that `names` find in `lab`.
fn merge<G: Game>(
    options: &Options,
    lab: &Lab,
    sources: &[&Lab],
    names: &[&String],
    catalog: &Catalog,
) -> anyhow::Result<()> {
    let mut shards = Vec::new();
    for &source in sources {
        let runs = source.latest_shards::<G>()?;
        if runs.is_empty() {
            return Err(no_shard(source));
        }
        shards.extend(runs.into_iter().map(|run| (source, run)));
    }
    for name in names {
        shards.extend(named(lab, name)?.into_iter().map(|run| (lab, run)));
    }
    let roster = G::roster(catalog);
    let printer = Printer::new(options.output.open(false)?, &roster);
    let whole = lab.merge(&shards, options.label.as_deref(), options.force)?;
    let of = shards[0].1.plan.shard.map_or(0, |shard| shard.of());
    let repeats =
        if shards.len() > of as usize { "; those that were given twice count once" } else { "" };
    note(format_args!("Merged {of} shards{repeats}"));
    complete::saved(lab, &whole, None, printer, &options.open)?.printed
}

fn no_shard(lab: &Lab) -> anyhow::Error {
    usage(format!(
        "{} holds no shard of this game; make them with --shard K/N",
        lab.folder().display()
    ))
}

/// The shards whose label is `name`. If there are none, this is the one run that `name` finds.
fn named<C: Contest>(lab: &Lab, name: &str) -> anyhow::Result<Vec<SavedRun<C>>> {
    let mut runs = lab.runs(Some(name))?.collect::<Result<Vec<_>, _>>()?;
    runs.retain(|run| run.plan.shard.is_some());
    Ok(if runs.is_empty() { vec![lab.find(name)?] } else { runs })
}

/// A label may be the name of some folder by chance, so a bare word must hold a lab.
fn is_folder(source: &str) -> bool {
    Lab::is_in(Path::new(source))
        || source.ends_with(std::path::is_separator)
        || Path::new(source).is_dir() && source.contains(std::path::is_separator)
}

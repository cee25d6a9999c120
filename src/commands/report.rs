//! `snakelab report`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::Args;
use snakelab_bench::{
    Contest, Lab, RunGroup,
    request::{Selection, pair_in},
};
use snakelab_cli::{
    exit::usage,
    options::{LabOptions, OpenOptions},
    saved::{REPORTS, warn_if_unfinished},
};
use snakelab_reports::{Purpose, Report, ReportError};
use snakelab_simulator::{Catalog, names::printable};
use snakelab_solo::{Solo, profile::Profile};

use crate::game::{Game, for_kind};

#[derive(Args)]
pub struct PairOptions {
    /// The two players that are shown against each other [default: the new one and its rival, or the best two]
    #[arg(long, num_args = 2, value_names = ["A", "B"], allow_hyphen_values = true, action = clap::ArgAction::Set)]
    pair: Vec<String>,
}

impl PairOptions {
    pub fn given(&self) -> Option<[&str; 2]> {
        Some(self.pair.first_chunk()?.each_ref().map(String::as_str))
    }
}

#[derive(Args)]
pub struct Options {
    /// Runs by number or label, or single players as RUN/NAME. Those on the same boards are compared
    /// seed by seed [default: latest]
    runs: Vec<String>,
    #[command(flatten)]
    pair: PairOptions,
    /// Add what `snakelab-chip profile --format json` printed; repeat it for more
    #[arg(long, value_name = "FILE")]
    profile: Vec<PathBuf>,
    /// The folder for the page and its charts as SVG and PNG [default: reports/RUN in the lab]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    open: OpenOptions,
}

pub fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let mut profiles = Vec::new();
    for path in &options.profile {
        profiles.extend(
            Profile::read_all(path)
                .map_err(|cause| usage(format!("{}: {cause}", path.display())))?,
        );
    }
    if options.runs.is_empty() && !profiles.is_empty() && !Lab::is_in(&options.lab.lab) {
        return write(&Report::new(&[], None, &profiles)?, "chip", options);
    }
    let lab = options.lab.open()?;
    if !profiles.is_empty() {
        return report::<Solo>(&lab, options, catalog, |all, pair| {
            Report::new(all, pair, &profiles)
        });
    }
    let first = options.runs.first().map_or("latest", String::as_str);
    for_kind!(lab.kind_of(first)?, plain_report(&lab, options, catalog))
}

fn plain_report<G: Game>(lab: &Lab, options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    report::<G>(lab, options, catalog, |groups, pair| G::report(groups, pair, Purpose::Page))
}

fn report<G: Game>(
    lab: &Lab,
    options: &Options,
    catalog: &Catalog,
    make: impl FnOnce(&[RunGroup<'_, G>], Option<[&str; 2]>) -> Result<Report, ReportError>,
) -> anyhow::Result<()> {
    let groups = RunGroup::all(lab, selections(lab, options)?, &G::roster(catalog))?;
    let pair = options.pair.given().map(|it| pair_in(&groups, it)).transpose()?.flatten();
    write(&make(&groups, pair)?, &folder_name(&groups), options)
}

fn write(report: &Report, folder_name: &str, options: &Options) -> anyhow::Result<()> {
    let default_folder = || options.lab.lab.join(REPORTS).join(folder_name);
    let folder = options.output.clone().unwrap_or_else(default_folder);
    let page = report.write(&folder, true)?;
    options.open.open_if_asked(&page);
    Ok(writeln!(io::stdout(), "{}", printable(&page.to_string_lossy()))?)
}

/// The runs that are named. Without any, the pair may name saved players.
fn selections<C: Contest>(lab: &Lab, options: &Options) -> anyhow::Result<Vec<Selection<C>>> {
    let (mut texts, pair) = (&options.runs, &options.pair.pair);
    if texts.is_empty() && !pair.is_empty() {
        let latest = lab.find::<C>("latest")?;
        let is_saved_elsewhere = |text: &String| {
            latest.player_called(text).is_err()
                && matches!(Selection::<C>::find(lab, text), Ok(Some(_)))
        };
        if pair.iter().all(is_saved_elsewhere) {
            texts = pair;
        }
    }
    let all = Selection::all(lab, texts)?;
    all.iter().for_each(|selection| warn_if_unfinished(lab, &selection.run));
    Ok(all)
}

fn folder_name<C: Contest>(groups: &[RunGroup<'_, C>]) -> String {
    let runs = Vec::from_iter(groups.iter().flat_map(|group| &group.runs));
    match runs[..] {
        // A report on some players must not replace that of their whole run.
        [run] if (0..run.plan.players.len()).any(|it| groups[0].name_of(run.id, it).is_none()) => {
            format!("{}-part", run.id)
        }
        [first, _, _, _, _, _, _, .., last] => format!("{}-to-{}", first.id, last.id),
        _ => Vec::from_iter(runs.iter().map(|run| run.id.to_string())).join("+"),
    }
}

//! `snakelab report`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::Args;
use snakelab_bench::{Lab, Study, profile::Profile};
use snakelab_reports::{Report, versus::report as versus_report};
use snakelab_simulator::names::{excerpt, printable};
use snakelab_versus::summarise;

use crate::{
    exit::usage,
    options::{LabOptions, OpenOptions},
    saved::warn_if_unfinished,
    selection::{Selection, entry_of},
    versus,
};

#[derive(Args)]
pub struct Options {
    /// Runs by number or label, or single players as RUN/NAME. Those on the same boards are compared
    /// seed by seed [default: latest]
    runs: Vec<String>,
    /// The two strategies to chart and replay against each other [default: the best two]
    #[arg(long, num_args = 2, value_names = ["A", "B"], allow_hyphen_values = true, action = clap::ArgAction::Set)]
    pair: Vec<String>,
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

pub fn execute(options: &Options) -> anyhow::Result<()> {
    let mut profiles = Vec::new();
    for path in &options.profile {
        profiles.extend(
            Profile::read_all(path)
                .map_err(|cause| usage(format!("{}: {cause}", path.display())))?,
        );
    }
    let is_chip_only =
        options.runs.is_empty() && !profiles.is_empty() && !Lab::is_in(&options.lab.lab);
    let lab = (!is_chip_only).then(|| options.lab.open()).transpose()?;
    if let Some(lab) = &lab
        && let Some(run) = versus_run(lab, options)?
    {
        warn_if_unfinished(lab, &run);
        let report = versus_report(lab, &run, &summarise(lab, &run, |_| Ok(()))?)?;
        return write(&report, &run.id.to_string(), options);
    }
    let studies = lab.as_ref().map(|lab| studies(lab, options)).transpose()?.unwrap_or_default();
    let mut pair = Vec::new();
    for text in &options.pair {
        pair.push(lab.as_ref().map_or(Ok(text.as_str()), |lab| name_in(&studies, lab, text))?);
    }
    // Two entries that turn out to be one player leave the choice to the report, which says so.
    let is_one_player = |[a, b]: &[&str; 2]| a == b && options.pair[0] != options.pair[1];
    let pair = <[&str; 2]>::try_from(pair).ok().filter(|pair| !is_one_player(pair));
    if let Some([a, b]) =
        pair.filter(|&[a, b]| !studies.iter().any(|it| it.summary.pair(a, b).is_some()))
    {
        let names =
            studies.iter().flat_map(|study| &study.summary.strategies).map(|it| it.name.as_str());
        let (a, b, names) = (excerpt(a), excerpt(b), Vec::from_iter(names).join(", "));
        return Err(usage(format!("`{a}` and `{b}` are no pair here; choose two of {names}")));
    }

    write(&Report::new(&studies, pair, &profiles)?, &folder_name(&studies), options)
}

/// The run of `snakelab versus` that is asked for. It has a report only by itself.
fn versus_run(lab: &Lab, options: &Options) -> anyhow::Result<Option<snakelab_versus::SavedRun>> {
    let name = match &options.runs[..] {
        _ if !options.pair.is_empty() || !options.profile.is_empty() => return Ok(None),
        [] => "latest",
        [name] => name,
        _ => return Ok(None),
    };
    // A name that finds no run may still be `RUN/NAME`.
    if lab.find_id(name).is_ok_and(|id| lab.is_versus(id).unwrap_or(false)) {
        versus::find(lab, name)
    } else {
        Ok(None)
    }
}

fn write(report: &Report, folder_name: &str, options: &Options) -> anyhow::Result<()> {
    let default_folder = || options.lab.lab.join("reports").join(folder_name);
    let folder = options.output.clone().unwrap_or_else(default_folder);
    let page = report.write(&folder, true)?;
    options.open.open_if_asked(&page);
    Ok(writeln!(io::stdout(), "{}", printable(&page.to_string_lossy()))?)
}

/// The studies of the runs that are named. Without any, the pair may name saved players.
fn studies<'a>(lab: &'a Lab, options: &Options) -> anyhow::Result<Vec<Study<'a>>> {
    let mut texts = &options.runs;
    if texts.is_empty() && !options.pair.is_empty() {
        let latest = lab.find("latest")?;
        let is_saved_elsewhere = |text: &String| {
            entry_of(&latest, text).is_err() && matches!(Selection::find(lab, text), Ok(Some(_)))
        };
        if options.pair.iter().all(is_saved_elsewhere) {
            texts = &options.pair;
        }
    }
    let runs = Selection::all(lab, texts)?.into_iter().map(|it| (it.run, it.entries));
    Ok(Study::of_entries(lab, runs.collect())?)
}

/// The name that the studies have for a player, which `text` may give as `RUN` or `RUN/NAME`.
fn name_in<'a>(studies: &'a [Study<'_>], lab: &Lab, text: &'a str) -> anyhow::Result<&'a str> {
    if studies.iter().flat_map(|study| &study.summary.strategies).any(|it| it.name == text) {
        return Ok(text);
    }
    let mut repeated = studies.iter().flat_map(Study::repeated_players);
    if let Some((name, _)) = repeated.find(|(_, others)| others.contains(&text)) {
        return Ok(name);
    }
    let Some(selection) = Selection::find(lab, text)? else { return Ok(text) };
    let entry = selection.only_entry()?;
    Ok(studies.iter().find_map(|study| study.name_of(selection.run.id, entry)).unwrap_or(text))
}

fn folder_name(studies: &[Study<'_>]) -> String {
    let runs = || studies.iter().flat_map(|study| &study.runs);
    let mut ids: Vec<_> = runs().map(|run| run.id.to_string()).collect();
    // A report on some players must not replace that of their whole run.
    if let ([id], [study]) = (&mut ids[..], studies)
        && let [run] = &study.runs[..]
        && (0..run.plan.entries.len()).any(|entry| study.name_of(run.id, entry).is_none())
    {
        *id += "-part";
    }
    match &ids[..] {
        [] => "chip".to_owned(),
        [first, _, _, _, _, _, _, .., last] => format!("{first}-to-{last}"),
        few => few.join("+"),
    }
}

//! `snakelab plot`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::Args;
use snakelab_bench::{Lab, request::Selection};
use snakelab_cli::{exit::usage, options::LabOptions, saved::warn_if_unfinished};
use snakelab_reports::{Chart, FileKind, PlotRequest, Size, Style, Table};
use snakelab_simulator::{
    Catalog,
    names::{excerpt, printable},
};

use super::report::PairOptions;
use crate::game::{Game, for_kind};

#[derive(Args)]
pub struct Options {
    /// A chart's name, and then runs by number or label, or single players as RUN/NAME [default: latest].
    /// Without a chart and --output, the charts of the runs are listed
    #[arg(value_name = "CHART] [RUN")]
    words: Vec<String>,
    /// The figure as .svg, .png or .pdf, or its numbers as .csv
    #[arg(short, long, value_name = "FILE", requires = "words")]
    output: Option<PathBuf>,
    /// In pixels, as in 1920x1080, or in mm, cm, in or pt, as in 85x65mm [default: as in a report]
    #[arg(long, value_name = "WIDTHxHEIGHT", requires = "output")]
    size: Option<Size>,
    /// Another title; "" leaves it out
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "output")]
    title: Option<String>,
    /// Another text below the title; "" leaves it out
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "output")]
    subtitle: Option<String>,
    /// Draw light on dark
    #[arg(long, requires = "output")]
    dark: bool,
    /// Another name for a player; repeat it for more
    #[arg(long, value_name = "OLD=NEW")]
    name: Vec<String>,
    #[command(flatten)]
    pair: PairOptions,
    #[command(flatten)]
    lab: LabOptions,
}

pub fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let Options { words, output, size, title, subtitle, dark, name, pair, lab } = options;
    let request = PlotRequest {
        kind: output.as_deref().map_or(Ok(FileKind::Svg), FileKind::of)?,
        style: Style {
            title: title.clone(),
            subtitle: subtitle.clone(),
            size: *size,
            is_dark: *dark,
        },
        names: name.clone(),
        pair: pair.given().map(|it| it.map(str::to_owned)),
    };
    let (lab, runs) = (lab.open()?, &words[usize::from(output.is_some())..]);
    let first = runs.first().map_or("latest", String::as_str);
    let kind = lab.kind_of(first).map_err(|error| match output.is_none() && !runs.is_empty() {
        true => usage(format!("{error}. To draw a chart `{}`, give --output FILE", excerpt(first))),
        false => error.into(),
    });
    let charts = for_kind!(kind?, charts(&lab, runs, &request, catalog))?;
    let Some(path) = output else {
        let rows = charts.into_iter().map(|chart| vec![chart.name, chart.title]);
        return Ok(writeln!(io::stdout(), "{}", Table::new(&["chart", "title"], [], rows))?);
    };
    request.kind.write(path, &request.draw(&charts, &words[0])?)?;
    Ok(writeln!(io::stdout(), "{}", printable(&path.to_string_lossy()))?)
}

fn charts<G: Game>(
    lab: &Lab,
    runs: &[String],
    request: &PlotRequest,
    catalog: &Catalog,
) -> anyhow::Result<Vec<Chart>> {
    let selections = Selection::<G>::all(lab, runs)?;
    selections.iter().for_each(|selection| warn_if_unfinished(lab, &selection.run));
    request.charts(lab, selections, &G::roster(catalog))
}

//! One chart of a run, as the content of its file.

use std::path::PathBuf;

use pyo3::prelude::*;
use snakelab_bench::{Lab, RunId, request::Selection};
use snakelab_reports::{Chart, FileKind, PlotRequest, Size, Style};
use snakelab_simulator::Catalog;
use snakelab_solo::Solo;

use crate::{
    messages::{exception, invalid},
    results::Results,
};

/// Where the games are.
#[derive(FromPyObject)]
pub enum Games {
    Saved(PathBuf, RunId),
    Unsaved(Py<Results>),
}

/// The keywords of `Result.plot`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Keywords {
    title: Option<String>,
    subtitle: Option<String>,
    size: Option<String>,
    dark: bool,
    names: Vec<String>,
    pair: Option<[String; 2]>,
}

/// Draws a chart as SVG, or else writes it to a file. It gives the file's content.
#[pyfunction]
pub fn plot(
    python: Python<'_>,
    games: Games,
    chart: &str,
    file: Option<PathBuf>,
    keywords: Keywords,
) -> PyResult<Vec<u8>> {
    let Keywords { title, subtitle, size, dark, names, pair } = keywords;
    let size = size.map(|it| it.parse::<Size>()).transpose();
    let size = size.map_err(|cause| invalid(format!("size: {cause}")))?;
    let draw = || {
        let kind = file.as_deref().map_or(Ok(FileKind::Svg), FileKind::of)?;
        let style = Style { title, subtitle, size, is_dark: dark };
        let request = PlotRequest { kind, style, names, pair };
        let content = request.draw(&charts(&request, &games)?, chart)?;
        file.map(|file| kind.write(&file, &content)).transpose()?;
        anyhow::Ok(content)
    };
    python.detach(draw).map_err(exception)
}

fn charts(request: &PlotRequest, games: &Games) -> anyhow::Result<Vec<Chart>> {
    match games {
        Games::Saved(folder, id) => {
            let lab = Lab::open(folder)?;
            let selections = Selection::<Solo>::all(&lab, &[id.to_string()])?;
            request.charts(&lab, selections, &Catalog::builtin().into())
        }
        Games::Unsaved(results) => {
            let Results { plan, games, .. } = results.get();
            Ok(request.charts_of_games(plan, games)?)
        }
    }
}

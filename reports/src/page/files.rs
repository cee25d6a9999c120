//! Writing a report to a folder.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::{Path, PathBuf},
};

use rayon::prelude::*;

use super::{Report, chart_file_stem};
use crate::{
    Chart, ReportError,
    chart::Rasteriser,
    own_files::{self, is_own_page},
    signature::MARKUP,
};

const PAGE: &str = "report.html";

impl Report {
    /// Writes the page and its charts as SVG, on request as PNG too, and returns the page's path. It
    /// replaces an earlier report in the folder, and no other file: if one is in the way, nothing is written.
    pub fn write(&self, folder: &Path, with_pngs: bool) -> Result<PathBuf, ReportError> {
        let pngs = if with_pngs { self.pngs()? } else { Vec::new() };
        fs::create_dir_all(folder).map_err(|cause| ReportError::write(folder, cause))?;
        // Where a folder cannot be locked, each file is still replaced whole.
        let _lock = File::open(folder).and_then(|folder| folder.lock().map(|()| folder));
        // The next report finds the charts to delete by reading the page, so that is written first.
        let mut files = vec![(PAGE.to_owned(), MARKUP.sign(self.html.as_bytes()))];
        let svg =
            |chart: &Chart| (format!("{}.svg", chart.name), MARKUP.sign(chart.svg.as_bytes()));
        files.extend(self.charts.iter().map(svg).chain(pngs));

        let earlier = self.earlier_files(folder);
        let mut paths = files.iter().map(|(name, _)| folder.join(name));
        if let Some(path) = paths.find(|it| it.symlink_metadata().is_ok() && !earlier.contains(it))
        {
            return Err(ReportError::NotOwn(path));
        }
        for stale in earlier.iter().filter(|path| !path.ends_with(PAGE)) {
            fs::remove_file(stale).map_err(|cause| ReportError::write(stale, cause))?;
        }
        for (name, content) in files {
            own_files::replace(&folder.join(name), &content)?;
        }
        Ok(folder.join(PAGE))
    }

    fn pngs(&self) -> Result<Vec<(String, Vec<u8>)>, ReportError> {
        let rasteriser = Rasteriser::new(self.charts.iter().map(|chart| &chart.svg[..]));
        let png = |chart: &Chart| Ok((format!("{}.png", chart.name), rasteriser.png(&chart.svg)?));
        self.charts.par_iter().map(png).collect()
    }

    /// The files in a folder that are as a report wrote them: the page, its charts, and charts
    /// that have the names of this report's. A PNG is known by drawing its chart again.
    fn earlier_files(&self, folder: &Path) -> Vec<PathBuf> {
        let read = |path: &Path| path.is_file().then(|| fs::read_to_string(path).ok()).flatten();
        let unsigned = |svg: &str| String::from_utf8(MARKUP.unsigned(svg.as_bytes())?).ok();
        let path = |stem: &str, extension| folder.join(format!("{stem}.{extension}"));
        let page = read(&folder.join(PAGE)).filter(|page| is_own_page(page));
        let mut svgs = charts_in(page.as_deref().unwrap_or_default());
        for Chart { name, .. } in &self.charts {
            let svg = read(&path(name, "svg")).and_then(|it| unsigned(&it));
            svgs.extend(svg.map(|svg| (name.clone(), svg)));
        }
        let rasteriser = Rasteriser::new(svgs.values().map(String::as_str));
        let files = svgs.par_iter().flat_map_iter(|(name, drawn)| {
            let is_svg = |it: String| unsigned(&it).unwrap_or(it) == *drawn;
            let is_png = |it: Vec<u8>| rasteriser.png(drawn).is_ok_and(|png| png == it);
            let svg = Some(path(name, "svg")).filter(|it| read(it).is_some_and(is_svg));
            let png = Some(path(name, "png"));
            svg.into_iter().chain(png.filter(|it| it.is_file() && fs::read(it).is_ok_and(is_png)))
        });
        files.chain(page.map(|_| folder.join(PAGE))).collect()
    }
}

/// Deletes the report in a folder, and the folder unless it has other files too.
pub fn remove_report(folder: &Path) -> Result<(), ReportError> {
    for file in (Report { html: String::new(), charts: Vec::new() }).earlier_files(folder) {
        fs::remove_file(&file).map_err(|cause| ReportError::write(&file, cause))?;
    }
    let _ = fs::remove_dir(folder);
    Ok(())
}

/// The SVG of each chart in a page, by its file stem. User text is HTML-escaped, so it cannot pose
/// as a chart.
fn charts_in(page: &str) -> BTreeMap<String, String> {
    let is_plain =
        |name: &str| name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
    let chapters = page.split("<article>").skip(1).enumerate();
    let charts = chapters.flat_map(|(index, chapter)| {
        chapter.split("\" data-chart=\"").skip(1).filter_map(move |figure| {
            let (name, svg) = figure.split_once("</figure>")?.0.split_once("\">")?;
            is_plain(name).then(|| (chart_file_stem(name, index), svg.to_owned()))
        })
    });
    charts.collect()
}

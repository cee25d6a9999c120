//! A summary as a piece of HTML, for a notebook to show.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use snakelab_bench::tune::Findings;
use snakelab_solo::Summary;

use crate::{
    Chart, Confirmation, ReportError, Table,
    chart::{self, Charts, Palette},
    details, format, ranking,
    screen::Screen,
    search,
    summary::{focus_pair, is_contest, top_pair},
};

#[derive(Template)]
#[template(path = "notebook.html")]
struct Output {
    paragraphs: Vec<String>,
    tables: Vec<Table>,
    /// Each chart's title, and its SVG in Base64, since notebooks strip SVG elements.
    charts: Vec<(String, String)>,
}

/// The ranking of a run or the verdict of a comparison, as tables and charts. The HTML has no
/// script and no style sheet, so that it can stand in another page.
pub fn summary_html(summary: &Summary) -> Result<String, ReportError> {
    let charts = Charts { summary, palette: &Palette::of(Palette::order_of(summary)) };
    let mut paragraphs = vec![format::games(summary)];
    let mut tables = vec![ranking::standings(summary, usize::MAX)];
    let mut drawn = Vec::new();
    if summary.first_look.is_some() {
        paragraphs.extend(details::verdict_text(summary).lines().map(str::to_owned));
        paragraphs.retain(|line| !line.is_empty());
    } else {
        paragraphs.push(format::lead(summary));
        let whole = Screen::new(summary.strategies.len(), true);
        tables.extend(is_contest(summary).then(|| ranking::pairs(summary, &whole, usize::MAX)));
        drawn.extend([charts.filled(), Some(charts.ranking())]);
    }
    let pair = focus_pair(summary).filter(|pair| !pair.is_all_ties()).or_else(|| top_pair(summary));
    drawn.push(pair.map(|pair| charts.differences(&pair)));
    html(paragraphs, tables, drawn.into_iter().flatten())
}

/// The same for a search, whose confirmation has this summary.
pub fn search_html(findings: &Findings, summary: &Summary) -> Result<String, ReportError> {
    let confirmation = Confirmation::of_solo(summary);
    let answer = format!("{}. {}", confirmation.headline(), confirmation.evidence(findings));
    let paragraphs = [answer].into_iter().chain(search::ends(findings));
    let charts = chart::search::charts(findings, &confirmation.score_unit, &Palette::of([]));
    html(
        paragraphs.chain(confirmation.advice(findings)).collect(),
        vec![search::table(findings)],
        charts,
    )
}

fn html(
    paragraphs: Vec<String>,
    tables: Vec<Table>,
    charts: impl IntoIterator<Item = Chart>,
) -> Result<String, ReportError> {
    let charts = charts.into_iter().map(|it| (it.title, BASE64_STANDARD.encode(it.svg))).collect();
    Ok(Output { paragraphs, tables, charts }.render()?)
}

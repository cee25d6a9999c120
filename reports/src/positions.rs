//! The table of who survives which position of a board file.

use snakelab_solo::{PositionResult, Summary};

use crate::{
    Table,
    format::{Labels, counted, grouped},
};

const MAX_ROWS: usize = 40;
const NAME_COLUMNS: usize = 36;

/// The table, if the run has positions. Of too many, those that some strategy loses come first.
pub(crate) fn positions(summary: &Summary) -> Option<String> {
    let all = &summary.positions;
    all.first()?;
    let mut shown: Vec<&PositionResult> = all.iter().collect();
    shown.sort_by_key(|position| position.survived.iter().all(|&games| games == position.games));
    shown.truncate(MAX_ROWS);
    shown.sort_by_key(|position| position.seed);

    let labels = Labels::new(shown.iter().filter_map(|it| it.name.as_deref()), NAME_COLUMNS);
    let entries = 0..summary.strategies.len();
    let rows = shown.iter().map(|position| {
        let name = labels.of(position.name.as_deref().unwrap_or_default());
        let cells = entries.clone().map(|entry| cell(position, entry));
        [position.seed.to_string(), name].into_iter().chain(cells).collect()
    });
    let totals = entries.clone().map(|entry| {
        let survived = all.iter().filter(|position| position.survived[entry] == position.games);
        format!("{} of {}", grouped(survived.count() as u64), grouped(all.len() as u64))
    });
    let totals = [String::new(), "survived".to_owned()].into_iter().chain(totals).collect();
    let names = summary.strategies.iter().map(|standing| standing.name.as_str());
    let header: Vec<&str> = ["seed", "position"].into_iter().chain(names).collect();
    let table = Table::new(&header, [0], rows.chain([totals]));
    let rest = match (all.len() - shown.len()) as u64 {
        0 => String::new(),
        more => format!("--format json has the other {}.\n", counted(more, "position")),
    };
    Some(format!(
        "\nWho survives which position, or how and after how many moves it loses\n\n{table}\n{rest}"
    ))
}

fn cell(position: &PositionResult, entry: usize) -> String {
    let (end, moves) = position.endings[entry];
    match (position.games - position.survived[entry], position.games) {
        (0, _) => "ok".to_owned(),
        (_, 1) => format!("{end} {}", grouped(moves.into())),
        (lost, games) => format!("loses {} of {}", grouped(lost), grouped(games)),
    }
}

//! Where players' moves went, as tables and sentences.

use snakelab_bench::Metric;
use snakelab_simulator::{Part, Seed};
use snakelab_solo::{PaceGap, PaceTotals};

use crate::{
    Table,
    format::{self, counted, grouped},
    screen::wrapped,
};

pub(crate) fn meaning(part: Part) -> &'static str {
    match part {
        Part::Nearest => "the distance from each meal to the nearest food",
        Part::Farther => "how much farther the food was that it took",
        Part::Body => "the detours round its own body",
        Part::Needless => "the other detours",
        Part::Waiting => {
            "the moves after its final meal, which are many if it circles or refuses food"
        }
    }
}

/// The lines that say what each part is.
pub(crate) fn terms() -> impl Iterator<Item = String> {
    Part::ALL.into_iter().map(|part| format!("{}: {}", part.name(), meaning(part)))
}

/// The table of each player's moves for a meal, with its terms.
pub fn pace_text(players: &[(&str, &PaceTotals)]) -> String {
    let mut header = vec!["player", "meals", "moves a meal"];
    header.extend(Part::ALL.map(Part::name));
    let rows = players.iter().map(|(name, totals)| {
        let each = |moves: i64| match totals.meals {
            0 => format::MISSING.to_owned(),
            meals => format!("{:.2}", moves as f64 / meals as f64),
        };
        let meals = format!("{:.1}", totals.meals as f64 / totals.games as f64);
        let parts = Part::ALL.map(|part| each(totals.moves.of(part)));
        [(*name).to_owned(), meals, each(totals.moves.total())].into_iter().chain(parts).collect()
    });
    let terms: String = terms().map(|line| wrapped(line) + "\n").collect();
    format!("{}\n\n{terms}", Table::new(&header, 1..header.len(), rows))
}

/// Says in which part a player loses most moves to a rival.
pub(crate) fn finding(gap: &PaceGap, [own, rival]: [&str; 2]) -> String {
    let Some(part) = gap.costliest() else {
        return format!("In no part of its pace is {own} shown to take more moves than {rival}.");
    };
    let (excess, number) = (gap.excess(part), |value| format::number(Metric::Score, value));
    format!(
        "{own} loses most moves to {rival} in “{}”: {} a game{}.",
        part.name(),
        number(excess.mean),
        excess
            .ci95
            .map(|it| format!(" (95 %: {})", format::interval(Some(it), number)))
            .unwrap_or_default()
    )
}

/// Each part of two players' moves in a game, and the difference.
pub(crate) fn gap_table(gap: &PaceGap, [own, rival]: [&str; 2]) -> Table {
    let signed = |value| format::signed(Metric::Score, value);
    let rows = Part::ALL.map(|part| {
        let [own, rival] =
            gap.moves.map(|it| format!("{:.1}", it.of(part) as f64 / gap.seeds() as f64));
        let excess = gap.excess(part);
        vec![
            part.name().to_owned(),
            own,
            rival,
            signed(excess.mean),
            format::interval(excess.ci95, signed),
        ]
    });
    Table::new(&["moves a game", own, rival, "difference", "95 % interval"], 1..5, rows)
}

/// Says which meals a gap counts.
pub(crate) fn scope(gap: &PaceGap) -> String {
    format!(
        "This counts {}, each up to the lower of the two scores: {} meals in all.",
        counted(gap.seeds(), "seed"),
        grouped(gap.meals)
    )
}

/// A player beside a rival. `command` opens the player's game on a seed after some moves.
pub fn gap_text(gap: &PaceGap, names: [&str; 2], command: impl Fn(Seed, u32) -> String) -> String {
    let mut text = format!(
        "{}\n\n{}\n\n{}\n",
        wrapped(finding(gap, names)),
        gap_table(gap, names),
        scope(gap)
    );
    if let Some(part) = gap.costliest().filter(|&it| gap.longest(it).next().is_some()) {
        let rows = gap.longest(part).map(|(seed, leg)| {
            let moves =
                [leg.moves.total(), leg.moves.of(part)].map(|it| grouped(it.unsigned_abs()));
            moves.into_iter().chain([command(seed, leg.start)]).collect()
        });
        text += &format!(
            "\nWhere it shows most:\n{}\n",
            Table::new(&["moves", part.name(), "see it"], 0..2, rows)
        );
    }
    text
}

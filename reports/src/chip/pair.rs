//! The cycles of two profiles, compared seed by seed.

use std::collections::HashMap;

use snakelab_bench::stats::{ALPHA, Differences};
use snakelab_solo::profile::{GameCycles, Profile, Target};

use crate::{
    Table,
    format::{Labels, counted, grouped, interval},
};

type Figure = fn(&GameCycles) -> Option<f64>;

/// A game's total is left out, since it grows with the game's length.
const FIGURES: [(&str, Figure); 3] = [
    ("mean", |it| (it.timed_moves > 0).then(|| it.cycles.total as f64 / f64::from(it.timed_moves))),
    ("worst", |it| it.cycles.max.map(f64::from)),
    ("first", |it| it.cycles.first_max.map(f64::from)),
];

/// A sentence on what is compared, and the table, if the two have played the same seeds on the
/// same kind of target.
pub(crate) fn paired_cycles([a, b]: [&Profile; 2]) -> Option<(String, Table)> {
    let of_b = HashMap::<_, _>::from_iter(b.game_cycles.iter().map(|game| (game.seed, game)));
    let games =
        Vec::from_iter(a.game_cycles.iter().filter_map(|it| Some([it, of_b.get(&it.seed)?])));
    let labels = Labels::new([a.strategy.as_str(), &b.strategy], 18);
    let names = [labels.of(&a.strategy), labels.of(&b.strategy)];
    let rows = FIGURES.iter().filter_map(|&(name, figure)| {
        let (mut differences, mut sums) = (Differences::default(), [0.0; 2]);
        for [one, other] in &games {
            let Some((x, y)) = figure(one).zip(figure(other)) else { continue };
            differences.add(x - y);
            sums = [sums[0] + x, sums[1] + y];
        }
        let count = differences.sample().count();
        (count > 0).then(|| (name, sums.map(|sum| sum / count as f64), differences))
    });
    let rows = Vec::from_iter(rows);
    if rows.is_empty() || a.target != b.target {
        return None;
    }
    let cycles = |value: f64| grouped(value.abs().round() as u64);
    let signed = |value: f64| match value.round() {
        0.0 => cycles(value),
        rounded => format!("{}{}", if rounded < 0.0 { '-' } else { '+' }, cycles(value)),
    };
    // The rows can differ in their number of games, so each is judged alone, with Bonferroni's correction.
    let table_rows = rows.iter().map(|(name, [x, y], differences)| {
        let evidence = differences.fixed_test(differences.sample().critical_value());
        let p = evidence.p.map(|p| (p * rows.len() as f64).min(1.0));
        let quicker = match p.is_some_and(|p| p < ALPHA) {
            true => names[usize::from(y < x)].to_string(),
            false => "not shown".to_owned(),
        };
        let spread = interval(evidence.ci95, signed);
        vec![name.to_string(), cycles(*x), cycles(*y), signed(x - y), spread, quicker]
    });
    let header = ["move", &names[0], &names[1], "difference", "95 % interval", "quicker"];
    let kind = if a.target == Target::Emulator { "Modelled" } else { "Measured" };
    let caption = format!(
        "{kind} cycles of a game's mean, worst and first move, paired over {}:",
        counted(games.len() as u64, "seed")
    );
    Some((caption, Table::new(&header, 1..5, table_rows)))
}

/// The cycles of two profiles for a terminal, paired by seed, after an empty line. Any other number gives nothing.
pub fn paired_cycles_text(profiles: &[Profile]) -> String {
    let paired = <&[_; 2]>::try_from(profiles).ok().and_then(|two| paired_cycles(two.each_ref()));
    paired.map(|(caption, table)| format!("\n{caption}\n{table}\n")).unwrap_or_default()
}

//! Where there is room to improve, for a terminal.

use std::time::Duration;

use snakelab_simulator::names::printable;
use snakelab_solo::{Regret, SeedRegret};

use crate::{
    Table,
    format::{counted, grouped, shortened},
    screen::wrapped,
};

/// Each player against the lab's best on each seed, and then the worst seeds of `focus`. `watch`
/// gives the command that shows its game on a seed.
pub fn regret_text(
    players: &[Regret],
    focus: &Regret,
    watch: impl Fn(&SeedRegret) -> String,
) -> String {
    let rows = players.iter().map(|it| {
        vec![
            name(it),
            format!("{:.3}", it.relative),
            format!("{} of {}", grouped(it.best_on), counted(it.games, "seed")),
            time(it.mean_time),
            format!("{} (seed {})", time(it.worst_time), it.slowest_seed),
        ]
    });
    let header = ["player", "relative to lab", "best on", "mean time", "worst time"];
    let mut text = format!(
        "Against the best score of any saved run on each seed\n\n{}\n\n{}\n",
        Table::new(&header, 1..header.len(), rows),
        worst_seeds(focus)
    );
    text.extend(focus.seeds.first().map(|seed| format!("\nSee why: {}\n", watch(seed))));
    text
}

/// The same in two lines, for one player.
pub fn regret_line(player: &Regret, watch: impl Fn(&SeedRegret) -> String) -> String {
    let seeds =
        Vec::from_iter(player.seeds.iter().take(3).map(|it| it.seed.to_string())).join(", ");
    let standing = match player.best_on == player.games {
        true => "no run beats it on any seed".to_owned(),
        false => format!("{:.3} of the lab's best", player.relative),
    };
    let (name, slowest) = (shortened(&player.name, 20), time(player.worst_time));
    let mut text =
        wrapped(format!("{name}: {standing}; worst seeds {seeds}; slowest game {slowest}\n"));
    text.extend(player.seeds.first().map(|seed| format!("See why: {}\n", watch(seed))));
    text
}

fn worst_seeds(player: &Regret) -> String {
    let own = |it: &SeedRegret| vec![it.seed.to_string(), it.score.to_string(), it.end.to_owned()];
    if player.best_on == player.games {
        return format!(
            "No run beats {} on any seed; run a stronger player on these boards to see its regret.\n\
             Its worst seeds by score ÷ open cells\n\n{}",
            name(player),
            Table::new(&["seed", "score", "end"], [0, 1], player.seeds.iter().map(own))
        );
    }
    let beaten = player.seeds.iter().filter(|it| it.regret > 0.0);
    let rows = beaten.map(|it| [own(it), vec![it.best.to_string(), printable(&it.by)]].concat());
    format!(
        "The seeds on which {} has most regret\n\n{}",
        name(player),
        Table::new(&["seed", "score", "end", "best", "by"], [0, 1, 3], rows)
    )
}

fn name(player: &Regret) -> String {
    printable(&player.saved_name)
}

fn time(time: Duration) -> String {
    format!("{time:.1?}")
}

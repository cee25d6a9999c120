//! Chip profiles, for a terminal and as a chart.

mod budget;
pub(crate) mod chart;
mod details;
pub(crate) mod pair;

use snakelab_solo::profile::{CYCLES_A_MILLISECOND, Mismatch, Moment, Profile, RAM_BYTES, Target};

use crate::{
    Table,
    format::{self, Labels, MISSING, counted, grouped},
    table::Column,
};

pub(crate) const TABLE_NOTE: &str =
    "Sizes are bytes, of 16,384 of flash and 2,048 of RAM. stack is the most that was seen, and bound the most
that any input can take. free is what data, mailbox and bound leave; without a bound, what was seen to be left.
ms is the worst move after the first, at 48 MHz. The UIAPduino page's tick is 100 ms.";

/// Formats chip profiles for a terminal: a single one in full detail, and several as a table.
pub fn profile_text(profiles: &[Profile]) -> String {
    let Some(first) = profiles.first() else { return String::new() };
    let body = if profiles.len() == 1 {
        details::details(first)
    } else {
        format!("{}\n\n{TABLE_NOTE}\n{}", table(profiles), pair::paired_cycles_text(profiles))
    };
    let mismatches = profiles.iter().filter_map(|profile| {
        let Mismatch { moment, host, chip } = profile.first_mismatch.as_ref()?;
        let (name, place) = (&profile.strategy, position_text(moment));
        Some(format!("\n{name} chose {chip} on the chip and {host} on the host: {place}"))
    });
    let rest: String = budget::budget_text(profiles).into_iter().chain(mismatches).collect();
    format!("{}\n\n{body}{rest}", captions(profiles).join("\n"))
}

/// Says which games were profiled, and on what target: one caption if all profiles agree, and
/// otherwise one for each strategy.
pub(crate) fn captions(profiles: &[Profile]) -> Vec<String> {
    let labels = Labels::new(profiles.iter().map(|it| it.strategy.as_str()), 24);
    match profiles {
        [first, rest @ ..] if rest.iter().all(|it| caption(it) == caption(first)) => {
            vec![caption(first)]
        }
        _ => profiles
            .iter()
            .map(|it| format!("{}: {}", labels.of(&it.strategy), caption(it)))
            .collect(),
    }
}

fn caption(profile: &Profile) -> String {
    let source = match profile.target {
        Target::Emulator => "cycles are modelled by the emulator",
        Target::Hardware => "cycles are measured on hardware",
    };
    let games = counted(profile.games.len() as u64, "game");
    format!("{} of {}; {source}", games, format::shortened(&profile.rules.join(" and "), 40))
}

pub(crate) fn table(profiles: &[Profile]) -> Table {
    fn count(number: impl Into<u64>) -> Option<String> {
        Some(grouped(number.into()))
    }
    let columns: [Column<'_, Profile>; _] = [
        ("strategy", &|it| Some(it.strategy.clone())),
        ("score", &|it| Some(format!("{:.1}", it.mean_score()))),
        ("cleared", &|it| count(it.cleared?)),
        ("level", &|it| count(it.highest_level?)),
        ("flash", &|it| count(it.flash_bytes)),
        ("data", &|it| count(it.ram_bytes)),
        ("stack", &|it| count(it.stack_bytes)),
        ("bound", &|it| count(it.stack_bound_bytes?)),
        ("free", &|it| Some(free_bytes(it))),
        ("first", &|it| count(it.cycles.first_max?)),
        ("median", &|it| count(it.cycles.median?)),
        ("p99", &|it| count(it.cycles.p99?)),
        ("worst", &|it| count(it.cycles.max?)),
        ("ms", &|it| Some(milliseconds(Some(it.cycles.max?)))),
        ("late", &|it| count(it.late).filter(|_| it.is_sketch)),
        ("mismatches", &|it| count(it.mismatches).filter(|_| !it.is_sketch)),
    ];
    Table::of_columns(&columns, 0, &Vec::from_iter(profiles))
}

fn free_bytes(profile: &Profile) -> String {
    let seen = i64::from(RAM_BYTES) - i64::from(profile.total_ram_bytes());
    let free = profile.guaranteed_free_bytes().unwrap_or(seen);
    format!("{}{}", if free < 0 { "-" } else { "" }, grouped(free.unsigned_abs()))
}

fn position_text(moment: &Moment) -> String {
    let rows: String = moment.board.iter().map(|row| format!("  {row}\n")).collect();
    format!("seed {}, after {}\n\n{rows}", moment.seed, counted(moment.moves.into(), "move"))
}

fn number(cycles: Option<u32>) -> String {
    cycles.map_or(MISSING.to_owned(), |cycles| grouped(cycles.into()))
}

fn milliseconds(cycles: Option<u32>) -> String {
    let time = |cycles| f64::from(cycles) / f64::from(CYCLES_A_MILLISECOND);
    cycles.map_or(MISSING.to_owned(), |cycles| format!("{:.3}", time(cycles)))
}

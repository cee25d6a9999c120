//! One chip profile in full.

use std::cmp::Reverse;

use itertools::Itertools;
use snakelab_solo::profile::{
    CYCLES_A_MILLISECOND, FLASH_BYTES, Function, GameScore, Line, Profile, RAM_BYTES, Size,
    TICK_MILLISECONDS,
};

use super::{milliseconds, number, position_text};
use crate::{
    Table,
    format::{MISSING, counted, grouped, shortened},
};

const ROWS_SHOWN: usize = 8;
const WORST_MOVE_ROWS_SHOWN: usize = 4;
const SIZES_SHOWN: usize = 6;
const NAME_COLUMNS: usize = 40;
const SOURCE_COLUMNS: usize = 64;

pub(super) fn details(profile: &Profile) -> String {
    let mut parts = vec![outcome(profile) + &climb(profile) + &printing(profile), memory(profile)];
    parts.extend(sizes(&profile.sizes));
    parts.push(moves(profile));
    parts.extend(hot_spots(&profile.functions, &profile.lines, ROWS_SHOWN));
    if let Some(moment) = &profile.worst_move {
        parts.push(format!("The worst move: {}", position_text(moment).trim_end()));
        let (functions, lines) = (&profile.worst_move_functions, &profile.worst_move_lines);
        parts.extend(hot_spots(functions, lines, WORST_MOVE_ROWS_SHOWN));
    }
    parts.join("\n\n") + "\n"
}

fn outcome(profile: &Profile) -> String {
    let mut text = format!("{}: mean score {:.1}; ", profile.strategy, profile.mean_score());
    if let Some(cleared) = profile.cleared {
        text += &format!("clears {cleared} of {}; ", counted(profile.games.len() as u64, "board"));
    }
    text += &counted(profile.moves, "move");
    if !profile.is_sketch {
        return text + &format!(", {} unlike the host's", profile.mismatches);
    }
    text += &format!(", {} late", grouped(profile.late));
    if let Some(game) = profile.game_cycles.iter().find(|game| game.late > 0) {
        text += &format!(" (first on seed {})", game.seed);
    }
    if profile.lost > 0 {
        text += &format!("; {} overwritten unread", counted(profile.lost, "message"));
    }
    text
}

fn climb(profile: &Profile) -> String {
    let Some(highest) = profile.highest_level else { return String::new() };
    let is_beyond = |game: &&GameScore| game.level > Some(highest);
    let failures = profile.games.iter().filter(is_beyond).count();
    let attempts = counted((profile.games.len() - failures) as u64, "attempt");
    let times = counted(failures as u64, "time");
    match (highest, failures) {
        (0, _) => format!("\nIt clears no level: it fails level 1 {times}."),
        (_, 0) => format!(
            "\nIt clears the levels up to {highest} in {attempts}, and has not tried the next."
        ),
        _ => {
            format!("\nIt clears the levels up to {highest} in {attempts}, and then fails {times}.")
        }
    }
}

fn printing(profile: &Profile) -> String {
    let Some(game) = profile.games.iter().find(|game| !game.notes.is_empty()) else {
        return String::new();
    };
    let lines: usize = profile.games.iter().map(|game| game.notes.len()).sum();
    let place = profile.run.map_or("--format json has".to_owned(), |run| {
        format!("`snakelab play --run {run} --seed {}` shows", game.seed)
    });
    format!("\nIt has printed {}; {place} them at their moves.", counted(lines as u64, "line"))
}

/// What takes most flash, beside what takes most RAM.
fn sizes(sizes: &[Size]) -> Option<String> {
    let largest = |bytes: fn(&Size) -> u32| {
        let sizes = sizes.iter().filter(|size| bytes(size) > 0);
        let sorted = sizes.sorted_by_key(|size| Reverse(bytes(size))).take(SIZES_SHOWN);
        sorted.map(move |size| [grouped(bytes(size).into()), cut(&size.name, NAME_COLUMNS)])
    };
    let rows = largest(|it| it.flash_bytes).zip_longest(largest(|it| it.ram_bytes));
    let rows = rows.map(|row| <[_; 2]>::from(row.or_default()).concat());
    (!sizes.is_empty()).then(|| Table::new(&["flash", "", "RAM", ""], [0, 2], rows).to_string())
}

/// Code is read from its start, so it loses its end.
fn cut(code: &str, columns: usize) -> String {
    let code = shortened(code, usize::MAX);
    let lines = textwrap::wrap(&code, textwrap::Options::new(columns - 1));
    match &lines[..] {
        [first, _, ..] => format!("{first}…"),
        _ => code.clone(),
    }
}

fn memory(profile: &Profile) -> String {
    let share = |part: u32, whole: u32| {
        let percent = 100.0 * f64::from(part) / f64::from(whole);
        format!("{} of {} bytes ({percent:.0} %)", grouped(part.into()), grouped(whole.into()))
    };
    let [data, stack] = [profile.ram_bytes, profile.stack_bytes].map(|it| grouped(it.into()));
    let mut text = format!(" flash  {}", share(profile.flash_bytes, FLASH_BYTES));
    let ram = share(profile.total_ram_bytes(), RAM_BYTES);
    if profile.is_sketch {
        text += &format!(
            ", with room for USB and the core\n RAM    {ram}: {data} data with the core's, {stack} stack"
        );
        if profile.heap_bytes > 0 {
            text += &format!(", {} heap", grouped(profile.heap_bytes.into()));
        }
    } else {
        text += &format!(
            "\n RAM    {ram}: {data} data, {stack} stack, {} mailbox",
            profile.mailbox_bytes
        );
    }
    text + &stack_bound(profile).unwrap_or_default()
}

fn stack_bound(profile: &Profile) -> Option<String> {
    let bound = profile.stack_bound.as_ref()?;
    if let Some(obstacle) = &bound.obstacle {
        return Some(format!("\n stack  has no bound: {obstacle}"));
    }
    let free = profile.guaranteed_free_bytes()?;
    let room = match u64::try_from(free) {
        Ok(free) => format!("which leaves {}", grouped(free)),
        Err(_) => format!("which is {} TOO MANY", grouped(free.unsigned_abs())),
    };
    let (cause, extra) = bound.addition(profile.is_sketch);
    let verdict = if (0..extra.into()).contains(&free) { ", which DOES NOT FIT" } else { "" };
    let chain = bound.chain.iter().filter(|frame| frame.bytes > 0);
    let chain = chain.map(|frame| format!("\n{frame}"));
    Some(format!(
        "\n stack  at most {} bytes on any input, {room}; {cause} adds {extra}{verdict}{}",
        grouped(profile.stack_bound_bytes?.into()),
        chain.collect::<String>()
    ))
}

fn moves(profile: &Profile) -> String {
    let cycles = profile.cycles;
    let moves = [
        ("median", cycles.median),
        ("p99", cycles.p99),
        ("worst", cycles.max),
        ("worst first", cycles.first_max),
    ];
    let rows = moves.map(|(name, cycles)| {
        let tick = f64::from(CYCLES_A_MILLISECOND * TICK_MILLISECONDS);
        let of_tick = cycles.map(|cycles| format!("{:.2} %", 100.0 * f64::from(cycles) / tick));
        vec![name.into(), number(cycles), milliseconds(cycles), of_tick.unwrap_or(MISSING.into())]
    });
    let of_tick = format!("of a {TICK_MILLISECONDS} ms tick");
    Table::new(&["move", "cycles", "ms", &of_tick], [1, 2, 3], rows).to_string()
}

/// A table of the first functions and one of the first lines, where there are any.
fn hot_spots(functions: &[Function], lines: &[Line], rows: usize) -> Vec<String> {
    let total: u64 = functions.iter().map(|function| function.cycles).sum();
    let share = |cycles: u64| format!("{:.1} %", 100.0 * cycles as f64 / total as f64);
    let function_rows = functions.iter().take(rows).map(|function| {
        let remark = function.remark.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
        vec![share(function.cycles), grouped(function.cycles), function.name.clone() + &remark]
    });
    let line_rows = lines.iter().take(rows).map(|line| {
        let file = line.file.rsplit("/src/").next().filter(|_| line.file.contains("/src/"));
        let file = file.or(line.file.rsplit('/').next()).unwrap_or_default();
        let place = format!("{file}:{}", line.line);
        vec![share(line.cycles), place, cut(&line.source, SOURCE_COLUMNS)]
    });
    let tables = [
        (!functions.is_empty())
            .then(|| Table::new(&["share", "cycles", "function"], [0, 1], function_rows)),
        (!lines.is_empty()).then(|| Table::new(&["share", "line", "source"], [0], line_rows)),
    ];
    tables.iter().flatten().map(Table::to_string).collect()
}

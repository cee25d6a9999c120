//! Records as JSON lines and CSV. The fields are in `docs/reference/output.md`.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use serde::Serialize;
use snakelab_bench::{
    Data, Lab, LabError, RunId,
    export::{Extras, Items},
};
use snakelab_simulator::Record;

use crate::{Plan, Played, profile::Profile};

const COLUMNS: [&str; 12] = [
    "rules", "strategy", "seed", "width", "height", "open", "limit", "refill", "score", "eaten",
    "moves", "end",
];

/// A function that writes a game. Those of a run on the chip have their cycles.
pub(crate) fn writer<W: Write>(
    plan: &Plan,
    saved: Option<(&Lab, RunId)>,
    extras: Extras,
    output: &mut Items<W>,
) -> Result<impl FnMut(&Played) -> io::Result<()>, LabError> {
    let profiles = saved.map_or(Ok(Vec::new()), |(lab, run)| Profile::of_run(lab, run))?;
    let mut cycles = HashMap::new();
    for profile in &profiles {
        let player = plan.players.iter().position(|player| player.name == profile.strategy);
        cycles.extend(profile.game_cycles.iter().map(|game| {
            let fields = CycleFields {
                cycles: game.cycles.total,
                first_cycles: game.cycles.first_max,
                max_cycles: game.cycles.max,
                late: profile.is_sketch.then_some(game.late),
            };
            ((player, game.seed), fields)
        }));
    }
    output.columns = columns(plan, extras, !cycles.is_empty());
    Ok(move |Played { player, record, time, data }: &Played| {
        output.write(&Fields {
            nanoseconds: extras.timings.then_some(time.as_nanos() as u64),
            cycles: cycles.get(&(Some(*player), record.seed)).copied(),
            ..Fields::new(&plan.players[*player].name, record, data, extras.replays)
        })
    })
}

/// A player's game as it is exported, with its replay if it has one.
pub fn exported<'a>(player: &'a str, record: &'a Record, data: &'a Data) -> impl Serialize {
    Fields::new(player, record, data, true)
}

/// The fields that any record of a plan may have.
fn columns(plan: &Plan, extras: Extras, has_cycles: bool) -> Vec<String> {
    let arena = &plan.contest.arena;
    let groups: [(bool, &[&str]); _] = [
        (true, &COLUMNS),
        (arena.rules().iter().any(|rules| rules.has_levels()), &["level", "cleared"]),
        (arena.file_len().is_some(), &["name"]),
        (extras.replays, &["board", "path", "fatal", "foods"]),
        (extras.timings, &["nanoseconds"]),
        (has_cycles, &["cycles", "first_cycles", "max_cycles", "late"]),
        (true, &arena.option_fields()),
        (extras.replays && (plan.may_have_programs() || has_cycles), &["notes"]),
        (plan.players.iter().any(|player| player.bot().is_some()), &["data"]),
    ];
    groups.iter().filter(|group| group.0).flat_map(|group| group.1).map(|&it| it.into()).collect()
}

#[derive(Serialize)]
struct Fields<'a> {
    rules: &'static str,
    strategy: &'a str,
    seed: u64,
    width: u8,
    height: u8,
    open: u16,
    limit: Option<u32>,
    refill: Option<bool>,
    score: u32,
    eaten: u16,
    moves: u32,
    end: &'static str,
    #[serde(flatten)]
    level: Option<LevelFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    replay: Option<ReplayFields<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nanoseconds: Option<u64>,
    #[serde(flatten)]
    cycles: Option<CycleFields>,
    #[serde(flatten)]
    options: OptionFields,
    #[serde(skip_serializing_if = "Data::is_empty")]
    data: &'a Data,
}

/// The rule options. One that was not given has no field.
#[derive(Serialize)]
struct OptionFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    start_length: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tail: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hunger: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fasted: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scored: Option<&'static str>,
}

#[derive(Clone, Copy, Serialize)]
struct CycleFields {
    cycles: u64,
    first_cycles: Option<u32>,
    max_cycles: Option<u32>,
    late: Option<u32>,
}

#[derive(Serialize)]
struct LevelFields {
    level: Option<u8>,
    cleared: Option<bool>,
}

#[derive(Serialize)]
struct ReplayFields<'a> {
    board: &'a [String],
    path: String,
    fatal: Option<char>,
    foods: Vec<[u8; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<(u32, &'a str)>,
}

/// A game's notes in the form that they have in JSON: the moves played so far, and the text.
pub(crate) fn note_pairs(record: &Record) -> Vec<(u32, &str)> {
    record.notes().iter().map(|note| (note.moves, note.text.as_str())).collect()
}

impl<'a> Fields<'a> {
    fn new(strategy: &'a str, record: &'a Record, data: &'a Data, has_replay: bool) -> Self {
        Self {
            rules: record.rules.name(),
            strategy,
            seed: record.seed,
            width: record.size.width,
            height: record.size.height,
            open: record.open,
            limit: record.limit,
            refill: record.refill,
            score: record.score,
            eaten: record.eaten,
            moves: record.moves,
            end: record.end.name(),
            level: record.rules.has_levels().then(|| LevelFields {
                level: record.level.map(|level| level.number()),
                cleared: record.cleared(),
            }),
            name: record.name.as_deref(),
            replay: record.replay.as_ref().filter(|_| has_replay).map(|replay| ReplayFields {
                board: &replay.board,
                path: replay.path.iter().map(|step| step.letter()).collect(),
                fatal: replay.fatal.map(|step| step.letter()),
                foods: replay.foods.iter().map(|food| [food.x(), food.y()]).collect(),
                notes: note_pairs(record),
            }),
            nanoseconds: None,
            cycles: None,
            data,
            options: OptionFields {
                start_length: record.options.start_length,
                tail: record.options.tail.map(|tail| tail.name()),
                hunger: record.options.hunger,
                fasted: Some(record.options.fasted).filter(|&moves| moves > 0),
                scored: record.options.scored_name(),
            },
        }
    }
}

//! Records as JSON lines and CSV. The fields are in `docs/commands.md`.

use std::{
    collections::HashMap,
    io::{self, Write},
    time::Duration,
};

use serde::Serialize;
use serde_json::Value;
use snakelab_simulator::{Arena, Record, Seed};

use crate::profile::Profile;

/// A format with one record a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    /// A JSON object.
    Json,
    /// Comma-separated values under a header, with lists as JSON.
    Csv,
}

/// Writes records. Each goes to the output in one piece.
pub struct Exporter<W> {
    output: W,
    format: Lines,
    /// The CSV columns, once the header is written.
    columns: Option<Vec<&'static str>>,
    has_levels: bool,
    has_names: bool,
    has_notes: bool,
    /// The fields of the rule options that any board has.
    option_columns: Vec<&'static str>,
    /// The cycles of games on the chip, by player and seed.
    cycles: HashMap<String, HashMap<Seed, CycleFields>>,
}

const COLUMNS: [&str; 12] = [
    "rules", "strategy", "seed", "width", "height", "open", "limit", "refill", "score", "eaten",
    "moves", "end",
];

const CYCLE_COLUMNS: [&str; 4] = ["cycles", "first_cycles", "max_cycles", "late"];

impl<W: Write> Exporter<W> {
    /// Prepares for the records of games in `arena`.
    pub fn new(output: W, format: Lines, arena: &Arena) -> Self {
        let has_levels = arena.rules().iter().any(|rules| rules.has_levels());
        let has_names = arena.file_len().is_some();
        let option_columns = arena.option_fields();
        let cycles = HashMap::new();
        Self {
            output,
            format,
            columns: None,
            has_levels,
            has_names,
            has_notes: false,
            option_columns,
            cycles,
        }
    }

    /// Sets whether CSV with replays has a column for notes. JSON has them wherever there are any.
    pub fn with_notes(self, has_notes: bool) -> Self {
        Self { has_notes, ..self }
    }

    /// Adds their cycles to the records of the games that these profiles cover.
    pub fn with_cycles(mut self, profiles: &[Profile]) -> Self {
        for profile in profiles {
            let games = profile.game_cycles.iter().map(|game| {
                let fields = CycleFields {
                    cycles: game.cycles.total,
                    first_cycles: game.cycles.first_max,
                    max_cycles: game.cycles.max,
                    late: profile.is_sketch.then_some(game.late),
                };
                (game.seed, fields)
            });
            self.cycles.insert(profile.strategy.clone(), games.collect());
        }
        self
    }

    /// Gives the output back.
    pub fn into_inner(self) -> W {
        self.output
    }

    /// Writes the record of a game that `strategy` played.
    pub fn write(&mut self, strategy: &str, record: &Record) -> io::Result<()> {
        self.write_fields(Fields::new(strategy, record))
    }

    /// Like [`Self::write`], and adds the wall time of the game as `nanoseconds`.
    pub fn write_timed(
        &mut self,
        strategy: &str,
        record: &Record,
        time: Duration,
    ) -> io::Result<()> {
        let nanoseconds = Some(time.as_nanos() as u64);
        self.write_fields(Fields { nanoseconds, ..Fields::new(strategy, record) })
    }

    fn write_fields(&mut self, mut fields: Fields<'_>) -> io::Result<()> {
        fields.cycles =
            self.cycles.get(fields.strategy).and_then(|it| it.get(&fields.seed)).copied();
        if self.format == Lines::Json {
            return write_json_line(&mut self.output, &fields);
        }
        let columns = match &self.columns {
            Some(columns) => columns,
            None => {
                let mut columns = COLUMNS.to_vec();
                columns
                    .extend(self.has_levels.then_some(["level", "cleared"]).into_iter().flatten());
                columns.extend(self.has_names.then_some("name"));
                columns
                    .extend(fields.replay.iter().flat_map(|_| ["board", "path", "fatal", "foods"]));
                columns.extend(fields.nanoseconds.map(|_| "nanoseconds"));
                columns.extend(fields.cycles.iter().flat_map(|_| CYCLE_COLUMNS));
                columns.extend(&self.option_columns);
                columns.extend((self.has_notes && fields.replay.is_some()).then_some("notes"));
                write_csv_line(&mut self.output, &columns)?;
                self.columns.insert(columns)
            }
        };
        let fields = serde_json::to_value(fields)?;
        write_csv_line(&mut self.output, columns.iter().map(|&column| csv_cell(&fields[column])))
    }
}

/// Writes a value as one line of JSON.
pub fn write_json_line(output: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    output.write_all(&line)
}

/// Writes one line of CSV.
pub fn write_csv_line(
    output: &mut impl Write,
    cells: impl IntoIterator<Item: AsRef<[u8]>>,
) -> io::Result<()> {
    let mut line = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    line.write_record(cells)?;
    output.write_all(&line.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// A value as a cell of CSV. Text that a spreadsheet would run as a formula gets a leading `'`.
pub fn csv_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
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
    fn new(strategy: &'a str, record: &'a Record) -> Self {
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
            replay: record.replay.as_ref().map(|replay| ReplayFields {
                board: &replay.board,
                path: replay.path.iter().map(|step| step.letter()).collect(),
                fatal: replay.fatal.map(|step| step.letter()),
                foods: replay.foods.iter().map(|food| [food.x(), food.y()]).collect(),
                notes: note_pairs(record),
            }),
            nanoseconds: None,
            cycles: None,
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

//! Records and lists as JSON and CSV.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value};

/// A format for things that have the same fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One JSON list.
    Json,
    /// A JSON object on each line.
    Jsonl,
    /// Comma-separated values under a header, with lists as JSON.
    Csv,
}

/// What records have beyond their usual fields.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// The board and every move.
    pub replays: bool,
    /// The wall times.
    pub timings: bool,
}

/// Writes things one at a time. In the formats with lines, each goes to the output in one piece.
pub struct Items<W> {
    output: W,
    /// The format.
    pub format: Format,
    /// The columns of CSV. Without any, they are the fields of the first item.
    pub columns: Vec<String>,
    /// Whether each item is flushed, so that a reader of slow ones need not wait for a buffer to fill.
    pub flushes: bool,
    has_begun: bool,
}

impl<W: Write> Items<W> {
    /// Writes nothing yet.
    pub fn new(output: W, format: Format) -> Self {
        Self { output, format, columns: Vec::new(), flushes: false, has_begun: false }
    }

    /// Writes the next item.
    pub fn write(&mut self, item: &impl Serialize) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let output = &mut self.output;
        match self.format {
            Format::Json => {
                output.write_all(if is_first { b"[" } else { b"," })?;
                serde_json::to_writer(&mut *output, item)?;
            }
            Format::Jsonl => write_json_line(output, item)?,
            Format::Csv => {
                let fields = serde_json::to_value(item)?;
                if self.columns.is_empty() {
                    self.columns
                        .extend(fields.as_object().into_iter().flat_map(Map::keys).cloned());
                }
                if is_first {
                    write_csv_line(output, &self.columns)?;
                }
                write_csv_line(output, self.columns.iter().map(|it| csv_cell(&fields[it])))?;
            }
        }
        if self.flushes { output.flush() } else { Ok(()) }
    }

    /// Ends the output, and gives it back.
    pub fn finish(mut self) -> io::Result<W> {
        if self.format == Format::Json {
            self.output.write_all(if self.has_begun { b"]\n" } else { b"[]\n" })?;
        }
        self.output.flush().map(|()| self.output)
    }
}

/// Writes a value as one line of JSON.
pub fn write_json_line(output: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    output.write_all(&line)
}

/// Writes one line of CSV.
fn write_csv_line(
    output: &mut impl Write,
    cells: impl IntoIterator<Item: AsRef<[u8]>>,
) -> io::Result<()> {
    let mut line = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    line.write_record(cells)?;
    output.write_all(&line.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// A value as a cell of CSV. Text that a spreadsheet would run as a formula gets a leading `'`.
fn csv_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

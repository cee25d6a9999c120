//! Boards drawn by hand. The format is in `docs/rules.md`.

mod blanks;
mod body;
mod error;
mod parse;
mod settings;
mod stored;

use std::{fs::File, io::Read, path::Path, sync::Arc};

use crate::{names::printable, text};
pub(crate) use body::ARROWS;
pub use error::BoardFileError;
use error::LineError;
pub(crate) use parse::Grid;
use parse::{content, parse_grids};
pub(crate) use settings::{GridSettings, MAX_NAME_CHARACTERS};

/// The boards of a file: at least one.
#[derive(Clone, Debug)]
pub struct BoardFile {
    name: String,
    text: Arc<str>,
    grids: Arc<[Grid]>,
}

impl BoardFile {
    const MAX_BYTES: u64 = 64 << 20;

    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, BoardFileError> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let cause = match File::open(path)
            .and_then(|file| file.take(Self::MAX_BYTES + 1).read_to_end(&mut bytes))
        {
            Ok(length) if length as u64 <= Self::MAX_BYTES => return Self::parse(&name, &bytes),
            Ok(_) => format!("a board file may have at most {} MiB", Self::MAX_BYTES >> 20),
            Err(error) => format!("cannot be read: {error}"),
        };
        Err(BoardFileError { file: name, line: None, cause })
    }

    /// Reads the content of a file; `name` is what messages call it.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, BoardFileError> {
        Self::from_text(name, &text::decode(bytes))
    }

    /// Like [`Self::parse`], for content that is decoded already.
    pub fn from_text(name: &str, text: &str) -> Result<Self, BoardFileError> {
        let grids = blanks::check_blanks(text).and_then(|()| parse_grids(content(text)));
        Self::new(name, &stored::without_false_title(text), grids)
    }

    /// Reads the [`Self::text`] of a file whose games have been played. What is refused now is read
    /// as it was then.
    pub fn from_stored(name: &str, text: &str) -> Result<Self, BoardFileError> {
        Self::new(name, text, parse_grids(content(text).skip(stored::has_title(text).into())))
    }

    fn new(
        name: &str,
        text: &str,
        grids: Result<Vec<Grid>, LineError>,
    ) -> Result<Self, BoardFileError> {
        let (line, cause) = match grids {
            Err(LineError { line, cause }) => (Some(line), cause),
            Ok(grids) if grids.is_empty() => {
                (None, "holds no board; draw one in rows of . # @ *".into())
            }
            Ok(grids) => {
                return Ok(Self { name: name.into(), text: text.into(), grids: grids.into() });
            }
        };
        Err(BoardFileError { file: name.to_owned(), line, cause })
    }

    /// The name by which messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's decoded content.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// Whether any of its boards has a snake with a body.
    pub fn has_positions(&self) -> bool {
        self.grids.iter().any(|grid| !grid.layout.body.is_empty())
    }

    /// Where a grid is, as `file:line`.
    pub(crate) fn place(&self, grid: &Grid) -> String {
        format!("{}:{}", printable(&self.name), grid.line)
    }
}

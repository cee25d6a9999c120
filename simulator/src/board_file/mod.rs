//! Boards drawn by hand. The format is in `docs/reference/rules.md`.

mod ambiguity;
mod body;
mod parse;
mod settings;

use std::{path::Path, sync::Arc};

use crate::{Layout, names::printable, text};
use parse::{parse_grids, with_first_setting_marked};
pub(crate) use settings::GridSettings;

/// The character of a body's cell for each direction, in the order r, d, l, u.
pub(crate) const ARROWS: [char; 4] = ['>', 'v', '<', '^'];
pub(crate) const MAX_NAME_CHARACTERS: usize = 200;

/// The boards of a file: at least one.
#[derive(Clone, Debug)]
pub struct BoardFile {
    name: String,
    text: Arc<str>,
    grids: Arc<[Grid]>,
}

/// One board of a file, with the settings above it.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// The line of its first row.
    pub line: usize,
    pub settings: GridSettings,
    pub layout: Arc<Layout>,
}

/// A board file that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", printable(file), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct BoardFileError {
    file: String,
    line: Option<usize>,
    cause: String,
}

struct LineError {
    line: usize,
    cause: String,
}

impl BoardFileError {
    fn at_line(file: &str, LineError { line, cause }: LineError) -> Self {
        Self { file: file.to_owned(), line: Some(line), cause }
    }
}

impl BoardFile {
    const MAX_BOARDS: usize = 50_000;

    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, BoardFileError> {
        let name = path.display().to_string();
        match text::read(path) {
            Ok(text) => Self::from_text(&name, &text),
            Err(cause) => Err(BoardFileError { file: name, line: None, cause }),
        }
    }

    /// Reads the content of a file; `name` is what messages call it.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, BoardFileError> {
        Self::from_text(name, &text::decode(bytes))
    }

    /// Like [`Self::parse`], for content that is decoded already.
    pub fn from_text(name: &str, text: &str) -> Result<Self, BoardFileError> {
        let at_line = |error| BoardFileError::at_line(name, error);
        ambiguity::check_blanks(text).map_err(at_line)?;
        let text = with_first_setting_marked(text);
        let (title, grids) = parse_grids(&text).map_err(at_line)?;
        if let Some((title, grid)) = title.zip(grids.first()) {
            ambiguity::check_title(title, grid.layout.size.width.into()).map_err(at_line)?;
        }
        Self::new(name, &text, grids)
    }

    /// Reads the [`Self::text`] of a file whose games have been played. What is ambiguous in it is not
    /// refused, but read as it was then.
    pub fn from_stored(name: &str, text: &str) -> Result<Self, BoardFileError> {
        let (_, grids) = parse_grids(text).map_err(|error| BoardFileError::at_line(name, error))?;
        Self::new(name, text, grids)
    }

    fn new(name: &str, text: &str, grids: Vec<Grid>) -> Result<Self, BoardFileError> {
        if grids.is_empty() {
            let cause = "holds no board; draw one in rows of . # @ *".to_owned();
            return Err(BoardFileError { file: name.to_owned(), line: None, cause });
        }
        Ok(Self { name: name.to_owned(), text: text.into(), grids: grids.into() })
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

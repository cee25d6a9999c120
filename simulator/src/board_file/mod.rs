//! Boards drawn by hand. The format is in `docs/rules.md`.

mod parse;

use std::{fs::File, io::Read, path::Path, sync::Arc};

use snakelab_strategies::grid::Rules;

use crate::{Layout, Level, names::excerpt, text};
use parse::{parse_grids, resembles_setting};

/// The boards of a file: at least one.
#[derive(Clone, Debug)]
pub struct BoardFile {
    name: String,
    text: Arc<str>,
    grids: Arc<[Grid]>,
    warning: Option<String>,
}

/// One board of a file, with the settings above it.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// The line of its first row.
    pub line: usize,
    pub name: Option<Arc<str>>,
    pub rules: Option<Rules>,
    pub level: Option<Level>,
    pub layout: Arc<Layout>,
}

/// A board file that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct BoardFileError {
    file: String,
    line: Option<usize>,
    cause: String,
}

impl BoardFile {
    /// The largest file, in bytes.
    pub const MAX_BYTES: u64 = 64 << 20;
    /// The most boards in a file.
    pub const MAX_BOARDS: usize = 50_000;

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

    /// The same for content that is decoded already, such as [`Self::text`].
    pub fn from_text(name: &str, text: &str) -> Result<Self, BoardFileError> {
        let error = |line, cause| BoardFileError { file: name.to_owned(), line, cause };
        let (title, grids) =
            parse_grids(text).map_err(|fault| error(Some(fault.line), fault.cause))?;
        if grids.is_empty() {
            return Err(error(None, "holds no board; draw one in rows of . # @ *".to_owned()));
        }
        let warning = title.filter(|title| resembles_setting(title)).map(|title| {
            format!(
                "{name}: `{}` is taken as a title; the settings are name, rules and level, as in `level = 3`",
                excerpt(title)
            )
        });
        Ok(Self { name: name.to_owned(), text: text.into(), grids: grids.into(), warning })
    }

    /// What may have been meant otherwise than it was read.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its content.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether both hold the same boards, however they were typed.
    pub(crate) fn has_boards_of(&self, other: &Self) -> bool {
        let content =
            |grid: &Grid| (grid.name.clone(), grid.rules, grid.level, grid.layout.clone());
        self.grids.iter().map(content).eq(other.grids.iter().map(content))
    }

    pub(crate) fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// Where a grid is, as `file:line`.
    pub(crate) fn place(&self, grid: &Grid) -> String {
        format!("{}:{}", self.name, grid.line)
    }
}

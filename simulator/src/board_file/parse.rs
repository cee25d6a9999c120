//! From the text of a board file to its grids.

use std::sync::Arc;

use snakelab_strategies::grid::{Bitboard, Cell, Rules, Size};

use super::{
    body::Rows,
    error::LineError,
    settings::{self, GridSettings},
};
use crate::{Food, Layout, Settings, Span, text};

pub(super) const CELLS: [char; 9] = ['.', '#', '@', '*', '>', 'v', 'V', '<', '^'];
const MAX_BOARDS: usize = 50_000;

/// One board of a file, with the settings above it.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// The line of its first row.
    pub line: usize,
    pub settings: GridSettings,
    pub layout: Arc<Layout>,
}

/// The lines that are no comments, with their numbers, from the first that is not blank.
pub(super) fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let numbered = (1..).zip(text::trimmed_lines(text)).filter(|(_, text)| !text.starts_with(';'));
    numbered.skip_while(|(_, text)| text.is_empty())
}

pub(super) fn parse_grids<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Vec<Grid>, LineError> {
    let (mut grids, mut partial) = (Vec::new(), PartialGrid::default());
    for (line, text) in lines.chain([(0, "")]) {
        let setting = as_setting(text);
        if (text.is_empty() || setting.is_some()) && !partial.rows.is_empty() {
            if grids.len() == MAX_BOARDS {
                let cause = format!("a file may hold at most {MAX_BOARDS} boards");
                return Err(LineError { line: partial.line, cause });
            }
            grids.push(std::mem::take(&mut partial).finish()?);
        }
        match setting {
            Some((key, value)) => partial.set(line, key, value),
            None if text.is_empty() => Ok(()),
            None => partial.add_row(line, text),
        }
        .map_err(|cause| LineError { line, cause })?;
    }
    match partial.line {
        0 => Ok(grids),
        line => Err(LineError { line, cause: "no board follows this setting".to_owned() }),
    }
}

/// The key and value of `key = value` or `key: value`, where the key is one word or a known one.
pub(super) fn as_setting(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(['=', ':'])?;
    let key = key.trim();
    let is_word = !key.is_empty() && key.chars().all(char::is_alphabetic);
    (is_word || settings::key(key).is_ok()).then_some((key, value.trim()))
}

/// The cells of a row: spaces between them, and a comment after them, do not count.
pub(super) fn cells(row: &str) -> impl Iterator<Item = char> {
    row.chars()
        .take_while(|&character| character != ';')
        .filter(|character| !character.is_whitespace())
}

/// A board as far as it has been read.
#[derive(Default)]
struct PartialGrid {
    /// The line of the first row, or until then of the last setting; 0 before either.
    line: usize,
    settings: GridSettings,
    keys: Vec<&'static str>,
    /// The cells of each row, with its line.
    rows: Vec<(usize, String)>,
    has_head: bool,
}

impl PartialGrid {
    fn set(&mut self, line: usize, key: &str, value: &str) -> Result<(), String> {
        self.line = line;
        let key = settings::key(key)?;
        if self.keys.contains(&key) {
            return Err(format!("`{key}` is set twice for one board"));
        }
        self.keys.push(key);
        self.settings.set(key, value)
    }

    fn add_row(&mut self, line: usize, row: &str) -> Result<(), String> {
        if let Some((x, character)) =
            cells(row).enumerate().find(|(_, character)| !CELLS.contains(character))
        {
            let (character, number) = (character.escape_debug(), x + 1);
            return Err(format!(
                "cell {number} is `{character}`, but a row holds only . # @ * and a body in > v < ^ (a setting has `=`, and a title or a comment starts with `;`)"
            ));
        }
        let width = cells(row).count();
        if width > Size::MAX_SIDE.into() || self.rows.len() == Size::MAX_SIDE.into() {
            return Err(format!(
                "a board may have at most {0} columns and {0} rows",
                Size::MAX_SIDE
            ));
        }
        match self.rows.first() {
            None => self.line = line,
            Some((first_line, first)) if width != first.len() => {
                let remark = if row.contains(' ') { "; a space is no cell" } else { "" };
                return Err(format!(
                    "this row has {width} cells, but the one on line {first_line} has {}{remark}",
                    first.len()
                ));
            }
            Some(_) => {}
        }
        for _ in cells(row).filter(|&character| character == '@') {
            if std::mem::replace(&mut self.has_head, true) {
                return Err(
                    "a second `@`; a board has one head, and a blank line ends it".to_owned()
                );
            }
        }
        self.rows.push((line, cells(row).map(|it| it.to_ascii_lowercase()).collect()));
        Ok(())
    }

    fn finish(self) -> Result<Grid, LineError> {
        let Self { line, mut settings, rows, .. } = self;
        let size = Size { width: rows[0].1.len() as u8, height: rows.len() as u8 };
        // A stray blank line that cuts a board in two causes these errors, so they mention it.
        let fault =
            |cause| LineError { line, cause: format!("{cause} (a blank line ends a board)") };
        if size.width.min(size.height) < Size::MIN_SIDE {
            let least = Size::MIN_SIDE;
            return Err(fault(format!(
                "this board is {size}, but each side must be at least {least}"
            )));
        }
        let marks = || size.cells().zip(rows.iter().flat_map(|(_, row)| row.chars()));
        let marked = |wanted| marks().filter(move |&(_, mark)| mark == wanted).map(|it| it.0);
        let head = marked('@').next();
        let head = head.ok_or_else(|| fault("this board has no head `@`".to_owned()))?;
        let open: Bitboard<_> = marks().filter(|&(_, mark)| mark != '#').map(|it| it.0).collect();
        let food: Vec<Cell> = marked('*').collect();
        let layout = Layout { size, open, head, body: Rows(&rows).body()?, food };
        if let Some(cause) = contradiction(&settings, &layout) {
            return Err(LineError { line, cause: cause.to_owned() });
        }
        let with_levels = Rules::ALL.into_iter().find(|rules| rules.has_levels());
        settings.flags.rules = settings.flags.rules.or(settings.flags.level.and(with_levels));
        Ok(Grid { line, settings, layout: layout.into() })
    }
}

fn contradiction(settings: &GridSettings, layout: &Layout) -> Option<&'static str> {
    let Settings { food, start_length, hunger, .. } = settings.flags;
    let [foods, length] =
        [layout.food.len(), layout.body.len() + 1].map(|it| Span::only(it as u32));
    if !layout.food.is_empty() && food.is_some_and(|it| it != Food::Count(foods)) {
        Some("`food` is not the number of this board's `*`")
    } else if !layout.body.is_empty() && start_length.is_some_and(|it| it != length) {
        Some("`start-length` is not the length of the snake that is drawn")
    } else if settings.fasted > hunger.map_or(0, Span::max) {
        Some("`fasted` needs a `hunger` of at least as many moves")
    } else {
        None
    }
}

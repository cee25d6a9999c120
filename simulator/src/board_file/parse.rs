//! From the text of a board file to its grids.

use std::{borrow::Cow, collections::HashSet};

use snakelab_strategies::grid::{Bitboard, Cell, Rules, Size};

use super::{BoardFile, Grid, GridSettings, LineError, body::Rows, settings};
use crate::{Food, Layout, Settings, Span, names, text};

pub(super) const CELLS: [char; 9] = ['.', '#', '@', '*', '>', 'v', 'V', '<', '^'];
/// The cells and settings by which a first line is told from a title. They must not change, since
/// saved runs hold files with titles.
const NOT_IN_A_TITLE: ([char; 4], [&str; 3]) = (['.', '#', '@', '*'], ["name", "rules", "level"]);

/// A file's title, with its line.
pub(super) type Title<'a> = (usize, &'a str);

/// The title, if there is one, and the grids.
pub(super) fn parse_grids(text: &str) -> Result<(Option<Title<'_>>, Vec<Grid>), LineError> {
    let numbered = (1..).zip(text::trimmed_lines(text)).filter(|(_, text)| !text.starts_with(';'));
    let mut lines = numbered.skip_while(|(_, text)| text.is_empty()).peekable();
    let next_text = lines.clone().nth(1).map_or("", |(_, text)| text);
    let title = lines.next_if(|(_, text)| is_title(text, next_text));

    let (mut grids, mut partial) = (Vec::new(), PartialGrid::default());
    for (line, text) in lines.chain([(0, "")]) {
        let setting = as_setting(text);
        if (text.is_empty() || setting.is_some()) && !partial.rows.is_empty() {
            if grids.len() == BoardFile::MAX_BOARDS {
                let cause = format!("a file may hold at most {} boards", BoardFile::MAX_BOARDS);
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
    if partial.line > 0 {
        return Err(LineError {
            line: partial.line,
            cause: "no board follows this setting".to_owned(),
        });
    }
    Ok((title, grids))
}

/// The text with `=` in place of the `:` of a valid setting that would be taken for the title.
pub(super) fn with_first_setting_marked(text: &str) -> Cow<'_, str> {
    let first = text::trimmed_lines(text).find(|line| !line.is_empty() && !line.starts_with(';'));
    let is_valid = |(key, value)| {
        settings::key(key).and_then(|key| GridSettings::default().set(key, value)).is_ok()
    };
    match first.filter(|line| is_title(line, "") && as_setting(line).is_some_and(is_valid)) {
        Some(line) => {
            let (before, after) = text.split_at(line.as_ptr().addr() - text.as_ptr().addr());
            format!("{before}{}", after.replacen(':', "=", 1)).into()
        }
        None => text.into(),
    }
}

/// The key and value of `key = value` or `key: value`, where the key is one word or a known one.
fn as_setting(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(['=', ':'])?;
    let key = key.trim();
    let is_word = !key.is_empty() && key.chars().all(char::is_alphabetic);
    (is_word || settings::key(key).is_ok()).then_some((key, value.trim()))
}

/// The cells of a row: spaces between them, and a comment after them, do not count.
pub(super) fn cells(row: &str) -> impl Iterator<Item = char> + Clone {
    row.chars()
        .take_while(|&character| character != ';')
        .filter(|character| !character.is_whitespace())
}

/// Whether a file's first line can be taken neither for a setting nor for a row, mistyped or not.
fn is_title(text: &str, next_text: &str) -> bool {
    let (plain_cells, keys) = NOT_IN_A_TITLE;
    if let Some((key, _)) = as_setting(text) {
        return !text.contains('=') && names::nearest(key, &keys).is_none();
    }
    let (length, cell_characters) = (
        cells(text).count(),
        cells(text).filter(|character| plain_cells.contains(character)).count(),
    );
    let fits_grid = as_setting(next_text).is_none() && length == cells(next_text).count();
    let letters: HashSet<char> =
        cells(text).filter(|character| character.is_alphabetic()).collect();
    // A row typed with other signs, such as `xoox`, has too few different letters to be a word.
    if fits_grid { cell_characters == 0 && letters.len() > 2 } else { 2 * cell_characters < length }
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
                "cell {number} is `{character}`, but a row holds only . # @ * and a body in > v < ^ (a setting has `=`, and a comment starts with `;`)"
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

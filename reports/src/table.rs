//! Rows of text, for a terminal or a page.

use std::fmt;

use comfy_table::{CellAlignment, presets};
use itertools::Itertools;
use snakelab_bench::Data;

use crate::format::{MISSING, figure};

/// A column's title, and what it shows of an item.
pub(crate) type Column<'a, T> = (&'a str, &'a dyn Fn(&T) -> Option<String>);

/// A table of text. [`Display`](fmt::Display) prints it in aligned columns without borders.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
    numeric: Vec<usize>,
}

impl Table {
    /// The columns whose indices are in `numeric` align right.
    pub fn new(
        header: &[&str],
        numeric: impl IntoIterator<Item = usize>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let header = header.iter().map(ToString::to_string).collect();
        Self { header, rows: rows.into_iter().collect(), numeric: numeric.into_iter().collect() }
    }

    /// A row for each item, with those columns in which any has a value. All but the one with the
    /// index `names` align right.
    pub(crate) fn of_columns<T>(columns: &[Column<'_, T>], names: usize, items: &[&T]) -> Self {
        let used = columns.iter().filter(|(_, cell)| items.iter().any(|item| cell(item).is_some()));
        let (header, cells): (Vec<_>, Vec<_>) = used.copied().unzip();
        let row = |item| cells.iter().map(move |cell| cell(item).unwrap_or(MISSING.to_owned()));
        let numeric = (0..header.len()).filter(|&column| column != names);
        Self::new(&header, numeric, items.iter().map(|item| row(item).collect()))
    }

    /// The same without the columns that have these titles.
    pub(crate) fn without(mut self, titles: &[impl AsRef<str>]) -> Self {
        for column in (0..self.header.len()).rev() {
            if titles.iter().any(|title| title.as_ref() == self.header[column]) {
                self.header.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
                self.numeric.retain(|&it| it != column);
                self.numeric.iter_mut().filter(|it| **it > column).for_each(|it| *it -= 1);
            }
        }
        self
    }

    /// The same with a numeric column for each of the bots' own figures, whose title is `[KEY]`.
    /// `data` has those of each row.
    pub(crate) fn with_data(mut self, data: &[&Data]) -> Self {
        for key in data_keys(data.iter().copied()) {
            self.numeric.push(self.header.len());
            self.header.push(format!("[{key}]"));
            for (row, data) in self.rows.iter_mut().zip(data) {
                row.push(data.get(key).map_or(MISSING.to_owned(), figure));
            }
        }
        self
    }

    /// The columns of its longest line.
    pub(crate) fn width(&self) -> usize {
        self.to_string().lines().map(textwrap::core::display_width).max().unwrap_or(0)
    }

    pub(crate) fn is_numeric(&self, column: &usize) -> bool {
        self.numeric.contains(column)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).set_header(&self.header).add_rows(&self.rows);
        for (index, column) in table.column_iter_mut().enumerate() {
            if self.is_numeric(&index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        formatter.write_str(&table.trim_fmt())
    }
}

/// Each key that any bot has, in order.
pub(crate) fn data_keys<'a>(all: impl Iterator<Item = &'a Data>) -> Vec<&'a str> {
    all.flat_map(Data::keys).map(String::as_str).sorted().dedup().collect()
}

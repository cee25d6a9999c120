//! Rows of text, for a terminal or a page.

use std::fmt;

use comfy_table::{CellAlignment, presets};

use crate::format::MISSING;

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

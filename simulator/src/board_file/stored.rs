//! The first line of a stored file. Earlier releases allowed a title there, and their runs must still open.

use super::parse::{CELLS, as_setting, cells, content};
use crate::names;

/// Whether the first line is neither a row nor one of the settings that those releases knew.
pub(super) fn has_title(text: &str) -> bool {
    let mut lines = content(text).map(|(_, line)| line);
    let [first, second] = [(); 2].map(|()| lines.next().unwrap_or_default());
    let width = |row| cells(row).all(|it| CELLS.contains(&it)).then(|| cells(row).count());
    match as_setting(first) {
        Some(_) if first.contains('=') => false,
        Some((key, _)) => names::nearest(key, &["name", "rules", "level"]).is_none(),
        None => width(first).is_none() || width(first) != width(second),
    }
}

/// The text of a valid file, with `=` in place of the `:` of a setting that would pass for a title.
pub(super) fn without_false_title(text: &str) -> String {
    let Some((_, line)) = content(text).next().filter(|_| has_title(text)) else {
        return text.to_owned();
    };
    let (before, after) = text.split_at(line.as_ptr().addr() - text.as_ptr().addr());
    format!("{before}{}", after.replacen(':', "=", 1))
}

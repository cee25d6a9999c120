//! Expanding run lengths and brackets, which moves and boards share.

use super::limits::Budget;

/// The most brackets that may be open at once.
const MAX_NESTING: usize = 100;
const DANGLING_COUNT: &str = "a run length has no move after it";

/// Writes out the run lengths in `bytes`. It charges the budget before it allocates, so a huge
/// count is refused without using memory.
pub(super) fn expand(
    bytes: impl Iterator<Item = u8>,
    budget: &mut Budget,
) -> Result<Vec<u8>, String> {
    let mut symbols = Vec::new();
    let mut count = None::<usize>;
    // For each open bracket, the index of its first symbol and its run length.
    let mut groups = Vec::new();
    for byte in bytes {
        match byte {
            b'0'..=b'9' => {
                let tens = count.unwrap_or(0).saturating_mul(10);
                count = Some(tens.saturating_add((byte - b'0').into()));
            }
            _ if count == Some(0) => return Err("a run length must be at least 1".into()),
            b'(' if groups.len() == MAX_NESTING => {
                return Err(format!("brackets may nest at most {MAX_NESTING} deep"));
            }
            b'(' => groups.push((symbols.len(), count.take().unwrap_or(1))),
            b')' if count.is_some() => return Err(DANGLING_COUNT.into()),
            b')' => {
                let (first, count) = groups.pop().ok_or("a `)` closes nothing")?;
                let added = (symbols.len() - first).saturating_mul(count - 1);
                budget.spend(added)?;
                (first..first + added).for_each(|index| symbols.push(symbols[index]));
            }
            symbol => {
                let count = count.take().unwrap_or(1);
                budget.spend(count)?;
                symbols.resize(symbols.len() + count, symbol);
            }
        }
    }
    match (count, groups.is_empty()) {
        (Some(_), _) => Err(DANGLING_COUNT.into()),
        (None, false) => Err("a `(` is never closed".into()),
        (None, true) => Ok(symbols),
    }
}

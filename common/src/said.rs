//! A player's answer to one position.

use snakelab_strategies::grid::{Direction, Directions};

use crate::names::excerpt;

/// What a player has said when it was asked for one move.
#[derive(Clone, Debug, Default)]
pub struct Said {
    /// Its move, unless it gave none.
    pub played: Option<Direction>,
    /// Its notes, what it shouted and printed, and why it gave no move.
    pub remarks: Vec<String>,
}

/// The word for a move.
pub fn word(direction: Direction) -> &'static str {
    ["right", "down", "left", "up"][direction as usize]
}

/// Reads the moves that a position expects: words or their first letters, in any case.
pub fn expected<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Directions, String> {
    let mut moves = Vec::new();
    for typed in words.into_iter().map(str::trim).filter(|it| !it.is_empty()) {
        let is_it = |it: &Direction| {
            [word(*it), &word(*it)[..1]].iter().any(|it| it.eq_ignore_ascii_case(typed))
        };
        let wrong = || {
            format!(
                "`expect` has `{}`, which is none of right, down, left, up, r, d, l and u",
                excerpt(typed)
            )
        };
        moves.push(Direction::ALL.into_iter().find(is_it).ok_or_else(wrong)?);
    }
    let set = Directions::matching(|it| moves.contains(&it));
    if set.is_empty() { Err("`expect` lists no move".into()) } else { Ok(set) }
}

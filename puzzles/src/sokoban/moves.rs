//! Moves in LURD notation, and parsing a game from them.

use super::{limits::Budget, run_length::expand, sections::Paragraph};
use crate::InputError;

/// A step or a push, stored as its LURD letter.
#[derive(Clone, Copy)]
pub(super) struct Move(u8);

impl Move {
    pub fn is_push(self) -> bool {
        self.0.is_ascii_uppercase()
    }

    /// The move in the same direction, as a push if `is_push` and as a step otherwise.
    pub fn with_push(self, is_push: bool) -> Self {
        Self(if is_push { self.0.to_ascii_uppercase() } else { self.0.to_ascii_lowercase() })
    }

    /// The move's offset as columns to the right and rows down.
    pub fn offset(self) -> (isize, isize) {
        match self.0.to_ascii_lowercase() {
            b'l' => (-1, 0),
            b'u' => (0, -1),
            b'r' => (1, 0),
            _ => (0, 1),
        }
    }

    /// How a message names the move at `index` of a game.
    pub fn describe(self, index: usize) -> String {
        format!("move {} (`{}`)", index + 1, char::from(self.0))
    }

    fn opposite(self) -> Self {
        let letter = match self.0.to_ascii_lowercase() {
            b'l' => b'r',
            b'u' => b'd',
            b'r' => b'l',
            _ => b'u',
        };
        Self(letter).with_push(self.is_push())
    }
}

/// A solution or a saved game.
pub(super) struct Game {
    /// The moves in forward order, also for a game that was played in reverse mode.
    pub moves: Vec<Move>,
    pub is_reverse: bool,
}

impl Game {
    pub fn parse(lines: &Paragraph, budget: &mut Budget) -> Result<Self, InputError> {
        let bytes = lines.lines().flat_map(|line| line.text.bytes());
        if bytes.clone().filter(|&byte| byte == b'*').count() > 1 {
            return Err(lines.error("a game has only one current position; remove a `*`"));
        }
        // The moves after the current position belong to the game too.
        let bytes = bytes.filter(|&byte| byte.is_ascii_graphic() && byte != b'*');
        let symbols = expand(bytes, budget).map_err(|cause| lines.error(cause))?;
        Self::from_symbols(symbols).map_err(|cause| lines.error(cause))
    }

    fn from_symbols(symbols: Vec<u8>) -> Result<Self, &'static str> {
        if symbols.contains(&b'{') || symbols.contains(&b'}') {
            Err("`{…}` changes the player, but a level has only one; remove this game")
        } else if symbols.starts_with(b"[") {
            Ok(Self { moves: forward(&symbols)?, is_reverse: true })
        } else if symbols.contains(&b'[') || symbols.contains(&b']') {
            Err("only a reverse game has jumps, and it must start with `[`")
        } else {
            Ok(Self { moves: symbols.into_iter().map(Move).collect(), is_reverse: false })
        }
    }
}

/// Converts a reverse game to forward moves: its moves from the first pull on, in reverse order and
/// in the opposite directions.
fn forward(symbols: &[u8]) -> Result<Vec<Move>, &'static str> {
    let first_pull = symbols.iter().position(u8::is_ascii_uppercase).unwrap_or(symbols.len());
    let (approach, rest) = symbols.split_at(first_pull);
    let is_bracket = |symbol: &&u8| !symbol.is_ascii_alphabetic();
    let is_in_jump = approach
        .iter()
        .filter(is_bracket)
        .try_fold(false, |is_open, &bracket| (is_open == (bracket == b']')).then_some(!is_open));
    if is_in_jump != Some(false) || rest.iter().any(|symbol| is_bracket(&symbol)) {
        return Err("each jump `[…]` must be closed, and come before the first pull");
    }
    Ok(rest.iter().rev().map(|&letter| Move(letter).opposite()).collect())
}

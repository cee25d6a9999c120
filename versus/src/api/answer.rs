//! Reading a Battlesnake's answers, as leniently as either official engine does.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use snakelab_common::names::printable;
use snakelab_strategies::grid::Direction;

use super::{Customizations, word};
use crate::Miss;

/// The most characters of a shout, or of a snake's colour, head or tail.
const MAX_TEXT: usize = 256;
/// How much of a body a message quotes.
const QUOTED_BYTES: usize = 200;

/// Why a request has no valid answer.
pub(crate) struct Fault {
    pub miss: Miss,
    /// What happened, for people.
    pub details: String,
    /// Whether nothing was listening.
    pub was_refused: bool,
}

impl Fault {
    pub(super) fn new(miss: Miss, details: impl ToString) -> Self {
        Self { miss, details: printable(&details.to_string()), was_refused: false }
    }

    pub(super) fn of_answer(miss: Miss, status: u16, body: &[u8]) -> Self {
        let start = String::from_utf8_lossy(&body[..body.len().min(QUOTED_BYTES)]);
        let cut = if body.len() > QUOTED_BYTES { "…" } else { "" };
        Self::new(miss, format!("status {status}, with the body `{}{cut}`", start.trim()))
    }
}

/// An answer with a status of success.
pub(crate) struct Answer {
    pub(super) status: u16,
    pub(super) body: Vec<u8>,
}

/// The move and the shout.
pub(crate) fn read_move(answer: &Answer) -> Result<(Direction, Option<String>), Fault> {
    let [said, shout] = texts(&answer.body, ["move", "shout"]);
    match Direction::ALL.into_iter().find(|&it| word(it).eq_ignore_ascii_case(&said)) {
        Some(direction) => Ok((direction, Some(shout).filter(|it| !it.is_empty()))),
        None => Err(Fault::of_answer(Miss::BadAnswer, answer.status, &answer.body)),
    }
}

pub(crate) fn read_customizations(answer: &Answer) -> Customizations {
    let [color, head, tail] = texts(&answer.body, ["color", "head", "tail"]);
    Customizations { color, head, tail }
}

/// The `version` in the answer to `GET`. Some snakes give it as a number.
pub(crate) fn read_version(answer: &Answer) -> String {
    let [version] = fields(&answer.body, ["version"], |json| {
        Some(serde_json::from_str(json).unwrap_or_else(|_| json.to_owned()))
    });
    version
}

/// The text under each key, in any letter case, or else nothing. Each value is parsed on its own, so
/// that a shout cut in the middle of an emoji costs no move.
fn texts<const N: usize>(body: &[u8], keys: [&str; N]) -> [String; N] {
    fields(body, keys, |json| serde_json::from_str(json).ok())
}

fn fields<const N: usize>(
    body: &[u8],
    keys: [&str; N],
    read: fn(&str) -> Option<String>,
) -> [String; N] {
    let body = String::from_utf8_lossy(body);
    let fields: BTreeMap<String, &RawValue> =
        serde_json::from_str(body.trim_start_matches('\u{feff}')).unwrap_or_default();
    keys.map(|key| {
        let field = fields.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key));
        let text = field.and_then(|(_, value)| read(value.get()));
        text.unwrap_or_default().chars().take(MAX_TEXT).collect()
    })
}

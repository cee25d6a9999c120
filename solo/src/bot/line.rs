//! Parses a bot's lines of moves and its notes, which may arrive in any number of pieces.

use std::{collections::VecDeque, mem};

use snakelab_bots::Answer;
use snakelab_simulator::{names::excerpt, strategies::grid::Direction};

use super::notes::Notes;

/// The most moves in one line.
const MAX_MOVES: usize = 16 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// How much of a line a complaint quotes from before the first wrong character.
const QUOTED_BYTES: usize = 16;

/// A line as far as it has arrived.
#[derive(Default)]
pub(super) struct Line {
    moves: Vec<Direction>,
    /// The notes of this line and the earlier ones.
    pub notes: Notes,
    is_note: bool,
    /// The last bytes of the line as they were written.
    recent: VecDeque<u8>,
    length: usize,
}

impl Answer for Line {
    fn read(&mut self, bytes: &mut &[u8]) -> Result<bool, String> {
        loop {
            if self.is_note {
                let end = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len());
                self.notes.extend(bytes.split_off(..end).unwrap_or_default());
            }
            let Some(&byte) = bytes.split_off_first() else { return Ok(false) };
            match (byte, Direction::from_letter(byte.to_ascii_lowercase().into())) {
                (b'\n', _) if !self.moves.is_empty() => return Ok(true),
                (b'\n', _) => {
                    self.is_note = false;
                    self.recent.clear();
                    self.length = 0;
                    continue;
                }
                (b'\r' | b' ', _) => {}
                (b'#', _) if self.moves.is_empty() => {
                    self.is_note = true;
                    self.notes.begin();
                }
                _ if self.moves.len() == MAX_MOVES => {
                    return Err(format!("wrote a line of more than {MAX_MOVES} moves"));
                }
                (_, Some(step)) => self.moves.push(step),
                _ if self.continues_byte_order_mark(byte) => {}
                _ => return Err(self.complaint(byte, bytes)),
            }
            if self.recent.len() == QUOTED_BYTES {
                self.recent.pop_front();
            }
            self.recent.push_back(byte);
            self.length += 1;
        }
    }

    fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    fn is_blank(&self) -> bool {
        self.moves.is_empty() && !self.is_note
    }
}

impl Line {
    pub fn new(notes: Notes) -> Self {
        Self { notes, ..Self::default() }
    }

    /// Gives the moves, and begins the next line.
    pub fn take_moves(&mut self) -> Vec<Direction> {
        let next = Self::new(mem::take(&mut self.notes));
        mem::replace(self, next).moves
    }

    /// .NET and PowerShell write a byte-order mark before their first line.
    fn continues_byte_order_mark(&self, byte: u8) -> bool {
        BYTE_ORDER_MARK.get(self.length) == Some(&byte)
            && self.recent.iter().eq(&BYTE_ORDER_MARK[..self.length])
    }

    fn complaint(&self, wrong: u8, rest: &[u8]) -> String {
        let rest = rest.iter().copied().take_while(|&byte| byte != b'\n').take(200);
        let bytes = Vec::from_iter(self.recent.iter().copied().chain([wrong]).chain(rest));
        let text = excerpt(String::from_utf8_lossy(&bytes).trim_matches(['\u{feff}', '\r']));
        let cut = if self.length > QUOTED_BYTES { "…" } else { "" };
        format!(
            "wrote `{cut}{text}`, but a line holds only r, d, l and u, or starts with # as a note"
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_line_is_the_same_wherever_it_is_cut(text in "\u{feff}?( ?#[r#é ]{0,3}\r?\n){0,2}[rdluRDLU# \r\n]{0,9}[\\PC\t]?[rd\n]{0,3}", cut: usize) {
            let (front, back) = text.as_bytes().split_at(cut % (text.len() + 1));
            let mut parsed = super::Line::new(super::Notes::new(true));
            let mut read = |mut piece: &[u8]| super::Answer::read(&mut parsed, &mut piece);
            let outcome = read(front).and_then(|is_done| if is_done { Ok(true) } else { read(back) });

            let mut lines = text.trim_start_matches('\u{feff}').lines().map(|it| it.trim_matches([' ', '\r']));
            let before = lines.clone().take_while(|line| line.is_empty() || line.starts_with('#'));
            let texts = Vec::from_iter(before.clone().filter_map(|line| Some(line.strip_prefix('#')?.trim())));
            prop_assert_eq!(Vec::from_iter(parsed.notes.finish(str::trim).into_iter().map(|note| note.text)), texts);
            let line = lines.nth(before.count()).unwrap_or_default().replace([' ', '\r'], "").to_ascii_lowercase();
            let letters: String = parsed.moves.iter().map(|step| step.letter()).collect();
            let is_valid = line.chars().all(|letter| "rdlu".contains(letter));
            prop_assert_eq!(outcome.ok().map(|_| letters), is_valid.then_some(line));
        }
    }
}

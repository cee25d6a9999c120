//! A bot's own figures: lines of the form `[DATA] KEY = NUMBER` on its standard error.

use std::{collections::BTreeMap, mem};

/// The last value of each key in one game.
pub type Data = BTreeMap<String, f64>;

const MAX_KEYS: usize = 64;
const MAX_LINE_BYTES: usize = 256;

/// Picks such lines out of a stream.
#[derive(Default)]
pub(crate) struct DataLines {
    data: Data,
    /// The line that is arriving, cut one byte beyond the longest that counts.
    line: Vec<u8>,
}

impl DataLines {
    pub fn add(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(piece.iter().take(MAX_LINE_BYTES + 1 - self.line.len()));
            if piece.ends_with(b"\n") {
                self.end_line();
            }
        }
    }

    /// Ends the last line, which needs no line end.
    pub fn end_line(&mut self) {
        if let Some((key, value)) = parse(&self.line)
            && (self.data.len() < MAX_KEYS || self.data.contains_key(key))
        {
            self.data.insert(key.to_owned(), value);
        }
        self.line.clear();
    }

    /// The figures of the whole lines since the last call.
    pub fn take(&mut self) -> Data {
        mem::take(&mut self.data)
    }
}

/// Keys and spaces are as psytester takes them.
fn parse(line: &[u8]) -> Option<(&str, f64)> {
    let rest =
        line.trim_ascii().strip_prefix(b"[DATA]").filter(|_| line.len() <= MAX_LINE_BYTES)?;
    let (key, value) = str::from_utf8(rest).ok()?.strip_prefix([' ', '\t'])?.split_once('=')?;
    let (key, value) = (key.trim(), value.trim().parse::<f64>().ok()?);
    let is_key = key.starts_with(|it: char| it.is_ascii_alphabetic())
        && key.chars().all(|it| it.is_alphanumeric() || it == '_');
    (is_key && value.is_finite()).then_some((key, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_number_of_each_key_counts_however_the_text_arrives() {
        let text = format!(
            "[DATA] a = 1\n  [DATA]\tb_2=-2.5e1 \r\n[DATA] a = 3\nno [DATA] c = 1\n[DATA] d = nan\n\
             [DATA] e = two\n[DATA] 6 = 1\n[DATA] <f> = 1\n[DATA] g = {}\n[DATA] last = 7",
            "1".repeat(300)
        );
        for size in [1, 7, 1000] {
            let mut lines = DataLines::default();
            text.as_bytes().chunks(size).for_each(|piece| lines.add(piece));
            lines.end_line();
            let expected = [("a", 3.0), ("b_2", -25.0), ("last", 7.0)];
            assert_eq!(lines.take(), expected.map(|(key, it)| (key.to_owned(), it)).into());
        }
    }

    #[test]
    fn keys_beyond_the_limit_are_dropped() {
        let mut lines = DataLines::default();
        (0..200).for_each(|it| lines.add(format!("[DATA] k{} = {it}\n", it % 100).as_bytes()));
        let data = lines.take();
        assert_eq!((data.len(), data["k0"]), (MAX_KEYS, 100.0));
    }
}

//! Turning a file's bytes into text, however its editor saved it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Decodes text as its byte-order mark says, and otherwise in the encoding that a browser would detect.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and lines of ASCII tell it nothing.
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    // This domain makes a close call fall on Windows-1252, so that `Château` is not taken for Baltic.
    detector.guess(Some(b"edu"), Utf8Detection::Allow).decode(bytes).0
}

/// The lines, ended by LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// The [`lines`] without the space around them.
pub fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    // Files joined with `cat` keep their byte-order marks, and DOS ends a file with Ctrl-Z.
    lines(text).map(|line| {
        line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}')
    })
}

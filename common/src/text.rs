//! Turning a file's bytes into text, however its editor saved it.

use std::{borrow::Cow, fs::File, io::Read, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The largest file that is read.
const MAX_BYTES: u64 = 64 << 20;

/// Reads and decodes a file. The error says what is wrong with it.
pub fn read(path: &Path) -> Result<String, String> {
    let too_large = || format!("a file may have at most {} MiB", MAX_BYTES >> 20);
    let unreadable = |error| format!("cannot be read: {error}");
    let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    // A pipe has no length until it has been read.
    if file.metadata().is_ok_and(|it| it.len() > MAX_BYTES)
        || file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > MAX_BYTES
    {
        return Err(too_large());
    }
    Ok(decode(&bytes).into_owned())
}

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

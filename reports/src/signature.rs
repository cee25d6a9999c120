//! A digest that goes with a file, and shows whether it has been edited since snakelab wrote it.

use std::{
    fs::File,
    io,
    path::Path,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use xxhash_rust::xxh3::xxh3_64;

/// How a format holds a comment.
pub(crate) struct Comment {
    /// The comment stands before the last of these, which for an empty one is the end.
    before: &'static [u8],
    around: fn(&str) -> Vec<u8>,
}

/// HTML and SVG.
pub(crate) const MARKUP: Comment =
    Comment { before: b"", around: |text| format!("\n<!-- {text} -->\n").into() };
/// No offset points beyond this keyword, so a comment can stand before it.
pub(crate) const PDF: Comment =
    Comment { before: b"startxref", around: |text| format!("% {text}\n").into() };
pub(crate) const GIF: Comment = Comment {
    before: b";",
    around: |text| [&[0x21, 0xfe, text.len() as u8], text.as_bytes(), &[0]].concat(),
};
pub(crate) const PNG: Comment = Comment {
    before: b"\0\0\0\0IEND",
    around: |text| {
        let chunk = format!("tEXtComment\0{text}").into_bytes();
        let [length, check] =
            [chunk.len() as u32 - 4, crc32fast::hash(&chunk)].map(u32::to_be_bytes);
        [&length[..], &chunk, &check].concat()
    },
};

impl Comment {
    /// The content with its digest in a comment.
    pub fn sign(&self, content: &[u8]) -> Vec<u8> {
        let (head, tail) = self.split(content);
        [head, &self.digest(content), tail].concat()
    }

    /// The content that [`Self::sign`] was given, unless the file has been changed.
    pub fn unsigned(&self, file: &[u8]) -> Option<Vec<u8>> {
        let (head, tail) = self.split(file);
        let content = [&head[..head.len().checked_sub(self.digest(b"").len())?], tail].concat();
        (self.sign(&content) == file).then_some(content)
    }

    fn digest(&self, content: &[u8]) -> Vec<u8> {
        (self.around)(&format!("snakelab {:016x}", xxh3_64(content)))
    }

    fn split<'a>(&self, file: &'a [u8]) -> (&'a [u8], &'a [u8]) {
        let place = (0..=file.len()).rfind(|&it| file[it..].starts_with(self.before));
        file.split_at(place.unwrap_or(file.len()))
    }
}

/// CSV has no comments, so its digest becomes the microseconds of the file's time of modification.
pub(crate) fn stamp(path: &Path, content: &[u8]) -> io::Result<()> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    // A time in the future would upset `make`.
    let second = now.saturating_sub(microseconds(content)).as_secs();
    let time = UNIX_EPOCH + Duration::from_secs(second) + microseconds(content);
    File::options().write(true).open(path)?.set_modified(time)
}

/// Whether a file is as [`stamp`] has left it.
pub(crate) fn is_stamped(path: &Path, content: &[u8]) -> bool {
    let time = path.metadata().and_then(|it| it.modified()).ok();
    (time.and_then(|it| it.duration_since(UNIX_EPOCH).ok()))
        .is_some_and(|it| it.subsec_nanos() == microseconds(content).subsec_nanos())
}

/// It is never zero, which is what coarse clocks and archives give to every file.
fn microseconds(content: &[u8]) -> Duration {
    Duration::from_micros(1 + xxh3_64(content) % 999_999)
}

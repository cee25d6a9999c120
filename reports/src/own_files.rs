//! Telling the files that snakelab wrote from the user's, which are never replaced.

use std::{fs, path::Path, process};

use xxhash_rust::xxh3::xxh3_64;

use crate::{ReportError, replay::is_own_gif};

const SIGNATURE: &str = "\n<!-- snakelab ";

/// Writes a page, and the folders that lead to it. It replaces only a page of snakelab's.
pub fn write_page(path: &Path, html: &str) -> Result<(), ReportError> {
    write_unless_foreign(path, signed(html).as_bytes(), |old| {
        str::from_utf8(old).is_ok_and(is_own_page)
    })
}

/// Like [`write_page`], for an [animation](crate::animation).
pub fn write_animation(path: &Path, gif: &[u8]) -> Result<(), ReportError> {
    write_unless_foreign(path, gif, is_own_gif)
}

/// Writes a file, unless one is there whose content fails `is_own`. An empty file has nothing to
/// lose, and neither has a device such as `/dev/stdout`.
pub fn write_unless_foreign(
    path: &Path,
    content: &[u8],
    is_own: fn(&[u8]) -> bool,
) -> Result<(), ReportError> {
    if path.is_file() && !fs::read(path).is_ok_and(|old| old.is_empty() || is_own(&old)) {
        return Err(ReportError::NotOwn(path.to_owned()));
    }
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(path, content))
        .map_err(|cause| ReportError::write(path, cause))
}

/// Puts a whole file in place at once, so that no reader and no later report finds half of it.
pub(crate) fn replace(path: &Path, content: &[u8]) -> Result<(), ReportError> {
    let draft = path.with_extension(format!("snakelab-{}", process::id()));
    fs::write(&draft, content).and_then(|()| fs::rename(&draft, path)).map_err(|cause| {
        let _ = fs::remove_file(&draft);
        ReportError::write(path, cause)
    })
}

/// HTML or SVG with its digest in a last comment, which shows whether it has been edited since.
pub(crate) fn signed(markup: &str) -> String {
    format!("{markup}{SIGNATURE}{:016x} -->\n", xxh3_64(markup.as_bytes()))
}

/// The markup that [`signed`] was given, unless the text has been changed.
pub(crate) fn unsigned(text: &str) -> Option<&str> {
    text.rsplit_once(SIGNATURE).map(|(markup, _)| markup).filter(|markup| signed(markup) == text)
}

/// A page that a library's caller has saved has no signature, and is known by its title.
pub(crate) fn is_own_page(text: &str) -> bool {
    match text.contains(SIGNATURE) {
        true => unsigned(text).is_some(),
        false => {
            text.contains(" · snakelab</title>\n<style>")
                && text.ends_with("</script>\n</body>\n</html>")
        }
    }
}

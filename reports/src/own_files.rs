//! Telling the files that snakelab wrote from the user's, which are never replaced.

use std::{fs, path::Path, process};

use crate::{
    ReportError,
    signature::{self, Comment, GIF, MARKUP},
};

/// Writes a page, and the folders that lead to it. It replaces only a page of snakelab's.
pub fn write_page(path: &Path, html: &str) -> Result<(), ReportError> {
    write_unless_foreign(path, &MARKUP.sign(html.as_bytes()), |old| {
        str::from_utf8(old).is_ok_and(is_own_page)
    })
}

/// Like [`write_page`], for a drawing.
pub fn write_svg(path: &Path, svg: &[u8]) -> Result<(), ReportError> {
    write_signed(path, &MARKUP.sign(svg), &MARKUP)
}

/// Like [`write_page`], for an [animation](crate::animation).
pub fn write_animation(path: &Path, gif: &[u8]) -> Result<(), ReportError> {
    write_signed(path, gif, &GIF)
}

/// Writes content that has been signed with this kind of comment.
pub(crate) fn write_signed(path: &Path, content: &[u8], kind: &Comment) -> Result<(), ReportError> {
    write_unless_foreign(path, content, |old| kind.unsigned(old).is_some())
}

pub(crate) fn write_csv(path: &Path, csv: &[u8]) -> Result<(), ReportError> {
    write_unless_foreign(path, csv, |old| old == csv || signature::is_stamped(path, old))?;
    // A file whose time cannot be set is only taken for the user's later.
    let _ = path.is_file().then(|| signature::stamp(path, csv));
    Ok(())
}

/// Writes a file, unless one is there whose content fails `is_own`. An empty file has nothing to
/// lose, and neither has a device such as `/dev/stdout`.
fn write_unless_foreign(
    path: &Path,
    content: &[u8],
    is_own: impl Fn(&[u8]) -> bool,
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

/// A page that a library's caller has saved has no signature, and is known by its title.
pub(crate) fn is_own_page(text: &str) -> bool {
    match text.contains("\n<!-- snakelab ") {
        true => MARKUP.unsigned(text.as_bytes()).is_some(),
        false => {
            text.contains(" · snakelab</title>\n<style>")
                && text.ends_with("</script>\n</body>\n</html>")
        }
    }
}

//! Exports a strategy as an Arduino sketch, with which a UIAPduino plays its Snake web page.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use snakelab_reports::ReportError;

use super::assembly;
use crate::firmware::Choice;

/// Writes the sketch's folder in `parent`, and returns its path.
pub fn write(choice: &Choice, parent: &Path) -> anyhow::Result<PathBuf> {
    // Building the firmware refuses a strategy that is too big for the chip. One that passes may
    // still not fit beside the USB code, which the IDE then reports.
    choice.build()?;
    let code = assembly::for_gcc(&choice.assembly()?, choice.name());

    // The IDE requires a sketch and its folder to have the same name, without punctuation.
    let name =
        format!("snake_{}", choice.name().replace(|it: char| !it.is_ascii_alphanumeric(), "_"));
    let folder = parent.join(&name);
    let sketch =
        include_str!("../../arduino/template/sketch.ino").replace("STRATEGY", choice.name());
    let settings = include_str!("../../arduino/template/sketch.yaml");
    let files = [
        (&format!("{name}.ino")[..], &sketch[..]),
        ("strategy.S", &code),
        ("sketch.yaml", settings),
    ];
    // Only the strategy's code differs from one export to the next. The other files are there to be edited.
    for (file, text) in files.iter().filter(|(_, text)| *text != code) {
        if fs::read(folder.join(file)).is_ok_and(|old| old != text.as_bytes()) {
            return Err(ReportError::NotOwn(folder.join(file)).into());
        }
    }
    fs::create_dir_all(&folder)
        .and_then(|()| files.iter().try_for_each(|(file, text)| fs::write(folder.join(file), text)))
        .with_context(|| format!("cannot write {}", folder.display()))?;
    Ok(folder)
}

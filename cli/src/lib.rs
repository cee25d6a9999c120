//! What `snakelab` and `snakelab-chip` share as programs: flags, progress, messages and exit statuses.

pub mod exit;
pub mod help;
pub mod options;
mod os;
pub mod progress;
pub mod saved;

use std::{env, ffi::OsString, path::Path, sync::OnceLock};

use clap::{
    Parser,
    error::{ContextKind, ContextValue},
};
use snakelab_simulator::names::printable;

static PROGRAM: OnceLock<String> = OnceLock::new();

/// Reads the process's command line, or exits with clap's message.
pub fn parse<T: Parser>() -> T {
    parse_from(env::args_os().collect())
}

/// Like [`parse`], for a command line that begins with the program.
pub fn parse_from<T: Parser>(arguments: Vec<OsString>) -> T {
    let program = arguments.first().and_then(|path| Path::new(path).file_stem());
    program.inspect(|name| drop(PROGRAM.set(name.display().to_string())));
    // Reading a flag can give the first warning.
    exit::show_warnings();
    T::try_parse_from(arguments).unwrap_or_else(|mut error| {
        // clap would send what was typed to the terminal as it is.
        for kind in
            [ContextKind::InvalidArg, ContextKind::InvalidSubcommand, ContextKind::InvalidValue]
        {
            if let Some(ContextValue::String(typed)) = error.get(kind)
                && typed.contains(char::is_control)
            {
                error.insert(kind, ContextValue::String(printable(typed)));
                error.remove(ContextKind::Suggested);
            }
        }
        error.exit()
    })
}

/// The name of this program, which differs where users add their own strategies.
pub fn program() -> &'static str {
    PROGRAM.get().map_or("snakelab", String::as_str)
}

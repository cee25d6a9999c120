//! Suggests the nearest command, flag or value for typos such as `rnu`, which clap itself misses.

use clap::{
    Command, Parser,
    error::{ContextKind, ContextValue, ErrorKind},
};
use snakelab_simulator::names::{nearest, printable};

use crate::{arguments, exit};

/// Reads the command line, or exits with clap's message.
pub fn parse<T: Parser>() -> T {
    // Reading a flag can give the first warning.
    exit::show_warnings();
    T::try_parse_from(arguments()).unwrap_or_else(|mut error| {
        if let Some((kind, name)) = suggestion(&error, &T::command()) {
            error.insert(kind, ContextValue::String(name));
        }
        escape_typed_text(&mut error);
        error.exit()
    })
}

/// clap would send what was typed to the terminal as it is.
fn escape_typed_text(error: &mut clap::Error) {
    use ContextKind::{InvalidArg, InvalidSubcommand, InvalidValue, Suggested};
    for kind in [InvalidArg, InvalidSubcommand, InvalidValue] {
        if let Some(ContextValue::String(typed)) = error.get(kind)
            && typed.contains(char::is_control)
        {
            error.insert(kind, ContextValue::String(printable(typed)));
            error.remove(Suggested);
        }
    }
}

fn suggestion(error: &clap::Error, root: &Command) -> Option<(ContextKind, String)> {
    use ContextKind::*;
    let command = arguments()
        .iter()
        .skip(1)
        .fold(root, |command, word| command.find_subcommand(word).unwrap_or(command));
    let (typed, suggested, names): (_, _, Vec<String>) = match (error.kind(), error.get(ValidValue))
    {
        (ErrorKind::InvalidSubcommand, _) => {
            let names = command.get_subcommands().map(|command| command.get_name().to_owned());
            (InvalidSubcommand, SuggestedSubcommand, names.collect())
        }
        (ErrorKind::UnknownArgument, _) => {
            let flags = command.get_arguments().filter_map(|flag| flag.get_long());
            (InvalidArg, SuggestedArg, flags.map(|flag| format!("--{flag}")).collect())
        }
        (ErrorKind::InvalidValue, Some(ContextValue::Strings(values))) => {
            (InvalidValue, SuggestedValue, values.clone())
        }
        _ => return None,
    };
    let typed = error.get(typed).filter(|_| error.get(suggested).is_none())?.to_string();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    Some((suggested, nearest(&typed, &names)?.to_owned()))
}

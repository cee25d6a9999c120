//! How the command ends: 0 done, 1 failed, 2 wrong usage or input, 3 not the required verdict, 130 interrupted.

use std::{
    fmt::Display,
    io::{self, Write},
    process::{self, ExitCode},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use snakelab_bench::{LabError, MergeError, RunError, SeedsError};
use snakelab_reports::ReportError;
use snakelab_simulator::{
    ArenaError, BoardFileError, EntrantError, names::printable, parameters::ParameterError,
};

use crate::os;

/// Flags or input that cannot be used as they were given.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(String);

/// An error that ends the command with status 2.
pub fn usage(message: impl Display) -> anyhow::Error {
    Usage(message.to_string()).into()
}

/// A verdict other than the one of `--require`, which ends the command with status 3.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unmet(pub String);

/// Set by Ctrl-C, and by the system's requests to end.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static IS_WATCHED: AtomicBool = AtomicBool::new(false);
/// How long the command gets to save its games and end its bots.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(3);
/// How to go on, if the command ends before its work is done.
static HINT: Mutex<Option<String>> = Mutex::new(None);

/// Makes Ctrl-C end the command, with its status.
pub fn on_interrupt() {
    let handler = || {
        INTERRUPTED.store(true, Ordering::SeqCst);
        if IS_WATCHED.load(Ordering::SeqCst) {
            thread::sleep(SHUTDOWN_TIMEOUT);
        }
        note_interruption();
        process::exit(130)
    };
    // Where no handler can be set, the system's own ends the command just as well.
    os::keeping_nohup(|| drop(ctrlc::set_handler(handler)));
}

/// Sets what an error, an interrupt or a closed pipe adds to its message.
pub(crate) fn set_hint(hint: Option<String>) {
    *HINT.lock().unwrap_or_else(PoisonError::into_inner) = hint;
}

fn take_hint() -> Option<String> {
    HINT.lock().unwrap_or_else(PoisonError::into_inner).take()
}

fn note_interruption() {
    let hint = take_hint().map(|hint| format!("; {hint}")).unwrap_or_default();
    note(format_args!("\ninterrupted{hint}"));
}

/// The flag that Ctrl-C sets. Whoever asks for it undertakes to end the command then.
pub fn interrupt_flag() -> &'static AtomicBool {
    IS_WATCHED.store(true, Ordering::SeqCst);
    &INTERRUPTED
}

/// Reports an error, and gives the status for it.
pub fn status(result: anyhow::Result<()>) -> ExitCode {
    code(result).into()
}

/// Like [`status`], as a number.
pub fn code(result: anyhow::Result<()>) -> u8 {
    let Err(error) = result else { return 0 };
    if matches!(error.downcast_ref(), Some(RunError::Interrupted)) {
        note_interruption();
        return 130;
    }
    if error.is::<Unmet>() {
        note(error);
        return 3;
    }
    if is_closed_pipe(&error) {
        take_hint().inspect(|hint| note(format_args!("the output was closed; {hint}")));
        return 0;
    }
    note(format_args!("error: {error:#}"));
    take_hint().inspect(|hint| note(hint));
    if is_wrong_input(&error) { 2 } else { 1 }
}

/// Writes lines to standard error, with their control characters as text. Unlike `eprintln!`, it
/// does not panic if that is closed.
pub fn note(message: impl Display) {
    let text: String = message.to_string().split('\n').map(|line| printable(line) + "\n").collect();
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Prints the warnings of snakelab's crates on standard error.
pub(crate) fn show_warnings() {
    struct Warnings;

    impl log::Log for Warnings {
        fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
            metadata.target().starts_with("snakelab")
        }

        fn log(&self, record: &log::Record<'_>) {
            if self.enabled(record.metadata()) {
                note(format_args!("warning: {}", record.args()));
            }
        }

        fn flush(&self) {}
    }

    // A program that embeds the command may have set a logger of its own.
    if log::set_logger(&Warnings).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}

/// Whether an error only says that the reader of the output has gone.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Whether an error is cured by other flags or input.
pub fn is_wrong_input(error: &anyhow::Error) -> bool {
    use LabError::{BadLabel, Empty, NoSuchRun, OtherKind};
    let of_lab =
        |error: &_| matches!(error, BadLabel | Empty { .. } | NoSuchRun { .. } | OtherKind { .. });
    error.downcast_ref().is_some_and(of_lab)
        || error.downcast_ref().is_some_and(|error| match error {
            RunError::Lab(error) => of_lab(error),
            _ => matches!(
                error,
                RunError::Refused(_) | RunError::OtherBuild { .. } | RunError::NeverMoved { .. }
            ),
        })
        || error.downcast_ref().is_some_and(|error| !matches!(error, MergeError::Lab(_)))
        || matches!(error.downcast_ref(), Some(ReportError::NotOwn(_) | ReportError::Refused(_)))
        || error.is::<ArenaError>()
        || error.is::<BoardFileError>()
        || error.is::<EntrantError>()
        || error.is::<SeedsError>()
        || error.is::<ParameterError>()
        || error.is::<Usage>()
}

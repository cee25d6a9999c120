//! How a bot fails, and the words for it.

use std::process::ExitStatus;

use super::{Bot, os};

/// Why a bot gave no next line.
#[allow(missing_docs, reason = "the variants say it")]
pub enum Failure {
    /// Its time is up, perhaps in the middle of a line.
    Timeout { has_partial_line: bool },
    /// It has exited, or has only closed its output if there is no status.
    Exit(Option<ExitStatus>),
    /// It wrote something other than moves, which the text describes.
    Protocol(String),
    /// It has exited with an error, and written something in place of its first move, as after `2>&1`.
    ErrorOutput(ExitStatus, String),
}

impl Failure {
    /// What a bot did that had made this many moves.
    pub fn complaint(&self, bot: &Bot, moves: u32) -> String {
        match self {
            Self::Timeout { has_partial_line } => {
                let advice = match moves {
                    0 if *has_partial_line => "see --time-limit; its last line has no line end",
                    0 => "see --time-limit and --start-time; does it flush its output?",
                    _ => "raise --time-limit, or send long lines with many moves each",
                };
                let limit = bot.time_limit.as_millis();
                let plural = if moves == 1 { "" } else { "s" };
                format!("used up its {limit} ms after {moves} move{plural} ({advice})")
            }
            Self::Exit(None) => "closed its output before its game ended".into(),
            Self::Exit(Some(status)) => format!("ended before its game did ({status})"),
            Self::Protocol(complaint) => complaint.clone(),
            Self::ErrorOutput(status, complaint) => format!("ended ({status}) and {complaint}"),
        }
    }

    /// Whether the bot ended by a signal that usually comes from outside.
    pub fn was_killed(&self) -> bool {
        matches!(self, Self::Exit(Some(status)) if os::was_killed(*status))
    }

    /// Whether the status is the shell's for a program that it cannot find or execute.
    pub fn is_exec_failure(&self) -> bool {
        matches!(self, Self::Exit(Some(status)) | Self::ErrorOutput(status, _) if os::is_exec_failure(*status))
    }
}

//! A bot that listens on a port, and runs for as long as the lab needs it.

use std::{
    io::{self, Read},
    process::Stdio,
    sync::{Arc, Mutex, PoisonError},
    thread,
};

use super::{Bot, logs::Logs, os::ProcessTree, process::GRACE_PERIOD};

/// A running server. Dropping this kills it, with all that it has started.
#[doc(hidden)]
pub struct BotServer {
    tree: ProcessTree,
    /// The end of its standard output and error.
    output: Arc<Mutex<Logs>>,
}

impl BotServer {
    /// Starts a bot with `port` in the variable `PORT`.
    pub fn start(bot: &Bot, port: u16) -> io::Result<Self> {
        let (mut reader, writer) = io::pipe()?;
        let mut command = bot.shell_command();
        command.env("PORT", port.to_string());
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let tree = ProcessTree::spawn(command)?;
        let output = Arc::new(Mutex::new(Logs::default()));
        let logs = Arc::clone(&output);
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                logs.lock().unwrap_or_else(PoisonError::into_inner).add_stderr(&buffer[..count]);
            }
        })?;
        Ok(Self { tree, output })
    }

    /// Once it has exited, a phrase that says so and quotes the end of its output.
    pub fn exit_report(&mut self) -> Option<String> {
        let status = self.tree.status()?;
        thread::sleep(GRACE_PERIOD);
        Some(format!("ended with {status}{}", self.quoted_output()))
    }

    /// The last lines of its output, for the end of a message. Without output this is empty.
    pub fn quoted_output(&self) -> String {
        let lines = self.output.lock().unwrap_or_else(PoisonError::into_inner).last_lines();
        lines.iter().map(|line| format!("\n  | {line}")).collect()
    }
}

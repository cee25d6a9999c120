//! A bot that listens on a port, and runs for as long as snakelab needs it.

use std::{
    io::{self, PipeReader, Read},
    mem,
    process::Stdio,
    sync::{Arc, Mutex, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{
    Bot, Data,
    logs::{Logs, ServerLogs},
    os::{self, ProcessTree},
    pipes,
    process::GRACE_PERIOD,
};

const CHECK_INTERVAL: Duration = Duration::from_millis(2);

/// A running server. Dropping this kills it, with all that it has started.
pub struct BotServer {
    tree: ProcessTree,
    /// The end of its standard output and error.
    output: Arc<Mutex<Logs>>,
    /// The thread that reads those, until every process has closed them.
    reader: JoinHandle<()>,
    pipe: PipeReader,
}

/// How a server has ended.
pub struct ServerExit {
    /// A phrase such as `exited (exit status: 1)`.
    pub how: String,
    /// Whether that was by a signal that usually comes from outside.
    pub was_killed: bool,
}

impl BotServer {
    /// Starts a bot with `port` in the variable `PORT`.
    pub fn start(bot: &Bot, port: u16, files: ServerLogs) -> io::Result<Self> {
        let (pipe, writer) = io::pipe()?;
        let mut reader = pipe.try_clone()?;
        let mut command = bot.shell_command();
        command.env("PORT", port.to_string());
        // Python would hold its output back for a later game, or lose it at the end.
        command
            .envs((bot.logs.is_some() || bot.is_unbuffered).then_some(("PYTHONUNBUFFERED", "1")));
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let tree = ProcessTree::spawn(command)?;
        let output = Arc::new(Mutex::new(Logs::default()));
        let logs = Arc::clone(&output);
        let reader = thread::Builder::new().spawn(move || {
            let mut buffer = [0; 8192];
            loop {
                // Bytes leave the pipe only under the lock, so that `take_data` can miss none.
                pipes::await_bytes(&reader);
                let lock = || logs.lock().unwrap_or_else(PoisonError::into_inner);
                let early = cfg!(unix).then(lock);
                let Ok(count @ 1..) = reader.read(&mut buffer) else { break };
                early.unwrap_or_else(lock).add_stderr(&buffer[..count]);
                files.add(&buffer[..count]);
            }
        })?;
        Ok(Self { tree, output, reader, pipe })
    }

    /// The id of its first process.
    pub fn id(&self) -> u32 {
        self.tree.child.id()
    }

    /// The figures that it has written since the last call.
    pub fn take_data(&mut self) -> Data {
        self.wait_while(CHECK_INTERVAL * 5, |server| pipes::has_bytes(&server.pipe));
        self.output.lock().unwrap_or_else(PoisonError::into_inner).data.take()
    }

    /// The last lines that it has written since the last call, each after a line break.
    pub fn take_output(&mut self) -> String {
        self.wait_while(CHECK_INTERVAL * 5, |server| pipes::has_bytes(&server.pipe));
        mem::take(&mut *self.output.lock().unwrap_or_else(PoisonError::into_inner)).quoted()
    }

    /// How it has ended, if it has. Its output is complete then.
    pub fn exit(&mut self) -> Option<ServerExit> {
        let status = self.tree.status()?;
        self.wait_while(GRACE_PERIOD, |server| !server.reader.is_finished());
        Some(ServerExit { how: format!("exited ({status})"), was_killed: os::was_killed(status) })
    }

    /// Asks it to exit, and kills it after `limit`. This says whether the time ran out.
    pub fn stop(&mut self, limit: Duration) -> bool {
        let is_running =
            |server: &mut Self| !server.reader.is_finished() || server.tree.is_running();
        let is_late = self.tree.terminate() && self.wait_while(limit, is_running);
        self.tree.kill();
        is_late
    }

    /// The last lines of its output, for the end of a message. Without output this is empty.
    pub fn quoted_output(&self) -> String {
        let lines = self.output.lock().unwrap_or_else(PoisonError::into_inner).quoted();
        if lines.is_empty() { lines } else { format!(". Its output ends:{lines}") }
    }

    /// Says whether the condition still holds after `limit`.
    fn wait_while(&mut self, limit: Duration, holds: impl Fn(&mut Self) -> bool) -> bool {
        let start = Instant::now();
        while holds(self) {
            if start.elapsed() >= limit {
                return true;
            }
            thread::sleep(CHECK_INTERVAL.max(start.elapsed() / 16));
        }
        false
    }
}

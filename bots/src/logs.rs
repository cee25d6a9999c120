//! What is kept of a bot's standard error and of its input in one game.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io::{self, Write},
    mem,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use snakelab_common::{Seed, names::printable};

use super::{Bot, data::DataLines};

/// How much of its end a log keeps once it is beyond [`Bot::MAX_LOG_BYTES`].
const TAIL_BYTES: usize = 64 << 10;
/// How much of that a complaint quotes.
const QUOTED_BYTES: usize = 2000;
const QUOTED_LINES: usize = 10;

/// The logs of one game. Dropping this completes their files.
#[derive(Default)]
pub struct Logs {
    input: Option<LogFile>,
    stderr: Option<LogFile>,
    shows_stderr: bool,
    /// The number of bytes of standard error so far, and the last of them.
    stderr_length: u64,
    tail: VecDeque<u8>,
    pub(crate) data: DataLines,
}

impl Logs {
    /// Creates the files that a bot asks for.
    pub fn open(bot: &Bot, seed: Seed) -> io::Result<Self> {
        let log = bot.logs.as_ref().map(|folder| folder.join(format!("{seed}.txt")));
        Ok(Self {
            input: bot.input_file.clone().map(LogFile::create).transpose()?,
            stderr: log.map(LogFile::create).transpose()?,
            shows_stderr: bot.is_attended,
            stderr_length: 0,
            tail: VecDeque::new(),
            data: DataLines::default(),
        })
    }

    pub(crate) fn add_input(&mut self, bytes: &[u8]) {
        LogFile::append(&mut self.input, bytes);
    }

    pub(crate) fn add_stderr(&mut self, bytes: &[u8]) {
        if self.shows_stderr {
            let _ = io::stderr().write_all(bytes);
        }
        let room = Bot::MAX_LOG_BYTES.saturating_sub(self.stderr_length) as usize;
        LogFile::append(&mut self.stderr, &bytes[..bytes.len().min(room)]);
        self.stderr_length += bytes.len() as u64;
        self.data.add(bytes);
        self.tail.extend(bytes);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
    }

    /// The last lines of standard error, to end a message with. They hold nothing that a terminal would obey.
    pub fn quoted(&mut self) -> String {
        let text = String::from_utf8_lossy(last_bytes(&mut self.tail, QUOTED_BYTES));
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let last = lines[lines.len().saturating_sub(QUOTED_LINES)..].iter();
        last.map(|line| format!("\n  | {}", line.replace(char::is_control, " "))).collect()
    }
}

impl Drop for Logs {
    fn drop(&mut self) {
        let excess = self.stderr_length.saturating_sub(Bot::MAX_LOG_BYTES);
        let kept = excess.min(TAIL_BYTES as u64);
        if excess > kept {
            let gap = format!("\n[snakelab cut {} bytes here]\n", excess - kept);
            LogFile::append(&mut self.stderr, gap.as_bytes());
        }
        LogFile::append(&mut self.stderr, last_bytes(&mut self.tail, kept as usize));
    }
}

/// The logs of a server, which outlast its processes. What it writes goes to the highest seed that
/// has begun. The end of what it writes before that goes to the first.
#[derive(Clone, Default)]
pub struct ServerLogs(Arc<Mutex<(Option<Seed>, Logs)>>);

impl ServerLogs {
    /// Goes on to a seed's file, unless the logs have passed that seed.
    pub fn begin_seed(&self, bot: &Bot, seed: Seed) -> io::Result<()> {
        let mut current = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if current.0 < Some(seed) {
            let (last, mut logs) =
                mem::replace(&mut *current, (Some(seed), Logs::open(bot, seed)?));
            if last.is_none() {
                current.1.add_stderr(logs.tail.make_contiguous());
            }
        }
        Ok(())
    }

    pub(crate) fn add(&self, bytes: &[u8]) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).1.add_stderr(bytes);
    }
}

fn last_bytes(bytes: &mut VecDeque<u8>, count: usize) -> &[u8] {
    let start = bytes.len().saturating_sub(count);
    &bytes.make_contiguous()[start..]
}

/// A file without a buffer, so that it is up to date while a bot hangs.
struct LogFile {
    file: File,
    path: PathBuf,
}

impl LogFile {
    fn create(path: PathBuf) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(Path::new(""));
        match fs::create_dir_all(folder).and_then(|()| File::create(&path)) {
            Ok(file) => Ok(Self { file, path }),
            Err(cause) => {
                Err(io::Error::other(format!("cannot write {}: {cause}", path.display())))
            }
        }
    }

    /// A log that cannot be written is closed with a warning, since its game is sound.
    fn append(log: &mut Option<Self>, bytes: &[u8]) {
        if let Some(Self { file, path }) = log
            && let Err(cause) = file.write_all(bytes)
        {
            log::warn!("{} is incomplete: {cause}", printable(&path.to_string_lossy()));
            *log = None;
        }
    }
}

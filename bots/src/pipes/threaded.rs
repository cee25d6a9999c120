//! Pipes that are each served by a thread, for systems that cannot poll them.
//!
//! No thread is joined: a process that the bot has left behind could hold a pipe open for ever.

use std::{
    io::{self, Read, Write},
    process::{ChildStderr, ChildStdin, ChildStdout},
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel},
    thread,
    time::Duration,
};

use super::{CHUNK_BYTES, Stream};

/// What a bot has written. It is empty once the stream has closed.
type Chunk = (Stream, Vec<u8>);

pub struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
    /// Whether each [`Stream`] is open.
    is_open: [bool; 2],
}

impl Pipes {
    pub fn open(
        mut input: ChildStdin,
        output: ChildStdout,
        error: ChildStderr,
    ) -> io::Result<Self> {
        let (to_writer, queued) = channel::<Vec<u8>>();
        // A failed write is no error, since a bot may close its input and play on.
        spawn(move || drop(queued.iter().try_for_each(|bytes| input.write_all(&bytes))))?;
        let (sender, chunks) = sync_channel(1);
        spawn_reader(Stream::Output, output, sender.clone())?;
        spawn_reader(Stream::Error, error, sender)?;
        Ok(Self { input: Some(to_writer), chunks, is_open: [true; 2] })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        if let Some(input) = &self.input {
            let _ = input.send(bytes.to_vec());
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn unread_input(&self) -> Option<u64> {
        None
    }

    pub fn is_open(&self, stream: Stream) -> bool {
        self.is_open[stream as usize]
    }

    /// The pipe belongs to its thread, so what comes through it is only ignored from here on.
    pub fn close_output(&mut self) {
        self.is_open[Stream::Output as usize] = false;
    }

    pub fn receive(&mut self, timeout: Duration, mut on_bytes: impl FnMut(Stream, &[u8])) -> bool {
        match self.chunks.recv_timeout(timeout) {
            Ok((stream, bytes)) if bytes.is_empty() => self.is_open[stream as usize] = false,
            Ok((stream, bytes)) if self.is_open(stream) => on_bytes(stream, &bytes),
            Ok(_) => {}
            Err(RecvTimeoutError::Timeout) => return false,
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(timeout);
                return false;
            }
        }
        true
    }
}

fn spawn_reader(
    stream: Stream,
    mut pipe: impl Read + Send + 'static,
    chunks: SyncSender<Chunk>,
) -> io::Result<()> {
    spawn(move || {
        let mut buffer = vec![0; CHUNK_BYTES];
        loop {
            let length = pipe.read(&mut buffer).unwrap_or(0);
            if chunks.send((stream, buffer[..length].to_vec())).is_err() || length == 0 {
                return;
            }
        }
    })
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(128 << 10).spawn(work).map(drop)
}

/// This system does not tell when a pipe can be read.
pub fn await_bytes(_: &std::io::PipeReader) {}

pub fn has_bytes(_: &std::io::PipeReader) -> bool {
    false
}

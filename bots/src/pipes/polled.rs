//! Pipes that the playing thread serves itself with `poll`, so that a move wakes no other thread.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, PipeReader, Write},
    os::fd::{AsFd, OwnedFd},
    process::{ChildStderr, ChildStdin, ChildStdout},
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, poll},
    io::{Errno, ioctl_fionbio, read},
};

use super::{CHUNK_BYTES, Stream};

pub struct Pipes {
    input: Option<ChildStdin>,
    /// The input for which the pipe has had no room.
    queued: VecDeque<u8>,
    /// The number of bytes that were sent after the bot had closed its input.
    lost: u64,
    is_closing: bool,
    /// The pipe of each [`Stream`], until it closes.
    streams: [Option<OwnedFd>; 2],
    buffer: Vec<u8>,
}

impl Pipes {
    pub fn open(input: ChildStdin, output: ChildStdout, error: ChildStderr) -> io::Result<Self> {
        ioctl_fionbio(&input, true)?;
        Ok(Self {
            input: Some(input),
            queued: VecDeque::new(),
            lost: 0,
            is_closing: false,
            streams: [Some(output.into()), Some(error.into())],
            buffer: vec![0; CHUNK_BYTES],
        })
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.queued.extend(bytes);
        self.write_queued();
    }

    pub fn close_input(&mut self) {
        self.is_closing = true;
        self.write_queued();
    }

    /// Only Linux tells the end that writes how much waits in a pipe.
    pub fn unread_input(&self) -> Option<u64> {
        let input = self.input.as_ref().filter(|_| cfg!(target_os = "linux"))?;
        Some(rustix::io::ioctl_fionread(input).ok()? + self.queued.len() as u64 + self.lost)
    }

    pub fn is_open(&self, stream: Stream) -> bool {
        self.streams[stream as usize].is_some()
    }

    pub fn close_output(&mut self) {
        self.streams[Stream::Output as usize] = None;
    }

    pub fn receive(&mut self, timeout: Duration, mut on_bytes: impl FnMut(Stream, &[u8])) -> bool {
        let [has_output, has_error, has_room] = self.poll(timeout);
        if has_room {
            self.write_queued();
        }
        for (stream, is_ready) in [(Stream::Error, has_error), (Stream::Output, has_output)] {
            let slot = &mut self.streams[stream as usize];
            match slot.as_ref().filter(|_| is_ready).map(|pipe| read(pipe, &mut self.buffer[..])) {
                None | Some(Err(Errno::INTR)) => {}
                Some(Ok(0) | Err(_)) => *slot = None,
                Some(Ok(length)) => on_bytes(stream, &self.buffer[..length]),
            }
        }
        has_output || has_error || has_room
    }

    /// Waits until the output, the standard error or the input is ready, and says which are.
    fn poll(&self, timeout: Duration) -> [bool; 3] {
        let [output, error] = self.streams.each_ref().map(|pipe| pipe.as_ref().map(AsFd::as_fd));
        let input = self.input.as_ref().filter(|_| !self.queued.is_empty()).map(AsFd::as_fd);
        let wanted = [(output, PollFlags::IN), (error, PollFlags::IN), (input, PollFlags::OUT)];
        let watch = |&(pipe, flags)| Some(PollFd::from_borrowed_fd(pipe?, flags));
        let mut watched: Vec<_> = wanted.iter().filter_map(watch).collect();
        // A signal only ends the wait early, and the callers wait again.
        let _ = poll(&mut watched, timeout.try_into().ok().as_ref());
        let mut is_ready = watched.iter().map(|pipe| !pipe.revents().is_empty());
        wanted.map(|(pipe, _)| pipe.is_some() && is_ready.next() == Some(true))
    }

    fn write_queued(&mut self) {
        while !self.queued.is_empty() {
            match self.input.as_mut().map(|input| input.write(self.queued.as_slices().0)) {
                Some(Ok(length)) => drop(self.queued.drain(..length)),
                Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => return,
                // A failed write is no error, since a bot may close its input and play on.
                Some(Err(_)) | None => break,
            }
        }
        self.lost += self.queued.len() as u64;
        self.queued.clear();
        self.input.take_if(|_| self.is_closing);
    }
}

/// Waits until a pipe can be read without blocking.
pub fn await_bytes(pipe: &PipeReader) {
    while poll(&mut [PollFd::new(pipe, PollFlags::IN)], None) == Err(Errno::INTR) {}
}

pub fn has_bytes(pipe: &PipeReader) -> bool {
    rustix::io::ioctl_fionread(pipe).is_ok_and(|count| count > 0)
}

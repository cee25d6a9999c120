//! A bot's three pipes. snakelab never blocks on one, whatever the bot does with them.
//!
//! Both implementations of `Pipes` have these methods:
//!
//! - `send` queues input, and `close_input` closes the input once all of that is written.
//! - `receive` waits for output or standard error, and says whether there was any activity. It
//!   reads little ahead, so a flood fills the pipe and not the memory.
//! - `unread_input` counts the bytes that the bot has yet to read, where the system tells.

#[cfg(unix)]
mod polled;
#[cfg(not(unix))]
mod threaded;

#[cfg(unix)]
pub(super) use polled::{Pipes, await_bytes, has_bytes};
#[cfg(not(unix))]
pub(super) use threaded::{Pipes, await_bytes, has_bytes};

const CHUNK_BYTES: usize = 64 << 10;

/// One of the two pipes to which a bot writes.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Output,
    Error,
}

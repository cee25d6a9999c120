//! Asking the servers of one game.

use std::{io, thread, time::Duration};

use futures_util::future::join_all;
use tokio::runtime::Runtime;

use crate::{
    api::{Connection, Endpoint, Fault, Reply, runtime},
    remote::{Instance, Remote, SHOWN_MISSES},
    rules::{Seat, Turn},
};

/// A server often logs an error just after its answer, so snakelab waits this long before it quotes the log.
const LOG_DELAY: Duration = Duration::from_millis(50);

/// The connections of one game.
pub(crate) struct Calls<'a> {
    pub callees: Vec<Callee<'a>>,
    timeout: Duration,
    runtime: Runtime,
}

/// A server, with what has gone wrong with it in this game.
pub(crate) struct Callee<'a> {
    pub remote: &'a Remote,
    pub instance: &'a Instance,
    pub seats: Vec<Seat>,
    connection: Connection<'a>,
    pub has_failed: bool,
    pub was_refused: bool,
    /// The turn and the description of each of its first misses.
    pub misses: Vec<(Turn, String)>,
}

impl<'a> Callee<'a> {
    pub fn new(remote: &'a Remote, instance: &'a Instance, seats: Vec<Seat>) -> Self {
        let connection = instance.connection();
        let (has_failed, was_refused, misses) = (false, false, Vec::new());
        Self { remote, instance, seats, connection, has_failed, was_refused, misses }
    }
}

impl<'a> Calls<'a> {
    pub fn new(callees: Vec<Callee<'a>>, timeout: Duration) -> io::Result<Self> {
        Ok(Self { callees, timeout, runtime: runtime()? })
    }

    /// Sends its body to each seat that `is_asked`, and waits for all replies. The players are asked
    /// at once, but the seats of one player in turn, so that none waits for another on its own clock.
    pub fn post(
        &mut self,
        endpoint: Endpoint,
        is_asked: impl Fn(Seat) -> bool,
        body: impl Fn(Seat) -> Vec<u8>,
    ) -> Vec<(Seat, Reply)> {
        let (is_asked, body, timeout) = (&is_asked, &body, self.timeout);
        let calls = self.callees.iter_mut().map(|callee| async move {
            let mut replies = Vec::new();
            for &seat in callee.seats.iter().filter(|&&seat| is_asked(seat)) {
                let reply =
                    callee.connection.ask(endpoint, Some(body(seat)), timeout, || false).await;
                callee.has_failed |= reply.answer.is_err();
                callee.was_refused |= reply.answer.as_ref().is_err_and(|it| it.was_refused);
                replies.push((seat, reply));
            }
            replies
        });
        self.runtime.block_on(join_all(calls)).into_iter().flatten().collect()
    }

    /// Keeps the description of a miss, if it may be shown.
    pub fn note_miss(&mut self, seat: Seat, turn: Turn, fault: &Fault) {
        if let Some(callee) = self.callees.iter_mut().find(|callee| callee.seats.contains(&seat))
            && callee.misses.len() < SHOWN_MISSES
            && callee.remote.shows_misses()
        {
            thread::sleep(LOG_DELAY);
            let output = callee.instance.quoted_output();
            callee.misses.push((turn, format!("{}: {}{output}", fault.miss, fault.details)));
        }
    }

    /// Closes the connections, which may hold a server's only thread, and gives the servers.
    pub fn finish(mut self) -> io::Result<Vec<Callee<'a>>> {
        let own_error = self.callees.iter_mut().find_map(|it| it.connection.own_error.take());
        own_error.map_or(Ok(self.callees), Err)
    }
}

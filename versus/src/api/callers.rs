//! Asking all the servers of one game at the same time.

use std::{
    io,
    sync::mpsc::{Receiver, Sender, channel},
    thread::{self, Scope},
};

use super::{Client, Endpoint, client::Reply};
use crate::rules::Seat;

/// How the server of each seat is called.
pub(crate) struct Callers<'a>(Vec<Caller<'a>>);

enum Caller<'a> {
    /// The seat has a built-in snake.
    None,
    /// The game's own thread calls the first server, which saves waking another.
    Direct(&'a Client),
    Thread(Sender<(Endpoint, Vec<u8>)>, Receiver<Reply>),
}

impl<'a> Callers<'a> {
    /// The threads end when the result is dropped.
    pub fn start(
        scope: &'a Scope<'a, '_>,
        clients: impl Iterator<Item = Option<&'a Client>>,
    ) -> io::Result<Self> {
        let mut callers = Vec::new();
        for client in clients {
            callers.push(match client {
                None => Caller::None,
                Some(client) if callers.iter().all(|it| matches!(it, Caller::None)) => {
                    Caller::Direct(client)
                }
                Some(client) => {
                    let (request_sender, requests) = channel::<(Endpoint, Vec<u8>)>();
                    let (reply_sender, replies) = channel();
                    thread::Builder::new().spawn_scoped(scope, move || {
                        requests
                            .iter()
                            .try_for_each(|(endpoint, body)| {
                                reply_sender.send(client.post(endpoint, &body))
                            })
                            .ok()
                    })?;
                    Caller::Thread(request_sender, replies)
                }
            });
        }
        Ok(Self(callers))
    }

    /// Sends its body to each of `seats` that has a server, and waits for all replies.
    pub fn post(
        &self,
        endpoint: Endpoint,
        seats: impl Iterator<Item = Seat> + Clone,
        body: impl Fn(Seat) -> Vec<u8>,
    ) -> Vec<(Seat, Reply)> {
        const ALIVE: &str = "a caller's thread lasts as long as its channels";
        for seat in seats.clone() {
            if let Caller::Thread(requests, _) = &self.0[seat] {
                requests.send((endpoint, body(seat))).expect(ALIVE);
            }
        }
        let replies = seats.filter_map(|seat| match &self.0[seat] {
            Caller::None => None,
            Caller::Direct(client) => Some((seat, client.post(endpoint, &body(seat)))),
            Caller::Thread(_, replies) => Some((seat, replies.recv().expect(ALIVE))),
        });
        replies.collect()
    }
}

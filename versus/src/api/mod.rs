//! Battlesnake's HTTP API, from both of its ends.

mod address;
mod answer;
mod client;
mod listener;
mod question;
mod server;
mod state;
mod tls;

pub(crate) use address::{Address, Endpoint};
pub(crate) use answer::{Answer, Fault, read_customizations, read_move, read_version};
pub(crate) use client::{Connection, Reply, runtime};
pub use listener::listen;
pub(crate) use question::{Cell, Question, points};
pub use server::Server;
pub use snakelab_common::said::word;
pub(crate) use state::request_bodies;
pub use state::{Customizations, State, official_log};

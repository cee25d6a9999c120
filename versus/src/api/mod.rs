//! Battlesnake's HTTP API, from both of its ends.

mod address;
mod answer;
mod client;
mod question;
mod server;
mod state;

pub(crate) use address::{Address, Endpoint};
pub(crate) use answer::{Answer, Fault, read_customizations, read_move, read_version};
pub(crate) use client::{Connection, Reply, runtime};
pub use server::Server;
use snakelab_strategies::grid::Direction;
pub(crate) use state::request_bodies;
pub use state::{Customizations, State, official_log};

/// The API's word for a move.
pub fn word(direction: Direction) -> &'static str {
    ["right", "down", "left", "up"][direction as usize]
}

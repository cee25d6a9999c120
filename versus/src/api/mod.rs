//! Battlesnake's HTTP API, from both of its ends.

mod callers;
mod client;
mod http;
mod server;
mod state;
mod transport;

pub(crate) use callers::Callers;
pub(crate) use client::{Address, Client, Endpoint};
pub use server::Server;
use snakelab_simulator::strategies::grid::Direction;
pub(crate) use state::request_bodies;
pub use state::{Customizations, State, StateError, official_log};

/// The API's word for a move.
pub fn word(direction: Direction) -> &'static str {
    ["right", "down", "left", "up"][direction as usize]
}

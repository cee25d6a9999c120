//! Builds strategies and Arduino sketches for the CH32V003, flashes them, and profiles them.
//!
//! This is the library of the `snakelab-chip` program. Its interface is not stable.

#![allow(missing_docs, reason = "only the program, its tests and xtask use this library")]

pub mod arduino;
pub mod blocks;
mod budget;
mod cache;
mod commands;
pub mod firmware;
pub mod games;
pub mod hotspots;
pub mod image;
pub mod probe;
mod remarks;
mod sizes;
mod stack;
pub mod symbols;

pub use commands::Command;

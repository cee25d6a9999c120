//! Talking to a chip through probe-rs. Hardware and emulator differ only in which probe [`target`]
//! opens.

pub mod chips;
pub mod core;
mod flash;
pub mod link;
pub mod player;
pub mod script;
pub mod target;
pub mod timing;
pub mod usb;
pub mod vectors;

//! Talking to a chip through probe-rs. Hardware and emulator differ only in which probe [`target`]
//! opens.

mod flash;
pub mod link;
pub mod player;
pub mod script;
pub mod target;
pub mod timing;
pub mod usb;
pub mod vectors;

/// The timeout for operations that a working chip completes at once, such as halting.
const HALT_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(2);

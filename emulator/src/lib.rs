//! A CH32V003: its RV32EC core with modelled timing, flash, SysTick, clock and debug module.
//!
//! An [`Emulator`] is reached as a real chip is, through a probe-rs `Probe`. A bare [`Chip`] can also
//! be stepped directly.
//!
//! Nothing here has been compared with silicon, only with other people's published measurements.
//! Interrupts, WCH's own compressed instructions and all other peripherals are left out: using
//! them traps.

mod bus;
mod chip;
mod clock;
mod csr;
mod debug;
mod decode;
mod fault;
mod fetch;
mod flash;
mod hart;
mod instruction;
mod probe;
mod profiler;
mod quirk;
mod systick;

pub use bus::{RAM_BYTES, RAM_START};
pub use chip::Chip;
pub use fault::Fault;
pub use flash::FLASH_BYTES;
pub use hart::{Registers, TRAP_FRAME_BYTES};
pub use instruction::{Instruction, Operation, Trap};
pub use probe::Emulator;
pub use profiler::Profiler;
pub use quirk::Quirk;

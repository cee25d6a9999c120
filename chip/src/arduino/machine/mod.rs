//! The chip under a sketch. The stand-in stops SysTick and halts whenever it needs the host, as
//! `arduino/stand-in/host.h` shows. So the sketch's clock is the same however slow the host is.

mod emulated;
mod probed;

use std::{ops::Range, time::Duration};

pub use emulated::Emulated;
pub use probed::Probed;
use snakelab_emulator::{Instruction, Operation, Profiler, Registers, Trap};

use crate::image::Image;

pub const RA: usize = 1;
pub const SP: usize = 2;
pub const S0: usize = 8;
pub const S1: usize = 9;
/// The first of the three registers that hold a call, and then its reply.
pub const A0: usize = 10;
/// The length of the `ebreak` that calls the host. A sketch's own trap is the compressed one.
const CALL_BYTES: u8 = 4;

/// What the stand-in asks of the host.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub service: u32,
    pub argument: u32,
    /// The cycles since the last reply.
    pub cycles: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Reply {
    pub result: u32,
    /// Until SysTick has counted to this, the stand-in polls and waits without calling.
    pub quiet_until: u32,
    /// SysTick's new count.
    pub count: u32,
}

impl Reply {
    fn registers(self) -> [u32; 3] {
        [self.result, self.quiet_until, self.count]
    }
}

/// Why a chip has stopped.
pub enum Stop {
    Call(Call),
    Trap(Trap),
    Overflow,
    Timeout,
}

pub trait Machine {
    /// Whether it takes longer to look at the chip than to let it wait for a message.
    const IS_REMOTE: bool;
    /// All that a sketch can change.
    type Saved;

    /// Runs from a reset to the first call.
    fn start(&mut self, timeout: Duration) -> anyhow::Result<Stop>;

    /// Replies to the call at which the chip stands, and runs to the next.
    fn resume(&mut self, reply: Reply, timeout: Duration) -> anyhow::Result<Stop>;

    fn registers(&mut self) -> anyhow::Result<Registers>;

    /// Reads whole words of the RAM.
    fn read(&mut self, addresses: Range<u32>) -> anyhow::Result<Vec<u8>>;

    /// Writes whole words of the RAM.
    fn write(&mut self, address: u32, bytes: &[u8]) -> anyhow::Result<()>;

    fn save(&mut self) -> anyhow::Result<Self::Saved>;

    fn restore(&mut self, saved: Self::Saved) -> anyhow::Result<()>;

    /// The addresses of the open calls, where they are known, and then that of the instruction at
    /// which the chip has stopped. Each comes with the stack pointer there.
    fn calls(&mut self) -> anyhow::Result<Vec<(u32, u32)>>;

    fn profiler(&mut self) -> Option<&mut Profiler> {
        None
    }

    fn set_profiling(&mut self, _is_on: bool) {}

    /// Counts cycles in the profile that the host has let pass during this call.
    fn profile_wait(&mut self, _cycles: u64) {}
}

/// The addresses that `malloc` has ever given out. They begin where the stack's room does.
pub fn heap(machine: &mut impl Machine, image: &Image) -> anyhow::Result<Range<u32>> {
    // The heap's present end is followed by the highest of its earlier ones.
    let ends = image.address_of("_stand_in_heap_end")?;
    let ends = machine.read(ends..ends + 8)?;
    let peak = ends.as_chunks().0.iter().map(|&end| u32::from_le_bytes(end)).fold(0, u32::max);
    Ok(image.stack.start..peak.clamp(image.stack.start, image.stack.end) & !3)
}

pub fn is_call(instruction: Instruction) -> bool {
    instruction.operation == Operation::Ebreak && instruction.bytes == CALL_BYTES
}

fn is_call_at(image: &Image, address: u32) -> bool {
    image.word(address).map(Instruction::decode).is_some_and(is_call)
}

//! Running the core under a debugger, and reading its registers and memory.

use std::{
    ops::Range,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, ensure};
use probe_rs::{Core, MemoryInterface, RegisterId};
use snakelab_emulator::Trap;

/// The timeout for operations that a working chip completes at once, such as halting.
pub const HALT_TIMEOUT: Duration = Duration::from_secs(2);

pub const PC: RegisterId = RegisterId(0x7b1);
pub const MEPC: RegisterId = RegisterId(0x341);
const MCAUSE: RegisterId = RegisterId(0x342);

/// One of x0 to x15.
pub fn register(index: usize) -> RegisterId {
    RegisterId(0x1000 + index as u16)
}

pub fn reset(core: &mut Core<'_>) -> anyhow::Result<()> {
    core.reset_and_halt(HALT_TIMEOUT).map(drop).context("cannot reset the chip")
}

/// Runs the program, and says whether it has halted by itself in time. Meanwhile only its status is
/// polled, since any other access would halt the core and distort a timing.
pub fn run_to_halt(core: &mut Core<'_>, timeout: Duration) -> anyhow::Result<bool> {
    core.run()?;
    let start = Instant::now();
    // probe-rs steps over a breakpoint on the next `run` only if `status` has seen it.
    while !core.status()?.is_halted() {
        if start.elapsed() > timeout {
            core.halt(HALT_TIMEOUT)?;
            return Ok(false);
        }
        thread::sleep(Duration::from_millis(1));
    }
    Ok(true)
}

/// Why the core has entered its trap handler.
pub fn last_trap(core: &mut Core<'_>) -> anyhow::Result<Trap> {
    use Trap::*;
    let cause: u32 = core.read_core_reg(MCAUSE)?;
    let traps = [
        InstructionFault,
        IllegalInstruction,
        LoadMisaligned,
        LoadFault,
        StoreMisaligned,
        StoreFault,
    ];
    Ok(traps.into_iter().find(|&trap| trap as u32 == cause).unwrap_or(Breakpoint))
}

/// Reads whole words.
pub fn read(core: &mut Core<'_>, addresses: Range<u32>) -> anyhow::Result<Vec<u8>> {
    let mut words = vec![0; addresses.len() / 4];
    core.read_32(addresses.start.into(), &mut words)?;
    Ok(words.into_iter().flat_map(u32::to_le_bytes).collect())
}

/// Reads memory that has no checksum, and so detects garbled data by reading it again.
pub fn read_twice(core: &mut Core<'_>, addresses: Range<u32>) -> anyhow::Result<Vec<u8>> {
    let bytes = read(core, addresses.clone())?;
    ensure!(bytes == read(core, addresses)?, garbled("from"));
    Ok(bytes)
}

/// Packs bytes into little-endian words, and pads the last with zeros.
pub fn words(bytes: &[u8]) -> Vec<u32> {
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
    bytes.chunks(4).map(word).collect()
}

pub fn garbled(way: &str) -> anyhow::Error {
    anyhow!(
        "data {way} the chip was garbled and failed its check, so no figure is reported; try shorter wires and check the ground"
    )
}

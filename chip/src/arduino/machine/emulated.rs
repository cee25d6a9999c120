//! An emulated chip that is run directly, which is quick and shows every call.

use std::{ops::Range, sync::Arc, time::Duration};

use snakelab_emulator::{Chip, Profiler, RAM_START, Registers, Trap};

use super::{A0, CALL_BYTES, Call, Machine, Reply, SP, Stop, is_call_at};
use crate::{arduino::board::cycles, image::Image};

#[derive(Clone)]
pub struct Emulated {
    chip: Chip,
    image: Arc<Image>,
}

impl Emulated {
    pub fn new(image: Arc<Image>) -> Self {
        let mut chip = Chip::with_program(&image.flash);
        chip.set_profiling(false);
        Self { chip, image }
    }

    /// The stack pointer is watched at every step, since an overflow soon destroys its own traces.
    fn run(&mut self, timeout: Duration) -> Stop {
        let (chip, image) = (&mut self.chip, &self.image);
        let (counted, deadline) =
            (chip.counted_cycles(), chip.cycles().saturating_add(cycles(timeout)));
        // A stack pointer of zero has not been set yet.
        let in_data = 1..image.stack.start;
        while chip.cycles() < deadline {
            if in_data.contains(&chip.registers().x[SP]) {
                return Stop::Overflow;
            }
            let Err(trap) = chip.step() else { continue };
            let Registers { x, pc } = chip.registers();
            if trap != Trap::Breakpoint || !is_call_at(image, pc) {
                return Stop::Trap(trap);
            }
            let cycles = chip.counted_cycles() - counted;
            return Stop::Call(Call { service: x[A0], argument: x[A0 + 1], cycles });
        }
        Stop::Timeout
    }
}

impl Machine for Emulated {
    const IS_REMOTE: bool = false;
    type Saved = Chip;

    fn start(&mut self, timeout: Duration) -> anyhow::Result<Stop> {
        Ok(self.run(timeout))
    }

    fn resume(&mut self, reply: Reply, timeout: Duration) -> anyhow::Result<Stop> {
        let mut registers = self.chip.registers();
        registers.x[A0..][..3].copy_from_slice(&reply.registers());
        registers.pc += u32::from(CALL_BYTES);
        self.chip.set_registers(registers);
        Ok(self.run(timeout))
    }

    fn registers(&mut self) -> anyhow::Result<Registers> {
        Ok(self.chip.registers())
    }

    fn read(&mut self, addresses: Range<u32>) -> anyhow::Result<Vec<u8>> {
        Ok(self.chip.ram()[(addresses.start - RAM_START) as usize..][..addresses.len()].to_vec())
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> anyhow::Result<()> {
        self.chip.ram_mut()[(address - RAM_START) as usize..][..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }

    fn save(&mut self) -> anyhow::Result<Chip> {
        Ok(self.chip.clone())
    }

    fn restore(&mut self, saved: Chip) -> anyhow::Result<()> {
        self.chip = saved;
        Ok(())
    }

    fn calls(&mut self) -> anyhow::Result<Vec<(u32, u32)>> {
        Ok(self.chip.stack_pointers())
    }

    fn profiler(&mut self) -> Option<&mut Profiler> {
        Some(self.chip.profiler())
    }

    fn set_profiling(&mut self, is_on: bool) {
        self.chip.set_profiling(is_on);
    }

    fn profile_wait(&mut self, cycles: u64) {
        self.chip.profile_wait(cycles);
    }
}

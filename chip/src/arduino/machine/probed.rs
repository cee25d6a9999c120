//! A chip behind a probe, real or emulated.

use std::{ops::Range, time::Duration};

use anyhow::ensure;
use probe_rs::{Core, MemoryInterface};
use snakelab_emulator::{RAM_BYTES, RAM_START, Registers, Trap};

use super::{A0, CALL_BYTES, Call, Machine, Reply, SP, Stop, is_call_at};
use crate::{
    image::Image,
    probe::{
        core::{self, MEPC, PC, register},
        target::Target,
    },
};

pub struct Probed<'a> {
    core: Core<'a>,
    image: &'a Image,
    /// The address at which the chip has stopped.
    pc: u32,
}

impl<'a> Probed<'a> {
    /// Flashes a sketch, unless the target has it already.
    pub fn new(target: &'a mut Target, image: &'a Image) -> anyhow::Result<Self> {
        target.flash(&image.flash)?;
        Ok(Self { core: target.session.core(0)?, image, pc: 0 })
    }

    /// Runs until the chip halts. `count` is what SysTick starts from.
    fn run(&mut self, count: u32, timeout: Duration) -> anyhow::Result<Stop> {
        let has_halted = core::run_to_halt(&mut self.core, timeout)?;
        self.pc = self.core.read_core_reg(PC)?;
        if has_halted && is_call_at(self.image, self.pc) {
            let (service, argument) = (self.get(A0)?, self.get(A0 + 1)?);
            let cycles = self.get(A0 + 2)?.wrapping_sub(count).into();
            return Ok(Stop::Call(Call { service, argument, cycles }));
        }
        if self.get(SP)? < self.image.stack.start {
            return Ok(Stop::Overflow);
        }
        if self.pc == self.image.address_of("TRAP_HANDLER")? {
            self.pc = self.core.read_core_reg(MEPC)?;
            return Ok(Stop::Trap(core::last_trap(&mut self.core)?));
        }
        Ok(if has_halted { Stop::Trap(Trap::Breakpoint) } else { Stop::Timeout })
    }

    fn get(&mut self, index: usize) -> anyhow::Result<u32> {
        Ok(self.core.read_core_reg(register(index))?)
    }

    fn set(&mut self, first: usize, values: &[u32]) -> anyhow::Result<()> {
        for (index, &value) in (first..).zip(values) {
            self.core.write_core_reg(register(index), value)?;
        }
        Ok(())
    }
}

impl Machine for Probed<'_> {
    const IS_REMOTE: bool = true;
    type Saved = (Registers, Vec<u8>);

    fn start(&mut self, timeout: Duration) -> anyhow::Result<Stop> {
        core::reset(&mut self.core)?;
        self.run(0, timeout)
    }

    fn resume(&mut self, reply: Reply, timeout: Duration) -> anyhow::Result<Stop> {
        self.set(A0, &reply.registers())?;
        self.core.write_core_reg(PC, self.pc + u32::from(CALL_BYTES))?;
        self.run(reply.count, timeout)
    }

    fn registers(&mut self) -> anyhow::Result<Registers> {
        let mut registers = Registers { pc: self.pc, ..Registers::default() };
        for (index, value) in registers.x.iter_mut().enumerate().skip(1) {
            *value = self.get(index)?;
        }
        Ok(registers)
    }

    fn read(&mut self, addresses: Range<u32>) -> anyhow::Result<Vec<u8>> {
        core::read_twice(&mut self.core, addresses)
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> anyhow::Result<()> {
        self.core.write_32(address.into(), &core::words(bytes))?;
        let written = core::read(&mut self.core, address..address + bytes.len() as u32)?;
        ensure!(written == bytes, core::garbled("to"));
        Ok(())
    }

    fn save(&mut self) -> anyhow::Result<Self::Saved> {
        Ok((self.registers()?, self.read(RAM_START..RAM_START + RAM_BYTES as u32)?))
    }

    /// The chip may be in its trap handler by now, so it is started anew.
    fn restore(&mut self, (registers, ram): Self::Saved) -> anyhow::Result<()> {
        let stop = self.start(core::HALT_TIMEOUT)?;
        ensure!(matches!(stop, Stop::Call(_)), "the chip does not start again");
        self.write(RAM_START, &ram)?;
        self.pc = registers.pc;
        self.set(1, &registers.x[1..])
    }

    fn calls(&mut self) -> anyhow::Result<Vec<(u32, u32)>> {
        Ok(vec![(self.pc, self.get(SP)?)])
    }
}

//! Exchanges messages with the running firmware through its mailbox, and diagnoses failures.

use std::time::Duration;

use anyhow::{anyhow, bail};
use probe_rs::{Core, MemoryInterface};
use snakelab_emulator::{Emulator, Trap};
use snakelab_protocol::{Decision, Mailbox, Request, Status};
use snakelab_reports::grouped;

use super::{
    core::{self, MEPC, PC, garbled, words},
    target::Target,
};
use crate::{image::Image, stack};

/// A connection to the firmware, which starts with a reset.
pub struct Link<'a> {
    core: Core<'a>,
    emulator: Option<&'a Emulator>,
    image: &'a Image,
    sequence: u16,
    /// The longest wait for a batch.
    timeout: Duration,
}

impl<'a> Link<'a> {
    /// Resets a target to which `image` has been flashed, and connects to it.
    pub fn open(
        target: &'a mut Target,
        image: &'a Image,
        timeout: Duration,
    ) -> anyhow::Result<Self> {
        let mut core = target.session.core(0)?;
        core::reset(&mut core)?;
        Ok(Self { core, emulator: target.emulator.as_ref(), image, sequence: 0, timeout })
    }

    /// Sends requests, and returns a decision for each one that asks for a direction.
    pub fn ask(&mut self, requests: &[Request]) -> anyhow::Result<Vec<Decision>> {
        let mut decisions = Vec::new();
        for batch in requests.chunks(Mailbox::MESSAGES) {
            match self.exchange(batch) {
                Ok(answers) => decisions.extend(answers),
                // A stack overflow can cause any other failure, so it is reported in preference.
                Err(error) => return Err(self.overflow().ok().flatten().unwrap_or(error)),
            }
        }
        Ok(decisions)
    }

    /// The deepest stack so far, in bytes. It is an error if the stack has reached the static data.
    pub fn stack_bytes(&mut self) -> anyhow::Result<u32> {
        match self.overflow()? {
            Some(error) => Err(error),
            None => Ok(self.image.stack.end - self.lowest_stack()?),
        }
    }

    fn exchange(&mut self, batch: &[Request]) -> anyhow::Result<Vec<Decision>> {
        let posted = Mailbox::post(self.sequence, batch.iter().map(|request| request.encode()));
        let mailbox = self.image.mailbox()?;
        self.core.write_32(mailbox.into(), &words(&posted.to_bytes()))?;
        self.run_to_halt()?;
        let bytes = core::read(&mut self.core, mailbox..mailbox + Mailbox::BYTES as u32)?;
        let mut answer = Mailbox::from_bytes(bytes[..].try_into()?);
        match answer.status(self.sequence) {
            Some(Status::Answered) => self.sequence = self.sequence.wrapping_add(1),
            Some(Status::Refused) => bail!("the firmware refused a message of {batch:?}"),
            Some(Status::Garbled) => return Err(garbled("to")),
            Some(Status::Posted) | None => return Err(garbled("from")),
        }
        let answers = batch.iter().zip(answer.messages_mut());
        let asked = answers.filter(|(request, _)| request.asks_for_direction());
        asked.map(|(_, message)| Decision::decode(message).ok_or_else(|| garbled("from"))).collect()
    }

    fn run_to_halt(&mut self) -> anyhow::Result<()> {
        let has_halted = core::run_to_halt(&mut self.core, self.timeout)?;
        let pc = self.core.read_core_reg(PC)?;
        if !has_halted {
            bail!(
                "the firmware gave no answer in {} s (see --timeout); it is in {}",
                self.timeout.as_secs_f32(),
                self.describe(pc)
            );
        } else if pc == self.image.waiting()? {
            return Ok(());
        }
        let event = match core::last_trap(&mut self.core)? {
            // A panic is compiled to an illegal instruction.
            Trap::IllegalInstruction => "panicked",
            Trap::LoadMisaligned | Trap::StoreMisaligned => "made a misaligned access",
            Trap::LoadFault | Trap::StoreFault => "used an address that has no memory",
            _ => "trapped",
        };
        let address = self.core.read_core_reg(MEPC)?;
        bail!("the firmware {event} in {}", self.describe(address))
    }

    /// Names the code at `address`. The emulator also knows its callers.
    fn describe(&self, address: u32) -> String {
        let mut stack = self.emulator.map_or(Vec::new(), |emulator| emulator.chip().call_stack());
        stack.pop();
        stack.push(address);
        self.image.symbols.describe(&stack)
    }

    fn lowest_stack(&mut self) -> anyhow::Result<u32> {
        let content = core::read_twice(&mut self.core, self.image.stack.clone())?;
        let lowest_sp = self.emulator.map(|emulator| emulator.chip().profiler().lowest_sp());
        Ok(stack::lowest_address(self.image.stack.start, &content, lowest_sp))
    }

    fn overflow(&mut self) -> anyhow::Result<Option<anyhow::Error>> {
        let lowest = self.lowest_stack()?;
        let stack = &self.image.stack;
        Ok((lowest <= stack.start).then(|| {
            anyhow!(
                "the stack ran into the data: it needs at least {} bytes, and {} of data and {} of mailbox leave it {}",
                grouped((stack.end - lowest).into()),
                grouped(self.image.ram_bytes().into()),
                Mailbox::BYTES,
                grouped(stack.len() as u64),
            )
        }))
    }
}

//! Exchanges messages with the running firmware through its mailbox, and diagnoses failures.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail, ensure};
use probe_rs::{Core, MemoryInterface, RegisterId};
use snakelab_emulator::Emulator;
use snakelab_protocol::{Decision, Mailbox, PAINT, Request, Status};
use snakelab_reports::grouped;

use super::{HALT_TIMEOUT, target::Target};
use crate::image::Image;

pub const PC: RegisterId = RegisterId(0x7b1);
const MEPC: RegisterId = RegisterId(0x341);
const MCAUSE: RegisterId = RegisterId(0x342);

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
        core.reset_and_halt(HALT_TIMEOUT).context("cannot reset the chip")?;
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
        self.core.write_32(self.image.mailbox()?.into(), &words(&posted.to_bytes()))?;
        self.run_to_halt()?;
        let answer = self.read_words(self.image.mailbox()?, Mailbox::BYTES / 4)?;
        let bytes: Vec<u8> = answer.into_iter().flat_map(u32::to_le_bytes).collect();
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

    /// Runs the firmware until it halts. Meanwhile only its status is polled, since any other
    /// access would halt the core and distort a timing.
    fn run_to_halt(&mut self) -> anyhow::Result<()> {
        self.core.run()?;
        let start = Instant::now();
        // probe-rs steps over a breakpoint on the next `run` only if `status` has seen it.
        while !self.core.status()?.is_halted() {
            if start.elapsed() > self.timeout {
                let pc = self.core.halt(HALT_TIMEOUT)?.pc as u32;
                bail!(
                    "the firmware gave no answer in {} s (see --timeout); it is in {}",
                    self.timeout.as_secs_f32(),
                    self.describe(pc)
                );
            }
            thread::sleep(Duration::from_millis(1));
        }
        if self.core.read_core_reg::<u32>(PC)? == self.image.waiting()? {
            return Ok(());
        }
        let event = match self.core.read_core_reg::<u32>(MCAUSE)? {
            // A panic is compiled to an illegal instruction.
            2 => "panicked",
            4 | 6 => "made a misaligned access",
            5 | 7 => "used an address that has no memory",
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

    /// The lowest address that the stack has reached, found by stack painting: it is the lowest
    /// word that no longer holds `PAINT`. That misses words of a frame that are never written, so
    /// on the emulator the lowest stack pointer counts too.
    fn lowest_stack(&mut self) -> anyhow::Result<u32> {
        let stack = &self.image.stack;
        let words = self.read_words(stack.start, stack.len() / 4)?;
        // The stack has no checksum, so it is read twice to detect garbled data.
        ensure!(words == self.read_words(stack.start, words.len())?, garbled("from"));
        let painted = words.iter().take_while(|&&word| word == PAINT).count() as u32;
        let lowest_sp = self.emulator.map(|emulator| emulator.chip().profiler().lowest_sp());
        Ok(lowest_sp.unwrap_or(u32::MAX).min(stack.start + 4 * painted))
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

    fn read_words(&mut self, address: u32, count: usize) -> anyhow::Result<Vec<u32>> {
        let mut words = vec![0; count];
        self.core.read_32(address.into(), &mut words)?;
        Ok(words)
    }
}

/// Packs bytes into little-endian words, and pads the last with zeros.
pub fn words(bytes: &[u8]) -> Vec<u32> {
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
    bytes.chunks(4).map(word).collect()
}

fn garbled(way: &str) -> anyhow::Error {
    anyhow!(
        "data {way} the chip was garbled and failed its checksum, so no figure is reported; try shorter wires and check the ground"
    )
}

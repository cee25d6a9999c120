//! An emulated UIAPduino that runs a sketch. The stand-in asks it by `ecall` for what USB and the
//! clock would do; `arduino/stand-in/host.h` is the other side.

use std::sync::Arc;

use anyhow::{anyhow, bail};
use snakelab_emulator::{Chip, RAM_BYTES, RAM_START, Registers, Trap};
use snakelab_protocol::{Message, PAINT};
use snakelab_reports::grouped;
use snakelab_solo::profile::CYCLES_A_MILLISECOND;

use crate::image::Image;

/// The number of cycles in a millisecond.
pub const MS: u64 = CYCLES_A_MILLISECOND as u64;
/// The core keeps this many bytes of the page's report. Those after the message are zeros.
const REPORT_BYTES: usize = 32;

// The services, as `host.h` numbers them.
const IS_AVAILABLE: u32 = 0;
const RECEIVE: u32 = 1;
const SEND: u32 = 2;
const MILLIS: u32 = 3;
const MICROS: u32 = 4;
const DELAY_MILLIS: u32 = 5;
const DELAY_MICROS: u32 = 6;
const START_USB: u32 = 7;

const SP: usize = 2;
const A0: usize = 10;
const ECALL_BYTES: u32 = 4;

/// Why [`Board::run_until`] has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The sketch has read this message.
    Received(Message),
    Sent(Message),
    /// The sketch would do nothing but poll until the next message.
    Idle,
    Deadline,
}

#[derive(Clone)]
pub struct Board {
    pub chip: Chip,
    pub image: Arc<Image>,
    /// The core keeps the board off the bus until the sketch calls `WebHID.begin`.
    pub has_usb: bool,
    /// The core has one buffer, so an unread message is overwritten.
    pub unread: Option<Message>,
    /// The cycle at which the present `delay` is over.
    wake_time: Option<u64>,
    last_poll: Option<Poll>,
    /// The cycle of the last poll that found no message.
    poll_time: Option<u64>,
}

/// The chip's state at a poll that found no message. If the next poll finds the same state, and
/// nothing but polls came between, all later ones will too.
#[derive(Clone)]
struct Poll {
    registers: Registers,
    ram: [u8; RAM_BYTES],
    is_clock_read_since: bool,
}

impl Board {
    /// Powers the board on.
    pub fn new(image: Arc<Image>) -> Self {
        let mut chip = Chip::with_program(&image.flash);
        let stack = &mut chip.ram_mut()[(image.stack.start - RAM_START) as usize..];
        stack.as_chunks_mut().0.fill(PAINT.to_le_bytes());
        Self {
            chip,
            image,
            has_usb: false,
            unread: None,
            wake_time: None,
            last_poll: None,
            poll_time: None,
        }
    }

    /// The cycles since the board was powered on.
    pub fn now(&self) -> u64 {
        self.chip.cycles()
    }

    /// Delivers a message, and returns the unread one that it overwrites.
    pub fn deliver(&mut self, message: Message) -> Option<Message> {
        self.poll_time = None;
        if self.has_usb { self.unread.replace(message) } else { None }
    }

    /// Whether the sketch has looked for another message since it read the last, in the last
    /// `cycles` cycles.
    pub fn has_polled_within(&self, cycles: u64) -> bool {
        self.poll_time.is_some_and(|time| self.now() - time <= cycles)
    }

    /// Runs until something happens, and at most until the cycle `deadline`.
    pub fn run_until(&mut self, deadline: u64) -> anyhow::Result<Event> {
        while self.now() < deadline {
            if let Some(wake_time) = self.wake_time {
                self.chip.wait(wake_time.min(deadline).saturating_sub(self.now()));
                if self.wake_time.take_if(|time| *time <= deadline).is_some() {
                    self.reply(0);
                }
                continue;
            }
            match self.run_to_trap(deadline) {
                Ok(()) => {}
                Err(Trap::EnvironmentCall) => match self.serve(deadline)? {
                    Some(event) => return Ok(event),
                    None => continue,
                },
                Err(trap) => return Err(self.failure(self.trap_text(trap))),
            }
        }
        Ok(Event::Deadline)
    }

    /// The deepest stack so far, in bytes.
    pub fn stack_bytes(&mut self) -> u32 {
        let stack = &self.image.stack;
        let ram = &self.chip.ram()[(stack.start - RAM_START) as usize..];
        let painted = ram.as_chunks().0.iter().take_while(|&&it| it == PAINT.to_le_bytes()).count();
        stack.end - self.chip.profiler().lowest_sp().min(stack.start + 4 * painted as u32)
    }

    /// An error that says what the sketch did, and where.
    pub fn failure(&self, what: impl AsRef<str>) -> anyhow::Error {
        let place = self.image.symbols.describe(&self.chip.call_stack());
        anyhow!("the sketch {} in {place}", what.as_ref())
    }

    /// The stack pointer is watched at every step, since an overflow soon destroys its own traces.
    fn run_to_trap(&mut self, deadline: u64) -> Result<(), Trap> {
        while self.now() < deadline {
            if self.has_overflowed() {
                return Err(Trap::StoreFault);
            }
            self.chip.step()?;
        }
        Ok(())
    }

    /// A stack pointer of zero has not been set yet.
    fn has_overflowed(&self) -> bool {
        (1..self.image.stack.start).contains(&self.chip.registers().x[SP])
    }

    fn trap_text(&self, trap: Trap) -> String {
        if self.has_overflowed() {
            let room = grouped(self.image.stack.len() as u64);
            return format!("ran out of stack, for which its data leaves {room} bytes,");
        }
        match trap {
            Trap::LoadMisaligned | Trap::StoreMisaligned => "made a misaligned access",
            Trap::LoadFault | Trap::StoreFault => {
                "used an address that has no memory, or a peripheral that the emulator lacks,"
            }
            Trap::IllegalInstruction => "met an instruction that the chip or the emulator lacks",
            Trap::InstructionFault => "jumped to an address that has no memory, and was",
            Trap::Breakpoint | Trap::EnvironmentCall => "trapped",
        }
        .to_owned()
    }

    fn serve(&mut self, deadline: u64) -> anyhow::Result<Option<Event>> {
        let x = self.chip.registers().x;
        let [service, first, second] = [x[A0], x[A0 + 1], x[A0 + 2]];
        match (service, self.unread) {
            (IS_AVAILABLE | RECEIVE, None) => return Ok(self.poll(deadline)),
            (IS_AVAILABLE, Some(_)) => self.reply(1),
            (RECEIVE, Some(message)) => {
                let mut report = [0; REPORT_BYTES];
                report[..message.len()].copy_from_slice(&message);
                let report = &report[..REPORT_BYTES.min(second as usize)];
                let buffer = self.ram_offset(first, report.len())?;
                self.chip.ram_mut()[buffer..][..report.len()].copy_from_slice(report);
                self.unread = None;
                self.last_poll = None;
                self.reply(report.len() as u32);
                return Ok(Some(Event::Received(message)));
            }
            (SEND, _) => {
                let mut message = Message::default();
                let length = message.len().min(second as usize);
                let buffer = self.ram_offset(first, length)?;
                message[..length].copy_from_slice(&self.chip.ram()[buffer..][..length]);
                self.last_poll = None;
                self.reply(0);
                return Ok(self.has_usb.then_some(Event::Sent(message)));
            }
            (START_USB, _) => {
                self.has_usb = true;
                self.reply(0);
            }
            (MILLIS, _) => self.read_clock(MS),
            (MICROS, _) => self.read_clock(MS / 1000),
            (DELAY_MILLIS, _) => self.delay(u64::from(first) * MS),
            (DELAY_MICROS, _) => self.delay(u64::from(first) * MS / 1000),
            _ => bail!(self.failure("trapped")),
        }
        Ok(None)
    }

    /// Answers a poll that finds no message, and skips the time in which nothing can change. A
    /// sketch that only watches the clock meanwhile is woken once a millisecond.
    fn poll(&mut self, deadline: u64) -> Option<Event> {
        let registers = self.chip.registers();
        let now = Poll { registers, ram: *self.chip.ram(), is_clock_read_since: false };
        let same = self.last_poll.replace(now);
        let same = same.filter(|last| last.registers == registers && last.ram == *self.chip.ram());
        self.poll_time = Some(self.now());
        self.reply(0);
        if same?.is_clock_read_since {
            self.chip.wait((MS - self.now() % MS).min(deadline.saturating_sub(self.now())));
            return None;
        }
        Some(Event::Idle)
    }

    fn read_clock(&mut self, unit: u64) {
        if let Some(poll) = &mut self.last_poll {
            poll.is_clock_read_since = true;
        }
        self.reply((self.now() / unit) as u32);
    }

    fn delay(&mut self, cycles: u64) {
        self.last_poll = None;
        self.wake_time = Some(self.now() + cycles);
    }

    fn reply(&mut self, result: u32) {
        let mut registers = self.chip.registers();
        registers.x[A0] = result;
        registers.pc += ECALL_BYTES;
        self.chip.set_registers(registers);
    }

    fn ram_offset(&self, address: u32, bytes: usize) -> anyhow::Result<usize> {
        let offset = address.wrapping_sub(RAM_START) as usize;
        match offset.checked_add(bytes) {
            Some(..=RAM_BYTES) => Ok(offset),
            _ => Err(self.failure("gave WebHID a buffer that is not in RAM")),
        }
    }
}

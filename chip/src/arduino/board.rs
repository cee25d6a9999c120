//! A UIAPduino that runs a sketch: the host does for the stand-in what USB and the serial port
//! would do. `arduino/stand-in/host.h` is the other side.
//!
//! A sketch learns of the world only when it calls the host. So the chip always runs on to its next
//! call, which is served once the page's time has caught up with it.

use std::{mem, sync::Arc, time::Duration};

use anyhow::bail;
use snakelab_emulator::Trap;
use snakelab_protocol::{Message, PAINT};
use snakelab_solo::profile::CYCLES_A_MILLISECOND;

use super::{
    idle::{Awaited, Watch},
    machine::{Call, Machine, Reply, SP, Stop, heap},
};
use crate::{image::Image, stack};

/// The number of cycles in a millisecond.
pub const MS: u64 = CYCLES_A_MILLISECOND as u64;
/// The page sends reports of this length. The bytes after the message are zeros.
const REPORT_BYTES: u32 = 32;
/// The computer fetches a report this often.
const USB_INTERVAL: u64 = 10 * MS;
/// A sketch that only watches the clock is woken this often, and a millisecond before the page acts.
/// Until it has answered, it is woken every millisecond.
const CLOCK_STEP: u64 = 25 * MS;
/// The longest that a remote chip is left to poll by itself.
const LONGEST_QUIET: u64 = 100 * MS;

// The services, as `host.h` numbers them.
const POLL: u32 = 0;
const RECEIVE: u32 = 1;
const SEND: u32 = 2;
const IS_BUSY: u32 = 3;
const WAIT: u32 = 4;
const START_USB: u32 = 5;
/// Its argument is a byte, and above that the cycles which the port takes for it.
const PRINT: u32 = 6;
const OUT_OF_MEMORY: u32 = 7;

/// Why [`Board::run_until`] has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The sketch has read this message.
    Received(Message),
    Sent(Message),
    /// The sketch has written this byte to the serial port.
    Printed(u8),
    /// The sketch does nothing but wait.
    Idle,
    Deadline,
}

/// What a sketch has done wrong, as opposed to a failure of the probe.
#[derive(Debug, thiserror::Error)]
#[error("the sketch {0}")]
pub struct Failure(String);

#[derive(Clone)]
pub struct Board<M> {
    pub machine: M,
    pub image: Arc<Image>,
    pub state: State,
    /// The time after which a busy sketch is taken to hang.
    timeout: Duration,
}

/// Whether the sketch owes the page a DIR.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Answer {
    #[default]
    NotDue,
    Due,
    /// The sketch has gone idle without one, but a timer may still send it.
    MayCome,
}

/// All that the host knows of a board.
#[derive(Clone, Default)]
pub struct State {
    /// The cycles from the power-on to the last call.
    pub now: u64,
    /// The core keeps the board off the bus until the sketch calls `WebHID.begin`.
    pub has_usb: bool,
    /// The core has one buffer, so an unread message is overwritten.
    pub unread: Option<Message>,
    /// The last time at which the sketch was looking for a message, and there was none.
    pub poll_time: Option<u64>,
    pub answer: Answer,
    /// The call at which the chip stands, until it is served.
    call: Option<Call>,
    /// What the sketch gets when it goes on, and the cycles that pass first.
    result: u32,
    wait: u64,
    quiet_until: u64,
    /// When the computer fetches the last report.
    fetch_time: u64,
    /// When the serial port has sent the last byte.
    serial_free_time: u64,
    watch: Watch,
}

impl<M: Machine> Board<M> {
    /// Powers the board on. The stand-in's first call comes before any code of the sketch.
    pub fn new(mut machine: M, image: Arc<Image>, timeout: Duration) -> anyhow::Result<Self> {
        let stop = machine.start(timeout)?;
        let mut board = Self { machine, image, state: State::default(), timeout };
        board.expect_call(stop)?;
        let stack = &board.image.stack;
        let unused = stack.start..board.machine.registers()?.x[SP];
        board.machine.write(stack.start, &PAINT.to_le_bytes().repeat(unused.len() / 4))?;
        Ok(board)
    }

    /// Delivers a message, and returns the unread one that it overwrites.
    pub fn deliver(&mut self, message: Message) -> Option<Message> {
        self.state.poll_time = None;
        if self.state.has_usb { self.state.unread.replace(message) } else { None }
    }

    /// Serves calls until something happens, or until one comes at the cycle `deadline` or later.
    pub fn run_until(&mut self, deadline: u64) -> anyhow::Result<Event> {
        loop {
            let call = self.state.call.take().map_or_else(|| self.next_call(), Ok)?;
            if self.state.now >= deadline {
                self.state.call = Some(call);
                return Ok(Event::Deadline);
            }
            if let Some(event) = self.serve(call, deadline)? {
                return Ok(event);
            }
        }
    }

    /// The cycle at which a sketch that is busy from now on is taken to hang.
    pub fn timeout_deadline(&self) -> u64 {
        self.state.now.saturating_add(cycles(self.timeout))
    }

    /// The most bytes that the heap and the stack have taken so far.
    pub fn heap_and_stack(&mut self) -> anyhow::Result<[u32; 2]> {
        let heap = heap(&mut self.machine, &self.image)?;
        let content = self.machine.read(heap.end..self.image.stack.end)?;
        let lowest_sp = self.machine.profiler().map(|profiler| profiler.lowest_sp());
        let lowest = stack::lowest_address(heap.end, &content, lowest_sp);
        // A probe cannot watch the stack pointer, so it sees an overflow only now.
        if M::IS_REMOTE && lowest == heap.end {
            let heap = if heap.is_empty() {
                String::new()
            } else {
                format!("had {} bytes of heap and ", heap.len())
            };
            bail!(Failure(heap + &stack::overflow(&self.image, &[])));
        }
        Ok([heap.len() as u32, self.image.stack.end - lowest])
    }

    pub fn hang(&mut self) -> anyhow::Error {
        let seconds = self.timeout.as_secs_f32();
        self.failure(&format!(
            "hangs: for {seconds} seconds of its time (see --timeout) it has waited for no message. It is"
        ))
    }

    /// An error that says what the sketch did, and where.
    fn failure(&mut self, what: &str) -> anyhow::Error {
        let describe = |calls: Vec<(u32, u32)>| {
            let stack = Vec::from_iter(calls.into_iter().map(|(address, _)| address));
            Failure(format!("{what} in {}", self.image.symbols.describe(&stack))).into()
        };
        self.machine.calls().map_or_else(|error| error, describe)
    }

    fn next_call(&mut self) -> anyhow::Result<Call> {
        let state = &mut self.state;
        let wait = mem::take(&mut state.wait);
        self.machine.profile_wait(wait);
        state.now += wait;
        let reply = Reply {
            result: mem::take(&mut state.result),
            quiet_until: mem::take(&mut state.quiet_until).max(state.now) as u32,
            count: state.now as u32,
        };
        let stop = self.machine.resume(reply, self.timeout)?;
        let call = self.expect_call(stop)?;
        self.state.now += call.cycles;
        Ok(call)
    }

    fn expect_call(&mut self, stop: Stop) -> anyhow::Result<Call> {
        let what = match stop {
            Stop::Call(call) => return Ok(call),
            Stop::Timeout => return Err(self.hang()),
            Stop::Overflow => bail!(Failure(stack::overflow(&self.image, &self.machine.calls()?))),
            Stop::Trap(Trap::LoadMisaligned | Trap::StoreMisaligned) => "made a misaligned access",
            Stop::Trap(Trap::LoadFault | Trap::StoreFault) => {
                "used an address that has no memory, or a peripheral that the emulator lacks,"
            }
            Stop::Trap(Trap::IllegalInstruction) => {
                "met an instruction that the chip or the emulator lacks"
            }
            Stop::Trap(Trap::InstructionFault) => {
                "jumped to an address that has no memory, and was"
            }
            Stop::Trap(Trap::Breakpoint | Trap::EnvironmentCall) => "trapped",
        };
        Err(self.failure(what))
    }

    fn serve(&mut self, call: Call, deadline: u64) -> anyhow::Result<Option<Event>> {
        let state = &mut self.state;
        let free_time =
            if call.service == PRINT { state.serial_free_time } else { state.fetch_time };
        let busy_cycles = free_time.saturating_sub(state.now);
        match (call.service, state.unread) {
            (POLL | RECEIVE, None) => return self.poll(deadline),
            (POLL, Some(_)) => state.result = 1,
            (RECEIVE, Some(message)) => {
                (state.unread, state.result, state.watch) = (None, REPORT_BYTES, Watch::default());
                self.machine.write(self.image.address_of("_stand_in_received")?, &message)?;
                return Ok(Some(Event::Received(message)));
            }
            (SEND | PRINT, _) if busy_cycles > 0 => {
                self.machine.profile_wait(busy_cycles);
                (state.now, state.call) = (state.now + busy_cycles, Some(call));
            }
            (SEND, _) => {
                state.fetch_time = (state.now + 1).next_multiple_of(USB_INTERVAL);
                state.watch = Watch::default();
                let report = self.image.address_of("_stand_in_sent")?;
                let report = self.machine.read(report..report + size_of::<Message>() as u32)?;
                return Ok(state.has_usb.then_some(Event::Sent(report[..].try_into()?)));
            }
            (IS_BUSY, _) => {
                state.result = (busy_cycles > 0).into();
                state.watch.delay();
            }
            (WAIT, _) => {
                state.wait = call.argument.into();
                state.watch.delay();
            }
            (START_USB, _) => state.has_usb = true,
            (PRINT, _) => {
                state.serial_free_time = state.now + u64::from(call.argument >> 8);
                state.watch = Watch::default();
                return Ok(Some(Event::Printed(call.argument as u8)));
            }
            (OUT_OF_MEMORY, _) => bail!(self.failure(
                "has used up the 256 bytes that `new` has, since `delete` frees nothing. The board would hang"
            )),
            _ => bail!(self.failure("trapped")),
        }
        Ok(None)
    }

    /// Answers a poll that finds no message, and skips the time in which nothing can change.
    fn poll(&mut self, deadline: u64) -> anyhow::Result<Option<Event>> {
        let state = &mut self.state;
        let now = state.now;
        if M::IS_REMOTE && (state.answer != Answer::Due || state.watch.has_given_up()) {
            state.quiet_until = deadline.min(now + LONGEST_QUIET);
            state.poll_time = Some(state.quiet_until);
            return Ok(None);
        }
        let awaited = state.watch.poll(&mut self.machine, &self.image)?;
        let wake_time = match awaited {
            None | Some(Awaited::EndOfDelay) => now,
            Some(Awaited::MessageOrTime) if state.answer != Answer::NotDue => {
                deadline.min((now + 1).next_multiple_of(MS))
            }
            Some(Awaited::Message) => deadline,
            Some(Awaited::MessageOrTime) => {
                let last = if now + MS < deadline { deadline - MS } else { deadline };
                last.min((now + 1).next_multiple_of(CLOCK_STEP))
            }
        };
        (state.wait, state.poll_time) = (wake_time - now, Some(wake_time));
        Ok(awaited.map(|_| Event::Idle))
    }
}

pub fn cycles(time: Duration) -> u64 {
    u64::try_from(time.as_millis()).unwrap_or(u64::MAX).saturating_mul(MS)
}

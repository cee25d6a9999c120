//! Tells a sketch that only waits for a message from one that works between its polls.

use snakelab_emulator::{RAM_START, Registers};

use super::machine::{Machine, RA, S0, S1, SP, heap};
use crate::image::Image;

/// A look at the chip is slow, so only the first few of this many polls are looked at.
const POLLS_A_ROUND: u32 = 256;
const LOOKS_A_ROUND: u32 = 8;

/// What a sketch that changes nothing between its polls is waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Awaited {
    Message,
    MessageOrTime,
    /// It calls `delay`, which must not be skipped, since that decides when a message is read.
    EndOfDelay,
}

/// Watches the polls that find no message. If the chip's state comes back, it always will.
#[derive(Clone, Default)]
pub struct Watch {
    polls: u32,
    earlier: Option<State>,
    has_delayed: bool,
}

#[derive(Clone)]
struct State {
    /// The registers that outlast a poll.
    registers: [u32; 5],
    /// The sketch's data, heap and stack.
    memory: [Vec<u8>; 3],
    /// The time at which the sketch has last read the clock.
    clock: Vec<u8>,
}

impl Watch {
    /// Notes a poll. The state is kept at every power of two, so that a `loop` with several polls
    /// is recognised too.
    pub fn poll(
        &mut self,
        machine: &mut impl Machine,
        image: &Image,
    ) -> anyhow::Result<Option<Awaited>> {
        self.polls = self.polls % POLLS_A_ROUND + 1;
        if self.polls > LOOKS_A_ROUND {
            return Ok(None);
        }
        let now = State::of(machine, image)?;
        let awaited = self.earlier.as_ref().and_then(|earlier| now.repeats(earlier));
        let awaited = awaited.map(|it| if self.has_delayed { Awaited::EndOfDelay } else { it });
        if awaited.is_some() {
            self.polls = 0;
        }
        if self.polls == 0 || self.polls.is_power_of_two() {
            (self.earlier, self.has_delayed) = (Some(now), false);
        }
        Ok(awaited)
    }

    pub fn delay(&mut self) {
        self.has_delayed = true;
    }

    /// Whether the sketch has polled too often without repeating itself.
    pub fn has_given_up(&self) -> bool {
        self.polls >= LOOKS_A_ROUND
    }
}

impl State {
    fn of(machine: &mut impl Machine, image: &Image) -> anyhow::Result<Self> {
        let Registers { x, pc } = machine.registers()?;
        let clock = image.address_of("_clock")?..image.address_of("_core_data")?;
        let heap = heap(machine, image)?;
        let stack = x[SP].clamp(RAM_START, image.stack.end) & !3..image.stack.end;
        Ok(Self {
            registers: [pc, x[RA], x[SP], x[S0], x[S1]],
            memory: [
                machine.read(RAM_START..clock.start)?,
                machine.read(heap)?,
                machine.read(stack)?,
            ],
            clock: machine.read(clock)?,
        })
    }

    fn repeats(&self, earlier: &Self) -> Option<Awaited> {
        let is_same = (self.registers, &self.memory) == (earlier.registers, &earlier.memory);
        let has_read_clock = self.clock != earlier.clock;
        is_same.then_some(if has_read_clock { Awaited::MessageOrTime } else { Awaited::Message })
    }
}

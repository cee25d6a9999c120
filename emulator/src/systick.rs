//! SysTick, as a counter. It neither compares nor interrupts.

const CTLR: u32 = 0x00;
const CNT: u32 = 0x08;

const ON: u32 = 1 << 0;
/// Without this bit, SysTick counts only every eighth cycle.
const FULL_CLOCK: u32 = 1 << 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct SysTick {
    control: u32,
    /// The counter's value at cycle `since`.
    base: u32,
    since: u64,
    /// The cycles for which it was on before `since`.
    earlier: u64,
}

impl SysTick {
    /// The cycles for which it has been on since the reset.
    #[inline]
    pub fn cycles_on(&self, now: u64) -> u64 {
        self.earlier + self.cycles_since_write(now)
    }

    pub fn read(&self, offset: u32, now: u64) -> Option<u32> {
        match offset {
            CTLR => Some(self.control),
            CNT => Some(self.count(now)),
            _ => None,
        }
    }

    pub fn write(&mut self, offset: u32, value: u32, now: u64) -> Option<()> {
        let earlier = self.cycles_on(now);
        (self.control, self.base) = match offset {
            CTLR => (value, self.count(now)),
            CNT => (self.control, value),
            _ => return None,
        };
        self.since = now;
        self.earlier = earlier;
        Some(())
    }

    #[inline]
    fn cycles_since_write(&self, now: u64) -> u64 {
        if self.control & ON != 0 { now - self.since } else { 0 }
    }

    fn count(&self, now: u64) -> u32 {
        let cycles = self.cycles_since_write(now);
        let ticks = if self.control & FULL_CLOCK != 0 { cycles } else { cycles / 8 };
        self.base.wrapping_add(ticks as u32)
    }
}

//! The timing model: when the words of a program reach the core.
//!
//! Memory delivers one 32-bit word in a *beat*: a cycle, plus the wait states of flash. An
//! instruction starts once its last word has arrived. One fetch follows straight on another until
//! three words are waiting or in use, and fetching then pauses until only one is left. A fetch cannot
//! be cut short, so the target of a taken branch may have to wait for one. `docs/reference/emulator.md` has the
//! measurements that this explains.

/// From the start of a taken branch until its target can be asked for: a cycle to decide, and one
/// to flush the pipeline.
const REDIRECT_CYCLES: u64 = 2;
/// Not the address of any word.
const NO_WORD: u32 = u32::MAX;

/// The core's cycle counter, and the state of its instruction prefetch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fetcher {
    /// The cycle in which the present instruction starts, or the next one can.
    now: u64,
    /// The address of the word in which the present instruction starts. A jump leaves none.
    word: u32,
    /// The cycle in which the next word arrives.
    arrival: u64,
    /// Whether fetching pauses after the next word.
    pauses: bool,
}

impl Fetcher {
    #[inline]
    pub fn now(&self) -> u64 {
        self.now
    }

    /// Advances time until the instruction at `pc`, which is `bytes` long, has been fetched.
    #[inline]
    pub fn wait_for(&mut self, pc: u32, bytes: u8, beat: u64) {
        if pc & !3 != self.word {
            let arrival = self.arrival;
            self.finish_word(self.now, beat);
            self.word = pc & !3;
            self.now = self.now.max(arrival);
        }
        if pc % 4 + u32::from(bytes) > 4 {
            self.now = self.now.max(self.arrival);
        }
    }

    /// Moves on by a word, as the core has no more use for the present one from this `cycle`.
    #[inline]
    fn finish_word(&mut self, cycle: u64, beat: u64) {
        self.arrival = beat + if self.pauses { cycle } else { self.arrival };
        self.pauses = self.arrival < cycle;
    }

    /// Advances time by the cycles that an instruction takes to execute.
    #[inline]
    pub fn spend(&mut self, cycles: u64) {
        self.now += cycles;
    }

    /// Accounts for a data load from flash. No timing is published for this, so the model treats it
    /// as one more fetch.
    #[inline]
    pub fn read_flash(&mut self, beat: u64) {
        self.now += beat - 1;
        self.arrival += beat;
    }

    /// Discards the prefetched words at a taken branch that ends just before address `end`, and
    /// starts to fetch its target. `old_beat` and `new_beat`, each 1 or 2, are the beats of the
    /// memory that is left and of the one that is entered.
    #[inline]
    pub fn jump(&mut self, end: u32, old_beat: u64, new_beat: u64) {
        if end & !3 != self.word {
            self.finish_word(self.now + 1, old_beat);
        }
        let earliest = self.now + REDIRECT_CYCLES;
        let idle_from = self.arrival + if self.pauses { 0 } else { old_beat };
        let off_beat = idle_from.saturating_sub(earliest) & (old_beat - 1);
        (self.word, self.arrival, self.pauses) = (NO_WORD, earliest + off_beat + new_beat, false);
    }
}

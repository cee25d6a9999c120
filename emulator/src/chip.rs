//! The core and the bus together: running, trapping, halting and resetting.

use crate::{
    FLASH_BYTES, Profiler, RAM_BYTES, Registers, Trap,
    bus::{Bus, is_flash, is_ram},
    csr::HaltCause,
    hart::Hart,
    instruction::Operation::*,
};

/// The entry of the vector table that serves every exception.
const HARD_FAULT: u32 = 3;

/// A CH32V003.
///
/// ```
/// // c.li a0, 5; c.addi a0, 1
/// let mut chip = snakelab_emulator::Chip::with_program(&[0x15, 0x45, 0x05, 0x05]);
/// chip.step().and(chip.step()).unwrap();
/// assert_eq!(chip.registers().x[10], 6);
/// ```
#[derive(Clone, Debug)]
pub struct Chip {
    pub(crate) hart: Hart,
    pub(crate) bus: Bus,
    pub(crate) is_halted: bool,
    /// Whether the chip has been reset since a debugger last acknowledged a reset.
    pub(crate) was_reset: bool,
    instructions: u64,
    profiler: Profiler,
    is_profiling: bool,
}

impl Chip {
    /// A chip just after power-on, with `program` at the start of its flash.
    ///
    /// # Panics
    ///
    /// If the program is larger than the flash.
    pub fn with_program(program: &[u8]) -> Self {
        let mut chip = Self {
            hart: Hart::default(),
            bus: Bus::new(),
            is_halted: false,
            was_reset: true,
            instructions: 0,
            profiler: Profiler::new(),
            is_profiling: true,
        };
        chip.write_flash(0, program);
        chip
    }

    /// Executes one instruction. If it traps, only the time of its fetch passes, and no handler is
    /// entered.
    #[inline(always)]
    pub fn step(&mut self) -> Result<(), Trap> {
        let pc = self.hart.registers.pc;
        let counted = self.counted_cycles();
        let executed = self.hart.step(&mut self.bus);
        self.profile(pc, counted);
        let instruction = executed?;
        self.instructions += 1;
        match (instruction.operation, instruction.rd) {
            (Jal | Jalr, 1..) => {
                self.profiler.call(pc, pc + u32::from(instruction.bytes), self.hart.registers.x[2])
            }
            (Jalr, 0) => self.profiler.jump(self.hart.registers.pc),
            _ => {}
        }
        Ok(())
    }

    /// Counts cycles in the profile that the program has waited at the next instruction.
    pub fn profile_wait(&mut self, cycles: u64) {
        let Registers { x, pc } = self.hart.registers;
        if self.is_profiling {
            self.profiler.count(pc, cycles, x[2]);
        }
    }

    /// Turns the profiler off or on. While it is on, as at first, it counts what SysTick counts.
    pub fn set_profiling(&mut self, is_on: bool) {
        self.is_profiling = is_on;
    }

    /// Executes up to `instructions` instructions, and stops before one that traps.
    pub fn run_to_trap(&mut self, instructions: u64) -> Result<(), Trap> {
        for _ in 0..instructions {
            self.step()?;
        }
        Ok(())
    }

    /// Runs up to `instructions` instructions, or until the chip halts or traps. Unlike
    /// [`Self::run_to_trap`], it then handles the trap as the hardware does.
    pub fn run(&mut self, instructions: u64) {
        if self.is_halted {
            return;
        }
        let is_stepping = self.hart.csrs.is_stepping();
        if let Err(trap) = self.run_to_trap(if is_stepping { 1 } else { instructions }) {
            self.take_trap(trap);
        }
        if is_stepping {
            self.halt(HaltCause::Step);
        }
    }

    /// The core's registers.
    pub fn registers(&self) -> Registers {
        self.hart.registers
    }

    /// Sets the core's registers, which takes the time of a jump.
    pub fn set_registers(&mut self, registers: Registers) {
        let pc = self.hart.registers.pc;
        let counted = self.counted_cycles();
        self.hart.registers = registers;
        self.hart.registers.x[0] = 0;
        self.hart.redirect(&self.bus, registers.pc);
        self.profile(pc, counted);
    }

    /// The content of the flash.
    pub fn flash(&self) -> &[u8; FLASH_BYTES] {
        self.bus.flash.bytes()
    }

    /// Writes to the flash directly, bypassing its controller.
    ///
    /// # Panics
    ///
    /// If the bytes reach beyond the flash.
    pub fn write_flash(&mut self, address: u32, bytes: &[u8]) {
        let place = address as usize..address as usize + bytes.len();
        self.bus.flash.change(place, |old| old.copy_from_slice(bytes));
    }

    /// The content of the RAM.
    pub fn ram(&self) -> &[u8; RAM_BYTES] {
        &self.bus.ram
    }

    /// Mutable access to the RAM.
    pub fn ram_mut(&mut self) -> &mut [u8; RAM_BYTES] {
        &mut self.bus.ram
    }

    /// The modelled cycles since the last reset.
    #[inline]
    pub fn cycles(&self) -> u64 {
        self.hart.fetcher.now()
    }

    /// The number of instructions executed since power-on.
    pub fn instructions(&self) -> u64 {
        self.instructions
    }

    /// The core's clock frequency in hertz, as the program has configured it.
    pub fn hertz(&self) -> u32 {
        self.bus.clock.hertz()
    }

    /// The wait states of the flash that the program has chosen.
    pub fn wait_states(&self) -> u64 {
        self.bus.flash.wait_states()
    }

    /// The execution profile since a debugger last reset the chip.
    pub fn profiler(&mut self) -> &mut Profiler {
        &mut self.profiler
    }

    /// The addresses of the calls that have not returned, and then that of the next instruction.
    pub fn call_stack(&self) -> Vec<u32> {
        self.profiler.current_stack(self.hart.registers.pc)
    }

    /// Like [`Self::call_stack`], with every level of a recursion, and the stack pointer at each address.
    pub fn stack_pointers(&self) -> Vec<(u32, u32)> {
        let Registers { x, pc } = self.hart.registers;
        self.profiler.open_calls().chain([(pc, x[2])]).collect()
    }

    /// Whether the next instruction uses only registers, flash and RAM, so that any RISC-V core
    /// would do the same with it.
    pub fn next_is_portable(&self) -> bool {
        let Registers { x, pc } = self.hart.registers;
        self.bus.instruction(pc).is_ok_and(|next| {
            let address = x[usize::from(next.rs1)].wrapping_add(next.immediate);
            match next.operation {
                Lb | Lh | Lw | Lbu | Lhu => is_ram(address) || is_flash(address),
                Sb | Sh | Sw => is_ram(address),
                Csrrw | Csrrs | Csrrc | Ecall | Ebreak | Mret | Illegal => false,
                _ => true,
            }
        })
    }

    /// The cycles since the last reset for which SysTick was on.
    #[inline(always)]
    pub fn counted_cycles(&self) -> u64 {
        self.bus.systick.cycles_on(self.cycles())
    }

    /// Charges the instruction at `pc` with the cycles that SysTick has counted since `before`.
    #[inline(always)]
    fn profile(&mut self, pc: u32, before: u64) {
        let cycles = self.counted_cycles() - before;
        if self.is_profiling && cycles > 0 && is_flash(pc) {
            self.profiler.count(pc, cycles, self.hart.registers.x[2]);
        }
    }

    /// Starts the program again, with a fresh [`Profiler`].
    pub(crate) fn restart(&mut self) {
        self.profiler = Profiler::new();
        self.reset();
    }

    pub(crate) fn halt(&mut self, cause: HaltCause) {
        if !self.is_halted {
            self.hart.csrs.record_halt(cause, self.hart.registers.pc);
            self.is_halted = true;
        }
    }

    pub(crate) fn resume(&mut self) {
        if self.is_halted {
            self.hart.redirect(&self.bus, self.hart.csrs.dpc);
            self.is_halted = false;
        }
    }

    fn reset(&mut self) {
        self.bus.reset();
        self.profiler.unwind();
        (self.hart, self.is_halted, self.was_reset) = (Hart::default(), false, true);
    }

    /// Handles a trap. The chip resets on a trap inside a handler, and on an `ebreak` that no
    /// debugger waits for.
    fn take_trap(&mut self, trap: Trap) {
        if trap == Trap::Breakpoint && self.hart.csrs.ebreak_halts() {
            return self.halt(HaltCause::Ebreak);
        }
        let handler =
            self.handler().filter(|_| trap != Trap::Breakpoint && !self.hart.is_handling_trap);
        if handler
            .is_none_or(|handler| self.hart.enter_handler(&mut self.bus, trap, handler).is_err())
        {
            self.reset();
        }
    }

    /// The address of the trap handler. The low bits of `mtvec` say whether there is a vector
    /// table, and whether it holds jumps or addresses.
    fn handler(&self) -> Option<u32> {
        let (base, mode) = (self.hart.csrs.mtvec & !3, self.hart.csrs.mtvec & 3);
        match mode {
            0 | 2 => Some(base),
            1 => Some(base + 4 * HARD_FAULT),
            _ => self.bus.load::<4>(base + 4 * HARD_FAULT, 0).ok().map(|address| address & !1),
        }
    }
}

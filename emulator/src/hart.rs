//! The core (a *hart*, in RISC-V's terms): what each instruction does, and how many cycles it
//! takes.

use crate::{
    bus::{Bus, is_flash},
    csr::Csrs,
    decode::bits,
    fetch::Fetcher,
    instruction::{Instruction, Operation::*, Trap},
};

/// The stack that the hardware takes at a trap, if the program has turned on its saving of
/// registers (the "hardware prologue and epilogue" of the QingKe V2 manual).
pub const TRAP_FRAME_BYTES: u32 = 48;
/// The registers in that frame: the ten that a callee may overwrite.
const SAVED_AT_A_TRAP: [usize; 10] = [1, 5, 6, 7, 10, 11, 12, 13, 14, 15];
const SP: usize = 2;

/// The general-purpose registers and the program counter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    /// x0 to x15.
    pub x: [u32; 16],
    /// The address of the next instruction.
    pub pc: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hart {
    pub registers: Registers,
    pub csrs: Csrs,
    pub fetcher: Fetcher,
    /// Whether the core is between a trap and the `mret` that ends its handler.
    pub is_handling_trap: bool,
}

impl Hart {
    /// Fetches and executes one instruction, and returns it. A trap leaves registers and memory as
    /// they were.
    #[inline(always)]
    pub fn step(&mut self, bus: &mut Bus) -> Result<Instruction, Trap> {
        let pc = self.registers.pc;
        let instruction = bus.instruction(pc)?;
        self.fetcher.wait_for(pc, instruction.bytes, bus.beat(pc));
        self.execute(instruction, bus).map(|()| instruction)
    }

    #[inline(always)]
    pub fn execute(&mut self, instruction: Instruction, bus: &mut Bus) -> Result<(), Trap> {
        let Instruction { operation, rd, rs1, rs2, bytes, immediate } = instruction;
        let pc = self.registers.pc;
        let x = &self.registers.x;
        let (a, b) = (x[usize::from(rs1 % 16)], x[usize::from(rs2 % 16)]);
        let operand = b.wrapping_add(immediate);
        let address = a.wrapping_add(immediate);
        let after = pc.wrapping_add(bytes.into());
        let relative = pc.wrapping_add(immediate);
        let mut next = after;
        let mut branch = |hart: &mut Self, bus: &Bus, is_taken: bool, target: u32| {
            if is_taken {
                hart.fetcher.jump(after, bus.beat(pc), bus.beat(target));
                next = target;
            }
            after
        };
        let result = match operation {
            Add => a.wrapping_add(operand),
            Sub => a.wrapping_sub(operand),
            Sll => a.wrapping_shl(operand),
            Slt => ((a as i32) < operand as i32).into(),
            Sltu => (a < operand).into(),
            Xor => a ^ operand,
            Srl => a.wrapping_shr(operand),
            Sra => (a as i32).wrapping_shr(operand) as u32,
            Or => a | operand,
            And => a & operand,
            Auipc => relative,
            Jal => branch(self, bus, true, relative),
            Jalr => branch(self, bus, true, address & !1),
            Beq => branch(self, bus, a == b, relative),
            Bne => branch(self, bus, a != b, relative),
            Blt => branch(self, bus, (a as i32) < b as i32, relative),
            Bge => branch(self, bus, a as i32 >= b as i32, relative),
            Bltu => branch(self, bus, a < b, relative),
            Bgeu => branch(self, bus, a >= b, relative),
            Lb => self.load::<1>(bus, address)? as i8 as u32,
            Lh => self.load::<2>(bus, address)? as i16 as u32,
            Lw => self.load::<4>(bus, address)?,
            Lbu => self.load::<1>(bus, address)?,
            Lhu => self.load::<2>(bus, address)?,
            Sb => self.store::<1>(bus, address, b)?,
            Sh => self.store::<2>(bus, address, b)?,
            Sw => self.store::<4>(bus, address, b)?,
            Csrrw => self.change_csr(immediate, a, |_, given| given)?,
            Csrrs => self.change_csr(immediate, a, |old, given| old | given)?,
            Csrrc => self.change_csr(immediate, a, |old, given| old & !given)?,
            Mret => {
                self.leave_handler(bus)?;
                branch(self, bus, true, self.csrs.mepc)
            }
            Ecall => return Err(Trap::EnvironmentCall),
            Ebreak => return Err(Trap::Breakpoint),
            Illegal => return Err(Trap::IllegalInstruction),
        };
        // An instruction without a result has x0 as its `rd`.
        self.registers.x[usize::from(rd % 16)] = result;
        self.registers.x[0] = 0;
        self.registers.pc = next;
        self.fetcher.spend(1);
        Ok(())
    }

    /// Enters the handler of a trap. That fails if the stack cannot take the registers.
    pub fn enter_handler(&mut self, bus: &mut Bus, trap: Trap, handler: u32) -> Result<(), Trap> {
        if self.csrs.saves_registers() {
            let x = &mut self.registers.x;
            x[SP] = x[SP].wrapping_sub(TRAP_FRAME_BYTES);
            for (register, address) in trap_frame(x[SP]) {
                bus.store::<4>(address, x[register], self.fetcher.now())?;
            }
        }
        (self.csrs.mepc, self.csrs.mcause) = (self.registers.pc, trap as u32);
        self.is_handling_trap = true;
        self.redirect(bus, handler);
        Ok(())
    }

    #[cold]
    fn leave_handler(&mut self, bus: &Bus) -> Result<(), Trap> {
        if self.is_handling_trap && self.csrs.saves_registers() {
            let mut x = self.registers.x;
            for (register, address) in trap_frame(x[SP]) {
                x[register] = bus.load::<4>(address, self.fetcher.now())?;
            }
            x[SP] = x[SP].wrapping_add(TRAP_FRAME_BYTES);
            self.registers.x = x;
        }
        self.is_handling_trap = false;
        Ok(())
    }

    /// Continues execution at `target`, at the cost of a taken branch.
    pub fn redirect(&mut self, bus: &Bus, target: u32) {
        self.fetcher.jump(self.registers.pc, 1, bus.beat(target));
        self.fetcher.spend(1);
        self.registers.pc = target;
    }

    #[inline(always)]
    fn load<const BYTES: usize>(&mut self, bus: &Bus, address: u32) -> Result<u32, Trap> {
        let value = bus.load::<BYTES>(address, self.fetcher.now())?;
        if is_flash(address) {
            self.fetcher.read_flash(bus.beat(address));
        }
        self.fetcher.spend(1);
        Ok(value)
    }

    #[inline(always)]
    fn store<const BYTES: usize>(
        &mut self,
        bus: &mut Bus,
        address: u32,
        value: u32,
    ) -> Result<u32, Trap> {
        bus.store::<BYTES>(address, value, self.fetcher.now())?;
        self.fetcher.spend(1);
        Ok(value)
    }

    #[cold]
    fn change_csr(
        &mut self,
        immediate: u32,
        source: u32,
        change: fn(u32, u32) -> u32,
    ) -> Result<u32, Trap> {
        let number = bits(immediate, 11, 0);
        let given = source | immediate >> 12;
        self.csrs.exchange(number, |old| change(old, given)).ok_or(Trap::IllegalInstruction)
    }
}

/// Each saved register and its address, in the frame that starts at `sp`. The order is assumed.
fn trap_frame(sp: u32) -> impl Iterator<Item = (usize, u32)> {
    let offsets = (0..TRAP_FRAME_BYTES).step_by(4).rev();
    SAVED_AT_A_TRAP.into_iter().zip(offsets.map(move |offset| sp.wrapping_add(offset)))
}

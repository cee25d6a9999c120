//! What is known of the registers at a place in a function, whatever the input: an abstract
//! interpretation that follows the stack pointer and the targets of jumps.

use std::ops::{Index, IndexMut};

use snakelab_emulator::{Instruction, Operation};

pub const RA: u8 = 1;
pub const SP: u8 = 2;
pub const A0: u8 = 10;
/// The registers that a callee restores: sp, s0 and s1.
const CALLEE_SAVED: [u8; 3] = [SP, 8, 9];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Unknown,
    Constant(u32),
    /// The address this many bytes below the stack pointer at the function's entry.
    Stack(i32),
    ReturnAddress,
    /// This address plus an unknown index.
    Indexed(u32),
    /// Some word of the table at the address `table`, plus `base`.
    TableEntry {
        table: u32,
        base: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Registers([Value; 16]);

/// A set of registers, with a bit for each.
pub type RegisterSet = u16;

impl Value {
    pub fn offset(self, bytes: u32) -> Self {
        match self {
            _ if bytes == 0 => self,
            Self::Constant(value) => Self::Constant(value.wrapping_add(bytes)),
            Self::Stack(depth) => Self::Stack(depth.wrapping_sub(bytes.cast_signed())),
            Self::Indexed(base) => Self::Indexed(base.wrapping_add(bytes)),
            Self::TableEntry { table, base } => {
                Self::TableEntry { table, base: base.wrapping_add(bytes) }
            }
            _ => Self::Unknown,
        }
    }

    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unknown, Self::Constant(base)) | (Self::Constant(base), Self::Unknown) => {
                Self::Indexed(base)
            }
            (Self::Indexed(_), _) | (_, Self::Indexed(_)) => Self::Unknown,
            (value, Self::Constant(bytes)) | (Self::Constant(bytes), value) => value.offset(bytes),
            _ => Self::Unknown,
        }
    }
}

impl Registers {
    pub fn at_entry() -> Self {
        let mut registers = Self([Value::Unknown; _]);
        registers[0] = Value::Constant(0);
        registers[RA] = Value::ReturnAddress;
        registers[SP] = Value::Stack(0);
        registers
    }

    /// The value that the instruction at `pc` writes, unless it is a jump.
    pub fn result(&self, instruction: Instruction, pc: u32) -> Value {
        let Instruction { operation, rs1, rs2, immediate, .. } = instruction;
        match (operation, self[rs1], self[rs2]) {
            (Operation::Add, first, _) if rs2 == 0 => first.offset(immediate),
            (Operation::Add, _, second) if rs1 == 0 => second,
            (Operation::Add, first, second) => first.plus(second),
            (Operation::Sub, first, Value::Constant(bytes)) => first.offset(bytes.wrapping_neg()),
            (Operation::Auipc, ..) => Value::Constant(pc.wrapping_add(immediate)),
            (Operation::Lw, Value::Indexed(table), _) => {
                Value::TableEntry { table: table.wrapping_add(immediate), base: 0 }
            }
            _ => Value::Unknown,
        }
    }

    /// Forgets what a callee may have overwritten.
    pub fn forget(&mut self, written: RegisterSet) {
        for register in (1..16).filter(|it| written & 1 << it != 0 && !CALLEE_SAVED.contains(it)) {
            self[register] = Value::Unknown;
        }
    }

    /// What holds on both of two paths.
    pub fn join(mut self, other: &Self) -> Self {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            if ours != theirs {
                *ours = Value::Unknown;
            }
        }
        self
    }
}

impl Index<u8> for Registers {
    type Output = Value;

    fn index(&self, register: u8) -> &Value {
        &self.0[usize::from(register)]
    }
}

impl IndexMut<u8> for Registers {
    fn index_mut(&mut self, register: u8) -> &mut Value {
        &mut self.0[usize::from(register)]
    }
}

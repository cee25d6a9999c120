//! The instructions of RV32E, and why one can fail.

/// A decoded instruction. Fields that it has no use for are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are those of the RISC-V specification")]
pub struct Instruction {
    pub operation: Operation,
    pub rd: u8,
    pub rs1: u8,
    pub rs2: u8,
    /// The length of the encoding: 2 or 4.
    pub bytes: u8,
    pub immediate: u32,
}

/// Arithmetic works on `rs1` and `rs2 + immediate`. One of those two is always zero, so `Add` is
/// also `addi`, `li` and `lui`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
#[allow(missing_docs, reason = "the names are those of the RISC-V specification")]
pub enum Operation {
    Add, Sub, Sll, Slt, Sltu, Xor, Srl, Sra, Or, And,
    Auipc, Jal, Jalr,
    Beq, Bne, Blt, Bge, Bltu, Bgeu,
    Lb, Lh, Lw, Lbu, Lhu,
    Sb, Sh, Sw,
    /// The immediate holds the CSR's number in its low 12 bits, and above them the constant of the
    /// immediate forms such as `csrrwi`.
    Csrrw, Csrrs, Csrrc,
    Ecall, Ebreak, Mret,
    Illegal,
}

/// Why an instruction was not executed, as `mcause` numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are those of the RISC-V specification")]
pub enum Trap {
    InstructionFault = 1,
    IllegalInstruction = 2,
    Breakpoint = 3,
    LoadMisaligned = 4,
    LoadFault = 5,
    StoreMisaligned = 6,
    StoreFault = 7,
    EnvironmentCall = 11,
}

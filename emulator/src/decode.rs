//! How instructions are encoded.

use crate::instruction::{
    Instruction,
    Operation::{self, *},
};

const RA: u32 = 1;
const SP: u32 = 2;

/// The bits of `word` from `high` down to `low`.
pub(crate) const fn bits(word: u32, high: u32, low: u32) -> u32 {
    word << (31 - high) >> (31 - high + low)
}

/// Sign-extends `value`, whose sign is in bit `sign`.
const fn sign_extend(value: u32, sign: u32) -> u32 {
    ((value << (31 - sign)) as i32 >> (31 - sign)) as u32
}

/// Assembles an immediate from scattered bits. Each piece `(high, low, place)` moves bits `high` to
/// `low` of `word` to position `place`.
fn gather(word: u32, pieces: &[(u32, u32, u32)]) -> u32 {
    pieces.iter().fold(0, |value, &(high, low, place)| value | bits(word, high, low) << place)
}

impl Instruction {
    /// Decodes the instruction that starts in the low half of `word`.
    pub fn decode(word: u32) -> Self {
        let is_compressed = word & 3 != 3;
        let fields = if is_compressed { compressed(word) } else { full_size(word) };
        // RV32E has no registers from x16 up.
        let (operation, [rd, rs1, rs2], immediate) = fields
            .filter(|(_, registers, _)| registers.iter().all(|&register| register < 16))
            .unwrap_or((Illegal, [0; 3], 0));
        let bytes = if is_compressed { 2 } else { 4 };
        Self { operation, rd: rd as u8, rs1: rs1 as u8, rs2: rs2 as u8, bytes, immediate }
    }
}

/// An operation, its `rd`, `rs1` and `rs2`, and its immediate.
type Fields = (Operation, [u32; 3], u32);

fn full_size(word: u32) -> Option<Fields> {
    let (rd, rs1, rs2) = (bits(word, 11, 7), bits(word, 19, 15), bits(word, 24, 20));
    let (funct3, funct7) = (bits(word, 14, 12), bits(word, 31, 25));
    let by_funct3 =
        |operations: [Operation; 8]| Some(operations[funct3 as usize]).filter(|&o| o != Illegal);
    let short = sign_extend(bits(word, 31, 20), 11);
    let upper = bits(word, 31, 12) << 12;
    Some(match bits(word, 6, 0) {
        0x37 => (Add, [rd, 0, 0], upper),
        0x17 => (Auipc, [rd, 0, 0], upper),
        0x6f => {
            let offset = gather(word, &[(31, 31, 20), (30, 21, 1), (20, 20, 11), (19, 12, 12)]);
            (Jal, [rd, 0, 0], sign_extend(offset, 20))
        }
        0x67 if funct3 == 0 => (Jalr, [rd, rs1, 0], short),
        0x63 => {
            let offset = gather(word, &[(31, 31, 12), (30, 25, 5), (11, 8, 1), (7, 7, 11)]);
            let operation = by_funct3([Beq, Bne, Illegal, Illegal, Blt, Bge, Bltu, Bgeu])?;
            (operation, [0, rs1, rs2], sign_extend(offset, 12))
        }
        0x03 => {
            (by_funct3([Lb, Lh, Lw, Illegal, Lbu, Lhu, Illegal, Illegal])?, [rd, rs1, 0], short)
        }
        0x23 => {
            let operation = *[Sb, Sh, Sw].get(funct3 as usize)?;
            (operation, [0, rs1, rs2], sign_extend(funct7 << 5 | rd, 11))
        }
        0x13 if funct3 & 3 == 1 => (arithmetic(funct3, funct7)?, [rd, rs1, 0], rs2),
        0x13 => (arithmetic(funct3, 0)?, [rd, rs1, 0], short),
        0x33 => (arithmetic(funct3, funct7)?, [rd, rs1, rs2], 0),
        // With one core and no cache, a fence has nothing to wait for.
        0x0f if funct3 <= 1 => (Add, [0; 3], 0),
        0x73 if word == 0x0000_0073 => (Ecall, [0; 3], 0),
        0x73 if word == 0x0010_0073 => (Ebreak, [0; 3], 0),
        0x73 if word == 0x3020_0073 => (Mret, [0; 3], 0),
        0x73 => {
            let operation =
                by_funct3([Illegal, Csrrw, Csrrs, Csrrc, Illegal, Csrrw, Csrrs, Csrrc])?;
            let (rs1, constant) = if funct3 < 4 { (rs1, 0) } else { (0, rs1) };
            (operation, [rd, rs1, 0], constant << 12 | bits(word, 31, 20))
        }
        _ => return None,
    })
}

/// Multiplication and division would have a `funct7` of 1; the core has neither.
fn arithmetic(funct3: u32, funct7: u32) -> Option<Operation> {
    match (funct7, funct3) {
        (0, _) => Some([Add, Sll, Slt, Sltu, Xor, Srl, Or, And][funct3 as usize]),
        (0x20, 0) => Some(Sub),
        (0x20, 5) => Some(Sra),
        _ => None,
    }
}

/// Decodes a 16-bit instruction of the C extension.
fn compressed(word: u32) -> Option<Fields> {
    let rd = bits(word, 11, 7);
    let rs2 = bits(word, 6, 2);
    let bit12 = bits(word, 12, 12);
    // Three-bit fields name x8 to x15.
    let (upper, lower) = (8 + bits(word, 9, 7), 8 + bits(word, 4, 2));
    let small = sign_extend(bit12 << 5 | rs2, 5);
    let word_offset = gather(word, &[(12, 10, 3), (6, 6, 2), (5, 5, 6)]);
    let unless_zero = |value: u32| Some(value).filter(|&value| value != 0);
    Some(match (bits(word, 1, 0), bits(word, 15, 13)) {
        (0, 0) => {
            let offset = gather(word, &[(12, 11, 4), (10, 7, 6), (6, 6, 2), (5, 5, 3)]);
            (Add, [lower, SP, 0], unless_zero(offset)?)
        }
        (0, 2) => (Lw, [lower, upper, 0], word_offset),
        (0, 6) => (Sw, [0, upper, lower], word_offset),
        (1, 0) => (Add, [rd, rd, 0], small),
        (1, 1) => (Jal, [RA, 0, 0], jump_offset(word)),
        (1, 2) => (Add, [rd, 0, 0], small),
        (1, 3) if rd == SP => {
            let offset = gather(word, &[(12, 12, 9), (6, 6, 4), (5, 5, 6), (4, 3, 7), (2, 2, 5)]);
            (Add, [SP, SP, 0], unless_zero(sign_extend(offset, 9))?)
        }
        (1, 3) => (Add, [rd, 0, 0], unless_zero(small << 12)?),
        (1, 4) => match (bit12, bits(word, 11, 10)) {
            (0, 0) => (Srl, [upper, upper, 0], rs2),
            (0, 1) => (Sra, [upper, upper, 0], rs2),
            (_, 2) => (And, [upper, upper, 0], small),
            (0, 3) => ([Sub, Xor, Or, And][bits(word, 6, 5) as usize], [upper, upper, lower], 0),
            _ => return None,
        },
        (1, 5) => (Jal, [0; 3], jump_offset(word)),
        (1, 6) => (Beq, [0, upper, 0], branch_offset(word)),
        (1, 7) => (Bne, [0, upper, 0], branch_offset(word)),
        (2, 0) if bit12 == 0 => (Sll, [rd, rd, 0], rs2),
        (2, 2) if rd != 0 => (Lw, [rd, SP, 0], gather(word, &[(12, 12, 5), (6, 4, 2), (3, 2, 6)])),
        (2, 4) => match (bit12, rd, rs2) {
            (0, 0, 0) => return None,
            (0, _, 0) => (Jalr, [0, rd, 0], 0),
            (0, _, _) => (Add, [rd, 0, rs2], 0),
            (_, 0, 0) => (Ebreak, [0; 3], 0),
            (_, _, 0) => (Jalr, [RA, rd, 0], 0),
            _ => (Add, [rd, rd, rs2], 0),
        },
        (2, 6) => (Sw, [0, SP, rs2], gather(word, &[(12, 9, 2), (8, 7, 6)])),
        _ => return None,
    })
}

fn jump_offset(word: u32) -> u32 {
    let high = gather(word, &[(12, 12, 11), (11, 11, 4), (10, 9, 8), (8, 8, 10)]);
    sign_extend(high | gather(word, &[(7, 7, 6), (6, 6, 7), (5, 3, 1), (2, 2, 5)]), 11)
}

fn branch_offset(word: u32) -> u32 {
    sign_extend(gather(word, &[(12, 12, 8), (11, 10, 3), (6, 5, 6), (4, 3, 1), (2, 2, 5)]), 8)
}

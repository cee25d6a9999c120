//! The debug module of the RISC-V debug specification 0.13: abstract access to registers, and a
//! program buffer for everything else. Its fixed values are from the logs of real chips.

use crate::{
    Chip, Fault, Trap,
    csr::HaltCause,
    decode::bits,
    instruction::{Instruction, Operation},
};

const DATA0: u8 = 0x04;
const DATA1: u8 = 0x05;
const DMCONTROL: u8 = 0x10;
const DMSTATUS: u8 = 0x11;
const HARTINFO: u8 = 0x12;
const ABSTRACTCS: u8 = 0x16;
const COMMAND: u8 = 0x17;
const ABSTRACTAUTO: u8 = 0x18;
const PROGBUF0: u8 = 0x20;
const PROGBUF7: u8 = 0x27;

// The bits of `dmcontrol`.
const ACTIVE: u32 = 1 << 0;
const RESET: u32 = 1 << 1;
const ACKNOWLEDGE_RESET: u32 = 1 << 28;
const RESUME_REQUEST: u32 = 1 << 30;
const HALT_REQUEST: u32 = 1 << 31;

// The bits of `dmstatus`. With one core, "any" and "all" are set together.
const VERSION_AND_AUTHENTICATED: u32 = 0x0040_0082;
const HALTED: u32 = 0b11 << 8;
const RUNNING: u32 = 0b11 << 10;
const UNAVAILABLE: u32 = 0b11 << 12;
const RESUMED: u32 = 0b11 << 16;
const WAS_RESET: u32 = 0b11 << 18;

const HARTINFO_VALUE: u32 = 0x0021_20f4;
/// The read-only bits of `abstractcs`: eight words of program buffer, and two of data.
const ABSTRACTCS_SIZES: u32 = 0x0800_0002;

// The writable bits of `abstractauto`.
const REPEAT_FOR_DATA: u32 = 0b11;
const REPEAT_FOR_PROGRAM: u32 = 0xff << 16;

// The bits of a command.
const WRITE: u32 = 1 << 16;
const TRANSFER: u32 = 1 << 17;
const RUN_PROGRAM: u32 = 1 << 18;
/// The register number of x0 in an abstract command. Lower numbers address CSRs.
const X0: u32 = 0x1000;

/// The chip runs only when the debugger polls its status, and then for this many instructions. Its
/// behaviour therefore never depends on the host's speed.
const INSTRUCTIONS_PER_POLL: u64 = 4_000_000;

/// A real chip needs a while to come out of a reset and to resume (probe-rs/probe-rs#1874 and
/// #1876). No time is published, so these are the polls of the status that still show the old state.
const POLLS_FOR_RESET: u32 = 5;
const POLLS_FOR_RESUME: u32 = 1;

/// Why a command failed, as `abstractcs` numbers it.
#[derive(Clone, Copy)]
enum Failure {
    NotSupported = 2,
    Exception = 3,
    NotHalted = 4,
}

#[derive(Debug, Default)]
pub(crate) struct DebugModule {
    control: u32,
    has_resumed: bool,
    /// The polls until the last reset or resume shows. Meanwhile the core takes no command.
    polls_to_wait: u32,
    /// The first failure since the debugger cleared it, or 0.
    failure: u32,
    command: u32,
    /// The `abstractauto` register: each bit lets an access to one word of the data or of the
    /// program buffer repeat the command.
    repeat: u32,
    data: [u32; 2],
    program: [u32; 8],
}

impl DebugModule {
    pub fn read(&mut self, chip: &mut Chip, address: u8) -> u32 {
        match address {
            DATA0 | DATA1 => {
                let value = self.data[usize::from(address - DATA0)];
                self.repeat_for(chip, address);
                value
            }
            DMCONTROL => self.control,
            DMSTATUS if self.polls_to_wait > 0 => {
                self.polls_to_wait -= 1;
                VERSION_AND_AUTHENTICATED | if self.has_resumed { HALTED } else { UNAVAILABLE }
            }
            DMSTATUS => {
                chip.run(INSTRUCTIONS_PER_POLL);
                let flag = |is_set, bits| if is_set { bits } else { 0 };
                let state = if chip.is_halted { HALTED } else { RUNNING };
                let events = flag(self.has_resumed, RESUMED) | flag(chip.was_reset, WAS_RESET);
                VERSION_AND_AUTHENTICATED | state | events
            }
            HARTINFO => HARTINFO_VALUE,
            ABSTRACTCS => ABSTRACTCS_SIZES | self.failure << 8,
            ABSTRACTAUTO => self.repeat,
            PROGBUF0..=PROGBUF7 => {
                self.repeat_for(chip, address);
                self.program[usize::from(address - PROGBUF0)]
            }
            _ => 0,
        }
    }

    pub fn write(&mut self, chip: &mut Chip, address: u8, value: u32) {
        match address {
            DATA0 | DATA1 => {
                self.data[usize::from(address - DATA0)] = value;
                self.repeat_for(chip, address);
            }
            DMCONTROL => self.control(chip, value),
            ABSTRACTCS => self.failure &= !bits(value, 10, 8),
            COMMAND if self.failure == 0 => {
                self.command = value;
                self.run_command(chip);
            }
            ABSTRACTAUTO if chip.bus.connection.lacks_autoexec => {
                self.repeat = value & REPEAT_FOR_DATA;
            }
            ABSTRACTAUTO => self.repeat = value & (REPEAT_FOR_DATA | REPEAT_FOR_PROGRAM),
            PROGBUF0..=PROGBUF7 => {
                self.program[usize::from(address - PROGBUF0)] = value;
                self.repeat_for(chip, address);
            }
            _ => {}
        }
    }

    fn control(&mut self, chip: &mut Chip, value: u32) {
        self.control = value & (ACTIVE | RESET);
        if value & ACTIVE == 0 {
            (self.failure, self.repeat) = (0, 0);
            return;
        }
        if value & RESET != 0 {
            chip.restart();
            (self.has_resumed, self.polls_to_wait) = (false, POLLS_FOR_RESET);
        }
        if value & ACKNOWLEDGE_RESET != 0 {
            chip.was_reset = false;
        }
        if value & HALT_REQUEST != 0 {
            chip.halt(HaltCause::Request);
        } else if value & RESUME_REQUEST != 0 {
            (self.has_resumed, self.polls_to_wait) = (true, POLLS_FOR_RESUME);
            chip.resume();
        }
    }

    fn repeat_for(&mut self, chip: &mut Chip, address: u8) {
        let bit = if address < PROGBUF0 { address - DATA0 } else { 16 + address - PROGBUF0 };
        if self.repeat >> bit & 1 != 0 && self.failure == 0 {
            self.run_command(chip);
        }
    }

    fn run_command(&mut self, chip: &mut Chip) {
        self.failure = self.try_command(chip).map_or_else(|failure| failure as u32, |()| 0);
    }

    fn try_command(&mut self, chip: &mut Chip) -> Result<(), Failure> {
        let kind = bits(self.command, 31, 24);
        let size = bits(self.command, 22, 20);
        let transfers = self.command & TRANSFER != 0;
        // Only registers can be accessed, and only 32 bits of them.
        if kind != 0 || transfers && size != 2 {
            return Err(Failure::NotSupported);
        } else if !chip.is_halted || self.polls_to_wait > 0 {
            return Err(Failure::NotHalted);
        }
        if transfers {
            self.transfer(chip).ok_or(Failure::Exception)?;
        }
        if self.command & RUN_PROGRAM != 0 {
            self.run_program(chip).map_err(|_| Failure::Exception)?;
        }
        Ok(())
    }

    fn transfer(&mut self, chip: &mut Chip) -> Option<()> {
        let number = bits(self.command, 15, 0);
        let hart = &mut chip.hart;
        let new = (self.command & WRITE != 0).then_some(self.data[0]);
        let old = match number.checked_sub(X0) {
            None => hart.csrs.exchange(number, |old| new.unwrap_or(old))?,
            Some(0) => 0,
            Some(index) => {
                let register = hart.registers.x.get_mut(index as usize)?;
                std::mem::replace(register, new.unwrap_or(*register))
            }
        };
        self.data[0] = new.unwrap_or(old);
        Some(())
    }

    /// Runs the program buffer straight through, up to an `ebreak` or its end.
    fn run_program(&self, chip: &mut Chip) -> Result<(), Trap> {
        let word = |index: usize| self.program.get(index).map_or(0, |&word| u64::from(word));
        let mut offset = 0;
        while offset < size_of_val(&self.program) {
            let pair = word(offset / 4) | word(offset / 4 + 1) << 32;
            let instruction = Instruction::decode((pair >> (offset % 4 * 8)) as u32);
            if instruction.operation == Operation::Ebreak {
                break;
            }
            execute_with_faults(chip, instruction)?;
            offset += usize::from(instruction.bytes);
        }
        Ok(())
    }
}

/// Executes an instruction of the program buffer, and flips a bit of the word that it loads or
/// stores if an injected [`Fault`] says so.
fn execute_with_faults(chip: &mut Chip, instruction: Instruction) -> Result<(), Trap> {
    const FLIPPED_BIT: u32 = 1 << 9;
    let Instruction { operation, rd, rs1, rs2, immediate, .. } = instruction;
    let address = chip.hart.registers.x[usize::from(rs1)].wrapping_add(immediate);
    if operation == Operation::Sw && chip.bus.fault == Some(Fault::GarbledWrite(address)) {
        chip.hart.registers.x[usize::from(rs2)] ^= FLIPPED_BIT;
    }
    chip.hart.execute(instruction, &mut chip.bus)?;
    if operation == Operation::Lw && chip.bus.fault == Some(Fault::GarbledRead(address)) {
        chip.hart.registers.x[usize::from(rd)] ^= FLIPPED_BIT;
    }
    Ok(())
}

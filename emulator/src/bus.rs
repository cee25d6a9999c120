//! The memory map.

use crate::{
    FLASH_BYTES, Fault, Trap, clock::Clock, flash::Flash, instruction::Instruction,
    quirk::Connection, systick::SysTick,
};

/// The size of the RAM.
pub const RAM_BYTES: usize = 2 << 10;
/// The address of the RAM.
pub const RAM_START: u32 = 0x2000_0000;

const FLASH_ALIAS: u32 = 0x0800_0000;
const BOOT_AREA_BYTES: u32 = 1920;
/// Every word of the boot area: two `c.j 0`, which stand for a bootloader that waits.
const BOOTLOADER: u32 = 0xa001_a001;
const CHIP_ID: u32 = 0x1fff_f7c4;
const RCC: u32 = 0x4002_1000;
const FLASH_CONTROLLER: u32 = 0x4002_2000;
/// The interrupt controller's sleep settings, which start-up code writes.
const PFIC_SCTLR: u32 = 0xe000_ed10;
const SYSTICK: u32 = 0xe000_f000;

/// The ID of a CH32V003F4P6.
const F4P6: u32 = 0x0030_0500;
/// What RAM is filled with at power-on. Real RAM holds arbitrary values then, and zeros would hide
/// a missing initialisation.
const POWER_ON_RAM_BYTE: u8 = 0xc3;

#[inline]
pub(crate) fn is_flash(address: u32) -> bool {
    (address & !FLASH_ALIAS) < FLASH_BYTES as u32
}

#[inline]
pub(crate) fn is_ram(address: u32) -> bool {
    address.wrapping_sub(RAM_START) < RAM_BYTES as u32
}

#[derive(Clone, Debug)]
pub(crate) struct Bus {
    pub ram: [u8; RAM_BYTES],
    pub flash: Flash,
    pub clock: Clock,
    pub systick: SysTick,
    pub fault: Option<Fault>,
    pub connection: Connection,
    /// The addresses below this are not the flash, since the last reset was in boot mode.
    lowest_flash_address: u32,
    sleep_settings: u32,
}

impl Bus {
    pub fn new() -> Self {
        Self {
            ram: [POWER_ON_RAM_BYTE; _],
            flash: Flash::erased(),
            clock: Clock::AT_RESET,
            systick: SysTick::default(),
            fault: None,
            connection: Connection::default(),
            lowest_flash_address: 0,
            sleep_settings: 0,
        }
    }

    /// Resets the peripherals. Memory keeps its content.
    pub fn reset(&mut self) {
        self.flash.reset();
        self.lowest_flash_address = if self.flash.is_in_boot_mode { FLASH_ALIAS } else { 0 };
        (self.clock, self.systick, self.sleep_settings) = (Clock::AT_RESET, SysTick::default(), 0);
    }

    /// The length of a beat at `address`: the cycles that its memory takes to deliver one word.
    #[inline]
    pub fn beat(&self, address: u32) -> u64 {
        if address < RAM_START { 1 + self.flash.wait_states() } else { 1 }
    }

    #[inline(always)]
    pub fn instruction(&self, pc: u32) -> Result<Instruction, Trap> {
        if self.maps_flash(pc) { Ok(self.flash.instruction(pc)) } else { self.decode(pc) }
    }

    #[inline(always)]
    fn maps_flash(&self, address: u32) -> bool {
        is_flash(address) && address >= self.lowest_flash_address
    }

    /// Decodes an instruction of the boot area or the RAM.
    #[cold]
    fn decode(&self, pc: u32) -> Result<Instruction, Trap> {
        if pc < BOOT_AREA_BYTES {
            return Ok(Instruction::decode(BOOTLOADER));
        }
        let half = |address| is_ram(address).then(|| read::<2>(&self.ram, address));
        let low = half(pc).ok_or(Trap::InstructionFault)?;
        Ok(Instruction::decode(low | half(pc + 2).unwrap_or(0) << 16))
    }

    #[inline(always)]
    pub fn load<const BYTES: usize>(&self, address: u32, now: u64) -> Result<u32, Trap> {
        if !address.is_multiple_of(BYTES as u32) {
            Err(Trap::LoadMisaligned)
        } else if is_ram(address) {
            Ok(read::<BYTES>(&self.ram, address))
        } else if self.maps_flash(address) {
            Ok(read::<BYTES>(self.flash.bytes(), address))
        } else {
            self.read_register(address, now).filter(|_| BYTES == 4).ok_or(Trap::LoadFault)
        }
    }

    #[inline(always)]
    pub fn store<const BYTES: usize>(
        &mut self,
        address: u32,
        value: u32,
        now: u64,
    ) -> Result<(), Trap> {
        if !address.is_multiple_of(BYTES as u32) {
            Err(Trap::StoreMisaligned)
        } else if is_ram(address) {
            let place = &mut self.ram[address as usize % RAM_BYTES..][..BYTES];
            place.copy_from_slice(&value.to_le_bytes()[..BYTES]);
            Ok(())
        } else if BYTES == 4 {
            self.write_register(address, value, now).ok_or(Trap::StoreFault)
        } else {
            Err(Trap::StoreFault)
        }
    }

    #[cold]
    fn read_register(&self, address: u32, now: u64) -> Option<u32> {
        match split(address) {
            (RCC, offset) => self.clock.read(offset),
            (FLASH_CONTROLLER, offset) => self.flash.read_register(offset),
            (SYSTICK, offset) => self.systick.read(offset, now),
            _ if address < BOOT_AREA_BYTES => Some(BOOTLOADER),
            _ if address == PFIC_SCTLR => Some(self.sleep_settings),
            _ if address == CHIP_ID && self.fault == Some(Fault::GarbageId) => Some(0xe339_e339),
            _ => (address == CHIP_ID).then_some(F4P6),
        }
    }

    #[cold]
    fn write_register(&mut self, address: u32, value: u32, now: u64) -> Option<()> {
        match split(address) {
            (RCC, offset) => self.clock.write(offset, value),
            (FLASH_CONTROLLER, offset) => self.flash.write_register(offset, value, self.fault),
            (SYSTICK, offset) => self.systick.write(offset, value, now),
            _ if self.maps_flash(address) => self.flash.latch(address, value),
            _ => (address == PFIC_SCTLR).then(|| self.sleep_settings = value),
        }
    }
}

/// Splits an address into a peripheral's base address and a register's offset.
fn split(address: u32) -> (u32, u32) {
    (address & !0x3ff, address & 0x3ff)
}

/// Reads from a memory whose size is a power of two, and which starts at a multiple of that.
#[inline(always)]
fn read<const BYTES: usize>(memory: &[u8], address: u32) -> u32 {
    let mut word = [0; 4];
    word[..BYTES].copy_from_slice(&memory[address as usize % memory.len()..][..BYTES]);
    u32::from_le_bytes(word)
}

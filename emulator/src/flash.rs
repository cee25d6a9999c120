//! The flash and its controller, with the fast mode of 64-byte pages that probe-rs uses.
//!
//! Erasing and programming take no time. The registers are as in github.com/cnlohr/ch32fun.

use std::ops::Range;

use crate::{Fault, instruction::Instruction};

/// The size of the flash, which is at 0x0800_0000 and, unless in boot mode, also at address 0.
pub const FLASH_BYTES: usize = 16 << 10;
const PAGE_BYTES: usize = 64;
const ERASED: u8 = 0xff;

const ACTLR: u32 = 0x00;
const KEYR: u32 = 0x04;
const STATR: u32 = 0x0c;
const CTLR: u32 = 0x10;
const ADDR: u32 = 0x14;
const OBR: u32 = 0x1c;
const MODEKEYR: u32 = 0x24;
const BOOT_MODEKEYR: u32 = 0x28;

/// The unlock sequence. Writing both keys in turn to `KEYR` clears `LOCK`, to `MODEKEYR` clears
/// `FAST_LOCK`, and to `BOOT_MODEKEYR` lets `BOOT_MODE` be written.
const KEYS: (u32, u32) = (0x4567_0123, 0xcdef_89ab);

// The bits of `STATR`, and of `OBR`.
const BOOT_MODE: u32 = 1 << 14;
const READ_PROTECTED: u32 = 1 << 1;

// The bits of `CTLR`.
const ERASE_ALL: u32 = 1 << 2;
const START: u32 = 1 << 6;
const LOCK: u32 = 1 << 7;
const FAST_LOCK: u32 = 1 << 15;
const PROGRAM_PAGE: u32 = 1 << 16;
const ERASE_PAGE: u32 = 1 << 17;
const LOAD_BUFFER: u32 = 1 << 18;
const RESET_BUFFER: u32 = 1 << 19;

#[derive(Clone, Debug)]
pub(crate) struct Flash {
    bytes: Box<[u8; FLASH_BYTES]>,
    /// The instruction at each even address, so that a running program is decoded only once.
    decoded: Box<[Instruction; FLASH_BYTES / 2]>,
    controller: Controller,
    /// Whether the next reset puts the boot area at address 0.
    pub is_in_boot_mode: bool,
    pub is_read_protected: bool,
}

#[derive(Clone, Debug)]
struct Controller {
    has_wait_state: bool,
    is_busy: bool,
    is_boot_mode_locked: bool,
    control: u32,
    address: u32,
    last_key: u32,
    /// The last word that was stored to a flash address, as its index in the page buffer and its
    /// value.
    latched: (usize, u32),
    buffer: [[u8; 4]; PAGE_BYTES / 4],
}

impl Controller {
    const AT_RESET: Self = Self {
        has_wait_state: false,
        is_busy: false,
        is_boot_mode_locked: true,
        control: LOCK | FAST_LOCK,
        address: 0,
        last_key: 0,
        latched: (0, 0),
        buffer: [[ERASED; 4]; _],
    };
}

impl Flash {
    pub fn erased() -> Self {
        Self {
            bytes: Box::new([ERASED; _]),
            decoded: Box::new([Instruction::decode(u32::MAX); _]),
            controller: Controller::AT_RESET,
            is_in_boot_mode: false,
            is_read_protected: false,
        }
    }

    pub fn reset(&mut self) {
        self.controller = Controller::AT_RESET;
    }

    #[inline]
    pub fn bytes(&self) -> &[u8; FLASH_BYTES] {
        &self.bytes
    }

    #[inline]
    pub fn instruction(&self, address: u32) -> Instruction {
        self.decoded[address as usize % FLASH_BYTES / 2]
    }

    #[inline]
    pub fn wait_states(&self) -> u64 {
        self.controller.has_wait_state.into()
    }

    /// Changes some bytes, and decodes the instructions that they are part of.
    pub fn change(&mut self, range: Range<usize>, change: impl FnOnce(&mut [u8])) {
        change(&mut self.bytes[range.clone()]);
        for half in (range.start / 2).saturating_sub(1)..range.end.div_ceil(2) {
            let byte = |index| self.bytes.get(2 * half + index).copied().unwrap_or(ERASED);
            self.decoded[half] = Instruction::decode(u32::from_le_bytes([0, 1, 2, 3].map(byte)));
        }
    }

    /// Latches a store to a flash address. Such a store is allowed only while a page is being
    /// programmed.
    pub fn latch(&mut self, address: u32, value: u32) -> Option<()> {
        let is_open = self.controller.control & (LOCK | FAST_LOCK | PROGRAM_PAGE) == PROGRAM_PAGE;
        is_open.then(|| self.controller.latched = (address as usize % PAGE_BYTES / 4, value))
    }

    pub fn read_register(&self, offset: u32) -> Option<u32> {
        match offset {
            ACTLR => Some(self.controller.has_wait_state.into()),
            STATR if self.is_in_boot_mode => Some(BOOT_MODE | u32::from(self.controller.is_busy)),
            STATR => Some(self.controller.is_busy.into()),
            OBR => Some(if self.is_read_protected { READ_PROTECTED } else { 0 }),
            CTLR => Some(self.controller.control),
            _ => None,
        }
    }

    pub fn write_register(&mut self, offset: u32, value: u32, fault: Option<Fault>) -> Option<()> {
        let controller = &mut self.controller;
        match offset {
            ACTLR => controller.has_wait_state = value & 3 != 0,
            KEYR | MODEKEYR | BOOT_MODEKEYR => {
                match offset {
                    _ if (controller.last_key, value) != KEYS => {}
                    KEYR => controller.control &= !LOCK,
                    MODEKEYR => controller.control &= !FAST_LOCK,
                    _ => controller.is_boot_mode_locked = false,
                }
                controller.last_key = value;
            }
            STATR if controller.is_boot_mode_locked => {}
            STATR => self.is_in_boot_mode = value & BOOT_MODE != 0,
            CTLR if controller.control & LOCK != 0 => {}
            CTLR => self.command(value, fault),
            ADDR => controller.address = value,
            _ => return None,
        }
        Some(())
    }

    fn command(&mut self, value: u32, fault: Option<Fault>) {
        let controller = &mut self.controller;
        let fast = if controller.control & FAST_LOCK == 0 { value } else { 0 };
        controller.control =
            value & !(START | LOAD_BUFFER | RESET_BUFFER) | controller.control & FAST_LOCK;
        if fast & RESET_BUFFER != 0 {
            controller.buffer = Controller::AT_RESET.buffer;
        }
        if fast & LOAD_BUFFER != 0 {
            controller.buffer[controller.latched.0] = controller.latched.1.to_le_bytes();
        }
        if value & START == 0 || self.is_read_protected {
            return;
        }
        let number = controller.address as usize % FLASH_BYTES / PAGE_BYTES;
        let buffer = controller.buffer;
        let page = number * PAGE_BYTES..(number + 1) * PAGE_BYTES;
        let is_program = fast & PROGRAM_PAGE != 0;
        match fault {
            Some(Fault::EraseStalls) if !is_program => controller.is_busy = true,
            Some(Fault::ProgramStalls) if is_program => controller.is_busy = true,
            Some(Fault::PageDoesNotStick(dead)) if is_program && dead == number => {}
            _ if value & ERASE_ALL != 0 => self.change(0..FLASH_BYTES, |bytes| bytes.fill(ERASED)),
            _ if fast & ERASE_PAGE != 0 => self.change(page, |bytes| bytes.fill(ERASED)),
            // Programming can only clear bits.
            _ if is_program => self.change(page, |bytes| {
                bytes.iter_mut().zip(buffer.as_flattened()).for_each(|(byte, new)| *byte &= new);
            }),
            _ => {}
        }
    }
}

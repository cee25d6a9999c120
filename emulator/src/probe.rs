//! An emulated debug probe. Like a WCH-Link, it presents itself as a JTAG port and forwards
//! accesses to the debug module.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bitvec::vec::BitVec;
use probe_rs::{
    architecture::riscv::{
        communication_interface::{RiscvError, RiscvInterfaceBuilder},
        dtm::jtag_dtm::JtagDtmBuilder,
    },
    config::ScanChainElement,
    probe::{DebugProbe, DebugProbeError, JtagAccess, JtagSequence, Probe, WireProtocol},
};

use crate::{Chip, Fault, Quirk, debug::DebugModule};

// The JTAG registers.
const IDCODE: u32 = 0x01;
const DTMCS: u32 = 0x10;
const DMI: u32 = 0x11;
/// The value of `dtmcs`: version 1, with addresses of seven bits.
const DTMCS_VALUE: u64 = 0x71;
const DMI_READ: u64 = 1;
const DMI_WRITE: u64 = 2;
/// The speeds of a WCH-LinkE, the default first.
const SPEEDS_KHZ: [u32; 3] = [6000, 4000, 400];

/// An emulated board. All its clones and all probes from [`Self::probe`] share one chip.
#[derive(Clone, Debug)]
pub struct Emulator(Arc<Mutex<Chip>>);

impl Emulator {
    /// Creates a board whose flash is erased.
    pub fn blank() -> Self {
        Self(Arc::new(Mutex::new(Chip::with_program(&[]))))
    }

    /// Gives the board a quirk, and resets it.
    pub fn with(self, quirk: Quirk) -> Self {
        let mut chip = self.chip();
        match quirk {
            Quirk::BootMode => chip.bus.flash.is_in_boot_mode = true,
            Quirk::ReadProtected => chip.bus.flash.is_read_protected = true,
            Quirk::NoAutoexec => chip.bus.connection.lacks_autoexec = true,
            Quirk::LongWires => chip.bus.connection.has_long_wires = true,
            Quirk::MissesAttaches(count) => chip.bus.connection.attaches_to_miss = count,
        }
        chip.restart();
        drop(chip);
        self
    }

    /// Creates a probe-rs probe that is connected to this board.
    pub fn probe(&self) -> Probe {
        Probe::new(EmulatedProbe {
            board: self.clone(),
            module: DebugModule::default(),
            last_read: 0,
            speed_khz: SPEEDS_KHZ[0],
        })
    }

    /// Locks the chip for inspection. Probes block until the guard is dropped.
    pub fn chip(&self) -> MutexGuard<'_, Chip> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Injects a fault, which lasts until [`Self::repair`] or the next injection.
    pub fn inject(&self, fault: Fault) {
        self.chip().bus.fault = Some(fault);
    }

    /// Removes the injected fault.
    pub fn repair(&self) {
        self.chip().bus.fault = None;
    }
}

#[derive(Debug)]
struct EmulatedProbe {
    board: Emulator,
    module: DebugModule,
    /// The result of the last read, which JTAG returns with the following access.
    last_read: u32,
    speed_khz: u32,
}

impl DebugProbe for EmulatedProbe {
    fn get_name(&self) -> &str {
        "emulator"
    }

    fn speed_khz(&self) -> u32 {
        self.speed_khz
    }

    fn set_speed(&mut self, khz: u32) -> Result<u32, DebugProbeError> {
        let speed = SPEEDS_KHZ.into_iter().find(|&speed| speed <= khz);
        self.speed_khz = speed.ok_or(DebugProbeError::UnsupportedSpeed(khz))?;
        Ok(self.speed_khz)
    }

    fn attach(&mut self) -> Result<(), DebugProbeError> {
        let bus = &mut self.board.chip().bus;
        let is_missed = bus.connection.attaches_to_miss > 0;
        bus.connection.attaches_to_miss -= u32::from(is_missed);
        let is_too_fast = bus.connection.has_long_wires && self.speed_khz > SPEEDS_KHZ[2];
        if is_missed || is_too_fast || bus.fault == Some(Fault::NoAnswer) {
            return Err(DebugProbeError::TargetNotFound);
        }
        Ok(())
    }

    fn detach(&mut self) -> Result<(), probe_rs::Error> {
        Ok(())
    }

    fn target_reset(&mut self) -> Result<(), DebugProbeError> {
        self.board.chip().restart();
        Ok(())
    }

    fn target_reset_assert(&mut self) -> Result<(), DebugProbeError> {
        unsupported("target_reset_assert")
    }

    fn target_reset_deassert(&mut self) -> Result<(), DebugProbeError> {
        unsupported("target_reset_deassert")
    }

    fn select_protocol(&mut self, protocol: WireProtocol) -> Result<(), DebugProbeError> {
        match protocol {
            WireProtocol::Jtag => Ok(()),
            other => Err(DebugProbeError::UnsupportedProtocol(other)),
        }
    }

    fn active_protocol(&self) -> Option<WireProtocol> {
        Some(WireProtocol::Jtag)
    }

    fn into_probe(self: Box<Self>) -> Box<dyn DebugProbe> {
        self
    }

    fn has_riscv_interface(&self) -> bool {
        true
    }

    fn try_get_riscv_interface_builder<'probe>(
        &'probe mut self,
    ) -> Result<Box<dyn RiscvInterfaceBuilder<'probe> + 'probe>, RiscvError> {
        Ok(Box::new(JtagDtmBuilder::new(self)))
    }
}

impl JtagAccess for EmulatedProbe {
    fn write_register(
        &mut self,
        register: u32,
        data: &[u8],
        length: u32,
    ) -> Result<BitVec, DebugProbeError> {
        let given = data.iter().take(8).rfold(0, |value, &byte| value << 8 | u64::from(byte));
        let chip = &mut self.board.chip();
        let answer = match register {
            _ if chip.bus.fault == Some(Fault::NoAnswer) => return Err(DebugProbeError::Timeout),
            IDCODE if chip.bus.fault == Some(Fault::GarbageId) => 0xe339_e339,
            IDCODE => 1,
            DTMCS => DTMCS_VALUE,
            DMI => {
                let address = (given >> 34) as u8;
                let value = (given >> 2) as u32;
                match given & 3 {
                    DMI_READ => self.last_read = self.module.read(chip, address),
                    DMI_WRITE => self.module.write(chip, address, value),
                    _ => {}
                }
                u64::from(self.last_read) << 2
            }
            _ => 0,
        };
        Ok((0..length).map(|bit| answer >> bit & 1 != 0).collect())
    }

    fn write_dr(&mut self, _: &[u8], _: u32) -> Result<BitVec, DebugProbeError> {
        unsupported("write_dr")
    }

    fn shift_raw_sequence(&mut self, _: JtagSequence) -> Result<BitVec, DebugProbeError> {
        unsupported("shift_raw_sequence")
    }

    fn set_expected_scan_chain(&mut self, _: &[ScanChainElement]) -> Result<(), DebugProbeError> {
        Ok(())
    }

    fn set_scan_chain(&mut self, _: &[ScanChainElement]) -> Result<(), DebugProbeError> {
        Ok(())
    }

    fn scan_chain(&mut self) -> Result<&[ScanChainElement], DebugProbeError> {
        Ok(&[])
    }

    fn tap_reset(&mut self) -> Result<(), DebugProbeError> {
        Ok(())
    }

    fn set_idle_cycles(&mut self, _: u8) -> Result<(), DebugProbeError> {
        Ok(())
    }

    fn idle_cycles(&self) -> u8 {
        0
    }
}

fn unsupported<T>(function_name: &'static str) -> Result<T, DebugProbeError> {
    Err(DebugProbeError::NotImplemented { function_name })
}

//! Attaching to a chip, real or emulated.

use std::{thread, time::Duration};

use anyhow::{Context, ensure};
use clap::Args;
use indicatif::ProgressBar;
use probe_rs::{
    Permissions, Session,
    probe::{
        DebugProbeSelector, Probe,
        list::Lister,
        wlink::{RiscvChip, WchLink},
    },
};
use snakelab_emulator::{Emulator, Quirk};
use snakelab_simulator::{names, numbers::within};
use snakelab_solo::profile;

use super::{flash, usb::open_probe};

/// The names under which probe-rs knows the chip: one for each package of the same die.
pub const CHIPS: [&str; 4] = ["CH32V003F4P6", "CH32V003F4U6", "CH32V003A4M6", "CH32V003J4M6"];

const FULL_SPEED_KHZ: u32 = 6000;

/// A chip that is starting or asleep can miss an attempt to attach.
const ATTACH_ATTEMPTS: u32 = 3;
const ATTACH_INTERVAL: Duration = Duration::from_millis(100);

const NO_ANSWER: &str = "the probe is there, but the chip does not answer. Check its power, and the \
    wiring: SWDIO to PD1 and GND to GND. For long wires, try --speed 400. The probe must be a \
    WCH-LinkE; the older WCH-Link cannot do this chip";

#[derive(Args)]
#[command(next_help_heading = "Target")]
pub struct TargetOptions {
    /// Use an emulated chip, and no hardware
    #[arg(long, conflicts_with_all = ["probe", "speed"])]
    pub emulator: bool,
    #[command(flatten)]
    probe: ProbeOptions,
}

#[derive(Args)]
pub struct ProbeOptions {
    /// The probe, where several are attached
    #[arg(long, value_name = "VID:PID[:SERIAL]")]
    pub probe: Option<DebugProbeSelector>,
    /// The chip with its package
    #[arg(long, default_value = CHIPS[0], value_parser = |name: &str| names::find("chip", name, CHIPS, |chip| chip))]
    chip: &'static str,
    /// The speed of the debug wire, rounded down to 400, 4000 or 6000; lower it for long wires
    #[arg(long, value_name = "KHZ", default_value_t = FULL_SPEED_KHZ, value_parser = within(400..=FULL_SPEED_KHZ))]
    speed: u32,
}

impl TargetOptions {
    pub fn names_probe(&self) -> bool {
        self.probe.probe.is_some() || self.probe.speed != FULL_SPEED_KHZ
    }

    /// Opens the emulator or the hardware, as the options say. It never falls back to the other.
    pub fn open(&self) -> anyhow::Result<Target> {
        let target = match self.emulator {
            true => Target::new_emulator()?,
            false => self.probe.attach(self.probe.probe.as_ref())?,
        };
        Ok(Target { shows_progress: true, ..target })
    }
}

impl ProbeOptions {
    pub fn attach(&self, selector: Option<&DebugProbeSelector>) -> anyhow::Result<Target> {
        let open = || {
            let mut probe = open_probe(&Lister::new(), selector)?;
            probe.set_speed(self.speed)?;
            Ok(probe)
        };
        Target::attach(open, self.chip)
    }
}

/// A chip under a debugger.
pub struct Target {
    pub session: Session,
    /// The emulator behind the probe, or `None` for hardware.
    pub emulator: Option<Emulator>,
    shows_progress: bool,
    /// The program that was last flashed.
    program: Vec<u8>,
}

impl Target {
    /// An emulated chip as an owner may find a board: waiting in its bootloader.
    pub fn new_emulator() -> anyhow::Result<Self> {
        Self::emulated(&Emulator::blank().with(Quirk::BootMode))
    }

    pub fn emulated(emulator: &Emulator) -> anyhow::Result<Self> {
        let target = Self::attach(|| Ok(emulator.probe()), CHIPS[0])?;
        Ok(Self { emulator: Some(emulator.clone()), ..target })
    }

    /// Attaches to a chip by name. Auto-detection is not used, since this chip's ID can read as
    /// garbage. A failed attempt consumes its probe, so each calls `open`.
    pub fn attach(open: impl Fn() -> anyhow::Result<Probe>, chip: &str) -> anyhow::Result<Self> {
        let mut attempts_left = ATTACH_ATTEMPTS;
        let mut session = loop {
            let mut probe = open()?;
            let attached = match chip_family(&mut probe) {
                Ok(family) => {
                    family.map(check_family).transpose()?;
                    probe.attach(chip, Permissions::default())
                }
                Err(error) => Err(error),
            };
            attempts_left -= 1;
            if attached.is_ok() || attempts_left == 0 {
                break attached.context(NO_ANSWER)?;
            }
            thread::sleep(ATTACH_INTERVAL);
        };
        ensure!(
            !flash::is_read_protected(&mut session)?,
            "the chip is read-protected, and so cannot be flashed. `wlink unprotect` lifts that; it \
             also erases the program and resets the option bytes"
        );
        Ok(Self { session, emulator: None, shows_progress: false, program: Vec::new() })
    }

    pub fn kind(&self) -> profile::Target {
        self.emulator.as_ref().map_or(profile::Target::Hardware, |_| profile::Target::Emulator)
    }

    /// Writes and verifies a program, which starts at the next reset, unless it was the last one written.
    pub fn flash(&mut self, content: &[u8]) -> anyhow::Result<()> {
        if self.program != content {
            self.program.clear();
            let bar = if self.shows_progress { ProgressBar::new(0) } else { ProgressBar::hidden() };
            flash::write(&mut self.session, content, bar)?;
            self.program = content.to_vec();
        }
        Ok(())
    }
}

/// What a WCH-Link says is attached to it. The emulated probe is no WCH-Link, and says nothing.
fn chip_family(probe: &mut Probe) -> Result<Option<RiscvChip>, probe_rs::Error> {
    probe.attach_to_unspecified()?;
    let family = Probe::try_into::<WchLink>(probe).map(|link| link.chip_family());
    probe.detach()?;
    Ok(family)
}

/// Refuses a chip of another family, for which the CH32V003's flash algorithm would be wrong.
pub fn check_family(family: RiscvChip) -> anyhow::Result<()> {
    ensure!(
        family == RiscvChip::CH32V003,
        "the attached chip is of the {family:?} family, and snakelab-chip knows only the CH32V003"
    );
    Ok(())
}

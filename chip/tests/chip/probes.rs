//! Choosing and opening a probe, on a mock USB bus, and attaching to an awkward board.

use std::io::ErrorKind;

use probe_rs::{
    MemoryInterface,
    probe::{
        DebugProbeError, DebugProbeInfo, DebugProbeSelector, Probe, ProbeCreationError,
        ProbeFactory,
        cmsisdap::CmsisDapFactory,
        list::{Accessibility, Lister, ProbeListItem, ProbeLister},
        wlink::{RiscvChip, WchLinkFactory},
    },
};
use snakelab_chip::{
    image::Image,
    probe::{
        chips::Chips,
        target::{CHIPS, Target, check_family},
        usb::open_probe,
    },
};
use snakelab_emulator::{Emulator, Quirk};
use snakelab_simulator::strategies::grid::Rules;

use crate::{LONG_ENOUGH, assert_fails, builtin, games, image, profile_on};

/// A mock bus that lists these probes, and fails to open any of them.
#[derive(Debug)]
struct Bus(Vec<ProbeListItem>, ErrorKind);

impl ProbeLister for Bus {
    fn open(&self, _: &DebugProbeSelector) -> Result<Probe, DebugProbeError> {
        Err(ProbeCreationError::Usb(self.1.into()).into())
    }

    fn list_with_access(&self, _: Option<&DebugProbeSelector>) -> Vec<ProbeListItem> {
        self.0.clone()
    }
}

fn listed(product: u16, driver: &'static dyn ProbeFactory) -> ProbeListItem {
    let info = DebugProbeInfo::new("WCH-Link", 0x1a86, product, None, driver, None, false);
    ProbeListItem { info, accessibility: Accessibility::Accessible }
}

fn open_on(bus: Bus) -> anyhow::Result<Probe> {
    open_probe(&Lister::with_lister(Box::new(bus)), None)
}

fn open(probes: &[Accessibility]) -> anyhow::Result<Probe> {
    let link = |&accessibility| ProbeListItem { accessibility, ..listed(0x8010, &WchLinkFactory) };
    open_on(Bus(probes.iter().map(link).collect(), ErrorKind::PermissionDenied))
}

#[test]
fn with_no_probe_the_emulator_is_offered() {
    assert_fails(open(&[]), &["no probe", "--emulator"]);
}

#[test]
fn with_no_permission_the_udev_rule_is_given() {
    for access in [Accessibility::PermissionDenied, Accessibility::Accessible] {
        assert_fails(
            open(&[access]),
            &["udev", r#"ATTRS{idVendor}=="1a86", ATTRS{idProduct}=="8010""#],
        );
    }
}

#[test]
fn of_several_probes_none_is_picked() {
    assert_fails(open(&[Accessibility::Accessible; 2]), &["--probe", "1a86:8010"]);
}

#[test]
fn arm_mode_another_probe_and_the_wrong_driver_each_have_their_cure() {
    let open = |item| open_on(Bus(vec![item], ErrorKind::Unsupported));
    assert_fails(open(listed(0x8012, &CmsisDapFactory)), &["ARM mode", "ModeS"]);
    assert_fails(open(listed(0x1234, &CmsisDapFactory)), &["use a WCH-LinkE"]);
    assert_fails(open(listed(0x8010, &WchLinkFactory)), &["interface 0", "WinUSB"]);
}

#[test]
fn a_chip_of_another_family_is_refused() {
    check_family(RiscvChip::CH32V003).unwrap();
    assert_fails(check_family(RiscvChip::CH32V00X), &["CH32V00X", "only the CH32V003"]);
    assert_fails(check_family(RiscvChip::CH32V20X), &["CH32V20X"]);
}

#[test]
fn awkward_boards_give_the_same_profile() {
    let games = games(Rules::Trail, 2, |_| ());
    let area = builtin("area");
    let profile = |board: Emulator| {
        let chips = Chips::one(Target::emulated(&board).unwrap());
        profile_on(chips, &games, &area, LONG_ENOUGH).unwrap()
    };
    let plain = profile(Emulator::blank());
    for quirk in [Quirk::BootMode, Quirk::NoAutoexec, Quirk::MissesAttaches(2)] {
        assert_eq!(profile(Emulator::blank().with(quirk)), plain, "{quirk:?}");
    }
}

#[test]
fn boot_mode_hides_the_program_and_outlasts_a_reset_until_flashing_ends_it() {
    let board = Emulator::blank().with(Quirk::BootMode);
    board.chip().write_flash(0, &[1; 4]);
    let mut target = Target::emulated(&board).unwrap();
    let first_words = |target: &mut Target| {
        let mut core = target.session.core(0).unwrap();
        core.reset_and_halt(LONG_ENOUGH).unwrap();
        [0, 0x0800_0000].map(|address| core.read_word_32(address).unwrap())
    };
    assert_eq!(first_words(&mut target), [0xa001_a001, 0x0101_0101]);
    target.flash(&[2; 4]).unwrap();
    assert_eq!(first_words(&mut target), [0x0202_0202; 2]);
}

#[test]
fn a_board_that_cannot_be_used_says_why() {
    let attach = |quirk, khz| {
        let board = Emulator::blank().with(quirk);
        let open = || {
            let mut probe = board.probe();
            probe.set_speed(khz)?;
            Ok(probe)
        };
        Target::attach(open, CHIPS[0])
    };
    assert_fails(attach(Quirk::ReadProtected, 6000), &["read-protected", "wlink unprotect"]);
    assert_fails(attach(Quirk::MissesAttaches(3), 6000), &["does not answer"]);
    assert_fails(attach(Quirk::LongWires, 6000), &["--speed 400"]);
    attach(Quirk::LongWires, 400).unwrap();
}

#[test]
fn a_firmware_with_another_mailbox_is_refused() {
    let ours = image("area");
    ours.check_mailbox_version().unwrap();
    let mut elf = std::fs::read(&ours.path).unwrap();
    let name = elf.windows(15).position(|bytes| bytes == b"MAILBOX_VERSION").unwrap();
    elf[name] = b'_';
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, elf).unwrap();
    let older = Image::read(file.path()).unwrap();
    assert_fails(older.check_mailbox_version(), &["version 0", "the same commit"]);
}

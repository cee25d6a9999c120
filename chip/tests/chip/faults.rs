//! Faults that users of other tools have reported, injected into the emulator or built into the
//! firmware.

use std::time::Duration;

use snakelab_chip::probe::{chips::Chips, link::Link, target::Target};
use snakelab_emulator::{Emulator, Fault};
use snakelab_protocol::{Mailbox, Request};
use snakelab_simulator::strategies::grid::{Cell, Rules};
use snakelab_solo::profile::Profile;

use crate::{assert_fails, builtin, games, image, profile, profile_on, test_strategy};

fn with_fault(fault: Fault) -> anyhow::Result<Profile> {
    let board = Emulator::blank();
    board.inject(fault);
    let chips = Chips::one(Target::emulated(&board)?);
    profile_on(chips, &games(Rules::Trail, 1, |_| ()), &builtin("area"), Duration::from_secs(20))
}

#[test]
fn an_altered_move_is_caught() {
    let games = games(Rules::Marathon, 3, |_| ());
    let profile = profile(&games, &test_strategy("altered", &games)).unwrap();
    let first = profile.first_mismatch.as_ref().unwrap();
    assert_eq!((profile.mismatches, first.moment.seed, first.moment.moves), (3, 0, 5));
}

#[test]
fn flashing_that_stalls_or_does_not_stick_names_its_stage() {
    assert_fails(with_fault(Fault::EraseStalls), &["while erasing"]);
    assert_fails(with_fault(Fault::ProgramStalls), &["while programming"]);
    assert_fails(with_fault(Fault::PageDoesNotStick(9)), &["while verifying"]);
}

#[test]
fn a_chip_that_does_not_answer_suggests_wiring_and_power() {
    assert_fails(with_fault(Fault::NoAnswer), &["wiring", "power"]);
}

#[test]
fn a_garbage_id_does_no_harm() {
    assert_eq!(with_fault(Fault::GarbageId).unwrap().mismatches, 0);
}

#[test]
fn garbled_data_gives_no_figure() {
    let image = image("area");
    let board = Emulator::blank();
    let mut target = Target::emulated(&board).unwrap();
    target.flash(&image.flash).unwrap();
    let mut ask = |fault| {
        let mut link = Link::open(&mut target, &image, Duration::from_secs(60))?;
        link.ask(&[Request::Reset])?;
        board.inject(fault);
        let result = link.ask(&[Request::Start(Cell::new(3, 3))]);
        board.repair();
        result
    };
    for word in (image.mailbox().unwrap()..).step_by(4).take(Mailbox::BYTES / 4) {
        assert_fails(ask(Fault::GarbledRead(word)), &["from the chip was garbled"]);
        assert_fails(ask(Fault::GarbledWrite(word)), &["to the chip was garbled"]);
    }
}

#[test]
fn a_hang_or_a_panic_names_its_function() {
    let games = games(Rules::Marathon, 1, |_| ());
    assert_fails(
        profile(&games, &test_strategy("panics", &games)),
        &["seed 0", "panicked in test_strategies::panics", "lib.rs:"],
    );
    assert_fails(
        profile_on(
            Chips::emulators(),
            &games,
            &test_strategy("hangs", &games),
            Duration::from_secs(1),
        ),
        &["no answer in 1 s", "in test_strategies::hangs"],
    );
}

//! `cargo xtask unicorn`: the emulator's core against an independent one.
//!
//! Each case is a state and a number of instructions. Both cores run it, and must end with the same
//! registers and RAM. unicorn has no peripherals, so a case stops before any use of one.

use std::ops::Range;

use anyhow::{bail, ensure};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use snakelab_chip::{firmware::Versions, probe::script::Script};
use snakelab_emulator::{Chip, FLASH_BYTES, RAM_BYTES, RAM_START, Registers};
use snakelab_protocol::Mailbox;
use snakelab_reports::grouped;
use snakelab_simulator::{Arena, Catalog, Settings, Span, strategies::grid::Rules};
use xshell::{Shell, cmd};

use crate::{bare_chip, python, strategy};

pub const PACKAGE: &str = "unicorn==2.1.4";

const RANDOM_STREAMS: u64 = 2000;
/// Streams are short, so that a wrong result is seldom overwritten before the comparison.
const STREAM_INSTRUCTIONS: u64 = 200;
const BATCHES_PER_GAME: usize = 8;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct State {
    x: [u32; 16],
    pc: u32,
    ram: Vec<u8>,
}

impl State {
    fn of(chip: &Chip) -> Self {
        let Registers { x, pc } = chip.registers();
        Self { x, pc, ram: chip.ram().to_vec() }
    }
}

/// A program, and the sections of its execution to compare.
#[derive(Serialize)]
struct Program {
    #[serde(skip)]
    name: String,
    flash: Vec<u8>,
    cases: Vec<Case>,
}

#[derive(Serialize)]
struct Case {
    start: State,
    instructions: u64,
    #[serde(skip)]
    end: State,
}

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    compare(shell, "random streams", &Vec::from_iter((0..RANDOM_STREAMS).map(random_stream)))?;
    let catalog = Catalog::builtin();
    let listings = catalog.listings().iter().filter(|listing| listing.fits_chip());
    let images = listings.map(|listing| real_image(listing.about.name));
    compare(shell, "firmware images", &images.collect::<Result<Vec<_>, _>>()?)
}

fn compare(shell: &Shell, what: &str, programs: &[Program]) -> anyhow::Result<()> {
    let python = python::with_packages(shell, &[PACKAGE])?;
    let unicorn = cmd!(shell, "{python} xtask/scripts/run_unicorn.py");
    let ends: Vec<State> =
        serde_json::from_str(&unicorn.stdin(serde_json::to_vec(programs)?).read()?)?;
    let cases =
        programs.iter().flat_map(|program| program.cases.iter().map(move |it| (program, it)));
    ensure!(ends.len() == cases.clone().count(), "unicorn left out some cases");
    let mut instructions = 0;
    for ((program, case), theirs) in cases.zip(ends) {
        if case.end != theirs {
            let name = &program.name;
            let State { x, pc, .. } = &case.end;
            bail!(
                "{name}: we end at {pc:#x} with {x:x?}; unicorn at {:#x} with {:x?}",
                theirs.pc,
                theirs.x
            );
        }
        instructions += case.instructions;
    }
    println!("{} {what} agree, over {} instructions", programs.len(), grouped(instructions));
    Ok(())
}

/// Runs up to `max_instructions`, stopping before one that is specific to this chip, and records
/// that as a case.
fn record_case(chip: &mut Chip, max_instructions: u64) -> Option<Case> {
    let start = State::of(chip);
    let mut instructions = 0;
    while instructions < max_instructions && chip.next_is_portable() && chip.step().is_ok() {
        instructions += 1;
    }
    (instructions > 0).then(|| Case { start, instructions, end: State::of(chip) })
}

/// Records a real firmware's execution, from its reset through the first batches of a game under
/// each rule set.
fn real_image(name: &str) -> anyhow::Result<Program> {
    let Versions { chip, host: entrant } = &strategy(name)?;
    let image = chip.build()?;
    let arenas = Rules::ALL.into_iter().filter_map(|rules| {
        let side = Some(Span::only(16));
        let settings =
            Settings { rules: Some(rules), width: side, height: side, ..Settings::default() };
        Arena::seeded(settings).ok().filter(|arena| entrant.check(arena).is_ok())
    });
    let mut requests = Vec::new();
    for arena in arenas {
        let script = Script::play(entrant, &arena.board(0))?;
        requests.extend(script.requests.into_iter().take(BATCHES_PER_GAME * Mailbox::MESSAGES));
    }
    let mut chip = Chip::with_program(&image.flash);
    let mut cases = Vec::new();
    bare_chip::serve(&mut chip, &image, &requests, |chip| {
        cases.extend(record_case(chip, u64::MAX));
        chip.step()
    })?;
    Ok(Program { name: entrant.name().to_owned(), flash: image.flash, cases })
}

/// Generates a random program. At each step it draws random bits until they form an instruction
/// that executes and leaves room for the next. The generator thus shares no knowledge of encodings
/// with the decoder under test.
fn random_stream(seed: u64) -> Program {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut chip = Chip::with_program(&[]);
    random.fill_bytes(chip.ram_mut());
    let x = std::array::from_fn(|_| random_value(&mut random));
    chip.set_registers(Registers { x, pc: FLASH_BYTES as u32 / 2 });
    let mut start = chip.clone();
    let mut used = Vec::<Range<u32>>::new();
    for _ in 0..STREAM_INSTRUCTIONS {
        let before = chip.registers();
        let ram = *chip.ram();
        loop {
            let word = random_instruction(&mut random);
            let place = before.pc..before.pc + if word & 3 == 3 { 4 } else { 2 };
            chip.write_flash(before.pc, &word.to_le_bytes()[..place.len()]);
            let runs = chip.next_is_portable() && chip.step().is_ok();
            let next = chip.registers().pc;
            let is_clear = |taken: &Range<u32>| next + 4 <= taken.start || taken.end <= next;
            if runs && next < FLASH_BYTES as u32 - 4 && used.iter().chain([&place]).all(is_clear) {
                used.push(place);
                break;
            }
            chip.set_registers(before);
            *chip.ram_mut() = ram;
        }
    }
    start.write_flash(0, chip.flash());
    let flash = chip.flash().to_vec();
    let cases = record_case(&mut start, STREAM_INSTRUCTIONS);
    Program { name: format!("stream {seed}"), flash, cases: cases.into_iter().collect() }
}

/// A random register value, biased towards RAM addresses and edge cases, which uniform bits would
/// almost never give.
fn random_value(random: &mut ChaCha8Rng) -> u32 {
    match random.random_range(0..4) {
        0 => [0, 1, 31, 0x7fff_ffff, 0x8000_0000, u32::MAX][random.random_range(0..6)],
        1 => random.random(),
        _ => RAM_START + 4 * random.random_range(0..RAM_BYTES as u32 / 4),
    }
}

/// A random instruction word. Bits are often cleared where a 32-bit instruction needs zeros to be
/// legal or to keep its offset small.
fn random_instruction(random: &mut ChaCha8Rng) -> u32 {
    const HIGH_REGISTERS: u32 = 1 << 11 | 1 << 19 | 1 << 24;
    const FUNCT7_BUT_ONE: u32 = 0xbe00_0000;
    let word: u32 = random.random();
    match random.random_range(0..8) {
        0 => word,
        1 => word | 3,
        2 | 3 => word & !HIGH_REGISTERS | 3,
        _ => word & !(HIGH_REGISTERS | FUNCT7_BUT_ONE) | 3,
    }
}

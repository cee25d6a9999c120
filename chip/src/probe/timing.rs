//! `snakelab-chip timing`: the published measurements, run on the model and on a board.

use std::io::{self, Write};

use anyhow::ensure;
use probe_rs::{Core, MemoryInterface};
use snakelab_emulator::RAM_START;
use snakelab_reports::Table;

use super::{
    core::{HALT_TIMEOUT, PC, register, words},
    target::{Target, TargetOptions},
    vectors::{self, Memory, Vector},
};

const FLASH_ACTLR: u64 = 0x4002_2000;
const SYSTICK: u32 = 0xe000_f000;
const SYSTICK_ON_AT_FULL_CLOCK: u32 = 0b101;
/// Scratch memory for loads and stores, beyond the longest routine that is copied to RAM.
const FREE_RAM: u32 = RAM_START + 0x400;
/// Two `c.j 0` instructions: the endless loop that the chip runs after a reset.
const IDLE: [u8; 4] = [0x01, 0xa0, 0x01, 0xa0];
const ITERATIONS: u32 = 100;

/// Prints a table, and fails if a figure is further from the model than the vector allows.
pub fn compare(options: &TargetOptions) -> anyhow::Result<()> {
    let vectors = vectors::all();
    let board = (!options.emulator).then(|| measure(&mut options.open()?, &vectors)).transpose()?;
    let model = measure(&mut Target::new_emulator()?, &vectors)?;
    let mut misses = 0;
    let rows = vectors.iter().enumerate().map(|(index, vector)| {
        let mut figures = vec![vector.published, model[index]];
        figures.extend(board.as_ref().map(|board| board[index]));
        let agree = figures.iter().all(|figure| figure.abs_diff(model[index]) <= vector.tolerance);
        misses += usize::from(!agree);
        let kind = if vector.is_loop { "loop" } else { "run" };
        let memory = vector.memory;
        let mut row = vec![format!("{kind} {}", vector.letters), format!("{memory:?}")];
        row.extend([vector.wait_states].iter().chain(&figures).map(u32::to_string));
        row.extend((!agree).then(|| "differs".to_owned()));
        row
    });
    let header = ["code", "in", "wait states", "published", "modelled", "board"];
    let table = Table::new(&header[..5 + usize::from(board.is_some())], 2..6, rows);
    let legend =
        "c is a 16-bit and W a 32-bit instruction; L loads and S stores. Figures are cycles.";
    writeln!(io::stdout(), "{table}\n\n{legend}")?;
    ensure!(misses == 0, "{misses} of {} vectors differ from the model", vectors.len());
    Ok(())
}

/// Measures the cycles of each vector on a target, and overwrites its flash to do so. The clock
/// stays at its reset value of 8 MHz, where both settings of the wait states are allowed.
pub fn measure(target: &mut Target, vectors: &[Vector]) -> anyhow::Result<Vec<u32>> {
    let mut flash = IDLE.to_vec();
    let mut add = |routine: Vec<u8>| {
        flash.extend(&routine);
        (flash.len() - routine.len()) as u32
    };
    let empty = add(vectors::timed(&[]));
    let entries: Vec<u32> = vectors.iter().map(|vector| add(vector.routine())).collect();
    target.flash(&flash)?;

    let core = &mut target.session.core(0)?;
    core.reset_and_halt(HALT_TIMEOUT)?;
    core.write_word_32(SYSTICK.into(), SYSTICK_ON_AT_FULL_CLOCK)?;
    let cycles = vectors.iter().zip(entries).map(|(vector, mut entry)| {
        core.write_word_32(FLASH_ACTLR, vector.wait_states)?;
        if vector.memory == Memory::Ram {
            entry = RAM_START;
            core.write_32(entry.into(), &words(&vector.routine()))?;
        }
        Ok(if vector.is_loop {
            let extra_cycles =
                run(core, entry, 2 * ITERATIONS)?.saturating_sub(run(core, entry, ITERATIONS)?);
            (extra_cycles + ITERATIONS / 2) / ITERATIONS
        } else {
            run(core, entry, 0)?.saturating_sub(run(core, empty, 0)?)
        })
    });
    cycles.collect()
}

fn run(core: &mut Core<'_>, entry: u32, iterations: u32) -> anyhow::Result<u32> {
    let a = |index: usize| register(10 + index);
    for (register, value) in [(a(0), SYSTICK), (a(1), FREE_RAM), (a(2), iterations), (PC, entry)] {
        core.write_core_reg(register, value)?;
    }
    core.run()?;
    core.wait_for_core_halted(HALT_TIMEOUT)?;
    Ok(core.read_core_reg::<u32>(a(4))?.wrapping_sub(core.read_core_reg(a(3))?))
}

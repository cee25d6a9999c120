//! Tests what the unicorn engine cannot check: missing instructions, traps, and the cost of
//! branches. `cargo xtask unicorn` checks what instructions compute.

use snakelab_emulator::{Chip, RAM_START, Registers, TRAP_FRAME_BYTES, Trap};

const C_NOP: u32 = 0x0001;
const NOP: u32 = 0x0000_0013;

/// A chip with this program of 16-bit and 32-bit instructions, and with `a0` in register a0.
fn chip(program: &[u32], a0: u32) -> Chip {
    let bytes =
        |&code: &u32| code.to_le_bytes().into_iter().take(if code & 3 == 3 { 4 } else { 2 });
    let mut chip = Chip::with_program(&program.iter().flat_map(bytes).collect::<Vec<_>>());
    let mut registers = Registers::default();
    registers.x[10] = a0;
    chip.set_registers(registers);
    chip
}

#[test]
fn what_rv32ec_lacks_is_illegal() {
    for (code, text) in [
        (0x02b5_0533, "mul a0, a0, a1"),
        (0x02b5_4533, "div a0, a0, a1"),
        (0x0010_0813, "li x16, 1"),
        (0x0008_0513, "mv a0, x16"),
        (0x01f5_0533, "add a0, a0, x31"),
        (0x0105_2023, "sw x16, 0(a0)"),
        (0x4805, "c.li x16, 1"),
        (0x8542, "c.mv a0, x16"),
        (0x0205_1513, "slli a0, a0, 32"),
        (0x1502, "c.slli a0, 32"),
        (0x0005_3503, "ld a0, 0(a0)"),
        (0x00b5_252f, "amoadd.w a0, a1, (a0)"),
        (0xb000_2573, "csrr a0, mcycle"),
        (0x0000, "zeros"),
        (0xffff_ffff, "erased flash"),
    ] {
        let mut chip = chip(&[code], RAM_START);
        let before = chip.registers();
        assert_eq!(chip.step(), Err(Trap::IllegalInstruction), "{text}");
        assert_eq!(chip.registers(), before, "{text}");
    }
}

#[test]
fn the_profile_has_the_wait_for_an_instruction_that_traps() {
    const ECALL: u32 = 0x0000_0073;
    // lui a0, 0xe000f; c.li a1, 5; c.sw a1, 0(a0) start SysTick, and after c.j 2 the fetch takes time.
    let mut chip = chip(&[0xe000_f537, 0x4595, 0xc10c, 0xa009, ECALL], 0);
    chip.run_to_trap(4).unwrap();
    chip.profiler().clear();
    let start = chip.cycles();
    assert_eq!(chip.step(), Err(Trap::EnvironmentCall));
    let waited = chip.cycles() - start;
    assert_eq!(Vec::from_iter(chip.profiler().stacks()), [(vec![10], waited)]);
}

#[test]
fn misaligned_and_unmapped_accesses_trap() {
    let (lw, lh, sw, sh, sb) = (0x0005_2583, 0x0005_1583, 0x00b5_2023, 0x00b5_1023, 0x00b5_0023);
    for (code, address, result) in [
        (lw, RAM_START + 2, Err(Trap::LoadMisaligned)),
        (lh, RAM_START + 1, Err(Trap::LoadMisaligned)),
        (lh, RAM_START + 2, Ok(())),
        (sw, RAM_START + 1, Err(Trap::StoreMisaligned)),
        (sh, RAM_START + 3, Err(Trap::StoreMisaligned)),
        (sb, RAM_START + 0x7ff, Ok(())),
        (sb, RAM_START + 0x800, Err(Trap::StoreFault)),
        (lw, RAM_START - 4, Err(Trap::LoadFault)),
        (lw, 0x0800_3ffc, Ok(())),
        (lw, 0x0800_4000, Err(Trap::LoadFault)),
        (sw, 0x0800_0000, Err(Trap::StoreFault)),
    ] {
        assert_eq!(chip(&[code], address).step(), result, "{code:#x} at {address:#x}");
    }
}

#[test]
fn a_trap_enters_its_handler_and_a_second_one_resets() {
    // csrw mtvec, a0; then an illegal instruction. The handler reads mepc and mcause, and traps too.
    let mut chip = chip(&[0x3055_1073, 0], 0x403);
    chip.write_flash(0x40c, &0x800_u32.to_le_bytes());
    chip.write_flash(0x800, [0x3410_25f3_u32, 0x3420_2673, 0].map(u32::to_le_bytes).as_flattened());
    chip.run(10);
    chip.run(2);
    let Registers { x, pc } = chip.registers();
    assert_eq!((pc, x[11], x[12]), (0x808, 4, Trap::IllegalInstruction as u32));
    chip.run(10);
    assert_eq!(chip.registers(), Registers::default());
}

#[test]
fn the_hardware_saves_registers_on_the_stack_at_a_trap_if_asked() {
    // csrw mtvec, a0; csrwi 0x804, 1; an illegal instruction. The handler is c.li a0, 0; mret.
    let mut chip = chip(&[0x3055_1073, 0x8040_d073, 0], 0x400);
    chip.write_flash(0x400, &[0x01, 0x45, 0x73, 0x00, 0x20, 0x30]);
    let mut before = chip.registers();
    before.x[2] = RAM_START + 0x100;
    chip.set_registers(before);
    chip.run(3);
    chip.run(1);
    let in_handler = chip.registers().x;
    assert_eq!((in_handler[2], in_handler[10]), (before.x[2] - TRAP_FRAME_BYTES, 0));
    assert!(chip.ram()[0xd0..0x100].chunks(4).any(|word| word == 0x400_u32.to_le_bytes()));
    chip.run(1);
    assert_eq!(chip.registers(), Registers { pc: 8, ..before });
}

/// The cycles from the start of a `c.j` in one half of a word to the start of its target.
fn jump_cycles(wait_states: u32, from_second_half: bool, target: u32, landing: u32) -> u64 {
    // li a1, wait_states; sw a1, 0(a0). The 32-bit nops use up whatever was fetched ahead.
    let mut program = vec![wait_states << 20 | 0x593, 0x00b5_2023, NOP, NOP, NOP];
    program.extend(from_second_half.then_some(C_NOP));
    // c.j to `target` bytes after the start of its word; the offset is below 16.
    program.push(0xa001 | (target - 2 * u32::from(from_second_half)) << 2);
    let mut chip = chip(&program, 0x4002_2000);
    chip.write_flash(20 + target, &landing.to_le_bytes());
    chip.run_to_trap(program.len() as u64).unwrap();
    let after_jump = chip.cycles();
    chip.step().unwrap();
    chip.cycles() - after_jump
}

#[test]
fn taken_branches_cost_what_was_measured() {
    assert_eq!([false, true].map(|half| jump_cycles(0, half, 8, NOP)), [3, 3]);
    assert_eq!([C_NOP, NOP].map(|landing| jump_cycles(0, false, 10, landing)), [3, 4]);
    assert_eq!([false, true].map(|half| jump_cycles(1, half, 8, NOP)), [4, 5]);
}

#[test]
fn at_one_wait_state_a_target_in_mid_word_costs_a_cycle_more() {
    // The program sets one wait state, jumps `offset` bytes ahead, and runs five `c.nop`.
    let cycles = |offset: u32| {
        let mut program = vec![0x0010_0593, 0x00b5_2023, NOP, NOP, 0xa001 | offset << 2];
        program.extend([C_NOP; 12]);
        let mut chip = chip(&program, 0x4002_2000);
        chip.run_to_trap(10).unwrap();
        chip.cycles()
    };
    assert_eq!(cycles(10), cycles(8) + 1);
}

/// A chip that has set one wait state, and is about to run `letters` from the start of a word.
/// `c` and `W` are a 16-bit and a 32-bit nop, `L` and `S` a 16-bit load and store, `M` is a 32-bit
/// load, and `j` a 16-bit jump 56 bytes back.
fn about_to_run(letters: &str) -> Chip {
    // li a1, 1; sw a1, 0(a0); lui a0, RAM_START. The nops use up what was fetched ahead.
    let start = [0x0010_0593, 0x00b5_2023, RAM_START | 0x537, NOP, NOP, NOP];
    let body = letters.chars().map(|letter| match letter {
        'c' => C_NOP,
        'W' => NOP,
        'L' => 0x410c,
        'S' => 0xc10c,
        'M' => 0x0005_2583,
        'j' => 0xb7e1,
        _ => panic!("{letter} stands for no instruction"),
    });
    let mut chip = chip(&Vec::from_iter(start.into_iter().chain(body)), 0x4002_2000);
    chip.run_to_trap(start.len() as u64).unwrap();
    chip
}

/// The cycles that the next `instructions` instructions take.
fn cycles_of(chip: &mut Chip, instructions: usize) -> u64 {
    let start = chip.cycles();
    chip.run_to_trap(instructions as u64).unwrap();
    chip.cycles() - start
}

/// As github.com/CaiB/CH32V003-Architecture-Exploration measured between two stores to a pin, with
/// the run starting at either half of a word.
#[test]
fn the_core_fetches_ahead_during_a_store() {
    for (letter, count, cycles) in [("c", 5, 5), ("c", 9, 9), ("W", 5, 8), ("W", 9, 16)] {
        let run = letter.repeat(count);
        for before in ["WWWWWSccS", "WWWWWScccS"].map(|end| format!("SSSSccccccccSccS{end}")) {
            let mut chip = about_to_run(&format!("{before}{run}S"));
            cycles_of(&mut chip, before.len());
            assert_eq!(cycles_of(&mut chip, count + 1) - 2, cycles, "{before} {run}");
        }
    }
}

/// The lengths and the accesses are those of the loop in which github.com/cnlohr/rv003usb receives
/// a packet's type. USB allows 32 cycles for a bit.
#[test]
fn a_hand_timed_loop_takes_one_bit_time() {
    let bit = "ccccWWccMLcWcccWcccccccj";
    let mut chip = about_to_run(bit);
    cycles_of(&mut chip, bit.len());
    assert_eq!([(); 3].map(|()| cycles_of(&mut chip, bit.len())), [32; 3]);
}

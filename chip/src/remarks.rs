//! Where a sketch's code is not what the board's core would give it.

use std::{collections::BTreeSet, iter};

use snakelab_emulator::{Instruction, Operation};

use crate::image::Image;

/// The functions of the C library that the core has in versions of its own, and that the stand-in
/// takes from the library.
const ALSO_IN_CORE: [&str; 7] =
    ["memchr", "strchr", "strncmp", "strncpy", "strnlen", "strrchr", "strstr"];

/// Why the cycles at an address may differ on a UIAPduino. `arduino/stand-in/link.ld` sorts the code.
pub fn at(image: &Image, address: u32) -> Option<&'static str> {
    let remarks = [
        (image.between("_library", "_estimated"), "not the core's code"),
        (image.between("_estimated", "_estimated_end"), "an estimate of the core's"),
    ];
    remarks.into_iter().find(|(code, _)| code.contains(&address)).map(|(_, remark)| remark)
}

/// The library functions that a sketch calls and that the core does not have.
pub fn missing_in_core(image: &Image) -> BTreeSet<&str> {
    let library = image.between("_library", "_estimated");
    let instruction = |pc| Some((pc, Instruction::decode(image.word(pc)?)));
    let callers = image.functions.iter().filter(|code| !library.contains(&code.start));
    let instructions = callers.flat_map(|code| {
        let next = move |&(pc, it): &(u32, Instruction)| instruction(pc + u32::from(it.bytes));
        iter::successors(instruction(code.start), next).take_while(|&(pc, _)| pc < code.end)
    });
    let jumps = instructions.filter(|(_, instruction)| instruction.operation == Operation::Jal);
    let targets = jumps.map(|(pc, jump)| pc.wrapping_add(jump.immediate));
    let callees = targets.filter(|target| library.contains(target));
    let names = callees.filter_map(|callee| Some(&*image.symbols.frames(callee).first()?.function));
    names.filter(|name| !ALSO_IN_CORE.contains(name)).collect()
}

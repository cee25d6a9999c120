//! Follows every path of a function, and of those that it calls.

use std::collections::HashMap;

use snakelab_emulator::{Instruction, Operation::*};

use super::registers::{A0, RA, RegisterSet, Registers, SP, Value};
use crate::{arduino::machine::is_call, image::Image};

/// A frame that passes this size is taken to grow in a loop.
const MAX_FRAME_BYTES: u32 = 1 << 16;
const T0: u8 = 5;
const MEPC: u32 = 0x341;

/// What prevents a bound, with the addresses of the instructions concerned.
#[derive(Clone, Debug)]
pub enum Obstacle {
    Recursion(Vec<u32>),
    IndirectCall(u32),
    VariableFrame(u32),
    OutsideFlash(u32),
}

/// What a caller needs to know of a function.
#[derive(Clone, Debug, Default)]
pub struct Function {
    /// The chain of calls that takes most stack, from this function on.
    pub deepest: Vec<Frame>,
    returns: bool,
    written: RegisterSet,
}

/// The stack that a function holds at one of its instructions.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub address: u32,
    pub bytes: u32,
}

impl Function {
    pub fn bytes(&self) -> u32 {
        self.deepest.iter().map(|frame| frame.bytes).sum()
    }

    fn reach(&mut self, frame: Frame, callee: &Self) {
        if frame.bytes + callee.bytes() > self.bytes() {
            self.deepest = [&[frame], &callee.deepest[..]].concat();
        }
    }
}

pub struct CallGraph<'a> {
    image: &'a Image,
    functions: HashMap<u32, Function>,
    /// The calls that are being followed, as the caller's entry and the call's address.
    calls: Vec<(u32, u32)>,
}

/// The walk through one function. A tail call is a jump like any other.
#[derive(Default)]
struct Walk {
    entry: u32,
    function: Function,
    /// What is known at each target of a jump, for each size of the frame there.
    known: HashMap<(u32, u32), Registers>,
    pending: Vec<(u32, Registers)>,
}

impl<'a> CallGraph<'a> {
    pub fn new(image: &'a Image) -> Self {
        Self { image, functions: HashMap::new(), calls: Vec::new() }
    }

    pub fn function(&mut self, entry: u32) -> Result<Function, Obstacle> {
        if let Some(function) = self.functions.get(&entry) {
            return Ok(function.clone());
        }
        if let Some(start) = self.calls.iter().position(|&(caller, _)| caller == entry) {
            return Err(Obstacle::Recursion(self.calls[start..].iter().map(|it| it.1).collect()));
        }
        let mut walk = Walk { entry, ..Walk::default() };
        walk.pending.push((entry, Registers::at_entry()));
        while let Some((address, registers)) = walk.pending.pop() {
            self.follow(&mut walk, address, registers)?;
        }
        self.functions.insert(entry, walk.function.clone());
        Ok(walk.function)
    }

    /// Follows the code from `pc` to the next branch or jump, whose targets become pending.
    fn follow(&mut self, walk: &mut Walk, mut pc: u32, mut x: Registers) -> Result<(), Obstacle> {
        loop {
            let word = self.image.word(pc).ok_or(Obstacle::OutsideFlash(walk.entry))?;
            let instruction = Instruction::decode(word);
            let Instruction { operation, rd, rs1, immediate, bytes, .. } = instruction;
            let next = pc + u32::from(bytes);
            let relative = pc.wrapping_add(immediate);
            let target = match operation {
                Jalr => x[rs1].offset(immediate),
                _ => Value::Constant(relative),
            };
            match (operation, rd) {
                (Beq | Bne | Blt | Bge | Bltu | Bgeu, _) => {
                    return [next, relative].into_iter().try_for_each(|to| walk.jump(pc, to, x));
                }
                // A function that has saved its return address loads it back into ra.
                (Jalr, 0) if target == Value::ReturnAddress || rs1 == RA => {
                    return walk.leave(pc, &x);
                }
                (Jal | Jalr, 0) => {
                    return self
                        .targets(pc, target)?
                        .into_iter()
                        .try_for_each(|to| walk.jump(pc, to, x));
                }
                // The C library's functions have a routine make their frames, which returns by t0.
                (Jal, T0) => {
                    walk.write(&mut x, T0, Value::Constant(next));
                    return walk.jump(pc, relative, x);
                }
                (Jal | Jalr, _) => {
                    let returns = self.call(walk, pc, target, &mut x)?;
                    if !returns {
                        return Ok(());
                    }
                }
                // The start-up code enters `main` by writing its address here, and `mret`.
                (Csrrw, _) if immediate == MEPC => {
                    self.targets(pc, x[rs1])?
                        .into_iter()
                        .try_for_each(|to| walk.jump(pc, to, x))?;
                }
                _ if is_call(instruction) => {
                    (A0..A0 + 3).for_each(|reply| walk.write(&mut x, reply, Value::Unknown))
                }
                (Ebreak, _) if self.image.waiting().is_ok_and(|address| address == pc) => {}
                (Ebreak | Ecall | Illegal | Mret, _) => return Ok(()),
                _ => {}
            }
            let result = match x.result(instruction, pc) {
                Value::Constant(top) if rd == SP && top == self.image.stack.end => Value::Stack(0),
                result => result,
            };
            walk.write(&mut x, rd, result);
            // The start-up code needs two instructions to load the top of the stack.
            if rd == SP && !matches!(result, Value::Constant(_)) {
                walk.function.reach(frame(pc, &x)?, &Function::default());
            }
            pc = next;
        }
    }

    /// Follows a call, and says whether it can return.
    fn call(
        &mut self,
        walk: &mut Walk,
        pc: u32,
        target: Value,
        x: &mut Registers,
    ) -> Result<bool, Obstacle> {
        let entries = self.targets(pc, target)?;
        let mut returns = entries.is_empty();
        for entry in entries {
            self.calls.push((walk.entry, pc));
            let callee = self.function(entry);
            self.calls.pop();
            let callee = callee?;
            walk.function.reach(frame(pc, x)?, &callee);
            walk.function.written |= callee.written;
            x.forget(callee.written);
            returns |= callee.returns;
        }
        Ok(returns)
    }

    /// The addresses to which the jump or call at `pc` can go.
    fn targets(&self, pc: u32, target: Value) -> Result<Vec<u32>, Obstacle> {
        let targets = match target {
            _ if self.image.address_of("CALL_CONSTRUCTOR").is_ok_and(|address| address == pc) => {
                return Ok(self.constructors());
            }
            Value::Constant(address) if self.image.word(address).is_none() => {
                return Err(Obstacle::OutsideFlash(pc));
            }
            Value::Constant(address) => vec![address],
            Value::TableEntry { table, base } => self.jump_table(pc, table, base),
            _ => Vec::new(),
        };
        if targets.is_empty() { Err(Obstacle::IndirectCall(pc)) } else { Ok(targets) }
    }

    /// The cases of a `switch`: the words of its table, for as long as they point into the function.
    /// A case that cannot happen may point to the function's end.
    fn jump_table(&self, pc: u32, table: u32, base: u32) -> Vec<u32> {
        let function = self.image.functions.iter().find(|function| function.contains(&pc));
        let Some(function) = function else { return Vec::new() };
        let is_inside =
            |to: &u32| to.is_multiple_of(2) && (function.start + 1..=function.end).contains(to);
        self.words(table)
            .map(|word| word.wrapping_add(base))
            .take_while(is_inside)
            .filter(|&to| to != function.end)
            .collect()
    }

    /// The constructors of a sketch's global objects.
    fn constructors(&self) -> Vec<u32> {
        let [start, end] = ["__init_array_start", "__init_array_end"]
            .map(|symbol| self.image.address_of(symbol).unwrap_or_default());
        self.words(start).take((end - start) as usize / 4).collect()
    }

    fn words(&self, start: u32) -> impl Iterator<Item = u32> {
        (start..u32::MAX).step_by(4).map_while(|address| self.image.word(address))
    }
}

impl Walk {
    fn write(&mut self, x: &mut Registers, register: u8, value: Value) {
        if register != 0 {
            x[register] = value;
            self.function.written |= 1 << register;
        }
    }

    /// Makes `target` pending, unless it was followed with no more known than now.
    fn jump(&mut self, pc: u32, target: u32, x: Registers) -> Result<(), Obstacle> {
        let place = (target, frame(pc, &x)?.bytes);
        let joined = self.known.get(&place).map_or(x, |known| x.join(known));
        if self.known.insert(place, joined) != Some(joined) {
            self.pending.push((target, joined));
        }
        Ok(())
    }

    fn leave(&mut self, pc: u32, x: &Registers) -> Result<(), Obstacle> {
        self.function.returns = true;
        if frame(pc, x)?.bytes == 0 { Ok(()) } else { Err(Obstacle::VariableFrame(pc)) }
    }
}

fn frame(address: u32, x: &Registers) -> Result<Frame, Obstacle> {
    match x[SP] {
        Value::Stack(depth) if depth.cast_unsigned() <= MAX_FRAME_BYTES => {
            Ok(Frame { address, bytes: depth.cast_unsigned() })
        }
        _ => Err(Obstacle::VariableFrame(address)),
    }
}

//! A bound on the stack, from the call graph of an image.
//!
//! It follows every path through the machine code, and so covers assembly and the compiler's own
//! routines. It assumes the calling convention, and that no write overruns its array.

mod locals;
mod registers;
mod walk;

use std::cmp::Reverse;

use anyhow::ensure;
use snakelab_emulator::TRAP_FRAME_BYTES;
use snakelab_protocol::PAINT;
use snakelab_reports::grouped;
use snakelab_solo::profile::{StackBound, StackFrame};

use self::walk::{CallGraph, Frame, Obstacle};
use crate::image::Image;

const RESET_ADDRESS: u32 = 0;
/// The stack that the UIAPduino's USB interrupt takes, by the disassembly of its Arduino core.
const USB_INTERRUPT_BYTES: u32 = 116;

/// The deepest chain of calls, or what keeps it from being known.
pub fn bound(image: &Image) -> StackBound {
    let mut bound = StackBound { usb_bytes: USB_INTERRUPT_BYTES, ..StackBound::default() };
    let mut graph = CallGraph::new(image);
    // Only a firmware has a handler, and has the hardware save registers.
    let start = match image.address_of("Exception") {
        Ok(handler) => graph.function(handler).and_then(|handler| {
            bound.trap_bytes = TRAP_FRAME_BYTES + handler.bytes();
            graph.function(RESET_ADDRESS)
        }),
        Err(_) => graph.function(RESET_ADDRESS),
    };
    match start {
        Ok(start) => bound.chain = named(image, &start.deepest),
        Err(obstacle) => bound.obstacle = Some(explain(image, &obstacle)),
    }
    bound
}

/// The lowest address that the stack has reached, by the `content` of its room from `start`
/// on: that of the lowest word which no longer holds `PAINT`. This misses words of a frame that are never written, so the
/// lowest stack pointer counts too where it is known.
pub fn lowest_address(start: u32, content: &[u8], lowest_sp: Option<u32>) -> u32 {
    let painted = content.as_chunks().0.iter().take_while(|&&it| it == PAINT.to_le_bytes()).count();
    lowest_sp.unwrap_or(u32::MAX).min(start + 4 * painted as u32)
}

/// Says which functions have used up the stack, which the last one seldom has. `calls` has the open
/// calls with their stack pointers. Where only the last is known, the bound stands in for them.
pub fn overflow(image: &Image, calls: &[(u32, u32)]) -> String {
    const FRAMES_SHOWN: usize = 3;
    let room = grouped(image.stack.len() as u64);
    let text = format!("ran out of stack, for which its data leaves {room} bytes");
    let mut frames = if calls.len() > 1 {
        open_frames(image, calls)
    } else {
        let bound = bound(image);
        if let Some(obstacle) = bound.obstacle {
            return format!("{text}. It has {obstacle}");
        }
        bound.chain
    };
    frames.sort_by_key(|frame| Reverse(frame.bytes));
    let frames = frames.iter().take(FRAMES_SHOWN).filter(|frame| frame.bytes > 0);
    frames.fold(text + ". These take the most:", |text, frame| format!("{text}\n{frame}"))
}

/// The stack that each function holds, with all the levels of a recursion together.
fn open_frames(image: &Image, calls: &[(u32, u32)]) -> Vec<StackFrame> {
    let mut functions = Vec::<(Frame, u64)>::new();
    let mut top = image.stack.end;
    for &(address, sp) in calls {
        let (bytes, name) = (top.saturating_sub(sp), function_name(image, address));
        top = sp;
        match functions.iter_mut().find(|it| function_name(image, it.0.address) == name) {
            Some((frame, levels)) => (frame.bytes, *levels) = (frame.bytes + bytes, *levels + 1),
            None => functions.push((Frame { address, bytes }, 1)),
        }
    }
    let (frames, levels): (Vec<_>, Vec<_>) = functions.into_iter().unzip();
    let mut frames = named(image, &frames);
    for (frame, levels) in frames.iter_mut().zip(levels).filter(|&(_, levels)| levels > 1) {
        frame.name += &format!(", in {levels} levels of recursion");
    }
    frames
}

fn named(image: &Image, frames: &[Frame]) -> Vec<StackFrame> {
    let locals = locals::large(&image.path).unwrap_or_default();
    let named = frames.iter().map(|&Frame { address, bytes }| {
        let name = function_name(image, address);
        let own = locals.iter().filter(|it| it.code.contains(&address) && it.bytes <= bytes);
        let largest = own.max_by_key(|local| local.bytes).map(|local| {
            let bytes = grouped(local.bytes.into());
            let owner =
                if local.function == name { "its" } else { &format!("{}'s", local.function) };
            format!("{bytes} bytes for {owner} `{}`", local.name)
        });
        StackFrame { name, bytes, largest }
    });
    named.collect()
}

/// Refuses a stack whose `need` and [`addition`](StackBound::addition) are more than the `room`
/// which the data leaves it.
pub fn check_fit(
    name: &str,
    need: u32,
    (cause, extra): (&str, u32),
    room: u32,
) -> anyhow::Result<()> {
    ensure!(
        need + extra <= room,
        "the stack of {name} does not fit the RAM: it can take {} bytes, {cause} adds {extra}, and the data leaves {}",
        grouped(need.into()),
        grouped(room.into())
    );
    Ok(())
}

/// [`check_fit`] for a firmware that has not been played.
pub fn check_firmware(name: &str, image: &Image) -> anyhow::Result<()> {
    let bound = bound(image);
    check_fit(name, bound.bytes().unwrap_or(0), bound.addition(false), image.stack.len() as u32)
}

fn explain(image: &Image, obstacle: &Obstacle) -> String {
    let place = |address: &u32| image.symbols.describe(&[*address]);
    match obstacle {
        Obstacle::Recursion(calls) => {
            let callers: Vec<String> = calls.iter().map(place).collect();
            format!("recursion through {}", callers.join(" and "))
        }
        Obstacle::IndirectCall(address) => format!("an indirect call in {}", place(address)),
        Obstacle::VariableFrame(address) => {
            format!("a frame of varying size in {}", place(address))
        }
        Obstacle::OutsideFlash(address) => format!("a jump out of the flash in {}", place(address)),
    }
}

fn function_name(image: &Image, address: u32) -> String {
    let outermost = image.symbols.frames(address).first();
    outermost.map_or_else(|| format!("{address:#x}"), |frame| frame.function.to_string())
}

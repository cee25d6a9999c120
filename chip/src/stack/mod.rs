//! A bound on the stack, from the call graph of an image.
//!
//! It follows every path through the machine code, and so covers assembly and the compiler's own
//! routines. It assumes the calling convention, and that no write overruns its array.

mod registers;
mod walk;

use anyhow::ensure;
use snakelab_emulator::TRAP_FRAME_BYTES;
use snakelab_reports::grouped;
use snakelab_solo::profile::{StackBound, StackFrame};

use self::walk::{CallGraph, Obstacle};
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
        Ok(start) => {
            let frame = |frame: &walk::Frame| StackFrame {
                name: function_name(image, frame.address),
                bytes: frame.bytes,
            };
            bound.chain = start.deepest.iter().map(frame).collect();
        }
        Err(obstacle) => bound.obstacle = Some(explain(image, &obstacle)),
    }
    bound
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

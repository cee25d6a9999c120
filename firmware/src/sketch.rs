//! The strategy as a library for an Arduino sketch, which passes it the Snake page's messages.

#![no_std]

mod chosen;

use chosen::{ARGUMENTS, DEVICE};
use snakelab_protocol::{Decision, Message, Request};

/// Handles a message, and says whether it has put an answer in its place.
///
/// # Safety
///
/// No other call may be under way, as one from an interrupt could be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn snakelab_answer(message: &mut Message) -> bool {
    // SAFETY: calls do not overlap, so this is the only reference.
    let device = unsafe { &mut *{ &raw mut DEVICE } };
    let is_asked = Request::decode(message)
        .is_some_and(|request| device.handle(request).is_ok() && request.asks_for_direction());
    if is_asked {
        *message = Decision { direction: device.decide(&ARGUMENTS), cycles: 0 }.encode();
    }
    is_asked
}

//! The strategy that this build plays.

use snakelab_protocol::Device;
use snakelab_strategies::{Arguments, Strategy};

mod choice {
    include!(env!("SNAKELAB_CHOICE"));
}

pub use choice::Chosen;

pub static ARGUMENTS: Arguments = Arguments::from_values(Chosen::ABOUT.parameters, choice::VALUES)
    .expect("each parameter needs one valid value");

pub static mut DEVICE: Device<Chosen> = Device::IDLE;

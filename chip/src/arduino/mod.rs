//! Arduino sketches for the UIAPduino's Snake page: building a user's, playing it on the emulator
//! or a board, and writing one for a strategy.

mod assembly;
pub mod board;
pub mod build;
pub mod compiler;
mod console;
pub mod export;
mod folder;
mod idle;
pub mod machine;
pub mod page;
pub mod player;
mod prototypes;

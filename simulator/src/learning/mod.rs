//! What a learning agent needs: many games that step together, positions as arrays, and strategies
//! as teachers.

mod batch;
mod planes;
mod teacher;

pub use batch::{Batch, Rewards, next_seed};
pub use planes::{Ends, PLANES, Search, action_mask, observe};
pub use teacher::{History, Teacher};

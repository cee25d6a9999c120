//! Searches over a board. None allocates: each is a function, or a value that holds its own scratch
//! space.
//!
//! | To find | Use |
//! |---|---|
//! | The cells that can be reached | [`reachable`] |
//! | Whether two cells, such as head and tail, are connected | [`linked`] |
//! | The moves that keep most room | [`roomiest_steps`] |
//! | The moves towards the nearest goal | [`first_steps_towards`] |
//! | The distance to the nearest goal | [`moves_to`] |
//! | Shortest paths | [`Waves`] |
//! | Paths that pick up food on the way | [`BestFirst`] |
//! | The distances between all pairs of a few cells | [`DistanceMatrix`] |
//! | Dead-end corridors | [`dead_ends`] |
//! | Areas with only one way in | [`Prisons`] |

mod best_first;
mod distance_matrix;
#[cfg(feature = "alloc")]
mod distances;
mod flood;
mod prisons;
mod waves;
mod xorshift;

pub use best_first::BestFirst;
pub use distance_matrix::DistanceMatrix;
#[cfg(feature = "alloc")]
pub use distances::fill_distances;
pub use flood::{dead_ends, first_steps_towards, linked, moves_to, reachable, roomiest_steps};
pub use prisons::{Prison, Prisons};
pub use waves::Waves;
pub(crate) use xorshift::Xorshift;

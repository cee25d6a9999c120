//! Statistics. The games of a seed share their starts and their food, so together they are one sample.
//!
//! Two snakes in a game *meet*: the one that outlasts the other gets a point, and otherwise each
//! gets half. In a duel that is the game's result. Solo games of one seed meet in the same way.
//! Players with opponents never meet: they are compared by their scores against those.

mod elo;
mod pair;
mod summary;
mod tally;

pub use summary::{Pair, Standing, Summary};
pub use tally::Totals;

//! The strategies, one module each, and the list of them all.

pub mod area;
#[cfg(feature = "alloc")]
pub mod beam;
pub mod bfs;
#[cfg(feature = "alloc")]
pub mod cycle;
pub mod multi;
pub mod pfs;
pub mod planner;
pub mod prison;
pub mod random;
#[cfg(feature = "alloc")]
pub mod ring;
pub mod zigzag;

use crate::Visitor;

/// Calls `visitor` with every strategy. Commands, benchmarks and tests all use this one list.
pub fn visit_all(visitor: &mut impl Visitor) {
    visitor.visit::<bfs::Bfs>();
    visitor.visit::<pfs::Pfs>();
    visitor.visit::<multi::Multi>();
    visitor.visit::<prison::Prison>();
    visitor.visit::<area::Area>();
    #[cfg(feature = "alloc")]
    visitor.visit::<ring::Ring>();
    #[cfg(feature = "alloc")]
    visitor.visit::<beam::Beam>();
    visitor.visit::<planner::Planner>();
    #[cfg(feature = "alloc")]
    visitor.visit::<cycle::Cycle>();
    visitor.visit::<random::Random>();
    visitor.visit::<zigzag::Zigzag>();
}

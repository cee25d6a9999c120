//! The random changes that the annealing tries.
//!
//! A walk leaves the route, crosses any number of cells that are left out, and rejoins it. The
//! stretch that it bypasses is dropped, or if that is a loop, spliced in somewhere else.

use core::ops::Range;

use super::route::{Change, OFF_ROUTE, Place, Route};
use crate::search::Xorshift;

/// A walk's start is pulled towards the head by up to this many 256ths of its place.
const MAX_PULL: u16 = 230;

/// Draws a change, and leaves its walk in `route`.
#[inline]
pub(super) fn propose(
    route: &mut Route,
    may_splice: bool,
    random: &mut Xorshift,
) -> Option<Change> {
    // The first steps will really be played, and the later ones annealed again, so a walk starts nearer the head more often.
    let start =
        u32::from(random.below(route.last() + 1)) * u32::from(256 - random.below(MAX_PULL)) / 256;
    let start = start as Place;
    let end = walk_from(route, start, random)?;
    if end < start {
        route.reverse_walk();
    }
    let bypassed = start.min(end) + 1..start.max(end);
    let (before, walk, after) = (0..bypassed.start, route.walk(), bypassed.end..route.last() + 1);
    let is_spliced = may_splice && is_loop(route, &bypassed);
    let stretches = match is_spliced.then(|| find_splice(route, &bypassed, random)).flatten() {
        None => [before, walk, after, 0..0, 0..0, 0..0],
        Some((cut, entry)) => {
            let (first, second) = (entry..bypassed.end, bypassed.start..entry);
            match cut < bypassed.start {
                true => [0..cut, first, second, cut..before.end, walk, after],
                false => [before, walk, after.start..cut, first, second, cut..after.end],
            }
        }
    };
    Some(Change { stretches, bypassed })
}

/// Walks at random, and returns the place at which the walk rejoins the route, unless it is stuck.
#[inline]
fn walk_from(route: &mut Route, start: Place, random: &mut Xorshift) -> Option<Place> {
    let mut cell = route.cell(start);
    // A first step along the route would change nothing.
    let mut least_gap = 2;
    loop {
        let mut ways = [0; 4];
        let mut count = 0;
        for &next in &route.grid.around(cell) {
            let place = route.place(next);
            let rejoins = (place <= route.last()) & (place.abs_diff(start) >= least_gap);
            ways[count % 4] = next;
            count += usize::from(rejoins | (place == OFF_ROUTE));
        }
        if count == 0 {
            route.drop_walk();
            return None;
        }
        cell = ways[usize::from(random.below(count as u16)) % 4];
        if route.place(cell) != OFF_ROUTE {
            return Some(route.place(cell));
        }
        route.extend_walk(cell);
        least_gap = 1;
    }
}

/// Whether the ends of a stretch touch.
#[inline]
fn is_loop(route: &Route, stretch: &Range<Place>) -> bool {
    let gap = route.cell(stretch.start).abs_diff(route.cell(stretch.end - 1));
    !stretch.is_empty() & ((gap == 1) | (gap == route.grid.stride()))
}

/// Finds a step of the loop that runs alongside a step of the rest of the route, and returns the
/// places at which those two steps end, the rest's first.
#[inline]
fn find_splice(
    route: &Route,
    stretch: &Range<Place>,
    random: &mut Xorshift,
) -> Option<(Place, Place)> {
    let is_outside = |from: Place, to: Place| {
        let is_step = (u32::from(from) + 1 == u32::from(to)) & (to <= route.last());
        is_step & ((to < stretch.start) | (from >= stretch.end))
    };
    let mut entry = stretch.start + random.below(stretch.len() as u16);
    let mut exit = route.cell(if entry == stretch.start { stretch.end } else { entry } - 1);
    for _ in stretch.clone() {
        let cell = route.cell(entry);
        let across = route.grid.stride() + 1 - cell.abs_diff(exit);
        // Two steps of a cycle in the plane that run side by side go opposite ways.
        for (from, to) in [(cell + across, exit + across), (cell - across, exit - across)] {
            if is_outside(route.place(from), route.place(to)) {
                return Some((route.place(to), entry));
            }
        }
        exit = cell;
        entry = if entry + 1 == stretch.end { stretch.start } else { entry + 1 };
    }
    None
}

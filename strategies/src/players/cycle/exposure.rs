//! How much a path cuts up the free cells. That slows the snake for longer than the next food shows.

use core::hint::select_unpredictable;

use super::streets::{Streets, Time};

/// The cost of a side of the path that faces a free cell, in hundredths of a move.
const FREE: i64 = 100;
/// That of one that faces the wall.
const WALL: i64 = -60;
/// That of one that faces the body beside the head. It falls to nothing towards the tail.
const BODY: i64 = -120;

/// The cost of the sides of the tried moves, which leave a snake of this length.
pub(super) fn exposure(streets: &Streets, length: Time) -> i64 {
    let vacated = streets.now() - length;
    let start = streets.now() - streets.tried().len() as Time;
    let (mut free, mut walls, mut stays) = (0, 0, 0);
    for street in streets.tried() {
        for next in streets.neighbours(street.to) {
            let visited = streets.visited(next);
            free += i64::from(visited <= vacated);
            walls += i64::from(visited == Time::MAX);
            let until = select_unpredictable(visited <= start, visited.max(vacated), vacated);
            stays += i64::from(until - vacated);
        }
    }
    // Sides count from half on an empty board to one and a half on a full one.
    let percent = 50 + 100 * i64::from(length) / streets.len() as i64;
    (FREE * free + WALL * walls + BODY * stays / i64::from(length)) * percent / 100
}

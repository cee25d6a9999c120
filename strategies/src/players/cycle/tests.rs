//! The two searches, against distances that are shortened until none changes.

use alloc::{vec, vec::Vec};

use super::{
    food_distance::FoodDistance,
    layout::{CellIndex, Layout, Street},
    next_food_distance::NextFoodDistance,
    streets::{Streets, Time},
};
use crate::{
    grid::{Cell, Size},
    search::Xorshift,
};

/// Snakes after random walks on boards of every parity, with their lengths.
fn snakes() -> impl Iterator<Item = (Streets, Time)> {
    (1..200).map(|salt| {
        let mut random = Xorshift::new(salt);
        let [width, height] = [(); 2].map(|()| 4 + random.below(9) as u8);
        let layout = Layout::all(Size { width, height })[usize::from(salt % 8)];
        let mut streets = Streets::new(layout, [Cell::new(2, 2)].into_iter());
        let length = 1 + Time::from(random.below(30));
        for _ in 0..60 {
            let exit = streets.exits(streets.head())[usize::from(random.below(2))];
            if streets.visited(exit.to) <= streets.now() - length {
                streets.play(exit);
            }
        }
        let length = length.min(streets.now() + 1);
        (streets, length)
    })
}

/// `step` gives the cell that a street leads the search to and its distance, from those known so far.
fn settle(
    streets: &Streets,
    source: CellIndex,
    step: impl Fn(CellIndex, Street, &[Time]) -> Option<(CellIndex, Time)>,
) -> Vec<Time> {
    let mut distances = vec![u16::MAX.into(); streets.indices()];
    distances[usize::from(source)] = 0;
    let places =
        (0..streets.cells() as CellIndex).filter(|&it| streets.index(streets.cell(it)) == it);
    loop {
        let before = distances.clone();
        for (from, street) in places.clone().flat_map(|it| streets.exits(it).map(|exit| (it, exit)))
        {
            if let Some((cell, distance)) = step(from, street, &before) {
                distances[usize::from(cell)] = distance.min(distances[usize::from(cell)]);
            }
        }
        if distances == before {
            return distances;
        }
    }
}

#[test]
fn the_distances_to_food_are_those_of_paths_that_arrive_on_time() {
    for (streets, length) in snakes() {
        let (food, arrival) = (streets.index(Cell::new(0, 3)), streets.now() + 15);
        let may_take = |street: Street, time: Time| streets.visited(street.to) <= time - length;
        let expected = settle(&streets, food, |from, street, known| {
            let distance = known[usize::from(street.to)] + 1;
            (distance <= 25 && may_take(street, arrival - distance)).then_some((from, distance))
        });
        let mut search = FoodDistance::new(&streets);
        search.measure(&[food], arrival, 25, may_take);
        assert!((0..streets.cells()).all(|it| search.of(it as CellIndex) == expected[it]));
    }
}

#[test]
fn the_distances_to_the_next_food_allow_for_waiting() {
    for (streets, length) in snakes().filter(|(streets, _)| streets.twins_index().is_none()) {
        let (vacated, horizon) = (streets.now() - length, 22);
        let distances = settle(&streets, streets.head(), |from, street, known| {
            let last = streets.visited(street.to).max(streets.pocket_time_of(street) - 5);
            let wait = last.saturating_sub(vacated).min(horizon);
            Some((street.to, known[usize::from(from)].max(wait) + 1))
        });
        let free = (0..streets.cells()).filter(|&it| streets.visited(it as CellIndex) <= vacated);
        let expected = free.map(|it| i64::from(distances[it].min(horizon))).sum();
        let mut search = NextFoodDistance::new(&streets, horizon as u16);
        assert_eq!(search.total_distance(&streets, length, 5, i64::MAX), Some(expected));
        assert_eq!(search.total_distance(&streets, length, 5, expected - 1), None);
    }
}

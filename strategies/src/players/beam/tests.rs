//! The distances and the edges, against plain versions that go cell by cell.

use alloc::{
    collections::{BTreeMap, VecDeque},
    vec::Vec,
};

use super::{
    distance_map::{HORIZON, NEVER},
    search_node::Line,
};
use crate::{
    grid::{
        Capacity, Cell, Compact, Direction, Directions, Large, Portable, Position, Rules, Size,
        Small,
    },
    search::Xorshift,
    tactics::{max_area, padded_grid::PaddedGrid},
};

fn around(cell: Cell) -> [Cell; 4] {
    Direction::ALL.map(|step| cell.step(step))
}

/// The time of each cell that is reached, and the gap to the tail.
fn plain_times<C: Capacity>(position: &Position<C>) -> (BTreeMap<Cell, u16>, u16) {
    let spread = |times: &mut BTreeMap<Cell, u16>, source| {
        let mut queue = VecDeque::from([source]);
        while let Some(cell) = queue.pop_front() {
            for next in around(cell) {
                if position.vacant().contains(next) && !times.contains_key(&next) {
                    times.insert(next, times[&cell] + 1);
                    queue.push_back(next);
                }
            }
        }
    };
    let (mut times, mut gap) = (BTreeMap::from([(position.head(), 0)]), NEVER);
    spread(&mut times, position.head());
    for (cell, opens) in position.body().cells().zip(1..position.length().min(HORIZON + 1)) {
        let beside = around(cell).into_iter().filter_map(|next| times.get(&next)).min();
        let time = beside.map_or(NEVER, |time| time.saturating_add(1).max(opens));
        gap = gap.min(time);
        times.insert(cell, time);
        if time < HORIZON {
            spread(&mut times, cell);
        }
    }
    (times, gap)
}

fn check<C: Capacity>(line: &mut Line<C>, grid: &PaddedGrid, random: &mut Xorshift) {
    let position = line.position.clone();
    let foods: Vec<_> = position.vacant().iter().filter(|_| random.below(8) == 0).collect();
    line.measure_distances(grid, &foods);
    let (times, gap) = plain_times(&position);
    assert_eq!(line.distances.gap, gap, "{position:?}");
    for &food in &foods {
        let moves = times.get(&food).copied().unwrap_or(NEVER);
        assert_eq!(line.distances.moves_to(food), moves, "{food:?} in {position:?}");
        if line.distances.has_path_to(food) {
            let back = position.vacant().beside(food);
            let back = back.filter(|step| times[&food.step(step)] == moves - 1);
            let back = food.step_to(position.head()).map_or(back, Directions::of);
            assert_eq!(line.distances.steps_back(food, moves), back, "{food:?} in {position:?}");
        }
    }
    let sides = |cell| i64::from(position.vacant().beside(cell).len());
    let body = || position.body().cells().zip(1..i64::from(position.length()));
    let edges = line.body.edges(grid, position.head());
    assert_eq!(edges.count, body().map(|(cell, _)| sides(cell)).sum());
    assert_eq!(edges.moves, body().map(|(cell, opens)| sides(cell) * opens).sum());
}

/// Lets a snake wander and grow among random walls, and checks every eighth position.
fn wander<C: Capacity>(size: Size, salt: u16) {
    let random = &mut Xorshift::new(salt);
    let head = Cell::new(size.width / 2, size.height / 2);
    let open = size.cells().filter(|&cell| cell == head || random.below(100) >= salt).collect();
    let mut position = Position::<C>::new(Rules::Marathon, size, open, head);
    size.cells().filter(|_| random.below(2) == 0).for_each(|cell| _ = position.add_food(cell));
    let grid = &PaddedGrid::new(size);
    let [mut line, mut next] = [(); 2].map(|()| Line::new(&position, grid));
    line.restart(grid, &position);
    for moves in 0..400 {
        if line.position.legal_moves().is_empty() {
            break;
        }
        next.play_on(grid, &line, &[max_area::step(&line.position)]);
        core::mem::swap(&mut line, &mut next);
        if moves % 8 == 0 {
            check(&mut line, grid, random);
        }
    }
}

#[test]
fn distances_and_edges_equal_the_plain_ones() {
    for salt in (0..30).step_by(3) {
        wander::<Small>(Size { width: 16, height: 16 }, salt);
        wander::<Compact>(Size { width: 32, height: 19 }, salt);
        wander::<Portable<Compact>>(Size { width: 9, height: 32 }, salt);
        wander::<Large>(Size { width: 128, height: 5 }, salt);
    }
}

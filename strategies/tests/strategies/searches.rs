//! Each search equals its reference implementation, at every capacity and with every kernel.

use std::{collections::BTreeSet, iter};

use proptest::prelude::*;
use snakelab_strategies::{
    grid::{Bitboard, Capacity, Cell, Path, Size},
    search::*,
};

use crate::{
    cases::{RandomBoard, at_every_capacity, boards, seeded, sizes},
    reference::{self, Cells, Steps},
};

fn bits<C: Capacity>(cells: &Cells) -> Bitboard<C> {
    cells.iter().copied().collect()
}

fn cells<C: Capacity>(bits: &Bitboard<C>) -> Cells {
    bits.iter().collect()
}

fn check_floods<C: Capacity>(board: &RandomBoard, area: &Cells, roomiest: &Steps) {
    let RandomBoard { size, source, passable, .. } = board;
    let reached = reachable(*source, &bits::<C>(passable), *size);
    assert_eq!(cells(&reached), area - &Cells::from([*source]));
    assert_eq!(usize::from(reached.len()), area.len() - 1);
    assert_eq!(
        &roomiest_steps(*source, &bits::<C>(passable), *size).iter().collect::<Steps>(),
        roomiest
    );
    for other in size.cells().filter(|cell| !passable.contains(cell)).take(8) {
        let is_linked = reference::neighbours(other, area).any(|(_, between)| between != *source);
        assert_eq!(linked(*source, other, &bits::<C>(passable), *size), is_linked, "to {other:?}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn floods_reach_what_a_stack_reaches(board in boards(sizes())) {
        let RandomBoard { source, passable, .. } = &board;
        let area = reference::area(*source, passable);
        let roomiest = reference::roomiest_steps(*source, passable);
        at_every_capacity!(board.size, check_floods(&board, &area, &roomiest));
    }

    #[test]
    fn a_bitboard_iterates_in_row_order(board in boards(sizes())) {
        fn check<C: Capacity>(expected: &Cells) {
            let set = bits::<C>(expected);
            assert!(set.iter().eq(expected.iter().copied()));
        }
        at_every_capacity!(board.size, check(&board.passable));
    }

    #[test]
    fn dead_ends_are_what_peeling_removes(board in boards(sizes())) {
        fn check<C: Capacity>(open: &Cells, expected: &Cells) {
            assert_eq!(&cells(&dead_ends(&bits::<C>(open))), expected);
        }
        let expected = reference::dead_ends(&board.passable);
        at_every_capacity!(board.size, check(&board.passable, &expected));
    }

    #[test]
    fn the_shortest_path_is_the_first_that_a_queue_finds(board in boards(sizes())) {
        fn check<C: Capacity>(board: &RandomBoard, expected: &Option<Steps>, first_steps: &Steps) {
            let source = board.source;
            let size = board.size;
            let goals = bits::<C>(&board.goals);
            let passable = bits(&board.passable);
            let mut path = Path::EMPTY;
            let mut waves = Waves::IDLE;
            let found = waves.shortest_path(source, &goals, &passable, size, &mut path);
            assert_eq!(&found.then(|| path.steps().collect()), expected);
            let steps = first_steps_towards(&goals, source, passable.beside(source), &passable, size);
            assert_eq!(&steps.iter().collect::<Steps>(), first_steps);
        }
        let RandomBoard { source, passable, goals, .. } = &board;
        let nearest = reference::shortest_paths(*source, passable).into_iter().find(|(cell, _)| goals.contains(cell));
        let expected = nearest.map(|(_, path)| path);
        let is_on_the_way = |next| expected.as_ref().is_some_and(|path| reference::distance(next, goals, passable) == Some(path.len() - 1));
        let first_steps = reference::neighbours(*source, passable).filter(|&(_, next)| is_on_the_way(next)).map(|(way, _)| way).collect();
        at_every_capacity!(board.size, check(&board, &expected, &first_steps));
    }

    #[test]
    fn waves_enter_cells_as_they_open(board in boards(sizes()), delay in 0..4_usize) {
        fn check<C: Capacity>(board: &RandomBoard, openings: &[Option<Cell>], expected: &[(usize, Cell)]) {
            let mut waves = Waves::<C>::IDLE;
            let mut path = Path::EMPTY;
            let mut to_open = openings.iter().copied();
            waves.start(board.source, &bits(&board.passable), board.size);
            let mut found = Vec::new();
            while let Some(goal) = waves.next_goal(&bits(&board.goals), &mut to_open) {
                waves.trace(goal, &mut path, |_, steps| steps.iter().last().unwrap());
                assert_eq!((path.start(), path.end()), (board.source, goal));
                for (step, cell) in path.cells().enumerate().skip(1) {
                    assert!(board.passable.contains(&cell) || openings.iter().take(step).any(|&open| open == Some(cell)));
                }
                found.push((path.len().into(), goal));
            }
            assert_eq!(found, expected);
        }
        let RandomBoard { size, source, passable, goals } = &board;
        let mut obstacles: Vec<_> = size.cells().filter(|cell| cell != source && !passable.contains(cell)).collect();
        obstacles.sort_by_key(|cell| cell.manhattan(*source));
        let openings: Vec<_> = iter::repeat_n(None, delay).chain(obstacles.into_iter().map(Some)).collect();
        let expected = reference::timed_distances(*source, goals, passable, &openings);
        at_every_capacity!(board.size, check(&board, &openings, &expected));
    }

    #[test]
    fn best_first_settles_as_a_heap_does(board in boards(sizes())) {
        fn check<C: Capacity>(board: &RandomBoard, expected: &[(Cell, Steps)]) {
            let mut search = BestFirst::<C>::IDLE;
            let mut path = Path::EMPTY;
            let mut found = Vec::new();
            search.start(board.source, &bits(&board.passable));
            while let Some(food) = search.next_food(&bits(&board.goals)) {
                search.trace(food, &mut path);
                found.push((food, path.steps().collect()));
            }
            assert_eq!(found, expected);
        }
        let expected = reference::best_first(board.source, &board.goals, &board.passable);
        at_every_capacity!(board.size, check(&board, &expected));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn meetings_give_the_exact_distance_of_every_pair(board in boards(sizes())) {
        fn check<C: Capacity>(board: &RandomBoard, sources: &[Cell], expected: &[(usize, usize, Option<usize>)]) {
            let mut matrix = DistanceMatrix::<C>::IDLE;
            matrix.measure(sources, &bits(&board.passable), board.size);
            for &(one, other, distance) in expected {
                assert_eq!(matrix.distance(other, one).map(usize::from), distance, "{one} to {other}");
            }
        }
        let sources: Vec<_> = iter::once(board.source).chain(board.goals.iter().copied().take(16)).collect();
        let mut expected = Vec::new();
        for one in 0..sources.len() {
            let paths = reference::shortest_paths(sources[one], &board.passable);
            let distance = |to| paths.iter().find(|&&(cell, _)| cell == to).map(|(_, path)| path.len());
            expected.extend((one + 1..sources.len()).map(|other| (one, other, distance(sources[other]))));
        }
        at_every_capacity!(board.size, check(&board, &sources, &expected));
    }

    #[test]
    fn prisons_are_what_blocking_one_cell_cuts_off(board in boards(sizes()), exits in 0..3_usize) {
        fn check<C: Capacity>(board: &RandomBoard, exits: &Cells, expected: &BTreeSet<(Cell, Cells)>) {
            let mut prisons = Prisons::<C>::IDLE;
            prisons.find(board.source, &bits(&board.passable), &bits(exits));
            assert_eq!(prisons.iter().count(), expected.len());
            let mut outside = reference::area(board.source, &board.passable);
            for cell in board.size.cells() {
                let around = expected.iter().filter(|(_, cells)| cells.contains(&cell));
                let mut enclosing: Vec<_> = around.map(|(door, cells)| (cells.len(), *door)).collect();
                enclosing.sort();
                assert_eq!(prisons.enclosing(cell).map(|prison| (prison.size.into(), prison.door)).collect::<Vec<_>>(), enclosing);
                if !enclosing.is_empty() {
                    outside.remove(&cell);
                }
            }
            assert_eq!(cells(prisons.outside()), outside);
        }
        let exits = board.goals.iter().copied().take(exits).collect();
        let expected = reference::prisons(board.source, &board.passable, &exits);
        at_every_capacity!(board.size, check(&board, &exits, &expected));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn floods_cross_the_largest_boards(
        board in boards(prop_oneof![Just(64), Just(128)].prop_map(|side| Size { width: side, height: side })),
    ) {
        let RandomBoard { source, passable, .. } = &board;
        let area = reference::area(*source, passable);
        let roomiest = reference::roomiest_steps(*source, passable);
        at_every_capacity!(board.size, check_floods(&board, &area, &roomiest));
    }
}

//! Changes to a route, against what they promise.

use alloc::vec::Vec;

use super::{
    proposals::propose,
    route::{BLOCKED, OFF_ROUTE, Route},
};
use crate::{
    grid::{Bitboard, Cell, Direction, Path, Size, Small},
    search::Xorshift,
    tactics::padded_grid::PaddedGrid,
};

#[test]
fn every_change_leaves_a_simple_path_with_the_places_that_it_foretold() {
    let (mut splices, mut refusals) = (0, 0);
    for salt in 0..20 {
        let random = &mut Xorshift::new(salt);
        let size = Size { width: 16, height: 2 + salt as u8 / 2 };
        let mut path = Path::<Small>::at(Cell::new(0, 0));
        (1..size.width).for_each(|_| path.push_back(Direction::Right));
        let (head, end) = (path.start(), path.end());
        let free: Bitboard<Small> =
            size.cells().filter(|cell| cell.y() == 0 || random.below(100) >= salt).collect();
        let (grid, late) = (PaddedGrid::new(size), Cell::new(1, 1));
        let mut route = Route::new(grid);
        route.reset(&free);
        route.open(late, 12);
        assert!(route.load(&path));

        for _ in 0..500 {
            let Some(change) = propose(&mut route, true, random) else { continue };
            let cells = || size.cells().map(|cell| grid.index(cell));
            let foretold: Vec<_> =
                cells().map(|it| change.moved(&[route.place(it)], -1)[0]).collect();
            let is_early = (0..12).contains(&change.moved(&[route.place(grid.index(late))], -1)[0]);
            assert_eq!(route.is_in_time(&change), !is_early);
            if is_early {
                refusals += 1;
                route.drop_walk();
                continue;
            }
            splices += u32::from(!change.stretches[5].is_empty());
            route.apply(&change);
            route.store(&mut path);
            assert_eq!((path.start(), path.end(), path.len() + 1), (head, end, change.len()));
            assert_eq!(path.cells().collect::<Bitboard<Small>>().len(), change.len());
            for (cell, foretold) in size.cells().zip(foretold) {
                let place = path.cells().position(|it| it == cell);
                let is_free = free.contains(cell) || cell == late;
                assert!(is_free || place.is_none());
                assert_eq!(foretold, place.map_or(-1, |it| it as i16));
                let left_out = if is_free { OFF_ROUTE } else { BLOCKED };
                assert_eq!(route.place(grid.index(cell)), place.map_or(left_out, |it| it as u16));
            }
        }
    }
    assert!(splices > 100 && refusals > 10, "{splices} splices, {refusals} refusals");
}

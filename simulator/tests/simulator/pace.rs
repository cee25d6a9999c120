//! The parts of a game's moves, against a plain count.

use std::collections::{HashMap, HashSet};

use snakelab_simulator::{
    Arena, Catalog, Detail, Pace, Part, Playback, Settings,
    strategies::grid::{Cell, Direction, Large, Position, Step},
};

/// The fewest moves to each cell, where a cell of `blocked` opens at the move that it has.
fn distances(start: &Position<Large>, blocked: &HashMap<Cell, i64>) -> HashMap<Cell, i64> {
    let mut found = HashMap::from([(start.head(), 0)]);
    for moves in 1..=2 * i64::from(start.size().area()) {
        let beside = found.keys().flat_map(|cell| Direction::ALL.map(|it| cell.step(it)));
        let open = beside.filter(|&it| start.size().contains(it) && start.open().contains(it));
        for cell in HashSet::<Cell>::from_iter(
            open.filter(|it| blocked.get(it).is_none_or(|&at| at <= moves)),
        ) {
            found.entry(cell).or_insert(moves);
        }
    }
    found
}

#[test]
fn each_meal_has_the_parts_that_plain_searches_give() {
    let mut settings = Settings::default();
    [("width", "5-7"), ("height", "6"), ("walls", "15")]
        .into_iter()
        .for_each(|(key, it)| settings.set(key, it).unwrap());
    let (arena, mut seen) = (Arena::seeded(settings).unwrap(), [0; Part::ALL.len()]);
    for (seed, entrant) in
        (0..12).zip(Catalog::builtin().enter(&["pfs", "multi", "random"]).unwrap().iter().cycle())
    {
        let record = entrant.play(&arena.board(seed), Detail::Replay);
        let (pace, mut game) =
            (Pace::of(&record).unwrap(), Playback::<Large>::new(&record).unwrap());
        assert_eq!(
            (pace.total().total(), pace.meals.len()),
            (record.moves.into(), record.eaten.into())
        );
        for meal in &pace.meals {
            let start = game.position().clone();
            while game.advance().unwrap().1 != Step::Ate {}
            let (food, moves) =
                (game.position().head(), i64::from(game.position().moves() - start.moves()));
            let from_tail = Vec::from_iter(start.body().cells());
            assert_eq!(from_tail[0], start.tail());
            let (free, bodily) = (
                distances(&start, &HashMap::new()),
                distances(&start, &from_tail.into_iter().zip(1..).collect()),
            );
            let nearest =
                start.food().iter().filter_map(|it| free.get(&it).copied()).min().unwrap();
            let expected = [
                nearest,
                free[&food] - nearest,
                bodily[&food] - free[&food],
                moves - bodily[&food],
                0,
            ];
            assert_eq!(
                (meal.start, Part::ALL.map(|it| meal.moves.of(it))),
                (start.moves(), expected)
            );
        }
        seen.iter_mut().zip(Part::ALL).for_each(|(sum, part)| *sum += pace.total().of(part));
    }
    assert!(seen.iter().all(|&it| it > 0), "{seen:?}");
}

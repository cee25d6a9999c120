//! Batches, planes and teachers.

use proptest::{prelude::*, test_runner::RngSeed};
use snakelab_simulator::{
    Arena, Catalog, Detail, Entrant, Game, Span,
    learning::{Search, Teacher, action_mask, next_seed, observe},
    strategies::grid::{Capacity, Cell, Direction, Large, Position, Rules, Size, Small, Tail},
};

use crate::{entrant, seeded};

/// The position after some moves of `multi`, on a small board that may have walls.
fn position(rules: Rules, seed: u64, moves: u32) -> Position<Small> {
    let arena = seeded(rules, |settings| {
        settings.width = Some(Span::new(4, 16));
        settings.height = Some(Span::new(4, 7));
        settings.level = rules.has_levels().then_some(Span::new(1, 3));
    });
    let mut game = Game::owned(arena.board(seed), Detail::Outcome);
    let mut player = entrant("multi").player(game.position()).unwrap();
    (0..moves).for_each(|_| _ = game.play(player.choose(game.position())));
    game.position().clone()
}

fn positions() -> impl Strategy<Value = Position<Small>> {
    (0..3_usize, any::<u64>(), 0..150_u32)
        .prop_map(|(rules, seed, moves)| position(Rules::ALL[rules], seed, moves))
}

/// The reference implementation, which lowers distances until none changes.
fn distance(position: &Position<impl Capacity>, canvas: Size) -> Vec<i16> {
    let cells = Vec::from_iter(canvas.cells());
    let mut distances =
        Vec::from_iter(cells.iter().map(|&cell| if cell == position.head() { 0 } else { -1 }));
    for distance in 0..canvas.area() as i16 {
        let front = Vec::from_iter(
            cells.iter().zip(&distances).filter(|it| *it.1 == distance).map(|it| *it.0),
        );
        for (&cell, known) in cells.iter().zip(&mut distances) {
            if *known < 0
                && position.can_enter(cell)
                && front.iter().any(|it| it.manhattan(cell) == 1)
            {
                *known = distance + 1;
            }
        }
    }
    distances
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn planes_say_what_the_position_says_of_each_cell(position in positions(), wider in 0..2_u8, higher in 0..2_u8) {
        let Size { width, height } = position.size();
        let canvas = Size { width: width + wider, height: height + 15 * higher };
        let mut planes = vec![0_i16; 4 * usize::from(canvas.area())];
        observe(&position, canvas, &mut planes);
        let marked = |mark| canvas.cells().map(|cell| i16::from(position.mark(cell) == mark)).collect::<Vec<_>>();
        let order = |cell: Cell| position.body().cells().position(|it| it == cell).map_or(0, |it| it as i16 + 1);
        prop_assert_eq!(planes, [marked('#'), marked('*'), marked('@'), canvas.cells().map(order).collect()].concat());

        let legal = Direction::ALL.map(|way| i8::from(position.clone().play(way).is_ok()));
        prop_assert_eq!(action_mask(&position), legal);

        let searched = |search: Search| {
            let mut plane = vec![9; canvas.area().into()];
            search.fill(&position, canvas, &mut plane);
            plane
        };
        let distances = distance(&position, canvas);
        prop_assert_eq!(searched(Search::Reachable), Vec::from_iter(distances.iter().map(|&it| i16::from(it > 0))));
        prop_assert_eq!(searched(Search::Distances), distances);
    }

    #[test]
    fn a_position_is_the_same_at_another_capacity(position in positions()) {
        let large = position.resized::<Large>();
        prop_assert_eq!(format!("{large:#}"), format!("{position:#}"));
        prop_assert_eq!(large.moves(), position.moves());
        prop_assert_eq!(large.resized(), position);
    }
}

/// Every strategy with each small arena that it can play.
#[test]
fn wide_boards_have_their_walls_and_distances() {
    for (width, height, seed) in [(17, 5, 0), (33, 45, 1), (64, 3, 2), (70, 6, 3), (128, 2, 4)] {
        let arena = seeded(Rules::Marathon, |settings| {
            (settings.width, settings.height) = (Some(Span::only(width)), Some(Span::only(height)));
        });
        let game = Game::<Large>::owned(arena.board(seed), Detail::Outcome);
        let (position, canvas) = (game.position(), game.position().size());
        let mut planes = vec![0_i16; 4 * usize::from(canvas.area())];
        observe(position, canvas, &mut planes);
        let (walls, rest) = planes.split_at_mut(canvas.area().into());
        assert!(
            canvas.cells().zip(walls).all(|(cell, it)| *it == (position.mark(cell) == '#').into())
        );
        Search::Distances.fill(position, canvas, rest);
        assert_eq!(rest[..canvas.area().into()], distance(position, canvas));
    }
}

fn strategies() -> Vec<(Entrant, Arena)> {
    let arena = |rules: Rules, width, tail: Option<Tail>| {
        seeded(rules, |settings| {
            settings.width = Some(Span::only(width));
            settings.height = Some(Span::only(5 + width % 3));
            settings.level = rules.has_levels().then_some(Span::only(2));
            settings.tail = tail;
        })
    };
    let mut arenas = Vec::from_iter(Rules::ALL.map(|rules| arena(rules, 6, None)));
    arenas.extend([arena(Rules::Classic, 5, None), arena(Rules::Classic, 4, Some(Tail::Enter))]);
    let catalog = Catalog::builtin();
    let entrants = catalog.listings().iter().map(Entrant::new);
    let pairs = entrants
        .flat_map(|entrant| arenas.iter().map(move |arena| (entrant.clone(), arena.clone())));
    pairs.filter(|(entrant, arena)| entrant.check(arena).is_ok()).collect()
}

fn teacher(entrant: &Entrant) -> impl FnMut(&Position<Small>) -> Direction + use<> {
    let (listing, arguments) = entrant.strategy().unwrap();
    let (mut teacher, mut history) = (Teacher::new(listing, arguments), None);
    move |position| teacher.advise_after(&mut history, position)
}

#[test]
fn a_teacher_that_is_followed_plays_its_strategys_games_however_often_it_is_asked() {
    for (entrant, arena) in strategies() {
        let mut advise = teacher(&entrant);
        for seed in 0..3 {
            let mut game = Game::<Small>::owned(arena.board(seed), Detail::Replay);
            while game.end().is_none() {
                advise(game.position());
                game.play(advise(game.position()));
            }
            assert_eq!(
                game.record(),
                Some(entrant.play(game.board(), Detail::Replay)),
                "{}",
                entrant.name()
            );
        }
    }
}

#[test]
fn a_teacher_that_is_not_followed_advises_as_a_new_player_would() {
    for (entrant, arena) in strategies() {
        let mut advise = teacher(&entrant);
        let mut chance = 0;
        for seed in 0..10 {
            let mut game = Game::<Small>::owned(arena.board(seed), Detail::Outcome);
            while game.end().is_none() && game.position().moves() < 200 {
                let advice = advise(game.position());
                chance = next_seed(chance);
                let other = game.position().legal_moves().filter(|way| way != advice).first();
                let other = other.filter(|_| chance % 8 == 0);
                game.play(other.unwrap_or(advice));
                if other.is_some() && game.end().is_none() {
                    let position = game.position();
                    let fresh = entrant.player(position).unwrap().choose(position);
                    assert_eq!(advise(position), fresh, "{}", entrant.name());
                }
            }
        }
    }
}

#[test]
fn the_seed_that_follows_a_seed_never_changes() {
    assert_eq!([0, 7].map(next_seed), [14_374_147_212_387_527_897, 9_324_454_920_402_081_455]);
}

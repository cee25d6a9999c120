//! Whole games of every strategy.

use proptest::{prelude::*, test_runner::RngSeed};
use snakelab_simulator::{
    Arena, Board, Catalog, Detail, End, Entrant, Food, Game, Span, check_game,
    strategies::{
        Arguments, Player, Strategy as Listed, Visitor,
        grid::{Direction, Medium, Rules, Small},
        visit_all,
    },
};

use crate::{entrant, from_text, seeded};

/// Random arenas and seeds, with edge cases: tiny boards, much food, many walls, rows of over 64
/// cells, and no refill.
fn arenas() -> impl Strategy<Value = (Arena, u64)> {
    let sides = prop_oneof![4 => (2..=16_u32, 2..=16_u32), 1 => (Just(16), Just(16)), 1 => (60..=70_u32, 2..=6_u32)];
    let food = prop_oneof![3 => 1..10_u32, 1 => 0..=100_u32];
    let rules =
        prop_oneof![3 => Just(Rules::Marathon), 1 => Just(Rules::Classic), 1 => Just(Rules::Trail)];
    (rules, sides, prop_oneof![Just(0), 0..50_u32], food, any::<bool>(), any::<u64>()).prop_map(
        |(rules, (width, height), walls, food, no_refill, seed)| {
            let arena = seeded(rules, |settings| {
                (settings.width, settings.height) =
                    (Some(Span::only(width)), Some(Span::only(height)));
                match rules {
                    Rules::Marathon => {
                        settings.walls = Some(Span::only(walls));
                        settings.food = Some(Food::Percent(Span::only(food)));
                        settings.no_refill = no_refill && food > 5;
                    }
                    Rules::Classic => settings.limit = Some(Span::only(3000)),
                    Rules::Trail => {
                        settings.level = Some(Span::new(1, (width * height / 12).clamp(1, 20)))
                    }
                }
            });
            (arena, seed)
        },
    )
}

struct CheckEachStrategy<'a>(&'a Arena, &'a Board);

impl Visitor for CheckEachStrategy<'_> {
    fn visit<S: Listed>(&mut self) {
        let Self(arena, board) = *self;
        let entrant = entrant(S::ABOUT.name);
        if entrant.check(arena).is_err() {
            return;
        }
        let checked = check_game::<S>(board, &Arguments::defaults(S::ABOUT.parameters));
        checked.unwrap_or_else(|error| panic!("{error}"));
        let mut expected = entrant.play(board, Detail::Replay);
        assert!(expected.is_game_on(board), "{}", S::ABOUT.name);
        expected.replay = None;
        assert_eq!(
            entrant.play(board, Detail::Outcome),
            expected,
            "{} without a replay",
            S::ABOUT.name
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Default::default() })]

    #[test]
    fn games_are_the_same_at_every_capacity_and_none_crashes_needlessly((arena, seed) in arenas()) {
        visit_all(&mut CheckEachStrategy(&arena, &arena.board(seed)));
    }
}

#[test]
fn no_strategy_allocates_while_it_plays() {
    struct Counted;
    impl Visitor for Counted {
        fn visit<S: Listed>(&mut self) {
            let rules = S::ABOUT.rules[0];
            let arena = seeded(rules, |settings| {
                (settings.width, settings.height) = (Some(Span::only(20)), Some(Span::only(10)));
                settings.walls = (rules == Rules::Marathon).then_some(Span::only(0));
                settings.level = (rules == Rules::Trail).then_some(Span::only(5));
            });
            let board = arena.board(0);
            let mut game = Game::<Medium>::new(&board, Detail::Outcome);
            let mut player = S::Player::<Medium>::IDLE;
            player.prepare(&Arguments::defaults(S::ABOUT.parameters), game.position());
            let allocations = allocation_counter::measure(|| {
                while game.end().is_none() {
                    game.play(player.choose(game.position()));
                }
            });
            assert!(game.position().moves() > 1);
            assert_eq!(allocations.count_total, 0, "{}", S::ABOUT.name);
        }
    }
    visit_all(&mut Counted);
}

#[test]
fn zigzag_fills_every_empty_board_with_an_even_side() {
    for (width, height) in [(2, 2), (2, 3), (3, 2), (7, 4), (4, 7), (16, 16), (128, 3), (2, 127)] {
        let arena = seeded(Rules::Classic, |settings| {
            (settings.width, settings.height) = (Some(Span::only(width)), Some(Span::only(height)));
        });
        for record in
            (0..20).map(|seed| entrant("zigzag").play(&arena.board(seed), Detail::Outcome))
        {
            assert_eq!((record.end, record.score), (End::Full, record.moves), "{width}×{height}");
        }
    }
}

#[test]
fn multi_never_crashes_on_a_marathon_board_without_walls() {
    let arena = seeded(Rules::Marathon, |settings| {
        (settings.width, settings.height) = (Some(Span::new(4, 12)), Some(Span::new(4, 12)));
        (settings.walls, settings.food) =
            (Some(Span::only(0)), Some(Food::Percent(Span::new(7, 20))));
    });
    for seed in 0..300 {
        assert!(
            !entrant("multi").play(&arena.board(seed), Detail::Outcome).end.is_crash(),
            "seed {seed}"
        );
    }
}

#[test]
fn random_follows_its_salt_and_the_board_but_not_the_seed() {
    let arena =
        from_text("rules = trail\n......\n..@...\n......\n\nrules = trail\n......\n..@...\n.....#");
    let path = |request, seed| {
        entrant(request).play(&arena.board(seed), Detail::Replay).replay.unwrap().path
    };
    assert_eq!(path("random", 0), path("random", 2));
    assert_ne!(path("random", 0), path("random", 1));
    assert_ne!(path("random", 0), path("random:salt=1", 0));
}

#[test]
fn endings_rank_full_then_eaten_then_limit() {
    let end = |board: &str, no_refill| {
        let file = snakelab_simulator::BoardFile::parse("board", board.as_bytes()).unwrap();
        let settings = crate::settings(Rules::Marathon, |settings| {
            (settings.limit, settings.no_refill) = (Some(Span::only(1)), no_refill);
        });
        let board = Arena::from_file(file, settings).unwrap().board(0);
        let mut game = Game::<Small>::new(&board, Detail::Outcome);
        game.play(Direction::Right);
        (game.end(), game.position().food_count())
    };
    assert_eq!(end("@*\n##", true), (Some(End::Full), 0));
    assert_eq!(end("@*\n..", true), (Some(End::Eaten), 0));
    assert_eq!(end("@*\n..", false), (Some(End::Limit), 1));
}

#[test]
fn lists_of_values_enter_one_strategy_each() {
    let entrants =
        Catalog::builtin().enter(&["BFS", "pfs:rank=on,off:targets=3,4", "bfs"]).unwrap();
    let names: Vec<_> = entrants.iter().map(Entrant::name).collect();
    let sweep = [
        "pfs:rank=on:targets=3",
        "pfs:rank=on:targets=4",
        "pfs:rank=off:targets=3",
        "pfs:rank=off:targets=4",
    ];
    assert_eq!(names, [&["bfs"], &sweep[..], &["bfs"]].concat());
}

//! `cycle` always fills the board, `beam` eats more than `multi`, and `ring` more than `beam`.

use snakelab_simulator::{Arena, Detail, End, Food, Span, strategies::grid::Rules};

use crate::{entrant, from_text, options::arena, seeded};

fn classic(width: u32, height: u32, food: u32) -> Arena {
    seeded(Rules::Classic, |settings| {
        (settings.width, settings.height) = (Some(Span::only(width)), Some(Span::only(height)));
        settings.food = Some(Food::Count(Span::only(food)));
    })
}

#[track_caller]
fn moves_to_fill(request: &str, arena: &Arena, games: u64) -> u64 {
    let entrant = entrant(request);
    entrant.check(arena).unwrap();
    let moves = |seed| {
        let record = entrant.play(&arena.board(seed), Detail::Outcome);
        assert_eq!(record.end, End::Full, "{request}: {record:?}");
        u64::from(record.moves)
    };
    (0..games).map(moves).sum::<u64>() / games
}

#[test]
fn cycle_fills_every_board_with_even_sides() {
    let sides = || (2..=12).step_by(2);
    for (width, height) in sides().flat_map(|width| sides().map(move |height| (width, height))) {
        for request in ["cycle", "cycle:pockets=0:tries=2", "cycle:pockets=10000:shape=0"] {
            moves_to_fill(request, &classic(width, height, 1), 8);
        }
        moves_to_fill("cycle", &classic(width, height, 3), 4);
    }
    moves_to_fill("cycle", &classic(128, 2, 1), 2);
    moves_to_fill("cycle", &classic(4, 128, 1), 2);
}

#[test]
fn cycle_fills_every_board_on_which_that_is_sure_from_any_straight_start() {
    for (width, height) in (2..=9).flat_map(|width| (3..=8).map(move |height| (width, height))) {
        let tail = if width * height % 2 == 1 { "enter" } else { "fatal" };
        let longest = width.max(height);
        for more in ["food=1".to_owned(), "food=3".into(), format!("start-length=2-{longest}")] {
            let flags = format!("rules=classic width={width} height={height} tail={tail} {more}");
            moves_to_fill("cycle", &arena(&flags), 12);
        }
    }
    moves_to_fill("cycle", &arena("rules=classic width=127 height=3 tail=enter"), 2);
}

#[test]
fn with_two_odd_sides_and_a_fatal_tail_cycle_gets_within_a_cell_and_sometimes_fills() {
    for (width, height) in [(3, 3), (3, 5), (5, 5), (9, 7)] {
        let arena = arena(&format!("rules=classic width={width} height={height} start-length=1-3"));
        let mut filled = 0;
        for board in (0..150).map(|seed| arena.board(seed)) {
            let record = entrant("cycle").play(&board, Detail::Outcome);
            assert!(
                record.eaten + board.options.start_length.unwrap() + 1 >= record.open,
                "{record:?}"
            );
            filled += u32::from(record.end == End::Full);
        }
        assert!(filled >= 15, "{filled} of 150 on {width}×{height}");
    }
}

#[test]
fn cycle_fills_googles_board_in_under_5600_moves() {
    let arena = arena("rules=classic width=17 height=15 start-length=3 tail=enter");
    assert!(moves_to_fill("cycle", &arena, 40) < 5600);
}

#[test]
fn cycle_beats_the_published_record() {
    assert!(moves_to_fill("cycle", &classic(30, 30, 1), 3) < 39_000);
}

#[test]
fn cycle_says_why_it_declines_a_board() {
    for (arena, cause) in [
        (from_text("rules = classic\n@.\n.#"), "boards.txt:2 has walls"),
        (seeded(Rules::Marathon, |_| ()), "does not play marathon"),
    ] {
        let error = entrant("cycle").check(&arena).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn beam_eats_more_than_multi_and_crashes_only_in_its_finale() {
    let arena = seeded(Rules::Marathon, |settings| {
        (settings.width, settings.height) = (Some(Span::only(16)), Some(Span::only(16)));
    });
    let total = |request: &str| {
        let score = |seed| {
            let record = entrant(request).play(&arena.board(seed), Detail::Outcome);
            assert!(record.moves + 50 >= record.limit.unwrap(), "{request}: {record:?}");
            record.score
        };
        (0..40).map(score).sum::<u32>()
    };
    assert!(total("beam:width=4") > total("multi"));
}

#[test]
fn beam_spends_its_last_moves_in_a_dead_end() {
    let arena = from_text("#*####\n#*####\n#.####\n......\n......\n...@..");
    let [raider, abstainer] = ["beam", "beam:finale=0"]
        .map(|request| entrant(request).play(&arena.board(0), Detail::Replay).replay.unwrap().path);
    let raids = |path: &[_]| {
        let mut head = arena.board(0).layout.head;
        path.iter().any(|&step| {
            head = head.step(step);
            head.y() == 0
        })
    };
    assert!(raids(&raider) && raider.len() > 40 && !raids(&abstainer));
}

#[test]
fn beam_looks_at_fewer_than_5000_positions_a_move() {
    use snakelab_simulator::{
        Game,
        strategies::{
            Arguments, Player, Strategy,
            grid::Medium,
            players::beam::{Beam, BeamPlayer},
        },
    };
    let (arena, mut moves, mut positions) = (seeded(Rules::Marathon, |_| ()), 0, 0);
    for board in (0..3).map(|seed| arena.board(seed)) {
        let (mut game, mut player) =
            (Game::<Medium>::new(&board, Detail::Outcome), BeamPlayer::IDLE);
        player.prepare(&Arguments::defaults(Beam::ABOUT.parameters), game.position());
        while game.end().is_none() {
            game.play(player.choose(game.position()));
        }
        moves += u64::from(game.position().moves());
        positions += player.positions();
    }
    println!("{} positions a move", positions / moves);
    assert!((10..5000).contains(&(positions / moves)));
}

/// The foods of the first games, none of which may end in a crash before the finale.
#[track_caller]
fn eaten_safely(request: &str, arena: &Arena, games: u64) -> u32 {
    let eaten = |seed| {
        let record = entrant(request).play(&arena.board(seed), Detail::Outcome);
        let is_safe = !matches!(record.end, End::Wall | End::Body);
        assert!(is_safe || record.moves + 50 >= record.limit.unwrap(), "{request}: {record:?}");
        record.score
    };
    (0..games).map(eaten).sum()
}

#[test]
fn ring_eats_more_than_beam_because_it_leaves_no_gaps() {
    let arena = arena("width=14 height=14 walls=2 food=4%");
    let [ring, beam, with_gaps] =
        ["ring:effort=40", "beam", "ring:effort=40:cover=0"].map(|it| eaten_safely(it, &arena, 12));
    assert!(ring > beam * 105 / 100 && ring > with_gaps * 105 / 100, "{ring} {beam} {with_gaps}");
}

#[test]
fn ring_plays_as_beam_where_a_cycle_does_not_pay() {
    for arena in ["width=20 height=20 food=3", "width=8 height=8 food=25%"].map(arena) {
        for board in (0..4).map(|seed| arena.board(seed)) {
            let [ring, beam] = ["ring", "beam"].map(|it| entrant(it).play(&board, Detail::Replay));
            assert_eq!(ring, beam);
        }
    }
}

#[test]
fn ring_is_safe_at_the_limits_of_its_parameters_and_on_crowded_boards() {
    let crowded = arena("width=3-9 height=3-9 walls=0 start-length=3 food=1-16%");
    for request in ["ring:start=0:effort=20:tail=100", "ring:effort=0", "ring:effort=20:splice=off"]
    {
        eaten_safely(request, &crowded, 60);
    }
    let more_food_than_it_counts = arena("width=40 height=11 walls=0 start-length=3 food=16%");
    eaten_safely("ring:start=0:effort=10:cover=500:shape=500", &more_food_than_it_counts, 2);
}

/// On this seed the snake starts before a corridor, in which the first foods lie.
#[test]
fn a_snake_goes_through_a_door_into_a_room_that_it_can_turn_round_in() {
    let board = seeded(Rules::Marathon, |_| ()).board(156);
    for name in ["prison", "multi", "beam", "ring"] {
        let [without, with] = ["off", "on"]
            .map(|rooms| entrant(&format!("{name}:rooms={rooms}")).play(&board, Detail::Outcome));
        assert!(without.score < 10 && with.score > 21, "{name}: {without:?} {with:?}");
    }
}

#[test]
fn rooms_gain_food_and_cost_no_crash_on_boards_with_many_doors() {
    let arena = arena("width=10-14 height=10-14 walls=25-35 food=3");
    for name in ["multi", "beam:width=2"] {
        let [without, with] =
            ["off", "on"].map(|rooms| eaten_safely(&format!("{name}:rooms={rooms}"), &arena, 150));
        assert!(with > without * 105 / 100, "{name}: {without} {with}");
    }
}

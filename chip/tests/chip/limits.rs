//! What fits the chip, what it costs, and what is refused.

use snakelab_chip::{
    games::Games,
    probe::{chips::Chips, target::Target, timing, vectors},
};
use snakelab_emulator::Emulator;
use snakelab_simulator::{Arena, BoardFile, Food, Settings, Span, strategies::grid::Rules};
use snakelab_solo::profile::FLASH_BYTES;

use crate::{
    LONG_ENOUGH, TEST_STRATEGIES, assert_fails, builtin, enter, games, opaque_chip, profile,
    profile_on, test_strategy,
};

const HALF_A_TICK: u32 = 2_400_000;

#[test]
fn the_five_fit_and_play_twenty_games_as_on_the_host() {
    let games = games(Rules::Marathon, 20, |it| it.food = Some(Food::Count(Span::new(3, 16))));
    for name in ["bfs", "pfs", "multi", "prison", "area"] {
        let profile = profile(&games, &builtin(name)).unwrap();
        assert_eq!((profile.mismatches, profile.games.len()), (0, 20), "{name}");
        assert!(profile.flash_bytes <= FLASH_BYTES, "{name}");
        assert!(profile.stack_bytes <= profile.stack_bound_bytes.unwrap(), "{name}");
        let free = profile.guaranteed_free_bytes().unwrap();
        let trap = profile.stack_bound.as_ref().unwrap().trap_bytes;
        assert!(
            free >= 64 && (48..=64).contains(&trap),
            "{name} leaves {free}; a trap takes {trap}"
        );
        let worst = profile.cycles.max.max(profile.cycles.first_max).unwrap();
        assert!(worst < HALF_A_TICK, "{name} takes {worst} cycles");
    }
}

#[test]
fn parameters_other_rules_and_other_sizes_reach_the_chip() {
    for (request, rules) in [
        ("random:salt=4000000000", Rules::Trail),
        ("zigzag", Rules::Classic),
        ("pfs:rank=off:targets=2", Rules::Marathon),
    ] {
        let games = games(rules, 6, |it| {
            (it.width, it.height) = (Some(Span::only(12)), Some(Span::new(6, 9)))
        });
        let profile = profile(&games, &builtin(request)).unwrap();
        assert_eq!(profile.mismatches, 0, "{request}");
        assert!(profile.moves > 20, "{request}");
    }
}

#[test]
fn rule_options_and_positions_reach_the_chip() {
    let with_options = games(Rules::Marathon, 6, |it| {
        for (name, value) in
            [("width", "9"), ("start-length", "2-6"), ("tail", "fatal"), ("hunger", "15")]
        {
            it.set(name, value).unwrap();
        }
    });
    let file =
        BoardFile::from_text("", "hunger = 9\nfasted = 4\n#*##\n#.##\nv<..\n>>@.\n....").unwrap();
    let arena = Arena::from_file(file, Settings::default()).unwrap();
    let from_position =
        Games::new(arena, with_options.seeds.clone(), with_options.threads).unwrap();
    for name in ["pfs", "multi", "prison", "area"] {
        for games in [&with_options, &from_position] {
            let profile = profile(games, &builtin(name)).unwrap();
            assert!(profile.mismatches == 0 && profile.moves > 12, "{name}: {profile:?}");
        }
    }
}

#[test]
fn area_on_trail_is_small_and_nine_times_as_quick_as_queues() {
    let games = games(Rules::Trail, 20, |_| ());
    let [area, queues] =
        [builtin("area"), test_strategy("queues", &games)].map(|it| profile(&games, &it).unwrap());
    assert_eq!(area.games, queues.games);
    assert_eq!((area.mismatches, queues.mismatches), (0, 0));
    assert!(area.ram_bytes + area.stack_bytes <= 400, "{area:?}");
    let ours = area.cycles.max.unwrap();
    let theirs = queues.cycles.max.unwrap();
    println!("worst moves: area {ours}, queues {theirs}");
    assert!(9 * ours <= theirs, "{ours} against {theirs}");
}

#[test]
fn planner_leaves_room_for_usb_and_answers_in_time() {
    let games = games(Rules::Trail, 1, |it| it.level = Some(Span::only(18)));
    let profile = profile(&games, &builtin("planner")).unwrap();
    assert_eq!(profile.mismatches, 0);
    assert!(profile.ram_bytes + profile.stack_bytes <= 1400 && profile.flash_bytes <= 10 << 10);
    assert!(profile.cycles.first_max.unwrap() <= 96_000_000);
    assert!(profile.cycles.max.unwrap() <= HALF_A_TICK);
}

#[test]
fn the_firmware_runs_at_48_mhz_and_its_timings_are_the_emulators() {
    let board = Emulator::blank();
    let games = games(Rules::Trail, 1, |it| it.level = Some(Span::only(1)));
    let chips = Chips::one(Target::emulated(&board).unwrap());
    let profile = profile_on(chips, &games, &builtin("zigzag"), LONG_ENOUGH).unwrap();
    let chip = board.chip();
    assert_eq!((chip.hertz(), chip.wait_states()), (48_000_000, 1));
    // Between corners zigzag makes one comparison, so any overhead of the timing code would show
    // here.
    assert!((5..50).contains(&profile.cycles.median.unwrap()), "{:?}", profile.cycles);
    let by_function: u64 = profile.functions.iter().map(|function| function.cycles).sum();
    assert_eq!(by_function, profile.cycles.total);
    assert!(
        profile.functions.iter().any(|function| function.name.contains("zigzag::ZigzagPlayer"))
    );
}

#[test]
fn painting_alone_finds_the_stack_that_the_emulator_sees() {
    let games = games(Rules::Trail, 5, |_| ());
    let area = builtin("area");
    let seen = profile(&games, &area).unwrap();
    let painted = profile_on(opaque_chip("CH32V003J4M6"), &games, &area, LONG_ENOUGH).unwrap();
    assert_eq!(painted.cycles, seen.cycles);
    assert!((seen.stack_bytes - 16..=seen.stack_bytes).contains(&painted.stack_bytes));
}

#[test]
fn the_model_gives_the_published_timings() {
    let vectors = vectors::all();
    let mut target = Target::emulated(&Emulator::blank()).unwrap();
    let modelled = timing::measure(&mut target, &vectors).unwrap();
    assert_eq!(modelled.len(), 62);
    for (vector, cycles) in vectors.iter().zip(modelled) {
        assert!(
            cycles.abs_diff(vector.published) <= vector.tolerance,
            "{}: {cycles}",
            vector.letters
        );
    }
}

#[test]
fn what_does_not_fit_is_refused_with_the_figures() {
    let games = games(Rules::Trail, 1, |_| ());
    let build = |name| test_strategy(name, &games).chip.build();
    assert_fails(build("huge_table"), &["too big", "needs 2", "of flash, and there are 16,384"]);
    assert_fails(build("huge_static"), &["too big", "needs 3,3", "there are 2,048"]);
    assert_fails(enter("prison:rooms=on", None, None), &["for the host only", "flash"]);
    let huge_state = enter("huge_state", Some(TEST_STRATEGIES), None);
    assert_fails(huge_state, &["for the host only", "3,000", "1,400"]);

    let deep = test_strategy("deep", &games);
    let phrases = |need| ["the stack ran into the data", need, "leave it 1,7"];
    assert_fails(profile(&games, &deep), &phrases("needs at least 2,0"));
    // A probe sees only that all of the paint is gone.
    let on_probe = profile_on(opaque_chip("CH32V003F4P6"), &games, &deep, LONG_ENOUGH);
    assert_fails(on_probe, &phrases("needs at least 1,7"));
}

//! Games follow one another on a running chip, as on the page.

use snakelab_bench::{Lab, RunGroup, request::Selection};
use snakelab_reports::{Report, paired_cycles_text};
use snakelab_simulator::{Catalog, Detail};
use snakelab_solo::{Solo, profile::Profile};

use crate::{RING, Sketch, parse, wall_hugger};

const FORGET: (&str, &str) =
    ("case CMD_RESET:", "case CMD_RESET: static bool again; if (again) break; again = true;");

#[test]
fn a_sketch_that_forgets_reset_fails_after_its_first_level() {
    let output = wall_hugger(&[FORGET]).run_with("--level 2 --games 10 --no-save --format json");
    assert!(output.2.contains("clear all its state at RESET"), "{}", output.2);
    let cleared = parse(output).games.into_iter().filter(|game| game.score > 160);
    assert_eq!(Vec::from_iter(cleared.map(|game| game.seed)), [0, 5]);
}

#[test]
fn threads_change_no_figure() {
    let sketch =
        Sketch::thinking("void think(int) { delayMicroseconds(random(1000) + micros() % 8); }");
    let profile = |threads| {
        parse(sketch.run_with(&format!("--games 17 --no-save --format json --threads {threads}")))
    };
    let alone = profile(1);
    assert_eq!(alone, profile(3));
    let worst: u64 = alone.worst_move_functions.iter().map(|function| function.cycles).sum();
    assert_eq!(Some(worst), alone.cycles.max.map(u64::from));
}

#[test]
fn the_next_level_finds_the_board_as_it_was_at_the_clearing() {
    // The page sends no TICK for the move that clears a level, so the sketch never sees this one.
    let trap = (
        "case CMD_TICK:",
        "case CMD_TICK: static int ticks; ticks = message[0] == CMD_START ? 0 : ticks + 1; if (ticks == 160) __builtin_trap();",
    );
    let profile =
        parse(wall_hugger(&[trap]).run_with("--level 1 --games 2 --no-save --format json"));
    assert_eq!((profile.cleared, profile.moves), (Some(2), 320));
}

#[test]
fn a_failure_says_which_games_came_before_it() {
    let think =
        "void think(int moves) { static int games; if (!moves && ++games == 3) __builtin_trap(); }";
    let (status, _, error) = Sketch::thinking(think).run_with("--games 20 --no-save");
    assert!(status == 1 && error.contains("seed 2: after 2 games on the same chip"), "{error}");
}

#[test]
fn a_climb_retries_a_level_until_it_is_cleared_and_is_saved() {
    // The sketch gives up every board with six rocks, and the first with three.
    let count = ("case CMD_ROCK:", "case CMD_ROCK: rocks++;");
    let give_up = (
        "case CMD_TICK:",
        "case CMD_TICK: if (message[0] == CMD_START) gives_up = rocks == 6 || rocks == 3 && !tried++, rocks = 0;\nif (gives_up) { WebHID.send(0x10, 1, 0); break; }",
    );
    let state = ("void setup()", "int rocks, tried, gives_up;\nvoid setup()");
    let sketch = wall_hugger(&[count, give_up, state]);
    let profile = parse(sketch.run_with("--climb --games 6 --format json"));
    assert_eq!(
        Vec::from_iter(profile.games.iter().flat_map(|game| game.level)),
        [1, 2, 2, 3, 3, 3]
    );
    assert_eq!(profile.highest_level, Some(2));
    let lab = Lab::open(&sketch.0.path().join(Lab::DEFAULT_FOLDER)).unwrap();
    let run = lab.find::<Solo>("1").unwrap();
    for game in &profile.games {
        let saved = lab.game(&run, (game.seed, 0), Detail::Replay).unwrap().unwrap();
        assert_eq!(saved.record.score, game.score);
    }
    let (_, text, _) = sketch.run_with("--climb --games 6 --no-save");
    assert!(text.contains("levels up to 2 in 3 attempts, and then fails 3 times"), "{text}");
}

#[test]
fn a_sketch_that_watches_the_clock_is_idle_and_its_timers_fire() {
    let blink = "static uint32_t last; if (millis() - last >= 250) last += 250, Serial.println(last);\nstatic int moves;";
    let ring =
        RING.replace("static int moves;", blink).replace("think(moves);", "if (moves % 3) return;");
    let profile = Sketch::new(&ring).profile();
    // It answers only where it turns, and the other moves end as soon as it waits again.
    assert_eq!((profile.moves, profile.late), (11, 0));
    assert!(profile.cycles.median.unwrap() < 10_000);
    let notes = Vec::from_iter(profile.games[0].notes.iter().map(|(at, text)| (*at, &text[..])));
    assert_eq!(notes, [(2, "250"), (4, "500"), (7, "750"), (9, "1000")]);
}

#[test]
fn work_between_polls_is_not_skipped() {
    for counter in ["static int it", "static int &it = *(int *)calloc(1, 4)"] {
        let ring =
            RING.replace("static int moves;", &format!("{counter}; it++; static int moves;"));
        let check = "if (moves && it < 10000) __builtin_trap(); it = 0;";
        assert_eq!(Sketch::new(&ring.replace("think(moves);", check)).profile().moves, 11);
    }
}

#[test]
fn two_versions_are_compared_by_their_cycles_although_their_games_are_the_same() {
    let mut sketch = Sketch::new(RING);
    for (label, microseconds) in [("slow", 300), ("quick", 100)] {
        let think = format!("void think(int) {{ delayMicroseconds({microseconds} + random(9)); }}");
        sketch = sketch.with("think.ino", think);
        parse(
            sketch.run_with(&format!("--boards board.txt --games 8 --label {label} --format json")),
        );
    }
    let lab = Lab::open(&sketch.0.path().join(Lab::DEFAULT_FOLDER)).unwrap();
    let select = |label| Selection { run: lab.find::<Solo>(label).unwrap(), players: vec![0] };
    let roster = Catalog::builtin().into();
    let groups = RunGroup::all(&lab, vec![select("slow"), select("quick")], &roster).unwrap();
    let text = paired_cycles_text(&Profile::of_group(&groups[0]).unwrap());
    let mean = text.lines().find(|line| line.starts_with(" mean")).expect(&text);
    assert!(
        text.contains("over 8 seeds") && mean.contains(" +9,60") && mean.contains(" quick"),
        "{text}"
    );
    assert!(Report::new(&groups, None, &[]).unwrap().html.contains("Which takes fewer cycles?"));
}

#[test]
fn a_move_lasts_until_a_timer_answers_it() {
    for (wait, milliseconds) in [
        (
            "for (uint32_t start = millis(); millis() - start < 80 && !WebHID.available();) {}",
            79..=80,
        ),
        (
            "for (int step = 0; step < 5; step++) for (uint32_t start = millis(); millis() - start < 2; WebHID.available()) {}",
            9..=10,
        ),
    ] {
        let profile = Sketch::new(&RING.replace("think(moves);", wait)).profile();
        assert!(milliseconds.contains(&(profile.cycles.median.unwrap() / 48_000)), "{wait}");
        assert_eq!((profile.moves, profile.late), (11, 0));
        assert_eq!(profile.functions.iter().map(|it| it.cycles).sum::<u64>(), profile.cycles.total);
    }
    let slow = "for (uint32_t start = millis(); moves == 4 && millis() - start < 120; WebHID.available()) {}";
    assert_eq!(Sketch::new(&RING.replace("think(moves);", slow)).profile().late, 1);
}

#[test]
fn a_sketch_that_delays_between_its_polls_need_not_answer_to_go_straight_on() {
    let ring = RING.replace("static int moves;", "static int moves; delay(1);");
    let profile = Sketch::new(&ring.replace("think(moves);", "if (moves % 3) return;")).profile();
    assert_eq!((profile.moves, profile.late), (11, 0));
    assert!(profile.cycles.max.unwrap() < 4 * 48_000);
}

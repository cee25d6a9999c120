//! The page's deadlines, and sketches that misbehave.

use std::fs;

use snakelab_bench::Lab;
use snakelab_chip::arduino::page::levels;
use snakelab_simulator::{Catalog, Detail, Game, Span, strategies::grid::Small};
use tempfile::TempDir;

use crate::{
    NAME, RING, ROOT, Sketch, parse, profile_in,
    support::{self, flame_graph},
};

#[test]
fn a_move_is_timed_from_its_question_to_its_answer() {
    let profile =
        Sketch::thinking("void think(int moves) { if (moves == 4) delay(99); }").profile();
    assert_eq!((profile.moves, profile.late, profile.lost), (11, 0, 0));
    assert_eq!(profile.worst_move.unwrap().moves, 4);
    assert!((99 * 48_000..99 * 48_000 + 2000).contains(&profile.cycles.max.unwrap()));
}

#[test]
fn the_first_move_has_no_deadline() {
    let profile = Sketch::thinking("void think(int moves) { if (!moves) delay(900); }").profile();
    assert_eq!((profile.moves, profile.late), (11, 0));
}

#[test]
fn after_a_late_answer_the_snake_goes_straight_on() {
    let slow = |moves, milliseconds| {
        let think =
            format!("void think(int moves) {{ if (moves == {moves}) delay({milliseconds}); }}");
        let profile = Sketch::thinking(&think).profile();
        (profile.moves, profile.late, profile.lost)
    };
    // The fourth move would have been straight on anyway.
    assert_eq!(slow(4, 101), (11, 1, 0));
    // The snake turns a move late, so its second side is a cell short, and it meets its first side.
    assert_eq!(slow(3, 101), (10, 1, 0));
    // The first of two TICKs that come meanwhile is overwritten.
    let (_, late, lost) = slow(4, 201);
    assert_eq!((late, lost), (2, 1));
}

#[test]
fn a_sketch_that_hangs_or_traps_is_told_where() {
    for (body, what) in [
        ("while (moves == 5) zero = 0;", "hangs"),
        ("if (moves == 5) __builtin_trap();", "trapped"),
        ("*(volatile uint32_t *)0x40011010 = moves;", "a peripheral that the emulator lacks"),
        ("*(volatile uint32_t *)(0x20000401 + zero) = 1;", "misaligned"),
    ] {
        let think = format!(
            "volatile int zero;\n[[gnu::noipa]] void think(int moves) {{ zero = 0; {body} }}"
        );
        Sketch::thinking(&think).assert_fails(&[what, "think (", "think.ino:2"]);
    }
}

#[test]
fn a_sketch_that_does_not_keep_to_the_protocol_is_told_how() {
    let silent =
        "#include <WebHID.h>\nvoid setup() {}\nvoid loop() { byte it[8]; WebHID.recv(it, 8); }";
    Sketch::new(silent).assert_fails(&["no DIR after START"]);
    Sketch::new("void setup() {}\nvoid loop() {}").assert_fails(&["hangs"]);
    let unplugged = RING.replace("WebHID.begin();", "") + "void think(int) {}";
    Sketch::new(&unplugged).assert_fails(&["has not called WebHID.begin"]);
    let diagonal = RING.replace("dx[(moves / 3 + 3) % 4]", "1") + "void think(int) {}";
    let (status, _, error) = Sketch::new(&diagonal).run();
    assert!(status == 0 && error.contains("DIR (1, 1), which is no step"), "{error}");
}

#[test]
fn a_sketch_for_the_snake_vs_page_is_refused() {
    let on_question = |action: &str| {
        let ring = RING.replace(
            " || message[0] > 2) return;",
            ") return;\nQUESTION\nif (message[0] > 2) return;",
        );
        let ring = ring.replace("QUESTION", &format!("if (message[0] == 0x40) {action};"));
        Sketch::new(&(ring + "void think(int) {}"))
    };
    let (status, output, error) = on_question("delay(10), WebHID.send(0x41, 0, 'A')").run();
    assert!(status == 2 && output.is_empty() && error.contains("Snake VS"), "{error}");
    // The Snake page never asks, so what else a sketch would do about the question does not count.
    for action in ["__builtin_trap()", "WebHID.send(0x10, 1, 0)"] {
        assert_eq!(on_question(action).profile().moves, 11, "{action}");
    }
}

#[test]
fn the_example_clears_levels_and_its_flame_graph_has_every_cycle() {
    let folder = TempDir::new().unwrap();
    let flags = "--level 1-10 --games 10 --flamegraph flame.svg";
    let profile = profile_in(folder.path(), "examples/sketch/WallHugger", flags);
    assert_eq!((profile.cleared, profile.late, profile.run), (Some(10), 0, Some(1)));
    assert!(profile.stack_bytes <= profile.stack_bound_bytes.unwrap());
    assert_eq!(profile.functions[0].name, "Cells::removeArea");
    assert!(profile.lines[0].file.ends_with("Cells.cpp") && !profile.lines[0].source.is_empty());
    let graph = flame_graph(&folder.path().join("flame.svg"));
    assert_eq!(graph["all"], profile.cycles.total);
    assert!(graph["chooseStep"] > graph["roomAfter"]);
}

#[test]
fn the_ready_made_sketch_recovers_from_late_answers_and_a_lost_tick() {
    const LEVEL: &str = "profile --level 8 --seeds 8 --format json --sketch";
    let read = |file| fs::read_to_string(format!("{ROOT}/uiapduino/snake_planner/{file}")).unwrap();

    // The fault comes where the page then goes straight on, legally, and `planner` would have turned.
    let board = levels(Span::only(8)).unwrap().board(8);
    let planner = Catalog::builtin().enter(&["planner"]).unwrap().remove(0);
    let path = planner.play(&board, Detail::Replay).replay.unwrap().path;
    let mut game = Game::<Small>::new(&board, Detail::Outcome);
    let turn = path.windows(2).position(|steps| {
        game.play(steps[0]);
        steps[0] != steps[1] && game.position().legal_moves().contains(steps[0])
    });
    let tick = turn.unwrap() + 1;

    for (fault, late) in [("delay(101)", 1), ("return", 0)] {
        let answer = "if (snakelab_answer";
        let faulty = format!(
            "static int ticks;\nif (message[0] == 2 && ++ticks == {tick}) {fault};\n{answer}"
        );
        let sketch = Sketch::new(&read("snake_planner.ino").replace(answer, &faulty));
        let sketch = sketch.with("strategy.S", read("strategy.S"));
        let arguments = LEVEL.split(' ').chain([NAME]);
        let profile = parse(support::run(sketch.0.path(), arguments));
        assert_eq!((profile.cleared, profile.late), (Some(1), late), "{fault}");
        let lab = Lab::open(&sketch.0.path().join(Lab::DEFAULT_FOLDER)).unwrap();
        let saved = lab
            .game(&lab.find::<snakelab_solo::Solo>("1").unwrap(), (8, 0), Detail::Replay)
            .unwrap()
            .unwrap();
        assert_eq!(saved.record.replay.unwrap().path[tick], path[tick - 1], "{fault}");
    }
}

//! A sketch through the emulated probe, by the code that a board takes.

use snakelab_solo::profile::Profile;

use crate::{ONE_GAME, RING, Sketch, parse, wall_hugger};

const THROUGH_PROBE: &str = "--hardware --emulator";

/// The figures that do not need call stacks. The total is left out: after a late answer the next one
/// waits for USB, and a few cycles of that depend on when the idle sketch has seen its message.
fn figures(profile: Profile) -> impl PartialEq + std::fmt::Debug {
    let Profile { games, mut game_cycles, lost, heap_bytes, .. } = profile;
    game_cycles.iter_mut().for_each(|game| game.cycles.total = 0);
    (games, game_cycles, lost, heap_bytes)
}

#[test]
fn a_probe_sees_the_games_cycles_and_notes_of_the_emulator() {
    let think = r#"void think(int moves) {
  String text = "move ";
  if (moves == 3) Serial.println(text + moves);
  delayMicroseconds(moves == 4 ? 101000 : random(500));
}"#;
    // One sketch answers every move, and the other only where it turns.
    let sometimes = RING.replace("think(moves);", "if (moves % 3) return;");
    for (sketch, games, late) in [(Sketch::thinking(think), 2, 2), (Sketch::new(&sometimes), 1, 0)]
    {
        let flags = format!("--boards board.txt --games {games} --no-save --format json");
        let probed = parse(sketch.run_with(&format!("{flags} {THROUGH_PROBE}")));
        assert!(probed.late == late && probed.stack_bytes > 0 && probed.functions.is_empty());
        assert_eq!(figures(probed), figures(parse(sketch.run_with(&flags))));
    }
}

#[test]
fn a_probe_says_where_a_sketch_traps_hangs_or_overflows() {
    for (body, phrases) in [
        ("while (moves == 1) zero = 0;", ["hangs", "think.ino:2"]),
        ("__builtin_trap();", ["trapped", "think.ino:2"]),
        ("*(volatile uint32_t *)(0x20000401 + zero) = 1;", ["misaligned", "think.ino:2"]),
        ("volatile byte big[1900]; for (auto &it : big) it = 1;", ["ran out of stack", "`big`"]),
    ] {
        let think = format!("volatile int zero;\nvoid think(int moves) {{ {body} }}");
        let (status, _, error) =
            Sketch::thinking(&think).run_with(&format!("{ONE_GAME} {THROUGH_PROBE}"));
        assert!(status == 1 && phrases.iter().all(|it| error.contains(it)), "{body}: {error}");
    }
}

#[test]
#[ignore = "it waits out whole levels; `cargo xtask release-check sketch` runs it"]
fn a_probe_takes_the_board_back_to_the_clearing() {
    let trap = (
        "case CMD_TICK:",
        "case CMD_TICK: static int ticks; if (++ticks == 162) __builtin_trap();",
    );
    let sketch = wall_hugger(&[trap]);
    // The second game's second message is the 162nd only if the first game has left 160.
    let (status, _, error) =
        sketch.run_with(&format!("--level 1 --games 2 --no-save {THROUGH_PROBE}"));
    assert!(
        status == 1 && error.contains("after 1 game on the same chip, the sketch trapped"),
        "{error}"
    );
}

#[test]
fn hardware_is_never_the_emulator_unasked() {
    let sketch = Sketch::thinking("void think(int) {}");
    for (flags, status, phrase) in [
        ("--hardware", 1, "no probe is attached"),
        ("--probe 1a86:8010", 2, "add --hardware"),
        ("--hardware --emulator --flamegraph flame.svg", 2, "no call stacks"),
    ] {
        let output = sketch.run_with(flags);
        assert!(output.0 == status && output.2.contains(phrase), "{flags}: {}", output.2);
    }
}

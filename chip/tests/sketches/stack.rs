//! The bound on the stack, against what the emulator sees.

use crate::Sketch;

/// A function whose frame has at least `N` bytes.
const USE: &str =
    "template <int N> [[gnu::noinline]] void use() { volatile byte it[N]; it[0] = 1; }
volatile int input = 100;\n";

/// The stack that was seen, and its bound.
fn stack(think: &str) -> (u32, u32) {
    let profile = Sketch::thinking(&format!("{USE}{think}")).profile();
    (profile.stack_bytes, profile.stack_bound_bytes.ok_or(profile.stack_bound).unwrap())
}

#[test]
fn the_bound_is_exact_where_the_deepest_path_is_played() {
    for think in [
        "void think(int) { use<400>(); }",
        "void think(int moves) { if (moves == 9) use<400>(); else use<100>(); input = input % moves; }",
        "[[gnu::noinline]] void tail() { use<400>(); }\nvoid think(int) { tail(); input++; }",
    ] {
        let (seen, bound) = stack(think);
        assert!(seen == bound && (400..500).contains(&bound), "{seen} and {bound}: {think}");
    }
}

#[test]
fn the_bound_covers_paths_that_no_game_takes() {
    let cases: String =
        (0..12).map(|case| format!("case {case}: use<{}>(); break;", 8 * case + 8)).collect();
    for (think, least) in [
        ("void think(int) { if (input == 7) use<900>(); }".to_owned(), 900),
        (
            format!(
                "void think(int) {{ switch (input) {{ {cases} case 12: use<900>(); }} input++; }}"
            ),
            900,
        ),
        (
            "struct Big { Big() { if (input == 7) use<900>(); } } big;\nvoid think(int) {}"
                .to_owned(),
            900,
        ),
    ] {
        let (seen, bound) = stack(&think);
        assert!(seen < 200 && (least..least + 100).contains(&bound), "{seen} and {bound}: {think}");
    }
}

#[test]
fn a_stack_that_can_outgrow_the_ram_fails_although_no_game_shows_it() {
    for think in [
        "void think(int) { if (input == 7) use<5000>(); }",
        // These two leave too little for USB's interrupt. The second has no bound.
        "void think(int) { if (input == 7) use<1780>(); }",
        "void (*volatile hook)() = use<1780>;\nvoid think(int) { hook(); }",
    ] {
        let (status, output, error) = Sketch::thinking(&format!("{USE}{think}")).run();
        assert!(status == 1 && error.contains("does not fit the RAM"), "{think}: {error}");
        assert!(output.contains("stack_bound"), "{think}");
    }
}

#[test]
fn the_compilers_own_arithmetic_has_a_bound() {
    let (seen, bound) = stack(
        "void think(int moves) { input = (input * 1e10 + moves) / 3.0 > 1.5f / (moves + 1) ? (1LL << 40) / (moves + 7) % -input : 0; input = 100; }",
    );
    assert!(seen <= bound, "{seen} and {bound}");
}

#[test]
fn what_prevents_a_bound_is_named() {
    for (think, phrases) in [
        (
            "int walk(int n) { return n < 2 ? input : walk(n - 1) ^ walk(n / 2) * 3; }\nvoid think(int n) { input = walk(n); }",
            ["recursion", "walk"],
        ),
        (
            "void (*volatile hook)() = use<8>;\nvoid think(int) { hook(); input++; }",
            ["indirect call", "think"],
        ),
        (
            "void (*const HOOKS[])() = {use<8>, use<900>};\n[[gnu::noinline]] void think(int) { HOOKS[input & 1](); }",
            ["indirect call", "think"],
        ),
        ("void think(int n) { volatile byte it[n + 1]; it[n] = 1; }", ["varying size", "think"]),
    ] {
        let profile = Sketch::thinking(&format!("{USE}{think}")).profile();
        assert_eq!(profile.stack_bound_bytes, None, "{think}");
        let obstacle = profile.stack_bound.unwrap().obstacle.unwrap();
        let is_named = phrases.iter().chain(&["think.ino:"]).all(|it| obstacle.contains(it));
        assert!(is_named, "{obstacle}");
    }
}

#[test]
fn a_write_into_the_free_stack_is_reported() {
    Sketch::thinking("void think(int) { *(volatile byte *)0x20000400 = 1; }")
        .assert_fails(&["below the bound", "outside an array"]);
}

#[test]
fn an_overflow_names_what_has_taken_the_stack_and_not_the_last_call() {
    let leaf = "[[gnu::noipa]] void leaf() { volatile byte small[300]; small[0] = 1; }\n";
    for (think, culprit) in [
        (
            "[[gnu::always_inline]] inline void think(int i) { volatile byte big[1700]; big[i] = 1; leaf(); big[0]++; }",
            "with 1,700 bytes for think's `big`",
        ),
        (
            "[[gnu::noipa]] void dive(int n) { leaf(); dive(n + 1); leaf(); }\nvoid think(int) { dive(0); }",
            "dive, in ",
        ),
    ] {
        let (status, _, error) = Sketch::thinking(&[leaf, think].concat()).run();
        let first =
            error.split_once("These take the most:\n").map(|it| it.1.lines().next().unwrap());
        assert!(status == 1 && first.is_some_and(|it| it.contains(culprit)), "{error}");
    }
}

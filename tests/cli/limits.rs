//! Input past a stated limit is refused within 500 MB of memory.

use std::fs;

use crate::{Lab, memory_limit};

#[test]
fn what_is_too_large_is_refused_within_500_mb() {
    let lab = Lab::with_boards(&"@.\n..\n\n".repeat(9_000_000));
    fs::write(lab.path().join("row.txt"), ".".repeat(60 << 20)).unwrap();
    fs::write(lab.path().join("moves.txt"), "9999999(9999999(r))").unwrap();
    let sweep = "multi:foods=$(seq -s, 16):targets=$(seq -s, 9000):away=$(seq -s, 1000)";
    for (arguments, status, limit) in [
        ("run --width 129", 2, "from 2 to 128"),
        ("run --boards /dev/zero", 2, "at most 64 MiB"),
        ("run --boards boards.txt", 2, "at most 50000 boards"),
        ("run --boards row.txt", 2, "at most 128 columns"),
        ("run --games 1000000001", 2, "1000000000"),
        ("run --seeds 0-18446744073709551615", 2, "from 1 to 1000000000 seeds"),
        (&format!("run -s {sweep}"), 2, "at most 1000"),
        ("judge --seed 0 --bot 'yes r | tr -d \"\\n\"'", 0, "more than 16777216 moves"),
        ("puzzle abbott /dev/zero", 2, "at most"),
        ("puzzle lurd2xsb moves.txt", 2, "moves.txt:1"),
    ] {
        let (code, message) = lab.in_shell(&memory_limit(500), arguments);
        assert!(code == status && message.contains(limit), "`{arguments}` said: {message}");
    }
}

#[test]
fn a_game_too_long_to_save_is_refused() {
    // The food is out of reach, so the bot can pace until the limit.
    let lab = Lab::with_boards("@#*\n.#.");
    lab.write("paces", &("du".repeat(1 << 20) + "\n"));
    let bot = "while cat paces; do :; done";
    let run =
        format!("run --boards boards.txt --limit 1000000000 --time-limit 600000 --bot '{bot}'");
    let (status, messages) = lab.in_shell(&memory_limit(1000), &run);
    assert!(status == 2 && messages.contains("at most 268435456 moves"), "{messages}");
}

#[test]
fn a_thousand_strategies_are_saved_and_reported_within_500_mb() {
    let lab = Lab::new();
    let salts = Vec::from_iter((0..1000).map(|salt| salt.to_string())).join(",");
    let run = format!("run -s random:salt={salts} --games 20 --width 6 --height 6 --threads 2");
    // The limit on processor time is far above the need. It only keeps cubic work from hanging.
    let (status, messages) = lab.in_shell(&(memory_limit(500) + "; ulimit -t 120"), &run);
    assert!(status == 0 && messages.contains("report.html"), "{messages}");
}

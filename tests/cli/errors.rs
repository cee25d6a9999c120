//! Wrong input, and how the command ends.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use crate::Lab;

#[track_caller]
fn assert_refused(lab: &Lab, arguments: &str, cause: &str) {
    let output = lab.command(arguments).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains(cause), "`{arguments}` said: {message}");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]), "`{arguments}`");
}

#[test]
fn wrong_flags_are_refused_with_their_cause() {
    let lab = Lab::new();
    for (arguments, cause) in [
        ("run -s prisn", "unknown strategy `prisn`; did you mean `prison`?"),
        ("run -s multi:dpeth=2", "unknown parameter of multi `dpeth`; did you mean `depth`?"),
        ("run -s area:x=2", "there are none"),
        ("run -s multi:depth", "write `multi:depth=VALUE`"),
        ("run -s multi:depth=7", "must be a whole number from 1 to 6, not `7`"),
        ("run -s bfs:rank=maybe", "must be on or off"),
        ("run -s bfs:rank=on:rank=off", "set twice"),
        (
            "run -s multi:foods=1,2,3,4,5,6:depth=1,2,3,4,5,6:routes=1,2,3,4,5,6:away=1,2,3,4,5",
            "at most 1000",
        ),
        ("comprae", "'compare'"),
        ("puzzle aobbtt", "'abbott'"),
        ("run --thraeds 2", "'--threads'"),
        ("run --format cvs", "table, json, jsonl, csv"),
        ("run --limit 4294967296", "is too large"),
        ("compare yesterday bfs", "RUN/NAME"),
        ("run --rules clasic", "did you mean `classic`?"),
        ("run --metric shar", "did you mean `share`?"),
        ("run --width 1", "--width must be from 2 to 128, not 1"),
        ("run --height 20-129", "--height must be from 2 to 128, not 20-129"),
        ("run --width 40-10", "write 10-40"),
        ("run --width -3", "`-3` is not a whole number"),
        ("run --walls 91", "--walls must be from 0 to 90"),
        ("run --food 101%", "must be from 0 to 100"),
        ("run --limit 0", "--limit must be from 1"),
        ("run --level 3", "--level has no use in marathon"),
        ("run --rules classic --walls 5", "--walls has no use in classic"),
        ("run --rules trail --food 5", "--food has no use in trail"),
        ("run --rules trail --no-refill", "--no-refill has no use in trail"),
        (
            "run --rules trail --width 5 --height 5",
            "level 20 has 57 rocks, which leave no room to play on 5×5",
        ),
        ("run -s zigzag", "can have walls"),
        ("run -s zigzag --rules trail", "can have rocks"),
        ("run -s zigzag --rules classic --width 5 --height 4-5", "both sides can be odd"),
        ("run --games 0", "--games"),
        ("run --seeds 5-2", "write 2-5"),
        ("run --seeds 1 --games 1", "cannot be used with"),
        ("run --threads 0", "--threads"),
        ("run --replays", "--format jsonl or csv"),
        ("run --boards missing.txt", "missing.txt: cannot be read"),
        ("play -s multi:depth=1,2", "one strategy"),
        ("play -s zigzag", "can have walls"),
    ] {
        assert_refused(&lab, arguments, cause);
    }
    assert_eq!(lab.path().read_dir().unwrap().count(), 0);
}

#[test]
fn boards_that_cannot_be_played_are_refused_with_their_line() {
    for (boards, flags, cause) in [
        ("@.\n.x", "", "boards.txt:2: cell 2 is `x`"),
        ("@.\n..\n\n@*\n..", "--rules trail", "boards.txt:4: trail has no food"),
        ("@.\n..\n\n@#\n..", "-s zigzag", "boards.txt:4 has walls"),
        ("@.\n..\nrules = classic\n@.\n..", "", "mixes classic"),
        ("@.\n..", "--width 5", "played as drawn"),
        ("@.\n.*", "--food 2", "every board has its own"),
        ("level = 1\n@.\n..", "--rules marathon", "every board names other rules"),
    ] {
        assert_refused(
            &Lab::with_boards(boards),
            &format!("run --boards boards.txt {flags}"),
            cause,
        );
    }
}

#[test]
fn a_mistyped_label_suggests_the_nearest() {
    let lab = Lab::new();
    lab.output("run -s bfs --games 1 --label Depths");
    for arguments in ["export dephts", "history depths", "compare dephts/bfs area"] {
        assert_refused(&lab, arguments, "did you mean `Depths`?");
    }
}

#[test]
fn a_report_that_cannot_be_written_fails_after_the_ranking_is_printed() {
    let lab = Lab::new();
    std::fs::write(lab.path().join("reports"), "in the way").unwrap();
    let output = lab.command("run --games 2 --lab .").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stdout).unwrap().contains("prison"));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write ./reports"));
    assert_eq!(lab.output("export --lab .").lines().count(), 10);
}

/// A run that would take hours, once its first record has come.
fn endless_run() -> Child {
    let mut child = Command::new(env!("CARGO_BIN_EXE_snakelab"))
        .args("run -s bfs --games 1000000000 --format jsonl --no-save".split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child = endless_run();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_the_command_with_status_130() {
    let child = endless_run();
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
}

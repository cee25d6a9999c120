//! A game has a result only if its player had a fair chance.

use std::{thread, time::Duration};

use serde_json::{Value, json};

use crate::{
    Lab,
    signals::{await_that, signal, start},
};

/// Two steps to the right win the game.
const BOARD: &str = "@**\n...\n";
const FLAGS: &str = "--boards boards.txt --no-refill";

#[test]
fn a_lack_of_file_descriptors_stops_the_run_and_loses_no_game() {
    let lab = Lab::with_boards(BOARD);
    let run = format!("run {FLAGS} --bot 'sleep 0.5; echo rr' --threads 64 --games 64");
    let (status, messages) = lab.in_shell("ulimit -n 100", &run);
    assert!(status == 1 && messages.contains("Too many open files"), "{messages}");
    assert!(lab.json_lines("export").iter().all(|game| game["end"] == "eaten"));
    assert_eq!(lab.json("resume --threads 16")["strategies"][0]["failed"], 0.0);
}

#[test]
fn what_a_bot_logs_changes_no_result() {
    let lab = Lab::with_boards(BOARD);
    for words in ["pthread_create failed", "sh: 4: Cannot fork", "weights: not found"] {
        let bot = format!("echo {words} >&2; exit 1");
        assert_eq!(lab.records(&format!("{FLAGS} --bot 'echo r; {bot}'"))[0]["end"], "crash");
        assert!(lab.output(&format!("judge {FLAGS} --bot '{bot}'")).contains("end = crash"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn time_in_the_queue_for_a_processor_is_not_charged() {
    // The bot computes until the kernel has counted half a second, on any machine. All sixteen share
    // one processor, so each takes eight seconds.
    let lab = Lab::with_boards(BOARD);
    let compute = "while read ran rest < /proc/$$/schedstat && [ $ran -lt $1 ]; do :; done";
    lab.write_script("bot", &format!("{compute}; echo rr"));
    let one_processor = "taskset -cp $(taskset -cp $$ | sed 's/.*[ ,-]//') $$ > /dev/null";
    for (nanoseconds, games, limit, end) in
        [(500_000_000, 16, "3s", "eaten"), (i64::MAX, 2, "100", "timeout")]
    {
        let run = format!(
            "run {FLAGS} --bot './bot {nanoseconds}' --games {games} --threads 16 --time-limit {limit}"
        );
        assert_eq!(lab.in_shell(one_processor, &run).0, 0);
        assert!(lab.json_lines("export").iter().all(|game| game["end"] == end), "{run}");
    }
}

#[test]
fn a_game_that_ends_by_a_signal_from_outside_or_before_a_move_is_played_once_more() {
    let once =
        |failure: &str| format!("[ $(wc -l < starts.log) = 1 ] && {{ {failure}; }}; echo rr");
    let killed = ["KILL", "TERM"].map(|it| (once(&format!("echo r; kill -s {it} $$")), "eaten", 2));
    let others = [
        (once("exit 1"), "eaten", 2),
        (once("sleep 600"), "eaten", 2),
        (once("echo r; exit 1"), "crash", 1),
        (once("echo r; kill -s SEGV $$"), "crash", 1),
        ("echo r; kill -s KILL $$".to_owned(), "crash", 2),
    ];
    for (bot, end, starts) in killed.into_iter().chain(others) {
        let lab = Lab::with_boards(BOARD);
        let records =
            lab.records(&format!("{FLAGS} --time-limit 3s --bot 'b=echo >> starts.log; {bot}'"));
        assert_eq!(
            json!([records[0]["end"], lab.read("starts.log").len()]),
            json!([end, starts]),
            "{bot}"
        );
    }
}

#[test]
fn a_pause_of_the_lab_is_not_charged_to_the_bot() {
    let lab = Lab::with_boards(BOARD);
    let bot = "echo > began; until [ -e go ]; do sleep 0.05; done; echo rr";
    let mut run = start(&lab, &format!("run {FLAGS} --bot '{bot}' --time-limit 3000"));
    await_that(|| lab.path().join("began").exists());
    signal(run.id(), "STOP");
    thread::sleep(Duration::from_millis(3500));
    signal(run.id(), "CONT");
    lab.write("go", "");
    assert!(run.wait().unwrap().success());
    assert_eq!(lab.json_lines("export")[0]["end"], "eaten");
}

#[test]
fn a_command_that_cannot_be_run_is_wrong_input_and_leaves_no_run() {
    let lab = Lab::with_boards(BOARD);
    lab.write("not-executable", "echo rr");
    lab.write("script.sh", "echo rr");
    lab.write("wrapper.sh", "exec ./typo");
    let unknown_to_the_shell = [
        "./typo",
        "typo",
        "./not-executable",
        "./typo 2>&1",
        "sh wrapper.sh",
        "DEPTH=3 sh script.sh",
    ];
    for bot in unknown_to_the_shell {
        for command in ["run -s bfs", "compare bfs", "judge", "play"] {
            lab.assert_says(&format!("{command} --bot '{bot}' {FLAGS}"), 2, "cannot be run");
        }
    }
    for bot in [
        "./typo | cat",
        "cd typo && echo rr",
        "echo \"rr",
        "FAST=true sh script.sh",
        "exit 1",
        "echo Usage: bot FILE; exit 2",
    ] {
        for command in ["run -s bfs", "run --games 99 --threads 4", "compare bfs --games 7"] {
            lab.assert_says(&format!("{command} --bot '{bot}' {FLAGS}"), 2, "made no move");
        }
        assert!(lab.output(&format!("judge --bot '{bot}' {FLAGS}")).contains("end = crash"));
        assert_eq!(lab.json(&format!("play --bot '{bot}' {FLAGS}"))["end"], "crash");
    }
    assert_eq!(lab.json("history"), json!([]));
    lab.assert_says("run --bot 'FAST=true sh script.sh'", 2, "`mine=FAST=…`");
    lab.assert_says("run --bot 'echo no numpy >&2'", 2, "| no numpy");
    lab.command("run -s bfs --bot false --format jsonl")
        .assert()
        .code(2)
        .stdout(lab.output("run -s bfs --games 1 --format jsonl --no-save"));
}

#[test]
fn a_bot_that_moves_in_one_of_its_first_five_games_is_judged() {
    let lab = Lab::with_boards(&format!("{}@*\n..\n", format!("{BOARD}\n").repeat(5)));
    // It plays only the last board, and is slow there, so that its failures end first.
    lab.write_script("bot", "read rules width rest; [ $width = 2 ] && sleep 0.3 && echo r");
    let ends = |records: Vec<Value>| Vec::from_iter(records.iter().map(|it| it["end"].to_string()));
    let played = ends(lab.records(&format!("{FLAGS} --bot ./bot --seeds 1-10 --threads 4")));
    assert_eq!((played.len(), played.iter().position(|end| end != "\"crash\"")), (10, Some(4)));
    assert_eq!(ends(lab.json_lines("export")), played);
    lab.assert_says(&format!("run {FLAGS} --bot ./bot --threads 4"), 2, "its first 5 games");
}

#[test]
fn a_bot_that_no_longer_starts_adds_no_losses_to_its_run() {
    let lab = Lab::with_boards(BOARD);
    lab.output(&format!("run {FLAGS} --bot 'b=test -e broken.log || echo rr' --games 9"));
    let forget = "DELETE FROM games WHERE seed > 0; UPDATE progress SET played = 1";
    lab.database().execute_batch(forget).unwrap();
    lab.write("broken.log", "");
    lab.assert_says("resume", 2, "1 of 9 games are saved");
    assert_eq!(lab.json("resume --force")["strategies"][0]["ends"]["crash"], 8);
}

#[test]
fn a_comparison_counts_the_failures_of_each_side() {
    let pair = Lab::new().json("compare bfs --bot 'b=echo x' --games 7");
    assert_eq!(json!([pair["a_failed"], pair["b_failed"]]), json!([0, 7]));
    let pair =
        Lab::new().json("compare --bot 'a=echo x' --bot 'b=echo x' --margin 1 --min-games 5");
    assert_eq!(pair["verdict"], "undecided");
}

#[test]
fn an_equals_sign_after_the_first_word_is_part_of_the_command() {
    let lab = Lab::with_boards(BOARD);
    lab.write_script("bot", "echo rr");
    for command in [
        "env D=3 ./bot",
        "./bot --engine=./bot",
        "sh bot mode=test",
        "env B=./bot ./bot",
        "nice env mode=test ./bot",
        "sh bot B=./bot",
    ] {
        let record = &lab.records(&format!("{FLAGS} --bot '{command}'"))[0];
        assert_eq!([&record["strategy"], &record["end"]], [command, "eaten"]);
    }
}

#[test]
fn a_byte_order_mark_is_ignored() {
    let bot = r#"printf "\357\273\277rr\r\n""#;
    assert_eq!(
        Lab::with_boards(BOARD).records(&format!("{FLAGS} --bot '{bot}'"))[0]["end"],
        "eaten"
    );
}

#[test]
fn a_complaint_quotes_the_line_as_it_was_written() {
    let lab = Lab::new();
    lab.assert_says("judge --bot 'echo DEBUG x=1'", 0, "wrote `DEBUG x=1`");
    lab.assert_says("judge --bot 'echo R D oops'", 0, "wrote `R D oops`");
}

#[test]
fn a_timeout_in_mid_game_gives_the_moves_and_the_cures() {
    let lab = Lab::with_boards(BOARD);
    let messages =
        lab.messages(&format!("judge {FLAGS} --bot 'echo dr; sleep 600' --time-limit 2000"), 0);
    let phrases = ["after 2 moves", "--time-limit", "long lines"];
    assert!(
        phrases.iter().all(|it| messages.contains(it)) && !messages.contains("flush"),
        "{messages}"
    );
}

#[test]
fn tables_and_pages_keep_the_snakes_crash_and_the_bots_apart() {
    let lab = Lab::with_boards(BOARD);
    let table = lab.output("run --bot 'b=echo d' --boards boards.txt --games 2 --details");
    for title in ["snake crashed", "bot failed", "bot crash"] {
        assert!(table.contains(title), "{table}");
    }
    let page = lab.read("snakelab-results/reports/1/report.html");
    assert!(page.contains("fails in 100.0 % of its games") && !page.contains("% crashed"));
    assert_eq!(lab.json_lines("export")[0]["end"], "crash");
}

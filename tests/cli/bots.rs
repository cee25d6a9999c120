//! Bots, well-behaved or not. Each is a few words of shell.

use std::fs;

use serde_json::{Value, json};

use crate::{
    Lab,
    signals::{await_that, is_gone, signal, start},
};

/// Two foods to the right, and then the edge.
const BOARD: &str = "@.*.*\n.....\n";
const FLAGS: &str = "--boards boards.txt --no-save";

fn game(bot: &str, flags: &str) -> (Value, String) {
    let command = format!("run --bot 'b={bot}' {FLAGS} {flags} --format jsonl --replays");
    let output = Lab::with_boards(BOARD).command(&command).assert().success().get_output().clone();
    (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_bot_hears_the_board_and_each_new_food() {
    let lab = Lab::with_boards(BOARD);
    let bot = "exec 3> heard; for n in 1 2 3; do read line; echo $line >&3; done
        for moves in r R; do echo $moves; read line; echo $line >&3; done; echo u; cat; echo closed >&3";
    let records = lab.records(&format!("--bot 'b=set -f; {bot}' {FLAGS} --replays"));
    let [x, y] = [0, 1].map(|index| &records[0]["foods"][0][index]);
    assert_eq!(
        lab.read("heard"),
        format!("marathon 5 2 40 1\n@.*.*\n.....\n0\n1 {x} {y}\nclosed\n")
    );
    assert_eq!(
        json!([records[0]["path"], records[0]["fatal"], records[0]["score"]]),
        json!(["rr", "u", 1])
    );
}

#[test]
fn a_bot_that_repeats_a_strategy_gets_its_record() {
    for flags in ["--seed 5", "--seed 5 --rules trail", "--rules classic --width 4 --height 4"] {
        let lab = Lab::new();
        let mut record = lab.json(&format!("play -s area {flags} --replays"));
        let moves = format!(
            "{}{}",
            record["path"].as_str().unwrap(),
            record["fatal"].as_str().unwrap_or("")
        );
        record["strategy"] = json!("b");
        assert_eq!(lab.json(&format!("play --bot 'b=echo {moves}' {flags} --replays")), record);
    }
}

#[test]
fn a_bot_that_fails_loses_that_game_and_keeps_its_score() {
    for (bot, end, path, message) in [
        (r#"printf " R \r\n\n\r\nr""#, "crash", "rr", "ended before its game did"),
        ("echo rr; echo first >&2; echo oops >&2; exit 3", "crash", "rr", "  | first\n  | oops"),
        ("echo rr; exec >&-; sleep 600", "crash", "rr", "closed its output"),
        ("sleep 600 & echo rr", "crash", "rr", "ended before"),
        ("echo rr; echo dx; sleep 600", "protocol", "rr", "wrote `dx`"),
        (r#"printf "r\tr\n""#, "protocol", "", r"`r\tr`"),
        ("cat /dev/zero", "protocol", "", "holds only"),
        (r#"yes r | tr -d "\n""#, "protocol", "", "a line of more than"),
    ] {
        let (record, messages) = game(bot, "--time-limit 600000");
        assert_eq!(
            json!([record["end"], record["path"], record["score"]]),
            json!([end, path, path.len() / 2]),
            "{bot}"
        );
        assert!(messages.contains(message), "{bot}: {messages}");
    }
}

#[test]
fn the_ranking_says_how_often_a_bot_failed() {
    let table = Lab::new().output("run --no-save --games 2 --bot 'echo x'");
    assert!(table.contains("failed") && table.contains("100.0 %"), "{table}");
    assert!(!Lab::new().output("run --no-save --games 2 -s bfs").contains("failed"));
}

#[test]
fn the_time_limit_is_for_a_whole_game() {
    let pacing = "while :; do for move in d u; do echo $move; sleep 0.1; done; done";
    for bot in ["sleep 600", r#"yes """#, "yes oops >&2", "printf r; sleep 600", pacing] {
        let (record, messages) = game(bot, "--time-limit 400");
        assert_eq!(record["end"], "timeout", "{bot}");
        assert!(messages.contains("400 ms") && messages.len() < 3000, "{bot}");
    }
}

#[test]
fn a_bot_that_never_reads_does_not_block_the_lab() {
    let (record, _) = game(r#"yes "$(printf "d\nu")""#, "--limit 200000 --time-limit 600000");
    assert_eq!(json!([record["end"], record["moves"]]), json!(["limit", 200_000]));
}

#[test]
fn players_keep_their_order_and_their_names_stay_apart() {
    let records =
        Lab::new().records("--games 1 --bot 'bfs=yes r' -s bfs --bot 'yes l' -s random:salt=1,1");
    let names: Vec<_> = records.iter().map(|record| &record["strategy"]).collect();
    assert_eq!(names, ["bfs", "bfs#2", "yes l", "random:salt=1", "random:salt=1#2"]);
}

#[test]
fn no_process_outlives_the_lab() {
    // On Linux, not even one that leaves its group, unless snakelab is killed outright.
    let daemon = if cfg!(target_os = "linux") { "setsid sleep 600" } else { "sleep 600" };
    for (name, second_child, rest) in
        [("0", daemon, "yes r"), ("INT", daemon, "sleep 600"), ("KILL", "sleep 600", "sleep 600")]
    {
        let lab = Lab::new();
        let bot = format!(
            "trap \"\" INT TERM; sleep 600 & a=$!; {second_child} & echo $$ $a $! > new; mv new pids; {rest}"
        );
        let mut run = start(&lab, &format!("run --bot '{bot}' --games 1 --time-limit 600000"));
        await_that(|| lab.path().join("pids").exists());
        signal(run.id(), name);
        run.wait().unwrap();
        for pid in lab.read("pids").split_whitespace() {
            await_that(|| is_gone(pid));
        }
    }
}

#[test]
fn a_resumed_bot_runs_in_its_own_folder() {
    let lab = Lab::new();
    fs::write(lab.path().join("bot.sh"), "yes r").unwrap();
    lab.output("run --bot 'sh bot.sh' --games 2");
    let forget = "DELETE FROM games; UPDATE progress SET played = 0";
    lab.database().execute_batch(forget).unwrap();
    // From another folder, the bot still runs in its own.
    let elsewhere =
        format!("resume --lab '{}' --format csv", lab.path().join("snakelab-results").display());
    assert_eq!(Lab::new().output(&elsewhere).matches(",wall").count(), 2);
}

#[test]
fn judge_prints_what_test_runners_read() {
    let lab = Lab::with_boards(BOARD);
    insta::assert_snapshot!(lab.output("judge --seed 3 --bot 'echo rr' --boards boards.txt"), @r"
    Score = 1
    [DATA] width = 5
    [DATA] height = 2
    [DATA] open = 10
    [DATA] walls = 0
    [DATA] food = 2
    [DATA] limit = 40
    [DATA] eaten = 1
    [DATA] moves = 2
    [DATA] end = crash
    ");
    lab.assert_says("judge --seed 3", 2, "one player");
    lab.assert_says("judge --bot mine=", 2, "needs a command");
}

#[test]
fn either_side_of_a_comparison_can_be_a_bot() {
    for players in ["area 'b=yes r'", "area --bot 'b=yes r'", "--bot 'b=yes r' area b"] {
        let pair = Lab::new()
            .json(&format!("compare {players} --min-games 20 --games 400 --metric share"));
        assert_eq!([&pair["a"], &pair["b"], &pair["verdict"]], ["area", "b", "a"], "{players}");
    }
}

#[test]
fn saved_input_replaces_only_saved_input() {
    let lab = Lab::new();
    lab.write("bot.sh", "yes r");
    lab.assert_says("judge --bot 'sh bot.sh' --save-input bot.sh", 2, "would be lost");
    assert_eq!(lab.read("bot.sh"), "yes r");
    let [first, second] = [1, 2].map(|seed| {
        lab.output(&format!("judge --bot 'sh bot.sh' --seed {seed} --save-input game.txt"));
        lab.read("game.txt")
    });
    assert_ne!(first, second);
}

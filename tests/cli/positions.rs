//! Rule options and positions, from the flags to the saved run and back.

use serde_json::json;

use crate::Lab;

const OPTIONS: &str = "--rules classic --width 7 --height 5 --start-length 3 --tail enter --hunger 30-40 --score eaten";

#[test]
fn options_are_in_records_and_survive_saving() {
    let lab = Lab::new();
    let printed =
        lab.output(&format!("run {OPTIONS} -s bfs -s cycle --games 20 --format jsonl --replays"));
    assert_eq!(lab.output("export --format jsonl --replays"), printed);
    for record in lab.json_lines("export --replays") {
        let fields = ["start_length", "tail", "scored"].map(|field| &record[field]);
        assert_eq!(json!(fields), json!([3, "enter", "eaten"]));
        assert!((30..=40).contains(&record["hunger"].as_u64().unwrap()));
        assert_eq!(record["score"], record["eaten"]);
        assert_eq!(record["board"].to_string().matches(['>', 'v', '<', '^']).count(), 2);
    }
    let csv = lab.output("export --format csv");
    assert!(csv.lines().next().unwrap().ends_with("moves,end,start_length,tail,hunger,scored"));
    assert_eq!(lab.json("export")["better"], "higher");
    assert!(lab.output("export --format table").contains("; foods eaten, more is better"));
    assert!(lab.records("-s bfs --games 1")[0].get("tail").is_none());
}

#[test]
fn starving_is_shown_as_a_loss() {
    let lab = Lab::new();
    let table = lab.output(
        "run -s zigzag -s cycle --rules classic --width 8 --height 8 --hunger 20 --games 9",
    );
    assert!(table.contains("starved") && table.contains("100.0 %"), "{table}");
    assert!(lab.read("snakelab-results/reports/1/report.html").contains("end like this: starved"));
}

#[test]
#[cfg(unix)]
fn a_bot_is_told_the_options_and_the_body() {
    let lab = Lab::with_boards("limit = 9\n.>v\n*.@\n");
    let told = |flags: &str| {
        lab.output(&format!("judge --boards boards.txt {flags} --bot 'head -n 3 > told; echo r'"));
        lab.read("told")
    };
    assert_eq!(told(""), "marathon 3 2 9 1\n.>v\n*.@\n");
    assert_eq!(
        told("--hunger 200 --tail enter"),
        "marathon 3 2 9 1 tail=enter hunger=200\n.>v\n*.@\n"
    );
}

#[test]
fn a_fresh_and_a_saved_game_give_the_same_position() {
    let lab = Lab::new();
    let moves = lab.records("-s pfs --seeds 7")[0]["moves"].as_u64().unwrap();
    let fresh = lab.output("play -s pfs --seed 7 --at 100 --format board");
    assert!(
        fresh.starts_with("name = pfs, seed 7, move 100\nrules = marathon\nlimit = "),
        "{fresh}"
    );
    assert_eq!(lab.output("play --run --at 100 --format board"), fresh);
    assert_eq!(lab.output(&format!("play --run --at -{} --format board", moves - 100)), fresh);
    lab.assert_says(&format!("play --run --at {} --format board", moves + 1), 2, "beyond the game");
    lab.assert_says("play --at 3 --format jsonl", 2, "--format board");
    lab.assert_says("play --hand", 2, "needs a terminal");
}

#[test]
fn a_file_of_positions_shows_who_survives_which() {
    let lab = Lab::with_boards(
        "name = bait\nlimit = 30\nrefill = off\n#*###\n#*###\n>@...\n.....\n....*\n\nname = open\nlimit = 3\nseed = 1\n>@*.\n....\n",
    );
    let run = "run --boards boards.txt -s bfs -s multi";
    let table = lab.output(run);
    let row = |name| table.lines().find(|line| line.contains(name)).unwrap().split_whitespace();
    assert_eq!(Vec::from_iter(row(" bait "))[2..], ["wall", "2", "ok"], "{table}");
    assert_eq!(Vec::from_iter(row("  survived "))[1..], ["1", "of", "2", "2", "of", "2"]);
    assert_eq!(lab.json("export")["positions"][0]["survived"], json!([0, 1]));
    assert!(lab.output(&format!("{run} --games 6")).contains("loses 3 of 3"));
}

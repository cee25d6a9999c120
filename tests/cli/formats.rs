//! What the commands print and write.

use serde_json::{Value, json};

use crate::Lab;

const CORRIDOR: &str = "name = =1+1, \"hi\"\n..#..\n.@.*.\n..#..\n";

#[test]
fn the_default_run_ranks_five_strategies_and_charts_them() {
    let lab = Lab::new();
    let table = lab.output("run --games 100");
    let ranking: Vec<_> =
        table.lines().skip(4).take(5).map(|line| line.split_whitespace().nth(1).unwrap()).collect();
    assert_eq!(ranking, ["multi", "prison", "pfs", "area", "bfs"]);
    assert!(table.contains("prison is better"));
    for label in ranking.into_iter().chain(["foods eaten (more is better)"]) {
        assert!(lab.chart().contains(&format!(">\n{label}\n</text>")), "{label}");
    }
}

#[test]
fn no_save_writes_nothing() {
    let lab = Lab::new();
    lab.output("run --games 1 --no-save");
    assert_eq!(lab.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_record_has_the_documented_fields() {
    let records = Lab::with_boards(CORRIDOR)
        .records("--boards boards.txt -s bfs:rank=on --no-refill --replays");
    let expected = json!({
        "rules": "marathon", "strategy": "bfs:rank=on", "seed": 0, "width": 5, "height": 3, "open": 13,
        "limit": 52, "refill": false, "score": 1, "eaten": 1, "moves": 2, "end": "eaten", "name": "=1+1, \"hi\"",
        "board": ["..#..", ".@.*.", "..#.."], "path": "rr", "fatal": null, "foods": [],
    });
    assert_eq!(records, [expected]);
}

#[test]
fn what_does_not_apply_to_trail_is_null() {
    let records =
        Lab::with_boards("level = 2\n@#\n#.").records("--boards boards.txt -s area --replays");
    let fields = ["limit", "refill", "level", "cleared", "path", "fatal", "end"]
        .map(|field| records[0][field].clone());
    assert_eq!(json!(fields), json!([null, null, 2, null, "", "r", "wall"]));
}

#[test]
fn records_come_by_seed_and_then_by_strategy_as_given() {
    let records = Lab::new().records("--seeds 512,3 -s pfs -s bfs -s pfs");
    let order: Vec<_> = records
        .iter()
        .map(|record| format!("{} {}", record["seed"], record["strategy"].as_str().unwrap()))
        .collect();
    assert_eq!(order, ["3 pfs", "3 bfs", "3 pfs#2", "512 pfs", "512 bfs", "512 pfs#2"]);
}

#[test]
fn csv_holds_what_json_lines_hold_and_a_formula_stays_text() {
    let lab = Lab::with_boards(&format!("{CORRIDOR}level = 1\n@.\n.."));
    let arguments = "--boards boards.txt -s area --replays";
    let text = lab.output(&format!("run --format csv {arguments}"));
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let (rows, records): (Vec<_>, _) =
        (reader.records().map(Result::unwrap).collect(), lab.records(arguments));
    assert_eq!((rows.len(), header.len()), (2, 19));
    for (row, record) in rows.iter().zip(records) {
        for (column, cell) in header.iter().zip(row) {
            let expected = match &record[column] {
                Value::Null => String::new(),
                Value::String(name) if column == "name" => format!("'{name}"),
                Value::String(text) => text.clone(),
                other => other.to_string(),
            };
            assert_eq!(cell, expected, "{column}");
        }
    }
}

#[test]
fn output_is_the_same_to_the_byte_on_any_number_of_threads() {
    let outputs = [1, 2, 7].map(|threads| {
        let (lab, arguments) =
            (Lab::new(), format!("--games 40 --metric share --threads {threads}"));
        let mut summary = lab.summary(&arguments);
        for strategy in summary["strategies"].as_array_mut().unwrap() {
            assert!(strategy["ns_per_move"].take().is_number());
        }
        (
            summary.to_string(),
            lab.output(&format!("run {arguments} --format jsonl --replays")),
            lab.chart(),
        )
    });
    assert!(outputs[0] == outputs[1] && outputs[0] == outputs[2]);
}

#[test]
fn play_shows_the_game_that_run_records() {
    let lab = Lab::with_boards(CORRIDOR);
    insta::assert_snapshot!(lab.output("play --boards boards.txt -s bfs --no-refill"), @r#"
    marathon, seed 0, =1+1, "hi", 5×3

    ..#..
    .@.*.
    ..#..

    ..#..
    ..o@.
    ..#..

    bfs left no food after 2 moves: score 1
    "#);
    assert_eq!(
        lab.output("play --seed 9 --format json --replays"),
        lab.output("run --seeds 9 -s multi --format jsonl --replays")
    );
}

#[test]
fn strategies_are_listed_in_every_format() {
    let lab = Lab::new();
    let list: Vec<Value> = serde_json::from_str(&lab.output("strategies --format json")).unwrap();
    let (table, csv) = (lab.output("strategies"), lab.output("strategies --format csv"));
    assert_eq!(
        (&list[0]["name"], &list[0]["parameters"][0]["default"]),
        (&json!("bfs"), &json!("off"))
    );
    let boards = |name| &list.iter().find(|entry| entry["name"] == name).unwrap()["boards"];
    assert_eq!(boards("zigzag"), "no walls and an even side");
    assert_eq!(boards("cycle"), "no walls");
    assert_eq!(lab.output("strategies --format jsonl").lines().count(), list.len());
    for name in list.iter().map(|entry| entry["name"].as_str().unwrap()) {
        assert!(table.contains(&format!("{name}: ")) && csv.contains(&format!("\n{name},")));
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Lab::new().output(&format!("completions {shell}"));
        assert!(script.contains("lurd2xsb") && script.contains("min-games"), "{shell}");
    }
}

//! `explain` for matches, and games from files.

use serde_json::{Value, json};

use crate::{
    Lab,
    mock_snake::{MockSnake, PATIENT, reply},
};

const MATCH: &str = "versus flood minimax:nodes=100 --width 7 --games 4";

#[test]
fn each_death_has_a_line_and_the_summary_counts_its_kind() {
    let lab = Lab::new();
    let summary = lab.json(&format!("{MATCH} --snakes 3"));
    let lines = lab.json_lines("explain");
    for player in summary["players"].as_array().unwrap() {
        let own = Vec::from_iter(lines.iter().filter(|it| it["name"] == player["name"]));
        let kinds = player["kinds"].as_object().unwrap();
        assert!(kinds.iter().all(|(kind, count)| *count == own.iter().filter(|it| it["kind"] == **kind).count()));
        assert_eq!(kinds.values().filter_map(Value::as_u64).sum::<u64>(), own.len() as u64);
    }
    assert_eq!(lines, lab.json_lines("explain --threads 1"));
    assert!(lab.read("snakelab-results/reports/1/report.html").contains("Why do they lose?"));
    let table = lab.output("explain 1/flood");
    let example = table.lines().last().unwrap().split_once("snakelab ").unwrap().1;
    let drawn = lab.output(example);
    let replay = drawn.split_once("  snakelab ").unwrap().1.split_once(" |").unwrap().0;
    let request: Value = serde_json::from_str(&lab.output(replay)).unwrap();
    assert!(drawn.contains(&format!("The losing turn was {}:", request["turn"])), "{drawn}");
    assert_eq!(request["you"]["name"], "flood");
    lab.assert_says("explain --seed 99", 2, "no saved game on seed 99");
}

#[test]
fn a_walk_into_the_wall_is_a_blunder_if_it_was_meant_and_else_missed() {
    for (status, kind) in [("200 OK", "blunder"), ("500 Oops", "missed")] {
        let (lab, snake) =
            (Lab::new(), MockSnake::start(move |_, it| reply(it, status, r#"{"move":"up"}"#)));
        lab.output(&format!("versus --url up={} --snakes 1 --games 1 {PATIENT}", snake.url));
        let [line] = &lab.json_lines("explain")[..] else { panic!("one snake died") };
        let fields = ["kind", "cause", "played", "proved"].map(|it| &line[it]);
        assert_eq!(json!(fields), json!([kind, "wall-collision", "up", true]));
        assert_eq!(line["losing_turn"].as_u64(), line["turns"].as_u64().map(|it| it - 1));
        assert!(
            line["safe"].as_array().is_some_and(|it| !it.is_empty() && !it.contains(&json!("up")))
        );
    }
}

#[test]
fn a_log_is_explained_and_replayed_without_a_lab() {
    let (lab, elsewhere) = (Lab::new(), Lab::new());
    lab.output(&format!("{MATCH} --game snail_mode --height 8"));
    let log = lab.output("replay --seed 1");
    elsewhere.write("game.jsonl", &format!("\u{feff}{}", log.replace('\n', "\r\n")));
    let (read, own) = (
        elsewhere.json_lines("explain game.jsonl"),
        lab.json_lines("explain --seed 1 --rotation 0"),
    );
    let fields = |it: &Value| {
        ["name", "seat", "losing_turn", "safe", "proved"].map(|field| it[field].clone())
    };
    assert!(!own.is_empty() && read.iter().map(fields).eq(own.iter().map(fields)));
    let hazards = |lab: &Lab, game| {
        serde_json::from_str::<Value>(&lab.output(&format!("replay {game} --turn 6"))).unwrap()["board"]["hazards"].take()
    };
    assert_eq!(hazards(&elsewhere, "game.jsonl"), hazards(&lab, "--seed 1"));
    assert!(elsewhere.output("explain game.jsonl").starts_with("snail_mode, 7×8: "));
    elsewhere.output("replay game.jsonl --html game.html");

    let lines = Vec::from_iter(log.lines());
    for (text, phrase) in [
        (&log[..log.len() / 2], "cut off in line"),
        (&lines[..5].join("\n"), "cut off at turn 3"),
        (&[&lines[..3], &lines[4..]].concat().join("\n"), "lacks turn 2"),
        (&log.replacen("\"health\":98", "\"health\":50", 1), "turn 2 does not follow"),
        (&log.replace("\"standard\"", "\"squad\""), "the ruleset `squad`"),
        (&lines[1..].join("\n"), "neither a log"),
        ("<html>", "not JSON"),
        ("", "empty"),
    ] {
        elsewhere.write("bad.json", text);
        elsewhere.assert_says("explain bad.json", 2, phrase);
    }
    std::fs::File::create(elsewhere.path().join("bad.json")).unwrap().set_len(1 << 30).unwrap();
    elsewhere.assert_says("replay bad.json", 2, "at most 64 MiB");
    elsewhere.assert_says("explain lost.json", 2, "cannot be read");
}

#[test]
fn pace_sums_to_the_moves_and_names_what_a_slow_player_loses_by() {
    let lab = Lab::new();
    lab.output("run -s zigzag -s multi --width 8 --height 8 --walls 0 --games 12");
    for line in lab.json_lines("explain") {
        let sum = |field: &str| {
            line[field].as_object().unwrap().values().filter_map(Value::as_u64).sum::<u64>()
        };
        assert!(line["moves"] == sum("pace") && line["pace"]["around"] == sum("around"), "{line}");
    }
    let table = lab.output("explain 1/zigzag");
    assert!(table.contains("zigzag loses most moves to the lab's best in “needless”"), "{table}");
    let commands =
        Vec::from_iter(table.lines().filter_map(|it| Some(it.split_once("snakelab play")?.1)));
    assert_eq!(commands.len(), 5);
    lab.output(&format!("play {}", commands[0]));
    assert!(lab.output("explain --rival multi").contains("zigzag loses most moves to multi"));
    assert!(
        lab.read("snakelab-results/reports/1/report.html")
            .contains("zigzag loses most moves to multi")
    );
    lab.assert_says("explain --rival nobody", 2, "has no `nobody`");
}

//! `snakelab versus` with built-in snakes: its records, and its saved runs.

use serde_json::{Value, json};

use crate::Lab;

const VERSUS: &str = "versus -s flood -s random -s minimax:nodes=20 --width 7";

fn keys(value: &Value) -> String {
    Vec::from_iter(value.as_object().unwrap().keys().map(String::as_str)).join(" ")
}

#[test]
fn without_players_it_ranks_the_built_in_snakes_and_reports() {
    let lab = Lab::new();
    let table = lab.output("versus --games 8 --width 7");
    let ranking = table.lines().skip(4).take(3).map(|line| line.split_whitespace().next().unwrap());
    assert_eq!(Vec::from_iter(ranking), ["minimax", "flood", "random"]);
    assert!(lab.read("snakelab-results/reports/1/report.html").contains("Who beats whom?"));
    assert!(lab.read(lab.output("report").trim()).contains("head to head"));
}

#[test]
fn records_have_the_documented_fields_and_come_by_seed_and_rotation() {
    let lab = Lab::new();
    let records =
        lab.json_lines("versus -s flood -s random --seeds 9,3 --snakes 3 --replays --no-save");
    let fields =
        "game seed width height minimum_food hazard_damage shrink_every turns winner seats";
    assert_eq!(keys(&records[0]), format!("{fields} foods shrinks rotation"));
    assert_eq!(keys(&records[0]["seats"][0]), "name turns length cause by missed start path");
    let order = records
        .iter()
        .map(|it| json!([it["seed"], it["seats"][0]["name"], it["seats"][1]["name"]]));
    let expected = json!([
        [3, "flood", "random"],
        [3, "random", "flood"],
        [9, "flood", "random"],
        [9, "random", "flood"]
    ]);
    assert_eq!(Value::from_iter(order), expected);
    assert_eq!(
        keys(&lab.json_lines("versus random --games 1 --no-save")[0]),
        format!("{fields} rotation")
    );
    let csv = lab.output("versus random --games 1 --snakes 1 --no-save --format csv");
    assert!(csv.contains(",winner,seat0_name,seat0_turns,") && csv.contains(",,random,"), "{csv}");
    assert_eq!(lab.path().read_dir().unwrap().count(), 0);
}

#[test]
fn games_are_the_same_on_any_number_of_threads() {
    let lab = Lab::new();
    for flags in ["--game royale", "--game wrapped --snakes 4"] {
        let [one, many] = [1, 7].map(|threads| {
            let run = format!("{VERSUS} {flags} --games 9 --threads {threads} --no-save");
            [
                lab.output(&format!("{run} --format jsonl --replays")),
                lab.output(&format!("{run} --format json")),
            ]
        });
        assert!(one == many);
    }
}

#[test]
fn a_resumed_and_a_merged_run_export_the_bytes_of_a_whole_one() {
    let lab = Lab::new();
    let run = format!("{VERSUS} --seeds 0-5,18446744073709551615");
    let printed = lab.output(&format!("{run} --format jsonl --replays"));
    let whole = lab.exports("1");
    assert!(whole[0] == printed);

    let unfinish = "DELETE FROM versus_games WHERE number >= 20; UPDATE progress SET played = 20";
    lab.database().execute_batch(unfinish).unwrap();
    lab.assert_says("export", 0, "only 20 of its 42 games");
    assert_eq!(lab.json("export")["samples"], 3);
    assert!(lab.output("resume --format jsonl --replays") == printed && lab.exports("1") == whole);

    for shard in [2, 1] {
        lab.output(&format!("{run} --shard {shard}/3 --label parts"));
    }
    lab.assert_says("merge parts", 2, "missing shards: 3");
    lab.output(&format!("{run} --shard 3/3 --lab other --game wrapped"));
    lab.assert_says("merge parts other", 2, "their boards or rules");
    lab.output(&format!("{run} --shard 3/3 --lab other"));
    lab.output("merge parts other");
    assert!(lab.exports("latest") == whole);
}

#[test]
fn a_run_that_stops_at_its_verdict_is_complete() {
    let lab = Lab::new();
    let summary = lab.json("versus flood random --until-sure");
    assert_eq!(json!([summary["seeds"], summary["pairs"][0]["verdict"]]), json!(["0-19", "a"]));
    let run = &lab.json("history")[0];
    assert_eq!(json!([run["played"], run["complete"], run["seeds"]]), json!([40, true, "0-19"]));
    assert_eq!([lab.json("export"), lab.json("resume")], [summary.clone(), summary]);
}

#[test]
fn both_kinds_of_run_share_a_lab() {
    let lab = Lab::new();
    lab.output("run -s bfs --games 2");
    lab.output("versus flood random --games 2 --game royale --label duel");
    assert_eq!(lab.messages("run -s bfs --games 2", 0).matches("warning").count(), 0);
    let kinds =
        lab.json_lines("history").into_iter().map(|run| json!([run["versus"], run["rules"][0]]));
    assert_eq!(
        Value::from_iter(kinds),
        json!([[false, "marathon"], [true, "royale"], [false, "marathon"]])
    );
    assert_eq!(lab.json("history -s flood")[0]["id"], 2);
    for command in ["regret 2", "report 1 2", "judge duel/flood"] {
        lab.assert_says(command, 2, "is of `snakelab versus`");
    }
    lab.assert_says("replay", 2, "is of `snakelab run`");
}

#[test]
fn a_changed_or_lost_game_is_noticed() {
    for (damage, message) in [
        (
            "UPDATE versus_games SET record = replace(record, '\"length\":', '\"length\":1')",
            "does not match its digest",
        ),
        ("DELETE FROM versus_games WHERE number = 1", "lost some of its games"),
        ("UPDATE runs SET settings = replace(settings, ':14', ':15')", "do not match their digest"),
    ] {
        let lab = Lab::new();
        lab.output("versus flood random --games 2");
        lab.database().execute_batch(damage).unwrap();
        lab.assert_says("export", 1, message);
    }
}

#[test]
fn a_game_is_printed_as_the_official_log_and_a_turn_as_its_request() {
    let lab = Lab::new();
    let record = &lab.json_lines("versus flood random --seeds 4 --game royale --shrink-every 2")[1];
    let log = lab.output("replay --seed 4 --rotation 1 --you flood");
    let log = Vec::from_iter(log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(json!(log.len() - 3), record["turns"]);
    assert_eq!(json!([log[0]["map"], log[0]["ruleset"]["name"]]), json!(["royale", "royale"]));
    assert_eq!(log[log.len() - 1]["winnerName"], record["winner"]);
    assert_eq!(log[log.len() - 2]["you"]["length"], record["seats"][1]["length"]);
    let request = lab.output("replay --rotation 1 --turn 2 --you 1");
    assert_eq!(request.trim(), log[3].to_string());
    assert_eq!(log[3]["board"]["hazards"].as_array().unwrap().len(), 11);
    lab.assert_says("replay --turn 5000", 2, "ends at turn");
    lab.assert_says("replay --rotation 2", 2, "no game with seed 4 and rotation 2");
    lab.assert_says("replay --you mine", 2, "its seats have flood, random");
}

#[test]
fn wrong_flags_are_refused_with_their_cure() {
    let lab = Lab::new();
    for (flags, message) in [
        ("--width 26", "sides from 3 to 25"),
        ("--width 3 --snakes 5", "too small for so many snakes"),
        ("--snakes 9", "from 1 to 8"),
        ("--game royal", "did you mean `royale`"),
        ("--game solo", "--snakes 1"),
        ("-s minmax", "did you mean `minimax`"),
        ("-s flood:nodes=5", "choose from salt"),
        ("-s random:salt=1-65", "at most 64 players"),
        ("-s random:salt=1-30 --snakes 8", "10000 games for each seed"),
        ("--until-sure", "two players, not 3"),
        ("--url ftp://localhost:1", "http://"),
        ("--url localhost:99999", "its port must be"),
        ("--url mine=", "is not a snake's URL"),
        ("--replays", "--format jsonl"),
    ] {
        lab.assert_says(&format!("versus {flags}"), 2, message);
    }
    assert_eq!(lab.path().read_dir().unwrap().count(), 0);
}

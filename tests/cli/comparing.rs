//! `snakelab compare`. Its stopping rule is tested on made-up differences where it is defined.

use serde_json::json;

use crate::Lab;

#[test]
fn prison_against_bfs_is_settled_at_the_first_look() {
    let lab = Lab::new();
    let pair = lab.json("compare bfs prison");
    assert_eq!(json!([pair["verdict"], pair["games"]]), json!(["b", 200]));
    let fixed = &lab.summary("-s bfs -s prison --games 200 --no-save")["pairs"][0];
    assert_eq!(
        [&pair["mean_diff"], &pair["a_lost_most"]],
        [&fixed["mean_diff"], &fixed["a_lost_most"]]
    );
    assert!(
        pair["ci95"][1].as_f64() > fixed["ci95"][1].as_f64(),
        "repeated looks widen the interval"
    );
    assert!(lab.output("compare bfs prison").starts_with("prison is better\n"));
}

#[test]
fn in_classic_the_lower_score_wins() {
    let pair = Lab::new().json("compare zigzag random --rules classic --width 4 --height 4");
    assert!(pair["verdict"] == "a" && pair["mean_diff"].as_f64().unwrap() < 0.0);
}

#[test]
fn equal_players_end_undecided_or_within_a_margin_and_never_with_nan() {
    let lab = Lab::new();
    for (arguments, verdict, games) in [
        ("bfs bfs", "undecided", 200),
        ("bfs bfs --margin 0", "equivalent", 200),
        ("bfs area --food 0", "undecided", 200),
        ("bfs bfs --games 1", "undecided", 1),
        ("random:salt=1 random:salt=2 --games 700", "undecided", 700),
        ("random:salt=1 random:salt=2 --margin 9", "equivalent", 200),
        ("prison bfs --games 30", "undecided", 30),
    ] {
        let pair = lab.json(&format!("compare {arguments} --no-save"));
        assert_eq!(json!([pair["verdict"], pair["games"]]), json!([verdict, games]), "{arguments}");
        let text = lab.output(&format!("compare {arguments} --no-save"));
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
    }
}

#[test]
fn threads_change_nothing() {
    let pair = |threads| {
        Lab::new().json(&format!("compare area pfs --width 12 --height 12 --threads {threads}"))
    };
    assert!(pair(1) == pair(2) && pair(1) == pair(7));
}

#[test]
fn a_saved_side_brings_its_games_its_boards_and_its_seeds() {
    let lab = Lab::new();
    lab.output("run -s bfs -s area --seeds 50-349 --width 12 --label old/x");
    let mut live = lab.json("compare area random --seeds 50-349 --width 12 --no-save");
    live["a"] = json!("old/x/area");
    for players in ["1/area random", "old/x/area random --width 12", "latest/area -s random"] {
        assert_eq!(lab.json(&format!("compare {players} --no-save")), live, "{players}");
    }
    assert_eq!(lab.json("compare 1/area 1/bfs --no-save")["verdict"], "a");

    lab.output("run -s bfs --games 3");
    for flags in ["--width 13 --seeds 50-349", "--width 12 --seeds 300-599"] {
        let [saved, live] =
            ["1/bfs", "bfs"].map(|it| lab.json(&format!("compare {it} area {flags} --no-save")));
        assert_eq!(saved["ci95"], live["ci95"], "{flags}");
    }
    lab.assert_says("compare 1/pfs area", 2, "it has bfs, area");
    lab.assert_says("compare 9/pfs area", 2, "neither a saved run");
    lab.assert_says("compare area", 2, "two players");
    lab.assert_says("compare area bfs --margin nan", 2, "from 0 up");
}

#[test]
fn the_last_seed_decides_what_a_run_finds_at_one_in_a_hundred() {
    let lab = Lab::new();
    let players = "random:salt=1 random:salt=SALT --games 300 --width 8 --height 8 --no-save";
    let mut pairs = (2..200).map(|salt| players.replace("SALT", &salt.to_string()));
    let is_found = |it: &String| lab.summary(it)["pairs"][0]["p"].as_f64() < Some(0.01);
    let pair = lab.json(&format!("compare {}", pairs.find(is_found).unwrap()));
    assert!(pair["games"] == 300 && pair["verdict"] != "undecided", "{pair}");
}

#[test]
fn a_requirement_that_is_not_met_gives_status_3() {
    let lab = Lab::new();
    for (players, statuses) in [
        ("compare area bfs --width 8", [0, 0]),
        ("compare bfs area --width 8", [3, 3]),
        ("compare bfs bfs --width 8", [3, 0]),
        ("compare -g standard flood random", [0, 0]),
        ("compare -g standard random flood", [3, 3]),
        ("versus random flood --games 20", [3, 3]),
        ("versus flood --against random --games 20", [0, 0]),
        ("versus random flood minimax", [2, 2]),
    ] {
        for (requirement, status) in ["better", "not-worse"].into_iter().zip(statuses) {
            lab.messages(&format!("{players} --require {requirement} --no-save"), status);
        }
    }
    lab.assert_says("compare bfs area --width 8 --require better", 3, "Saved as run 1");

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut unread = lab.process("compare bfs area --width 8 --require better");
    assert_eq!(unread.stdout(writer).output().unwrap().status.code(), Some(3));
}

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
    live["a"] = json!("1/area");
    for players in ["1/area random", "old/x/area random --width 12", "latest/area -s random"] {
        assert_eq!(lab.json(&format!("compare {players} --no-save")), live, "{players}");
    }
    assert_eq!(lab.json("compare 1/area 1/bfs --no-save")["verdict"], "a");

    lab.output("run -s bfs --games 3");
    lab.assert_says("compare 1/bfs 2/bfs", 2, "different boards");
    lab.assert_says("compare 1/bfs area --width 13", 2, "other boards");
    lab.assert_says("compare 1/bfs area --seeds 0-9", 2, "none of these seeds");
    lab.assert_says("compare 1/pfs area", 2, "it has bfs, area");
    lab.assert_says("compare 9/pfs area", 2, "neither a saved run");
    lab.assert_says("compare area", 2, "two players");
    lab.assert_says("compare area bfs --margin nan", 2, "from 0 up");
}

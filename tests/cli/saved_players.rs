//! Saved games as players, and regret against the lab's best.

use serde_json::{Value, json};

use crate::Lab;

/// A lab with `bfs` as run 1, labelled `old`, and `area` and `pfs` as run 2.
fn two_runs() -> Lab {
    let lab = Lab::new();
    lab.output("run -s bfs --seeds 5-34 --width 12 --height 9 --label old");
    lab.output("run -s area -s pfs --seeds 10-39 --width 12 --height 9");
    lab
}

fn renamed(mut records: Vec<Value>, from: &str, to: &str) -> Vec<Value> {
    for record in records.iter_mut().filter(|record| record["strategy"] == from) {
        record["strategy"] = json!(to);
    }
    records
}

#[test]
fn a_saved_player_takes_part_in_a_run_with_its_boards_and_seeds() {
    let lab = two_runs();
    let live =
        lab.records("-s bfs -s random --seeds 5-34 --width 12 --height 9 --replays --no-save");
    let expected = renamed(live, "bfs", "old/bfs");
    for player in ["1/bfs", "-s old/bfs", "1", "-s old"] {
        assert_eq!(lab.records(&format!("{player} -s random --replays")), expected, "{player}");
    }
    let time = |run| lab.json_lines(&format!("export {run} --timings"))[0]["nanoseconds"].clone();
    assert_eq!(time(3), time(1));

    let forget = "DELETE FROM games WHERE run = 3 AND seed > 9; UPDATE progress SET played = 10 WHERE run = 3";
    lab.database().execute_batch(forget).unwrap();
    assert_eq!(lab.json_lines("resume 3 --replays"), expected);

    assert_eq!(lab.summary("1 2/area")["seeds"], "10-34");
    assert_eq!(lab.summary("1 --games 99")["seeds"], "5-103");
    lab.assert_says("run 2", 2, "name one of 2/area, 2/pfs");
    lab.assert_says("run 1 -s zigzag", 2, "zigzag");
}

#[test]
fn a_strategy_comes_before_a_label() {
    let lab = Lab::new();
    lab.output("run -s area --games 2 --label bfs");
    assert_eq!(lab.json("play bfs")["strategy"], "bfs");
    assert_eq!(lab.json("play bfs/area")["strategy"], "bfs/area");
}

#[test]
fn saved_games_are_played_back_alone_or_side_by_side() {
    let lab = two_runs();
    let live =
        lab.json_lines("play -s bfs -s pfs --seed 20 --width 12 --height 9 --html live.html");
    let saved = lab.json_lines("play 1 2/pfs --seed 20 --html saved.html");
    assert_eq!(saved, renamed(renamed(live, "bfs", "old/bfs"), "pfs", "2/pfs"));
    assert!(lab.read("saved.html").contains("old/bfs and 2/pfs"));
    assert_eq!(lab.json_lines("play -s 1 -s multi --html both.html")[1]["seed"], 5);
    assert_eq!(
        lab.json("play 1 --seed 99")["score"],
        lab.json("play bfs --seed 99 --width 12 --height 9")["score"]
    );
}

#[test]
fn two_saved_players_get_the_fixed_test_at_any_size() {
    let lab = two_runs();
    let pair = lab.json("compare 2/pfs 1");
    let fixed = &lab.summary("2/pfs 1 --no-save")["pairs"][0];
    for (field, value) in fixed.as_object().unwrap() {
        assert_eq!(pair[field], *value, "{field}");
    }
    assert_eq!(json!([pair["verdict"], pair["games"], pair["test"]]), json!(["a", 25, "fixed"]));
    assert!(lab.output("compare 2/pfs 1").contains("for a fixed sample"));
    assert_eq!(lab.json("compare 2/pfs 1 --min-games 2")["games"], 25);
    assert_eq!(lab.json("compare 1 1 --margin 1")["verdict"], "equivalent");

    assert_eq!(lab.json("compare pfs 1")["games"], 200, "it goes on beyond the saved seeds");
    let early = lab.json("compare pfs 1 --games 30");
    assert_eq!(json!([early["verdict"], early["reason"]]), json!(["undecided", "too few games"]));
    assert!(lab.output("compare pfs 1 --games 30").starts_with("too few games for a verdict"));
}

#[test]
fn a_report_takes_single_players() {
    let lab = two_runs();
    let ranking = |arguments: &str| {
        let page = lab.output(&format!("report {arguments}"));
        lab.read(&page.trim().replace("report.html", "ranking.svg"))
    };
    for arguments in ["1 2/pfs", "--pair old 2/pfs", "1/bfs 2/pfs --pair 1 latest/pfs"] {
        let chart = ranking(arguments);
        assert!(chart.contains("old/bfs") && chart.contains("2/pfs") && !chart.contains("area"));
    }
    assert!(!ranking("2/pfs").contains("area"));
    assert!(lab.read("snakelab-results/reports/2/ranking.svg").contains("area"));
    assert!(ranking("2 --pair 2/area 2/pfs").contains("area"));
}

#[test]
fn a_saved_player_is_one_player_however_often_it_is_entered() {
    let lab = two_runs();
    let names = |players: &str| {
        let summary = lab.summary(players);
        json!(Vec::from_iter(
            summary["strategies"].as_array().unwrap().iter().map(|it| &it["name"])
        ))
    };
    assert_eq!(names("2/pfs 2/pfs 1"), json!(["2/pfs", "old/bfs"]));
    assert_eq!(names("3/2/pfs 2/pfs 2/area"), json!(["2/pfs", "2/area"]));
    assert_eq!(names("2/pfs -s pfs -s bfs"), json!(["2/pfs", "pfs", "bfs"]));

    let page = lab.output("report 1 2 3 4 5 --pair 3/2/pfs 5/bfs");
    let ranking = lab.read(&page.trim().replace("report.html", "ranking.svg"));
    let bars = ranking.lines().filter(|line| line.contains('/') && !line.contains(['<', ' ']));
    assert_eq!(Vec::from_iter(bars), ["2/area", "2/pfs", "old/bfs"]);
    let page = lab.read(page.trim());
    assert!(
        page.contains("2/pfs against old/bfs") && page.contains("old/bfs also stands for 5/bfs,")
    );
    lab.output("report 2 3 --pair 2/pfs 3/2/pfs");
}

#[cfg(unix)]
#[test]
fn two_versions_under_one_name_are_two_players() {
    let lab = Lab::new();
    lab.output("run --bot 'mine=yes u' --games 3");
    lab.output("run --bot 'mine=yes l' 1/mine");
    let page = lab.read(lab.output("report 1 2").trim());
    assert!(page.contains(">1/mine<") && !page.contains(">2/1/mine<") && page.contains(">2/mine<"));
}

#[test]
fn regret_is_against_the_best_of_every_run_on_the_same_boards() {
    for boards in ["--width 12 --height 9", "--rules classic --width 4 --height 4"] {
        let lab = Lab::new();
        let own = lab.records(&format!("-s bfs --games 20 {boards}"));
        let others = lab.records(&format!("-s area -s prison --seeds 8-30 {boards}"));
        lab.output("run -s multi --games 20 --width 13");
        let score = |record: &Value| record["score"].as_f64().unwrap();
        let pick = if boards.contains("classic") { f64::min } else { f64::max };
        let best = |record: &Value| {
            let rivals = others.iter().filter(|other| other["seed"] == record["seed"]);
            rivals.map(score).fold(score(record), pick)
        };
        let relative = |it: &Value| score(it).min(best(it)) / score(it).max(best(it));
        let mut regrets: Vec<f64> = own.iter().map(|it| (best(it) - score(it)).abs()).collect();
        regrets.sort_by(|a, b| b.total_cmp(a));
        assert!(regrets[0] > 0.0);

        let found = &lab.json("regret 1")[0];
        let mean = own.iter().map(relative).sum::<f64>() / 20.0;
        assert!((found["relative"].as_f64().unwrap() - mean).abs() < 1e-12, "{found}");
        assert_eq!(found["best_on"], regrets.iter().filter(|&&regret| regret == 0.0).count());
        let seeds = found["seeds"].as_array().unwrap();
        assert_eq!(
            json!(Vec::from_iter(seeds.iter().map(|it| &it["regret"]))),
            json!(regrets[..5])
        );
        let worst = &seeds[0];
        let by =
            lab.json(&format!("play {} --seed {}", worst["by"].as_str().unwrap(), worst["seed"]));
        assert_eq!(by["score"], worst["best"]);

        let games = lab.json_lines("export 1 --timings");
        let times = || games.iter().map(|game| game["nanoseconds"].as_f64().unwrap() / 1e6);
        assert_eq!(found["worst_ms"], times().fold(0.0, f64::max));
        assert!((found["mean_ms"].as_f64().unwrap() - times().sum::<f64>() / 20.0).abs() < 1e-5);
    }
}

#[test]
fn a_lone_player_is_shown_its_worst_seeds() {
    let lab = Lab::new();
    let first = lab.output("run -s bfs --games 9");
    let worst = &lab.json("export")["strategies"][0]["worst_seed"];
    assert!(first.contains("bfs: no run beats it") && first.contains("slowest game"), "{first}");
    assert!(first.ends_with(&format!("snakelab explain 1/bfs --seed {worst}\n")), "{first}");
    assert!(!lab.output("run -s multi -s pfs --games 9").contains("worst seeds"));
    let again = lab.output("run -s bfs --games 9 --details");
    assert!(again.contains("3/bfs has most regret") && again.contains("2/multi"), "{again}");
}

#[cfg(unix)]
#[test]
fn history_follows_the_bot_or_the_named_player() {
    let lab = two_runs();
    for way in ["u", "l"] {
        lab.output(&format!("run --bot 'mine=yes {way}' 2/pfs"));
    }
    let column = |flags: &str, field: &str| {
        json!(Vec::from_iter(
            lab.json_lines(&format!("history {flags}")).iter().map(|it| &it[field])
        ))
    };
    assert_eq!(column("", "player"), json!([null, null, "mine", "mine"]));
    assert_eq!(column("", "player_mean")[3], lab.json("export 4")["strategies"][0]["mean"]);
    assert_eq!(column("", "player_relative")[2], lab.json("regret 3/mine")[0]["relative"]);
    assert_eq!(column("-s area", "id"), json!([2]));
    assert!(lab.output("history").contains("yours"));
    let progress = lab.read("snakelab-results/reports/4/progress.svg");
    assert!(progress.contains("mine") && !progress.contains("pfs"));
    lab.assert_says("history -s nobody", 2, "no run has a player called `nobody`");
}

#[test]
fn history_names_no_sole_best_on_a_tie() {
    let lab = Lab::new();
    lab.output("run -s bfs -s bfs --games 2");
    assert!(lab.output("history").contains("bfs (tied with 1 other)"));
}

#[test]
fn a_player_has_one_name_and_one_colour_in_every_run() {
    let lab = Lab::new();
    lab.output("run pfs bfs --games 5 --label v1");
    lab.output("run area v1/bfs --label v2");
    lab.output("run 2/bfs v2 random");
    assert_eq!(lab.json("history")[2]["strategies"], json!(["v1/bfs", "v2/area", "random"]));
    let colour = |report: &str, name: &str| {
        let page = lab.read(&format!("snakelab-results/reports/{report}/report.html"));
        let (_, rest) = page.split_once(&format!(r#""name":"{name}","colour":""#)).unwrap();
        rest[..7].to_owned()
    };
    lab.output("report 3 1");
    let bfs = [("1", "bfs"), ("2", "v1/bfs"), ("3", "v1/bfs"), ("3+1", "v1/bfs")];
    assert_eq!(bfs.map(|(report, name)| colour(report, name)), ["#56b4e9"; 4]);
    assert_eq!(colour("2", "area"), colour("3", "v2/area"));
    assert_ne!(colour("2", "area"), colour("1", "pfs"));

    // A label that the new run takes no longer names the old one.
    assert_eq!(lab.summary("v1/bfs --label v1")["strategies"][0]["name"], "1/bfs");
}

#[test]
fn export_takes_one_player() {
    let lab = two_runs();
    let mut expected = lab.json_lines("export 2");
    expected.retain(|record| record["strategy"] == "pfs");
    assert_eq!(lab.json_lines("export 2/pfs"), expected);
    let alone = &lab.json("export 2/pfs")["strategies"];
    assert_eq!(alone.as_array().unwrap().len(), 1);
    assert_eq!(alone[0]["mean"], lab.json("export 2")["strategies"][1]["mean"]);
    lab.output("versus flood random minimax:nodes=10 --games 2");
    assert_eq!(lab.json_lines("export 3/flood").len(), 8);
}

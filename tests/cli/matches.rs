//! The commands of the solo game, given a match.

use std::{sync::mpsc, thread};

use serde_json::{Value, json};

use crate::{
    Lab,
    mock_snake::{MockSnake, PATIENT, circle, reply},
};

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn a_mode_a_url_or_a_saved_snake_makes_run_play_matches() {
    let lab = Lab::new();
    let expected = lab.json("versus flood random --games 9");
    assert_eq!(lab.json("run --game standard flood random --games 9 --no-save"), expected);
    assert_eq!(
        lab.json("run 1/flood 1/random --no-save")["pairs"][0]["p"],
        expected["pairs"][0]["p"]
    );
    let snake = MockSnake::start(|state, stream| reply(stream, "200 OK", &circle(state)));
    for player in [format!("--url mine={}", snake.url), format!("mine={}", snake.url)] {
        let summary = lab.json(&format!("run {player} flood --games 1 --no-save {PATIENT}"));
        assert_eq!(names(&summary["players"]), ["flood", "mine"]);
    }
}

#[test]
fn flags_and_players_of_the_other_game_are_refused() {
    let lab = Lab::new();
    lab.output("run bfs --games 2");
    lab.output("versus flood random --games 2");
    for (arguments, phrase) in [
        ("run --game royale --walls 3", "--walls is for solo games"),
        ("versus --metric share", "--metric is for solo games"),
        ("versus --bot 'a=sleep 1' --reuse", "--reuse and --time-limit are for solo games"),
        ("versus --width 7-9", "one --width"),
        ("versus 1/bfs flood", "run 1 is of `snakelab run`"),
        ("run 1/bfs 2/flood", "run 2 is of `snakelab versus`"),
        ("versus flood --against random --snakes 1", "only one"),
        ("versus flood random --margin 2", "--until-sure"),
        ("judge bfs --game standard", "solo game"),
        ("play --game standard --format board", "replay --turn"),
        ("play --game standard --rotation 2", "2 games on a seed"),
    ] {
        lab.assert_says(arguments, 2, phrase);
    }
    assert_eq!(lab.json("history").as_array().unwrap().len(), 2);
}

#[test]
fn compare_gives_the_pair_of_until_sure_and_saves_its_games() {
    let lab = Lab::new();
    let pair = lab.json("compare --game royale flood random --label mine");
    let summary = lab.json("versus --game royale flood random --until-sure --no-save");
    assert_eq!((&pair, &pair["verdict"]), (&summary["pairs"][0], &json!("a")));
    assert_eq!(lab.json("export mine"), summary);
}

#[test]
fn compare_of_solo_games_saves_as_many_as_it_has_played() {
    let lab = Lab::new();
    let pair = lab.json("compare area bfs --width 8 --height 8");
    let saved = &lab.json("export")["pairs"][0];
    assert_eq!([&saved["games"], &saved["p"]], [&json!(200), &pair["p"]]);
    assert_eq!(lab.json("history")[0]["complete"], true);
}

#[test]
fn play_shows_the_match_that_a_run_has() {
    let lab = Lab::new();
    let records = lab.json_lines("versus flood random --seeds 4-5 --replays");
    assert_eq!(Vec::from_iter(records.iter().map(|it| it["rotation"].clone())), [0, 1, 0, 1]);
    for players in ["--game standard flood random", "--run 1", "1/flood 1/random"] {
        let mut shown = lab.json(&format!("play {players} --seed 5 --rotation 1 --replays"));
        assert_eq!(shown["seats"][0]["path"].take(), records[3]["seats"][0]["path"], "{players}");
    }
    let outcome = format!(" after {} turns", records[0]["turns"]);
    assert!(lab.output("play --run").contains(&outcome));
    assert!(
        lab.output("play --game standard flood random --seed 4 --html a.html --gif a.gif")
            .contains(&outcome)
    );
    assert!(lab.read("a.html").contains(&outcome));
    let gif =
        gif::DecodeOptions::new().read_info(std::fs::File::open(lab.path().join("a.gif")).unwrap());
    assert_eq!(json!(gif.unwrap().into_iter().count() - 1), records[0]["turns"]);
}

#[test]
fn a_saved_snake_brings_its_games_and_its_opponents() {
    let lab = Lab::new();
    let flags = "--snakes 4 --width 7 --games 6";
    lab.output(&format!("versus flood --against random --against flood:salt=1 {flags}"));
    let mut live = lab.json(&format!(
        "versus minimax:nodes=20 flood --against random --against flood:salt=1 {flags} --no-save"
    ));
    let mut mixed = lab.json("run minimax:nodes=20 1/flood");
    assert_eq!(names(&mixed["opponents"]), ["random", "flood:salt=1"]);
    for field in ["mean_diff", "ci95", "p", "wins"] {
        assert_eq!(mixed["pairs"][0][field].take(), live["pairs"][0][field].take());
    }
    let copies = "SELECT count(*) FROM versus_games one JOIN versus_games other
        ON one.record ->> 'id' = other.record ->> 'id' WHERE one.run = 1 AND other.run = 2";
    let copies: u32 = lab.database().query_row(copies, [], |row| row.get(0)).unwrap();
    assert_eq!(copies, 6 * 2 * 4);
}

#[test]
fn a_gauntlet_is_sharded_merged_and_followed_like_any_run() {
    let lab = Lab::new();
    let gauntlet = "versus flood --against random --against minimax:nodes=20 --games 6 --width 7";
    for shard in ["1/2", "2/2"] {
        lab.output(&format!("{gauntlet} --shard {shard}"));
    }
    let summary = lab.json("merge");
    assert_eq!(summary, lab.json(&format!("{gauntlet} --no-save")));
    assert_eq!(summary["pairs"].as_array().unwrap().len(), 2);
    let entry = &lab.json("history -s flood")[2];
    assert_eq!(entry["player"], "flood");
    assert_eq!(entry["player_mean"], 100.0 * summary["players"][0]["score"].as_f64().unwrap());
    assert!(
        lab.output("export --format table --details")
            .contains("flood lost most to minimax:nodes=20 on seeds")
    );
}

#[test]
fn a_report_compares_the_runs_that_have_faced_the_same_opponents() {
    let lab = Lab::new();
    for players in ["random flood", "minimax:nodes=50 flood", "flood random --game royale"] {
        lab.output(&format!("versus {players} --games 20"));
    }
    let page = lab.read(lab.output("report 1 2 3").trim());
    assert!(
        page.contains("2/minimax:nodes=50 is better than 1/random")
            && page.contains("against flood")
    );
    assert!(page.contains("Run 3 is not compared with run 1"));
}

#[test]
fn strategies_lists_the_snakes_that_versus_takes() {
    let lab = Lab::new();
    assert!(lab.output("strategies").contains("nodes=2000"));
    let listed = lab.json("strategies --game wrapped");
    assert_eq!(names(&listed), ["random", "flood", "minimax"]);
    assert!(!names(&lab.json("strategies")).contains(&"minimax"));
}

#[test]
fn a_snake_that_is_named_alone_brings_the_others_of_its_run() {
    let lab = Lab::new();
    let records = lab.json_lines("versus flood random --games 2 --replays");
    assert_eq!(lab.json("play 1/random --seed 1 --replays")["foods"], records[3]["foods"]);
    lab.output("versus flood --against minimax:nodes=10 --games 2");
    for players in ["2/flood random", "random 2/flood"] {
        let summary = lab.json(&format!("versus {players} --no-save"));
        assert_eq!(names(&summary["opponents"]), ["minimax:nodes=10"]);
    }
    for players in ["2/flood random --against none", "2/flood 1/random"] {
        assert_eq!(lab.json(&format!("versus {players} --no-save")).get("opponents"), None);
    }
    assert_eq!(names(&lab.json("play 2/flood random")["seats"]), ["2/flood", "random"]);
}

#[test]
fn too_few_seeds_for_a_first_look_are_named_as_the_cause() {
    Lab::new().assert_says(
        "compare -g standard flood random --games 15",
        0,
        "the first look is at 20",
    );
}

#[test]
fn a_saved_player_that_is_merged_into_another_lab_is_no_player_of_that_lab() {
    let lab = Lab::new();
    lab.output("versus flood --against random --games 2 --lab there");
    for shard in ["1/2", "2/2"] {
        lab.output(&format!("versus 1/flood random --lab there --shard {shard}"));
    }
    lab.output("versus minimax:nodes=10 --against random --games 2");
    lab.output("merge ./there");
    lab.assert_says("versus 2/1/flood --against flood", 2, "only its games");
}

#[test]
fn a_message_does_not_repeat_a_password() {
    let lab = Lab::new();
    lab.output("versus flood random --games 1");
    for command in ["history -s", "replay --you", "report", "play --run 1 -s"] {
        let messages = lab.messages(&format!("{command} http://me:secret@localhost:1"), 2);
        assert!(!messages.contains("secret"), "{messages}");
    }
}

#[test]
fn a_snake_at_a_url_that_announces_another_version_is_noticed() {
    let (lab, (starts, started)) = (Lab::new(), mpsc::sync_channel(0));
    let on_start = move || starts.send(()).unwrap_or_default();
    let snake = MockSnake::with_start(on_start, |state, it| reply(it, "200 OK", &circle(state)));
    let set_version = |version: &str| *snake.version.lock().unwrap() = version.to_owned();
    set_version("1");
    let against = format!("--against mine={}", snake.url);
    thread::scope(|scope| {
        scope.spawn(move || {
            started.iter().take(3).for_each(drop);
            set_version("2");
        });
        let run = format!("versus flood {against} --games 900 {PATIENT}");
        lab.assert_says(&run, 1, "has changed its version from `1` to `2`");
    });
    lab.assert_says("resume", 2, "a different build of `mine`");
    lab.assert_says(&format!("versus 1/flood random {against}"), 2, "announces another version");
    lab.assert_says("versus 1/flood random", 2, "a snake at a URL cannot be kept");
}

//! `snakelab tune`.

use assert_cmd::cargo::cargo_bin;
use serde_json::{Value, json};

use crate::{
    Lab,
    mock_snake::PATIENT,
    signals::{await_that, signal, start},
};

const PRISON: &str = "tune prison --param away=0..1000 --param doors=on,off --start away=900 -W 10 -H 10 --budget 200";
const BOT: &str = "tune --bot 'mine=./bot {steps} {style}' --boards boards.txt --confirm 30";

/// A bot that eats along a row, and then crashes. It does best with 6 steps, and fails if it is `broken`.
fn lab_with_bot() -> Lab {
    let lab = Lab::with_boards("@********\n.........");
    let moves = "n=$(($1 > 6 ? 12 - $1 : $1)); printf %.${n}s rrrrrrrr; echo u";
    lab.write_script(
        "bot",
        &format!(
            "[ -e slow ] && sleep 0.1; [ \"$2\" = broken ] && exit 1; {moves}; cat >/dev/null"
        ),
    );
    lab
}

fn page(lab: &Lab) -> String {
    lab.read("snakelab-results/reports/1/report.html")
}

#[test]
fn a_detuned_strategy_is_tuned_alike_on_any_number_of_threads() {
    let lab = Lab::new();
    let found = lab.json(&format!("{PRISON} --threads 1"));
    assert_eq!(found, lab.json(&format!("{PRISON} --threads 3 --no-save")));
    assert!(found["best"]["away"].as_u64().unwrap() < 300, "{found}");
    assert!((180..=200).contains(&found["games"].as_u64().unwrap()));
    assert_eq!(found["start"], json!({"away": 900, "doors": "on"}));
    assert!(found["effects"]["away"]["importance"].as_f64().unwrap() > 0.5);

    // The confirmation is what `compare` gives on the seeds after the search's.
    assert_eq!(found["seeds"], "1000000-1000019");
    let (best, start) = (found["player"].as_str().unwrap(), "prison:away=900:doors=on");
    let pair =
        lab.json(&format!("compare {best} {start} -W 10 -H 10 --seeds 1000020-1000219 --no-save"));
    assert_eq!((&found["confirmation"], &pair["verdict"]), (&pair, &json!("a")));

    assert_eq!(lab.json("resume"), found);
    assert!(lab.output("resume").contains(&format!("Enter it as '{best}'")));
    assert!(page(&lab).contains(">The search found a better setting than the start</h1>"));
    lab.output("plot effect-away --output away.csv");
    let points = found["effects"]["away"]["curve"].as_array().unwrap();
    assert_eq!(lab.read("away.csv").lines().count(), 1 + points.len());
    lab.output("remove 1 --yes");
    assert_eq!(lab.count("SELECT count(*) FROM searches"), 0);
}

#[test]
fn a_strategy_has_its_free_parameters_tuned_but_not_its_effort() {
    let keys = |arguments: &str| {
        let found =
            Lab::new().json(&format!("tune {arguments} --budget 200 --confirm 10 --no-save"));
        Vec::from_iter(found["best"].as_object().unwrap().keys().cloned()).join(" ")
    };
    assert_eq!(keys("beam:gap=50 -W 6 -H 6"), "route access shape coil finale rooms");
    assert_eq!(
        keys("--game standard -W 7 minimax:nodes=10 --against random"),
        "draw gamble reach discount"
    );
}

#[test]
fn a_bot_loses_where_it_fails_and_the_search_goes_on() {
    let lab = lab_with_bot();
    let found =
        lab.json(&format!("{BOT} --param steps=1..11 --param 'style=broken,a b' --budget 100"));
    assert_eq!(found["best"], json!({"steps": 6, "style": "a b"}));
    assert_eq!(
        [&found["confirmation"]["b_failed"], &found["confirmation"]["verdict"]],
        [&json!(30), &json!("a")]
    );
    let mut again = lab.process("run --boards boards.txt --format jsonl --no-save");
    let record = again.arg(found["player"].as_str().unwrap()).output().unwrap().stdout;
    assert_eq!(serde_json::from_slice::<Value>(&record).unwrap()["score"], 6);
}

#[test]
fn it_says_when_nothing_is_better_and_when_the_best_is_at_an_end() {
    let lab = lab_with_bot();
    let idle = lab.output(&format!("{BOT} --param steps=6 --param style=a,b,c --budget 30"));
    assert!(idle.starts_with("The search found nothing better than the start\n"), "{idle}");
    assert!(!idle.contains("Enter it") && !idle.contains("end of its range"));
    let rising = lab.output(&format!("{BOT} --param steps=1..5 --param style=a --budget 30"));
    assert!(rising.contains("end of its range for steps (high)"), "{rising}");
}

#[test]
fn a_stopped_search_goes_on_with_its_version_and_ends_like_an_unbroken_one() {
    let search = format!("{BOT} --param steps=1..11 --param style=a,b,broken --budget 100");
    let unbroken = lab_with_bot().json(&search);
    for name in ["INT", "KILL"] {
        let lab = lab_with_bot();
        lab.write("slow", "");
        let mut first = start(&lab, &search);
        await_that(|| !lab.json("history")[0].is_null());
        await_that(|| lab.count("SELECT count(*) FROM searches WHERE part = 'round'") > 0);
        lab.assert_says("resume", 1, "another command is playing run 1");
        assert!(signal(first.id(), name));
        first.wait().unwrap();
        assert_eq!(lab.count("SELECT count(*) FROM searches WHERE part = 'findings'"), 0);
        std::fs::remove_file(lab.path().join("slow")).unwrap();
        lab.write_script("bot", "exit 1");
        assert_eq!(lab.json("resume"), unbroken);
    }
}

#[test]
fn a_battlesnake_that_cannot_start_loses_to_the_start() {
    let lab = Lab::new();
    lab.write_script(
        "snake",
        &format!("exec '{}' serve -s \"$1\"", cargo_bin!("snakelab").display()),
    );
    let found = lab.json(&format!(
        "tune --game standard -W 7 --bot 'mine=./snake {{kind}}' --param kind=random,unknown,flood --budget 40 {PATIENT}"
    ));
    assert_eq!(found["player"], "mine=./snake flood");
    let Value::Object(pair) = &found["confirmation"] else { panic!("{found}") };
    assert_eq!(
        [&pair["a"], &pair["b"], &pair["verdict"]],
        ["mine:kind=flood", "mine:kind=random", "a"]
    );
}

#[test]
fn what_is_wrong_is_refused_and_leaves_no_run() {
    let lab = lab_with_bot();
    lab.write("fixed.txt", "refill = off\n@*\n..");
    for (arguments, phrase) in [
        ("", "name a player to tune"),
        ("beam prison", "one player, not 2"),
        ("area", "nothing to tune"),
        ("beam --param shap=0..5", "did you mean `shape`"),
        ("beam --param shape=0..900", "from 0 to 500, not `900`"),
        ("beam --param shape=0.5..9", "whole number"),
        ("beam --param shape=9..1", "write 1..9"),
        ("beam --param shape=0..9:log", "must start above 0"),
        ("beam --param shape=1,1", "listed twice"),
        ("beam --param shape=1..2 --param SHAPE=3..4", "given twice"),
        ("beam:shape=3 --param shape=1..9", "use --start"),
        ("beam --start width=3", "`width`, which is not tuned"),
        ("beam --budget 139", "--budget 140 or more"),
        ("beam --seeds 0-299", "the search takes 200 and its confirmation at least 200"),
        ("beam --boards fixed.txt", "the same game on every seed"),
        ("--url http://localhost:1", "with --bot"),
        ("--bot './bot {a}' --param b=1..3", "no bot's command has {b}"),
        ("--bot './bot {a}' --param a=x,y --start a=z", "`z` is none of x, y"),
        ("--bot './bot {a}' --param a=1..3 --start a=1.5", "not whole"),
        ("--bot './bot \"{a}\"' --param 'a=x,$(y)'", "could be run as code"),
        ("--bot './bot {a} broken' --param a=1..3 --budget 20", "cannot be run"),
        ("--game standard --bot './bot {a} broken' --param a=1..3 --budget 40", "never answered"),
    ] {
        lab.assert_says(&format!("tune {arguments}"), 2, phrase);
    }
    assert_eq!(lab.json("history"), json!([]));
}

#[test]
fn a_damaged_search_is_named_as_such() {
    let lab = lab_with_bot();
    lab.output(&format!("{BOT} --param steps=1..5 --param style=a --budget 20"));
    lab.database()
        .execute_batch("DELETE FROM searches WHERE part = 'round' AND number = 1")
        .unwrap();
    lab.assert_says("resume", 1, "its search does not match its digest");
}

//! Summaries against the records that they come from.

use serde_json::{Value, json};

use crate::Lab;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_summary_follows_from_its_records() {
    let (lab, arguments) = (Lab::new(), "--games 10 -s bfs -s area");
    let (summary, records) = (lab.summary(arguments), lab.records(arguments));
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        records
            .chunks(2)
            .map(|two| of(number(&two[0]["score"]), number(&two[1]["score"])))
            .sum::<f64>()
            / 10.0
    };
    let difference = mean(&|bfs, area| bfs - area);
    // 2.2621… is Student's t for nine degrees of freedom.
    let margin =
        2.262157162798205 * (mean(&|bfs, area| (bfs - area - difference).powi(2)) / 9.0).sqrt();
    let (bfs, pair) = (&summary["strategies"][0], &summary["pairs"][0]);
    for (value, expected) in [
        (&bfs["mean"], mean(&|bfs, _| bfs)),
        (&bfs["relative"], mean(&|bfs, area| bfs / bfs.max(area))),
        (&pair["mean_diff"], difference),
        (&pair["ci95"][0], difference - margin),
        (&pair["ci95"][1], difference + margin),
    ] {
        assert!((number(value) - expected).abs() < 1e-9, "{value} is not {expected}");
    }
    assert_eq!(json!([pair["a"], pair["verdict"], bfs["rank"]]), json!(["bfs", "b", 2]));
}

#[test]
fn a_classic_run_that_fills_no_board_says_so() {
    let table =
        |name| Lab::new().output(&format!("run --rules classic --games 1 --no-save -s {name}"));
    assert!(table("bfs").contains("No game filled") && !table("zigzag").contains("No game filled"));
}

#[test]
fn in_classic_fewer_is_better() {
    let summary =
        Lab::new().summary("--rules classic --width 6 --height 6 --games 20 -s random -s zigzag");
    let [random, zigzag] = [0, 1].map(|index| &summary["strategies"][index]);
    assert_eq!(
        json!([random["mean"], zigzag["relative"], zigzag["rank"]]),
        json!([1296.0, 1.0, 1])
    );
    assert!((number(&random["relative"]) - number(&zigzag["mean"]) / 1296.0).abs() < 1e-12);
    assert_eq!(summary["pairs"][0]["verdict"], "b");
}

#[test]
fn what_cannot_be_computed_is_null_and_never_nan() {
    let lab = Lab::new();
    for arguments in
        ["--games 1", "--games 5 -s bfs -s bfs", "--games 5 --food 0", "--games 1 -s bfs"]
    {
        let shown = lab.output(&format!("run {arguments}")) + &lab.chart();
        assert!(!shown.contains("NaN") && !shown.contains("inf"), "{shown}");
    }
    let pair = &lab.summary("--games 5 -s bfs -s bfs")["pairs"][0];
    assert_eq!(
        json!([pair["mean_diff"], pair["ci95"], pair["p"], pair["verdict"]]),
        json!([0.0, [0.0, 0.0], null, "undecided"])
    );
    let only = &lab.summary("--games 1 --food 0")["strategies"][0];
    assert_eq!(
        json!([only["ci95"], only["relative"], only["ns_per_move"]]),
        json!([null, 1.0, null])
    );
}

#[test]
fn a_board_on_which_the_seed_changes_nothing_counts_once() {
    let lab = Lab::with_boards("@..\n..*\n\n@.*\n*..\n\n@..\n...");
    let counts = |flags| {
        let standing =
            &lab.summary(&format!("--boards boards.txt -s area {flags}"))["strategies"][0];
        [&standing["games"], &standing["played"]].map(|count| count.as_u64().unwrap())
    };
    assert_eq!(counts(""), [3, 3]);
    assert_eq!(counts("--games 30"), [30, 30]);
    assert_eq!(counts("--games 30 --no-refill"), [12, 30]);
    assert_eq!(counts("--games 30 --no-refill --food 0"), [3, 30]);
    assert_eq!(counts("--games 30 --no-refill --limit 1-9"), [30, 30]);
}

#[test]
#[cfg(unix)]
fn repeats_that_differ_are_averaged() {
    let lab = Lab::with_boards("@**\n...");
    let bot = "echo >> games; [ $(($(wc -l < games) % 4)) -eq 1 ] && echo u || echo rr";
    let flags =
        format!("--boards boards.txt --no-refill --bot 'b={bot}' -s bfs --games 20 --threads 1");
    let summary = lab.summary(&flags);
    let fields = ["games", "played", "mean", "crashed", "relative", "ends"];
    assert_eq!(
        json!(fields.map(|field| &summary["strategies"][0][field])),
        json!([1, 20, 1.5, 0.25, 0.75, {"eaten": 15, "wall": 5}])
    );
    assert_eq!(summary["strategies"][1]["ends"], json!({"eaten": 1}));
    assert_eq!(summary["pairs"][0]["mean_diff"], -0.5);
    assert_eq!(lab.json(&format!("compare {flags}"))["mean_diff"], -0.5);
}

#[test]
fn classic_also_gives_the_share_filled_its_moves_and_the_foods_eaten() {
    let lab = Lab::new();
    let records = lab.records("--rules classic --width 4 --height 4 --games 40 -s area");
    let filling =
        records.iter().filter(|game| game["end"] == "full").map(|game| number(&game["moves"]));
    let (filled, moves) = (filling.clone().count() as f64, filling.sum::<f64>());
    assert!(0.0 < filled && filled < 40.0);
    let eaten: f64 = records.iter().map(|game| number(&game["eaten"])).sum();
    let expected = [filled / 40.0, moves / filled, eaten / 40.0];
    let standing = &lab.json("export")["strategies"][0];
    assert_eq!(
        ["filled", "moves_to_fill", "eaten"].map(|field| number(&standing[field])),
        expected
    );
    let table = lab
        .output("export --format table --details")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let filled = format!("area {:.1} %", 100.0 * expected[0]);
    let rest = format!("{:.1} {:.1}", expected[1], expected[2]);
    for text in ["strategy filled mean", "moves to fill eaten", &filled, &rest] {
        assert!(table.contains(text), "{table}");
    }
}

#[test]
fn the_table_advises_only_a_strategy_that_plays_these_boards() {
    for (flags, advice) in [
        ("--rules trail", Some("planner")),
        ("--rules classic --width 4 --height 4", Some("cycle")),
        ("--rules classic --width 4 --height 5", Some("cycle")),
        ("--rules classic --width 15 --height 15 -s bfs", Some("cycle")),
        ("--rules classic --width 4 --height 4 -s cycle:tries=3", None),
        ("--limit 5", None),
    ] {
        let lab = Lab::new();
        let table = lab.output(&format!("run --games 1 --no-save {flags}"));
        let advised = table.lines().find_map(|line| line.split_once(" is made for these boards"));
        assert_eq!(advised.map(|(name, _)| name), advice);
        advice.inspect(|name| {
            drop(lab.output(&format!("run --games 1 --no-save {flags} -s {name}")))
        });
    }
}

#[test]
fn the_table_counts_last_raids_apart_from_crashes() {
    let lab = Lab::new();
    let table = lab.output("run -s prison -s area --games 40");
    let games = lab.json_lines("explain 1/prison");
    let share = |is_raid: bool| {
        let is_crash = |game: &&Value| game["end"] == "wall" || game["end"] == "body";
        let count = games.iter().filter(is_crash).filter(|it| it["last_raid"] == is_raid).count();
        100.0 * count as f64 / 40.0
    };
    let table = Vec::from_iter(table.split_whitespace()).join(" ");
    let cells = format!(" {:.1} % {:.1} % ", share(false), share(true));
    assert!(
        share(true) > 0.0 && table.contains("crashed last raid") && table.contains(&cells),
        "{table}"
    );
}

#[test]
fn elo_agrees_with_the_verdict_or_is_left_out() {
    let lab = Lab::new();
    let mut kinds = std::collections::BTreeSet::new();
    for (players, seeds) in
        ["flood random", "flood minimax:nodes=20", "random minimax:nodes=100:draw=5000"]
            .into_iter()
            .flat_map(|players| [2, 3, 5, 6, 8, 12, 30].map(|seeds| (players, seeds)))
    {
        let summary = lab.json(&format!("versus {players} --games {seeds} --no-save"));
        let (second, is_decided) = (&summary["players"][1], summary["pairs"][0]["verdict"] == "a");
        match second["elo_ci95"][1].as_f64() {
            Some(high) => assert_eq!(high < 0.0, is_decided, "{summary}"),
            None => assert!(!is_decided || second["elo"].is_null(), "{summary}"),
        }
        assert_eq!(summary["players"][0]["elo"].is_null(), second["elo"].is_null());
        kinds.insert((is_decided, second["elo"].is_null()));
    }
    assert_eq!(kinds.len(), 4, "{kinds:?}");
}

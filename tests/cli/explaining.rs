//! `snakelab explain`, and the report's answer to why a player loses.

use serde_json::{Value, json};

use crate::Lab;

#[test]
fn each_game_gets_a_line_in_order_on_any_number_of_threads() {
    let lab = Lab::new();
    let records = lab.records("-s bfs -s multi --games 12 --width 10 --height 10");
    let lines = lab.json_lines("explain");
    assert_eq!(lines.len(), records.len());
    for (line, record) in lines.iter().zip(&records) {
        assert!(["strategy", "seed", "end", "moves"].iter().all(|&it| line[it] == record[it]));
        let has_crashed = record["end"] != "limit";
        assert_eq!(line["cause"] == "trapped", has_crashed, "{line}");
        assert!(
            ["losing_move", "escape", "proved"].iter().all(|&it| line[it].is_null() != has_crashed)
        );
    }
    assert_eq!(lab.json_lines("explain 1 --threads 5"), lines);
    assert_eq!(lab.json("explain"), json!(lines));
    assert_eq!(lab.output("explain --format csv").lines().count(), 1 + lines.len());
    assert_eq!(lab.json_lines("explain -s multi --seed 3"), lines[7..8]);
    assert_eq!(lab.json_lines("explain 1/bfs --seed 3"), lines[6..7]);
    assert!(lab.output("explain").contains("See the worst: snakelab explain 1/bfs --seed"));
    lab.assert_says("explain --seed 99", 2, "no saved game on seed 99");
    lab.assert_says("explain 1/bfs -s multi", 2, "names one player already");
    lab.assert_says("explain -s area", 2, "it has bfs, multi");
}

#[cfg(unix)]
#[test]
fn a_seed_is_drawn_before_its_losing_move() {
    let lab = Lab::with_boards("refill = off\n>>@..#*\n...####\n");
    lab.output("run --boards boards.txt --bot 'right=yes r' --bot 'up=yes u' --bot 'mute=echo x'");
    insta::assert_snapshot!(lab.output("explain --seed 0 -s right"), @r"
    marathon, seed 0, 7×2

    right hit a wall after 2 moves: score 0 (trapped)
    The losing move was 1: it went right, where down would have escaped.
    No escape exists after it.

    After 0 moves; @ is the head, and the body points to it:

    >>@..#*
    +++####

    Escape, with + on its empty cells: dllu leads to its tail, a loop that it can follow for ever
    ");
    let fields =
        |line: &Value| json!([line["cause"], line["losing_move"], line["escape"], line["proved"]]);
    let expected =
        json!([["trapped", 1, "", true], ["blunder", 1, "", true], ["protocol", null, null, null]]);
    assert_eq!(json!(Vec::from_iter(lab.json_lines("explain").iter().map(fields))), expected);
}

#[test]
fn losing_positions_make_a_board_file() {
    let lab = Lab::new();
    lab.output("run -s bfs --games 8 --width 10 --height 10");
    let file = lab.output("explain --format board");
    for line in lab.json_lines("explain") {
        let at = line["losing_move"].as_u64().unwrap() - 1;
        assert!(file.contains(
            &lab.output(&format!("play --run 1 --seed {} --at {at} --format board", line["seed"]))
        ));
    }
    lab.write("lost.txt", &file);
    assert_eq!(
        lab.summary("--boards lost.txt -s prison")["positions"].as_array().unwrap().len(),
        8
    );
}

#[test]
fn trail_has_cuts_in_place_of_losing_moves() {
    let lab = Lab::new();
    lab.output("run --rules trail --level 9 -s random --games 5");
    for line in lab.json_lines("explain") {
        assert!(line["losing_move"].is_null() && line["cut_cells"].as_u64() > Some(0), "{line}");
    }
    assert!(lab.output("explain").contains("worst cut"));
    assert!(lab.output("explain --seed 1").contains("cut off most"));
}

#[test]
fn the_report_words_fit_ties_penalties_and_lone_players() {
    let lab = Lab::new();
    let page = |arguments: &str| lab.read(lab.output(&format!("report {arguments}")).trim());
    lab.output("run -s area -s bfs --games 20 --width 10");
    lab.output("run -s area --seeds 5-30 --width 10");
    lab.output("run -s multi -s zigzag --games 10 --rules classic --width 6 --height 6");
    lab.output("run -s area --games 5 --width 10 --metric share");
    lab.output("run -s area -s multi --games 50 --hunger 6 --width 6 --height 6 --start-length 3");
    for (arguments, phrases) in [
        (
            "1 2",
            &["1/area also stands for 2/area", "1/area leads 1/bfs", "played different seeds"][..],
        ),
        (
            "2",
            &[
                "How do its games end?",
                "share is the score ÷ the open cells",
                "by score ÷ open cells",
            ],
        ),
        ("3", &["Boards filled: ", "its move limit as a penalty", "data-chart=\"filled\""]),
        ("5", &["area loses to multi mostly by starving"]),
        ("1 3 4", &["played on other boards", "it has another metric"]),
    ] {
        let page = page(arguments);
        phrases
            .iter()
            .for_each(|phrase| assert!(page.contains(phrase), "no `{phrase}` in {arguments}"));
    }
    assert!(!page("2").contains("Why do the others lose?"));
}

#[test]
fn a_sweep_has_the_default_value_and_paired_intervals() {
    let lab = Lab::new();
    lab.output("run -s multi -s multi:depth=1,2 --games 9 --width 10 --height 10");
    let chart = lab.read("snakelab-results/reports/1/sweep-depth.svg");
    assert!(chart.contains(">\n4\n</text>") && chart.contains("lead in foods eaten"));
    assert_eq!(chart.matches("<circle").count(), 3);
}

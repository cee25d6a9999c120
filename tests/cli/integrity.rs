//! What is stored opens whole in every later version, and damage never goes unnoticed.

use std::fs;

use serde_json::{Value, json};

use crate::Lab;

const DATABASE: &str = "snakelab-results/lab.sqlite";

/// A lab that a released version wrote, with its export. A fixture is never renewed.
struct Fixture(&'static [u8], &'static str);

const FIXTURES: [Fixture; 5] = [
    Fixture(
        include_bytes!("../data/format-1/lab.sqlite"),
        include_str!("../data/format-1/export.jsonl"),
    ),
    Fixture(
        include_bytes!("../data/format-2/lab.sqlite"),
        include_str!("../data/format-2/export.jsonl"),
    ),
    Fixture(
        include_bytes!("../data/format-3/lab.sqlite"),
        include_str!("../data/format-2/export.jsonl"),
    ),
    Fixture(
        include_bytes!("../data/format-4/lab.sqlite"),
        include_str!("../data/format-2/export.jsonl"),
    ),
    Fixture(
        include_bytes!("../data/format-5/lab.sqlite"),
        include_str!("../data/format-2/export.jsonl"),
    ),
];

impl Fixture {
    fn open(&self) -> Lab {
        let lab = Lab::new();
        fs::create_dir(lab.path().join("snakelab-results")).unwrap();
        fs::write(lab.path().join(DATABASE), self.0).unwrap();
        lab
    }

    #[track_caller]
    fn assert_is_whole_in(&self, lab: &Lab) {
        assert_exports(lab, &["marathon", "classic", "drawn"], self.1);
    }
}

#[track_caller]
fn assert_exports(lab: &Lab, runs: &[&str], export: &str) {
    let exported: Vec<_> =
        runs.iter().flat_map(|run| lab.json_lines(&format!("export {run} --replays"))).collect();
    assert_eq!(exported.len(), export.lines().count());
    for (now, then) in exported.iter().zip(export.lines()) {
        let then: Value = serde_json::from_str(then).unwrap();
        // Later versions may add fields.
        assert!(then.as_object().unwrap().iter().all(|(key, value)| now[key] == *value), "{now}");
    }
}

fn format_of(lab: &Lab) -> i32 {
    lab.database().pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

#[test]
fn every_format_is_read_as_it_is_and_upgraded_when_first_written_to() {
    for fixture in FIXTURES {
        let lab = fixture.open();
        fixture.assert_is_whole_in(&lab);
        assert!(lab.read(lab.output("report classic").trim()).contains("zigzag"));
        assert!(fs::read(lab.path().join(DATABASE)).unwrap() == fixture.0);
        let printed = lab.output("run -s bfs --games 3 --format jsonl");
        assert_eq!((format_of(&lab), lab.output("export")), (FIXTURES.len() as i32, printed));
        fixture.assert_is_whole_in(&lab);
    }
}

#[test]
fn stored_rule_options_and_positions_are_read_whole() {
    let runs = ["options", "position"];
    let export = include_str!("../data/format-2/options.jsonl");
    assert_exports(&FIXTURES[1].open(), &runs, export);
}

#[test]
fn stored_notes_and_copied_games_are_read_whole() {
    let export = include_str!("../data/format-2/notes.jsonl");
    assert_exports(&FIXTURES[1].open(), &["notes", "copied"], export);
}

#[test]
fn stored_games_of_versus_are_read_whole() {
    let lab = FIXTURES[2].open();
    assert_exports(&lab, &["versus"], include_str!("../data/format-3/versus.jsonl"));
    assert_eq!(lab.output("replay versus"), include_str!("../data/format-3/log.jsonl"));
}

#[test]
#[cfg(unix)]
fn a_stored_version_plays_again_with_its_note_and_its_data() {
    let lab = FIXTURES[3].open();
    assert_exports(&lab, &["kept"], include_str!("../data/format-4/kept.jsonl"));
    assert_eq!(lab.json("history kept")[0]["note"], "always left");
    assert_eq!(lab.json("play kept --seed 9 --replays")["fatal"], "l");
}

#[test]
fn a_stored_search_is_read_whole_and_an_unfinished_one_goes_on() {
    let lab = FIXTURES[4].open();
    let then: Value = serde_json::from_str(include_str!("../data/format-5/tuned.json")).unwrap();
    let now = lab.json("resume tuned");
    assert!(then.as_object().unwrap().iter().all(|(key, value)| now[key] == *value), "{now}");
    assert!(lab.read(lab.output("report tuned").trim()).contains("The effect of away"));
    assert!(lab.json("resume stopped --force")["games"].as_u64() > Some(12));
}

#[test]
fn a_player_of_an_older_format_has_only_its_games_and_its_first_name() {
    let lab = FIXTURES[1].open();
    lab.assert_says("run marathon/bfs area --games 99", 0, "only 3 of the 99 seeds count");
    lab.assert_says("run notes --seeds 99", 2, "would have to play games that are not saved");
    lab.assert_says("run notes --width 5", 2, "had other boards or rules");
    let copy = lab.json("history copied")[0]["strategies"][0].clone();
    let again = lab.summary(&format!("'copied/{}'", copy.as_str().unwrap()));
    assert_eq!(again["strategies"][0]["name"], copy);
}

#[test]
fn a_run_on_the_chip_keeps_its_cycles_and_is_used_like_any_other() {
    let lab = FIXTURES[1].open();
    let first = &lab.json_lines("export chip")[0];
    let cycles = ["cycles", "first_cycles", "max_cycles", "late"].map(|field| &first[field]);
    assert_eq!(json!(cycles), json!([167_076, 263, 5749, null]));
    assert!(lab.read(lab.output("report chip").trim()).contains("On the CH32V003"));
    assert!(lab.output("compare chip/area area").contains("tied 2"));
    assert_eq!(lab.json_lines("play --run chip --seed 1")[0]["score"], 205);
}

#[test]
fn a_run_of_format_1_can_be_resumed() {
    let lab = FIXTURES[0].open();
    let unfinish = "DELETE FROM games WHERE run = 1 AND seed = 2; UPDATE progress SET played = 6 WHERE run = 1";
    lab.database().execute_batch(unfinish).unwrap();
    lab.output("resume 1 --force");
    FIXTURES[0].assert_is_whole_in(&lab);
}

#[test]
fn a_stored_board_file_that_would_now_be_refused_still_opens() {
    let lab = FIXTURES[0].open();
    let spreadsheet =
        "UPDATE board_files SET content = replace(content, '..#..', '.\t.\t\t#\t.\t.')";
    lab.database().execute_batch(spreadsheet).unwrap();
    FIXTURES[0].assert_is_whole_in(&lab);
}

/// The kernel kills a process that writes past `ulimit -f`, so each limit kills at another write.
#[test]
#[cfg(unix)]
fn a_kill_during_the_upgrade_loses_nothing() {
    let mut kills_in_the_upgrade = 0;
    for blocks in (0..=96).step_by(8) {
        let lab = FIXTURES[0].open();
        let status = lab
            .shell(&format!("ulimit -f {blocks}"), "run -s bfs --games 1")
            .output()
            .unwrap()
            .status;
        let was_under_way = lab.path().join(format!("{DATABASE}-journal")).exists();
        FIXTURES[0].assert_is_whole_in(&lab);
        kills_in_the_upgrade +=
            u32::from(status.code().is_none() && was_under_way && format_of(&lab) == 1);
        lab.output("run -s bfs --games 1");
        FIXTURES[0].assert_is_whole_in(&lab);
    }
    assert!(kills_in_the_upgrade >= 5, "{kills_in_the_upgrade}");
}

#[test]
fn no_flipped_bit_changes_an_export_in_silence() {
    let lab = Lab::with_boards("name = hall\n@...\n..#.\n\nlevel = 3\n@..\n.#.\n");
    lab.output("run -s bfs --games 3");
    lab.output("run -s bfs -s area --boards boards.txt --games 60");
    let file = lab.path().join(DATABASE);
    let intact = fs::read(&file).unwrap();
    let export = || lab.command("export --replays --timings").output().unwrap();
    let expected = export().stdout;
    // Most bytes are zeros that no page uses, and a flip there would show nothing.
    let used: Vec<usize> = (0..intact.len()).filter(|&place| intact[place] != 0).collect();
    let mut noticed = 0;
    for flip in 0..200 {
        let mut bytes = intact.clone();
        let place = used[flip * used.len() / 200];
        bytes[place] ^= 1 << (flip % 8);
        fs::write(&file, bytes).unwrap();
        let output = export();
        assert!(
            output.stdout == expected || !output.stderr.is_empty(),
            "flip {flip}, byte {place}"
        );
        assert!(matches!(output.status.code(), Some(0..=2)), "flip {flip}, byte {place}");
        noticed += u32::from(output.stdout != expected);
    }
    assert!(noticed > 50, "only {noticed} flips met the run");
}

#[test]
fn every_reader_refuses_a_changed_game() {
    let lab = Lab::new();
    lab.output("run -s bfs --games 4 --shard 1/1");
    lab.database().execute_batch("UPDATE games SET score = score + 1 WHERE seed = 2").unwrap();
    for command in [
        "export",
        "export --format json",
        "merge",
        "report",
        "play --run --seed 2",
        "compare 1/bfs area",
    ] {
        lab.assert_says(command, 1, "seed 2 does not match its digest");
    }
}

#[test]
fn only_the_run_that_cannot_be_read_is_passed_over() {
    let lab = Lab::new();
    for flags in ["--shard 1/2", "", "--shard 2/2"] {
        lab.output(&format!("run -s bfs --games 4 {flags}"));
    }
    lab.database()
        .execute_batch(r#"UPDATE runs SET settings = '{"wind":"3"}' WHERE id = 2"#)
        .unwrap();
    let ids = Vec::from_iter(lab.json_lines("history").iter().map(|run| run["id"].clone()));
    assert_eq!(json!(ids), json!([1, 3]));
    lab.assert_says(
        "history",
        0,
        "run 2 of snakelab-results cannot be read: there is no setting `wind`",
    );
    lab.assert_says("export 2", 1, "no setting `wind`");
    lab.assert_says("merge", 0, "Merged 2 shards");
}

#[test]
fn another_programs_database_is_not_a_lab() {
    let lab = Lab::new();
    fs::create_dir(lab.path().join("snakelab-results")).unwrap();
    lab.database().execute_batch("CREATE TABLE notes (text); PRAGMA user_version = 12").unwrap();
    lab.assert_says("history", 1, "is not a lab");
}

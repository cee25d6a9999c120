//! Saved runs: export, history, resuming, shards, and labs that cannot be used.

use std::{fs, process::Stdio};

use serde_json::json;

use crate::Lab;

const RUN: &str = "run -s bfs -s random:salt=3 -s bfs --games 23 --metric share";

#[test]
fn a_saved_run_exports_what_it_printed() {
    let lab = Lab::with_boards("name = =x\n.@.\n...\n\nlevel = 2\n@#\n..\n");
    let huge_seeds = "--seeds 3,9223372036854775807-9223372036854775809,18446744073709551615";
    for flags in [
        "--games 9",
        "--games 9 --rules trail",
        "--games 3 --rules classic --width 4 --height 5",
        "--games 9 --width 2-9 --height 2-9 --food 0-100% --walls 0-90",
        "--games 2 --width 128 --height 70 --limit 50 --no-refill",
        "--boards boards.txt --games 5",
        huge_seeds,
    ] {
        for format in ["jsonl --replays", "csv --replays"] {
            let printed = lab.output(&format!("run -s area -s random {flags} --format {format}"));
            assert_eq!(lab.output(&format!("export --format {format}")), printed, "{flags}");
        }
        let summary = lab.summary(&format!("-s area -s random {flags}"));
        assert_eq!(lab.json("export --timings"), summary, "{flags}");
    }
}

#[test]
fn timings_add_the_time_of_each_game_to_its_record() {
    let lab = Lab::new();
    lab.output("run -s bfs --games 1");
    let stored: i64 =
        lab.database().query_row("SELECT nanoseconds FROM games", [], |row| row.get(0)).unwrap();
    assert_eq!(lab.json_lines("export --timings")[0]["nanoseconds"], stored);
    let csv = lab.output("export --format csv --timings");
    assert!(csv.contains(",end,nanoseconds\n") && csv.ends_with(&format!(",{stored}\n")), "{csv}");
}

#[test]
fn history_has_labels_commits_and_the_best() {
    let lab = Lab::with_boards("");
    let git = |arguments: &str| {
        let mut git = std::process::Command::new("git");
        let identity =
            ["-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "commit.gpgsign=false"];
        let output =
            git.current_dir(lab.path()).args(identity).args(arguments.split(' ')).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    for command in ["init", "add boards.txt", "commit -m first"] {
        git(command);
    }
    lab.output("run -s bfs -s area --games 9 --label =1+1");
    fs::write(lab.path().join("boards.txt"), "changed").unwrap();
    lab.output("run -s bfs --games 2 --rules trail --label later");

    let runs = lab.json("history");
    let fields = ["id", "label", "commit", "dirty", "played", "complete"];
    assert_eq!(
        json!(fields.map(|field| &runs[0][field])),
        json!([1, "=1+1", git("rev-parse HEAD"), false, 18, true])
    );
    assert_eq!(json!([runs[1]["dirty"], runs[0]["standings"][0]["name"]]), json!([true, "area"]));
    assert!(
        lab.output("history").contains("-dirty")
            && lab.output("history --format csv").contains(",'=1+1,")
    );
    assert_eq!(lab.exports("=1+1"), lab.exports("1"));
    assert_eq!(lab.exports(""), lab.exports("later"));
    lab.assert_says("export 3", 2, "no run `3`");
    lab.assert_says("run --label 7", 2, "a label must");
}

#[test]
fn resuming_fills_every_gap_and_plays_nothing_twice() {
    let lab = Lab::new();
    lab.output(RUN);
    let whole = lab.exports("1");
    let database = lab.database();
    let gaps = "DELETE FROM games WHERE seed > 17 OR seed % 5 = entry;
        UPDATE progress SET played = (SELECT count(*) FROM games), standings = NULL;
        UPDATE runs SET build = 'another'";
    database.execute_batch(gaps).unwrap();
    let timed = || lab.output("export --timings");
    let kept = timed();
    lab.assert_says("export", 0, "only 42 of its 69 games");
    lab.assert_says("resume", 2, "different build");
    lab.assert_says("resume --force", 0, "27 of 69 games to play");
    assert_eq!(lab.exports("1"), whole);
    let completed = timed();
    assert_eq!(completed.lines().filter(|game| kept.contains(game)).count(), 42);
    lab.assert_says("resume", 0, "0 of 69 games to play");
}

#[test]
fn merged_shards_export_the_bytes_of_an_unbroken_run() {
    let lab = Lab::new();
    lab.output(RUN);
    for shard in [3, 1, 2] {
        lab.output(&format!("{RUN} --shard {shard}/3 --label parts"));
        lab.output(&format!("{RUN} --shard {shard}/3 --lab node{shard}"));
    }
    for sources in ["", "parts", "4 2 3 3", "node1 node2 node3 node1", "node3 3 4"] {
        lab.output(&format!("merge {sources}"));
        assert_eq!(lab.exports("latest"), lab.exports("1"), "{sources}");
    }
}

#[test]
fn merge_refuses_what_is_missing_mismatched_or_unfinished() {
    let lab = Lab::new();
    for flags in ["1/4", "3/4", "2/4 --walls 3", "2/4 -s area", "2/5", "2/4", "4/4"] {
        lab.output(&format!("{RUN} --shard {flags}"));
    }
    lab.assert_says("merge 1 2", 2, "missing shards: 2,4 (of 4)");
    lab.assert_says("merge 1 3", 2, "their boards");
    lab.assert_says("merge 1 4", 2, "their strategies");
    lab.assert_says("merge 1 5", 2, "the number of shards");
    lab.database().execute_batch("UPDATE runs SET build = 'x' WHERE id = 7").unwrap();
    lab.assert_says("merge", 2, "the build");
    lab.database().execute_batch("UPDATE progress SET played = 1 WHERE run = 6").unwrap();
    lab.assert_says("merge --force", 2, "has only 1 of its 18 games");
    assert_eq!(lab.json("history").as_array().unwrap().len(), 7);
    lab.assert_says("run --shard 0/3", 2, "K from 1 to N");
}

#[test]
fn several_commands_can_use_a_new_lab_at_once() {
    let lab = Lab::new();
    let start = |_| {
        lab.process("run -s random --games 3000")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
    };
    let children: Vec<_> = (0..4).map(start).collect();
    assert!(children.into_iter().all(|child| child.unwrap().wait().unwrap().success()));
    let first = lab.output("export 1");
    assert_eq!(first.lines().count(), 3000);
    assert!((2..=4).all(|run| lab.output(&format!("export {run}")) == first));
}

#[test]
fn a_newer_foreign_or_damaged_database_is_named_and_left_alone() {
    let lab = Lab::new();
    lab.output(RUN);
    let file = lab.path().join("snakelab-results/lab.sqlite");
    let intact = fs::read(&file).unwrap();
    let changed = |sql: &str| {
        fs::write(&file, &intact).unwrap();
        lab.database().execute_batch(sql).unwrap();
        fs::read(&file).unwrap()
    };
    for (bytes, phrase) in [
        (changed("PRAGMA user_version = 999"), "newer snakelab"),
        (changed("PRAGMA application_id = 5"), "not snakelab's"),
        (b"some notes of mine".to_vec(), "damaged"),
        (intact[..intact.len() / 2].to_vec(), "damaged"),
    ] {
        fs::write(&file, &bytes).unwrap();
        for command in [RUN, "history", "export", "resume", "report", "merge"] {
            lab.assert_says(command, 1, phrase);
        }
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
    for sql in [
        "UPDATE games SET path = x'00' WHERE seed = 4",
        "UPDATE boards SET start = x'' WHERE seed = 4",
        "UPDATE games SET entry = 9 WHERE entry = 2",
        "DELETE FROM boards WHERE seed = 4",
        "DELETE FROM games WHERE seed = 4",
        "UPDATE runs SET seeds = 'x'",
    ] {
        changed(sql);
        lab.assert_says("export --replays", 1, "damaged");
    }
}

#[test]
fn a_folder_that_cannot_be_written_fails_before_the_first_game() {
    let lab = Lab::with_boards("");
    lab.assert_says("run --lab boards.txt/lab", 1, "cannot create boards.txt/lab");
    // Permissions would not stop root. A folder in the way of the journal stops anyone.
    lab.output(RUN);
    let (whole, journal) =
        (lab.exports("1"), lab.path().join("snakelab-results/lab.sqlite-journal"));
    fs::create_dir(&journal).unwrap();
    lab.assert_says(RUN, 1, "cannot use");
    fs::remove_dir(journal).unwrap();
    assert_eq!(lab.exports("latest"), whole);
}

#[test]
fn reading_an_empty_lab_creates_nothing() {
    let lab = Lab::new();
    lab.assert_says("history", 0, "no saved runs");
    for command in ["export", "resume", "report", "merge", "play --run"] {
        lab.assert_says(command, 2, "no saved runs");
    }
    assert_eq!(lab.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_stored_board_file_is_not_decoded_a_second_time() {
    // In UTF-8, a title with a NUL in second place looks like UTF-16.
    let text = "\u{feff}a\0 title\n@.\n..\n".encode_utf16().flat_map(u16::to_le_bytes);
    let lab = Lab::new();
    std::fs::write(lab.path().join("boards.txt"), Vec::from_iter(text)).unwrap();
    assert_eq!(lab.records("-s bfs --boards boards.txt"), lab.json_lines("export"));
}

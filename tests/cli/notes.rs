//! Seeing what a bot thinks: its notes, its standard error and its input.

use std::fs;

use serde_json::json;

use crate::Lab;

const BOARD: &str = "@.*.*\n.....\n";
const HOSTILE: &str = "</script><b>\x1b[2J&\"=1+1";

/// A folder with a bot `b` that writes this text, which crashes into the edge.
fn lab_with_output(text: &str) -> Lab {
    let lab = Lab::with_boards(BOARD);
    lab.write("said", text);
    lab
}

const SAYS: &str = "--boards boards.txt --bot 'b=cat said'";

#[test]
fn notes_are_kept_at_their_moves_and_saved() {
    let lab =
        lab_with_output("#  first \r\n # (2,0) >rr\nrr\n#\n\n#später # rr\nd\nd\n# too late\n");
    let notes = json!([[0, "first"], [0, "(2,0) >rr"], [2, ""], [2, "später # rr"]]);
    let record = &lab.records(&format!("{SAYS} --replays"))[0];
    assert_eq!(json!([record["path"], record["notes"]]), json!(["rrd", notes]));
    assert_eq!(lab.json_lines("export --replays")[0], *record);
    assert_eq!(lab.json_lines("run 1 --replays")[0]["notes"], notes);
    assert!(lab.json_lines("export")[0].get("notes").is_none());

    let csv = lab.output("export 1 --replays --format csv");
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    assert_eq!(reader.headers().unwrap().iter().nth_back(1), Some("notes"));
    let row = reader.records().next().unwrap().unwrap();
    assert_eq!(row.iter().nth_back(1).unwrap(), notes.to_string());

    assert!(lab.output("play 1").contains("move 0: first\nmove 0: (2,0) >rr\nmove 2: \n"));
    let later = lab.output("play 1 --at 3");
    assert!(later.contains("move 2: später") && !later.contains("first"), "{later}");
}

#[test]
fn changed_or_lost_notes_are_noticed() {
    for damage in ["UPDATE game_notes SET notes = '[[0,\"b\"]]'", "DELETE FROM game_notes"] {
        let lab = lab_with_output("# a\nu\n");
        lab.records(SAYS);
        lab.database().execute_batch(damage).unwrap();
        lab.assert_says("export --replays", 1, "does not match its digest");
    }
}

#[test]
fn a_bot_that_fails_keeps_its_notes() {
    let record = &lab_with_output("r\n# last words").records(&format!("{SAYS} --replays"))[0];
    assert_eq!(json!([record["end"], record["notes"]]), json!(["crash", [[1, "last words"]]]));
    lab_with_output("r # why\n").assert_says(&format!("run {SAYS}"), 0, "starts with #");
}

#[test]
fn markup_and_escape_codes_in_notes_stay_text() {
    let lab = lab_with_output(&format!("# {HOSTILE}\nu\n"));
    let shown = lab.output(&format!("play {SAYS}"));
    assert!(shown.contains("</script><b>\\u{1b}[2J") && !shown.contains('\x1b'), "{shown}");
    lab.output(&format!("play {SAYS} --html game.html"));
    let page = lab.read("game.html");
    assert!(page.contains("=1+1") && !page.contains("<b>") && !page.contains('\x1b'));
    assert_eq!(lab.records(&format!("{SAYS} --replays"))[0]["notes"][0][1], HOSTILE);
}

#[cfg(target_os = "linux")]
#[test]
fn a_flood_of_notes_or_of_standard_error_is_cut_and_the_game_goes_on() {
    for flood in [
        "printf \"#\"; head -c 400000000 /dev/zero; echo",
        "yes \"#\" | head -n 20000000",
        "head -c 400000000 /dev/zero >&2; echo the end >&2",
    ] {
        let lab = Lab::with_boards(BOARD);
        let flags = "--boards boards.txt --time-limit none --threads 1 --logs logs";
        let run = format!("run {flags} --bot 'b=echo r; {flood}; echo ru'");
        assert_eq!(lab.in_shell(&crate::memory_limit(300), &run).0, 0, "{flood}");
        let record = &lab.json_lines("export --replays")[0];
        assert_eq!(json!([record["path"], record["end"]]), json!(["rr", "wall"]), "{flood}");
        let log = lab.read("logs/b/0.txt");
        match record["notes"].as_array() {
            Some(notes) => assert!(notes[notes.len() - 1][1].to_string().contains("cut the notes")),
            None => assert!(log.contains("\n[snakelab cut ") && log.ends_with("\0the end\n")),
        }
        let database = fs::metadata(lab.path().join("snakelab-results/lab.sqlite")).unwrap();
        assert!(database.len() < 8 << 20 && log.len() < 5 << 20, "{flood}");
    }
}

#[test]
fn logs_keep_each_game_of_each_bot() {
    let lab = Lab::new();
    let bot = "read first; echo $first >&2; yes u | head -n 50; cat >/dev/null; echo bye >&2";
    let bots = format!("--bot 'a={bot}' --bot 'a=yes u' --bot '..=yes u' --bot '/bin/echo u'");
    let records = lab.records(&format!("{bots} --seeds 3,8 --logs logs --exit-time 60s"));
    for record in records.iter().step_by(4) {
        let [width, height, limit] = ["width", "height", "limit"].map(|field| &record[field]);
        let log = lab.read(&format!("logs/a/{}.txt", record["seed"]));
        assert_eq!(log, format!("marathon {width} {height} {limit} 1\nbye\n"));
    }
    for folder in ["a#2", "_", "bin_echo u"] {
        assert!(lab.path().join(format!("logs/{folder}/8.txt")).exists(), "{folder}");
    }
    lab.write("file", "");
    lab.assert_says("run --bot 'yes u' --games 1 --logs file", 1, "cannot write file/");
}

#[test]
fn play_and_judge_pass_standard_error_through_and_run_does_not() {
    let bot = "--bot 'b=echo thinking >&2; yes u'";
    for command in ["play", "judge"] {
        assert_eq!(Lab::new().messages(&format!("{command} {bot}"), 0), "thinking\n");
    }
    assert!(!Lab::new().messages(&format!("run --games 1 {bot}"), 0).contains("thinking"));
}

#[test]
fn saved_input_is_what_the_bot_was_sent() {
    for flags in ["play", "judge", "play --reuse"] {
        let lab = lab_with_output("r\nrr\nr\nr\n");
        let bot = "--bot 'b=cat said; cat > heard' --exit-time 60s";
        lab.output(&format!("{flags} --boards boards.txt {bot} --save-input new/input.txt"));
        assert_eq!(lab.read("new/input.txt"), lab.read("heard"), "{flags}");
        assert!(lab.read("heard").starts_with("marathon 5 2 40 1\n@.*.*\n.....\n0\n1 "));
        assert_eq!(lab.read("heard").ends_with("end wall 2\n"), flags.ends_with("reuse"));
    }
    Lab::new().assert_says("play -s bfs --save-input input.txt", 2, "needs a bot");
}

#[test]
fn the_times_to_start_and_to_exit_can_be_set() {
    let lab = Lab::with_boards(BOARD);
    let end = |bot: &str, flags: &str| {
        lab.records(&format!("--boards boards.txt --bot 'b={bot}' {flags}"))[0]["end"].clone()
    };
    assert_eq!(end("sleep 0.5; echo u", "--time-limit 100"), "timeout");
    assert_eq!(end("sleep 0.5; echo u", "--time-limit 100 --start-time 60s"), "wall");
    assert_eq!(end("echo r; sleep 30; echo u", "--time-limit 100 --start-time 60s"), "timeout");
    assert_eq!(end("sleep 0.5; echo u", "--time-limit None"), "wall");
    end("echo u; sleep 30; touch killed", "--exit-time 0");
    end("echo u; sleep 0.5; touch exited", "--exit-time 60s");
    assert!(lab.path().join("exited").exists() && !lab.path().join("killed").exists());
}

#[test]
fn a_bot_plays_anew_on_the_board_of_a_saved_run() {
    let lab = Lab::new();
    let saved = lab.records("--bot 'b=yes u' --seeds 4-5 --width 7 --hunger 9 --replays");
    assert_eq!(lab.json("play --run 1 --bot 'b=yes u' --seed 5 --replays"), saved[1]);
}

#[test]
fn a_long_list_of_notes_is_printed_by_its_ends() {
    let notes: String = (0..100).map(|number| format!("# n{number}\n")).collect();
    let shown = lab_with_output(&format!("{notes}u\n")).output(&format!("play {SAYS}"));
    assert!(
        shown.contains("n14\n… 70 more") && shown.contains("--replays\nmove 0: n85\n"),
        "{shown}"
    );
}

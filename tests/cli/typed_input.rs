//! What users type has one reading, or is refused with the cause.

use serde_json::json;

use crate::Lab;

#[test]
fn a_comma_that_may_mark_thousands_is_refused_with_both_spellings() {
    let lab = Lab::new();
    for flags in [
        "--seeds 0-10,000",
        "--seeds 1,000-2,000",
        "-s planner:first=10,000",
        "-s random:salt=1-2,500",
    ] {
        lab.assert_says(&format!("run --rules trail {flags}"), 2, "two readings");
    }
    lab.assert_says(
        "run --seeds 0-9,999",
        2,
        "`0-9999` if the comma marks thousands, or `0-9, 999`",
    );
    for (typed, games) in [("156,170,393", 3), ("0-2, 500", 4)] {
        let run = format!("run --no-save -s bfs --seeds '{typed}'");
        assert_eq!(lab.messages(&run, 0), "");
        let summary = lab.json(&run);
        assert_eq!(
            json!([summary["seeds"], summary["strategies"][0]["games"]]),
            json!([typed, games])
        );
    }
}

#[test]
fn what_a_lab_has_stored_opens_although_it_would_now_be_refused() {
    let lab = Lab::with_boards("Mazes\n@...\n...*");
    let records = lab.records("-s bfs --boards boards.txt --seeds '0-2, 500'");
    let as_released = "UPDATE runs SET seeds = '0-2,500'; DELETE FROM run_digests;
        UPDATE board_files SET content = replace(content, 'Mazes', 'max moves: 5')";
    lab.database().execute_batch(as_released).unwrap();
    assert_eq!(lab.json_lines("export"), records);
    lab.output("report");
}

#[test]
#[cfg(unix)]
fn a_name_that_is_both_a_file_and_a_saved_run_is_refused() {
    let lab = Lab::new();
    std::fs::create_dir(lab.path().join("v2")).unwrap();
    lab.write_script("v2/bot", "yes u");
    lab.output("run --bot 'bot=yes r' --games 1 --label v2");
    lab.assert_says("run v2/bot", 2, "`--bot v2/bot` to run the file, or `-s v2/bot`");
    let fatal = |player| lab.json(&format!("play {player} --seed 0 --replays"))["fatal"].take();
    assert_eq!(["--bot v2/bot", "./v2/bot", "-s v2/bot"].map(fatal), ["u", "u", "r"]);

    lab.output("run -s bfs --games 1 --shard 1/1 --lab v2");
    lab.assert_says("merge v2", 2, "write `./v2` for the folder");
    lab.output("merge ./v2");
}

#[test]
fn numbers_and_times_are_read_as_people_write_them() {
    let lab = Lab::new();
    let seeds = |flags| lab.summary(&format!("-s bfs --no-save --limit 1 {flags}"))["seeds"].take();
    assert_eq!(
        ["--games 1,000", "--games 1k", "--games 1e3", "--games 1_000"].map(seeds),
        ["0-999"; 4]
    );
    assert_eq!(seeds("--seeds 1.5k-2k"), "1500-2000");
    let record = lab.json("play -s bfs --seed 1,000 --limit 10k");
    assert_eq!(json!([record["seed"], record["limit"]]), json!([1000, 10_000]));
    for (typed, milliseconds) in
        [("2s", 2000), ("1.5s", 1500), ("2min", 120_000), ("2,500", 2500), ("250ms", 250)]
    {
        lab.output(&format!("run --bot 'echo r' --games 1 --time-limit {typed}"));
        let latest = "SELECT entries ->> '$[0].time_limit_ms' FROM runs ORDER BY id DESC";
        assert_eq!(lab.database().query_row(latest, [], |row| row.get(0)), Ok(milliseconds));
    }
    for flags in
        ["--games 1.000", "--games 1,5", "--time-limit 1.5", "--time-limit 1us", "--limit 1,00"]
    {
        lab.assert_says(&format!("run {flags}"), 2, "whole");
    }
}

#[test]
fn a_parameter_takes_ranges() {
    let lab = Lab::new();
    assert_eq!(
        lab.records("--games 1 -s multi:depth=1-3,5"),
        lab.records("--games 1 -s multi:depth=1,2,3,5")
    );
    lab.assert_says("run -s multi:depth=5-9", 2, "from 1 to 6, not `7`");
    lab.assert_says("run -s multi:depth=4-1", 2, "write 1-4");
    lab.assert_says("run -s random:salt=0-4G", 2, "at most 1000");
}

#[test]
fn blanks_that_may_be_cells_are_refused() {
    for (boards, cause) in [
        ("#\t\t\t#\n\t@\t*\t\n#\t\t\t#\n", "boards.txt:1: this row has an empty cell"),
        ("\t@\t*\n#\t#\t\n", "boards.txt:1: this row has an empty cell"),
        ("\t\n@\t*\n#\t*\n", "boards.txt:1: this row has an empty cell"),
        (".\t@\t*\n.\t\t.\n", "boards.txt:2: this row has an empty cell"),
        ("#@ #\n# *#\n", "boards.txt:1: the spaces in this row"),
        ("@* \n *#\n", "boards.txt:2: the spaces in this row"),
    ] {
        Lab::with_boards(boards).assert_says("run --boards boards.txt", 2, cause);
    }
}

#[test]
fn a_first_line_that_may_be_a_setting_or_a_row_is_refused() {
    let settings = [
        "classic",
        "Clasic",
        "mode: classic",
        "rules classic",
        "limit: none",
        "size: big",
        "Trail level 3",
        "move limit = 50",
        "max moves: 5",
        "start length 3",
        "refill false",
        "time limit 5",
        "wall",
    ];
    let rows = ["…#…", "x-x-x", "0010", "oo#oo.o", "____"];
    let titles = [
        "Food for thought",
        "Classic levels",
        "=== My mazes ===",
        "My boards, v1.2",
        "Level 3: the maze",
        "Author: Ann Lee",
        "2026-12",
        "迷路",
        "; classic",
    ];
    for line in settings.into_iter().chain(rows).chain(titles) {
        let lab = Lab::with_boards(&format!("\n{line}\n@...\n...*"));
        let run = "run -s bfs --no-save --boards boards.txt";
        if titles.contains(&line) {
            assert_eq!(lab.messages(run, 0), "");
        } else {
            lab.assert_says(run, 2, "boards.txt:2: ");
        }
    }
}

#[test]
fn naming_a_default_gives_the_same_boards() {
    let lab = Lab::with_boards("rules = classic\n@.\n..");
    for (flags, defaults) in [
        ("", "--walls 0-20 --width 10-40 --height 10-40"),
        ("--rules trail", "--level 1-20 --width 16"),
        ("--rules classic --width 4 --height 4", "--food 1 --limit 256"),
        ("--boards boards.txt", "--rules classic"),
    ] {
        let plain = lab.records(&format!("-s bfs --games 20 --label plain {flags}"));
        assert_eq!(
            lab.records(&format!("-s bfs --games 20 --label named {flags} {defaults}")),
            plain
        );
        assert_eq!(lab.json("compare plain/bfs named/bfs")["ties"], 20, "{defaults}");
    }
    // The default amount of food has a minimum of three, which the flag lacks.
    lab.assert_says("play --run 1 --food 1-4%", 2, "other boards");
}

#[test]
fn a_flag_without_effect_gets_a_warning() {
    Lab::new().assert_says("run -s bfs --games 1 --no-save --details --format csv", 0, "--details");
}

#[test]
#[cfg(unix)]
fn control_characters_are_shown_as_text() {
    let lab = Lab::new();
    let name = "a\u{1b}[2Jb";
    lab.write(name, "@.\n..");
    lab.write("maze", &format!("{name}\n1 1 E 1 2\n0\nEND\n"));
    for arguments in [
        "run -s bfs --boards NAME --lab NAME-lab",
        "run -s bfs --boards NAME-missing",
        "history --lab NAME-lab",
        "report --lab NAME-lab",
        "export 9 --lab NAME-lab",
        "puzzle abbott NAME",
        "puzzle abbott maze",
        "run --games NAME",
        "NAME",
    ] {
        let mut command = lab.command(&arguments.replace("NAME", name));
        let output = command.env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.contains(name) && text.contains(r"a\u{1b}[2Jb"), "{arguments}: {text:?}");
    }
}

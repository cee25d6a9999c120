//! `snakelab remove`, and what a kill or a full disk does to it and to keeping.

use crate::{
    Lab,
    signals::{await_that, saved_games, signal, start},
};

/// Two versions that share a large file, as runs 1 and 2.
fn two_versions() -> Lab {
    let lab = Lab::new();
    lab.write("table.sh", &"# shared\n".repeat(10_000));
    for (way, label) in [("r", "old"), ("l", "new")] {
        lab.write("b.sh", &format!("yes {way} # {}", label.repeat(10_000)));
        lab.output(&format!("run --bot 'mine=sh b.sh' --games 3 --label {label}"));
    }
    lab
}

#[test]
fn a_run_goes_with_its_reports_and_the_files_that_only_it_needs() {
    let lab = two_versions();
    let before = lab.exports("2");
    lab.output("report 1 2");
    lab.write("snakelab-results/reports/1/mine.txt", "the user's");
    lab.assert_says("remove old", 2, "add --yes");
    lab.assert_says("remove old 9 --yes", 2, "no run `9`");
    lab.assert_says("remove old 1 --yes", 0, "Removed run 1.");

    let exists = |path: &str| lab.path().join("snakelab-results/reports").join(path).exists();
    let paths = ["1/report.html", "1+2", "1/mine.txt", "2/report.html"];
    assert_eq!(paths.map(exists), [false, false, true, true]);
    assert_eq!(lab.count("SELECT count(*) FROM files"), 3);
    let bytes = std::fs::read(lab.path().join("snakelab-results/lab.sqlite")).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains("oldold"));
    assert_eq!(lab.exports("2"), before);

    lab.output("remove 2 --yes");
    let tables = lab.database();
    let mut tables = tables.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    for table in tables.query_map([], |row| row.get::<_, String>(0)).unwrap().flatten() {
        let rows = lab.count(&format!("SELECT count(*) FROM {table}"));
        assert_eq!(rows, u32::from(table == "sqlite_sequence"), "{table}");
    }
    lab.assert_says("run bfs --games 1", 0, "Saved as run 3.");
}

#[test]
fn a_run_that_is_playing_stays() {
    let lab = Lab::new();
    let mut run = start(&lab, "run bfs --games 100000000 --threads 1");
    await_that(|| saved_games(&lab) > 0);
    lab.assert_says("remove 1 --yes", 1, "another command is playing run 1");
    signal(run.id(), "INT");
    run.wait().unwrap();
    lab.output("remove 1 --yes");
}

/// A write past `ulimit -f` kills the process, or fails as on a full disk if that signal is ignored.
#[test]
fn a_kill_or_a_full_disk_loses_no_other_run() {
    for command in ["remove old --yes", "run --bot 'sh b.sh' --games 1"] {
        let mut failures = 0;
        for (blocks, trap) in (0..8).map(|it| (it * 90, ["", "trap '' XFSZ;"][it % 2])) {
            let lab = two_versions();
            let expected = lab.output("export 2 --replays");
            lab.write("b.sh", &format!("yes u # {}", "third".repeat(20_000)));
            failures +=
                u32::from(lab.in_shell(&format!("{trap} ulimit -f {blocks}"), command).0 != 0);
            assert_eq!(lab.output("export 2 --replays"), expected);
            assert_eq!(lab.json("play 2/mine --seed 9 --replays")["fatal"], "l");
            if lab.json("history")[0]["id"] == 1 {
                assert_eq!(lab.json("play 1/mine --seed 9 --replays")["fatal"], "r");
            }
        }
        assert!(failures >= 4, "{failures} of `{command}`");
    }
}

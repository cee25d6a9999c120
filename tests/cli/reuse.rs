//! `--reuse`: one process for many games.

use serde_json::{Value, json};

use crate::{
    Lab,
    signals::{await_that, is_gone, signal, start},
};

/// A bot that goes up until it crashes. It runs `$1` before the first move of a game whose board is
/// 13 wide, and `$2` after the last.
const BOT: &str = r##"echo $$ >> starts.log
while read rules width height rest; do
    while [ $height -gt 0 ]; do read row; height=$((height - 1)); done
    echo "width $width" >&2
    [ $width = 13 ] && eval "$1"
    reply=0
    while [ "$reply" != end ]; do
        echo "# $reply"; echo u
        read reply rest || exit
    done
    echo "$rest" >> ends.log; echo "# between games"
    [ $width = 13 ] && eval "$2"
done
echo $$ >> exits.log"##;
const GAMES: &str = "--games 24 --width 12-15 --height 8 --replays --exit-time 2s";

fn play(flags: &str, before: &str, after: &str) -> (Lab, Vec<Value>) {
    let lab = Lab::new();
    lab.write_script("bot", BOT);
    let records = lab.records(&format!("--bot 'b=./bot \"{before}\" \"{after}\"' {GAMES} {flags}"));
    (lab, records)
}

fn count(lab: &Lab, log: &str) -> usize {
    lab.read(log).lines().count()
}

#[test]
fn records_are_the_same_and_each_thread_starts_one_process() {
    let (lab, expected) = play("", "", "");
    assert!(count(&lab, "starts.log") == 24 && !lab.path().join("ends.log").exists());
    for threads in [1, 2, 5] {
        let (lab, records) = play(&format!("--reuse --threads {threads} --logs logs"), "", "");
        assert_eq!(records, expected);
        assert!(count(&lab, "starts.log") <= threads);
        assert_eq!(count(&lab, "exits.log"), count(&lab, "starts.log"));
        for record in &records {
            let log = lab.read(&format!("logs/b/{}.txt", record["seed"]));
            assert_eq!(log, format!("width {}\n", record["width"]));
        }
        if threads == 1 {
            let end = |it: &Value| format!("{} {}\n", it["end"].as_str().unwrap(), it["score"]);
            assert_eq!(lab.read("ends.log"), records.iter().map(end).collect::<String>());
        }
    }
}

#[test]
fn a_failure_loses_only_its_own_game() {
    let (_, sound) = play("", "", "");
    let troubled = sound.iter().filter(|record| record["width"] == 13).count();
    assert!(troubled > 1 && sound[23]["width"] != 13);
    for (before, after, end) in [
        ("exit 3", "", Some("crash")),
        ("sleep 600", "", Some("timeout")),
        ("echo oops", "", Some("protocol")),
        ("", "exit", None),
        ("", "sleep 600", None),
        ("", "echo d", None),
        ("", "sleep 0.1; printf l", None),
        ("", "printf \\#", None),
    ] {
        let flags = "--reuse --threads 1 --time-limit 1s --start-time 1s";
        let (lab, records) = play(flags, before, after);
        for (record, sound) in records.iter().zip(&sound) {
            match end.filter(|_| record["width"] == 13) {
                Some(end) => assert_eq!(json!([record["end"], record["moves"]]), json!([end, 0])),
                None => assert_eq!(record, sound, "`{before}` and `{after}`"),
            }
        }
        // A game that fails before its first move is played twice.
        let restarts = if end.is_some() { 2 * troubled } else { troubled };
        assert_eq!(count(&lab, "starts.log"), 1 + restarts, "`{before}` and `{after}`");
        assert!(lab.read("starts.log").lines().all(is_gone));
    }
}

#[test]
fn a_bot_that_knows_nothing_of_reuse_plays_the_same_games_with_a_warning() {
    let lab = Lab::new();
    for bot in ["yes u", "echo uuuuuuuu"] {
        let run = format!("--bot '{bot}' --games 4 --height 8 --threads 1 --no-save");
        assert_eq!(lab.records(&run), lab.records(&format!("{run} --reuse")));
        let messages = lab.messages(&format!("run {run} --reuse"), 0);
        assert_eq!(messages.matches("is started again").count(), 1, "{messages}");
    }
}

#[test]
fn no_waiting_process_outlives_the_lab() {
    for name in ["INT", "KILL"] {
        let lab = Lab::new();
        let waits = "trap \"\" INT TERM; echo $$ > pid; echo uuuuuuuu; sleep 600";
        let bots = format!("--bot 'a={waits}' --bot 'b=touch begun; sleep 600' --time-limit none");
        let mut run = start(&lab, &format!("run {bots} --reuse --threads 1 --games 1 --height 8"));
        await_that(|| lab.path().join("begun").exists());
        signal(run.id(), name);
        run.wait().unwrap();
        await_that(|| is_gone(lab.read("pid").trim()));
    }
}

#[test]
fn a_resumed_run_reuses_its_bot_and_keeps_its_logs() {
    let (lab, records) = play("--reuse --threads 1 --logs logs", "", "");
    let forget = "DELETE FROM games WHERE seed > 9; UPDATE progress SET played = 10";
    lab.database().execute_batch(forget).unwrap();
    std::fs::remove_dir_all(lab.path().join("logs")).unwrap();
    assert_eq!(lab.json_lines("resume --threads 1 --replays"), records);
    assert_eq!(count(&lab, "starts.log"), 2);
    assert_eq!(lab.path().join("logs/b").read_dir().unwrap().count(), 14);
}

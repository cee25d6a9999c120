//! Runs that are interrupted, killed, or short of disk.

use std::{
    fs,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::Lab;

pub fn start(lab: &Lab, arguments: &str) -> Child {
    lab.process(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

pub fn signal(process: impl ToString, name: &str) -> bool {
    let kill = format!("kill -s {name} {}", process.to_string());
    Command::new("sh").args(["-c", &kill]).stderr(Stdio::null()).status().unwrap().success()
}

/// Whether a process has ended. One that has been killed may wait a while to be reaped.
pub fn is_gone(pid: &str) -> bool {
    !signal(pid, "0")
        || fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|it| it.contains(") Z "))
}

/// The bound is no measure of speed; it only keeps a failure from hanging.
#[track_caller]
pub fn await_that(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never came to pass");
        thread::sleep(Duration::from_millis(10));
    }
}

pub fn saved_games(lab: &Lab) -> u64 {
    lab.json("history")[0]["played"].as_u64().unwrap_or(0)
}

#[test]
fn killed_again_and_again_a_run_exports_the_bytes_of_an_unbroken_one() {
    const RUN: &str = "run -s area -s bfs -s random --games 1000 --threads 3";
    let (broken, unbroken) = (Lab::new(), Lab::new());
    unbroken.output(RUN);
    let mut first = start(&broken, RUN);
    await_that(|| !broken.json("history")[0].is_null());
    first.kill().and_then(|()| first.wait()).unwrap();
    for milliseconds in [30, 530, 160, 510, 590] {
        let mut resumed = start(&broken, "resume --threads 3");
        thread::sleep(Duration::from_millis(milliseconds));
        resumed.kill().and_then(|()| resumed.wait()).unwrap();
    }
    broken.output("resume");
    assert!(broken.exports("1") == unbroken.exports("1"));
}

#[test]
fn stopped_after_14_of_20_games_a_run_plays_exactly_six_more() {
    for (name, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let lab = Lab::new();
        // It counts its games, and holds up the fifteenth.
        let bot = "echo >> games; [ $(wc -l < games) -eq 15 ] && sleep 600; yes r";
        let mut run =
            start(&lab, &format!("run --bot '{bot}' --games 20 --threads 1 --time-limit 600000"));
        let begun = || fs::read_to_string(lab.path().join("games")).unwrap_or_default().len();
        await_that(|| begun() == 15 && (name != "KILL" || saved_games(&lab) == 14));
        assert!(signal(run.id(), name));
        assert_eq!((run.wait().unwrap().code(), saved_games(&lab)), (status, 14), "{name}");
        lab.output("resume");
        assert_eq!((begun(), saved_games(&lab)), (15 + 6, 20), "{name}");
    }
}

#[test]
fn a_full_disk_harms_no_run() {
    const RUN: &str = "run -s random --games 20000";
    let (lab, unbroken) = (Lab::new(), Lab::new());
    lab.output("run -s bfs --games 5");
    let earlier = lab.exports("1");
    // A limit on the size of files fails a write as a full disk does, and needs no mount.
    let (status, messages) = lab.in_shell("trap '' XFSZ; ulimit -f 400", RUN);
    assert!(status == 1 && messages.contains("full"), "{messages}");
    assert_eq!(lab.exports("1"), earlier);
    lab.output("resume");
    assert!(lab.output("export") == unbroken.output(&format!("{RUN} --no-save --format jsonl")));
}

#[test]
fn one_command_at_a_time_plays_a_run() {
    let lab = Lab::new();
    let bot = "touch began; until [ -e go ]; do sleep 0.05; done; yes r";
    let mut first = start(&lab, &format!("run --bot '{bot}' --games 2 --time-limit none"));
    await_that(|| lab.path().join("began").exists());
    lab.assert_says("resume --force", 1, "another command is playing run 1");
    first.kill().and_then(|()| first.wait()).unwrap();
    lab.write("go", "");
    assert_eq!(lab.json_lines("resume --force").len(), 2);

    let mut first = start(&lab, "versus minimax flood --games 1M");
    await_that(|| lab.json("history")[1]["played"].as_u64() > Some(0));
    lab.assert_says("resume 2", 1, "another command is playing run 2");
    first.kill().and_then(|()| first.wait()).unwrap();
}

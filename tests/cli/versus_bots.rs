//! `snakelab versus` with servers that start, end, and are ended.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use assert_cmd::cargo::cargo_bin;
use serde_json::{Value, json};

use crate::{
    Lab,
    mock_snake::{MockSnake, PATIENT, circle, reply},
    signals::{await_that, is_gone, saved_games, signal, start},
};

fn lab_with_server() -> Lab {
    let lab = Lab::new();
    let program = cargo_bin!("snakelab").display();
    lab.write_script(
        "snake",
        &format!("echo $$ > pid; echo hello; exec '{program}' serve -s \"$1\""),
    );
    lab
}

#[test]
fn a_served_snake_plays_the_games_of_the_built_in_one_and_is_stopped() {
    let lab = lab_with_server();
    for (snake, game) in [
        ("random:salt=3", "standard"),
        ("flood", "royale"),
        ("minimax:nodes=50", "wrapped"),
        ("flood", "constrictor"),
    ] {
        let flags = format!(
            "-s flood:salt=1 -s random --snakes 3 --games 2 --width 7 --game {game} --shrink-every 5 --replays --no-save {PATIENT}"
        );
        let served = lab.output(&format!(
            "versus --bot 'mine=./snake {snake}' {flags} --format jsonl --threads 2"
        ));
        assert!(
            served.replace("mine", snake)
                == lab.output(&format!("versus -s {snake} {flags} --format jsonl"))
        );
        assert!(is_gone(lab.read("pid").trim()));
    }
}

#[test]
fn a_bot_that_never_answers_is_wrong_input() {
    let lab = Lab::new();
    lab.assert_says("versus --bot 'echo no flask >&2; exit 3' flood", 2, "| no flask");
    lab.assert_says(
        "versus --bot 'echo $$ > pid; exec sleep 999' --start-time 2s",
        2,
        "port in $PORT",
    );
    assert!(is_gone(lab.read("pid").trim()));
}

#[test]
fn an_interrupted_run_stops_its_bot_and_resumes_with_the_same_one() {
    let lab = lab_with_server();
    let mut run =
        start(&lab, &format!("versus --bot './snake flood' random --games 1000000 {PATIENT}"));
    await_that(|| saved_games(&lab) > 0);
    signal(run.id(), "INT");
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert!(is_gone(lab.read("pid").trim()));
    let saved = saved_games(&lab);
    lab.write_script("snake", "exit");
    let mut resumed = start(&lab, "resume");
    await_that(|| saved_games(&lab) > saved);
    resumed.kill().and_then(|()| resumed.wait()).unwrap();
    await_that(|| is_gone(lab.read("pid").trim()));
    assert!(
        lab.json_lines("export")
            .iter()
            .all(|it| it["seats"][0]["missed"] == 0 && it["seats"][1]["missed"] == 0)
    );
}

/// A rival that calls `act` before it answers this turn for the first time.
fn rival(turn: u64, act: impl Fn() + Send + Sync + 'static) -> MockSnake {
    let is_first = AtomicBool::new(true);
    MockSnake::start(move |state, stream| {
        if state["turn"] == turn && is_first.swap(false, SeqCst) {
            act();
        }
        reply(stream, "200 OK", &circle(state))
    })
}

/// A function that kills snakelab's server.
fn killer(lab: &Lab) -> impl Fn() + use<> {
    let file = lab.path().join("pid");
    move || {
        let pid = fs::read_to_string(&file).unwrap();
        signal(pid.trim(), "KILL");
        await_that(|| is_gone(pid.trim()));
    }
}

fn player(summary: &Value, name: &str) -> Value {
    summary["players"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone()
}

#[test]
fn a_bot_that_dies_loses_that_game_at_most_and_is_started_again() {
    for (bot, threads, lost, how) in [
        ("./snake flood; echo out of luck; exit 1", 1, 1, "exited (exit status: 1)"),
        ("./snake flood; echo out of luck; exit 1", 3, 0, "exited (exit status: 1)"),
        ("exec ./snake flood", 1, 0, "exited (signal: 9 (SIGKILL))"),
        ("./snake flood; sleep 600", 1, 1, "stopped answering"),
    ] {
        let lab = lab_with_server();
        let rival = rival(2, killer(&lab));
        let versus = format!(
            "versus --bot 'mine={bot}' {} --games 3 --threads {threads} {PATIENT}",
            rival.url
        );
        let messages = lab.messages(&versus, 0);
        assert!(messages.contains(how) && messages.contains("| hello"), "{messages}");
        let mine = player(&lab.json("export"), "mine");
        assert_eq!(
            json!([mine["games"], mine["losses_with_misses"], mine["exits"]]),
            json!([6, lost, {how: 1}]),
            "{bot}"
        );
        let sentence = format!("mine {how} once, and was started again");
        assert!(lab.output("export --format table").contains(&sentence));
        assert!(lab.read("snakelab-results/reports/1/report.html").contains(&sentence));
    }
}

#[test]
fn a_bot_that_has_been_edited_is_started_again_as_it_was() {
    let lab = lab_with_server();
    let (kill, script) = (killer(&lab), lab.path().join("snake"));
    let rival = rival(2, move || {
        kill();
        fs::write(&script, "exit").unwrap();
    });
    lab.assert_says(
        &format!("versus --bot './snake flood' {} --games 2 {PATIENT}", rival.url),
        0,
        "goes on as it was, from a copy",
    );
    let own = &lab.json("export")["players"][0];
    assert_eq!(json!([own["wins"], own["missed"], own.get("exits")]), json!([4, 0, null]));
}

#[test]
fn a_server_that_is_stopped_leaves_its_game_unplayed() {
    let lab = Lab::new();
    let snake = MockSnake::start(|state, stream| reply(stream, "200 OK", &circle(state)));
    let snake = Arc::new(snake);
    let stopped = Arc::clone(&snake);
    let rival = rival(2, move || stopped.set_down(true));
    let versus = format!("versus --url mine={} {} --games 2 {PATIENT}", snake.url, rival.url);
    lab.assert_says(&versus, 1, "0 of 4 games are saved");
    snake.set_down(false);
    let mine = player(&lab.json("resume"), "mine");
    assert_eq!(json!([mine["games"], mine["missed"]]), json!([4, 0]));
}

#[test]
fn a_signal_to_the_lab_and_its_bot_together_costs_no_game() {
    let lab = lab_with_server();
    let mut run =
        start(&lab, &format!("versus --bot 'mine=exec ./snake flood' random --games 1M {PATIENT}"));
    await_that(|| saved_games(&lab) > 0);
    assert!(signal(format!("{} {}", lab.read("pid").trim(), run.id()), "TERM"));
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert_eq!(player(&lab.json("export"), "mine")["missed"], 0);
}

#[test]
fn a_pause_of_the_lab_costs_no_move() {
    let lab = Lab::new();
    let [is_asked, may_answer] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    let flags = (Arc::clone(&is_asked), Arc::clone(&may_answer));
    let snake = rival(1, move || {
        flags.0.store(true, SeqCst);
        await_that(|| flags.1.load(SeqCst));
    });
    let mut run = start(&lab, &format!("versus {} --snakes 1 --games 1 --timeout 3s", snake.url));
    await_that(|| is_asked.load(SeqCst));
    signal(run.id(), "STOP");
    thread::sleep(Duration::from_millis(3500));
    signal(run.id(), "CONT");
    may_answer.store(true, SeqCst);
    assert!(run.wait().unwrap().success());
    assert_eq!(lab.json("export")["players"][0]["missed"], 0);
}

#[test]
fn a_bot_gets_sigterm_and_the_time_to_save() {
    let lab = lab_with_server();
    lab.write_script("saver", "trap 'sleep 1; touch saved; exit' TERM; ./snake flood & wait");
    let versus = format!("random --games 1 --no-save {PATIENT}");
    let redirect = if cfg!(target_os = "linux") { "> out.log 2>&1" } else { "" };
    assert_eq!(
        lab.messages(&format!("versus --bot 'cd . && ./saver {redirect}; :' {versus}"), 0),
        ""
    );
    assert!(lab.path().join("saved").exists());
    let stubborn = "trap : TERM; ./snake flood; sleep 600";
    lab.assert_says(
        &format!("versus --bot '{stubborn}' {versus} --exit-time 200"),
        0,
        "did not exit within 200ms",
    );
}

#[test]
fn a_bot_that_listens_on_ipv6_only_is_found() {
    let bot = format!("\"{}\" serve -s flood --host ::1", cargo_bin!("snakelab").display());
    let summary = Lab::new().json(&format!("versus --bot 'mine={bot}' random --games 1 {PATIENT}"));
    assert_eq!(player(&summary, "mine")["missed"], 0);
}

#[test]
fn a_bot_that_builds_itself_is_started_again() {
    let lab = lab_with_server();
    lab.write_script("built", "exit");
    let rival = rival(2, killer(&lab));
    lab.assert_says(
        &format!(
            "versus --bot 'cp snake built && ./built flood' {} --games 1 {PATIENT}",
            rival.url
        ),
        0,
        "is started again",
    );
}

#[test]
fn a_bot_that_exits_without_a_move_in_every_game_leaves_no_new_run() {
    // The rival ends the bot at each `/start`, and so before its first move.
    let lab = lab_with_server();
    let kill = killer(&lab);
    let rival =
        MockSnake::with_start(kill, |state, stream| reply(stream, "200 OK", &circle(state)));
    let versus = format!("versus --bot './snake flood; exit 1' {} --games 3 {PATIENT}", rival.url);
    lab.assert_says(&versus, 2, "made no move in its first 5 games");
    assert_eq!(lab.json("history"), json!([]));
}

#[test]
fn a_parameter_enters_a_server_for_each_value_and_each_has_its_logs() {
    let lab = lab_with_server();
    let program = cargo_bin!("snakelab").display();
    let ticks = "(while :; do echo tick $1; sleep 0.01; done) &";
    lab.write_script("talker", &format!("echo hello; {ticks} exec '{program}' serve -s \"$1\""));
    let summary = lab.json(&format!(
        "versus --bot 'mine=./talker {{snake}}' --param snake=flood,random --logs logs --seeds 3,5 {PATIENT}"
    ));
    assert_eq!(summary["players"][0]["name"], "mine:snake=flood");
    for snake in ["flood", "random"] {
        let logs = [3, 5].map(|seed| lab.read(&format!("logs/mine:snake={snake}/{seed}.txt")));
        assert!(logs[0].starts_with("hello") && !logs[1].contains("hello"), "{logs:?}");
        assert!(logs[0].contains(&format!("tick {snake}")), "{logs:?}");
    }
}

#[test]
fn a_saved_bot_brings_its_games_against_the_opponent_that_it_had() {
    let lab = lab_with_server();
    let bot = format!("--bot 'mine=./snake flood' {PATIENT}");
    lab.output(&format!("versus {bot} random --games 2"));
    let summary = lab.json(&format!("versus {bot} 1/mine --against random"));
    assert_eq!(json!([summary["samples"], summary["pairs"][0]["draws"]]), json!([2, 2]));
}

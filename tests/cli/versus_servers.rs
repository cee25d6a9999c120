//! `snakelab versus` with snakes that answer over HTTP, well or badly.

use std::{
    io::{self, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Barrier},
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use crate::{
    Lab,
    mock_snake::{MockSnake, reply},
};

/// This is long enough for a busy machine, in the tests where no snake is meant to be late.
const PATIENT: &str = "--timeout 60s";

/// Goes round a square until it starves.
fn circle(state: &Value) -> &'static str {
    ["up", "right", "down", "left"][state["turn"].as_u64().unwrap() as usize % 4]
}

#[test]
fn a_server_gets_every_request_of_the_api_and_replay_repeats_each() {
    let snake = MockSnake::start(|state, stream| {
        let shout = format!("</script>{}{}", state["turn"], "é".repeat(300));
        reply(stream, "200 OK", &json!({"Move": circle(state), "shout": shout}).to_string())
    });
    let lab = Lab::new();
    let url = &snake.url;
    let records = lab.json_lines(&format!(
        "versus --url <i>={url}/my/snake/?key=1 -s flood --games 1 {PATIENT}"
    ));
    assert_eq!(
        json!([records[0]["seats"][0]["name"], records[0]["seats"][0]["missed"]]),
        json!(["<i>", 0])
    );

    let requests = snake.requests();
    let mut lines = Vec::from_iter(
        requests.iter().map(|(line, _)| line.replace("/my/snake/", "").replace("?key=1", "")),
    );
    lines.dedup();
    assert_eq!(lines.join(","), "GET ,POST start,POST move,POST end,POST start,POST move,POST end");
    let turns = records[0]["turns"].as_u64().unwrap() as usize;
    let sent = Vec::from_iter(requests[2..turns + 3].iter().map(|(_, state)| state.to_string()));
    assert_eq!(Vec::from_iter(lab.output("replay").lines().skip(1).take(turns + 1)), sent);

    let [first, second] = [&requests[3].1, &requests[requests.len() - 1].1];
    let shout = first["you"]["shout"].as_str().unwrap();
    assert!(shout.starts_with("</script>0é") && shout.chars().count() == 256);
    assert_eq!(first["you"]["customizations"]["color"], "<b>");
    let [id, other_id] = [first, second].map(|state| state["game"]["id"].as_str().unwrap());
    assert!(id != other_id && id[..8] == other_id[..8]);
    let page = lab.read("snakelab-results/reports/1/report.html");
    assert!(page.contains("\\u003c/script>0é") && !page.contains("<i>"));
}

#[test]
fn all_snakes_of_a_game_are_asked_at_once() {
    let barrier = Arc::new(Barrier::new(3));
    let snake = MockSnake::start(move |state, stream| {
        if state["turn"] == 0 {
            barrier.wait();
        }
        reply(stream, "200 OK", r#"{"move":"up"}"#)
    });
    let summary =
        Lab::new().json(&format!("versus {} --snakes 3 --games 2 {PATIENT} --no-save", snake.url));
    assert_eq!(
        json!([summary["players"][0]["seats"], summary["players"][0]["missed"]]),
        json!([6, 0])
    );
}

#[test]
fn a_snake_that_answers_badly_repeats_its_last_move_and_no_other_address_is_contacted() {
    type Fault = Box<dyn Fn(&TcpStream) -> io::Result<()> + Send + Sync>;
    let elsewhere = MockSnake::start(|_, stream| reply(stream, "200 OK", r#"{"move":"down"}"#));
    let answer = |status: String, body: &'static str| -> Fault {
        Box::new(move |it| reply(it, &status, body))
    };
    let ok = |body| answer("200 OK".to_owned(), body);
    let endless = |head: &'static str, bytes: usize, pause: u64| -> Fault {
        Box::new(move |mut stream| {
            stream.write_all(head.as_bytes())?;
            loop {
                stream.write_all(&vec![b' '; bytes])?;
                thread::sleep(Duration::from_millis(pause));
            }
        })
    };
    let faults: [(Fault, &str); _] = [
        (ok("junk"), "bad-answer"),
        (ok(r#"["up"]"#), "bad-answer"),
        (ok(r#"{"move":"UP"}"#), "bad-answer"),
        (answer("500 Oops".to_owned(), r#"{"move":"down"}"#), "bad-status"),
        (answer(format!("307 Moved\r\nLocation: {}/move", elsewhere.url), ""), "bad-status"),
        (endless("HTTP/1.1 200 OK\r\n\r\n", 65_536, 0), "bad-answer"),
        (
            endless("HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n", 65_536, 0),
            "bad-answer",
        ),
        (endless("HTTP/1.1 200 OK\r\nHeader: x", 65_536, 0), "no-answer"),
        (endless("\0junk\r\n\r\n", 1, 10), "no-answer"),
        (Box::new(|_| Err(io::ErrorKind::BrokenPipe.into())), "no-answer"),
        (endless("HTTP/1.1 200 OK\r\n\r\n", 1, 10), "late"),
        (Box::new(|mut stream| stream.read_exact(&mut [0])), "late"),
    ];
    for (fault, reason) in faults {
        let snake = MockSnake::start(move |state, stream| match state["turn"].as_u64() {
            Some(0) if reason != "late" => reply(stream, "200 OK", r#"{"move":"left"}"#),
            _ => fault(stream),
        });
        let lab = Lab::new();
        let timeout = if reason == "late" { "--timeout 100" } else { PATIENT };
        let mut command =
            lab.command(&format!("versus {} --snakes 1 --width 7 --games 1 {timeout}", snake.url));
        command.envs(["http_proxy", "HTTP_PROXY", "ALL_PROXY"].map(|name| (name, &elsewhere.url)));
        command.env_remove("NO_PROXY").env_remove("no_proxy").assert().success();
        let seat = &lab.json_lines("export --replays")[0]["seats"][0];
        let path = seat["path"].as_str().unwrap();
        let (letter, answered) = if reason == "late" { ("u", 0) } else { ("l", 1) };
        assert_eq!(
            json!([path, seat["cause"]]),
            json!([letter.repeat(path.len()), "wall-collision"])
        );
        assert_eq!(
            lab.json("export")["players"][0]["misses"],
            json!({reason: path.len() - answered})
        );
    }
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn missed_moves_are_warned_of_only_where_they_could_decide() {
    let lab = Lab::new();
    let failing = MockSnake::start(|_, stream| reply(stream, "500 Oops", ""));
    lab.assert_says(
        &format!("versus {} flood --games 8 {PATIENT}", failing.url),
        0,
        "could have decided",
    );
    assert_eq!(lab.json("export")["players"][1]["losses_with_misses"], 16);

    let is_first = std::sync::atomic::AtomicBool::new(true);
    let hiccuping = MockSnake::start(move |_, stream| {
        match is_first.swap(false, std::sync::atomic::Ordering::Relaxed) {
            true => reply(stream, "500 Oops", ""),
            false => reply(stream, "200 OK", r#"{"move":"up"}"#),
        }
    });
    let messages = lab.messages(&format!("versus {} flood --games 20 {PATIENT}", hiccuping.url), 0);
    assert!(
        !messages.contains("decided") && lab.json("export")["players"][1]["missed"] == 1,
        "{messages}"
    );
}

#[test]
fn a_snake_that_cannot_be_reached_at_the_start_stops_the_run_and_saves_nothing() {
    let lab = Lab::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let versus = format!("versus --url mine={} flood", listener.local_addr().unwrap());
    thread::scope(|scope| {
        scope.spawn(|| {
            let (mut stream, _) = listener.accept()?;
            reply(&stream, "404 Not Found", "")?;
            io::copy(&mut stream, &mut io::sink())
        });
        lab.assert_says(&versus, 2, "status 404");
    });
    drop(listener);
    lab.assert_says(&versus, 2, "cannot reach snake `mine`");
    assert_eq!(lab.path().read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
mod bots {
    use assert_cmd::cargo::cargo_bin;

    use super::*;
    use crate::signals::{await_that, is_gone, saved_games, signal, start};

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
    fn an_interrupted_run_stops_its_bot_and_resumes_only_with_the_same_one() {
        let lab = lab_with_server();
        let mut run =
            start(&lab, &format!("versus --bot './snake flood' random --games 1000000 {PATIENT}"));
        await_that(|| saved_games(&lab) > 0);
        signal(run.id(), "INT");
        assert_eq!(run.wait().unwrap().code(), Some(130));
        assert!(is_gone(lab.read("pid").trim()));
        let saved = saved_games(&lab);
        let mut resumed = start(&lab, "resume");
        await_that(|| saved_games(&lab) > saved);
        resumed.kill().and_then(|()| resumed.wait()).unwrap();
        await_that(|| is_gone(lab.read("pid").trim()));
        assert!(
            lab.json_lines("export")
                .iter()
                .all(|it| it["seats"][0]["missed"] == 0 && it["seats"][1]["missed"] == 0)
        );
        lab.write_script("snake", "exit");
        lab.assert_says("resume", 2, "different build of snake");
    }

    #[test]
    fn a_bot_that_dies_in_mid_game_gets_the_default_move_from_then_on() {
        let lab = lab_with_server();
        let pid_file = lab.path().join("pid");
        let killer = MockSnake::start(move |state, stream| {
            let pid = std::fs::read_to_string(&pid_file)?;
            if state["turn"] == 1 && signal(pid.trim(), "KILL") {
                await_that(|| is_gone(pid.trim()));
            }
            reply(stream, "200 OK", &json!({"move": circle(state)}).to_string())
        });
        let versus =
            format!("versus --bot 'mine=exec ./snake flood' {} --games 2 {PATIENT}", killer.url);
        lab.assert_says(&versus, 0, "bot `mine` misses all further moves");
        let last = &lab.json_lines("export --replays")[3]["seats"][1];
        assert!(
            last["missed"] == last["turns"]
                && last["path"].as_str().unwrap().chars().all(|it| it == 'u')
        );
    }
}

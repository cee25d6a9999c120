//! `snakelab versus` with snakes that answer over HTTP, well or badly.

use std::{
    io::{self, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{
        Barrier,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use crate::{
    Lab,
    mock_snake::{MockSnake, PATIENT, Request, circle, reply},
};

#[test]
fn a_server_gets_every_request_of_the_api_and_replay_repeats_each() {
    let snake = MockSnake::start(|state, stream| {
        let shout = format!("</script>{}{}", state["turn"], "é".repeat(300));
        let answer = circle(state).replace(r#""move""#, &format!(r#""shout":"{shout}","Move""#));
        reply(stream, "200 OK", &answer)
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
        requests.iter().map(|it| it.line.replace("/my/snake/", "").replace("?key=1", "")),
    );
    lines.dedup();
    assert_eq!(lines.join(","), "GET ,POST start,POST move,POST end,POST start,POST move,POST end");
    let turns = records[0]["turns"].as_u64().unwrap() as usize;
    let sent = Vec::from_iter(requests[2..turns + 3].iter().map(|it| it.state.to_string()));
    assert_eq!(Vec::from_iter(lab.output("replay").lines().skip(1).take(turns + 1)), sent);

    let [first, second] = [&requests[3].state, &requests[requests.len() - 1].state];
    let shout = first["you"]["shout"].as_str().unwrap();
    assert!(shout.starts_with("</script>0é") && shout.chars().count() == 256);
    assert_eq!(first["you"]["customizations"]["color"], "<b>");
    let [id, other_id] = [first, second].map(|state| state["game"]["id"].as_str().unwrap());
    assert!(id != other_id && id[..8] == other_id[..8]);
    let page = lab.read("snakelab-results/reports/1/report.html");
    assert!(page.contains("\\u003c/script>0é") && !page.contains("<i>"));
}

#[test]
fn the_players_of_a_game_are_asked_at_once() {
    let barrier = Barrier::new(3);
    let snake = MockSnake::start(move |state, stream| {
        if state["turn"] == 0 {
            barrier.wait();
        }
        reply(stream, "200 OK", r#"{"move":"up"}"#)
    });
    let summary = Lab::new()
        .json(&format!("versus {0} {0} {0} --snakes 3 --games 2 {PATIENT} --no-save", snake.url));
    assert_eq!(
        json!([summary["players"][0]["seats"], summary["players"][0]["missed"]]),
        json!([6, 0])
    );
}

#[test]
fn the_seats_of_one_player_are_asked_in_turn() {
    let open_requests = AtomicUsize::new(0);
    let snake = MockSnake::start(move |_, stream| {
        let is_alone = open_requests.fetch_add(1, SeqCst) == 0;
        thread::sleep(Duration::from_millis(10));
        open_requests.fetch_sub(1, SeqCst);
        reply(stream, if is_alone { "200 OK" } else { "503 Busy" }, r#"{"move":"up"}"#)
    });
    let summary =
        Lab::new().json(&format!("versus {} --snakes 4 --games 2 {PATIENT} --no-save", snake.url));
    assert_eq!(
        json!([summary["players"][0]["seats"], summary["players"][0]["missed"]]),
        json!([8, 0])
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
        (ok(r#"{"move":"north"}"#), "bad-answer"),
        (answer("307 Moved\r\nLocation: /move".to_owned(), ""), "bad-status"),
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
    let hiccuping = MockSnake::start(move |_, stream| match is_first.swap(false, SeqCst) {
        true => reply(stream, "500 Oops", ""),
        false => reply(stream, "200 OK", r#"{"move":"up"}"#),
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
            stream.peek(&mut [0])?;
            reply(&stream, "404 Not Found", "")?;
            io::copy(&mut stream, &mut io::sink())
        });
        lab.assert_says(&versus, 2, "status 404");
    });
    drop(listener);
    lab.assert_says(&versus, 2, "cannot reach snake `mine`");
    assert_eq!(lab.path().read_dir().unwrap().count(), 0);
}

/// The missed moves of a lone snake that is asked about a hundred times.
fn misses_of(url: &str) -> Value {
    let summary =
        Lab::new().json(&format!("versus {url} --snakes 1 --games 1 --no-save {PATIENT}"));
    assert!(summary["players"][0]["moves"].as_u64() > Some(4), "{summary}");
    summary["players"][0]["missed"].clone()
}

#[test]
fn a_server_may_close_its_connections_at_any_time() {
    for pause in [0, 5] {
        let snake = MockSnake::start(move |state, stream| {
            reply(stream, "200 OK", &circle(state))?;
            thread::sleep(Duration::from_millis(pause));
            Err(io::ErrorKind::BrokenPipe.into())
        });
        assert_eq!(misses_of(&snake.url), 0);
    }
}

#[test]
fn an_answer_that_an_official_engine_takes_is_a_move() {
    fn gzipped(body: &str) -> Vec<u8> {
        let mut bytes = b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n".to_vec();
        flate2::read::GzEncoder::new(body.as_bytes(), Default::default())
            .read_to_end(&mut bytes)
            .unwrap();
        bytes
    }
    let answers: [fn(&str) -> Vec<u8>; _] = [
        gzipped,
        |body| format!("HTTP/1.1 200 OK\r\n\r\n{}", body.to_uppercase()).into(),
        |body| format!("HTTP/1.0 200 OK\nServer : mine\n\n{body}").into(),
        |body| format!("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 201\r\n\r\n{body}").into(),
        |body| format!("HTTP/1.1 200 OK\r\n\r\n{{\"shout\":\"\\ud83d\",{}", &body[1..]).into(),
        |body| format!("HTTP/1.1 200 OK\r\n\r\n{}{body}", " ".repeat(100_000)).into(),
        |body| {
            let head = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked";
            format!("{head}\r\n\r\n{:x}\r\n{body}\r\n0\r\n\r\n", body.len()).into()
        },
    ];
    for (index, answer) in answers.into_iter().enumerate() {
        let snake = MockSnake::start(move |state, mut stream| {
            stream.write_all(&answer(&circle(state)))?;
            Err(io::ErrorKind::BrokenPipe.into())
        });
        assert_eq!(misses_of(&snake.url), 0, "answer {index}");
    }
}

#[test]
fn a_redirect_within_the_origin_is_followed() {
    let requests = AtomicUsize::new(0);
    let snake = MockSnake::start(move |state, stream| match requests.fetch_add(1, SeqCst) % 3 {
        0 => reply(stream, "307 Moved\r\nLocation: move/", ""),
        1 => reply(
            stream,
            &format!("308 Moved\r\nLocation: http://{}/v2/move?a", stream.local_addr()?),
            "",
        ),
        _ => reply(stream, "200 OK", &circle(state)),
    });
    assert_eq!(misses_of(&snake.url), 0);
    let lines = Vec::from_iter(snake.requests().into_iter().map(|request| request.line));
    assert_eq!(lines[2..5], ["POST /move", "POST /move/", "POST /v2/move?a"]);
}

#[test]
fn the_first_three_misses_are_described() {
    let snake = MockSnake::start(|state, stream| match state["turn"].as_u64().unwrap() {
        4.. => reply(stream, "500 Oops", "KeyError: 'food'\u{1b}"),
        _ => reply(stream, "200 OK", &circle(state)),
    });
    let versus = format!("versus --url odd={} --snakes 1 --seeds 7-11 {PATIENT}", snake.url);
    let messages = Lab::new().messages(&versus, 0);
    let first = "`odd` missed its move on seed 7, turn 4: bad status: status 500, with the body \
                 `KeyError: 'food'\\u{1b}`";
    assert!(
        messages.contains(first) && messages.matches("missed its move").count() == 3,
        "{messages}"
    );
}

#[test]
fn a_password_is_sent_but_never_kept_or_shown() {
    let snake = MockSnake::start(|_, stream| reply(stream, "200 OK", r#"{"move":"up"}"#));
    let lab = Lab::new();
    let (host, login) = (snake.url.trim_start_matches("http://"), "me:hush=%2F@");
    let mut shown = Vec::new();
    let mut run = |arguments: String, status| {
        let output = lab.command(&arguments).assert().code(status).get_output().clone();
        shown.extend([output.stdout, output.stderr].concat());
    };
    run(format!("versus --url http://{login}{host} random --games 2 {PATIENT}"), 0);
    lab.database()
        .execute_batch("DELETE FROM versus_games; UPDATE progress SET played = 0")
        .unwrap();
    lab.assert_says("resume", 2, &format!("--url http://***@{host}"));
    run(format!("resume --url http://{login}{host}/other"), 2);
    run(format!("resume --url http://{login}{host}"), 0);
    run(format!("versus {login}{host} --url b={login}{host} --games 1 {PATIENT}"), 0);
    for mistyped in
        ["https://me:hush@localhost", "http://me:hush/@localhost", "me:hush@localhost:port"]
    {
        run(format!("versus --url {mistyped}"), 2);
    }
    let is_sent = |it: &Request| it.headers.contains(&"Authorization: Basic bWU6aHVzaD0v".into());
    assert!(snake.requests().iter().all(is_sent));
    for file in ["lab.sqlite", "reports/1/report.html", "reports/2/report.html"] {
        shown.extend(std::fs::read(lab.path().join("snakelab-results").join(file)).unwrap());
    }
    assert!(!String::from_utf8_lossy(&shown).contains("hush"));
}

#[test]
fn snakes_that_differ_only_in_their_logins_are_resumed_with_their_own() {
    let snake = MockSnake::start(|_, stream| reply(stream, "200 OK", r#"{"move":"up"}"#));
    let lab = Lab::new();
    let [a, b] = ["a:1", "b:2"].map(|login| snake.url.replace("//", &format!("//{login}@")));
    lab.output(&format!("versus --url a={a} --url b={b} --games 1 {PATIENT}"));
    for urls in [format!("--url {a} --url {b}"), format!("--url b={b} --url a={a}")] {
        lab.database()
            .execute_batch("DELETE FROM versus_games; UPDATE progress SET played = 0")
            .unwrap();
        lab.output(&format!("resume {urls}"));
    }
    for request in snake.requests().iter().filter(|request| request.line.contains("/move")) {
        let login = if request.state["you"]["name"] == "a" { "YTox" } else { "Yjoy" };
        assert!(request.headers.contains(&format!("Authorization: Basic {login}")));
    }
}

//! `snakelab serve`

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
};

use serde_json::{Value, json};

use crate::Lab;

pub struct Server {
    process: Child,
    pub address: String,
    /// What follows the address in the line that it prints.
    pub path: String,
}

impl Server {
    fn start(lab: &Lab, snake: &str) -> Self {
        Self::of_command(lab, &format!("serve --port 0 -s {snake}"))
    }

    pub fn of_command(lab: &Lab, command: &str) -> Self {
        let mut process = lab.process(command).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let rest = line.split_once("http://").unwrap().1;
        let (address, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        Self { process, address: address.to_owned(), path: path.to_owned() }
    }

    pub fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    /// The answer to [`state`] with these changes.
    fn changed(&self, changes: &[(&str, Value)]) -> String {
        let mut state = state();
        for (pointer, value) in changes {
            let (parent, key) = pointer.rsplit_once('/').unwrap();
            state.pointer_mut(parent).unwrap()[key] = value.clone();
        }
        self.post(&state.to_string())
    }

    fn post(&self, body: &str) -> String {
        self.send(&format!(
            "POST /move HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

/// `me` can go up into a pocket that `it` closes, or right into the open.
fn state() -> Value {
    let snake = |id: &str, cells: &[(i8, i8)]| json!({"id": id, "health": 90, "body": Value::from_iter(cells.iter().map(|(x, y)| json!({"x": x, "y": y})))});
    let you = snake("me", &[(0, 5), (0, 4), (0, 3)]);
    let rival = snake("it", &[(3, 5), (2, 5), (2, 6), (1, 6), (1, 6), (1, 6)]);
    json!({"game": {"timeout": 20}, "turn": 9, "board": {"width": 7, "height": 7, "snakes": [rival, you]}, "you": you})
}

#[test]
fn an_oversized_or_impossible_request_is_refused_and_the_server_goes_on() {
    let lab = Lab::new();
    let server = Server::start(&lab, "minimax");
    assert!(server.address.starts_with("127.0.0.1:"));
    let _silent = TcpStream::connect(&server.address).unwrap();
    let changed = |pointer, value| server.changed(&[(pointer, value)]);
    for (answer, status, cause) in [
        (server.send("GET / HTTP/1.0\r\n\r\n"), 200, r#""apiversion":"1""#),
        (server.send("GET /other HTTP/1.0\r\n\r\n"), 404, "/move"),
        (server.send("junk\r\n\r\n"), 400, ""),
        (server.send(&format!("GET /{}", "a".repeat(100_000))), 431, ""),
        (
            server.send("POST /move HTTP/1.1\r\nContent-Length: 99999999999999\r\n\r\n"),
            413,
            "1 MiB",
        ),
        (server.post(&" ".repeat(5 << 20)), 413, "1 MiB"),
        (server.post(&"[".repeat(100_000)), 400, "error"),
        (changed("/board/width", json!(26)), 400, "sides from 2 to 25"),
        (changed("/board/height", json!(1_000_000)), 400, "invalid value"),
        (
            server.changed(&[("/you/body", json!([])), ("/board/snakes/1/body", json!([]))]),
            400,
            "1 to 1000 segments",
        ),
        (changed("/you/id", json!("nobody")), 400, "`you`"),
        (server.post(&state().to_string()), 200, r#"{"move":"right"}"#),
    ] {
        assert!(
            answer.split(' ').nth(1) == Some(&status.to_string()) && answer.contains(cause),
            "{answer}"
        );
    }
    let port = server.address.rsplit(':').next().unwrap();
    lab.assert_says(&format!("serve --port {port}"), 1, "cannot listen on port");
}

#[test]
fn what_the_official_engines_send_gets_a_move() {
    let lab = Lab::new();
    let server = Server::start(&lab, "minimax");
    let with_dead = |health: u8, cells: &[(i32, i32)]| {
        let mut snakes = state()["board"]["snakes"].take();
        let body = Value::from_iter(cells.iter().map(|(x, y)| json!({"x": x, "y": y})));
        snakes
            .as_array_mut()
            .unwrap()
            .insert(0, json!({"id": "dead", "health": health, "body": body}));
        ("/board/snakes", snakes)
    };
    for change in [
        with_dead(0, &[(1, 5), (1, 4)]),
        with_dead(50, &[(-1, 0), (0, 0), (1, 0)]),
        with_dead(50, &[(0, 4), (1, 4), (1, 5)]),
        ("/board/hazards", json!([{"x": 3, "y": 7}, {"x": 3, "y": 300}])),
        ("/board/hazards", Value::Null),
        ("/board/food", Value::Null),
        ("/board/width", json!(10)),
        ("/board/snakes/0/shout", Value::Null),
        ("/board/snakes/0/squad", Value::Null),
        ("/board/snakes/0/latency", json!(12)),
        ("/game/map", Value::Null),
        ("/game/ruleset", json!({"name": "solo", "version": null, "settings": null})),
    ] {
        let answer = server.changed(std::slice::from_ref(&change));
        assert!(answer.ends_with(r#"{"move":"right"}"#), "{change:?}: {answer}");
    }
}

#[test]
fn it_speaks_all_of_http() {
    let lab = Lab::new();
    let server = Server::start(&lab, "minimax");
    let body = state().to_string();
    let length = body.len();
    let send = |line: &str, rest: &str| {
        server.send(&format!("{line} HTTP/1.1\r\nConnection: close\r\n{rest}"))
    };
    let chunked = format!("Transfer-Encoding: chunked\r\n\r\n{length:x}\r\n{body}\r\n0\r\n\r\n");
    let sized = format!("Content-Length: {length}\r\n\r\n{body}");
    let preflight = "Origin: http://localhost\r\nAccess-Control-Request-Method: POST\r\n\r\n";
    for (answer, status, end) in [
        (send("HEAD /", "\r\n"), 200, "\r\n\r\n"),
        (send("POST /move", &chunked), 200, r#""right"}"#),
        (send("POST http://localhost/move?a=1", &sized), 200, r#""right"}"#),
        (send("POST /move", &format!("Content-Length: 1\r\n{sized}")), 400, ""),
        (send("GET /move", "\r\n"), 405, ""),
        (send("OPTIONS /move", preflight), 204, "\r\n\r\n"),
    ] {
        assert!(
            answer.starts_with(&format!("HTTP/1.1 {status} ")) && answer.ends_with(end),
            "{answer}"
        );
        assert!(status == 400 || answer.contains("Access-Control-Allow-Origin: *"), "{answer}");
    }
}

#[test]
fn each_entry_of_a_stack_of_hazards_costs() {
    let lab = Lab::new();
    let cell = |x: u8, y: u8| json!({"x": x, "y": y});
    let you = json!({"health": 40, "body": [cell(3, 3), cell(3, 2), cell(3, 1)]});
    for snake in ["flood", "minimax:nodes=200"] {
        let server = Server::start(&lab, snake);
        for (safe, word) in [(0, "left"), (1, "up"), (2, "right")] {
            let beside = [cell(2, 3), cell(3, 4), cell(4, 3)].into_iter().enumerate();
            let hazards =
                beside.flat_map(|(index, cell)| vec![cell; if index == safe { 1 } else { 3 }]);
            let board = json!({"width": 7, "height": 7, "snakes": [you], "hazards": Value::from_iter(hazards)});
            let answer = server.post(&json!({"board": board, "you": you}).to_string());
            assert!(answer.contains(word), "{snake}: {answer}");
        }
    }
}

#[test]
fn a_living_snake_that_lies_over_a_dead_one_is_still_avoided() {
    let lab = Lab::new();
    let server = Server::start(&lab, "random");
    let mut snakes = state()["board"]["snakes"].take();
    let body =
        |cells: &[(i8, i8)]| Value::from_iter(cells.iter().map(|(x, y)| json!({"x": x, "y": y})));
    snakes[0]["body"] = body(&[(4, 6), (3, 6), (2, 6), (1, 6), (0, 6), (0, 6)]);
    let dead = json!({"id": "dead", "health": 90, "body": body(&[(2, 5), (2, 6), (3, 6)])});
    snakes.as_array_mut().unwrap().insert(0, dead);
    for turn in 0..12 {
        let answer = server.changed(&[("/board/snakes", snakes.clone()), ("/turn", json!(turn))]);
        assert!(answer.ends_with(r#"{"move":"right"}"#), "{answer}");
    }
}

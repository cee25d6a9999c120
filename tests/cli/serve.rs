//! `snakelab serve`

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
};

use serde_json::{Value, json};

use crate::Lab;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(lab: &Lab) -> Self {
        let mut process = lab.process("serve --port 0").stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: line.strip_prefix("minimax is at http://").unwrap().to_owned() }
    }

    fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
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
    let server = Server::start(&lab);
    assert!(server.address.starts_with("127.0.0.1:"));
    let _silent = TcpStream::connect(&server.address).unwrap();
    let changed = |pointer: &str, value: Value| {
        let mut state = state();
        *state.pointer_mut(pointer).unwrap() = value;
        server.post(&state.to_string())
    };
    for (answer, status, cause) in [
        (server.send("GET / HTTP/1.0\r\n\r\n"), 200, r#""apiversion":"1""#),
        (server.send("GET /other HTTP/1.0\r\n\r\n"), 404, "/move"),
        (server.send("junk\r\n\r\n"), 400, "not HTTP"),
        (server.send(&format!("GET /{}", "a".repeat(100_000))), 431, "32 KiB"),
        (
            server.send("POST /move HTTP/1.1\r\nContent-Length: 99999999999999\r\n\r\n"),
            413,
            "1 MiB",
        ),
        (server.post(&" ".repeat(5 << 20)), 413, "1 MiB"),
        (server.post(&"[".repeat(100_000)), 400, "error"),
        (changed("/board/width", json!(26)), 400, "sides from 2 to 25"),
        (changed("/board/height", json!(1_000_000)), 400, "invalid value"),
        (changed("/board/snakes/0/body/0/x", json!(-1)), 400, "off the board"),
        (changed("/board/snakes/0/body/0/x", json!(5)), 400, "has a gap"),
        (changed("/board/snakes/0/body", json!([])), 400, "1 to 1000 segments"),
        (changed("/you/id", json!("nobody")), 400, "`you`"),
        (server.post(&state().to_string()), 200, r#"{"move":"right"}"#),
    ] {
        assert!(
            answer.starts_with(&format!("HTTP/1.1 {status} ")) && answer.contains(cause),
            "{answer}"
        );
    }
    let port = server.address.rsplit(':').next().unwrap();
    lab.assert_says(&format!("serve --port {port}"), 1, "cannot listen on port");
}

//! `snakelab view` as a server. `cargo xtask browser` tries its pages.

use std::{fs, net::TcpListener};

use serde_json::Value;

use crate::{Lab, serve::Server};

fn view(lab: &Lab, arguments: &str) -> Server {
    Server::of_command(lab, &format!("view --no-open {arguments}"))
}

/// The status and the body of the answer to a request, which is given up to its last header.
fn ask(server: &Server, head: &str) -> (u16, String) {
    let answer = server.send(&format!("{head}\r\nConnection: close\r\n\r\n"));
    (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
}

fn get(server: &Server, path: &str) -> (u16, String) {
    ask(server, &format!("GET {path} HTTP/1.1\r\nHost: {}", server.address))
}

#[track_caller]
fn assert_gives(server: &Server, path: &str, status: u16, phrase: &str) {
    let (given, body) = get(server, path);
    let text = body.rsplit("</style>").next().unwrap().split("<script").next().unwrap();
    assert!(given == status && text.contains(phrase), "{path}: {given} {text}");
}

#[test]
fn it_answers_only_its_own_pages_and_serves_no_file() {
    let lab = Lab::new();
    lab.output("run -s bfs --games 2");
    let server = view(&lab, "");
    assert!(server.address.starts_with("127.0.0.1:"));
    for (headers, status) in [
        ("Host: localhost:9000", 200),
        ("Host: localhost\r\nOrigin: http://localhost\r\nSec-Fetch-Site: same-origin", 200),
        ("Host: localhost\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document", 200),
        ("Host: localhost\r\nSec-Fetch-Site: same-site\r\nSec-Fetch-Dest: script", 403),
        ("Host: localhost:9000\r\nOrigin: http://localhost:9001", 403),
        ("Host: localhost\r\nOrigin: null", 403),
        ("Host: snake.example", 403),
        ("Host: localhost.example:80", 403),
        ("Host: localhost:80@snake.example", 403),
        ("Accept: */*", 403),
    ] {
        assert_eq!(ask(&server, &format!("GET / HTTP/1.1\r\n{headers}")).0, status, "{headers}");
    }
    assert_eq!(ask(&server, "POST / HTTP/1.1\r\nHost: localhost").0, 405);
    for path in [
        "/lab.sqlite",
        "/reports/1/report.html",
        "/../snakelab-results/lab.sqlite",
        "/logs/1",
        "/logs/0",
        "/games/1/0/2",
        "/games/1/18446744073709551615/0",
        "/runs?run=snakelab-results%2Flab.sqlite",
    ] {
        assert_eq!(get(&server, path).0, 404, "{path}");
    }
}

#[cfg(unix)]
#[test]
fn it_writes_nothing_and_starts_no_bot() {
    let lab = Lab::new();
    lab.write_script("bot", "touch started; yes r");
    lab.output("run --bot mine=./bot -s bfs --games 3 --label old");
    lab.output("run --bot mine=./bot --games 5");
    fs::remove_file(lab.path().join("started")).unwrap();
    let database = || fs::read(lab.path().join("snakelab-results/lab.sqlite")).unwrap();
    let before = database();
    let server = view(&lab, "old/mine latest");
    assert_eq!(server.path, "/runs?run=1%2Fmine&run=2");
    assert_gives(&server, &server.path, 200, "Only those that all of them share count here");
    assert_gives(&server, "/", 200, "Run 1 · old");
    assert_gives(&server, "/games/2/0/4", 200, "mine hit a wall");
    assert!(database() == before && !lab.path().join("started").exists());
}

#[test]
fn the_labs_of_every_format_open() {
    for format in 1..=5 {
        let lab = Lab::new();
        let fixture =
            format!("{}/tests/data/format-{format}/lab.sqlite", env!("CARGO_MANIFEST_DIR"));
        fs::copy(&fixture, lab.path().join("lab.sqlite")).unwrap();
        let server = view(&lab, "--lab .");
        for run in
            lab.json("history --lab .").as_array().unwrap().iter().filter(|it| it["played"] != 0)
        {
            let id = &run["id"];
            assert_gives(&server, &format!("/runs?run={id}"), 200, "What happened in a game?");
            let rows: Value =
                serde_json::from_str(&get(&server, &format!("/rows/{id}/0")).1).unwrap();
            assert_eq!(rows.as_array().unwrap().len(), run["played"]);
            let game = format!("/games/{id}/{}/{}", rows[0][1], rows[0][2].as_str().unwrap());
            assert_gives(&server, &game, 200, "outcome");
        }
        assert!(fs::read(fixture).unwrap() == fs::read(lab.path().join("lab.sqlite")).unwrap());
    }
}

#[test]
fn a_damaged_run_gets_a_message_and_spoils_no_other() {
    let lab = Lab::new();
    for _ in 0..3 {
        lab.output("run -s bfs --games 3");
    }
    let damage =
        "UPDATE games SET score = 9999 WHERE run = 1; UPDATE runs SET entries = '{' WHERE id = 2";
    lab.database().execute_batch(damage).unwrap();
    let server = view(&lab, "");
    for phrase in ["run 1 of snakelab-results cannot be read", "run 2 of", "bfs has a mean of"] {
        assert_gives(&server, "/?since=draft", 200, phrase);
    }
    assert_gives(&server, "/runs?run=1", 500, "does not match its digest");
    assert_gives(&server, "/runs?run=2", 500, "That run is damaged");
    assert_gives(&server, "/runs?run=3", 200, "How well does it play?");
    lab.write("snakelab-results/lab.sqlite", "no database, and longer than its header would be");
    assert_gives(&server, "/", 500, "is damaged, or not a lab");
}

#[test]
fn what_cannot_be_served_is_refused_at_the_start() {
    let lab = Lab::new();
    lab.assert_says("view --no-open", 2, "there are no saved runs");
    lab.output("run -s bfs --games 1");
    lab.output("versus random --snakes 1 --games 1");
    lab.assert_says("view --no-open 3", 2, "there is no run `3`");
    lab.assert_says("view --no-open 1 2", 2, "run 2 is of `snakelab versus`");
    lab.assert_says("view --no-open lost.json", 2, "lost.json");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    lab.assert_says(&format!("view --no-open --port {port}"), 1, "give another --port");
}
